//! Parsing a record, which is checked square by square and move by move.

use std::path::Path;

use serde::{Deserialize, Deserializer, de};

use super::document::RecordJson;
use super::{FORMAT, Record};
use crate::cards::Card;
use crate::error::{Error, Result, bail, error};
use crate::game::Game;
use crate::grid::Cell;
use crate::limits;
use crate::setup::{Deal, Order, Square, Tableau, Terrain};
use crate::text::lenient::json::{squares, without_title};
use crate::text::{self, quoted};

impl Record {
    /// Reads a record file in any usual encoding.
    ///
    /// # Errors
    /// `Read` if it cannot be opened, and otherwise as [`Record::parse`]. They name the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        text::note_input("the record", path);
        Self::read(&text::read(path)?, path.parent()).map_err(|error| error.in_file(path))
    }

    /// Reads a record from its text.
    ///
    /// # Errors
    /// `Syntax`, `Setting` or `Setup` for bad JSON, rules or squares, `IllegalMove` with the move's
    /// number, `Version` or `Limit`. No file is read, so `table:FILE` is an error.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text, None)
    }

    /// A strength table that the rules name is looked for in `folder`, if there is one.
    pub(super) fn read(text: &str, folder: Option<&Path>) -> Result<Self> {
        let Some(json) = without_title(text) else {
            bail!(Syntax, r#"this is not a record, which is JSON such as {{"grid": [...]}}"#);
        };
        Self::from_document(text::from_json("record", FORMAT, &json)?, folder)
    }

    fn from_document(document: RecordJson, folder: Option<&Path>) -> Result<Self> {
        text::check_format("record", document.format.as_ref().map_or(FORMAT, |f| f.0), FORMAT)?;
        let file_warnings = document.file_warnings();
        let rules = document.rules.unwrap_or_default().rules(folder);
        let rules = rules.map_err(|error| error.context("rules"))?;
        let Some(grid) = document.grid else {
            bail!(Syntax, r#"this is not a record: it has no "grid""#);
        };
        let mut tableau = tableau(&grid.items("rows")?)?;
        if let Some(rows) = document.terrain {
            tableau.terrain = Some(terrain(&rows.items("rows of terrain")?, &tableau)?.into());
        }
        let order = match document.order {
            Some(seats) => {
                let seats: Result<_> =
                    seats.items("seats")?.iter().map(|seat| seat.trim().parse()).collect();
                Order::List(seats.map_err(|error| error.context("order"))?)
            }
            None => Order::Fixed,
        };
        let turns = order.turns(&tableau.board, &tableau.capitals);
        tableau.check_jokers(&rules)?;
        let values = tableau.values(&rules);
        let start = Game::new(tableau.board.clone(), &rules, &values, &tableau.capitals, &turns)?;

        let mut record = Self::new(Deal::new(tableau, start, 0));
        let moves = document.moves.map_or(Ok(Vec::new()), |moves| moves.items("moves"))?;
        for (number, step) in (1..).zip(moves) {
            let numbered = |error: Error| error.context(format_args!("move {number}"));
            record.push(step.parse().map_err(numbered)?)?;
        }
        let stop = document.ending.and_then(|ending| ending.0);
        let ending = stop.map_or(Ok(None), |stop| stop.ending(turns.len()));
        if let Some(ending) = ending.map_err(|error| error.context("ending"))? {
            record.set_ending(ending);
        }
        record.notes = document.notes.and_then(|notes| notes.0).unwrap_or_default();
        Ok(Self { file_warnings, ..record })
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_document(RecordJson::deserialize(deserializer)?, None).map_err(de::Error::custom)
    }
}

/// Places an error in the `grid` or the `terrain`.
fn locate(key: &str, cell: Cell, error: Error) -> Error {
    error.context(format_args!("{key} row {}, column {}", cell.row() + 1, cell.column() + 1))
}

fn tableau(grid: &[String]) -> Result<Tableau> {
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
            return Err(locate("grid", Cell::new(row, count.min(width)), error));
        }
        for (column, text) in squares(text).enumerate() {
            let cell = Cell::new(row, column);
            let square = text.parse().map_err(|error| locate("grid", cell, error))?;
            cells.extend((square != Square::Hole).then_some((cell, square)));
        }
    }
    let tableau = Tableau::new((width, height), &cells, |cell, error| locate("grid", cell, error))?;
    if tableau.capitals.len() < 2 {
        bail!(Setup, "a game needs at least two seats; mark each capital with @, as in 19@1");
    }
    Ok(tableau)
}

fn terrain(rows: &[String], tableau: &Tableau) -> Result<Vec<Terrain>> {
    let board = &tableau.board;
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
        Err(locate("terrain", cell, error))
    };
    board.cells().iter().zip(&tableau.cards).map(of_cell).collect()
}
