//! A fixed workload, with a signature of what happened in it.

use std::time::{Duration, Instant};

use serde_json::json;

use super::sheet::Sheet;
use super::table::{Table, page};
use super::{Report, Screen, safe};
use crate::agents::Spec;
use crate::error::Result;
use crate::experiment::Fairness;
use crate::rng::fingerprint;
use crate::rules::Rules;
use crate::setup::{Layout, Order};

/// The layout, the named rules, the agent, and the games.
const WORK: [(&str, Option<&str>, &str, u64); 12] = [
    ("8x8", None, "random", 200_000),
    ("8x8", None, "greedy", 200_000),
    ("8x8", Some("pairs"), "random", 20_000),
    ("8x8", Some("border"), "greedy", 2000),
    ("8x8", Some("hidden"), "greedy", 2000),
    ("9x6-duel", Some("weakness"), "greedy", 20_000),
    ("settlement", None, "greedy", 5000),
    ("empires", None, "random", 50),
    ("empires", None, "greedy", 25),
    ("8x8", None, "uct:sims=200", 8),
    ("8x8", None, "flat:sims=200", 4),
    ("8x8", None, "mcts:sims=200", 4),
];

/// The engine and the agents at work on one thread.
///
/// The signature is the same on every CPU, and changes only when a deal or a move does. So it
/// shows that a change for speed has changed nothing else.
#[derive(Clone, Debug)]
pub struct Bench {
    rows: Vec<Row>,
}

#[derive(Clone, Debug)]
struct Row {
    work: String,
    games: u64,
    moves: u64,
    signature: u32,
    time: Duration,
}

impl Bench {
    /// Does the work, which takes a second or two.
    pub fn run() -> Result<Self> {
        let row = |(layout, rules, agent, games): (&str, Option<&str>, &str, u64)| {
            let words: Vec<&str> = [layout].into_iter().chain(rules).chain([agent]).collect();
            let layout = Layout::builtin(layout)?;
            let is_grid = layout.is_grid();
            let run = Fairness::new(layout).order(Order::Lot).games(games).threads(1);
            let run = run.rules(rules.map_or_else(|| Ok(Rules::default()), Rules::load)?);
            let run = if is_grid { run } else { run.placements(1) }.agent(agent.parse::<Spec>()?);
            let start = Instant::now();
            let result = run.run()?;
            let time = start.elapsed();
            let moves = (result.mean_moves * games as f64).round() as u64;
            let turns = result.tallies.iter().map(|tallies| &tallies.turns);
            let wins = turns.flat_map(|turns| (0..turns.sides()).map(|turn| turns.wins(turn, 1)));
            let signature = signature(wins.chain([moves]));
            Ok(Row { work: words.join(" "), games, moves, signature, time })
        };
        Ok(Self { rows: WORK.into_iter().map(row).collect::<Result<_>>()? })
    }

    /// A table of how fast it went. Unlike the report itself, this differs from run to run.
    pub fn rates(&self) -> String {
        let mut table = Table::new(["work", ">games a second", ">moves a second"]);
        for Row { work, games, moves, time, .. } in &self.rows {
            let rate = |count: &u64| format!("{:.0}", *count as f64 / time.as_secs_f64());
            table.row([work.clone(), rate(games), rate(moves)]);
        }
        page([table.finish()])
    }

    fn signature(&self) -> String {
        hex(signature(self.rows.iter().map(|row| row.signature.into())))
    }
}

fn signature(numbers: impl Iterator<Item = u64>) -> u32 {
    fingerprint(numbers.flat_map(u64::to_le_bytes)) as u32
}

/// The prefix keeps a spreadsheet from reading `12e45678` as a number.
fn hex(signature: u32) -> String {
    format!("0x{signature:08x}")
}

impl Report for Bench {
    fn table(&self, _: Screen) -> String {
        let mut table = Table::new(["work", ">games", ">moves", "signature"]);
        for Row { work, games, moves, signature, .. } in &self.rows {
            table.row([work.clone(), games.to_string(), moves.to_string(), hex(*signature)]);
        }
        page([table.finish(), format!("signature {}", self.signature())])
    }

    fn json(&self) -> String {
        let row = |Row { work, games, moves, signature, .. }: &Row| json!({"work": work, "games": games, "moves": moves, "signature": hex(*signature)});
        let rows: Vec<_> = self.rows.iter().map(row).collect();
        safe::json(&json!({"format": 1, "work": rows, "signature": self.signature()}))
    }

    fn csv(&self) -> String {
        let mut sheet = Sheet::new("work,games,moves,signature");
        for Row { work, games, moves, signature, .. } in &self.rows {
            sheet.row(&[work, games, moves, &hex(*signature)]);
        }
        sheet.finish()
    }
}
