//! Checkpoints: a broken run ends in the bytes of an unbroken one, and no file is harmed.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use digit_kings::experiment::{Results, Runner};
use digit_kings::{Fairness, Layout, Order, Random, Rng};

use crate::players::Fuse;
use crate::{ISLAND, arena, assert_refused, fairness, layout};

/// Runs once unbroken, and then with a stop every few games, until that run too is at its end.
/// `run` gives the JSON, and may save games to the path that it gets.
fn assert_resumes(moves: usize, run: impl Fn(Fuse, Runner, &Path) -> String) {
    let folder = tempfile::tempdir().unwrap();
    let [state, games, all_games] = ["state", "games", "all"].map(|name| folder.path().join(name));
    let unbroken = run(Fuse::new(u64::MAX), Runner::new(), &all_games);
    let mut rng = Rng::new(1);
    for stops in 0..1_000 {
        let fuse = Fuse::new(rng.below(moves) as u64);
        let runner = Runner::new().checkpoint(&state).stop_on(fuse.blown.clone());
        let json = run(fuse, runner.threads(1 + rng.below(3)), &games);
        Results::parse(&json).unwrap();
        if !json.contains("\"partial\": true") {
            assert!(stops >= 3, "{stops}");
            assert_eq!(json, unbroken);
            assert_eq!(fs::read(games).ok(), fs::read(all_games).ok());
            return;
        }
        // A kill leaves games after the checkpoint, the last of them cut short.
        if let Ok(saved) = fs::read_to_string(&games) {
            fs::write(&games, saved + "{\"format\": 1}\n{\"form").unwrap();
        }
    }
    panic!("the run makes no progress");
}

#[test]
fn a_fairness_run_resumes() {
    let runs = [
        fairness("8x8", "").layout(layout("9x6")).games(40),
        fairness("9x6", "placement=random").placements(7).games(15),
        fairness("9x6", "").order(Order::Fixed).tolerance(0.25).until_decided(true),
    ];
    for run in runs {
        assert_resumes(2_500, |agent, runner, _| {
            run.clone().agent(agent).runner(runner).run_all().unwrap().to_json()
        });
    }
}

#[test]
fn an_arena_resumes_with_no_game_lost_or_doubled() {
    let runs = [
        arena("8x8", "", 4).games(160),
        arena("empires", ISLAND, 2).games(45),
        arena("8x8", "", 1).tolerance(0.3).until_decided(true).games(400),
    ];
    for run in runs {
        assert_resumes(400, |agent, runner, games| {
            run.clone().agent(agent).runner(runner).save_games(games).run().unwrap().to_json()
        });
    }
}

#[test]
fn a_checkpoint_written_during_the_run_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let [state, copy] = ["state", "copy"].map(|name| folder.path().join(name));
    let (stop, (from, to)) = (Arc::new(AtomicBool::new(false)), (state.clone(), copy.clone()));
    // The copy is what a kill at that moment would leave.
    let runner = Runner::new().checkpoint(&state).checkpoint_interval(Duration::ZERO);
    let runner = runner.stop_on(stop.clone()).on_progress(move |_| {
        let is_begun = fs::read_to_string(&from).is_ok_and(|text| text.contains("wins"));
        if is_begun && !stop.swap(true, Ordering::Relaxed) {
            fs::copy(&from, &to).unwrap();
        }
    });
    let run = fairness("8x8", "").agent(Random);
    let games = run.clone().games(1 << 40).runner(runner).run().unwrap().games + 100;
    let resumed = Arc::new(Mutex::new(0));
    let note = resumed.clone();
    let runner =
        Runner::new().checkpoint(copy).on_progress(move |at| *note.lock().unwrap() = at.resumed);
    let result = run.clone().games(games).runner(runner).run().unwrap();
    assert_eq!(result.to_json(), run.games(games).run().unwrap().to_json());
    assert!(*resumed.lock().unwrap() > 0);
}

#[test]
fn more_games_extend_a_finished_run() {
    let folder = tempfile::tempdir().unwrap();
    let runner = |name| Runner::new().checkpoint(folder.path().join(name));
    let runs = [
        ("placements", fairness("settlement", "").placements(3), [10, 10, 25]),
        ("early", fairness("9x6", "").tolerance(0.2).until_decided(true), [120, 5_000, 9_000]),
    ];
    for (name, run, sizes) in runs {
        for run in sizes.map(|games| run.clone().games(games)) {
            let extended = run.clone().runner(runner(name)).run().unwrap();
            assert_eq!(extended.to_json(), run.run().unwrap().to_json());
        }
    }
    for run in [21, 70].map(|games| arena("8x8", "", 5).games(games)) {
        let extended = run.clone().runner(runner("arena")).run().unwrap();
        assert_eq!(extended.to_json(), run.run().unwrap().to_json());
    }
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("state.json");
    let with = |run: Fairness| run.runner(Runner::new().checkpoint(&path));
    let run = with(fairness("8x8", "").games(100));
    let result = run.run().unwrap().to_json();
    let good = fs::read_to_string(&path).unwrap();
    let impostor: Layout = layout("9x7").with_name("8x8");
    for (other, reason) in [
        (run.clone().seed(2), "seed is 1 there and 2 here"),
        (run.clone().agent(Random), "agent is \"greedy\" there and \"random\" here"),
        (run.clone().order(Order::Lot), "order is"),
        (run.clone().until_decided(true), "until_decided is false there"),
        (run.clone().games(99), "holds 100 games, more than the 99 asked for"),
        (with(fairness("8x8", "treaties=false")), "treaties is true there and false here"),
        (with(Fairness::new(impostor).agent(digit_kings::Greedy)), "same name but other squares"),
    ] {
        assert_refused(other.run(), reason);
    }
    assert_refused(run.run_all(), "number of runs is 1 there and 2 here");
    assert_refused(arena("8x8", "", 2).runner(Runner::new().checkpoint(&path)).run(), "kind is");
    assert_eq!(fs::read_to_string(&path).unwrap(), good);

    for (damaged, reason) in [
        (good[..good.len() / 2].to_owned(), "cut short"),
        (String::new(), "damaged"),
        (good.replace("\"end\":100", "\"end\":10"), "checksum"),
        (good.replace("\"format\":1", "\"format\":2"), "newer version"),
        (result, "damaged checkpoint, or none"),
    ] {
        fs::write(&path, &damaged).unwrap();
        assert_refused(run.run(), reason);
        assert_refused(run.run(), "state.json");
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    }
}

/// A checkpoint with one change, and a checksum that matches.
fn forged(checkpoint: &str, old: &str, new: &str) -> String {
    assert!(checkpoint.contains(old), "{checkpoint}");
    let mut file: serde_json::Value = serde_json::from_str(&checkpoint.replace(old, new)).unwrap();
    let mix = |hash: u64, byte| Rng::new(hash ^ u64::from(byte)).word();
    file["checksum"] = format!("{:016x}", file["state"].to_string().bytes().fold(0, mix)).into();
    file.to_string()
}

#[test]
fn a_checkpoint_whose_tallies_are_not_those_of_its_games_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let assert_checked = |name, run: &dyn Fn(Runner) -> digit_kings::Result<()>, edits: &[_]| {
        let path = folder.path().join(name);
        run(Runner::new().checkpoint(&path)).unwrap();
        let good = fs::read_to_string(&path).unwrap();
        for &(old, new) in edits {
            fs::write(&path, forged(&good, old, new)).unwrap();
            assert_refused(run(Runner::new().checkpoint(&path)), "not those of its games");
        }
    };
    assert_checked(
        "fairness.json",
        &|runner| fairness("8x8", "").games(8).runner(runner).run().map(drop),
        &[("\"end\":8", "\"end\":4"), ("\"tally\":{\"0\"", "\"tally\":{\"1\"")],
    );
    assert_checked(
        "arena.json",
        &|runner| arena("8x8", "", 2).games(8).runner(runner).run().map(drop),
        &[("\"end\":8", "\"end\":5"), ("\"agents\":2", "\"agents\":3")],
    );
}

#[test]
fn a_checkpoint_in_use_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let runner = Runner::new().checkpoint(folder.path().join("state"));
    let run = fairness("8x8", "").games(10).runner(runner.clone());
    let (second, tried) = (run.clone(), Arc::new(AtomicBool::new(false)));
    let note = tried.clone();
    let watching = runner.on_progress(move |_| {
        assert_refused(second.run(), "in use by another run");
        note.store(true, Ordering::Relaxed);
    });
    run.clone().runner(watching).run().unwrap();
    assert!(tried.load(Ordering::Relaxed) && run.run().is_ok());
}

#[test]
fn bad_paths_are_found_before_any_game() {
    let folder = tempfile::tempdir().unwrap();
    let [state, games] = ["state", "games"].map(|name| folder.path().join(name));
    let endless =
        |path: &Path| arena("8x8", "", 2).games(1 << 40).runner(Runner::new().checkpoint(path));
    fs::write(&games, "precious").unwrap();
    assert_refused(endless(&state.join("no")).save_games(&games).run(), "folder does not exist");
    assert_refused(endless(folder.path()).run(), "cannot be written");
    assert_refused(endless(&games).save_games(&games).run(), "cannot share a file");
    assert_eq!(fs::read_to_string(&games).unwrap(), "precious");

    endless(&state).games(8).save_games(&games).run().unwrap();
    assert_refused(endless(&state).run(), "saves_games is true there");
    let other = "other games\n".repeat(5_000);
    fs::write(&games, &other).unwrap();
    assert_refused(endless(&state).save_games(&games).run(), "not in this file");
    assert_eq!(fs::read_to_string(&games).unwrap(), other);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    assert_refused(arena("8x8", "", 2).games(4).save_games("/dev/full").run(), "cannot be written");
}

#[test]
fn an_edited_strength_table_is_named_as_the_difference() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("table.csv");
    let run = |offset: u64| {
        let rows = (0..1_000).map(|points| format!("{points},{}\n", points + offset));
        fs::write(&table, rows.collect::<String>()).unwrap();
        let run = fairness("8x8", &format!("strength=table:{}", table.display())).games(4);
        run.runner(Runner::new().checkpoint(folder.path().join("state"))).run()
    };
    run(0).unwrap();
    assert_refused(run(1), "the strength table has changed");
}
