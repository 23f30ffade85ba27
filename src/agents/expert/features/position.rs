//! The features of a position: those of the game, of each seat, and of each pair of seats.

use super::encoder::{Encoder, PositionRows, Summary, mask};
use super::geometry::Geometry;
use super::pair::PAIR_ROWS;
use super::seat::{SEAT_ROWS, SeatOutlook};
use crate::agents::expert::deck::Deck;
use crate::agents::expert::local_game::SEATS;
use crate::game::State;
use crate::rules::{Cards, Conquest, Contest, Passing, Sequence, Winner};

/// The rows for the stage of the game. One is always selected, so they also serve as biases.
pub(in crate::agents::expert) const STAGE_ROWS: usize = 3 * 8;
const GAME_ROWS: usize = STAGE_ROWS + 2 * 3 * SEATS + 3 + 5 + 9;
/// The rows for the game and for single seats. Those for the six pairs of seats follow.
pub(in crate::agents::expert) const ROWS_BEFORE_PAIRS: usize = GAME_ROWS + SEATS * SEAT_ROWS;
pub(in crate::agents::expert) const POSITION_ROWS: usize = ROWS_BEFORE_PAIRS + 6 * PAIR_ROWS;

impl Encoder<'_> {
    /// Writes the rows of a position whose local game is not over.
    #[inline(always)]
    pub(in crate::agents::expert) fn position_rows<T: Geometry>(
        &self,
        state: &State<T>,
        deck: &Deck,
        rows: &mut PositionRows,
    ) -> Summary {
        let (seats, count) = self.local.turn_order(self.cx, state);
        self.game(state, &seats[..count], rows);
        let mut outlooks = [SeatOutlook::default(); SEATS];
        for (place, outlook) in outlooks.iter_mut().enumerate().take(count) {
            debug_assert_eq!(rows.next, GAME_ROWS + place * SEAT_ROWS);
            *outlook = self.seat(state, deck, (&seats, count), place, rows);
        }
        rows.next = ROWS_BEFORE_PAIRS;
        for later in 1..count.min(SEATS) {
            for first in 0..later {
                self.pair(state, deck, &outlooks, (first, later), rows);
            }
        }
        debug_assert_eq!(rows.next, ROWS_BEFORE_PAIRS + count * (count - 1) / 2 * PAIR_ROWS);
        Summary {
            seats: seats.map(|seat| seat as u16),
            count: count as u8,
            best: outlooks.map(|outlook| outlook.best),
            bordering: outlooks[0].bordering,
            near: mask(|place| outlooks[0].contact[place] > 0),
        }
    }

    /// The stage of the game, and the rules where they are not the default ones.
    #[inline(always)]
    fn game<T: Geometry>(&self, state: &State<T>, seats: &[usize], rows: &mut PositionRows) {
        let (cx, rules, progress) = (self.cx, &self.cx.rules, &state.progress);
        let held: u32 = seats.iter().map(|&seat| state.empire(seat).cells).sum();
        let crowding = f32::from(progress.seats_in.max(4)) / 4.0;
        let eighths = (held as f32 * crowding * 8.0 / cx.board.cells().len() as f32) as usize;
        rows.put((seats.len() - 2) * 8 + eighths.min(7), STAGE_ROWS);

        let sequence = (rules.sequence != Sequence::Cycle).then(|| {
            let in_this_round = |&&seat: &&usize| state.next_turn_of(cx, seat) < state.seats();
            let kind = usize::from(rules.sequence == Sequence::Rotate) * 3 + seats.len() - 2;
            kind * SEATS + seats[1..].iter().filter(in_this_round).count()
        });
        rows.put_some(sequence, 2 * 3 * SEATS);
        rows.put_some(usize::from(progress.passes.min(3)).checked_sub(1), 3);
        let rounds_left = cx.last_round - progress.rounds;
        rows.put_some((rounds_left < 32).then(|| rounds_left.ilog2() as usize), 5);
        for differs in [
            rules.cards == Cards::Hidden,
            rules.conquest == Conquest::Border,
            rules.contest == Contest::Weakness,
            rules.pass == Passing::Free,
            !rules.treaties,
            rules.equal_attacks,
            rules.neighbours == 8,
            rules.winner == Winner::Points,
            rules.winner == Winner::Strength,
        ] {
            rows.put_some(differs.then_some(0), 1);
        }
    }
}
