//! Text becomes a record, checked square by square and move by move.

use std::path::Path;

use serde::{Deserialize, Deserializer, de};

use super::document::{Document, List};
use super::{FORMAT, Record};
use crate::cards::Card;
use crate::error::{Error, Result, bail, error};
use crate::game::Game;
use crate::grid::Cell;
use crate::limits;
use crate::setup::{Deal, Order, Spread, Square, Terrain};
use crate::text::{self, quoted};

impl Record {
    /// Reads a record file in any usual encoding. Errors name the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::read(&text::read(path)?, path.parent()).map_err(|error| error.in_file(path))
    }

    /// Reads a record from its text. No file is read, so `table:FILE` is an error.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text, None)
    }

    /// A strength table that the rules name is sought in `folder`, if there is one.
    pub(super) fn read(text: &str, folder: Option<&Path>) -> Result<Self> {
        let Some(json) = without_title(text) else {
            bail!(Syntax, r#"this is not a record, which is JSON such as {{"grid": [...]}}"#);
        };
        Self::from_document(text::from_json("record", FORMAT, &json)?, folder)
    }

    fn from_document(document: Document, folder: Option<&Path>) -> Result<Self> {
        text::check_format("record", document.format.as_ref().map_or(FORMAT, |f| f.0), FORMAT)?;
        let doubts = document.doubts();
        let rules = document.rules.unwrap_or_default().rules(folder);
        let rules = rules.map_err(|error| error.context("rules"))?;
        let Some(grid) = items(document.grid, "rows")? else {
            bail!(Syntax, r#"this is not a record: it has no "grid""#);
        };
        let mut spread = spread(&grid)?;
        if let Some(rows) = items(document.terrain, "rows of terrain")? {
            spread.terrain = Some(terrain(&rows, &spread)?.into());
        }
        let order = match items(document.order, "seats")? {
            Some(seats) => {
                let seats: Result<_> = seats.iter().map(|seat| seat.trim().parse()).collect();
                Order::List(seats.map_err(|error| error.context("order"))?)
            }
            None => Order::Fixed,
        };
        let turns = order.turns(&spread.board, &spread.capitals);
        spread.check_jokers(&rules)?;
        let values = spread.values(&rules);
        let start = Game::new(spread.board.clone(), &rules, &values, &spread.capitals, &turns)?;

        let mut record = Self::new(Deal::new(spread, start, 0));
        for (number, step) in (1..).zip(items(document.moves, "moves")?.unwrap_or_default()) {
            let numbered = |error: Error| error.context(format_args!("move {number}"));
            record.push(step.parse().map_err(numbered)?)?;
        }
        let stop = document.ending.and_then(|ending| ending.0);
        let ending = stop.map_or(Ok(None), |stop| stop.ending(turns.len()));
        if let Some(ending) = ending.map_err(|error| error.context("ending"))? {
            record.set_ending(ending);
        }
        record.notes = document.notes.and_then(|notes| notes.0).unwrap_or_default();
        Ok(Self { doubts, ..record })
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_document(Document::deserialize(deserializer)?, None).map_err(de::Error::custom)
    }
}

/// The JSON in a text, on the lines that it had, or `None` if no line opens an object.
pub(super) fn without_title(text: &str) -> Option<String> {
    let text = text.contains('{').then(|| text::tidy(text))?;
    let mut rest = &*text;
    for skipped in 0.. {
        let (line, next) = rest.split_once('\n').unwrap_or((rest, ""));
        // A title in braces is not an object.
        let inside = line.trim().strip_prefix('{').map(str::trim_start);
        if inside.is_some_and(|text| !text.starts_with(char::is_alphabetic) || text.contains(':')) {
            return Some("\n".repeat(skipped) + rest);
        }
        rest = (!next.is_empty()).then_some(next)?;
    }
    None
}

fn items<const MOST: usize>(list: Option<List<MOST>>, what: &str) -> Result<Option<Vec<String>>> {
    let too_many = || error!(Limit, "the record has more {what} than the limit of {MOST}");
    list.map(|list| list.0.ok_or_else(too_many)).transpose()
}

/// Places an error in the `grid` or the `terrain`.
fn blame(key: &str, cell: Cell, error: Error) -> Error {
    error.context(format_args!("{key} row {}, column {}", cell.row() + 1, cell.column() + 1))
}

/// The squares of a row. A comma separates them unless it could be a decimal comma.
fn squares(row: &str) -> impl Iterator<Item = &str> + Clone {
    let row = row.trim();
    let commas = !row.contains([' ', '\t', ';']) || row.contains(", ");
    let is_gap = move |c: char| c.is_whitespace() || c == ';' || (commas && c == ',');
    row.split(is_gap).map(text::unquoted).filter(|square| !square.is_empty())
}

fn spread(grid: &[String]) -> Result<Spread> {
    let rows: Vec<&String> = grid.iter().filter(|row| !row.trim().is_empty()).collect();
    let (width, height) = (rows.first().map_or(0, |row| squares(row).count()), rows.len());
    if width > limits::SIDE || width * height > limits::AREA {
        let (side, area) = (limits::SIDE, limits::AREA);
        bail!(Limit, "the grid is above the limit of {side} squares a side and {area} in all");
    }
    let mut cells = Vec::new();
    for (row, text) in rows.into_iter().enumerate() {
        let count = squares(text).count();
        if count != width {
            let cause = format!("this row has {count} squares and the first has {width}");
            let error = error!(Syntax, "the rows are ragged: {cause}");
            return Err(blame("grid", Cell::new(row, count.min(width)), error));
        }
        for (column, text) in squares(text).enumerate() {
            let cell = Cell::new(row, column);
            let square = text.parse().map_err(|error| blame("grid", cell, error))?;
            cells.extend((square != Square::Hole).then_some((cell, square)));
        }
    }
    let spread = Spread::new((width, height), &cells, |cell, error| blame("grid", cell, error))?;
    if spread.capitals.len() < 2 {
        bail!(Setup, "a game needs at least two seats; mark each capital with @, as in 19@1");
    }
    Ok(spread)
}

fn terrain(rows: &[String], spread: &Spread) -> Result<Vec<Terrain>> {
    let board = &spread.board;
    let (width, height) = (board.width(), board.height());
    let letters =
        |row: &String| row.chars().filter(|c| !c.is_whitespace()).take(width + 1).collect();
    let rows: Vec<Vec<char>> =
        rows.iter().map(letters).filter(|row: &Vec<_>| !row.is_empty()).collect();
    if rows.len() != height {
        bail!(Syntax, "the terrain has {} rows and the grid has {height}", rows.len());
    }
    if let Some(row) = rows.iter().position(|row| row.len() != width) {
        bail!(Syntax, "terrain row {} does not have a letter for each of {width} squares", row + 1);
    }
    let of_cell = |(&cell, &card): (&Cell, &Card)| {
        let letter = rows[cell.row()][cell.column()].to_string();
        let error = match Terrain::named(&letter) {
            Some(Terrain::Water) if card != Card::Number(0) => {
                error!(Setup, "water is always worth 0, not {card}")
            }
            Some(terrain) => return Ok(terrain),
            None => error!(Syntax, "{} is none of the letters s, f, d and w", quoted(&letter)),
        };
        Err(blame("terrain", cell, error))
    };
    board.cells().iter().zip(&spread.cards).map(of_cell).collect()
}
