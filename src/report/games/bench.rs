//! A fixed workload, with its speed and its signature.

use std::time::Instant;

use serde::Serialize;
use serde_json::json;

use crate::agents::Spec;
use crate::error::Result;
use crate::experiment::Fairness;
use crate::report::csv_writer::CsvWriter;
use crate::report::document::Table;
use crate::report::{Format, escape, render};
use crate::rng::fingerprint;
use crate::rules::Rules;
use crate::setup::{Layout, Order};

/// The layout, the named rules, the agent, and the games.
type Workload = (&'static str, Option<&'static str>, &'static str, u64);

const WORKLOADS: [Workload; 12] = [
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

#[derive(Serialize)]
struct Measurement {
    work: String,
    games: u64,
    moves: u64,
    signature: String,
    #[serde(skip)]
    hash: u64,
    #[serde(skip)]
    seconds: f64,
}

/// Runs the engine and the agents on one thread, for a second or two. Returns the signatures, and a
/// table of the rates.
///
/// The signatures are the same on every CPU, and change only when a deal or a move does. So they
/// show that a change for speed has changed nothing else.
///
/// # Errors
/// If a built-in layout, rule set or agent cannot be loaded, which is a bug.
pub fn bench(format: Format) -> Result<(String, String)> {
    let rows: Vec<Measurement> = WORKLOADS.into_iter().map(measure).collect::<Result<_>>()?;
    let signature = hex(hash(rows.iter().map(|row| row.hash)));
    let work = || Table::of("", &rows).text("work", |row| &row.work);
    let signatures = match format {
        Format::Json => escape::json(&json!({"format": 1, "work": rows, "signature": signature})),
        Format::Csv => CsvWriter::of("work,games,moves,signature", &rows, |csv, row| {
            csv.row(&[&row.work, &row.games, &row.moves, &row.signature]);
        }),
        _ => {
            let table = work()
                .number("games", |row| row.games)
                .number("moves", |row| row.moves)
                .text("signature", |row| &row.signature);
            render::blocks(format, [table.build().into(), format!("signature {signature}").into()])
        }
    };
    let rates = work()
        .number("games a second", |row| (row.games as f64 / row.seconds).round())
        .number("moves a second", |row| (row.moves as f64 / row.seconds).round());
    Ok((signatures, render::blocks(Format::Table, [rates.build().into()])))
}

fn measure((layout, rules, agent, games): Workload) -> Result<Measurement> {
    let words: Vec<&str> = [layout].into_iter().chain(rules).chain([agent]).collect();
    let layout = Layout::builtin(layout)?;
    let is_grid = layout.is_grid();
    let run = Fairness::new(layout).order(Order::Lot).games(games).threads(1);
    let run = run.rules(rules.map_or_else(|| Ok(Rules::default()), Rules::load)?);
    let run = if is_grid { run } else { run.placements(1) }.agent(agent.parse::<Spec>()?);
    let start = Instant::now();
    let result = run.run()?;
    let seconds = start.elapsed().as_secs_f64();
    let moves = (result.mean_moves * games as f64).round() as u64;
    let turns = result.tallies.iter().map(|tallies| &tallies.turns);
    let wins = turns.flat_map(|turns| (0..turns.sides()).map(|turn| turns.wins(turn, 1)));
    let hash = hash(wins.chain([moves]));
    Ok(Measurement { work: words.join(" "), games, moves, signature: hex(hash), hash, seconds })
}

fn hash(numbers: impl Iterator<Item = u64>) -> u64 {
    fingerprint(numbers.flat_map(u64::to_le_bytes)) & 0xFFFF_FFFF
}

/// The prefix keeps a spreadsheet from reading `12e45678` as a number.
fn hex(hash: u64) -> String {
    format!("0x{hash:08x}")
}
