//! Who moves when.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, bail};
use crate::game::Seat;
use crate::grid::{Board, Cell};
use crate::text;

/// How the turn order of a game is chosen. It never changes the deal.
///
/// It is written `fixed`, `lot`, `farthest` or as a list such as `3,1,2,4`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Seats 1, 2, 3 and so on.
    Fixed,
    /// Drawn uniformly for each game.
    Lot,
    /// The capital farthest from the mean of all cells first; of two that tie, the lower seat.
    Farthest,
    /// Every seat once, the first to move first.
    List(Vec<Seat>),
}

const NAMED: &[(&str, Order)] =
    &[("fixed", Order::Fixed), ("lot", Order::Lot), ("farthest", Order::Farthest)];

impl Order {
    /// The turn order on this board, or for `lot` the list that each game shuffles. A `List` is
    /// validated later, by the game.
    pub(crate) fn turns(&self, board: &Board, capitals: &[Cell]) -> Vec<Seat> {
        let mut seats: Vec<Seat> = (0..capitals.len()).map(Seat::at).collect();
        match self {
            Self::Fixed | Self::Lot => {}
            Self::Farthest => {
                let distance = distance_from_centre(board);
                seats.sort_by_key(|seat| Reverse(distance(capitals[seat.index()])));
            }
            Self::List(list) => seats.clone_from(list),
        }
        seats
    }
}

/// The squared distance, times the squared number of cells so that it is whole and ties are exact.
fn distance_from_centre(board: &Board) -> impl Fn(Cell) -> u64 {
    let cells = board.cells();
    let count = cells.len() as u64;
    let rows: u64 = cells.iter().map(|cell| cell.row() as u64).sum();
    let columns: u64 = cells.iter().map(|cell| cell.column() as u64).sum();
    move |cell| {
        let square = |at: usize, sum: u64| (at as u64 * count).abs_diff(sum).pow(2);
        square(cell.row(), rows) + square(cell.column(), columns)
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text::unquoted(text).trim_matches(['[', ']']).trim();
        if !text.starts_with(|c: char| c.is_ascii_digit()) {
            return text::pick("order", text, NAMED);
        }
        let seats = text.split([',', ';', ' ', '\t']).filter(|seat| !seat.is_empty());
        let list = seats.map(str::parse).collect::<Result<Vec<Seat>>>();
        match list.map_err(|error| error.context("order"))? {
            list if list.len() < 2 => {
                bail!(Setting, "an order lists every seat, with commas between, as in 3,1,2,4")
            }
            list => Ok(Self::List(list)),
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed => f.pad("fixed"),
            Self::Lot => f.pad("lot"),
            Self::Farthest => f.pad("farthest"),
            Self::List(list) => {
                f.pad(&list.iter().map(Seat::to_string).collect::<Vec<_>>().join(","))
            }
        }
    }
}

text::stored_as_text!(Order);
