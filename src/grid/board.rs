//! Which squares are cells, and which are neighbours.

use std::fmt;

use super::Cell;
use crate::error::{Result, bail};
use crate::limits;

const HOLE: u32 = u32::MAX;

/// A set of cells in a rectangle, whose other squares are holes.
///
/// Cells are neighbours when they share a side. That is stated for laying cards and assumed for
/// play.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    width: usize,
    height: usize,
    cells: Vec<Cell>,
    /// Each square's place in `cells`.
    indices: Vec<u32>,
    /// Each cell's neighbours, and how many of the four there are.
    near: Vec<([u32; 4], u8)>,
}

impl Board {
    /// The squares of a rectangle for which `is_cell` holds.
    ///
    /// # Errors
    ///
    /// If a side is longer than 1,024 squares, or there are more than 262,144 in all.
    pub fn new(width: usize, height: usize, is_cell: impl Fn(Cell) -> bool) -> Result<Self> {
        if width.max(height) > limits::SIDE || width * height > limits::AREA {
            bail!(
                Limit,
                "a board of {width} by {height} is above the limit of {} squares, or {} a side",
                limits::AREA,
                limits::SIDE
            );
        }
        let squares = (0..height).flat_map(|row| (0..width).map(move |at| Cell::new(row, at)));
        let cells: Vec<Cell> = squares.filter(|&square| is_cell(square)).collect();
        let mut indices = vec![HOLE; width * height];
        for (index, cell) in (0..).zip(&cells) {
            indices[cell.row() * width + cell.column()] = index;
        }
        let mut board = Self { width, height, cells, indices, near: Vec::new() };
        board.near = board.cells.iter().map(|&cell| board.list_near(cell)).collect();
        Ok(board)
    }

    fn list_near(&self, cell: Cell) -> ([u32; 4], u8) {
        let (mut near, mut count) = ([0; 4], 0);
        for index in self.neighbours(cell).filter_map(|neighbour| self.index(neighbour)) {
            near[usize::from(count)] = index as u32;
            count += 1;
        }
        (near, count)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The cells in reading order.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// A cell's place among [`Board::cells`], or `None` for a hole or a square off the board.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let is_inside = cell.row() < self.height && cell.column() < self.width;
        let index = is_inside.then(|| self.indices[cell.row() * self.width + cell.column()])?;
        (index != HOLE).then_some(index as usize)
    }

    /// The cells that share a side with a square, in reading order.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |(down, right)| {
            let row = cell.row().checked_add_signed(down)?;
            let neighbour = Cell::new(row, cell.column().checked_add_signed(right)?);
            self.index(neighbour).map(|_| neighbour)
        })
    }

    /// [`Board::neighbours`] by index.
    #[inline(always)]
    pub(crate) fn near(&self, index: usize) -> &[u32] {
        let (near, count) = &self.near[index];
        &near[..usize::from(*count).min(4)]
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({} cells in {} by {})", self.cells.len(), self.width, self.height)
    }
}
