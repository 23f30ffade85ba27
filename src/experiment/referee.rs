//! Plays one game between agents, on a worker thread.

use std::time::{Duration, Instant};

use super::entrant::{Entrant, SharedFactory};
use super::forfeits::{Forfeits, winners_by_forfeit};
use crate::agents::bot::tell_result;
use crate::agents::{Agent, Random, decide};
use crate::error::{Error, ErrorKind, Forfeit, Result, guarded};
use crate::game::{Game, Move, Seat};

/// The time that an agent has spent choosing moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    pub time: Duration,
    pub moves: u64,
}

/// Who plays a game: `lineup` gives each side's index in `entrants` and in `clocks`.
pub(super) struct Players<'a> {
    pub entrants: &'a [Entrant],
    pub lineup: &'a [usize],
    /// Empty if nobody is timed.
    pub clocks: &'a mut [Clock],
}

/// A seat's failure to move.
pub(super) struct Forfeited {
    pub seat: Seat,
    pub cause: Forfeit,
    /// The length of the history at that point.
    pub moves: usize,
    /// What the agent did, in words.
    pub message: String,
}

/// Asks agents for their moves, and keeps them between games so that a bot's process is reused.
pub(super) struct Referee<'a> {
    /// Agents that have been reset and wait for a game.
    idle: Vec<(SharedFactory, Box<dyn Agent>)>,
    /// Called with the agent's spec and its error.
    on_forfeit: &'a dyn Fn(&str, Error),
}

impl<'a> Referee<'a> {
    pub fn new(on_forfeit: &'a dyn Fn(&str, Error)) -> Self {
        Self { idle: Vec::new(), on_forfeit }
    }

    /// Has one entrant play every side of a game, and returns the winning sides.
    pub fn self_play(
        &mut self,
        entrant: &Entrant,
        game: &mut Game,
        history: &mut Vec<Move>,
        play_key: u64,
        forfeits: &mut Forfeits,
    ) -> Result<Vec<usize>> {
        let (entrants, lineup) = (std::slice::from_ref(entrant), &vec![0; game.sides()]);
        let players = Players { entrants, lineup, clocks: &mut [] };
        let Some(Forfeited { seat, cause, .. }) =
            self.play(game, history, play_key, players)?.pop()
        else {
            return Ok(game.winners());
        };
        forfeits.count(cause);
        Ok(winners_by_forfeit(game, |side| side == game.side(seat)))
    }

    /// Plays a game with an agent of its own for each side, and returns the forfeits in it.
    ///
    /// After a forfeit `random` stands in on all the sides of that entrant, so that the others still
    /// play for the game. It ends at once if fewer than two entrants are left.
    pub fn play(
        &mut self,
        game: &mut Game,
        history: &mut Vec<Move>,
        play_key: u64,
        Players { entrants, lineup, clocks }: Players<'_>,
    ) -> Result<Vec<Forfeited>> {
        guarded("the agent", || {
            self.idle.retain(|(from, _)| entrants.iter().any(|entrant| entrant.factory == *from));
            let take = |&entrant: &usize| self.take(&entrants[entrant].factory);
            let mut agents = lineup.iter().map(take).collect::<Result<Vec<_>>>()?;
            let (mut forfeits, mut has_forfeited) = (Vec::new(), vec![false; entrants.len()]);
            while let Some(seat) = game.to_move() {
                let side = game.side(seat);
                if has_forfeited[lineup[side]] {
                    let chosen = decide(&mut Random, game, history, play_key)?;
                    game.play(chosen).map(|()| history.push(chosen))?;
                    continue;
                }
                let clock = clocks.get_mut(lineup[side]).map(|clock| (clock, Instant::now()));
                let chosen = decide(&mut *agents[side], game, history, play_key);
                if let Some((clock, start)) = clock {
                    clock.time += start.elapsed();
                    clock.moves += 1;
                }
                match chosen {
                    Ok(chosen) => game.play(chosen).map(|()| history.push(chosen))?,
                    Err(error) => match error.kind() {
                        ErrorKind::Forfeit(cause) => {
                            let (moves, number) = (history.len(), game.moves_played() + 1);
                            let message = format!("move {number}, seat {seat}: {error}");
                            forfeits.push(Forfeited { seat, cause, moves, message });
                            (self.on_forfeit)(&entrants[lineup[side]].spec, error);
                            has_forfeited[lineup[side]] = true;
                            let mut left =
                                lineup.iter().filter(|&&entrant| !has_forfeited[entrant]);
                            if left.next().is_none_or(|first| left.all(|other| other == first)) {
                                break;
                            }
                        }
                        _ => {
                            let number = game.moves_played() + 1;
                            return Err(error.context(format_args!("move {number}, seat {seat}")));
                        }
                    },
                }
            }
            let first_forfeit = forfeits.first().map(|first| (first.seat, first.cause));
            for (side, mut agent) in agents.into_iter().enumerate() {
                tell_result(&mut *agent, &game.view(history), first_forfeit);
                let has_failed = forfeits.iter().any(|forfeit| game.side(forfeit.seat) == side);
                if !has_failed && agent.reset() {
                    self.idle.push((entrants[lineup[side]].factory.clone(), agent));
                }
            }
            Ok(forfeits)
        })?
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
