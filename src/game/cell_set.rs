//! Sets of cells: an empire, or its frontier.

use std::fmt;
use std::iter::once;
use std::ops::{BitAnd, BitOr, Sub};

use super::{Context, Game, Seat, Store, Territory};
use crate::cpu::Cpu;
use crate::grid::{Bits, Board, Cell};

/// A set of a board's cells. On a board of up to 64 cells it is a bitboard, and allocates nothing.
///
/// `&`, `|` and `-` give the intersection, union and difference. They panic if the two sets are of
/// different boards.
///
/// ```
/// let game = digit_kings::Record::parse(r#"{"grid": ["3 19@1 4 19@2"]}"#)?.game();
/// let (first, second) = ("1".parse()?, "2".parse()?);
/// let contested = game.frontier(first) & game.frontier(second);
/// assert_eq!(contested.iter().collect::<Vec<_>>(), ["c1".parse()?]);
/// assert_eq!(game.empire(second).bits(), Some(0b1000));
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct CellSet<'a> {
    /// A bit for each of the first 64 cells.
    first: u64,
    /// A word for each further 64 cells of the board.
    rest: Vec<u64>,
    board: &'a Board,
}

impl Game {
    /// The cells that a seat owns. On a large map this looks at every cell.
    #[inline]
    pub fn empire(&self, seat: Seat) -> CellSet<'_> {
        let (board, seat) = (self.board(), seat.index());
        match &self.state {
            Store::Small(state) => {
                let first = state.land.cells.get(seat).copied().unwrap_or(0);
                CellSet { first, rest: Vec::new(), board }
            }
            Store::Large(state) => {
                let cells = 0..board.cells().len();
                CellSet::of(board, cells.filter(|&cell| state.land.owner(cell) == Some(seat)))
            }
        }
    }

    /// The neutral cells that neighbour a seat's: those that it could annex on its turn.
    #[inline]
    pub fn frontier(&self, seat: Seat) -> CellSet<'_> {
        let board = self.board();
        match &self.state {
            _ if !self.is_in(seat) => CellSet::of(board, std::iter::empty()),
            Store::Small(state) => {
                let first = state.land.reach[seat.index()] & state.land.neutral;
                CellSet { first, rest: Vec::new(), board }
            }
            Store::Large(state) => {
                let cx = Context { shared: &self.shared, cpu: Cpu::PORTABLE };
                CellSet::of(board, state.land.frontier(cx, seat.index()))
            }
        }
    }
}

impl<'a> CellSet<'a> {
    fn of(board: &'a Board, indices: impl Iterator<Item = usize>) -> Self {
        let (mut first, mut rest) = (0, vec![0; board.cells().len().saturating_sub(1) / 64]);
        for index in indices {
            let word = if index < 64 { &mut first } else { &mut rest[index / 64 - 1] };
            *word |= 1 << (index % 64);
        }
        Self { first, rest, board }
    }

    /// The number of cells.
    #[inline]
    pub fn len(&self) -> usize {
        self.words().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words().all(|word| word == 0)
    }

    /// Whether a cell is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.board.index(cell).is_some_and(|index| {
            let word = if index < 64 { self.first } else { self.rest[index / 64 - 1] };
            word >> (index % 64) & 1 == 1
        })
    }

    /// The cells in reading order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone {
        let blocks = self.words().zip(self.board.cells().chunks(64));
        blocks.flat_map(|(word, cells)| Bits::of(word).map(move |bit| cells[bit]))
    }

    /// The set as a bitboard, if the board has at most 64 cells. A cell's bit is its
    /// [index](Board::index).
    #[inline]
    pub fn bits(&self) -> Option<u64> {
        self.rest.is_empty().then_some(self.first)
    }

    #[inline]
    fn words(&self) -> impl Iterator<Item = u64> + Clone {
        once(self.first).chain(self.rest.iter().copied())
    }

    #[inline]
    fn combined(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let is_same_board = std::ptr::eq(self.board, other.board) || self.board == other.board;
        assert!(is_same_board, "the two sets of cells are of different boards");
        for (own, theirs) in once(&mut self.first).chain(&mut self.rest).zip(other.words()) {
            *own = combine(*own, theirs);
        }
        self
    }
}

/// Implements an operator for sets and for references to them.
macro_rules! operator {
    ($operator:ident, $method:ident, $combine:expr) => {
        impl $operator for CellSet<'_> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.combined(&other, $combine)
            }
        }

        impl<'a> $operator for &CellSet<'a> {
            type Output = CellSet<'a>;

            #[inline]
            fn $method(self, other: Self) -> CellSet<'a> {
                self.clone().combined(other, $combine)
            }
        }
    };
}

operator!(BitAnd, bitand, u64::bitand);
operator!(BitOr, bitor, u64::bitor);
operator!(Sub, sub, |own, theirs| own & !theirs);

impl fmt::Debug for CellSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
