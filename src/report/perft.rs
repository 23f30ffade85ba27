//! A count of move sequences.

use serde_json::json;

use super::sheet::Sheet;
use super::table::{Table, page};
use super::{Report, Screen, safe};
use crate::game::{Game, Move};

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

impl Report for Perft {
    fn table(&self, _: Screen) -> String {
        let mut table = Table::new(["first move", ">sequences"]);
        for (first, count) in &self.counts {
            table.row([first.to_string(), count.to_string()]);
        }
        let divided = (!self.counts.is_empty()).then(|| table.finish());
        page(divided.into_iter().chain([self.total().to_string()]))
    }

    fn json(&self) -> String {
        let row = |(first, count): &(Move, u64)| json!({"move": first, "count": count});
        let moves: Vec<_> = self.counts.iter().map(row).collect();
        safe::json(
            &json!({"format": 1, "depth": self.depth, "moves": moves, "count": self.total()}),
        )
    }

    fn csv(&self) -> String {
        let (mut sheet, depth) = (Sheet::new("depth,move,count"), u64::from(self.depth));
        self.counts.iter().for_each(|(first, count)| sheet.row(&[&depth, first, count]));
        sheet.row(&[&depth, &"", &self.total()]);
        sheet.finish()
    }
}
