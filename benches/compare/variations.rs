//! The cost of a move on `8x8` under each variation, beside that under the default rules.

use std::process::Command;

use serde_json::Value;

use crate::race::{Work, header, race};

/// Each setting, and the games that take about as long as one under the default rules.
const VARIATIONS: [(&str, f64); 13] = [
    ("sides=solo", 1.0),
    ("sides=pairs", 1.0),
    ("pass=free", 1.0),
    ("cards=hidden", 0.5),
    ("conquest=border", 0.05),
    ("neighbours=8", 1.0),
    ("base=12", 1.0),
    ("capitals=19,19,29,29", 1.0),
    ("equal_attacks=true", 1.0),
    ("winner=points", 1.0),
    ("winner=strength", 1.0),
    ("sequence=snake", 1.0),
    ("sequence=rotate", 1.0),
];

const AGENTS: [(&str, f64); 3] = [("greedy", 100_000.0), ("random", 100_000.0), ("expert", 200.0)];

pub fn run() {
    header(&["agent", "setting", "ns a move", "cost over the default"]);
    for (agent, games) in AGENTS {
        let timed = |(setting, part): (&'static str, f64)| -> Work {
            Box::new(move || moves_played(agent, setting, (games * part) as u64))
        };
        let times = race(VARIATIONS.map(timed).into());
        for ((setting, _), time) in VARIATIONS.iter().zip(&times) {
            println!("| {agent} | {setting} | {:.1} | {} |", time.median(), time.over(&times[0]));
        }
    }
}

/// Runs `kings fairness` on one thread, and counts the moves of all its games.
fn moves_played(agent: &str, setting: &str, games: u64) -> f64 {
    let output = Command::new(env!("CARGO_BIN_EXE_kings"))
        .args(["fairness", "8x8", "--order", "lot", "--threads", "1", "--format", "json"])
        .args(["--agent", agent, "--set", setting, "--games", &games.to_string()])
        .output()
        .expect("the program starts");
    let printed: Value = serde_json::from_slice(&output.stdout).expect("the run succeeds");
    let result = &printed["results"][0];
    result["mean_moves"].as_f64().unwrap() * result["games"].as_f64().unwrap()
}
