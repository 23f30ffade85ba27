//! One game of a run, while its agents play it.

use super::entrant::Entrant;
use super::forfeits::{Forfeits, winners_by_forfeit};
use crate::agents::Agent;
use crate::error::{Error, ErrorKind, Forfeit, Result};
use crate::game::{Game, Move, Seat};

/// A seat's failure to move.
pub(super) struct Forfeited {
    pub seat: Seat,
    pub cause: Forfeit,
    /// The length of the history at that point.
    pub moves: usize,
    /// What the agent did, in words.
    pub message: String,
}

/// A game with its players.
///
/// After a forfeit `random` stands in on all the sides of that entrant, so that the others still
/// play for the game. It ends at once if fewer than two entrants are left.
pub(super) struct LiveGame {
    pub game: Game,
    pub history: Vec<Move>,
    pub play_key: u64,
    /// By side, the index of its entrant.
    pub lineup: Vec<usize>,
    pub forfeits: Vec<Forfeited>,
    /// By side, its own agent. A batched entrant's sides have none.
    pub agents: Vec<Option<Box<dyn Agent>>>,
    /// Whether forfeits have ended the game.
    is_abandoned: bool,
}

impl LiveGame {
    pub fn new(game: Game, history: Vec<Move>, play_key: u64, lineup: Vec<usize>) -> Self {
        let (forfeits, agents) = (Vec::new(), Vec::new());
        Self { game, history, play_key, lineup, forfeits, agents, is_abandoned: false }
    }

    /// A game in which the first entrant plays every side.
    pub fn self_play(game: Game, history: Vec<Move>, play_key: u64) -> Self {
        let lineup = vec![0; game.sides()];
        Self::new(game, history, play_key, lineup)
    }

    /// The sides that win a finished game of self-play. It counts the forfeit, if there is one.
    pub fn self_play_winners(&self, forfeits: &mut Forfeits) -> Vec<usize> {
        let Some(first) = self.forfeits.first() else { return self.game.winners() };
        forfeits.count(first.cause);
        winners_by_forfeit(&self.game, |side| side == self.game.side(first.seat))
    }

    /// The side whose turn it is, unless the game has ended.
    pub fn side_to_move(&self) -> Option<usize> {
        self.game.to_move().filter(|_| !self.is_abandoned).map(|seat| self.game.side(seat))
    }

    pub fn has_forfeited(&self, entrant: usize) -> bool {
        self.forfeits.iter().any(|forfeit| self.lineup[self.game.side(forfeit.seat)] == entrant)
    }

    /// Makes the mover's move, which has been checked, or notes its forfeit. Any other error is
    /// passed on, with its place.
    pub fn apply(
        &mut self,
        answer: Result<Move>,
        entrants: &[Entrant],
        on_forfeit: &dyn Fn(&str, Error),
    ) -> Result<()> {
        let error = match answer {
            Ok(chosen) => {
                self.game.play_unchecked(chosen);
                self.history.push(chosen);
                return Ok(());
            }
            Err(error) => error,
        };
        let (seat, number) = (self.game.view(&[]).seat(), self.game.moves_played() + 1);
        let place = format!("move {number}, seat {seat}");
        let ErrorKind::Forfeit(cause) = error.kind() else { return Err(error.context(place)) };
        let (moves, message) = (self.history.len(), format!("{place}: {error}"));
        self.forfeits.push(Forfeited { seat, cause, moves, message });
        on_forfeit(&entrants[self.lineup[self.game.side(seat)]].spec, error);
        let mut left = self.lineup.iter().filter(|&&entrant| !self.has_forfeited(entrant));
        self.is_abandoned = left.next().is_none_or(|first| left.all(|other| other == first));
        Ok(())
    }
}
