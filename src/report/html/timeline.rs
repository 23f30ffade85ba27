//! A game as the changes that each move makes, so that a page can show it without the rules.

use std::collections::BTreeMap;

use serde::Serialize;

use super::board::square;
use crate::error::Result;
use crate::game::{Game, Move, Seat};
use crate::record::Record;
use crate::report::Narrator;
use crate::report::words::{self, seats};

/// Of a longer game only the attacks are told in sentences, which are most of a page's size.
const MAX_TOLD: usize = 10_000;

/// What the engine reports of a game. Seats are indices, and squares count in reading order over
/// the whole rectangle. `assets/timeline.js` reads it.
#[derive(Debug, Default, Serialize)]
pub(super) struct Timeline {
    seats: Vec<SeatStart>,
    moves: Vec<Turn>,
    /// The moves played when each round was complete.
    rounds: Vec<usize>,
    /// For every total of points that occurs, its strength as text and as a number.
    strengths: BTreeMap<u64, (String, f64)>,
}

#[derive(Debug, Serialize)]
struct SeatStart {
    side: usize,
    capital: usize,
    points: u64,
}

/// The mover, its move, the square that changed hands, the empires that changed, and the move in
/// words. The empire that gained comes first, and one that is left with no cells lost all to it.
#[derive(Debug, Serialize)]
struct Turn(usize, Move, Option<usize>, Vec<Change>, Option<String>);

/// A seat, with its points and its cells after a move.
#[derive(Debug, Serialize)]
struct Change(usize, u64, usize);

impl Timeline {
    pub(super) fn of(record: &Record) -> Result<Self> {
        let (deal, mut game) = (record.deal(), record.deal().game());
        let (mut timeline, narrator) = (Self::default(), Narrator::new(deal));
        for (seat, &capital) in seats(&game).zip(deal.capitals()) {
            let Change(_, points, _) = timeline.change(&game, seat);
            let (side, capital) = (game.side(seat), square(deal, capital));
            timeline.seats.push(SeatStart { side, capital, points });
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
            let is_attack = matches!(step, Move::Attack(_) | Move::AttackCell(_));
            let story = match is_attack || record.moves().len() <= MAX_TOLD {
                true => Some(narrator.play(&mut game, step)?),
                false => game.play(step).map(|()| None)?,
            };
            let changes = gainer.into_iter().chain(loser).map(|seat| timeline.change(&game, seat));
            let cell = cell.map(|cell| square(deal, cell));
            let turn = Turn(mover.index(), step, cell, changes.collect(), story);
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
}
