//! A count of move sequences.

use serde_json::json;

use crate::game::{Game, Move};
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Document, Table};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::traits::{Report, ToDocument};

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
