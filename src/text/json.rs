//! Reading JSON: errors with a place, the version of a format, and values as people write them.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess};

use super::number::count;
use super::words::quoted;
use crate::error::{Error, Result, bail, error};
use crate::limits;

/// Reads a JSON document that the program wrote, of a kind such as "result" and a format of at most
/// `newest`.
///
/// The version is read first, so that a newer file is refused as such whatever else has changed.
pub(crate) fn from_json<T: DeserializeOwned>(what: &str, newest: u64, text: &str) -> Result<T> {
    #[derive(Deserialize)]
    #[serde(expecting = "a JSON object")]
    struct Header {
        format: Option<u64>,
    }
    check_format(what, parse_json::<Header>(text)?.format.unwrap_or(1), newest)?;
    parse_json(text)
}

/// Deserializes JSON, with the line and column of an error.
pub(crate) fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| json_error(text, &cause).with_source(cause))
}

/// Refuses a file whose format this release does not know.
pub(crate) fn check_format(what: &str, format: u64, newest: u64) -> Result<()> {
    if format == 0 {
        bail!(Syntax, "there is no {what} format 0; the first is 1");
    }
    if format > newest {
        bail!(
            Version,
            "this {what} is in format {format}, from a newer version of digit-kings; version {} \
             reads up to format {newest}",
            env!("CARGO_PKG_VERSION")
        );
    }
    Ok(())
}

/// The JSON reader's error, with its column counted in characters.
pub(crate) fn json_error(text: &str, cause: &serde_json::Error) -> Error {
    let (line, bytes) = (cause.line(), cause.column());
    let message = cause.to_string();
    let message =
        message.strip_suffix(&format!(" at line {line} column {bytes}")).unwrap_or(&message);
    let error = match message {
        _ if cause.is_eof() => {
            error!(Syntax, "the JSON ends too soon; the file may have been cut short")
        }
        "trailing characters" => error!(
            Syntax,
            "more follows the end of the JSON; of a file with a game on each line, take one line"
        ),
        "recursion limit exceeded" => {
            error!(Limit, "the JSON is nested deeper than the limit of 127")
        }
        _ => syntax_error(message),
    };
    let Some(row) = line.checked_sub(1).and_then(|index| text.split('\n').nth(index)) else {
        return error;
    };
    error.at(line, row.char_indices().take_while(|&(at, _)| at < bytes).count().max(1))
}

/// Another library's message, shortened and without control characters, as it may quote input.
pub(super) fn syntax_error(message: &str) -> Error {
    let shown = message.chars().take(400).map(|c| if c.is_control() { ' ' } else { c });
    error!(Syntax, "{}", shown.collect::<String>())
}

/// Gives a type the serde form of its `Display` and `FromStr`.
macro_rules! stored_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(reader)?
                    .parse()
                    .map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use stored_as_text;

/// A value of JSON or TOML that a person or another program wrote, before its type is checked.
///
/// Unlike `serde_json::Value` it keeps a key that is given twice, and its size is limited.
#[derive(Debug)]
pub(crate) enum Loose {
    Null,
    /// A string, an integer or a flag.
    Text(String),
    Float(f64),
    List(Vec<Loose>),
    Map(LooseMap),
}

/// Keys and their values, in the order of the file.
#[derive(Debug, Default)]
pub(crate) struct LooseMap(pub(crate) Vec<(String, Loose)>);

impl Loose {
    /// A single value as text, so that `7`, `7.0` and `"7"` are alike.
    pub(crate) fn text(self) -> Result<String> {
        match self {
            Self::Null => Ok("null".to_owned()),
            Self::Text(text) => Ok(text),
            Self::Float(number) => Ok(number.to_string()),
            Self::List(_) | Self::Map(_) => bail!(Syntax, "plain values only belong here"),
        }
    }

    /// A whole number, in any spelling that [`count`] takes.
    pub(crate) fn whole(self) -> Result<u64> {
        match self {
            Self::Float(number) if number >= (1u64 << f64::MANTISSA_DIGITS) as f64 => {
                bail!(Syntax, "{number:e} has lost its last digits; write it as a whole number")
            }
            other => count(&other.text()?),
        }
    }

    /// The items of a list of at most `limit` plain values, as text.
    pub(crate) fn texts(self, limit: usize) -> Result<Vec<String>> {
        let Self::List(items) = self else {
            bail!(Syntax, "a list in square brackets belongs here")
        };
        if items.len() > limit {
            bail!(Limit, "the list has more items than the limit of {limit}");
        }
        items.into_iter().map(Self::text).collect()
    }

    pub(crate) fn map(self) -> Result<LooseMap> {
        let Self::Map(map) = self else { bail!(Syntax, "keys with their values belong here") };
        Ok(map)
    }
}

impl LooseMap {
    /// Removes `key`, in any letter case, and reads its value. A null is a key left out.
    pub(crate) fn take<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(Loose) -> Result<T>,
    ) -> Result<Option<T>> {
        let found = self.0.extract_if(.., |(name, _)| name.trim().eq_ignore_ascii_case(key));
        let mut values = found.map(|it| it.1).filter(|value| !matches!(value, Loose::Null));
        match (values.next(), values.next()) {
            (value, None) => value.map(read).transpose().map_err(|error| error.context(key)),
            _ => bail!(Syntax, "the key {} is given twice", quoted(key)),
        }
    }
}

impl<'de> Deserialize<'de> for Loose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        LooseReader { values_left: limits::LOOSE_VALUES }.deserialize(deserializer)
    }
}

/// Reads a value, and counts all that it holds against the limit.
struct LooseReader {
    values_left: usize,
}

impl<'de> DeserializeSeed<'de> for &mut LooseReader {
    type Value = Loose;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Loose, D::Error> {
        self.values_left = self.values_left.checked_sub(1).ok_or_else(|| {
            let limit = limits::LOOSE_VALUES;
            de::Error::custom(format_args!("there are more values than the limit of {limit}"))
        })?;
        deserializer.deserialize_any(self)
    }
}

macro_rules! as_text {
    ($($visit:ident: $type:ty),*) => {$(
        fn $visit<E>(self, value: $type) -> Result<Loose, E> {
            Ok(Loose::Text(value.to_string()))
        }
    )*};
}

impl<'de> de::Visitor<'de> for &mut LooseReader {
    type Value = Loose;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_str: &str);

    fn visit_f64<E>(self, number: f64) -> Result<Loose, E> {
        Ok(Loose::Float(number))
    }

    fn visit_unit<E>(self) -> Result<Loose, E> {
        Ok(Loose::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Loose, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(&mut *self)? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Loose::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Loose, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key()? {
            entries.push((key, map.next_value_seed(&mut *self)?));
        }
        entries.shrink_to_fit();
        Ok(Loose::Map(LooseMap(entries)))
    }
}
