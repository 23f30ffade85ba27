//! Seats and moves, and how they are written.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, error};
use crate::grid::{Board, Cell};
use crate::limits;
use crate::text::{quoted, stored_as_text};

/// A player's place at the table, numbered from 1.
#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "usize", into = "usize")]
pub struct Seat(u16);

impl Seat {
    /// The seat with a number, if a game can have it: from 1 to 20,000.
    #[inline]
    pub fn new(number: usize) -> Option<Self> {
        (1..=limits::SEATS).contains(&number).then(|| Self::at(number - 1))
    }

    /// The seat with an index, from 0.
    #[inline(always)]
    pub(crate) fn at(index: usize) -> Self {
        Self(index as u16)
    }

    /// The seat's number, from 1.
    #[inline(always)]
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// The seat's place in a list by seat, from 0.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl From<Seat> for usize {
    /// The seat's number.
    fn from(seat: Seat) -> Self {
        seat.number()
    }
}

impl TryFrom<usize> for Seat {
    type Error = Error;

    fn try_from(number: usize) -> Result<Self, Error> {
        Self::new(number).ok_or_else(|| not_a_seat(number))
    }
}

impl FromStr for Seat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.trim().parse().ok().and_then(Self::new).ok_or_else(|| not_a_seat(quoted(text)))
    }
}

fn not_a_seat(found: impl fmt::Display) -> Error {
    error!(Syntax, "{found} is not a seat: seats are numbered from 1 to {}", limits::SEATS)
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seat {self}")
    }
}

/// A move. Legal moves are always listed in this type's order.
///
/// ```
/// let treaty: digit_kings::Move = "give B1 2".parse()?;
/// assert_eq!(treaty.to_string(), "give b1 2");
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// `annex b1`: take a neutral cell.
    Annex(Cell),
    /// `attack 2`: take a rival's whole empire.
    Attack(Seat),
    /// `attack b1`: take one of a rival's cells, with border conquest.
    AttackCell(Cell),
    /// `give b1 2`: a treaty, by which a cell passes to another seat and both gain.
    Give(Seat, Cell),
    /// `pass`.
    Pass,
}

impl Move {
    /// The cell that the move names, if it names one.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Annex(cell) | Self::AttackCell(cell) | Self::Give(_, cell) => Some(cell),
            Self::Attack(_) | Self::Pass => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Annex(cell) => format!("annex {cell}"),
            Self::Attack(seat) => format!("attack {seat}"),
            Self::AttackCell(cell) => format!("attack {cell}"),
            Self::Give(seat, cell) => format!("give {cell} {seat}"),
            Self::Pass => "pass".to_owned(),
        })
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let words: Vec<String> = text.split_whitespace().take(4).map(str::to_lowercase).collect();
        let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        Ok(match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["annex", cell] => Self::Annex(cell.parse()?),
            ["attack", seat] if is_number(seat) => Self::Attack(seat.parse()?),
            ["attack", cell] => Self::AttackCell(cell.parse()?),
            ["give", cell, seat] => Self::Give(seat.parse()?, cell.parse()?),
            ["pass"] => Self::Pass,
            _ => {
                let forms = "annex b1, attack 2, attack b1, give b1 2 or pass";
                return Err(error!(Syntax, "{} is not a move such as {forms}", quoted(text)));
            }
        })
    }
}

stored_as_text!(Move);

/// A [`Move`] inside the engine, where cells and seats are indices. It has the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Step {
    Annex(u32),
    Attack(u32),
    AttackCell(u32),
    Give(u16, u32),
    Pass,
}

impl Step {
    /// The move on a board, which must have the step's cell.
    #[inline]
    pub(crate) fn to_move(self, board: &Board) -> Move {
        let cell = |index: u32| board.cells()[index as usize];
        match self {
            Self::Annex(index) => Move::Annex(cell(index)),
            Self::Attack(seat) => Move::Attack(Seat::at(seat as usize)),
            Self::AttackCell(index) => Move::AttackCell(cell(index)),
            Self::Give(seat, index) => Move::Give(Seat(seat), cell(index)),
            Self::Pass => Move::Pass,
        }
    }

    /// `None` if the move names a square that is no cell of the board.
    #[inline(always)]
    pub(crate) fn of(chosen: Move, board: &Board) -> Option<Self> {
        let index = |cell| board.index(cell).map(|index| index as u32);
        Some(match chosen {
            Move::Annex(cell) => Self::Annex(index(cell)?),
            Move::Attack(seat) => Self::Attack(seat.0.into()),
            Move::AttackCell(cell) => Self::AttackCell(index(cell)?),
            Move::Give(seat, cell) => Self::Give(seat.0, index(cell)?),
            Move::Pass => Self::Pass,
        })
    }
}
