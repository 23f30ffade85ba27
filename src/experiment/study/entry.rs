//! The keys of a study's file, and the forms that a value may take.

use std::collections::BTreeSet;

use toml::de::DeValue;

use crate::error::{Error, Result, bail, error};
use crate::text;
use crate::{limits, rules};

/// The keys that are not settings of the rules.
#[rustfmt::skip]
pub(super) const KEYS: [&str; 18] = [
    "format", "title", "seed", "grid", "name", "measure", "layouts", "agents", "rivals", "peers",
    "orders", "games", "placements", "placement_games", "tolerance", "rounds", "rules", "settings",
];
/// Other spellings, each with its key.
pub(super) const ALIASES: [(&str, &str); 7] = [
    ("grids", "grid"),
    ("layout", "layouts"),
    ("agent", "agents"),
    ("rival", "rivals"),
    ("peer", "peers"),
    ("order", "orders"),
    ("set", "settings"),
];

/// A TOML value, with its key as the user wrote it and its byte offset.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub word: &'a str,
    pub offset: usize,
    pub value: &'a DeValue<'a>,
    /// The text that the offset is in, if a person wrote it.
    pub source: Option<&'a str>,
}

/// An entry with the key that its word stands for: one of [`KEYS`], or a setting.
pub(super) type Keyed<'a> = (&'static str, Entry<'a>);

impl<'a> Entry<'a> {
    /// Gives an error this entry's line and column or else its key, unless it is in another file.
    pub fn locate<T>(&self, outcome: Result<T>) -> Result<T> {
        let is_located =
            |error: &Error| error.file().is_some() || error.to_string().starts_with(self.word);
        outcome.map_err(|error| match self.source {
            Some(source) => error.at_offset(source, self.offset),
            None if is_located(&error) => error,
            None => error.context(self.word),
        })
    }

    pub fn refuse<T>(&self, cause: &str) -> Result<T> {
        self.locate(Err(error!(Setting, "{cause}")))
    }

    /// The entries of a table, in the file's order. Other values have none.
    pub fn children(&self) -> Vec<Self> {
        let mut children = Vec::new();
        for (key, value) in self.value.as_table().into_iter().flatten() {
            let (word, offset) = (key.get_ref(), key.span().start);
            children.push(Self { word, offset, value: value.get_ref(), ..*self });
        }
        children.sort_by_key(|child| child.offset);
        children
    }

    /// The entries of a table with their keys. A table of settings is replaced by its entries.
    pub fn keyed_children(&self) -> Result<Vec<Keyed<'a>>> {
        let settings = rules::keys().map(|key| (key, key));
        let keys = [&KEYS.map(|key| (key, key))[..], &ALIASES, &settings].concat();
        let mut found: Vec<Keyed<'a>> = Vec::new();
        for child in self.children() {
            match child.locate(text::pick("key", child.word, &keys))? {
                "settings" | "rules" if child.value.is_table() => {
                    for it in child.children() {
                        found.push((it.locate(text::pick("setting", it.word, &settings))?, it));
                    }
                }
                key => found.push((key, child)),
            }
        }
        let mut seen = BTreeSet::new();
        match found.iter().find(|(key, _)| *key != "grid" && !seen.insert(*key)) {
            Some((_, twice)) => twice.refuse(&format!("{} is set twice", twice.word)),
            None => Ok(found),
        }
    }

    /// Whether it is a list of numbers, which for a deck or an order is one value.
    pub fn is_numbers(&self) -> bool {
        self.items().is_ok_and(|items| items.iter().all(|item| item.value.is_integer()))
            && self.value.is_array()
    }

    /// The items of a list, or else the value itself.
    pub fn items(&self) -> Result<Vec<Self>> {
        let Some(list) = self.value.as_array() else { return Ok(vec![*self]) };
        if list.is_empty() {
            bail!(Setting, "the list of {} is empty", self.word);
        }
        self.check_length(list.len())?;
        Ok(list
            .iter()
            .map(|it| Self { value: it.get_ref(), offset: it.span().start, ..*self })
            .collect())
    }

    /// One value, as a command line would give it.
    pub fn text(&self) -> Result<String> {
        let Self { word, value, .. } = self;
        Ok(match value {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => number.to_string().trim_start_matches('+').into(),
            DeValue::Float(number) => number.as_str().into(),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Array(list) if self.is_numbers() => {
                let numbers = list.iter().filter_map(|item| item.get_ref().as_integer());
                numbers.map(ToString::to_string).collect::<Vec<_>>().join(" ")
            }
            _ => bail!(Setting, "{word} takes a single value here, not this {}", value.type_str()),
        })
    }

    pub fn count(&self) -> Result<u64> {
        if self.value.is_array() {
            bail!(Setting, "{} takes a single number, not a list", self.word);
        }
        text::count(&self.text()?).map_err(|error| error.context(self.word))
    }

    /// Reads each item of a list.
    pub fn each<T>(&self, read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for item in self.items()? {
            all.extend(item.locate(item.text().and_then(|text| self.one_or_many(&text, &read)))?);
            self.check_length(all.len())?;
        }
        Ok(all)
    }

    /// As [`Self::each`], where a word may stand for several values and `{ own = NAME }` for one.
    pub fn each_or_own<T>(
        &self,
        read: impl Fn(&str) -> Result<Vec<T>>,
        own: impl Fn(&str) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for item in self.items()? {
            match item.children()[..] {
                [name @ Self { word: "own", .. }] => all.push(own(&name.text()?)?),
                _ => all.extend(item.each(&read)?.into_iter().flatten()),
            }
            self.check_length(all.len())?;
        }
        Ok(all)
    }

    /// Reads text as one value, or failing that as a list without its quotes, like `8x8, 9x6`.
    fn one_or_many<T>(&self, text: &str, read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let whole = match read(text) {
            Ok(value) => return Ok(vec![value]),
            Err(error) => error,
        };
        // After `layouts:`, even a list that is written as TOML arrives as text.
        if let Some(list) = DeValue::parse(text).ok().filter(|list| list.get_ref().is_array()) {
            let items = Entry { value: list.get_ref(), ..*self }.items()?;
            return items.iter().map(|item| read(&item.text()?)).collect();
        }
        let pieces = text::list_items(text);
        self.check_length(pieces.len())?;
        match pieces.first().map(|first| read(first)) {
            Some(Ok(_)) => pieces.into_iter().map(read).collect(),
            _ => Err(whole),
        }
    }

    fn check_length(&self, items: usize) -> Result<()> {
        if items > limits::STUDY_ROWS {
            bail!(Limit, "the list of {} is limited to {} items", self.word, limits::STUDY_ROWS);
        }
        Ok(())
    }
}
