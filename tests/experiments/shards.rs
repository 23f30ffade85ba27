//! Shards merge into the bytes of the whole run, and nothing else does.

use std::sync::Arc;

use digit_kings::experiment::LiveRun;
use digit_kings::experiment::{OwnGame, Results, Runner, Shard};
use digit_kings::{Fairness, Random};

use crate::own_game::dice;
use crate::{ISLAND, arena, assert_refused, fairness, layout};

fn shard(part: u64, parts: u64) -> Runner {
    Runner::new().shard(Shard::new(part, parts).unwrap())
}

fn assert_merges(run: impl Fn(Runner) -> String) {
    for parts in [1, 3, 7] {
        let part = |part| Results::parse(&run(shard(part, parts))).unwrap();
        let merged = Results::merge((1..=parts).rev().map(part)).unwrap();
        assert_eq!(merged.to_json(), run(Runner::new()));
    }
}

#[test]
fn shards_of_any_run_merge_into_its_bytes() {
    for run in [
        fairness("8x8", "").layout(layout("9x6-duel")).games(101),
        fairness("8x8", "placement=random").placements(4).games(5),
        fairness("empires", ISLAND).placements(2).games(8),
    ] {
        assert_merges(|runner| run.clone().runner(runner).run_all().unwrap().to_json());
    }
    for run in [arena("8x8", "", 5).games(90), arena("empires", ISLAND, 3).games(20)] {
        assert_merges(|runner| run.clone().runner(runner).run().unwrap().to_json());
    }
    assert_merges(|runner| {
        OwnGame::new("dice", 2, dice).games(999).runner(runner).run().unwrap().to_json()
    });
}

#[test]
fn missing_doubled_and_foreign_parts_are_refused() {
    let run = fairness("8x8", "").games(90);
    let of = |run: Fairness, runner| Results::Fairness(run.runner(runner).run().unwrap().into());
    let part = |part| of(run.clone(), shard(part, 3));
    let with = |last| Results::merge([part(1), part(2), last]);
    assert_refused(Results::merge([]), "no shards");
    assert_refused(Results::merge([part(2)]), "shards 1/3, 3/3 are missing");
    assert_refused(Results::merge([of(run.clone(), shard(1, u64::MAX))]), "more are missing");
    assert_refused(with(part(2)), "result 3: shard 2/3 is given twice");
    assert_refused(with(of(run.clone().seed(2), shard(3, 3))), "another run than result 1: seed");
    assert_refused(with(of(run.clone().games(91), shard(3, 3))), "games is 90 there and 91 here");
    assert_refused(with(of(run.clone().agent(Random), shard(3, 3))), "agent is");
    assert_refused(with(of(run.clone(), shard(3, 4))), "is one of 3");
    assert_refused(with(of(run.clone(), Runner::new())), "not a shard");
    assert_refused(
        with(of(run.clone(), shard(3, 3).stop_on(Arc::new(true.into())))),
        "stopped early",
    );
    let foreign = arena("8x8", "", 2).games(12).runner(shard(3, 3)).run().unwrap();
    assert_refused(with(Results::Arena(foreign.into())), "different kind");
    assert_refused(run.until_decided(true).runner(shard(1, 2)).run(), "a shard cannot stop");
}

#[test]
fn a_shard_is_written_k_of_n() {
    assert_eq!(" 2 / 8".parse::<Shard>().unwrap().to_string(), "2/8");
    for text in ["0/4", "5/4", "1/0", "3", "a/b", "-1/2"] {
        assert_refused(text.parse::<Shard>(), "K/N");
    }
}

#[test]
fn a_shard_resumes_from_its_own_checkpoint_only() {
    let folder = tempfile::tempdir().unwrap();
    let runner = |part| shard(part, 2).checkpoint(folder.path().join("state"));
    let run = fairness("8x8", "").games(50).runner(runner(2));
    assert_eq!(run.run().unwrap().to_json(), run.run().unwrap().to_json());
    assert_refused(run.clone().runner(runner(1)).run(), "shard is \"2/2\" there and \"1/2\" here");
    assert_refused(run.games(60).run(), "games is 50 there and 60 here");
}

#[test]
fn a_live_run_has_the_anytime_result_of_the_games_counted_so_far() {
    for run in [
        fairness("8x8", ""),
        fairness("9x6", "placement=random").placements(3),
        fairness("empires", ISLAND).placements(2),
    ] {
        let start = || LiveRun::new(run.clone().games(80)).unwrap();
        let (worker, mut live) = (start(), start());
        for games in [0..1, 1..70, 70..80] {
            let sent = serde_json::to_string(&worker.play(games.clone()).unwrap()).unwrap();
            live.add(serde_json::from_str(&sent).unwrap()).unwrap();
            let whole = run.clone().games(games.end).anytime(true).run_all().unwrap();
            let so_far = live.result().unwrap();
            assert_eq!(so_far.partial, games.end < 80);
            for (live, whole) in so_far.results.iter().zip(&whole.results) {
                assert_eq!((&live.tallies, &live.sides), (&whole.tallies, &whole.sides));
            }
            assert_eq!(so_far.to_json() == whole.to_json(), games.end == 80);
        }
    }
}

#[test]
fn a_live_run_counts_only_its_next_games() {
    let start = |name| LiveRun::new(fairness(name, "").games(9)).unwrap();
    let mut live = start("8x8");
    assert_refused(live.play(5..10), "not among the 9 games");
    assert_refused(live.add(live.play(1..2).unwrap()), "next games");
    assert_refused(live.add(start("9x6-duel").play(0..2).unwrap()), "next games");
    assert_refused(LiveRun::new(Fairness::symmetric()), "one layout");
}

#[test]
fn the_figures_of_a_shard_are_those_of_its_tallies_when_it_is_read() {
    let shard = fairness("8x8", "").games(90).runner(shard(2, 3)).run().unwrap().to_json();
    let mut edited: serde_json::Value = serde_json::from_str(&shard).unwrap();
    edited["results"][0]["sides"][0]["share"] = 0.99.into();
    assert_eq!(Results::parse(&edited.to_string()).unwrap().to_json(), shard);
}
