//! A whole game.

use serde_json::{Value, json};

use super::position::Position;
use crate::game::{Move, Seat};
use crate::record::Record;
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Block, Document, Table};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::text_board::face;
use crate::report::traits::{Report, ToDocument};
use crate::report::words::{self, counted, joined, or_blank};
use crate::strength::Strength;

/// A table of a longer game lists only its last moves.
const MAX_MOVES: usize = 200;
const LAST_MOVES: usize = 20;

/// A game move by move, and the position at its end.
///
/// Its JSON is the record with the keys of a [`Position`] added, so it loads as a record. CSV has
/// a row for each move.
#[derive(Clone, Copy, Debug)]
pub struct Transcript<'a> {
    record: &'a Record,
}

/// A move, with the mover's empire after it.
struct PlayedMove {
    number: u64,
    round: u64,
    seat: Seat,
    chosen: Move,
    cells: usize,
    points: u64,
    strength: Strength,
}

impl<'a> Transcript<'a> {
    /// The transcript of a record.
    pub fn new(record: &'a Record) -> Self {
        Self { record }
    }

    fn table_of_moves(&self) -> Table {
        let all = self.record.moves().len();
        let (first, caption) = match all {
            0..=MAX_MOVES => (0, String::new()),
            _ => (
                all - LAST_MOVES,
                format!("The last {LAST_MOVES} of {}:", counted(all as u64, "move")),
            ),
        };
        let card = |chosen: Move| self.record.deal().card(chosen.cell()?).map(face);
        Table::of(caption, &self.played(first))
            .number("no.", |played| played.number)
            .number("round", |played| played.round)
            .number("seat", |played| played.seat)
            .text("move", |played| played.chosen)
            .text("card", |played| or_blank(card(played.chosen)))
            .number("cells", |played| played.cells)
            .number("points", |played| played.points)
            .number("strength", |played| words::strength(played.strength))
            .build()
    }

    fn played(&self, skipped: usize) -> Vec<PlayedMove> {
        let mut game = self.record.after_moves(skipped);
        let play = |&chosen: &Move| {
            let (round, seat) = (game.round() + 1, game.to_move()?);
            game.play(chosen).ok()?;
            let (number, strength) = (game.moves_played(), game.strength(seat));
            let (cells, points) = (game.cells(seat), game.points(seat));
            Some(PlayedMove { number, round, seat, chosen, cells, points, strength })
        };
        self.record.moves().iter().skip(skipped).filter_map(play).collect()
    }
}

impl ToDocument for Transcript<'_> {
    fn to_document(&self, screen: Screen) -> Document {
        let end = Position::new(self.record).overview(screen);
        Document::of([heading(self.record), self.table_of_moves().into()].into_iter().chain(end))
    }
}

impl Report for Transcript<'_> {
    fn json(&self) -> String {
        let (mut document, position) =
            (json!(self.record), Position::new(self.record).json_value());
        if let (Value::Object(document), Value::Object(position)) = (&mut document, position) {
            document.extend(position);
        }
        escape::json(&document)
    }

    fn csv(&self) -> String {
        let mut csv = CsvWriter::new("number,round,seat,move,cells,points,numerator,denominator");
        for PlayedMove { number, round, seat, chosen, cells, points, strength } in &self.played(0) {
            csv.fields(&[number, round, seat, chosen, cells, points])
                .row(&[&strength.numerator(), &strength.denominator()]);
        }
        csv.finish()
    }
}

/// Which game this is, and under which rules.
pub(super) fn heading(record: &Record) -> Block {
    let notes = record.notes();
    let parts = [
        notes.layout.clone(),
        notes.seed.map(|seed| format!("seed {seed}")),
        notes.placement.map(|placement| format!("placement {placement}")),
        notes.game.map(|game| format!("game {game}")),
    ];
    let parts = joined(parts.into_iter().flatten(), ", ");
    let game = if parts.is_empty() { "A game".to_owned() } else { parts };
    format!("{game}, under {}.", words::rules(record.deal().rules())).into()
}
