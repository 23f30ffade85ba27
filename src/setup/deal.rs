//! The start of one game.

use std::sync::Arc;

use super::{Tableau, Terrain};
use crate::cards::Card;
use crate::error::Result;
use crate::game::{Game, Move, Seat};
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
    pub(crate) fn new(tableau: Tableau, start: Game, play_key: u64) -> Self {
        Self {
            tableau: Arc::new(tableau),
            start,
            history: Arc::new([]),
            after_history: None,
            play_key,
        }
    }

    /// The deal with its first moves made.
    pub(crate) fn after(self, history: Arc<[Move]>) -> Result<Self> {
        let after_history = (!history.is_empty()).then(|| replay(self.start.clone(), &history));
        Ok(Self { after_history: after_history.transpose()?, history, ..self })
    }

    /// The deal as it was before any move.
    pub(crate) fn rewound(self) -> Self {
        Self { history: Arc::new([]), after_history: None, ..self }
    }

    /// The position in which the players take over: the start, or the end of [`Deal::history`].
    pub fn game(&self) -> Game {
        self.after_history.as_ref().unwrap_or(&self.start).clone()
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

    /// Whether the cells have terrain.
    pub fn has_terrain(&self) -> bool {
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

/// Plays `moves`. An illegal one is an error that gives its number.
pub(super) fn replay(mut game: Game, moves: &[Move]) -> Result<Game> {
    for (number, &step) in (1..).zip(moves) {
        game.play(step).map_err(|error| error.context(format_args!("move {number}")))?;
    }
    Ok(game)
}
