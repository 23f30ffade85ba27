//! Loading and storing layouts, which belongs with records because a layout may be one.

use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::read::without_title;
use super::{Notes, Record};
use crate::error::Result;
use crate::limits;
use crate::setup::{Layout, LayoutKind};
use crate::text;

impl Layout {
    /// A [built-in](Layout::builtin) layout, or a file that holds a layout, a map or a record.
    ///
    /// A built-in's name comes first: write `./8x8` for a file of that name.
    ///
    /// # Errors
    /// `Setting` for an unknown name, `Read` for a file that cannot be opened, and otherwise as
    /// [`Layout::parse`].
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        let name = path.to_string_lossy();
        match Self::builtin(&name) {
            Err(_) if !text::is_only_a_name(path) => {
                let text = text::read("the layout", path, limits::FILE_BYTES)?;
                let layout = Self::read(&text, path.parent());
                Ok(layout.map_err(|error| error.in_file(path))?.with_name(name))
            }
            builtin => builtin,
        }
    }

    /// Reads the text of a layout, a map or a record, or the name of a built-in layout.
    ///
    /// # Errors
    /// `Syntax` or `Setup`, with line and column, for a bad square or seat, and `Limit` for too
    /// large a grid. For a record, as [`Record::parse`].
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text, None)
    }

    fn read(text: &str, folder: Option<&Path>) -> Result<Self> {
        match without_title(text) {
            Some(json) => Ok(Self::from(&Record::read(&json, folder)?)),
            None => Self::from_grid_text(text)
                .or_else(|error| Self::builtin(&text::tidy(text)).map_err(|_| error)),
        }
    }
}

/// The layout on which every game is this deal, and begins with the record's moves.
impl From<&Record> for Layout {
    fn from(record: &Record) -> Self {
        let deal = record.deal.after(record.moves(), Some(record.game()));
        let mut layout = Self::of(LayoutKind::Position(Box::new(deal)));
        let origin = Notes { agents: Vec::new(), forfeit: None, ..record.notes.clone() };
        layout.origin = (origin != Notes::default()).then_some(origin);
        layout
    }
}

/// A layout inside a result: its name, and either the lines of its file or its record.
#[derive(Serialize, Deserialize)]
struct StoredLayout {
    name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rows: Vec<String>,
    /// The rows of a map that is one cell wide could be those of a layout.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_map: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    record: Option<Record>,
}

impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = self.position().cloned().map(Record::new);
        let rows = if record.is_some() { Vec::new() } else { self.rows() };
        let name = self.name().to_owned();
        let is_map = matches!(self.kind(), LayoutKind::Map(_));
        StoredLayout { name, rows, is_map, record }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Layout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredLayout { name, rows, is_map, record } = StoredLayout::deserialize(deserializer)?;
        let layout = match (record, &rows[..]) {
            (Some(record), _) => Ok(Self::from(&record)),
            (_, [name]) if Self::builtin(name).is_ok() => Self::builtin(name),
            _ => Self::from_rows(&rows, is_map),
        };
        Ok(layout.map_err(de::Error::custom)?.with_name(name))
    }
}
