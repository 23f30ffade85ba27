//! A game as the changes that each move makes, so that a page can show it without the rules.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::error::Result;
use crate::game::{Game, Move, Seat};
use crate::grid::Cell;
use crate::record::Record;
use crate::report::words::{self, seats};

/// What the engine reports of a game. Seats are indices, and squares count in reading order over
/// the whole rectangle. `assets/timeline.js` reads it.
#[derive(Debug, Serialize)]
pub(super) struct Timeline {
    width: usize,
    height: usize,
    seats: Vec<SeatStart>,
    /// The squares that lie face down at the start.
    face_down: Vec<usize>,
    moves: Vec<MoveChanges>,
    /// The moves played when each round was complete.
    rounds: Vec<usize>,
    /// For every total of points that occurs, its strength as text and as a number.
    strengths: BTreeMap<u64, (String, f64)>,
}

#[derive(Debug, Serialize)]
struct SeatStart {
    capital: usize,
    points: u64,
}

/// The mover, its move, the square that changed hands, and the empires that changed, the one that
/// gained first. An empire that is left with no cells has lost them all to that one.
#[derive(Debug, Serialize)]
struct MoveChanges(usize, Move, Option<usize>, Vec<Change>);

/// A seat, with its points and its cells after a move.
#[derive(Debug, Serialize)]
struct Change(usize, u64, usize);

impl Timeline {
    pub(super) fn of(record: &Record, face_down: &[Cell]) -> Result<Self> {
        let (deal, mut game) = (record.deal(), record.deal().game());
        let (width, height) = (deal.board().width(), deal.board().height());
        let square = |cell: Cell| cell.row() * width + cell.column();
        let mut timeline = Self {
            width,
            height,
            seats: Vec::new(),
            face_down: face_down.iter().copied().map(square).collect(),
            moves: Vec::with_capacity(record.moves().len()),
            rounds: Vec::new(),
            strengths: BTreeMap::new(),
        };
        for (seat, &capital) in seats(&game).zip(deal.capitals()) {
            let Change(_, points, _) = timeline.change(&game, seat);
            timeline.seats.push(SeatStart { capital: square(capital), points });
        }
        for &step in record.moves() {
            let Some(mover) = game.to_move() else { break };
            let (cell, gainer, loser) = match step {
                Move::Annex(cell) | Move::AttackCell(cell) => {
                    (Some(cell), Some(mover), game.owner(cell))
                }
                Move::Attack(rival) => (None, Some(mover), Some(rival)),
                Move::Give(partner, cell) => (Some(cell), Some(partner), Some(mover)),
                Move::Pass => (None, None, None),
            };
            game.play(step)?;
            let changes = gainer.into_iter().chain(loser).map(|seat| timeline.change(&game, seat));
            let turn = MoveChanges(mover.index(), step, cell.map(square), changes.collect());
            timeline.moves.push(turn);
            timeline.rounds.resize(game.round() as usize, timeline.moves.len());
        }
        Ok(timeline)
    }

    fn change(&mut self, game: &Game, seat: Seat) -> Change {
        if game.is_in(seat) {
            self.strengths.entry(game.points(seat)).or_insert_with(|| {
                let strength = game.strength(seat);
                (words::strength(strength), crate::stats::rounded(strength.to_f64()))
            });
        }
        Change(seat.index(), game.points(seat), game.cells(seat))
    }

    /// The rounds that have begun.
    pub(super) fn rounds(&self) -> usize {
        self.rounds.len() + usize::from(self.rounds.last().copied().unwrap_or(0) < self.moves.len())
    }

    /// The most points, and the greatest strength, that any empire reaches.
    pub(super) fn peaks(&self) -> (f64, f64) {
        let points = self.strengths.keys().next_back().map_or(0.0, |&points| points as f64);
        (points, self.strengths.values().map(|&(_, strength)| strength).fold(0.0, f64::max))
    }

    /// The seats, sorted by the most cells that each ever has, largest first.
    pub(super) fn seats_by_peak_size(&self) -> Vec<usize> {
        let mut most = vec![0; self.seats.len()];
        for &Change(seat, _, cells) in self.moves.iter().flat_map(|turn| &turn.3) {
            most[seat] = cells.max(most[seat]);
        }
        let mut seats: Vec<usize> = (0..most.len()).collect();
        seats.sort_by_key(|&seat| Reverse(most[seat]));
        seats
    }
}
