//! A position as plain text.

use std::fmt;

use super::{Game, Seat, View};
use crate::grid::Cell;

/// Prints as its [view](View#impl-Display-for-View<'_>) does, so face-down cards stay hidden.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view(&[]).fmt(f)
    }
}

/// The board, the empires that are in, and who is to move or has won.
///
/// `19@1` is the capital of seat 1, `4:1` another of its cells, and `?` a face-down card.
///
/// ```
/// let record = r#"{"grid": ["19@1 4 #", "7 0 19@2"], "moves": ["annex b1"]}"#;
/// let text = "      a    b    c
/// 1  19@1  4:1
/// 2     7    0 19@2
/// seat 1: cells 2, points 23, strength 5/18
/// seat 2: cells 1, points 19, strength 10/18
/// to move: seat 2";
/// assert_eq!(digit_kings::Record::parse(record)?.game().to_string(), text);
/// # Ok::<(), digit_kings::Error>(())
/// ```
impl fmt::Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (columns, height) = (0..self.board().width(), self.board().height());
        let name = |column| Cell::new(0, column).to_string().trim_end_matches('1').to_owned();
        let mut rows = vec![(String::new(), columns.clone().map(name).collect::<Vec<_>>())];
        for row in 0..height {
            let squares = columns.clone().map(|column| self.square(Cell::new(row, column)));
            rows.push(((row + 1).to_string(), squares.collect()));
        }
        let width =
            rows.iter().flat_map(|(_, squares)| squares).map(String::len).max().unwrap_or(0);
        let margin = height.to_string().len();
        for (label, squares) in rows {
            let squares: Vec<_> = squares.iter().map(|text| format!("{text:>width$}")).collect();
            writeln!(f, "{}", format!("{label:>margin$}  {}", squares.join(" ")).trim_end())?;
        }
        for seat in (0..self.seats()).map(Seat::at).filter(|&seat| self.is_in(seat)) {
            let (cells, points, strength) =
                (self.cells(seat), self.points(seat), self.strength(seat));
            writeln!(f, "seat {seat}: cells {cells}, points {points}, strength {strength}")?;
        }
        let winners: Vec<_> =
            self.winning_seats().iter().map(|seat| format!("seat {seat}")).collect();
        match self.to_move() {
            Some(seat) => write!(f, "to move: seat {seat}"),
            None => write!(f, "won by: {}", winners.join(", ")),
        }
    }
}

impl View<'_> {
    fn square(&self, cell: Cell) -> String {
        let value = self.value(cell).map_or("?".to_owned(), |value| value.to_string());
        match self.owner(cell) {
            _ if self.board().index(cell).is_none() => String::new(),
            Some(seat) if self.capital(seat) == Some(cell) => format!("{value}@{seat}"),
            Some(seat) => format!("{value}:{seat}"),
            None => value,
        }
    }
}
