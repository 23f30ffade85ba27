//! A square's place and name.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, error};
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

    /// The letters of its column.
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
}
