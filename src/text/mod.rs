//! Numbers and files as people write them, for a program that takes the same input as `kings`.
//!
//! ```
//! use digit_kings::text;
//!
//! assert_eq!(text::count("100k")?, 100_000);
//! assert_eq!(text::fraction("2%")?, 0.02);
//! # Ok::<(), digit_kings::Error>(())
//! ```

// All lenient reading is here. Each part turns loose input into clean fields or text and keeps
// their lines and columns. The strict parser of a format sits with the format's type.

mod fields;
mod grid;
mod json;
#[cfg(feature = "files")]
mod keep;
mod number;
mod read;
#[cfg(feature = "files")]
mod settings;
mod words;
#[cfg(feature = "files")]
mod write;

#[cfg(feature = "files")]
pub use keep::write_keeping;
#[cfg(feature = "files")]
pub(crate) use keep::{inherit_permissions, set_aside};
pub use number::{count, fraction};
pub use read::{Input, decode, note_input, track_inputs};
#[cfg(feature = "files")]
pub use write::{
    Outputs, check_writable, has_extension, is_same_file, is_stream, make_folder, write,
};

pub(crate) use fields::{Row, Separator};
pub(crate) use grid::GridRows;
pub(crate) use json::{
    Loose, LooseMap, check_format, from_json, json_error, parse_json, stored_as_text,
};
pub(crate) use number::{Decimal, has_digit_groups, refuse_plus, without_thousands};
pub(crate) use read::{is_only_a_name, read, read_up_to};
#[cfg(feature = "files")]
pub(crate) use settings::{list_items, to_toml, toml_error};
pub(crate) use words::{is_like, pick, quoted, tidy, unknown, unquoted};
#[cfg(feature = "files")]
pub(crate) use write::remove;
#[cfg(feature = "files")]
pub(crate) use write::{canonical, open_stream, sync, write_failure};
