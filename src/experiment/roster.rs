//! The agents of a run, and a thread's own copies of them at play.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::forfeits::{Forfeits, heirs};
use super::runner::Worker;
use crate::agents::{Agent, AgentFactory, decide, policy_of};
use crate::error::{ErrorKind, Forfeit, Result, bail, guarded};
use crate::game::{Game, Move, Policy, Seat};

/// A source of agents, as a builder holds it.
#[derive(Clone)]
pub(crate) struct Source(Arc<dyn AgentFactory>);

impl Source {
    pub(crate) fn new(factory: impl AgentFactory + 'static) -> Self {
        Self(Arc::new(factory))
    }

    pub(super) fn spawn(&self) -> Result<Box<dyn Agent>> {
        guarded("the agent", || self.0.spawn())?
    }

    /// Spawns one agent to ask, which also finds a bot that cannot start before any game.
    pub(super) fn describe(&self) -> Result<Description> {
        let agent = self.spawn()?;
        guarded("the agent", move || Description {
            spec: agent.spec(),
            reproducible: agent.is_reproducible(),
            policy: policy_of(&*agent),
        })
    }

    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl AgentFactory for Source {
    fn spawn(&self) -> Result<Box<dyn Agent>> {
        self.0.spawn()
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("AgentFactory")
    }
}

/// What an agent says of itself.
pub(super) struct Description {
    pub spec: String,
    pub reproducible: bool,
    pub policy: Option<Policy>,
}

/// Agents that have been reset and wait for a game, so that a bot's process is not started anew.
#[derive(Default)]
pub(crate) struct Roster(Vec<(Source, Box<dyn Agent>)>);

impl Roster {
    fn take(&mut self, source: &Source) -> Result<Box<dyn Agent>> {
        match self.0.iter().rposition(|(from, _)| from.is(source)) {
            Some(place) => Ok(self.0.swap_remove(place).1),
            None => source.spawn(),
        }
    }
}

impl Drop for Roster {
    fn drop(&mut self) {
        // An agent may panic even now, when there is no game left to fail.
        self.0.drain(..).for_each(|agent| drop(guarded("the agent", || drop(agent))));
    }
}

/// The time that an agent has thought.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    pub time: Duration,
    pub moves: u64,
}

/// Who plays a game: `lineup` gives each side's place in `sources` and in `clocks`.
pub(super) struct Players<'a> {
    pub sources: &'a [Source],
    pub lineup: &'a [usize],
    /// Empty if nobody is timed.
    pub clocks: &'a mut [Clock],
}

impl Worker<'_> {
    /// Has one kind of agent play every side of a game, and gives the sides that win it.
    pub(super) fn play_every_side(
        &mut self,
        agent: &Source,
        game: &mut Game,
        history: &mut Vec<Move>,
        play_key: u64,
        forfeits: &mut Forfeits,
    ) -> Result<Vec<usize>> {
        let (sources, lineup) = (std::slice::from_ref(agent), &vec![0; game.sides()]);
        let players = Players { sources, lineup, clocks: &mut [] };
        let Some((seat, cause)) = self.play_on(game, history, play_key, players)? else {
            return Ok(game.winners());
        };
        forfeits.count(cause);
        Ok(heirs(game, |side| side == game.side(seat)))
    }

    /// Plays a game to its end, or until a seat forfeits, with an agent of its own for each side.
    pub(super) fn play_on(
        &mut self,
        game: &mut Game,
        history: &mut Vec<Move>,
        play_key: u64,
        Players { sources, lineup, clocks }: Players<'_>,
    ) -> Result<Option<(Seat, Forfeit)>> {
        guarded("the agent", || {
            self.roster.0.retain(|(from, _)| sources.iter().any(|source| source.is(from)));
            let take = |&agent: &usize| self.roster.take(&sources[agent]);
            let mut agents = lineup.iter().map(take).collect::<Result<Vec<_>>>()?;
            let mut forfeit = None;
            while let Some(seat) = game.to_move().filter(|_| forfeit.is_none()) {
                if (self.halted)() {
                    bail!(Interrupted, "the run was stopped");
                }
                let side = game.side(seat);
                let clock = clocks.get_mut(lineup[side]).map(|clock| (clock, Instant::now()));
                let chosen = decide(&mut *agents[side], game, history, play_key);
                if let Some((clock, start)) = clock {
                    clock.time += start.elapsed();
                    clock.moves += 1;
                }
                match chosen {
                    Ok(chosen) => game.play(chosen).map(|()| history.push(chosen))?,
                    Err(error) => match error.kind() {
                        ErrorKind::Forfeit(cause) => forfeit = Some((seat, cause)),
                        _ => {
                            let number = game.moves_played() + 1;
                            return Err(error.context(format_args!("move {number}, seat {seat}")));
                        }
                    },
                }
            }
            let guilty = forfeit.map(|(seat, _)| game.side(seat));
            for (side, mut agent) in agents.into_iter().enumerate() {
                if Some(side) != guilty && agent.reset() {
                    self.roster.0.push((sources[lineup[side]].clone(), agent));
                }
            }
            Ok(forfeit)
        })?
    }
}
