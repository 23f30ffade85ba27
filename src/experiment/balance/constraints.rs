//! What the designer lets a search change.

use std::collections::BTreeSet;

use super::symmetry::Symmetry;
use crate::error::{Result, bail};
use crate::grid::Cell;
use crate::limits;

#[derive(Clone, Debug, Default)]
pub(super) struct Constraints {
    pub moves_seats: bool,
    pub moves_holes: bool,
    pub changes_rules: bool,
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
