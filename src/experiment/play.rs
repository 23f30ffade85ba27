//! One game, a move at a time.

use crate::agents::{Agent, bot, decide};
use crate::error::{ErrorKind, Result, bail};
use crate::game::{Game, Move, Seat, View};
use crate::record::{Ending, Record};
use crate::rng::Keys;
use crate::setup::Deal;

/// A game under way, and its record. Agents and people may take turns in it.
///
/// Agents draw the same random numbers here as in a run. A game from
/// [`Fairness::game`](super::Fairness::game) or [`Arena::game`](super::Arena::game), played by a
/// fresh agent for each side, is therefore the very game of that run.
///
/// ```
/// use digit_kings::{Fairness, Greedy, Layout};
///
/// let mut game = Fairness::new(Layout::builtin("8x8")?).seed(7).game(None, 41)?;
/// while game.step(&mut Greedy)?.is_some() {}
/// assert!(game.position().is_over());
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    record: Record,
    play_key: u64,
}

impl Match {
    /// The game of a deal.
    pub fn new(deal: Deal) -> Self {
        Self { play_key: deal.play_key(), record: Record::new(deal) }
    }

    /// Continues from the end of a record, whatever stopped it. Agents draw from `seed`.
    pub fn resume(mut record: Record, seed: u64) -> Self {
        if record.ending().is_some() {
            record.set_ending(Ending::Unfinished);
        }
        Self { record, play_key: Keys::of(seed, 0, 0).play }
    }

    /// The position, face-down cards included.
    pub fn position(&self) -> &Game {
        self.record.position()
    }

    /// The position as the players see it.
    pub fn view(&self) -> View<'_> {
        self.position().view(self.record.moves())
    }

    /// The seat whose turn it is, unless the game is over or forfeited.
    pub fn to_move(&self) -> Option<Seat> {
        let forfeited = matches!(self.record.ending(), Some(Ending::Forfeit { .. }));
        self.position().to_move().filter(|_| !forfeited)
    }

    /// The move that an agent would make.
    ///
    /// # Errors
    /// If the game is over, or the agent fails, panics, forfeits or chooses an illegal move.
    pub fn choose(&self, agent: &mut dyn Agent) -> Result<Move> {
        let Some(seat) = self.to_move() else { bail!(IllegalMove, "the game is over") };
        let number = self.position().moves_played() + 1;
        decide(agent, self.position(), self.record.moves(), self.play_key)
            .map_err(|error| error.context(format_args!("move {number}, seat {seat}")))
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If the move is illegal. Nothing has changed then.
    pub fn play(&mut self, chosen: Move) -> Result<()> {
        self.record.push(chosen)
    }

    /// Has an agent make the next move, and returns it.
    ///
    /// `None` means that the game is over, or that the agent has forfeited, which the record notes.
    ///
    /// # Errors
    /// If the agent fails, panics or chooses an illegal move.
    pub fn step(&mut self, agent: &mut dyn Agent) -> Result<Option<Move>> {
        let Some(seat) = self.to_move() else { return Ok(None) };
        match self.choose(agent) {
            Ok(chosen) => self.play(chosen).map(|()| Some(chosen)),
            Err(error) => {
                let ErrorKind::Forfeit(cause) = error.kind() else { return Err(error) };
                self.record.set_ending(Ending::Forfeit { seat, cause });
                self.record.notes_mut().forfeit = Some(error.to_string());
                Ok(None)
            }
        }
    }

    /// Plays on to the end or to a forfeit, with an agent for each side.
    ///
    /// # Errors
    /// As [`Self::step`], or if there is not one agent for each side.
    pub fn finish(mut self, agents: &mut [Box<dyn Agent>]) -> Result<Record> {
        let sides = self.position().sides();
        if agents.len() != sides {
            bail!(Setting, "there are {} agents for {sides} sides", agents.len());
        }
        while let Some(seat) = self.to_move() {
            self.step(&mut *agents[self.position().side(seat)])?;
        }
        agents.iter_mut().for_each(|agent| self.tell_result(&mut **agent));
        Ok(self.record)
    }

    /// Tells a bot that has asked to know how the game has ended, if it has.
    pub(crate) fn tell_result(&self, agent: &mut dyn Agent) {
        match self.record.ending() {
            Some(Ending::Forfeit { seat, cause }) => {
                bot::tell_result(agent, &self.view(), Some((seat, cause)))
            }
            _ if self.position().is_over() => bot::tell_result(agent, &self.view(), None),
            _ => {}
        }
    }

    /// Takes back all moves after the first `moves`.
    pub fn truncate(&mut self, moves: usize) {
        self.record.truncate(moves);
    }

    /// The record so far. If the game could go on, it is marked unfinished.
    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        record.set_ending(record.ending().unwrap_or(Ending::Unfinished));
        record
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        self.record.moves()
    }

    /// The start of the game, with its cards and terrain.
    pub fn deal(&self) -> &Deal {
        self.record.deal()
    }

    /// The record's notes on where the game comes from, to change them.
    pub fn notes_mut(&mut self) -> &mut crate::record::Notes {
        self.record.notes_mut()
    }
}
