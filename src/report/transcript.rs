//! A whole game.

use serde_json::{Value, json};

use super::board::face;
use super::figures::{self, counted};
use super::sheet::Sheet;
use super::table::{Table, page, paragraph};
use super::{Position, Report, Screen, safe};
use crate::game::{Game, Move, Seat};
use crate::record::Record;

/// A table of a longer game lists only its last moves.
const LISTED: usize = 200;
const LAST: usize = 20;

/// A game move by move, and the position at its end.
///
/// Its JSON is the record with the keys of a [`Position`] added, so it loads as a record. CSV has
/// a row for each move.
#[derive(Clone, Copy, Debug)]
pub struct Transcript<'a> {
    record: &'a Record,
}

/// A move, with the position after it.
struct Played<'a> {
    round: u64,
    seat: Seat,
    chosen: Move,
    after: &'a Game,
}

impl<'a> Transcript<'a> {
    /// The transcript of a record.
    pub fn new(record: &'a Record) -> Self {
        Self { record }
    }

    /// A table of the moves that follow the first `skipped`; of very many, only the last.
    pub(crate) fn moves_after(&self, skipped: usize) -> String {
        let all = self.record.moves().len();
        let first = if all.saturating_sub(skipped) > LISTED { all - LAST } else { skipped };
        let mut table = Table::new([
            ">no.",
            ">round",
            ">seat",
            "move",
            "card",
            ">cells",
            ">points",
            ">strength",
        ]);
        self.each_move(first, |Played { round, seat, chosen, after }| {
            let card = match chosen {
                Move::Annex(cell) | Move::AttackCell(cell) | Move::Give(_, cell) => {
                    self.record.deal().card(cell)
                }
                Move::Attack(_) | Move::Pass => None,
            };
            table.row([
                after.moves_played().to_string(),
                round.to_string(),
                seat.to_string(),
                chosen.to_string(),
                card.map(face).unwrap_or_default(),
                after.cells(seat).to_string(),
                after.points(seat).to_string(),
                figures::strength(after.strength(seat)),
            ]);
        });
        match first {
            _ if first >= all => String::new(),
            _ if first == skipped => table.finish() + "\n",
            _ => {
                format!("The last {LAST} of {}:\n{}\n", counted(all as u64, "move"), table.finish())
            }
        }
    }

    fn each_move(&self, skipped: usize, mut visit: impl FnMut(Played<'_>)) {
        let mut game = self.record.after_moves(skipped);
        for &chosen in self.record.moves().iter().skip(skipped) {
            let round = game.round() + 1;
            if let (Some(seat), Ok(())) = (game.to_move(), game.play(chosen)) {
                visit(Played { round, seat, chosen, after: &game });
            }
        }
    }
}

impl Report for Transcript<'_> {
    fn table(&self, screen: Screen) -> String {
        let end = Position::new(self.record).overview(screen);
        page([heading(self.record), self.moves_after(0), end])
    }

    fn json(&self) -> String {
        let (mut document, position) = (json!(self.record), Position::new(self.record).document());
        if let (Value::Object(document), Value::Object(position)) = (&mut document, position) {
            document.extend(position);
        }
        safe::json(&document)
    }

    fn csv(&self) -> String {
        let mut sheet = Sheet::new("number,round,seat,move,cells,points,numerator,denominator");
        self.each_move(0, |Played { round, seat, chosen, after }| {
            let strength = after.strength(seat);
            sheet
                .fields(&[&after.moves_played(), &round, &seat, &chosen, &after.cells(seat)])
                .row(&[&after.points(seat), &strength.numerator(), &strength.denominator()]);
        });
        sheet.finish()
    }
}

/// Which game this is, and under which rules.
pub(super) fn heading(record: &Record) -> String {
    let notes = record.notes();
    let parts = [
        notes.layout.clone(),
        notes.seed.map(|seed| format!("seed {seed}")),
        notes.placement.map(|placement| format!("placement {placement}")),
        notes.game.map(|game| format!("game {game}")),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    let game = if parts.is_empty() { "A game".to_owned() } else { parts.join(", ") };
    paragraph(&format!("{game}, under {}.", figures::rules(record.deal().rules())))
}
