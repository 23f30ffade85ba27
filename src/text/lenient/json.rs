//! JSON as other programs write it: under a title, and with numbers as floats or strings.

use std::fmt;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::cleanup::{tidy, unquoted};
use super::number::count;
use crate::error::{Result, error};

/// The text with the lines above its JSON blanked, or `None` if no line opens an object.
pub(crate) fn without_title(text: &str) -> Option<String> {
    let text = text.contains('{').then(|| tidy(text))?;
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

/// The squares of a record's row. A comma separates them unless it could be a decimal comma.
pub(crate) fn squares(row: &str) -> impl Iterator<Item = &str> + Clone {
    let row = row.trim();
    let commas = !row.contains([' ', '\t', ';']) || row.contains(", ");
    let is_separator = move |c: char| c.is_whitespace() || c == ';' || (commas && c == ',');
    row.split(is_separator).map(unquoted).filter(|square| !square.is_empty())
}

/// A whole number, which other programs may have written as `7.0` or `"7"`.
pub(crate) struct WholeNumber(pub(crate) u64);

impl<'de> Deserialize<'de> for WholeNumber {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(0))
    }
}

impl Visitor<'_> for WholeNumber {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number")
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        // From 2^53 on, a float may have lost the last digits.
        let whole = (number as u64).min((1 << f64::MANTISSA_DIGITS) - 1);
        let refusal = || E::invalid_value(de::Unexpected::Float(number), &self);
        (whole as f64 == number).then_some(Self(whole)).ok_or_else(refusal)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        count(text).map(Self).map_err(E::custom)
    }
}

/// Reads an optional [`WholeNumber`], for `#[serde(deserialize_with)]`.
pub(crate) fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|WholeNumber(number)| number))
}

/// A list of strings or numbers, as text. It is `None` inside if there are more than `LIMIT`.
pub(crate) struct BoundedList<const LIMIT: usize>(Option<Vec<String>>);

impl<const LIMIT: usize> BoundedList<LIMIT> {
    /// The items of a record's list of `what`, if there are not too many.
    pub(crate) fn items(self, what: &str) -> Result<Vec<String>> {
        self.0.ok_or_else(|| error!(Limit, "the record has more {what} than the limit of {LIMIT}"))
    }
}

impl<'de, const LIMIT: usize> Deserialize<'de> for BoundedList<LIMIT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(None))
    }
}

impl<'de, const LIMIT: usize> Visitor<'de> for BoundedList<LIMIT> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list in square brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        let mut items = Vec::new();
        while let Some(ListItem(item)) = list.next_element()? {
            if items.len() == LIMIT {
                return IgnoredAny.visit_seq(list).map(|_| Self(None));
            }
            items.push(item);
        }
        Ok(Self(Some(items)))
    }
}

struct ListItem(String);

impl<'de> Deserialize<'de> for ListItem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(String::new()))
    }
}

impl Visitor<'_> for ListItem {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row or a move in quotes, or a seat's number")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.to_owned()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self, E> {
        Ok(Self(number.to_string()))
    }
}

/// An object, or `None` for any other value, since other programs use the key for their remarks.
pub(crate) struct ObjectOrRemark<T>(pub(crate) Option<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ObjectOrRemark<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(None)).map(Self)
    }
}

macro_rules! ignored {
    ($($visit:ident: $type:ty),*) => {$(
        fn $visit<E>(self, _: $type) -> Result<Self::Value, E> {
            Ok(None)
        }
    )*};
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectOrRemark<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a remark")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Option<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(Some)
    }

    ignored!(visit_str: &str, visit_bool: bool, visit_u64: u64, visit_i64: i64, visit_f64: f64);

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Option<T>, A::Error> {
        IgnoredAny.visit_seq(list).map(|_| None)
    }
}
