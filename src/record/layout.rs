//! A record in place of a layout, and so a layout from any file.

use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Record;
use super::read::without_title;
use crate::error::{Result, bail};
use crate::game::Game;
use crate::setup::{Deal, Kind, Layout, Position};
use crate::text;

/// A longer text is no built-in's name, and is not worth comparing with them.
const LONGEST_NAME: usize = 100;

impl Layout {
    /// A [built-in](Layout::builtin) layout, or a file that holds a layout, a map or a record.
    ///
    /// A built-in's name comes first: write `./8x8` for a file of that name.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        let name = path.to_string_lossy();
        match Self::builtin(&name) {
            Err(_) if !text::is_only_a_name(path) => {
                let layout = Self::read(&text::read(path)?, path.parent());
                Ok(layout.map_err(|error| error.in_file(path))?.with_name(name))
            }
            builtin => builtin,
        }
    }

    /// Reads the text of a layout, a map or a record, or the name of a built-in layout.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text, None)
    }

    fn read(text: &str, folder: Option<&Path>) -> Result<Self> {
        match without_title(text) {
            Some(json) => Ok(Self::from(&Record::read(&json, folder)?)),
            None if text.trim().len() > LONGEST_NAME => Self::from_sheet(text),
            None => Self::from_sheet(text)
                .or_else(|error| Self::builtin(&text::tidy(text)).map_err(|_| error)),
        }
    }
}

/// The layout on which every game is this very deal, and begins with the record's moves.
impl From<&Record> for Layout {
    fn from(record: &Record) -> Self {
        let mut layout = Self::of(Kind::Position(Box::new(Position {
            spread: record.deal.spread().clone(),
            rules: record.end.rules().clone(),
            order: record.deal.order().to_vec(),
            moves: record.moves().into(),
        })));
        layout.doubts.clone_from(&record.doubts);
        if record.end.is_over() {
            layout.doubts.push("the game is over, so no move is left to make".to_owned());
        }
        layout
    }
}

impl Position {
    fn record(&self) -> Result<Record> {
        let Self { spread, rules, order, moves } = self;
        let values = spread.values(rules);
        let start = Game::new(spread.board.clone(), rules, &values, &spread.capitals, order)?;
        Deal::new(spread.clone(), start, 0).after(moves.clone()).map(Record::new)
    }
}

/// A layout inside a result: its name, and either the lines of its file or its record.
#[derive(Serialize, Deserialize)]
struct Stored {
    name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rows: Vec<String>,
    /// The rows of a map that is one cell wide could be those of a layout.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_map: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    record: Option<Record>,
    /// Results repeat these, and must do so wherever the layout is sent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    doubts: Vec<String>,
}

impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = self.position().map(Position::record).transpose();
        let record = record.map_err(ser::Error::custom)?;
        let rows = if record.is_some() { Vec::new() } else { self.rows() };
        let (name, doubts) = (self.name().to_owned(), self.doubts.clone());
        let is_map = matches!(self.kind(), Kind::Map(_));
        Stored { name, rows, is_map, record, doubts }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Layout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { name, rows, is_map, record, doubts } = Stored::deserialize(deserializer)?;
        let layout =
            record.as_ref().map_or_else(|| from_rows(&rows, is_map), |record| Ok(record.into()));
        let mut layout = layout.map_err(de::Error::custom)?.with_name(name);
        layout.doubts = doubts;
        Ok(layout)
    }
}

fn from_rows(rows: &[String], is_map: bool) -> Result<Layout> {
    match rows {
        [] => bail!(Syntax, "a stored layout has rows or a record"),
        [name] if Layout::builtin(name).is_ok() => Layout::builtin(name),
        _ => Layout::from_rows(rows, is_map),
    }
}
