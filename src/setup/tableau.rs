//! A board with something on every cell.

use std::sync::Arc;

use super::{Square, Terrain};
use crate::cards::Card;
use crate::error::{Error, Result, bail, error};
use crate::game::Seat;
use crate::grid::{Board, Cell};
use crate::limits;
use crate::rules::Rules;

/// The cards on the table, as a map, a record and a deal hold them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tableau {
    pub(crate) board: Arc<Board>,
    /// By cell index.
    pub(crate) cards: Vec<Card>,
    /// By seat. A map that marks no seat has none until the rules say who plays.
    pub(crate) capitals: Vec<Cell>,
    /// By cell index.
    pub(crate) terrain: Option<Arc<[Terrain]>>,
}

impl Tableau {
    /// From cells in reading order. `locate` places an error at a cell.
    pub(crate) fn new(
        size: (usize, usize),
        squares: &[(Cell, Square)],
        locate: impl Fn(Cell, Error) -> Error,
    ) -> Result<Self> {
        let (mut cards, mut terrains, mut marks) = (Vec::new(), Vec::new(), Vec::new());
        for &(cell, square) in squares {
            let Square::Filled { terrain, card, seat } = square else {
                let error = error!(Syntax, "a . has no value: give it one, or write # for a hole");
                return Err(locate(cell, error));
            };
            if matches!(card, Card::Number(value) if value > limits::VALUE) {
                let error =
                    error!(Limit, "the value {card} is above the limit of {}", limits::VALUE);
                return Err(locate(cell, error));
            }
            cards.push(card);
            terrains.push(terrain);
            marks.extend(seat.map(|seat| (seat, cell)));
        }
        let land = |terrain: &Option<Terrain>| terrain.unwrap_or(Terrain::Forest);
        let has_terrain = terrains.iter().any(Option::is_some);
        Ok(Self {
            board: Arc::new(board_of(size, squares)?),
            cards,
            capitals: capitals(marks, locate)?,
            terrain: has_terrain.then(|| terrains.iter().map(land).collect()),
        })
    }

    pub(crate) fn values(&self, rules: &Rules) -> Vec<u16> {
        self.cards.iter().map(|&card| rules.value(card)).collect()
    }

    /// The capitals' cell indices, by seat.
    pub(super) fn capital_indices(&self) -> Vec<u32> {
        self.capitals.iter().filter_map(|&cell| Some(self.board.index(cell)? as u32)).collect()
    }

    /// Refuses jokers of 25 if these are the cards of a deck that has two.
    pub(crate) fn check_jokers(&self, rules: &Rules) -> Result<()> {
        let jokers = self.cards.iter().filter(|card| matches!(card, Card::Joker(_)));
        if self.cards.len() == 54 { check_jokers(jokers.count(), rules) } else { Ok(()) }
    }

    /// Puts the values of the setting `capitals` on the capitals. A card of that value stays.
    pub(super) fn with_head_start(mut self, rules: &Rules) -> Result<Self> {
        let Some(values) = &rules.capitals else { return Ok(self) };
        check_head_start(self.capitals.len(), rules)?;
        for (&capital, &value) in self.capitals.iter().zip(values) {
            let Some(index) = self.board.index(capital) else { continue };
            if value > 0 && self.is_water(index) {
                bail!(Setup, setting = "capitals", "the capital on {capital} is on water, worth 0");
            }
            if rules.value(self.cards[index]) != value {
                self.cards[index] = Card::Number(value);
            }
        }
        Ok(self)
    }

    pub(crate) fn is_water(&self, index: usize) -> bool {
        self.terrain.as_ref().is_some_and(|terrain| terrain[index] == Terrain::Water)
    }

    /// The rows as a record writes them, or with terrain as a map does.
    pub(crate) fn rows(&self, gap: &str, with_terrain: bool) -> Vec<String> {
        let seats = seats_by_index(&self.board, &self.capitals);
        let terrain = self.terrain.as_ref().filter(|_| with_terrain);
        rows(&self.board, gap, |index| {
            let terrain = terrain.map(|terrain| terrain[index]);
            Square::Filled { terrain, card: self.cards[index], seat: seats[index] }.to_string()
        })
    }

    /// The terrain's rows, a letter a square.
    pub(crate) fn terrain_rows(&self) -> Option<Vec<String>> {
        let terrain = self.terrain.as_ref()?;
        Some(rows(&self.board, "", |index| terrain[index].letter().to_string()))
    }
}

/// The board of a width and a height that has these cells, which are in reading order.
pub(super) fn board_of(size: (usize, usize), squares: &[(Cell, Square)]) -> Result<Board> {
    Board::new(size.0, size.1, |cell| squares.binary_search_by_key(&cell, |it| it.0).is_ok())
}

pub(super) fn check_head_start(seats: usize, rules: &Rules) -> Result<()> {
    if let Some(given) = rules.capitals.as_ref().map(Vec::len).filter(|&given| given != seats) {
        let cause = format!("capitals needs a value for each of {seats} seats, and has {given}");
        bail!(Setup, setting = "capitals", "{cause}");
    }
    Ok(())
}

pub(super) fn check_jokers(jokers: usize, rules: &Rules) -> Result<()> {
    if rules.joker == 25 && jokers == 2 {
        let cause = "joker = 25 needs the four jokers of 56 cards, and 54 cards have two";
        bail!(Setup, setting = "joker", "{cause}");
    }
    Ok(())
}

/// A board's rows: `#` for a hole and `text` of its index for a cell.
pub(super) fn rows(board: &Board, separator: &str, text: impl Fn(usize) -> String) -> Vec<String> {
    let square = |row, column| board.index(Cell::new(row, column)).map_or("#".into(), &text);
    let row = |row| (0..board.width()).map(|column| square(row, column)).collect::<Vec<_>>();
    (0..board.height()).map(|index| row(index).join(separator)).collect()
}

/// For each cell, the seat whose capital it is.
pub(super) fn seats_by_index(board: &Board, capitals: &[Cell]) -> Vec<Option<Seat>> {
    let mut seats = vec![None; board.cells().len()];
    for (number, &capital) in (1..).zip(capitals) {
        if let Some(index) = board.index(capital) {
            seats[index] = Seat::new(number);
        }
    }
    seats
}

/// The capitals by seat, if the seats that a file marks are 1, 2, 3 and so on, each once.
pub(super) fn capitals(
    mut marks: Vec<(Seat, Cell)>,
    locate: impl Fn(Cell, Error) -> Error,
) -> Result<Vec<Cell>> {
    marks.sort_unstable();
    if let Some(&[(seat, first), (_, second)]) = marks.windows(2).find(|it| it[0].0 == it[1].0) {
        let error = error!(Setup, "seat {seat} is marked twice, on {first} and on {second}");
        return Err(locate(second, error));
    }
    if let Some((missing, &(seat, cell))) = (1..).zip(&marks).find(|(n, it)| it.0.number() != *n) {
        let error = error!(Setup, "seat {missing} is missing, though there is a seat {seat}");
        return Err(locate(cell, error));
    }
    Ok(marks.into_iter().map(|(_, cell)| cell).collect())
}
