//! A key of a study file with its value, and the forms that a value may take.

use toml::de::{DeTable, DeValue};

use crate::error::{Result, bail};
use crate::limits;
use crate::text;

/// A value, with its key as the user wrote it and its byte offset in the file.
#[derive(Clone, Copy)]
pub(super) struct TomlEntry<'a> {
    pub word: &'a str,
    pub offset: usize,
    value: &'a DeValue<'a>,
    toml: &'a str,
}

impl<'a> TomlEntry<'a> {
    /// The entries of a table, in the file's order.
    pub(super) fn all(toml: &'a str, table: &'a DeTable<'a>) -> Vec<Self> {
        let mut entries = Vec::new();
        for (key, value) in table {
            let (word, offset) = (key.get_ref(), key.span().start);
            entries.push(Self { word, offset, value: value.get_ref(), toml });
        }
        entries.sort_by_key(|entry| entry.offset);
        entries
    }

    /// Gives an error this entry's line and column, unless it is in another file.
    pub(super) fn locate<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| error.at_offset(self.toml, self.offset))
    }

    /// The entries of a table. Other values have none.
    pub(super) fn children(&self) -> Vec<Self> {
        self.value.as_table().map_or(Vec::new(), |table| Self::all(self.toml, table))
    }

    pub(super) fn is_table(&self) -> bool {
        self.value.is_table()
    }

    /// Whether it is a list of numbers, which for a deck or an order is one value.
    pub(super) fn is_numbers(&self) -> bool {
        let are_numbers =
            |list: &[_]| list.iter().map(toml::Spanned::get_ref).all(DeValue::is_integer);
        self.value.as_array().is_some_and(|list| !list.is_empty() && are_numbers(list))
    }

    /// The items of a list, or else the value itself.
    pub(super) fn items(&self) -> Result<Vec<Self>> {
        let Some(list) = self.value.as_array() else { return Ok(vec![*self]) };
        if list.is_empty() {
            bail!(Setting, "the list of {} is empty", self.word);
        }
        self.check_length(list.len())?;
        let items = list.iter().map(|item| (item.get_ref(), item.span().start));
        Ok(items.map(|(value, offset)| Self { value, offset, ..*self }).collect())
    }

    /// The tables of `[[key]]`, or the one of `[key]`.
    pub(super) fn tables(&self) -> Result<Vec<Self>> {
        let items = self.items()?;
        if !items.iter().all(Self::is_table) {
            bail!(Syntax, "a grid begins with a line [[grid]], and its keys follow");
        }
        Ok(items)
    }

    /// One value, as a command line would give it.
    pub(super) fn text(&self) -> Result<String> {
        Ok(match self.value {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => number.to_string().trim_start_matches('+').into(),
            DeValue::Float(number) => number.as_str().into(),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Array(list) if self.is_numbers() => {
                let numbers = list.iter().filter_map(|item| item.get_ref().as_integer());
                numbers.map(ToString::to_string).collect::<Vec<_>>().join(" ")
            }
            other => bail!(
                Setting,
                "{} takes a single value here, not this {}",
                self.word,
                other.type_str()
            ),
        })
    }

    pub(super) fn count(&self) -> Result<u64> {
        if self.value.is_array() {
            bail!(Setting, "{} takes a single number, not a list", self.word);
        }
        text::count(&self.text()?).map_err(|error| error.context(self.word))
    }

    /// Reads each item of a list.
    pub(super) fn each<T>(&self, read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for item in self.items()? {
            all.extend(item.locate(item.text().and_then(|text| self.one_or_many(&text, &read)))?);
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
            let items = TomlEntry { value: list.get_ref(), ..*self }.items()?;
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
