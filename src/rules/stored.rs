//! Settings in JSON and TOML, through serde.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serialize, Serializer};

use super::Rules;
use super::codec::Value;
use super::row::{Setting, Stored};
use super::settings::find;
use crate::error::{Result, bail};
use crate::limits;
use crate::strength::{Measure, Table};
use crate::text;

/// The settings of format 1 are always spelled out, with the round limit in force and a strength
/// table in full. A newer setting is left out while it has its default.
///
/// A [`Measure::Function`] cannot be stored: records and results turn it into a table first.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let defaults = Self::default();
        let is_stored = |(setting, value): &(&Setting<Self>, Value)| {
            setting.stored == Stored::Always || *value != (setting.write)(&defaults)
        };
        // Some formats need the length of a map in advance.
        let stored: Vec<_> = self.values().filter(is_stored).collect();
        serializer.collect_map(stored.into_iter().map(|(setting, value)| (setting.key, value)))
    }
}

/// Every setting as JSON, even one that files leave out at its default.
pub fn every_setting(rules: &Rules) -> serde_json::Result<serde_json::Value> {
    rules.values().map(|(setting, value)| Ok((setting.key, serde_json::to_value(value)?))).collect()
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unset(_) => serializer.serialize_none(),
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Whole(number) => number.serialize(serializer),
            Self::Part(part) => part.serialize(serializer),
            Self::Word(word) => word.serialize(serializer),
            Self::List(list) => list.serialize(serializer),
            Self::Table(table) => serializer.collect_map([("table", TableRows(table))]),
            Self::Function => Err(ser::Error::custom("a strength function cannot be stored")),
        }
    }
}

struct TableRows<'a>(&'a Table);

impl Serialize for TableRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = |(points, strength)| (format!("{points}"), format!("{strength}"));
        serializer.collect_map(self.0.iter().map(text))
    }
}

/// Settings that are left out take their defaults. No file is read, so `table:FILE` is an error.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Entries::deserialize(deserializer)?.rules(None).map_err(de::Error::custom)
    }
}

/// Settings as a file gives them, before their keys and values are checked.
#[derive(Default)]
pub(crate) struct Entries(Vec<(String, Entry)>);

/// A value as a file gives it. Numbers, flags and lists become the text that `Rules::set` takes.
pub(super) enum Entry {
    Text(String),
    Map(Entries),
}

impl Entries {
    /// The default rules with these settings. A table's file is sought in `folder`, if there is one.
    pub(crate) fn rules(&self, folder: Option<&Path>) -> Result<Rules> {
        let (mut rules, mut seen) = (Rules::default(), Vec::new());
        for (key, entry) in &self.0 {
            rules.enter(key, entry, folder, &mut seen)?;
        }
        Ok(rules)
    }

    fn table(&self) -> Result<Table> {
        let rows = match self.0.as_slice() {
            [(key, Entry::Map(rows))] if key.eq_ignore_ascii_case("table") => rows,
            _ => {
                bail!(Setting, r#"strength must be a name or {{"table": {{"19": "10/18", ...}}}}"#)
            }
        };
        let mut table = BTreeMap::new();
        for (points, strength) in &rows.0 {
            let points = text::count(points).map_err(|error| error.context("strength table"))?;
            let Entry::Text(strength) = strength else {
                bail!(Syntax, "the strength of {points} points must be a number or a fraction");
            };
            if table.insert(points, strength.parse()?).is_some() {
                bail!(Syntax, "the strength table lists {points} points twice");
            }
        }
        Ok(table.into_iter().collect())
    }
}

impl Rules {
    /// Changes one setting from a file in which the keys `seen` came earlier.
    pub(super) fn enter(
        &mut self,
        key: &str,
        entry: &Entry,
        folder: Option<&Path>,
        seen: &mut Vec<&'static str>,
    ) -> Result<()> {
        let key = find(key)?.key;
        if seen.contains(&key) {
            bail!(Setting, "{key} is set twice");
        }
        seen.push(key);
        match entry {
            Entry::Text(value) => self.assign(key, value, folder)?,
            Entry::Map(map) if key == "strength" => self.strength = Measure::Table(map.table()?),
            Entry::Map(_) => bail!(Setting, "{key} takes a single value, not a table"),
        }
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Entry::deserialize(deserializer)? {
            Entry::Map(entries) => Ok(entries),
            Entry::Text(_) => Err(de::Error::custom("the rules must be keys with their values")),
        }
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        de::DeserializeSeed::deserialize(
            EntryReader { entries_left: &mut { limits::TABLE_ROWS } },
            deserializer,
        )
    }
}

/// Reads one entry. Nested maps share `entries_left`, so that nesting cannot evade the limit.
struct EntryReader<'a> {
    entries_left: &'a mut usize,
}

impl<'de> de::DeserializeSeed<'de> for EntryReader<'_> {
    type Value = Entry;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Entry, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! as_text {
    ($($visit:ident: $type:ty),*) => {$(
        fn $visit<E>(self, value: $type) -> Result<Entry, E> {
            Ok(Entry::Text(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for EntryReader<'_> {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a setting's value")
    }

    as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E: de::Error>(self) -> Result<Entry, E> {
        self.visit_str("null")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Entry, A::Error> {
        let mut joined = String::new();
        while let Some(entry) =
            list.next_element_seed(EntryReader { entries_left: self.entries_left })?
        {
            match entry {
                Entry::Text(item) if item.len() <= 40 => joined.extend([&item, " "]),
                _ => return Err(de::Error::custom("a list here holds plain values only")),
            }
        }
        Ok(Entry::Text(joined))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entry, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key()? {
            *self.entries_left = self.entries_left.checked_sub(1).ok_or_else(|| {
                let limit = limits::TABLE_ROWS;
                de::Error::custom(format_args!(
                    "the rules have more entries than the limit of {limit}"
                ))
            })?;
            entries
                .push((key, map.next_value_seed(EntryReader { entries_left: self.entries_left })?));
        }
        entries.shrink_to_fit();
        Ok(Entry::Map(Entries(entries)))
    }
}
