//! The same arguments give the same bytes, and any game of a run can be played again alone.

use std::collections::BTreeSet;

use digit_kings::cpu::InstructionSet;
use serde_json::Value;

use crate::support::{Folder, Run, words};

const RUNS: [&str; 6] = [
    "fairness --agent greedy 8x8 9x6 --games 3001",
    "fairness 9x7 --agent random --rules border --rules hidden --games 501",
    "fairness --agent greedy 9x6 --until-decided --order fixed",
    "fairness --agent greedy settlement --placements 5 --games 101",
    "fairness --agent greedy empires --set width=20 --set height=12 --placements 2 --games 9",
    "arena 8x8 --agent mcts:sims=8 --agent uct:sims=8 --agent greedy --games 24",
];

#[test]
fn processes_threads_and_instruction_sets_give_the_same_bytes() {
    let folder = Folder::new();
    for run in RUNS {
        let run = format!("{run} --format json");
        let expected = folder.ok(&run);
        let threads = ["", "--threads 1", "--threads 2", "--threads 7"].map(String::from);
        for flags in threads
            .into_iter()
            .chain(InstructionSet::available().map(|path| format!("--cpu {path}")))
        {
            assert!(folder.ok(&format!("{run} {flags}")) == expected, "{run} {flags}");
        }
        assert!(
            folder.ok(&format!("{run} --seed 2")) != expected.replace("\"seed\": 1", "\"seed\": 2"),
            "{run}"
        );
    }
}

#[test]
fn each_agent_plays_the_same_moves_twice_and_on_every_path() {
    let folder = Folder::new();
    for agent in ["random", "greedy", "mcts:sims=30", "uct:sims=30", "flat:sims=30"] {
        let line = format!("play 8x8 --agent {agent} --seed 5");
        let expected = folder.ok(&line);
        for path in InstructionSet::available() {
            assert_eq!(folder.ok(&format!("{line} --cpu {path}")), expected);
        }
    }
}

#[test]
fn the_environment_can_force_a_path() {
    let with = |path| {
        let folder = Folder::new();
        let mut command = folder.command(&words("strength 1"));
        command.env("KINGS_CPU", path);
        Run::of(command, "").status
    };
    assert_eq!(["portable", "", "mmx"].map(with), [Some(0), Some(0), Some(2)]);
}

fn saved_games(folder: &Folder, arena: &str) -> Vec<Value> {
    folder.ok(&format!("arena {arena} --save games.jsonl"));
    folder.read("games.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn no_deal_comes_twice_in_a_run_or_in_two_runs() {
    let (folder, mut deals) = (Folder::new(), BTreeSet::new());
    for seed in [1, 2] {
        let arena =
            format!("8x8 --rules pairs --agent random --agent random --games 2000 --seed {seed}");
        deals.extend(saved_games(&folder, &arena).iter().map(|game| game["grid"].to_string()));
    }
    assert_eq!(deals.len(), 2000);
}

#[test]
fn play_repeats_any_game_of_an_arena() {
    let folder = Folder::new();
    for flags in [
        "8x8 --agent mcts:sims=10 --agent random --agent greedy --order lot --seed 9",
        "9x7 --agent a=random --agent b=greedy --lineup a,a,b,b",
        "8x8 --rules pairs --agent mcts:sims=10 --agent random",
        "empires --set width=20 --set height=12 --agent greedy --agent random",
    ] {
        let games = saved_games(&folder, &format!("{flags} --games 12"));
        for number in [0, 5, 11] {
            let again = folder.json(&format!("play {flags} --arena --game {number}"));
            for key in ["grid", "order", "moves"] {
                assert_eq!(again[key], games[number][key], "{flags}, game {number}");
            }
        }
    }
}

#[test]
fn play_repeats_the_games_of_a_fairness_run() {
    let folder = Folder::new();
    for (flags, placement) in [
        ("8x8 --order lot --agent greedy", None),
        ("8x8 --order fixed --rules pairs --agent mcts:sims=10", None),
        ("settlement --order farthest --agent random", Some(1)),
    ] {
        let run = folder.json(&format!("fairness {flags} --seed 3 --games 8 --placements 2"));
        let result =
            placement.map_or(&run["results"][0], |k| &run["results"][0]["by_placement"][k]);
        let placement = placement.map_or(String::new(), |k: usize| format!("--placement {k}"));
        let game =
            |number| folder.json(&format!("play {flags} --seed 3 --game {number} {placement}"));
        let games: Vec<Value> = (0..8).map(game).collect();
        let moves: usize = games.iter().map(|game| game["moves"].as_array().unwrap().len()).sum();
        assert_eq!(result["mean_moves"].as_f64().unwrap(), moves as f64 / 8.0, "{flags}");
        for (side, share) in result["sides"].as_array().unwrap().iter().enumerate() {
            let wins: f64 = games.iter().map(|game| game["shares"][side].as_f64().unwrap()).sum();
            assert!((share["share"].as_f64().unwrap() - wins / 8.0).abs() < 1e-8, "{flags}");
        }
    }
}

/// A change that moves it must also give the agent another spec; see `docs/architecture.md`.
#[test]
fn the_deals_and_every_agents_moves_are_pinned() {
    assert!(Folder::new().ok("bench").ends_with("\nsignature 0xde491233\n"));
}
