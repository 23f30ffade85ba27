//! Plays a range of games, side by side if an agent chooses its moves in batches.
//!
//! The games in play form a sliding window. Each runs until a batched agent is to move, and then
//! all that wait are answered together. Games leave the window in the order of their numbers, so
//! tallies, saved games and the first error are those of playing one game at a time.

use std::collections::VecDeque;
use std::ops::Range;

use super::entrant::{Entrant, games_at_once};
use super::referee::{Players, Referee, Seated};
use crate::error::{Error, Result};
use crate::play::Match;
use crate::setup::Deal;

/// No game is started once those in the window have so many cells,
const MAX_CELLS: usize = 1 << 22;
/// or hold so many agents that may each have a process or a search tree,
const MAX_HEAVY_AGENTS: usize = 32;
/// or the window is so many times the games that are to wait, since a long game holds it up.
const MAX_BACKLOG: usize = 4;

/// The number of a game that failed, and why.
pub(super) type FailedGame = (u64, Error);

/// A game in the window, with what its starter wants back at its end.
struct Slot<T> {
    number: u64,
    live: Seated,
    extra: T,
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
    fn add<T>(&mut self, slot: &Slot<T>, entrants: &[Entrant]) {
        if let Ok(Some(_)) = slot.waits_for {
            self.games += 1;
            self.heavy_agents +=
                slot.live.lineup.iter().filter(|&&at| entrants[at].is_heavy).count();
        }
    }
}

impl Referee<'_> {
    /// Plays the games that `start` sets up, and hands each to `finish`, in order.
    pub fn play<T>(
        &mut self,
        mut numbers: Range<u64>,
        mut players: Players<'_>,
        mut start: impl FnMut(u64) -> Result<(Seated, T)>,
        mut finish: impl FnMut(u64, Seated, T) -> Result<()>,
    ) -> Result<(), FailedGame> {
        let (entrants, wanted) = (players.entrants, games_at_once(players.entrants));
        let (mut window, mut load) = (VecDeque::<Slot<T>>::new(), Load::default());
        let mut last = Ok(());
        loop {
            while window.front().is_some_and(|slot| !matches!(slot.waits_for, Ok(Some(_))))
                && let Some(Slot { number, live, extra, waits_for }) = window.pop_front()
            {
                waits_for
                    .and_then(|_| finish(number, live, extra))
                    .map_err(|error| (number, error))?;
            }
            let cells =
                window.front().map_or(0, |slot| slot.live.game.deal().board().cells().len());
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
                    Ok((mut live, extra)) => {
                        let seated = self.seat_agents(&mut live, entrants);
                        let waits_for = seated.and_then(|()| self.advance(&mut live, &mut players));
                        let slot = Slot { number, live, extra, waits_for };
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
        let start = |_| Ok((Seated::self_play(Match::new(deal.clone())), ()));
        let mut played = None;
        let finish = |_, live: Seated, ()| {
            played = Some(live.game);
            Ok(())
        };
        self.play(0..1, players, start, finish).map_err(|(_, error)| error)?;
        Ok(played.expect("the one game has been finished"))
    }

    /// Gets a move for each game that waits, and plays on until it waits again.
    fn answer<T>(&mut self, window: &mut VecDeque<Slot<T>>, players: &mut Players<'_>) {
        // Games share a batch only if they fit in one array: maps differ in their cells and seats.
        let group = |(place, slot): (usize, &Slot<T>)| {
            let (entrant, game) = (*slot.waits_for.as_ref().ok()?, slot.live.game.position());
            Some(((entrant?, game.board().cells().len(), game.seats()), place))
        };
        let mut waiting: Vec<_> = window.iter().enumerate().filter_map(group).collect();
        waiting.sort_unstable();
        for group in waiting.chunk_by(|one, other| one.0 == other.0) {
            let ((entrant, ..), _) = group[0];
            for batch in group.chunks(players.entrants[entrant].batch_size) {
                let games: Vec<_> = batch.iter().map(|&(_, at)| &window[at].live.game).collect();
                let answers = self.ask(entrant, &games, players);
                for (&(_, place), answer) in batch.iter().zip(answers) {
                    let Slot { live, waits_for, .. } = &mut window[place];
                    let applied = self.settle(&mut live.game, answer, &players.entrants[entrant]);
                    *waits_for = applied.and_then(|()| self.advance(live, players));
                    if waits_for.is_err() {
                        return;
                    }
                }
            }
        }
    }
}
