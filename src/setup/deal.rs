//! The start of one game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Tableau, Terrain};
use crate::cards::Card;
use crate::error::Result;
use crate::game::{Game, Move, Seat, ValuePool};
use crate::grid::{Board, Cell};
use crate::rules::Rules;

/// The start of one game: its rules, board, cards, capitals and turn order.
///
/// A deal shows every card, so it is for the referee: agents get a [`View`](crate::game::View).
#[derive(Clone, Debug)]
pub struct Deal {
    tableau: Arc<Tableau>,
    /// The position before any move.
    start: Game,
    history: Arc<[Move]>,
    /// The position after `history`, if there is any.
    after_history: Option<Game>,
    play_key: u64,
}

impl Deal {
    /// `start` is the game on `tableau` before any move.
    pub(super) fn new(tableau: Tableau, start: Game, play_key: u64) -> Self {
        let (history, after_history) = (Arc::default(), None);
        Self { tableau: Arc::new(tableau), start, history, after_history, play_key }
    }

    /// The start of a game on these cards, if they make one under the rules.
    pub(crate) fn on(tableau: Tableau, rules: &Rules, turns: &[Seat]) -> Result<Self> {
        tableau.check_jokers(rules)?;
        let (board, values) = (tableau.board.clone(), tableau.values(rules));
        let capitals = tableau.capital_indices();
        let start = Game::new(board, rules, &values, &capitals, turns, ValuePool::Shuffled)?;
        Ok(Self::new(tableau, start, 0))
    }

    /// The same start with another history, which must lead to the position `end`.
    pub(crate) fn after(&self, history: &[Move], end: Option<Game>) -> Self {
        Self { history: history.into(), after_history: end, ..self.clone() }
    }

    /// The position in which the players take over: the start, or the end of [`Deal::history`].
    pub fn game(&self) -> Game {
        self.position().clone()
    }

    pub(super) fn position(&self) -> &Game {
        self.after_history.as_ref().unwrap_or(&self.start)
    }

    /// The moves that are made already, when the layout is a record with moves.
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.start.rules()
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.tableau.board
    }

    /// The capitals, by seat.
    pub fn capitals(&self) -> &[Cell] {
        &self.tableau.capitals
    }

    /// The seats in turn order.
    pub fn order(&self) -> &[Seat] {
        self.start.order()
    }

    /// What lies on a cell, face up or not; `None` for a hole.
    pub fn card(&self, cell: Cell) -> Option<Card> {
        Some(self.tableau.cards[self.board().index(cell)?])
    }

    /// A cell's terrain; `None` for a hole, and on a board that is no map.
    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        Some(self.tableau.terrain.as_ref()?[self.board().index(cell)?])
    }

    pub(crate) fn has_terrain(&self) -> bool {
        self.tableau.terrain.is_some()
    }

    pub(crate) fn tableau(&self) -> &Tableau {
        &self.tableau
    }

    /// The key that seeds the agents' generators.
    pub(crate) fn play_key(&self) -> u64 {
        self.play_key
    }

    /// The same start, with other random numbers for the agents.
    pub(crate) fn with_play_key(self, play_key: u64) -> Self {
        Self { play_key, ..self }
    }
}

/// Where a game comes from. None of it affects play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Notes {
    /// The layout's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout: Option<String>,
    /// The seed of the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The placement's number in the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placement: Option<u64>,
    /// The game's number in the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<u64>,
    /// Who played: one agent for all, for each side or for each seat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub agents: Vec<String>,
    /// If the game ended in a forfeit, what the agent did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<String>,
    /// How often an [undo](crate::Match::undo) turned cards face down that the players had seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peeks: Option<u64>,
}
