//! Has agents play a range of games, side by side if one of them chooses its moves in batches.
//!
//! The games in play form a sliding window. Each runs until a batched agent is to move, and then
//! all that wait are answered together. Games leave the window in the order of their numbers, so
//! tallies, saved games and the first error are those of playing one game at a time.

use std::collections::VecDeque;
use std::ops::Range;

use super::clock::Clock;
use super::entrant::{Entrant, SharedFactory, games_at_once};
use crate::agents::{Agent, Random};
use crate::error::{Error, Result, guarded};
use crate::game::Move;
use crate::play::Match;
use crate::setup::Deal;

/// No game is started once those in the window have so many cells in all.
const MAX_CELLS: usize = 1 << 22;
/// Nor once they hold so many agents that may each have a process or a search tree.
const MAX_HEAVY_AGENTS: usize = 32;
/// Finished games pile up behind a long one. The window has at most so many times a batch's games.
const MAX_BACKLOG: usize = 4;

/// The number of a game that failed, and why.
pub(super) type FailedGame = (u64, Error);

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
    /// The game is broken off once it has so many moves.
    most_moves: usize,
}

impl Seated {
    pub fn new(game: Match, lineup: Vec<usize>) -> Self {
        Self { game, lineup, agents: Vec::new(), most_moves: usize::MAX }
    }

    /// Breaks the game off once it has so many moves.
    pub fn until(self, most_moves: usize) -> Self {
        Self { most_moves, ..self }
    }

    /// A game in which the first entrant plays every side.
    pub fn self_play(deal: Deal) -> Self {
        let game = Match::new(deal);
        let lineup = vec![0; game.position().sides()];
        Self::new(game, lineup)
    }

    /// The side whose turn it is, unless the game has ended.
    fn side_to_move(&self) -> Option<usize> {
        let mut left = self.lineup.iter().filter(|&&entrant| !self.has_forfeited(entrant));
        let goes_on = self.game.forfeits().is_empty()
            || left.next().is_some_and(|first| left.any(|other| other != first));
        let (position, has_time) =
            (self.game.position(), self.game.moves().len() < self.most_moves);
        position.to_move().filter(|_| goes_on && has_time).map(|seat| position.side(seat))
    }

    fn has_forfeited(&self, entrant: usize) -> bool {
        let side = |seat| self.game.position().side(seat);
        self.game.forfeits().iter().any(|forfeit| self.lineup[side(forfeit.seat)] == entrant)
    }
}

/// A game in the window.
struct Slot {
    number: u64,
    seated: Seated,
    /// The entrant that the game waits for, unless it has ended or failed.
    waits_for: Result<Option<usize>>,
}

/// The games that wait for a move, and the heavy agents in them.
#[derive(Default)]
struct Load {
    games: usize,
    heavy_agents: usize,
}

impl Load {
    fn add(&mut self, slot: &Slot, entrants: &[Entrant]) {
        if let Ok(Some(_)) = slot.waits_for {
            self.games += 1;
            self.heavy_agents +=
                slot.seated.lineup.iter().filter(|&&at| entrants[at].is_heavy).count();
        }
    }
}

/// Asks agents for their moves, and keeps them between games so that a bot's process is reused.
pub(super) struct Referee<'a> {
    /// Agents that have been reset and wait for a game, and batched ones between their batches.
    idle: Vec<(SharedFactory, Box<dyn Agent>)>,
    /// Called with the agent's spec and its error.
    on_forfeit: &'a dyn Fn(&str, Error),
    /// Whether the games are stored under their agents' identities, which must then stay true.
    stores_games: bool,
}

impl<'a> Referee<'a> {
    pub fn new(on_forfeit: &'a dyn Fn(&str, Error), stores_games: bool) -> Self {
        Self { idle: Vec::new(), on_forfeit, stores_games }
    }

    /// Plays the games that `start` sets up, and hands each to `finish`, in order.
    pub fn play(
        &mut self,
        mut numbers: Range<u64>,
        mut players: Players<'_>,
        mut start: impl FnMut(u64) -> Result<Seated>,
        mut finish: impl FnMut(u64, Seated) -> Result<()>,
    ) -> Result<(), FailedGame> {
        let (entrants, wanted) = (players.entrants, games_at_once(players.entrants));
        let (mut window, mut load) = (VecDeque::<Slot>::new(), Load::default());
        let mut last = Ok(());
        loop {
            while window.front().is_some_and(|slot| !matches!(slot.waits_for, Ok(Some(_))))
                && let Some(Slot { number, seated, waits_for }) = window.pop_front()
            {
                waits_for.and_then(|_| finish(number, seated)).map_err(|error| (number, error))?;
            }
            let cells =
                window.front().map_or(0, |slot| slot.seated.game.deal().board().cells().len());
            let has_room = load.games < wanted
                && load.heavy_agents < MAX_HEAVY_AGENTS
                && window.len() < MAX_BACKLOG * wanted
                && window.len() * cells < MAX_CELLS
                && window.back().is_none_or(|slot| slot.waits_for.is_ok());
            if has_room
                && last.is_ok()
                && let Some(number) = numbers.next()
            {
                match start(number) {
                    Ok(mut seated) => {
                        let outcome = self.seat_agents(&mut seated, entrants);
                        let waits_for =
                            outcome.and_then(|()| self.advance(&mut seated, &mut players));
                        let slot = Slot { number, seated, waits_for };
                        load.add(&slot, entrants);
                        window.push_back(slot);
                    }
                    // An earlier game may yet fail, and its error comes first.
                    Err(error) => last = Err((number, error)),
                }
            } else if window.is_empty() {
                return last;
            } else {
                self.answer(&mut window, &mut players);
                if let Some(failed) = window.iter().position(|slot| slot.waits_for.is_err()) {
                    window.truncate(failed + 1);
                }
                load = Load::default();
                window.iter().for_each(|slot| load.add(slot, entrants));
            }
        }
    }

    /// Has one entrant play every side of a deal.
    pub fn self_play(&mut self, entrant: &Entrant, deal: &Deal) -> Result<Match> {
        let players = Players { entrants: std::slice::from_ref(entrant), clocks: &mut [] };
        let start = |_| Ok(Seated::self_play(deal.clone()));
        let mut played = None;
        let finish = |_, seated: Seated| {
            played = Some(seated.game);
            Ok(())
        };
        self.play(0..1, players, start, finish).map_err(|(_, error)| error)?;
        Ok(played.expect("the one game has been finished"))
    }

    /// Gets a move for each game that waits, and plays on until it waits again.
    fn answer(&mut self, window: &mut VecDeque<Slot>, players: &mut Players<'_>) {
        // Games share a batch only if they fit in one array: maps differ in their cells and seats.
        let group = |(place, slot): (usize, &Slot)| {
            let (entrant, game) = (*slot.waits_for.as_ref().ok()?, slot.seated.game.position());
            Some(((entrant?, game.board().cells().len(), game.seats()), place))
        };
        let mut waiting: Vec<_> = window.iter().enumerate().filter_map(group).collect();
        waiting.sort_unstable();
        for group in waiting.chunk_by(|one, other| one.0 == other.0) {
            let ((entrant, ..), _) = group[0];
            for batch in group.chunks(players.entrants[entrant].batch_size) {
                let games: Vec<_> = batch.iter().map(|&(_, at)| &window[at].seated.game).collect();
                let answers = self.ask(entrant, &games, players);
                for (&(_, place), answer) in batch.iter().zip(answers) {
                    let Slot { seated, waits_for, .. } = &mut window[place];
                    let applied = self.settle(&mut seated.game, answer, &players.entrants[entrant]);
                    *waits_for = applied.and_then(|()| self.advance(seated, players));
                    if waits_for.is_err() {
                        return;
                    }
                }
            }
        }
    }

    /// Gives each side of a new game an agent of its own, unless its entrant is batched.
    fn seat_agents(&mut self, seated: &mut Seated, entrants: &[Entrant]) -> Result<()> {
        guarded("the agent", || {
            self.idle.retain(|(from, _)| entrants.iter().any(|entrant| entrant.factory == *from));
            for entrant in seated.lineup.iter().map(|&entrant| &entrants[entrant]) {
                let agent = (!entrant.is_batched()).then(|| self.take(entrant));
                seated.agents.push(agent.transpose()?);
            }
            Ok(())
        })?
    }

    /// Plays on until a batched entrant is to move, and returns its index. `None` means that the
    /// game has ended and its agents are released.
    fn advance(&mut self, seated: &mut Seated, players: &mut Players) -> Result<Option<usize>> {
        while let Some(side) = seated.side_to_move() {
            let entrant = seated.lineup[side];
            let answer = if seated.has_forfeited(entrant) {
                seated.game.ask(&mut Random)
            } else if let Some(agent) = &mut seated.agents[side] {
                players.timed(entrant, 1, || seated.game.ask(&mut **agent))
            } else {
                return Ok(Some(entrant));
            };
            self.settle(&mut seated.game, answer, &players.entrants[entrant])?;
        }
        guarded("the agent", || self.release_agents(seated, players.entrants)).map(|()| None)
    }

    /// Makes an entrant's move, or reports its forfeit.
    fn settle(&self, game: &mut Match, answer: Result<Move>, entrant: &Entrant) -> Result<()> {
        if let Some(forfeit) = game.settle(answer)? {
            (self.on_forfeit)(&entrant.spec, forfeit);
        }
        Ok(())
    }

    /// A batched entrant's answers, as [`Match::ask_batch`] gives them.
    fn ask(
        &mut self,
        entrant: usize,
        games: &[&Match],
        players: &mut Players,
    ) -> Vec<Result<Move>> {
        let factory = &players.entrants[entrant].factory;
        let mut agent = match self.take(&players.entrants[entrant]) {
            Ok(agent) => agent,
            Err(error) => return vec![Err(error)],
        };
        let answers = players.timed(entrant, games.len(), || Match::ask_batch(games, &mut *agent));
        self.idle.push((factory.clone(), agent));
        answers
    }

    fn release_agents(&mut self, seated: &mut Seated, entrants: &[Entrant]) {
        let Seated { game, lineup, agents, .. } = seated;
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

    /// An idle agent of this entrant, or else a new one.
    fn take(&mut self, entrant: &Entrant) -> Result<Box<dyn Agent>> {
        match self.idle.iter().rposition(|(from, _)| *from == entrant.factory) {
            Some(index) => Ok(self.idle.swap_remove(index).1),
            None if self.stores_games => {
                entrant.check_unchanged().and_then(|()| entrant.factory.spawn())
            }
            None => entrant.factory.spawn(),
        }
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        // An agent may panic as it is dropped, when there is no game left to fail.
        self.idle.drain(..).for_each(|agent| drop(guarded("the agent", || drop(agent))));
    }
}
