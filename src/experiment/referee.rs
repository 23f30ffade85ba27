//! Asks agents for their moves, on a worker thread. `window.rs` has it play many games side by side.

use super::clock::Clock;
use super::entrant::{Entrant, SharedFactory};
use super::live_game::LiveGame;
use crate::agents::bot::tell_result;
use crate::agents::{Agent, Random, Turn, decide, decide_batch};
use crate::error::{Error, Result, guarded};
use crate::game::Move;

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

/// Asks agents for their moves, and keeps them between games so that a bot's process is reused.
pub(super) struct Referee<'a> {
    /// Agents that have been reset and wait for a game, and batched ones between their batches.
    idle: Vec<(SharedFactory, Box<dyn Agent>)>,
    /// Called with the agent's spec and its error.
    pub on_forfeit: &'a dyn Fn(&str, Error),
}

impl<'a> Referee<'a> {
    pub fn new(on_forfeit: &'a dyn Fn(&str, Error)) -> Self {
        Self { idle: Vec::new(), on_forfeit }
    }

    /// Gives each side of a new game an agent of its own, unless its entrant is batched.
    pub fn seat_agents(&mut self, live: &mut LiveGame, entrants: &[Entrant]) -> Result<()> {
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
    pub fn advance(&mut self, live: &mut LiveGame, players: &mut Players) -> Result<Option<usize>> {
        while let Some(side) = live.side_to_move() {
            let (entrant, game, key) = (live.lineup[side], &live.game, live.play_key);
            let answer = if live.has_forfeited(entrant) {
                decide(&mut Random, game, &live.history, key)
            } else if let Some(agent) = &mut live.agents[side] {
                players.timed(entrant, 1, || decide(&mut **agent, game, &live.history, key))
            } else {
                return Ok(Some(entrant));
            };
            live.apply(answer, players.entrants, self.on_forfeit)?;
        }
        guarded("the agent", || self.release_agents(live, players.entrants)).map(|()| None)
    }

    /// A batched entrant's answers, as [`decide_batch`] gives them.
    pub fn ask(
        &mut self,
        entrant: usize,
        turns: &[Turn],
        players: &mut Players,
    ) -> Vec<Result<Move>> {
        let factory = &players.entrants[entrant].factory;
        let mut agent = match self.take(factory) {
            Ok(agent) => agent,
            Err(error) => return vec![Err(error)],
        };
        let answers = players.timed(entrant, turns.len(), || decide_batch(&mut *agent, turns));
        self.idle.push((factory.clone(), agent));
        answers
    }

    fn release_agents(&mut self, live: &mut LiveGame, entrants: &[Entrant]) {
        let LiveGame { game, history, lineup, forfeits, agents, .. } = live;
        let first_forfeit = forfeits.first().map(|first| (first.seat, first.cause));
        for (side, agent) in agents.drain(..).enumerate() {
            let Some(mut agent) = agent else { continue };
            tell_result(&mut *agent, &game.view(history), first_forfeit);
            let has_failed = forfeits.iter().any(|forfeit| game.side(forfeit.seat) == side);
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
