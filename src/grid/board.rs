//! Which squares are cells, and which are neighbours.

use std::fmt;

use super::Cell;
use crate::error::{Result, bail};
use crate::limits;

const HOLE: u32 = u32::MAX;

/// A set of cells in a rectangle, whose other squares are holes.
///
/// Cells are neighbours when they share a side. That is stated for laying cards and assumed for
/// play. On the board of a game with `neighbours = 8`, so are cells that share a corner.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    width: usize,
    height: usize,
    cells: Vec<Cell>,
    /// Each square's place in `cells`.
    indices: Vec<u32>,
    corners_touch: bool,
    /// The neighbours of all cells, one cell after another, and where each cell's begin.
    near: Vec<u32>,
    near_starts: Vec<u32>,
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
        let (near, near_starts) = (Vec::new(), Vec::new());
        let board = Self { width, height, cells, indices, corners_touch: false, near, near_starts };
        Ok(board.with_neighbours_listed())
    }

    /// The same cells, of which those that share only a corner are neighbours too.
    pub(crate) fn with_corners(&self) -> Self {
        Self { corners_touch: true, ..self.clone() }.with_neighbours_listed()
    }

    fn with_neighbours_listed(self) -> Self {
        let (mut near, mut near_starts) = (Vec::with_capacity(4 * self.cells.len()), vec![0]);
        for &cell in &self.cells {
            near.extend(self.neighbours(cell).filter_map(|at| self.index(at)).map(|at| at as u32));
            near_starts.push(near.len() as u32);
        }
        Self { near, near_starts, ..self }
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

    /// The cells that neighbour a square, in reading order.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let steps: &[(isize, isize)] = match self.corners_touch {
            false => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            true => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
        };
        steps.iter().filter_map(move |&(down, right)| {
            let row = cell.row().checked_add_signed(down)?;
            let neighbour = Cell::new(row, cell.column().checked_add_signed(right)?);
            self.index(neighbour).map(|_| neighbour)
        })
    }

    /// [`Board::neighbours`] by index.
    #[inline(always)]
    pub(crate) fn near(&self, index: usize) -> &[u32] {
        let starts = &self.near_starts[index..][..2];
        &self.near[starts[0] as usize..starts[1] as usize]
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({} cells in {} by {})", self.cells.len(), self.width, self.height)
    }
}
