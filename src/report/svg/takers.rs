//! A board coloured by the seat that usually takes each cell.

use std::collections::BTreeMap;

use super::diagram::BoardDiagram;
use super::markup::{Text, put};
use super::palette::{self, INK, PAPER};
use crate::game::Seat;
use crate::grid::{Board, Cell};

/// `takers` has each cell's most frequent seat, and the fraction of the games in which it takes it.
pub(crate) fn usual_takers(
    title: &str,
    board: &Board,
    capitals: &[Cell],
    takers: &BTreeMap<Cell, (Seat, f64)>,
) -> String {
    let diagram = BoardDiagram::new(board);
    let mut body = diagram.ground();
    for (&cell, &(seat, rate)) in takers.iter().filter(|(cell, _)| board.index(**cell).is_some()) {
        let fill = PAPER.towards(palette::series(seat.index()), 0.1 + 0.6 * rate);
        body += &diagram.square(cell, fill);
        if diagram.fits_numbers() {
            for (text, y) in [(seat.to_string(), 19), (format!("{:.0}%", rate * 100.0), 36)] {
                let text = Text::new(text, diagram.frame.at(cell, 22, y), 15);
                put!(body, "{}", text.colour(fill.text_colour()));
            }
        }
    }
    for (seat, &capital) in capitals.iter().enumerate() {
        body += &match diagram.fits_numbers() {
            true => diagram.seat(capital, seat, None),
            false => diagram.square(capital, INK),
        };
    }
    let about = match diagram.fits_numbers() {
        true => "The seat that most often annexes it, and how often",
        false => "A colour a seat, darker if more often; capitals black",
    };
    diagram.picture(title, about, &body, ("", 0))
}
