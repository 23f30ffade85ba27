//! The files of `tests/data/formats/`, which every later release must read. Never rewrite them.

use std::fs;
use std::path::{Path, PathBuf};

use digit_kings::experiment::{Results, Runner};
use digit_kings::stats::Verdict;
use digit_kings::{Arena, Fairness, Record, Rng};
use serde_json::Value;

use crate::{arena, assert_refused, fairness};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/formats").join(name)
}

fn stored(name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(sample(name)).unwrap()).unwrap()
}

/// Whether `now` has all that `then` had. A later release may add keys, and has its own version.
fn keeps(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(then), _) => {
            then.iter().all(|(key, then)| key == "version" || keeps(then, &now[key]))
        }
        (Value::Array(then), Value::Array(now)) => {
            then.len() == now.len() && then.iter().zip(now).all(|(then, now)| keeps(then, now))
        }
        _ => then == now,
    }
}

#[track_caller]
fn assert_keeps(name: &str, json: &str) {
    assert!(keeps(&stored(name), &serde_json::from_str(json).unwrap()), "{name}: {json}");
}

fn sample_fairness() -> Fairness {
    fairness("9x6", "placement=random").placements(2).games(200)
}

fn sample_arena() -> Arena {
    arena("8x8", "", 2).games(8)
}

#[test]
fn results_open() {
    for name in ["fairness-1.json", "arena-1.json", "own-game-1.json"] {
        assert_keeps(name, &Results::load(sample(name)).unwrap().to_json());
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

    let games = copy("arena-games-1.jsonl");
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
    assert_refused(Results::load(sample("arena-checkpoint-1.json")), "this is a checkpoint");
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
