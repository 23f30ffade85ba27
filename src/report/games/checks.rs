//! The engine's two checks: a fixed workload with a signature, and a count of move sequences.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::agents::Spec;
use crate::error::Result;
use crate::experiment::Fairness;
use crate::game::{Game, Move};
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Document, Table};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::render;
use crate::report::traits::{Report, ToDocument};
use crate::rng::fingerprint;
use crate::rules::Rules;
use crate::setup::{Layout, Order};

/// The layout, the named rules, the agent, and the games.
const WORKLOADS: [(&str, Option<&str>, &str, u64); 12] = [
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

/// A benchmark of the engine and the agents on one thread.
///
/// The signature is the same on every CPU, and changes only when a deal or a move does. So it
/// shows that a change for speed has changed nothing else.
#[derive(Clone, Debug)]
pub struct Bench {
    rows: Vec<Measurement>,
}

#[derive(Clone, Debug)]
struct Measurement {
    work: String,
    games: u64,
    moves: u64,
    signature: u32,
    time: Duration,
}

impl Bench {
    /// Runs the workloads, which takes a second or two.
    ///
    /// # Errors
    ///
    /// If a built-in layout, rule set or agent cannot be loaded, which is a bug.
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
            Ok(Measurement { work: words.join(" "), games, moves, signature, time })
        };
        Ok(Self { rows: WORKLOADS.into_iter().map(row).collect::<Result<_>>()? })
    }

    /// A table of how fast it went. Unlike the report itself, this differs from run to run.
    pub fn rates(&self) -> String {
        let rate = |count: u64, time: Duration| format!("{:.0}", count as f64 / time.as_secs_f64());
        let table = Table::of("", &self.rows)
            .text("work", |row| &row.work)
            .number("games a second", |row| rate(row.games, row.time))
            .number("moves a second", |row| rate(row.moves, row.time));
        render::text(&Document::of([table.build().into()]))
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

impl ToDocument for Bench {
    fn to_document(&self, _: Screen) -> Document {
        let table = Table::of("", &self.rows)
            .text("work", |row| &row.work)
            .number("games", |row| row.games)
            .number("moves", |row| row.moves)
            .text("signature", |row| hex(row.signature));
        Document::of([table.build().into(), format!("signature {}", self.signature()).into()])
    }
}

impl Report for Bench {
    fn json(&self) -> String {
        let row = |Measurement { work, games, moves, signature, .. }: &Measurement| json!({"work": work, "games": games, "moves": moves, "signature": hex(*signature)});
        let rows: Vec<_> = self.rows.iter().map(row).collect();
        escape::json(&json!({"format": 1, "work": rows, "signature": self.signature()}))
    }

    fn csv(&self) -> String {
        let mut csv = CsvWriter::new("work,games,moves,signature");
        for Measurement { work, games, moves, signature, .. } in &self.rows {
            csv.row(&[work, games, moves, &hex(*signature)]);
        }
        csv.finish()
    }
}

/// [`Game::perft`], divided by first move, which shows where two programs' rules differ.
///
/// The table's last line is the total. CSV has a row for each first move, and then one without a
/// move for the total.
#[derive(Clone, Debug)]
pub struct Perft {
    depth: u32,
    counts: Vec<(Move, u64)>,
}

impl Perft {
    /// Counts the sequences of exactly `depth` moves.
    pub fn new(game: &Game, depth: u32) -> Self {
        let count = |first: Move| {
            let (mut game, rest) = (game.clone(), depth.checked_sub(1)?);
            game.play(first).ok().map(|()| (first, game.perft(rest)))
        };
        Self { depth, counts: game.legal_moves().into_iter().filter_map(count).collect() }
    }

    fn total(&self) -> u64 {
        if self.depth == 0 { 1 } else { self.counts.iter().map(|(_, count)| count).sum() }
    }
}

impl ToDocument for Perft {
    fn to_document(&self, _: Screen) -> Document {
        let table = Table::of("", &self.counts)
            .text("first move", |row| row.0)
            .number("sequences", |row| row.1);
        Document::of([table.build().into(), self.total().to_string().into()])
    }
}

impl Report for Perft {
    fn json(&self) -> String {
        let row = |(first, count): &(Move, u64)| json!({"move": first, "count": count});
        let moves: Vec<_> = self.counts.iter().map(row).collect();
        escape::json(
            &json!({"format": 1, "depth": self.depth, "moves": moves, "count": self.total()}),
        )
    }

    fn csv(&self) -> String {
        let (mut csv, depth) = (CsvWriter::new("depth,move,count"), u64::from(self.depth));
        self.counts.iter().for_each(|(first, count)| csv.row(&[&depth, first, count]));
        csv.row(&[&depth, &"", &self.total()]);
        csv.finish()
    }
}
