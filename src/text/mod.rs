//! Reading files and numbers as people really write them, and writing files safely.
//!
//! ```
//! use digit_kings::internal::text;
//!
//! assert_eq!(text::count("100k")?, 100_000);
//! assert_eq!(text::fraction("2%")?, 0.02);
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod decode;
mod number;
mod sheet;
mod stored;
mod words;
mod write;

pub use decode::decode;
pub use number::{count, fraction};
pub use write::{check_writable, make_folder, write};

pub(crate) use decode::{is_only_a_name, position, read, read_up_to, tidy};
pub(crate) use number::{Decimal, is_grouped, without_thousands};
pub(crate) use sheet::{Row, Separator, unquoted};
pub(crate) use stored::{Whole, check_format, from_json, json_error, stored_as_text, toml_error};
pub(crate) use words::{is_like, pick, quoted, unknown};
pub(crate) use write::{failure as write_failure, followed};
