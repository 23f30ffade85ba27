//! What the network sees of a position and of a move.
//!
//! Every feature is a category, such as "the mover's best annexation has level 12", and selects one
//! row of weights. Seats are described in the order of their next turns. No feature depends on a
//! cell's number, a seat's number or a face-down card, so the network prefers no direction.
//!
//! Any change here changes the moves of `expert`, and so needs a new version and new weights.

mod geometry;
mod moves;
mod pair;
mod seat;

pub(super) use self::geometry::Geometry;
pub(super) use self::moves::{MOVE_ROWS, MoveRows};

use self::pair::PAIR_ROWS;
use self::seat::{SEAT_ROWS, SeatOutlook};
use super::deck::Deck;
use super::local_game::{LocalGame, SEATS};
use super::totals::Totals;
use crate::game::{Context, State};
use crate::rules::{Cards, Conquest, Contest, Passing, Sequence, Winner};

/// The rows for the stage of the game. One is always selected, so they also serve as biases.
pub(super) const STAGE_ROWS: usize = 3 * 8;
const GAME_ROWS: usize = STAGE_ROWS + 2 * 3 * SEATS + 3 + 5 + 9;
/// The rows for the game and for single seats. Those for the six pairs of seats follow.
pub(super) const ROWS_BEFORE_PAIRS: usize = GAME_ROWS + SEATS * SEAT_ROWS;
pub(super) const POSITION_ROWS: usize = ROWS_BEFORE_PAIRS + 6 * PAIR_ROWS;

/// The rows that a position selects.
pub(super) type PositionRows = Rows<72>;

/// A list of up to `N` rows, written one feature at a time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rows<const N: usize> {
    rows: [u16; N],
    len: usize,
    /// The first row of the next feature.
    next: usize,
}

impl<const N: usize> Rows<N> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { rows: [0; N], len: 0, next: 0 }
    }

    #[inline(always)]
    pub(super) fn as_slice(&self) -> &[u16] {
        &self.rows[..self.len]
    }

    /// Adds a feature that has `categories` rows.
    #[inline(always)]
    fn put(&mut self, category: impl Into<usize>, categories: usize) {
        let category = category.into();
        debug_assert!(category < categories);
        self.rows[self.len] = (self.next + category) as u16;
        self.len += 1;
        self.next += categories;
    }

    /// Adds a feature that may be absent.
    #[inline(always)]
    fn put_some(&mut self, category: Option<usize>, categories: usize) {
        match category {
            Some(category) => self.put(category, categories),
            None => self.next += categories,
        }
    }
}

/// What the features of the moves need from those of their position.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    /// The seats in the order of their next turns. Only the first `count` matter.
    pub(super) seats: [u16; SEATS],
    pub(super) count: u8,
    /// Each seat's [`SeatOutlook::best`].
    best: [u32; SEATS],
    /// Masks, by place in `seats`: those that border the mover, and that share frontier with it.
    bordering: u8,
    near: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Encoder<'a> {
    pub(super) cx: Context<'a>,
    pub(super) totals: &'a Totals,
    pub(super) local: LocalGame,
}

impl Encoder<'_> {
    #[inline(always)]
    pub(super) fn is_hidden(&self) -> bool {
        self.cx.rules.cards == Cards::Hidden
    }

    /// Writes the rows of a position whose local game is not over.
    #[inline(always)]
    pub(super) fn position_rows<T: Geometry>(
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

/// 0, 1 or 2 as `a` is below, equal to or above `b`.
#[inline(always)]
fn compare(a: u32, b: u32) -> usize {
    usize::from(a >= b) + usize::from(a > b)
}

/// A bit for each place that passes a test.
#[inline(always)]
fn mask(test: impl Fn(usize) -> bool) -> u8 {
    u8::from(test(0)) | u8::from(test(1)) << 1 | u8::from(test(2)) << 2 | u8::from(test(3)) << 3
}
