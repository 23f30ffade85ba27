//! What the designer lets a search change.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, bail};
use crate::grid::Cell;
use crate::{limits, text};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Constraints {
    pub moves_seats: bool,
    pub moves_holes: bool,
    pub varies_rules: bool,
    pub apart: Option<usize>,
    pub locked: BTreeSet<Cell>,
    pub symmetry: Option<Symmetry>,
}

/// Reads squares and rectangles of squares, such as `a1,d1:e6`.
///
/// # Errors
/// If a name is no square, or there are more squares than a board can have.
pub fn parse_squares(text: &str) -> Result<Vec<Cell>> {
    let mut squares = Vec::new();
    for item in text.split(',') {
        let (from, to) = item.split_once(':').unwrap_or((item, item));
        let (from, to): (Cell, Cell) = (from.trim().parse()?, to.trim().parse()?);
        let span = |a: usize, b: usize| a.min(b)..a.max(b) + 1;
        let (rows, columns) = (span(from.row(), to.row()), span(from.column(), to.column()));
        if squares.len() + rows.len() * columns.len() > limits::AREA {
            bail!(Limit, "a list of squares is limited to {}", limits::AREA);
        }
        squares
            .extend(rows.flat_map(|row| columns.clone().map(move |column| Cell::new(row, column))));
    }
    Ok(squares)
}

/// A symmetry of a layout's cells and capitals, whatever the seats' numbers.
///
/// It parses from and prints as `left-right`, `top-bottom`, `both`, `half-turn` or `quarter-turn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Symmetry {
    /// The left half mirrors the right half.
    LeftRight,
    /// The top half mirrors the bottom half.
    TopBottom,
    /// Both of these.
    Both,
    /// A rotation by 180 degrees changes nothing.
    HalfTurn,
    /// A rotation by 90 degrees changes nothing.
    QuarterTurn,
}

const NAMES: [(&str, Symmetry); 5] = [
    ("left-right", Symmetry::LeftRight),
    ("top-bottom", Symmetry::TopBottom),
    ("both", Symmetry::Both),
    ("half-turn", Symmetry::HalfTurn),
    ("quarter-turn", Symmetry::QuarterTurn),
];

impl Symmetry {
    /// Its transformations other than the identity, as indices for `Shape::symmetry`.
    pub(super) fn transformations(self) -> &'static [u8] {
        match self {
            Self::LeftRight => &[2],
            Self::TopBottom => &[1],
            Self::Both => &[1, 2, 3],
            Self::HalfTurn => &[3],
            Self::QuarterTurn => &[5, 3, 6],
        }
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        text::pick("symmetry", name, &NAMES)
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}
