//! What a fairness run counts.

use serde::{Deserialize, Serialize};

use super::explanation::Events;
use crate::error::Result;
use crate::experiment::Forfeits;
use crate::experiment::distinct::DistinctGames;
use crate::game::Game;
use crate::grid::Bits;
use crate::lanes::LaneOutcome;
use crate::stats::{Halves, Tally, Wide};

/// The integers behind the figures of one layout or placement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tallies {
    /// Wins by side, in the even games and in the odd ones.
    pub sides: Halves,
    /// Wins by place in the turn order.
    pub turns: Tally,
    pub(super) moves: Wide,
    #[serde(default)]
    pub(crate) forfeits: Forfeits,
    /// The deals that the solver gave up on. Each is also counted as a tie.
    #[serde(default)]
    pub(crate) unsolved: u64,
    /// Only in a run whose deals repeat.
    #[serde(default, skip_serializing_if = "DistinctGames::is_empty")]
    pub(super) distinct: DistinctGames,
    /// Only in a run that explains.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::experiment) events: Option<Events>,
}

impl Tallies {
    pub(in crate::experiment) fn new(sides: usize, events: Option<Events>) -> Self {
        let (moves, forfeits, unsolved, distinct) = Default::default();
        let (sides, turns) = (Halves::new(sides), Tally::new(sides));
        Self { sides, turns, moves, forfeits, unsolved, distinct, events }
    }

    pub(crate) fn games(&self) -> u64 {
        self.turns.games()
    }

    /// Whether tallies from a file agree on their sides and games, and have events just if they should.
    pub(super) fn fit(&self, sides: usize, explain: bool) -> bool {
        let size = (sides, self.games());
        (self.turns.sides(), self.games()) == size
            && (self.sides.sides(), self.sides.games()) == size
            && self.events.as_ref().map(Events::size) == explain.then_some(size)
    }

    /// Counts game `number`, which `winners` share. They are sides, in ascending order.
    #[inline]
    pub(super) fn count(&mut self, number: u64, game: &Game, winners: &[usize]) {
        let (order, is_solo) = (game.order(), game.sides() == game.seats());
        let sides = order.iter().map(|&seat| game.side(seat));
        // A side's turn is that of its first seat to move.
        let is_first = |&(at, side): &(usize, usize)| {
            is_solo || order[..at].iter().all(|&seat| game.side(seat) != side)
        };
        let turns = sides.enumerate().filter(is_first).map(|(_, side)| side).enumerate();
        let won = turns.filter(|(_, side)| winners.binary_search(side).is_ok());
        self.turns.add_winners(winners.len(), won.map(|(turn, _)| turn).take(winners.len()));
        self.sides.0[(number % 2) as usize].add_winners(winners.len(), winners.iter().copied());
        self.moves += game.moves_played().into();
    }

    /// Counts a game that was played in a vector lane.
    #[inline]
    pub(super) fn count_lane(&mut self, LaneOutcome { game, sides, turns, moves }: LaneOutcome) {
        let winners = if sides.is_power_of_two() { 1 } else { sides.count_ones() as usize };
        self.turns.add_winners(winners, Bits::of(turns.into()));
        self.sides.0[(game % 2) as usize].add_winners(winners, Bits::of(sides.into()));
        self.moves += u64::from(moves).into();
    }

    pub(super) fn merge(&mut self, other: &Self) -> Result<()> {
        self.sides.merge(&other.sides)?;
        self.turns.merge(&other.turns)?;
        self.moves += other.moves;
        self.forfeits.add(&other.forfeits);
        self.unsolved = self.unsolved.saturating_add(other.unsolved);
        self.distinct.merge(&other.distinct);
        if let Some((events, more)) = self.events.as_mut().zip(other.events.as_ref()) {
            events.merge(more);
        }
        Ok(())
    }
}
