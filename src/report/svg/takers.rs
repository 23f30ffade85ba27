//! A board coloured by the seat that usually takes each cell.

use std::collections::BTreeMap;

use super::colouring;
use super::diagram::BoardDiagram;
use super::markup::{Text, put};
use super::palette::{INK, PAPER};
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
    let is_valid = |cell, seat: Seat| board.index(cell).is_some() && seat.index() < capitals.len();
    let takers = takers.iter().filter(|&(&cell, &(seat, _))| is_valid(cell, seat));
    let starts = capitals.iter().enumerate().map(|(seat, &cell)| (cell, Seat::at(seat)));
    let owners = takers.clone().map(|(&cell, &(seat, _))| (cell, seat)).chain(starts);
    let colours = colouring::of_cells(capitals.len(), owners);
    for (&cell, &(seat, rate)) in takers {
        let fill = PAPER.towards(colours[seat.index()], 0.1 + 0.6 * rate);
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
            true => diagram.seat(capital, seat, colours[seat], None),
            false => diagram.square(capital, INK),
        };
    }
    let about = match diagram.fits_numbers() {
        true => "The seat that most often annexes it, and how often",
        false => "A colour a seat, darker if more often; capitals black",
    };
    diagram.picture(title, about, &body, ("", 0))
}
