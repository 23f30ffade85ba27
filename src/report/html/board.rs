//! A position as the plain data that `assets/board.js` draws.

use serde::Serialize;

use crate::game::Game;
use crate::grid::Cell;
use crate::report::words::seats;
use crate::setup::Deal;

/// The `Position` of `assets/squares.js`. It holds no face-down card.
#[derive(Debug, Serialize)]
pub struct BoardData {
    width: usize,
    height: usize,
    cards: Vec<Option<String>>,
    values: Vec<Option<u16>>,
    terrain: Option<String>,
    owners: Vec<isize>,
    capitals: Vec<Option<usize>>,
}

impl BoardData {
    /// What everybody sees of `game`, which began as `deal`.
    pub fn of(deal: &Deal, game: &Game) -> Self {
        let (width, height, view) = (deal.board().width(), deal.board().height(), game.view(&[]));
        let squares = || (0..width * height).map(|at| Cell::new(at / width, at % width));
        let card = |cell| {
            let card = deal.card(cell)?;
            Some(view.value(cell).map_or_else(|| "?".to_owned(), |_| card.to_string()))
        };
        let letter = |cell| deal.terrain(cell)?.to_string().chars().next();
        let owner = |cell| game.owner(cell).map_or(-1, |seat| seat.index() as isize);
        let capital = |seat| game.capital(seat).map(|cell| square(deal, cell));
        Self {
            width,
            height,
            cards: squares().map(card).collect(),
            values: squares().map(|cell| view.value(cell)).collect(),
            terrain: deal
                .has_terrain()
                .then(|| squares().map(|cell| letter(cell).unwrap_or(' ')).collect()),
            owners: squares().map(owner).collect(),
            capitals: seats(game).map(capital).collect(),
        }
    }
}

/// A cell's place in reading order over the whole rectangle.
pub(super) fn square(deal: &Deal, cell: Cell) -> usize {
    cell.row() * deal.board().width() + cell.column()
}
