//! Reading files leniently, writing them safely, and matching the words that users type.
//!
//! ```
//! use digit_kings::internal::text;
//!
//! assert_eq!(text::count("100k")?, 100_000);
//! assert_eq!(text::fraction("2%")?, 0.02);
//! # Ok::<(), digit_kings::Error>(())
//! ```

pub(crate) mod lenient;
mod read;
mod stored;
mod words;
mod write;

pub use lenient::{count, decode, fraction};
pub use write::{check_writable, make_folder, write};

pub(crate) use lenient::{Decimal, unquoted};
pub(crate) use read::{is_only_a_name, read, read_up_to};
pub(crate) use stored::{check_format, from_json, json_error, stored_as_text, toml_error};
pub(crate) use words::{is_like, pick, quoted, unknown};
pub(crate) use write::{failure as write_failure, followed};
