//! Games that an agent loses by failing to move, and who wins them.

use serde::{Deserialize, Serialize};

use crate::error::Forfeit;
use crate::game::Game;
use crate::play::Match;

/// Forfeited games, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forfeits {
    /// Missed deadlines.
    pub timeout: u64,
    /// Processes that ended.
    pub crash: u64,
    /// Answers that were no legal move.
    pub illegal: u64,
}

impl Forfeits {
    /// The games of all causes.
    pub fn total(&self) -> u64 {
        self.timeout.saturating_add(self.crash).saturating_add(self.illegal)
    }

    pub(super) fn count(&mut self, cause: Forfeit) {
        *match cause {
            Forfeit::Timeout => &mut self.timeout,
            Forfeit::Crash => &mut self.crash,
            Forfeit::Illegal => &mut self.illegal,
        } += 1;
    }

    pub(crate) fn add(&mut self, more: &Self) {
        *self = [*self, *more].into_iter().sum();
    }
}

impl std::iter::Sum for Forfeits {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, more| Self {
            timeout: sum.timeout.saturating_add(more.timeout),
            crash: sum.crash.saturating_add(more.crash),
            illegal: sum.illegal.saturating_add(more.illegal),
        })
    }
}

/// The sides that win a finished game of self-play. It counts the forfeit, if there is one.
pub(super) fn self_play_winners(game: &Match, forfeits: &mut Forfeits) -> Vec<usize> {
    let end = game.position();
    let Some(first) = game.forfeits().first() else { return end.winners() };
    forfeits.count(first.cause);
    winners_by_forfeit(end, |side| side == end.side(first.seat))
}

/// The sides that share a forfeited game, in ascending order: those that did not forfeit and are
/// still in, or if there are none, all that did not forfeit.
pub(super) fn winners_by_forfeit(game: &Game, forfeited: impl Fn(usize) -> bool) -> Vec<usize> {
    let others = |only_in: bool| {
        let seats = game.order().iter().filter(|&&seat| !only_in || game.is_in(seat));
        let mut sides: Vec<usize> = seats.map(|&seat| game.side(seat)).collect();
        sides.retain(|&side| !forfeited(side));
        sides.sort_unstable();
        sides.dedup();
        sides
    };
    Some(others(true)).filter(|sides| !sides.is_empty()).unwrap_or_else(|| others(false))
}
