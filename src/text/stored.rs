//! What all stored formats share: errors with a place, and a version.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::lenient::json::WholeNumber;
use super::lenient::tidy;
use crate::error::{Error, Result, bail, error};

/// Reads a JSON document of the given kind, such as "record", whose format is at most `newest`.
///
/// The version is read first, so that a newer file is refused as such whatever else has changed.
pub(crate) fn from_json<T: DeserializeOwned>(what: &str, newest: u64, text: &str) -> Result<T> {
    #[derive(Deserialize)]
    #[serde(expecting = "a JSON object")]
    struct Header {
        format: Option<WholeNumber>,
    }
    let text = tidy(text);
    let failed = |cause| json_error(&text, &cause).with_source(cause);
    let header: Header = serde_json::from_str(&text).map_err(failed)?;
    check_format(what, header.format.map_or(1, |format| format.0), newest)?;
    serde_json::from_str(&text).map_err(failed)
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

/// The TOML reader's error, on one line.
pub(crate) fn toml_error(text: &str, cause: &toml::de::Error) -> Error {
    let error = syntax_error(cause.message()).with_source(cause.clone());
    let Some(span) = cause.span() else { return error };
    error.at_offset(text, span.start)
}

/// Another library's message, shortened and without control characters, as it may quote input.
fn syntax_error(message: &str) -> Error {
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
