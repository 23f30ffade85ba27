//! Counts the distinct games of a run whose deal never changes.
//!
//! A nearly deterministic agent plays one deal the same way again and again, and those copies are
//! not independent evidence about the deal.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::game::{Game, Move};
use crate::grid::Cell;
use crate::limits::DISTINCT_GAMES as CAPACITY;
use crate::rng::Rng;
use crate::setup::Dealer;

/// A dealer's deals repeat if this many of them hold fewer than half as many different ones.
const PROBES: usize = 64;

/// Whether a dealer has only one deal on a placement, or a few dozen. The seed plays no part.
///
/// Other runs need not count their distinct games.
pub(super) fn deals_repeat(dealer: &Dealer) -> bool {
    let Ok(dealer) = dealer.with_seed(0).placement(0) else { return false };
    let Ok(mut game) = dealer.deal(0).map(|deal| deal.game()) else { return false };
    let mut deals = BTreeSet::new();
    dealer.keys(0).take(PROBES).all(|keys| {
        let is_dealt = dealer.redeal(&keys, &mut game).is_ok();
        deals.insert(deal_hash(&game));
        is_dealt && deals.len() < PROBES / 2
    })
}

/// The earliest distinct games of a run: by fingerprint, the number of the game's first occurrence.
///
/// The earliest of a union are among the earliest of its parts, so merging is exact in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct DistinctGames(BTreeMap<String, u64>);

impl DistinctGames {
    /// Counts game `number`, which `moves` brought to `end`. `lineup` is the agent of each side.
    pub fn count(&mut self, number: u64, end: &Game, moves: &[Move], lineup: &[usize]) {
        let turns = end.order().iter().map(|seat| seat.index());
        let players = turns.chain(lineup.iter().copied()).map(|index| index as u64);
        let words = players.chain([deal_hash(end)]).chain(moves.iter().map(move_word));
        self.insert(format!("{:016x}", hash(words)), number);
        self.truncate();
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(game, &number)| self.insert(game.clone(), number));
        self.truncate();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Once the capacity is reached, the number of the last game that can change the count.
    pub fn last_needed(&self) -> Option<u64> {
        (self.0.len() >= CAPACITY).then(|| self.0.values().copied().max())?
    }

    /// The number of distinct games among `games`, if some repeat. It stops at the capacity.
    pub fn if_repeated(&self, games: u64) -> Option<u64> {
        (self.repeat_rate(games) > 0.0).then_some(self.0.len() as u64)
    }

    /// The fraction of `games` that repeat an earlier one; past the capacity, of the games until then.
    pub fn repeat_rate(&self, games: u64) -> f64 {
        let Some(first) = self.0.values().min() else { return 0.0 };
        let examined = self.last_needed().map_or(games, |last| (last - first).saturating_add(1));
        examined.saturating_sub(self.0.len() as u64) as f64 / examined.max(1) as f64
    }

    fn insert(&mut self, game: String, number: u64) {
        self.0.entry(game).and_modify(|first| *first = number.min(*first)).or_insert(number);
    }

    fn truncate(&mut self) {
        if self.0.len() > CAPACITY {
            let mut numbers: Vec<u64> = self.0.values().copied().collect();
            let last = *numbers.select_nth_unstable(CAPACITY - 1).1;
            self.0.retain(|_, number| *number <= last);
        }
    }
}

fn hash(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0, |hash, word| Rng::new(hash ^ word).word())
}

fn deal_hash(game: &Game) -> u64 {
    hash(game.board().cells().iter().map(|&cell| game.value(cell).unwrap_or(0).into()))
}

fn move_word(chosen: &Move) -> u64 {
    let place = |cell: Cell| [cell.row(), cell.column()];
    let (kind, seat, [row, column]) = match *chosen {
        Move::Annex(cell) => (0, 0, place(cell)),
        Move::Attack(seat) => (1, seat.index(), [0, 0]),
        Move::AttackCell(cell) => (2, 0, place(cell)),
        Move::Give(seat, cell) => (3, seat.index(), place(cell)),
        Move::Pass => (4, 0, [0, 0]),
    };
    hash([kind, seat, row, column].into_iter().map(|part| part as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_merge_to_the_whole_in_bounded_memory() {
        // Every third game is new, and the others are one and the same.
        let count = |numbers: std::ops::Range<u64>| {
            let mut games = DistinctGames::default();
            numbers.for_each(|n| games.insert((if n % 3 == 0 { n } else { 0 }).to_string(), n));
            games.truncate();
            games
        };
        let (whole, mut merged) = (count(0..9_000), count(2_000..9_000));
        merged.merge(&count(0..2_000));
        assert_eq!(merged, whole);
        assert_eq!((whole.if_repeated(9_000), whole.last_needed()), (Some(1_000), Some(2_997)));
        assert!((whole.repeat_rate(9_000) - 2.0 / 3.0).abs() < 1e-3);
        assert_eq!((count(0..6).if_repeated(6), count(0..1).if_repeated(1)), (Some(2), None));
    }
}
