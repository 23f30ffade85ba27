//! The entries of a TOML file, each with its place for an error.

use toml::de::{DeTable, DeValue};

use super::json::{check_format, syntax_error};
use super::number::count;
use super::words::{normalised, unquoted};
use crate::error::{Error, Result, bail, error};

/// A TOML value, with its key as the user wrote it and its byte offset.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) word: &'a str,
    pub(crate) offset: usize,
    pub(crate) value: &'a DeValue<'a>,
    /// The text that the offset is in, if a person wrote it.
    source: Option<&'a str>,
}

impl<'a> Entry<'a> {
    pub(crate) fn root(value: &'a DeValue<'a>, source: Option<&'a str>) -> Self {
        Self { word: "", offset: 0, value, source }
    }

    /// Refuses a `format` above `newest`. Call it first, since a newer format may have other keys.
    pub(crate) fn check_format(&self, what: &str, newest: u64) -> Result<()> {
        let mut formats = self.children().into_iter().filter(|it| normalised(it.word) == "format");
        formats.try_for_each(|it| it.locate(it.count().and_then(|n| check_format(what, n, newest))))
    }

    /// Gives an error this entry's line and column or else its key, unless it is in another file.
    pub(crate) fn locate<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| match self.source {
            Some(source) => error.at_offset(source, self.offset),
            None if error.file().is_some() || error.to_string().starts_with(self.word) => error,
            None => error.context(self.word),
        })
    }

    /// An error at this entry.
    pub(crate) fn refuse<T>(&self, cause: &str) -> Result<T> {
        self.locate(Err(error!(Setting, "{cause}")))
    }

    /// The entries of a table, in the file's order. Other values have none.
    pub(crate) fn children(&self) -> Vec<Self> {
        let mut children = Vec::new();
        for (key, value) in self.value.as_table().into_iter().flatten() {
            let (word, offset) = (key.get_ref(), key.span().start);
            children.push(Self { word, offset, value: value.get_ref(), ..*self });
        }
        children.sort_by_key(|child| child.offset);
        children
    }

    /// Whether the value is a list of numbers, which for a deck or an order is one value.
    pub(crate) fn is_numbers(&self) -> bool {
        let is_number = |item: &toml::Spanned<DeValue<'_>>| item.get_ref().is_integer();
        self.value.as_array().is_some_and(|list| !list.is_empty() && list.iter().all(is_number))
    }

    /// The items of a list, or else the value itself.
    pub(crate) fn items(&self) -> Result<Vec<Self>> {
        let Some(list) = self.value.as_array() else { return Ok(vec![*self]) };
        if list.is_empty() {
            bail!(Setting, "the list of {} is empty", self.word);
        }
        let items =
            list.iter().map(|it| Self { value: it.get_ref(), offset: it.span().start, ..*self });
        Ok(items.collect())
    }

    /// One value, as a command line would give it.
    pub(crate) fn text(&self) -> Result<String> {
        let Self { word, value, .. } = self;
        Ok(match value {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.as_str().into(),
            DeValue::Boolean(flag) => flag.to_string(),
            _ if self.is_numbers() => {
                self.items()?.iter().map(Self::text).collect::<Result<Vec<_>>>()?.join(" ")
            }
            _ => bail!(Setting, "{word} takes a single value here, not this {}", value.type_str()),
        })
    }

    pub(crate) fn count(&self) -> Result<u64> {
        if self.value.is_array() {
            bail!(Setting, "{} takes a single number, not a list", self.word);
        }
        count(&self.text()?).map_err(|error| error.context(self.word))
    }
}

/// The items of a list that was typed without quotes, such as `8x8, 9x6`.
pub(crate) fn list_items(text: &str) -> Vec<&str> {
    // Where semicolons or tabs separate the items, a comma belongs to an item.
    let separators = if text.contains([';', '\t']) { &[';', '\t'][..] } else { &[','] };
    let items = text.trim().trim_matches(['[', ']']).split(separators).map(unquoted);
    items.filter(|item| !item.is_empty()).collect()
}

pub(crate) fn parse_toml(text: &str) -> Result<DeValue<'_>> {
    let table = DeTable::parse(text).map_err(|cause| toml_error(text, &cause))?;
    Ok(DeValue::Table(table.into_inner()))
}

/// The TOML reader's error, on one line.
pub(crate) fn toml_error(text: &str, cause: &toml::de::Error) -> Error {
    let error = syntax_error(cause.message()).with_source(cause.clone());
    let Some(span) = cause.span() else { return error };
    error.at_offset(text, span.start)
}
