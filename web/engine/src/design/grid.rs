//! A grid as it is painted. Unlike a layout, it may have empty margins or too few kings.

use digit_kings::grid::Board;
use digit_kings::{Cell, Layout};
use serde::{Deserialize, Serialize};

use crate::Result;

/// The most rows or columns, and the most kings. src/design/grid.ts stops at the same numbers.
const SIDE: usize = 32;
const KINGS: usize = 16;

#[derive(Serialize, Deserialize)]
pub struct Grid {
    width: usize,
    /// Row after row, `.` for a cell and `#` for a hole.
    squares: String,
    /// Each seat's square, counted in reading order from 0.
    kings: Vec<usize>,
}

impl Grid {
    pub fn new(board: &Board, capitals: &[Cell]) -> Result<Self> {
        let (width, height) = (board.width(), board.height());
        let mark = |square| match board.index(Cell::new(square / width, square % width)) {
            Some(_) => '.',
            None => '#',
        };
        let grid = Self {
            width,
            squares: (0..width * height).map(mark).collect(),
            kings: capitals.iter().map(|cell| cell.row() * width + cell.column()).collect(),
        };
        grid.check().map(|()| grid)
    }

    /// Checks that it could have been painted.
    pub fn check(&self) -> Result<()> {
        let Self { width, squares, kings } = self;
        let is_rectangle = !squares.is_empty() && squares.len().is_multiple_of(*width);
        if !is_rectangle || squares.contains(|c| c != '.' && c != '#') {
            return Err("the grid is not a rectangle of cells and holes".into());
        }
        let (height, count) = (squares.len() / width, kings.len());
        if *width.max(&height) > SIDE || count > KINGS {
            return Err(format!(
                "{width} by {height} with {count} kings is above the app's limit of {SIDE} squares \
                 a side and {KINGS} kings; the program takes larger layouts"
            )
            .into());
        }
        let stands = |seat| self.is_cell(kings[seat]) && !kings[..seat].contains(&kings[seat]);
        match (0..count).find(|&seat| !stands(seat)) {
            Some(seat) => Err(format!("king {} has no cell of its own", seat + 1).into()),
            None => Ok(()),
        }
    }

    pub fn layout(&self) -> Result<Layout> {
        self.check()?;
        if self.kings.len() < 2 {
            return Err("a game needs at least two kings".into());
        }
        let is_cell = |cell: Cell| self.is_cell(cell.row() * self.width + cell.column());
        let board = Board::new(self.width, self.squares.len() / self.width, is_cell)?;
        let capitals: Vec<_> = self.kings.iter().map(|&square| self.cell(square)).collect();
        Ok(Layout::new(&board, &capitals)?)
    }

    /// The square of a cell of the layout, which has lost the empty margins.
    pub fn square_of(&self, cell: Cell) -> usize {
        let cells = self.squares.match_indices('.').map(|(square, _)| self.cell(square));
        let top = cells.clone().map(Cell::row).min().unwrap_or(0);
        let left = cells.map(Cell::column).min().unwrap_or(0);
        (top + cell.row()) * self.width + left + cell.column()
    }

    fn is_cell(&self, square: usize) -> bool {
        self.squares.as_bytes().get(square) == Some(&b'.')
    }

    fn cell(&self, square: usize) -> Cell {
        Cell::new(square / self.width, square % self.width)
    }
}
