//! Asks agents for their moves, on a worker thread. `window.rs` has it play many games side by side.

use super::clock::Clock;
use super::entrant::{Entrant, SharedFactory};
use crate::agents::{Agent, Random};
use crate::error::{Error, Result, guarded};
use crate::game::Move;
use crate::play::Match;

/// Who plays. A game's lineup gives each side's index in `entrants` and in `clocks`.
pub(super) struct Players<'a> {
    pub entrants: &'a [Entrant],
    /// Empty if nobody is timed.
    pub clocks: &'a mut [Clock],
}

impl Players<'_> {
    /// Adds the time of `choose`, which chooses so many moves, to an entrant's clock.
    fn timed<T>(&mut self, entrant: usize, moves: usize, choose: impl FnOnce() -> T) -> T {
        match self.clocks.get_mut(entrant) {
            Some(clock) => clock.time(moves as u64, choose),
            None => choose(),
        }
    }
}

/// A match with the entrants that play it.
///
/// After a forfeit `random` stands in on all the sides of that entrant, so that the others still
/// play for the game. It ends at once if fewer than two entrants are left.
pub(super) struct Seated {
    pub game: Match,
    /// By side, the index of its entrant.
    pub lineup: Vec<usize>,
    /// By side, its own agent. A batched entrant's sides have none.
    agents: Vec<Option<Box<dyn Agent>>>,
}

impl Seated {
    pub fn new(game: Match, lineup: Vec<usize>) -> Self {
        Self { game, lineup, agents: Vec::new() }
    }

    /// A game in which the first entrant plays every side.
    pub fn self_play(game: Match) -> Self {
        let lineup = vec![0; game.position().sides()];
        Self::new(game, lineup)
    }

    /// The side whose turn it is, unless the game has ended.
    fn side_to_move(&self) -> Option<usize> {
        let mut left = self.lineup.iter().filter(|&&entrant| !self.has_forfeited(entrant));
        let goes_on = self.game.forfeits().is_empty()
            || left.next().is_some_and(|first| left.any(|other| other != first));
        let position = self.game.position();
        position.to_move().filter(|_| goes_on).map(|seat| position.side(seat))
    }

    fn has_forfeited(&self, entrant: usize) -> bool {
        let side = |seat| self.game.position().side(seat);
        self.game.forfeits().iter().any(|forfeit| self.lineup[side(forfeit.seat)] == entrant)
    }
}

/// Asks agents for their moves, and keeps them between games so that a bot's process is reused.
pub(super) struct Referee<'a> {
    /// Agents that have been reset and wait for a game, and batched ones between their batches.
    idle: Vec<(SharedFactory, Box<dyn Agent>)>,
    /// Called with the agent's spec and its error.
    on_forfeit: &'a dyn Fn(&str, Error),
}

impl<'a> Referee<'a> {
    pub fn new(on_forfeit: &'a dyn Fn(&str, Error)) -> Self {
        Self { idle: Vec::new(), on_forfeit }
    }

    /// Gives each side of a new game an agent of its own, unless its entrant is batched.
    pub fn seat_agents(&mut self, live: &mut Seated, entrants: &[Entrant]) -> Result<()> {
        guarded("the agent", || {
            self.idle.retain(|(from, _)| entrants.iter().any(|entrant| entrant.factory == *from));
            for entrant in live.lineup.iter().map(|&entrant| &entrants[entrant]) {
                let agent = (!entrant.is_batched()).then(|| self.take(&entrant.factory));
                live.agents.push(agent.transpose()?);
            }
            Ok(())
        })?
    }

    /// Plays on until a batched entrant is to move, and returns its index. `None` means that the
    /// game has ended and its agents are released.
    pub fn advance(&mut self, live: &mut Seated, players: &mut Players) -> Result<Option<usize>> {
        while let Some(side) = live.side_to_move() {
            let entrant = live.lineup[side];
            let answer = if live.has_forfeited(entrant) {
                live.game.ask(&mut Random)
            } else if let Some(agent) = &mut live.agents[side] {
                players.timed(entrant, 1, || live.game.ask(&mut **agent))
            } else {
                return Ok(Some(entrant));
            };
            self.settle(&mut live.game, answer, &players.entrants[entrant])?;
        }
        guarded("the agent", || self.release_agents(live, players.entrants)).map(|()| None)
    }

    /// Makes an entrant's move, or reports its forfeit.
    pub fn settle(&self, game: &mut Match, answer: Result<Move>, entrant: &Entrant) -> Result<()> {
        if let Some(forfeit) = game.settle(answer)? {
            (self.on_forfeit)(&entrant.spec, forfeit);
        }
        Ok(())
    }

    /// A batched entrant's answers, as [`Match::ask_batch`] gives them.
    pub fn ask(
        &mut self,
        entrant: usize,
        games: &[&Match],
        players: &mut Players,
    ) -> Vec<Result<Move>> {
        let factory = &players.entrants[entrant].factory;
        let mut agent = match self.take(factory) {
            Ok(agent) => agent,
            Err(error) => return vec![Err(error)],
        };
        let answers = players.timed(entrant, games.len(), || Match::ask_batch(games, &mut *agent));
        self.idle.push((factory.clone(), agent));
        answers
    }

    fn release_agents(&mut self, live: &mut Seated, entrants: &[Entrant]) {
        let Seated { game, lineup, agents } = live;
        for (side, agent) in agents.drain(..).enumerate() {
            let Some(mut agent) = agent else { continue };
            game.tell_result(&mut *agent);
            let has_failed =
                game.forfeits().iter().any(|forfeit| game.position().side(forfeit.seat) == side);
            if !has_failed && agent.reset() {
                self.idle.push((entrants[lineup[side]].factory.clone(), agent));
            }
        }
    }

    /// An idle agent from this factory, or else a new one.
    fn take(&mut self, factory: &SharedFactory) -> Result<Box<dyn Agent>> {
        match self.idle.iter().rposition(|(from, _)| from == factory) {
            Some(index) => Ok(self.idle.swap_remove(index).1),
            None => factory.spawn(),
        }
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        // An agent may panic as it is dropped, when there is no game left to fail.
        self.idle.drain(..).for_each(|agent| drop(guarded("the agent", || drop(agent))));
    }
}
