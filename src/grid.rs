//! Cells, boards and neighbours.

use std::fmt;
use std::str::FromStr;

use crate::cpu::Cpu;
use crate::error::{Error, Result, bail, error};
use crate::limits;
use crate::text::{quoted, stored_as_text};

/// A square, named as in a spreadsheet: `a1` is top left, and `aa` follows `z`.
///
/// Cells are ordered as they are read: row by row, from left to right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u16,
    column: u16,
}

impl Cell {
    /// The square in a row and a column, both from 0. Past 65,535 it is on no board.
    #[inline]
    pub fn new(row: usize, column: usize) -> Self {
        let clamped = |number| u16::try_from(number).unwrap_or(u16::MAX);
        Self { row: clamped(row), column: clamped(column) }
    }

    /// The row, from 0 at the top.
    #[inline]
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from 0 at the left.
    #[inline]
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The letters of the cell's column.
    pub(crate) fn letters(self) -> String {
        let places = std::iter::successors(Some(self.column), |rest| (rest / 26).checked_sub(1));
        let letters: Vec<char> = places.map(|rest| char::from(b'a' + (rest % 26) as u8)).collect();
        letters.into_iter().rev().collect()
    }

    fn parse(text: &str) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
        let column = letters.bytes().try_fold(0u16, |column, letter| {
            column.checked_mul(26)?.checked_add((letter.to_ascii_lowercase() - b'a' + 1).into())
        })?;
        let row: u16 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        Some(Self { row: row.checked_sub(1)?, column: column.checked_sub(1)? })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.letters(), self.row() + 1))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text.trim())
            .ok_or_else(|| error!(Syntax, "{} is not a cell such as b1", quoted(text)))
    }
}

stored_as_text!(Cell);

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
        Self::check_size(width, height)?;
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

    pub(crate) fn check_size(width: usize, height: usize) -> Result<()> {
        let (side, area) = (limits::SIDE, limits::AREA);
        if width.max(height) > side || width * height > area {
            let limit = format!("the limit of {side} squares a side and {area} in all");
            bail!(Limit, "a board of {width} by {height} is above {limit}");
        }
        Ok(())
    }

    /// A copy of the board on which cells that share only a corner are neighbours too.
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

/// The members of a bitboard, which is a set of up to 64 cells, from the lowest. Counting and
/// skipping them takes no loop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bits(pub(crate) u64, pub(crate) Cpu);

impl Bits {
    #[inline(always)]
    pub(crate) fn of(set: u64) -> Self {
        Self(set, Cpu::PORTABLE)
    }
}

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    fn nth(&mut self, skipped: usize) -> Option<usize> {
        if skipped >= self.0.count_ones() as usize {
            self.0 = 0;
            return None;
        }
        let member = self.1.nth_bit(self.0, skipped as u32);
        self.0 &= !1 << member;
        Some(member as usize)
    }
}

/// The neighbours of a board of up to 64 cells, as sets.
#[derive(Clone, Debug)]
pub(crate) struct Masks {
    pub(crate) all: u64,
    /// Each cell's neighbours.
    pub(crate) near: [u64; 64],
    /// Each shift that takes cells to neighbours, with the mask of the cells for which it does.
    /// A full rectangle has two: one along a row, and one down a column.
    pub(crate) shifts: Vec<(u32, u64)>,
}

impl Masks {
    pub(crate) const NONE: Self = Self { all: 0, near: [0; 64], shifts: Vec::new() };

    /// Cells have the bits of their indices. `None` if there are too many.
    pub(crate) fn new(board: &Board) -> Option<Self> {
        if board.cells().len() > 64 {
            return None;
        }
        let (mut all, mut near, mut by_distance) = (0, [0; 64], [0; 64]);
        for own in 0..board.cells().len() {
            all |= 1 << own;
            for other in board.near(own).iter().map(|&other| other as usize) {
                near[own] |= 1 << other;
                by_distance[own.abs_diff(other)] |= 1 << own.min(other);
            }
        }
        let shifts = (0..).zip(by_distance).filter(|&(_, cells)| cells != 0).collect();
        Some(Self { all, near, shifts })
    }

    /// The cells that neighbour any of `set`.
    #[inline(always)]
    pub(crate) fn around(&self, set: u64) -> u64 {
        let both_ways = |&(by, from): &(u32, u64)| (set & from) << by | (set >> by & from);
        self.shifts.iter().map(both_ways).fold(0, |around, some| around | some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_those_of_a_spreadsheet() {
        for (column, name) in [(0, "a3"), (25, "z3"), (26, "aa3"), (701, "zz3"), (702, "aaa3")] {
            assert_eq!(Cell::new(2, column).to_string(), name);
            assert_eq!(name.to_uppercase().parse::<Cell>().unwrap(), Cell::new(2, column));
        }
        for text in ["", "a", "1", "a0", "a+1", "a1b", "zzzzz1", "a99999", "é1"] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }

    #[test]
    fn skipping_members_is_like_visiting_them() {
        let mut bits = Bits::of(1 << 63 | 0b1011_0100);
        assert_eq!((bits.nth(1), bits.count()), (Some(4), 3));
        assert_eq!((bits.nth(2), bits.next()), (Some(63), None));
        assert_eq!(Bits::of(0b11).nth(2), None);
    }
}
