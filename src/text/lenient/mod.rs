//! All the lenient reading: files as people and spreadsheets really save them.
//!
//! Each part turns loose input into clean text or fields, and keeps its line and column. The strict
//! parser of each format sits with the format's type, and does not guess. The forms that are
//! accepted are those in `docs/formats.md`.
//!
//! | Loose input | Made clean by | Then parsed in |
//! |---|---|---|
//! | bytes | [`decode`], [`tidy`] | |
//! | numbers | [`count`], [`fraction`], [`Decimal`] | |
//! | a layout or a map | [`GridRows`] | `setup::file` |
//! | a strength table | [`table_rows`] | `strength::sheet` |
//! | rules or a study | [`to_toml`], [`list_items`] | `rules::file`, `experiment::study::file` |
//! | a record | [`json`] | `record::read` |

mod cleanup;
mod encoding;
mod fields;
mod grid;
pub(crate) mod json;
mod labels;
mod number;
mod settings;
mod table;

pub use encoding::decode;
pub use number::{count, fraction};

pub(crate) use cleanup::{tidy, unquoted};
pub(crate) use fields::{Row, Separator};
pub(crate) use grid::GridRows;
pub(crate) use number::{Decimal, has_digit_groups};
pub(crate) use settings::{list_items, to_toml};
pub(crate) use table::table_rows;
