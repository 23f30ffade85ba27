//! Fairness runs: their defaults, their verdicts, and their independence of threads.

use std::collections::BTreeSet;
use std::sync::Arc;

use digit_kings::agents::Expert;
use digit_kings::experiment::{FairnessResult, Runner};
use digit_kings::stats::{Confidence, Tally, Verdict};
use digit_kings::{Agent, Fairness, Greedy, Layout, Order, Random, Record};
use serde_json::{Value, json};

use crate::players::{Disguised, Loyal};
use crate::{ISLAND, assert_refused, fairness, layout, rules};

/// Runs of every way to deal, small enough to play many times.
fn variations() -> Vec<Fairness> {
    let begun = fairness("8x8", "").replay(None, 0).map(|mut record| {
        record.truncate(9);
        Layout::from(&record)
    });
    vec![
        fairness("8x8", "").games(300),
        fairness("8x8", "sides=pairs cards=hidden").order(Order::Lot).games(100),
        fairness("9x6-duel", "contest=weakness conquest=border round_limit=3").games(200),
        fairness("9x6", "placement=random").placements(7).games(31),
        fairness("settlement", "").placements(3).games(30),
        fairness("empires", ISLAND).order(Order::Lot).placements(3).games(7),
        Fairness::new(begun.unwrap()).agent(Greedy).games(100),
    ]
}

fn json(run: Fairness) -> String {
    run.run().unwrap().to_json()
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    for run in variations() {
        let one = json(run.clone().threads(1));
        assert_eq!(one, json(run.clone().threads(2)));
        assert_eq!(one, json(run.clone().threads(7)));
        assert_ne!(one, json(run.seed(2)).replace("\"seed\": 2", "\"seed\": 1"));
    }
}

#[test]
fn the_fast_path_equals_the_plain_one() {
    for run in variations() {
        assert_eq!(json(run.clone().agent(Random)), json(run.clone().agent(Disguised(Random))));
        assert_eq!(json(run.clone().agent(Greedy)), json(run.agent(Disguised(Greedy))));
    }
}

#[test]
fn each_game_can_be_played_again_alone() {
    for run in variations() {
        let run = run.agent(Random).games(30);
        let result = run.run().unwrap();
        for (placement, tallies) in result.tallies.iter().enumerate() {
            let placement = result.by_placement.get(placement).map(|_| placement as u64);
            let mut sides = Tally::new(tallies.turns.sides());
            let mut turns = sides.clone();
            for game in 0..30 {
                let end = run.replay(placement, game).unwrap().game();
                let (shares, mut seen) = (end.shares().unwrap(), BTreeSet::new());
                let by_turn = end.order().iter().map(|&seat| end.side(seat));
                let by_turn = by_turn.filter(|&side| seen.insert(side)).map(|side| shares[side]);
                turns.add(&by_turn.collect::<Vec<_>>()).unwrap();
                sides.add(&shares).unwrap();
            }
            assert_eq!((tallies.sides.whole(), &tallies.turns), (sides, &turns));
        }
    }
}

#[test]
fn no_deal_comes_twice_in_a_run_or_in_two() {
    let deal = |seed, game| {
        let start = fairness("8x8", "").seed(seed).game(None, game).unwrap();
        start
            .position()
            .board()
            .cells()
            .iter()
            .map(|&cell| start.deal().card(cell).unwrap().to_string())
            .collect()
    };
    let deals: BTreeSet<String> =
        (0..1_000).flat_map(|game| [deal(1, game), deal(2, game)]).collect();
    assert_eq!(deals.len(), 2_000);
}

#[test]
fn an_agent_has_one_side_and_one_game() {
    for run in variations() {
        let run = run.games(20);
        assert_eq!(json(run.clone().agent(Loyal::new(true))), json(run.agent(Loyal::new(false))));
    }
}

#[test]
fn by_lot_a_symmetric_layout_is_fair_and_a_lopsided_one_is_caught() {
    let even = fairness("9x6", "").order(Order::Lot).games(50_000).run().unwrap();
    assert!(even.details.symmetric && json!(even)["own_order"] == false);
    assert_eq!((even.verdict(), even.turn_verdict), (Verdict::Fair, Verdict::Unfair));
    assert_eq!(even.gap_at(Confidence::default()), even.gap());
    assert!(even.gap_at(Confidence::default().among(50)).high > even.gap().high);

    let lopsided = format!("12.......\n3........\n{}....4....\n.........", ".........\n".repeat(2));
    let run = Fairness::new(Layout::parse(&lopsided).unwrap()).agent(Greedy).order(Order::Lot);
    let uneven = run.games(2_000).run().unwrap();
    assert!(!uneven.details.symmetric && !uneven.details.notes.is_empty());
    assert_eq!(uneven.verdict(), Verdict::Unfair);
}

#[test]
fn the_document_has_the_keys_that_scripts_rely_on() {
    let run = Fairness::symmetric().agent(Greedy).games(50).run_all().unwrap();
    let orders: Vec<&str> = run.results.iter().map(|result| result.order.as_str()).collect();
    assert_eq!(orders, ["fixed", "lot"].repeat(10));
    let alone = fairness(&run.results[7].layout, "").order(Order::Lot).games(50).run().unwrap();
    assert_eq!(alone.to_json(), run.results[7].to_json());
    assert!(alone.verdict == Verdict::Inconclusive && alone.games_to_settle > Some(50));

    let document: Value = serde_json::from_str(&run.to_json()).unwrap();
    assert_eq!((&document["format"], &document["seed"]), (&1.into(), &1.into()));
    let keys = "layout order agent games rules/strength sides/3/seats/0 sides/0/share sides/0/low \
        sides/0/high turns/3/turn turns/0/share gap/value gap/low gap/high tolerance verdict \
        turn_gap/value turn_verdict mean_moves tie_rate tallies version";
    for key in keys.split(' ') {
        assert!(document.pointer(&format!("/results/0/{key}")).is_some(), "{key}");
    }
    assert_eq!(document["results"][0]["agent"], "greedy");
}

#[test]
fn by_default_the_expert_plays_and_no_game_goes_to_what_is_proven() {
    let plan = |run: Fairness| -> Vec<(String, usize, u64)> {
        let stopped = Runner::new().stop_on(Arc::new(true.into()));
        let results = run.runner(stopped).run_all().unwrap().results;
        results
            .into_iter()
            .map(|it| (it.order, it.by_placement.len(), it.details.games_asked))
            .collect()
    };
    let both = |own: &str, placements, games| {
        [own, "lot"].map(|order| (order.to_owned(), placements, games))
    };
    let usual = |name| Fairness::new(layout(name));
    assert_eq!(usual("8x8").games(1).run().unwrap().agent, Expert::new().spec());
    assert_eq!(plan(usual("9x9-sides")), [("fixed".to_owned(), 0, 30_000)]);
    assert_eq!(plan(usual("8x8").games(50)), both("fixed", 0, 50));
    assert_eq!(plan(usual("8x8").agent(Loyal::new(true))), both("fixed", 0, 30_000));
    assert_eq!(plan(usual("8x8").agent(Greedy)), both("fixed", 0, 100_000));
    assert_eq!(plan(usual("balanced-56")), both("fixed", 0, 30_000));
    assert_eq!(plan(usual("settlement")), both("farthest", 100, 400));
    assert_eq!(plan(usual("empires")), both("fixed", 8, 30));
}

#[test]
fn default_layouts_that_the_rules_exclude_are_skipped() {
    let run =
        Fairness::symmetric().rules(rules("joker=25")).agent(Greedy).games(10).run_all().unwrap();
    assert_eq!((run.results.len(), run.notes.len()), (14, 3));
    assert!(run.notes[0].starts_with("skipped 9x6: "), "{:?}", run.notes);
    assert_refused(fairness("8x8", "joker=25").layout(layout("9x6")).run_all(), "9x6: ");
    assert_refused(Fairness::symmetric().rules(rules("deck=1,2")).run_all(), "every layout");
}

#[test]
fn placements_are_judged_one_by_one() {
    let result = fairness("8x8", "placement=random").placements(20).games(400).run().unwrap();
    let stored = json!(result);
    let summary = |key: &str| stored["placements"][key].as_f64().unwrap();
    let mean = result.by_placement.iter().map(|one| one.gap.value).sum::<f64>() / 20.0;
    assert!((summary("mean_gap") - mean).abs() < 1e-8 && summary("low") > 0.1);
    assert_eq!((result.verdict, result.games, summary("count")), (Verdict::Unfair, 400, 20.0));
    assert!((summary("fair") + summary("unfair") + summary("inconclusive") - 1.0).abs() < 1e-8);
    assert!(
        !result.details.symmetric && result.sides.iter().all(|side| side.high - side.low > 0.1)
    );
    let capitals: BTreeSet<_> = result.by_placement.iter().map(|one| &one.capitals).collect();
    assert_eq!(capitals.len(), 20);

    let run = fairness("settlement", "").placements(3).games(10);
    let settled = run.run().unwrap();
    assert!(json!(settled)["seats_are_suits"] == true && settled.order == "farthest");
    let (start, drawn) = (run.game(Some(2), 5).unwrap(), &settled.by_placement[2]);
    assert_eq!(settled.board(Some(drawn)).unwrap().cells(), start.position().board().cells());
    assert_eq!(drawn.capitals, start.deal().capitals());
}

#[test]
fn maps_give_each_capital_its_chance() {
    let total = |result: &FairnessResult| result.sides.iter().map(|side| side.share).sum::<f64>();
    let maps = fairness("empires", ISLAND).placements(4).games(20).run().unwrap();
    let sides: BTreeSet<usize> = maps.by_placement.iter().map(|map| map.sides.len()).collect();
    assert!(sides.len() > 1 && sides.last() == Some(&maps.sides.len()));
    assert!((total(&maps) - 1.0).abs() < 1e-7);

    let start = fairness("empires", &format!("{ISLAND} players=10")).game(None, 0).unwrap();
    let map = Layout::from(&Record::new(start.deal().clone()));
    let fixed = Fairness::new(map).agent(Greedy).games(50).run().unwrap();
    assert_eq!((fixed.capitals.len(), fixed.tolerance), (10, 0.008));
    assert!(fixed.by_placement.is_empty() && (total(&fixed) - 1.0).abs() < 1e-7);
}

#[test]
fn a_run_stops_when_the_verdict_is_known() {
    let run = fairness("9x6", "").until_decided(true).games(1_000_000);
    let result = run.clone().threads(1).run().unwrap();
    assert!(result.verdict == Verdict::Unfair && result.games < 30_000 && !result.partial);
    assert_eq!(result.to_json(), json(run.clone().threads(7)));
    let plain = fairness("9x6", "").games(result.games).run().unwrap();
    assert!(plain.tallies == result.tallies && plain.gap.low > result.gap.low);
    let capped = run.games(150).run().unwrap();
    assert_eq!((capped.games, capped.verdict), (150, Verdict::Inconclusive));

    let run = fairness("8x8", "placement=random").placements(30).until_decided(true);
    let result = run.run().unwrap();
    assert!(result.verdict == Verdict::Unfair && result.games < 1_000);
}

#[test]
fn bad_settings_are_refused_with_the_reason() {
    let run = || fairness("8x8", "");
    assert_refused(run().games(0).run(), "at least 1");
    assert_refused(run().games(u64::MAX).run(), "limited");
    assert_refused(run().tolerance(f64::NAN).run(), "tolerance");
    assert_refused(run().threads(0).run(), "threads must be from 1 to 1024");
    assert_refused(run().threads(100_000).run(), "threads must be from 1 to 1024");
    assert_refused(run().placements(0).run(), "at least 1");
    assert_refused(fairness("empires", "").placements(1 << 40).run(), "limit");
    assert_refused(run().order(Order::Lot).order(Order::Fixed).run(), "run_all");
    assert_refused(run().game(Some(1), 0), "no placements");
}

#[test]
fn several_agents_get_the_results_of_their_own_runs_whole_resumed_or_in_shards() {
    use digit_kings::agents::Spec;
    use digit_kings::experiment::{Results, Shard};

    let specs = ["greedy", "flat:sims=2", "random"].map(|spec| spec.parse::<Spec>().unwrap());
    let base = fairness("8x8", "").layout(layout("9x6")).games(12);
    let run = base.clone().agents(specs.clone());
    // Watching the progress makes the runner time every agent first.
    let whole = run.clone().runner(Runner::new().on_progress(drop)).run_all().unwrap();
    assert!(
        whole.results[..3]
            .iter()
            .map(|result| result.agent.clone())
            .eq(specs.iter().map(Spec::to_string))
    );
    for (index, spec) in specs.iter().enumerate() {
        let own = base.clone().agent(spec.clone()).run_all().unwrap().results;
        let among = whole.results.iter().skip(index).step_by(3).map(FairnessResult::to_json);
        assert!(among.eq(own.iter().map(FairnessResult::to_json)));
    }

    let shard = |part| run.clone().runner(Runner::new().shard(Shard::new(part, 2).unwrap()));
    let parts = [2, 1].map(|part| Results::from(shard(part).run_all().unwrap()));
    assert_eq!(Results::merge(parts).unwrap().to_json(), whole.to_json());
    let folder = tempfile::tempdir().unwrap();
    let saved = run.clone().runner(Runner::new().checkpoint(folder.path().join("run")));
    saved.clone().games(5).run_all().unwrap();
    assert_eq!(saved.run_all().unwrap().to_json(), whole.to_json());

    assert_refused(base.clone().agents([&specs[0]; 2].map(Spec::clone)).run_all(), "two agents");
    assert_refused(base.agents(Vec::<Spec>::new()).run_all(), "from 1 to 64 agents");
    assert_refused(fairness("8x8", "").agents(specs).run(), "run_all takes several");
}
