//! The files of `tests/data/formats/`, which every later release must read. Never rewrite them.

use std::fs;
use std::path::{Path, PathBuf};

use digit_kings::agents::Expert;
use digit_kings::agents::training::{Start, Trainer};
use digit_kings::experiment::{Results, Runner};
use digit_kings::stats::Verdict;
use digit_kings::{
    Agent, Arena, Balance, Dealer, Fairness, Layout, Order, Record, Rng, Rules, Study,
};
use serde_json::Value;

use crate::{arena, assert_refused, fairness};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/formats").join(name)
}

fn stored(name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(sample(name)).unwrap()).unwrap()
}

/// A sample as it reads today. What one agent repeats on a deal is no longer called the deal's part.
fn corrected(name: &str) -> Value {
    let mut result = stored(name);
    if let Some(Value::Array(figures)) = result.pointer_mut("/grids/3/rows/0/figures") {
        figures.retain(|figure| figure["name"] != "due_to_play");
        figures[2]["name"] = "repeated".into();
    }
    result
}

/// Whether `now` has all that `then` had. A later release may add keys, and has its own version.
///
/// Figures are computed anew from the tallies, so a corrected statistic may differ: an upper bound
/// may be sharper, a rating's bounds wider, and advice other.
fn keeps(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(then), _) => then.iter().all(|(key, then)| match key.as_str() {
            "version" => true,
            "lineup" if then.is_null() => now[key].is_null() || now[key] == now["lineups"][0],
            "rating_low" => now[key].as_f64().is_none_or(|low| Some(low) <= then.as_f64()),
            "rating_high" => now[key].as_f64().is_none_or(|high| Some(high) >= then.as_f64()),
            "high" => now[key].as_f64().is_some_and(|high| Some(high) <= then.as_f64()),
            key if key.ends_with("_to_settle") => now.get(key).is_some(),
            _ => keeps(then, &now[key]),
        }),
        (Value::Array(then), Value::Array(now)) => {
            then.len() == now.len() && then.iter().zip(now).all(|(then, now)| keeps(then, now))
        }
        _ => then == now,
    }
}

#[track_caller]
fn assert_keeps(name: &str, json: &str) {
    assert!(keeps(&corrected(name), &serde_json::from_str(json).unwrap()), "{name}: {json}");
}

fn sample_fairness() -> Fairness {
    fairness("9x6", "placement=random").placements(2).games(200)
}

fn sample_arena() -> Arena {
    arena("8x8", "", 2).lineup(["a", "b", "b", "b"]).games(8)
}

/// The sample study, under a name that does not depend on where the sample is.
fn sample_study() -> Study {
    let toml = fs::read_to_string(sample("study-1.toml")).unwrap();
    Study::parse(&format!("agents = 'greedy'\n{toml}")).unwrap()
}

const RESULTS: [&str; 5] =
    ["fairness-1.json", "arena-1.json", "own-game-1.json", "study-1.json", "balance-1.json"];

#[test]
fn a_study_file_gives_its_result() {
    assert_keeps("study-1.json", &sample_study().run().unwrap().to_json());
}

#[test]
fn a_newer_format_of_any_result_is_refused_by_name() {
    for name in RESULTS {
        let mut newer = stored(name);
        newer["format"] = 2.into();
        assert_refused(Results::parse(&newer.to_string()), "format 2, from a newer version");
    }
}

#[test]
fn results_open() {
    for name in RESULTS {
        let read = serde_json::to_value(Results::load(sample(name)).unwrap()).unwrap();
        assert!(keeps(&corrected(name), &read), "{name}: {read}");
    }
    let run = Results::load(sample("fairness-1.json")).unwrap().into_fairness().unwrap();
    assert_eq!(run.results[0].by_placement[0].verdict, Verdict::Unfair);
}

#[test]
fn shards_merge() {
    let parts = ["fairness-1-shard-2.json", "fairness-1-shard-1.json"].map(sample);
    assert_keeps("fairness-1.json", &Results::merge_files(&parts).unwrap().to_json());
    assert_refused(
        Results::merge_files([&parts[0], &parts[0]]),
        "shard-2.json: shard 2/2 is given",
    );
}

/// Multiplies every count in some tallies. What only says who met stays.
fn multiply(tallies: &mut Value, factor: u64) {
    match tallies {
        Value::Array(items) => items.iter_mut().for_each(|item| multiply(item, factor)),
        Value::Object(map) if map.contains_key("agents") => {
            map.get_mut("fields").into_iter().for_each(|fields| multiply(fields, factor));
        }
        Value::Object(map) => map.values_mut().for_each(|value| multiply(value, factor)),
        _ => {
            let count = u128::from(tallies.as_u64().unwrap()) * u128::from(factor);
            *tallies = u64::try_from(count).map_or(count.to_string().into(), Value::from);
        }
    }
}

#[test]
fn no_counter_overflows_at_a_trillion_games() {
    const GAMES: u64 = 1_000_000_000_000;
    let merged = |name: &str, pointer: &str| {
        let shard = |part: u64| {
            let json = stored(name).to_string();
            let json = json.replace("\"shard\":null", &format!("\"shard\":\"{part}/2\""));
            let mut document: Value = serde_json::from_str(&json).unwrap();
            let result = document.pointer_mut(pointer).unwrap();
            let factor = GAMES / 2 / result["games"].as_u64().unwrap();
            multiply(&mut result["tallies"], factor);
            result["games_asked"] = GAMES.into();
            Results::parse(&document.to_string()).unwrap()
        };
        Results::parse(&Results::merge([1, 2].map(shard)).unwrap().to_json()).unwrap()
    };
    let few = &sample_fairness().run().unwrap().by_placement[0];
    let run = merged("fairness-1.json", "/results/0").into_fairness().unwrap();
    let many = &run.results[0].by_placement[0];
    assert_eq!((many.games, many.mean_moves), (GAMES, few.mean_moves));
    assert_eq!(many.gap.value, few.gap.value);
    assert!(many.gap.high - many.gap.low < 1e-5);

    let few = sample_arena().run().unwrap();
    let many = merged("arena-1.json", "").into_arena().unwrap();
    let [long, short] =
        [&many, &few].map(|it| serde_json::json!(it)["mean_moves"].as_f64().unwrap());
    assert_eq!((many.games, long), (GAMES, short));
    assert_eq!(many.agents[0].share, few.agents[0].share);
    assert!(many.agents[0].high - many.agents[0].low < 1e-5);
}

#[test]
fn a_released_checkpoint_never_resumes_under_a_newer_setting() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("checkpoint");
    fs::copy(sample("fairness-checkpoint-1.json"), &copy).unwrap();
    let settings = "neighbours=8 equal_attacks=true base=12 winner=points sequence=snake \
                    capitals=19,19,19,19 values=drawn";
    for setting in settings.split(' ') {
        let run = sample_fairness().rules(crate::rules(&format!("placement=random {setting}")));
        let key = setting.split('=').next().unwrap();
        assert_refused(run.runner(Runner::new().checkpoint(&copy)).run(), key);
    }
}

#[test]
fn checkpoints_resume() {
    let folder = tempfile::tempdir().unwrap();
    let copy = |name: &str| {
        fs::copy(sample(name), folder.path().join(name)).unwrap();
        folder.path().join(name)
    };
    let runner =
        |name| Runner::new().checkpoint(copy(name)).on_progress(|at| assert!(at.resumed > 0));
    let result = sample_fairness().runner(runner("fairness-checkpoint-1.json")).run().unwrap();
    assert_keeps("fairness-1.json", &result.to_json());

    let result = sample_study().runner(runner("study-checkpoint-1.json")).run().unwrap();
    assert_keeps("study-1.json", &result.to_json());

    let games = copy("arena-games-1.jsonl");
    let two_each = arena("8x8", "", 2).games(8).runner(runner("arena-checkpoint-1.json"));
    assert_refused(two_each.save_games(&games).run(), "for one against three, give that lineup");
    let run = sample_arena().runner(runner("arena-checkpoint-1.json")).save_games(&games);
    assert_keeps("arena-1.json", &run.run().unwrap().to_json());
    let games = fs::read_to_string(games).unwrap();
    let numbers = games.lines().map(|line| Record::parse(line).unwrap().notes().game.unwrap());
    assert!(numbers.eq(0..8));
}

#[test]
fn other_files_are_refused_by_name() {
    assert_refused(Results::parse(r#"{"format": 2, "kind": 7}"#), "newer version");
    assert_refused(Results::parse(r#"{"grid": ["19@1 19@2"]}"#), "not the result of a run");
    let mut short = stored("fairness-1-shard-1.json");
    short["results"][0]["games_asked"] = 300.into();
    assert_refused(Results::parse(&short.to_string()), "hold 100 games instead of 150");
}

/// Changes one value somewhere in a document.
fn damage(value: &mut Value, rng: &mut Rng) {
    let mut children: Vec<&mut Value> = match value {
        Value::Array(items) if rng.below(6) == 0 => return drop(items.pop()),
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(map) if map.contains_key("tallies") && rng.below(3) > 0 => {
            vec![&mut map["tallies"]]
        }
        Value::Object(map) if map.contains_key("results") => vec![&mut map["results"]],
        Value::Object(map) => map.values_mut().collect(),
        _ => return *value = [0, 1, 3, 1 << 32, u64::MAX][rng.below(5)].into(),
    };
    if !children.is_empty() {
        damage(children.swap_remove(rng.below(children.len())), rng);
    }
}

#[test]
fn damaged_results_are_refused_or_read_but_never_panic() {
    let mut rng = Rng::new(1);
    for name in ["fairness-1.json", "arena-1.json", "own-game-1.json"] {
        let whole = stored(name).to_string().replace("\"shard\":null", "\"shard\":\"1/1\"");
        let is_refused = |_: &u32| {
            let mut document = serde_json::from_str(&whole).unwrap();
            damage(&mut document, &mut rng);
            Results::parse(&document.to_string()).and_then(|part| Results::merge([part])).is_err()
        };
        assert!((100..500).contains(&(0..500).filter(is_refused).count()));
    }
}

#[test]
fn merging_works_out_every_figure_from_the_tallies() {
    let whole = include_str!("../data/formats/study-1.json");
    let mut shard: serde_json::Value =
        serde_json::from_str(&whole.replace(r#""shard": null"#, r#""shard": "1/1""#)).unwrap();
    for damaged in ["/grids/0/rows/0/detail/fairness", "/grids/1/rows/0/detail/arena"] {
        shard.pointer_mut(damaged).unwrap()["tie_rate"] = (-1e308).into();
    }
    let shard = Results::parse(&shard.to_string()).unwrap();
    assert!(whole.contains("due_to_deal") && !shard.to_json().contains("due_to_deal"));
    let merged = Results::merge([shard]).unwrap();
    assert_keeps("study-1.json", &merged.to_json());
}

#[test]
fn a_result_says_that_its_layout_was_a_record() {
    let run = Results::load(sample("fairness-record-1.json")).unwrap().into_fairness().unwrap();
    assert!(serde_json::json!(run.results[0])["from_record"] == true);
    assert_keeps("fairness-record-1.json", &run.to_json());
}

fn sample_ring() -> (Layout, Rules) {
    let squares = fs::read_to_string(sample("layout-1.txt")).unwrap();
    (Layout::parse(&squares).unwrap().with_name("layout-1.txt"), crate::rules("values=uniform"))
}

#[test]
fn a_balance_checkpoint_resumes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::copy(sample("balance-checkpoint-1.json"), &file).unwrap();
    let runner = Runner::new().checkpoint(file.path()).on_progress(|at| assert!(at.resumed > 0));
    let (layout, rules) = sample_ring();
    let search =
        Balance::new(layout).agent(digit_kings::Greedy).rules(rules).games(20_000).confirm(4_000);
    let resumed = search.clone().runner(runner).run().unwrap();
    // What the checkpoint holds whole keeps the version that played it.
    let resumed = resumed.to_json().replace("0.1.0", env!("CARGO_PKG_VERSION"));
    assert_eq!(resumed, search.run().unwrap().to_json());
}

#[test]
fn a_training_checkpoint_goes_on_to_its_network_which_still_opens() {
    let (layout, rules) = sample_ring();
    let dealer = Dealer::new(&layout, &rules, &Order::Lot, 1).unwrap();
    let mut trainer = Trainer::new(vec![dealer], 256, 1, Start::BuiltIn).unwrap();
    trainer.resume(&sample("training-checkpoint-1.json")).unwrap();
    assert_eq!(trainer.games_done(), 128);
    trainer.train_batch(&Default::default(), || ()).unwrap();
    let stored = Expert::new().net(sample("network-1.json")).unwrap();
    assert_eq!(stored.spec(), "expert:version=2,sims=10,net=96111ad07ae342b3");
    assert_eq!(trainer.agent(Path::new("net.json")).spec(), stored.spec());
}
