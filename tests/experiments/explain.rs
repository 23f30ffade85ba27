//! An explanation describes the very games of its run.

use std::collections::BTreeMap;

use digit_kings::agents::Spec;
use digit_kings::experiment::{Results, Runner, Shard};
use digit_kings::{Fairness, Game, Layout, Move, Order, Seat};
use serde_json::{Value, json};

use crate::{assert_refused, fairness};

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

fn borders_a_rival(game: &Game, seat: Seat) -> bool {
    let own = game.board().cells().iter().filter(|&&cell| game.owner(cell) == Some(seat));
    let mut near = own.flat_map(|&cell| game.board().neighbours(cell));
    near.any(|cell| game.owner(cell).is_some_and(|other| game.side(other) != game.side(seat)))
}

#[test]
fn its_figures_are_those_of_the_replayed_games() {
    for (settings, agent) in
        [("", "greedy"), ("sides=pairs conquest=border round_limit=14", "flat:sims=2")]
    {
        let run = fairness("8x8", settings).agent(agent.parse::<Spec>().unwrap()).games(20);
        let result = json!(run.clone().explain(true).run().unwrap());
        // The rounds in which each thing happened.
        let mut seen = BTreeMap::<String, Vec<f64>>::new();
        for number in 0..20 {
            let record = run.replay(None, number).unwrap();
            let (mut game, mut met) = (record.deal().game(), Vec::new());
            for &chosen in record.moves() {
                let (before, mover) = (game.clone(), game.to_move().unwrap());
                let mut note =
                    |what| seen.entry(what).or_default().push(before.round() as f64 + 1.0);
                game.play(chosen).unwrap();
                if let Move::Annex(cell) = chosen {
                    note(format!("{mover} takes {cell}"));
                }
                for &seat in game.order() {
                    if before.is_in(seat) && !game.is_in(seat) {
                        note(format!("{mover} conquers {seat}"));
                        note(format!("{seat} falls"));
                    }
                    if !met.contains(&seat) && borders_a_rival(&game, seat) {
                        met.push(seat);
                        note(format!("{seat} meets"));
                    }
                }
            }
        }
        for own in result["explanation"]["seats"].as_array().unwrap() {
            let entries = |key: &str| own[key].as_object().unwrap().iter();
            let conquests = entries("conquers").map(|(seat, it)| (format!("conquers {seat}"), it));
            let others =
                [("meets".into(), &own["meets_rival"]), ("falls".into(), &own["conquered"])];
            for (what, frequency) in conquests.chain(others) {
                let rounds = seen.remove(&format!("{} {what}", own["seat"])).unwrap_or_default();
                assert_close(frequency["rate"].as_f64().unwrap() * 20.0, rounds.len() as f64);
                let sum = frequency["mean_round"].as_f64().unwrap_or(0.0) * rounds.len() as f64;
                assert_close(sum, rounds.iter().sum());
            }
            for (cell, rate) in entries("annexes") {
                let times = seen.remove(&format!("{} takes {cell}", own["seat"])).unwrap().len();
                assert_close(rate.as_f64().unwrap() * 20.0, times as f64);
            }
        }
        assert_eq!(seen, BTreeMap::new());
    }
}

#[test]
fn it_changes_no_other_figure_and_its_parts_add_up_to_the_gap() {
    for (layout, settings) in [("9x6", ""), ("8x8", "sides=pairs"), ("9x6-duel", "round_limit=9")] {
        let run = fairness(layout, settings).games(150);
        let result = run.clone().explain(true).run().unwrap();
        let mut stored = json!(result);
        let parts = stored["explanation"]["gap_parts"].as_array().unwrap();
        assert_close(
            parts.iter().map(|part| part["gap"].as_f64().unwrap()).sum(),
            result.gap.value,
        );
        stored.as_object_mut().unwrap().remove("explanation").unwrap();
        stored["tallies"][0].as_object_mut().unwrap().remove("events").unwrap();
        assert_eq!(stored, json!(run.run().unwrap()));
    }
}

#[test]
fn a_reason_is_sure_only_if_the_games_show_it() {
    let sure = |run: Fairness| {
        let explanation = json!(run.explain(true).run().unwrap())["explanation"].take();
        let parts = explanation["gap_parts"].as_array().unwrap().iter();
        (parts.filter(|part| part["is_sure"] == true).count(), explanation["upper_hands"].clone())
    };
    // Seat 2 conquers seat 1 in every game.
    let duel = Layout::parse(r#"{"grid": ["1@1 0 19@2"]}"#).unwrap();
    let duel = Fairness::new(duel).agent(digit_kings::Random).order(Order::Fixed);
    assert_eq!(sure(duel.clone().games(3)), (0, json!([])));
    assert_eq!(sure(duel.games(60)), (2, json!([[2, 1]])));
    // By lot the seats of a symmetric duel are equal, though one always comes out ahead.
    for seed in 1..=10 {
        let even = fairness("9x6-duel", "").order(Order::Lot).seed(seed).games(60);
        assert_eq!(sure(even), (0, json!([])));
    }
}

#[test]
fn each_kind_of_ending_is_told_apart() {
    for (record, ending) in [
        (json!({"grid": ["19@1 1@2"]}), "conquest"),
        (json!({"grid": ["19@1 0 # 19@2"]}), "passes"),
        (json!({"grid": ["19@1 0 0 0 19@2"], "rules": {"round_limit": 1}}), "round_limit"),
    ] {
        let run = Fairness::new(Layout::parse(&record.to_string()).unwrap())
            .agent(digit_kings::Greedy)
            .explain(true)
            .games(3);
        assert_eq!(json!(run.run().unwrap())["explanation"]["endings"][ending]["rate"], 1.0);
    }
}

#[test]
fn threads_shards_and_checkpoints_change_no_byte() {
    let folder = tempfile::tempdir().unwrap();
    let plain = fairness("8x8", "placement=random").placements(3).games(12);
    let run = plain.clone().explain(true);
    let with = |run: &Fairness, runner| run.clone().runner(runner).run().map(|it| it.to_json());
    let whole = with(&run, Runner::new().threads(1)).unwrap();
    assert!(
        serde_json::from_str::<Value>(&whole).unwrap()["results"][0]["explanation"]["placement"]
            .is_u64()
    );
    assert_eq!(with(&run, Runner::new().threads(3)).unwrap(), whole);

    let shard = |run, part| {
        Results::parse(&with(run, Runner::new().shard(Shard::new(part, 2).unwrap())).unwrap())
            .unwrap()
    };
    assert_eq!(Results::merge([shard(&run, 1), shard(&run, 2)]).unwrap().to_json(), whole);
    assert_refused(Results::merge([shard(&run, 1), shard(&plain, 2)]), "explain");

    let resumed = || Runner::new().checkpoint(folder.path().join("run"));
    with(&run.clone().games(5), resumed()).unwrap();
    assert_eq!(with(&run, resumed()).unwrap(), whole);
    assert_refused(with(&plain, resumed()), "explain");
}
