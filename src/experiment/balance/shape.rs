//! A layout that is being changed.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::error::Result;
use crate::grid::{Board, Cell};
use crate::setup::Layout;

/// A row and a column, which may lie outside the original's rectangle.
pub(super) type Square = (i32, i32);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    pub cells: BTreeSet<Square>,
    /// In turn order.
    pub capitals: Vec<Square>,
}

/// The squares that share a side with one.
pub(super) fn neighbours((row, column): Square) -> [Square; 4] {
    [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
}

impl Shape {
    pub(super) fn new(board: &Board, capitals: &[Cell]) -> Self {
        let square = |cell: &Cell| (cell.row() as i32, cell.column() as i32);
        let cells = board.cells().iter().map(square).collect();
        Self { cells, capitals: capitals.iter().map(square).collect() }
    }

    /// The top left and the bottom right square of its rectangle.
    pub(super) fn corners(&self) -> (Square, Square) {
        let wider = |((top, left), (bottom, right)): (Square, Square), &(row, column): &Square| {
            ((top.min(row), left.min(column)), (bottom.max(row), right.max(column)))
        };
        self.cells.iter().fold(((i32::MAX, i32::MAX), (i32::MIN, i32::MIN)), wider)
    }

    /// Its rows and columns.
    pub(super) fn size(&self) -> (i32, i32) {
        let ((top, left), (bottom, right)) = self.corners();
        (bottom - top + 1, right - left + 1)
    }

    pub(super) fn layout(&self) -> Result<Layout> {
        let (Self { cells, capitals }, (rows, columns)) = (self.transformed(0), self.size());
        let is_cell = |cell: Cell| cells.contains(&(cell.row() as i32, cell.column() as i32));
        let cell = |&(row, column): &Square| Cell::new(row as usize, column as usize);
        let capitals: Vec<Cell> = capitals.iter().map(cell).collect();
        Layout::new(&Board::new(columns as usize, rows as usize, is_cell)?, &capitals)
    }

    /// The same for all its rotations and mirror images, which are one game.
    pub(super) fn canonical(&self) -> Self {
        (1..8).map(|index| self.transformed(index)).fold(self.transformed(0), Self::min)
    }

    /// One of the rectangle's eight symmetries, with the image moved to (0, 0). The bits of
    /// `index` flip the rows, flip the columns and transpose.
    pub(super) fn symmetry(&self, index: u8) -> impl Fn(Square) -> Square + use<> {
        let ((top, left), (bottom, right)) = self.corners();
        move |(row, column)| {
            let row = if index & 1 == 0 { row - top } else { bottom - row };
            let column = if index & 2 == 0 { column - left } else { right - column };
            if index & 4 == 0 { (row, column) } else { (column, row) }
        }
    }

    pub(super) fn transformed(&self, index: u8) -> Self {
        let image = self.symmetry(index);
        let cells = self.cells.iter().copied().map(&image).collect();
        Self { cells, capitals: self.capitals.iter().copied().map(image).collect() }
    }

    /// The steps from the nearest of some cells to each cell that can be reached.
    pub(super) fn steps_from(&self, starts: &[Square]) -> BTreeMap<Square, usize> {
        let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
        let mut steps: BTreeMap<_, _> = queue.iter().copied().collect();
        while let Some((square, taken)) = queue.pop_front() {
            for next in neighbours(square) {
                if self.cells.contains(&next) && !steps.contains_key(&next) {
                    steps.insert(next, taken + 1);
                    queue.push_back((next, taken + 1));
                }
            }
        }
        steps
    }

    /// The fewest steps between two capitals. It is 0 if two share a cell or one is off the board.
    pub(super) fn min_capital_distance(&self) -> usize {
        let nearest_later = |(seat, capital): (usize, &Square)| {
            let steps = self.steps_from(&self.capitals[seat + 1..]);
            if self.cells.contains(capital) { steps.get(capital).copied() } else { Some(0) }
        };
        self.capitals.iter().enumerate().filter_map(nearest_later).min().unwrap_or(usize::MAX)
    }

    /// The number of connected components of the board.
    pub(super) fn components(&self) -> usize {
        let (mut left, mut components) = (self.cells.clone(), 0);
        while let Some(&start) = left.first() {
            let component = self.steps_from(&[start]);
            left.retain(|cell| !component.contains_key(cell));
            components += 1;
        }
        components
    }
}
