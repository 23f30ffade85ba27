//! Writing a record as JSON.

use std::path::Path;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{FORMAT, Notes, Record};
use crate::error::Result;
use crate::text;

impl Record {
    /// The record as JSON for a person to read, with a line for each setting, row and move.
    ///
    /// Every setting is spelled out, a strength table too, so that it outlives a change of defaults.
    pub fn to_json(&self) -> String {
        let pretty = serde_json::to_string_pretty(self).expect(ALWAYS_JSON);
        let (mut json, mut in_numbers) = (String::with_capacity(pretty.len()), false);
        // A list of numbers, such as the turn order, reads better on one line.
        for line in pretty.lines() {
            let is_number = line.trim_start().starts_with(|c: char| c.is_ascii_digit());
            let gap = match (in_numbers, is_number) {
                (false, false) if !json.is_empty() => "\n",
                (true, true) => " ",
                _ => "",
            };
            json.extend([gap, if in_numbers || is_number { line.trim_start() } else { line }]);
            in_numbers = is_number;
        }
        json
    }

    /// The same JSON on one line.
    pub fn to_json_line(&self) -> String {
        serde_json::to_string(self).expect(ALWAYS_JSON)
    }

    /// Writes [the JSON](Record::to_json) to a file. Whatever happens, the file holds its old
    /// contents or the new.
    ///
    /// # Errors
    /// `Write`, which names the file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        text::write(path, self.to_json() + "\n")
    }
}

const ALWAYS_JSON: &str = "keys are strings, and a strength function is stored as a table";

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tableau = self.deal.tableau();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", &FORMAT)?;
        if self.notes != Notes::default() {
            map.serialize_entry("notes", &self.notes)?;
        }
        map.serialize_entry("rules", self.end.rules())?;
        map.serialize_entry("order", self.deal.order())?;
        map.serialize_entry("grid", &tableau.rows(false))?;
        if let Some(rows) = tableau.terrain_rows() {
            map.serialize_entry("terrain", &rows)?;
        }
        map.serialize_entry("moves", &self.moves)?;
        if let Some(ending) = &self.ending {
            map.serialize_entry("ending", ending)?;
        }
        map.end()
    }
}
