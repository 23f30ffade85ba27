//! The cost of a move on `8x8` under each variation, beside that under the default rules.
//!
//! If `KINGS_REFERENCE` names another build of the program, such as an earlier release, its
//! `greedy` runs in the same rounds and must give the same tallies.

use std::ffi::OsStr;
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
    let own = OsStr::new(env!("CARGO_BIN_EXE_kings"));
    let reference = std::env::var_os("KINGS_REFERENCE");
    header(&["agent", "setting", "ns a move", "cost over the default", "speed over the reference"]);
    for (agent, games) in AGENTS {
        let result = |program, (setting, part): (&str, f64)| {
            fairness(program, agent, setting, (games * part) as u64)
        };
        let timed = |program, variation| -> Work {
            Box::new(move || {
                let result = result(program, variation).expect("the program has this setting");
                result["mean_moves"].as_f64().unwrap() * result["games"].as_f64().unwrap()
            })
        };
        let mut works = Vec::from(VARIATIONS.map(|variation| timed(own, variation)));
        // Where each variation's reference is among the works, if it can play that variation.
        let references = VARIATIONS.map(|variation| {
            let program = reference.as_deref().filter(|_| agent == "greedy")?;
            assert_eq!(result(program, variation)?["tallies"], result(own, variation)?["tallies"]);
            works.push(timed(program, variation));
            Some(works.len() - 1)
        });
        let times = race(works);
        for (((setting, _), time), reference) in VARIATIONS.iter().zip(&times).zip(references) {
            let speed = reference.map_or(String::new(), |at| times[at].over(time).to_string());
            let (median, cost) = (time.median(), time.over(&times[0]));
            println!("| {agent} | {setting} | {median:.1} | {cost} | {speed} |");
        }
    }
}

/// The result of a run on one thread, or `None` if the program refuses it.
fn fairness(program: &OsStr, agent: &str, setting: &str, games: u64) -> Option<Value> {
    let output = Command::new(program)
        .args(["fairness", "8x8", "--order", "lot", "--threads", "1", "--format", "json"])
        .args(["--agent", agent, "--set", setting, "--games", &games.to_string()])
        .output()
        .expect("the program starts");
    let mut results: Value = serde_json::from_slice(&output.stdout).ok()?;
    Some(results["results"][0].take())
}
