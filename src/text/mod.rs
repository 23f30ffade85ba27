//! Reading files leniently, writing them safely, and matching the words that users type.
//!
//! ```
//! use digit_kings::internal::text;
//!
//! assert_eq!(text::count("100k")?, 100_000);
//! assert_eq!(text::fraction("2%")?, 0.02);
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod durable;
mod inputs;
mod keep;
pub(crate) mod lenient;
mod outputs;
mod paths;
mod read;
mod stored;
mod words;
mod write;

pub use inputs::{Input, note_input, track_inputs};
pub use keep::write_keeping;
pub use lenient::{count, decode, fraction};
pub use outputs::Outputs;
pub use paths::{has_extension, is_same_file, is_stream};
pub use write::{check_writable, make_folder, write};

pub(crate) use durable::sync;
pub(crate) use lenient::{Decimal, unquoted};
pub(crate) use paths::{canonical, open_stream};
pub(crate) use read::{is_only_a_name, read, read_up_to};
pub(crate) use stored::{check_format, from_json, json_error, stored_as_text, toml_error};
pub(crate) use words::{is_like, pick, quoted, unknown};
pub(crate) use write::failure as write_failure;
#[cfg(feature = "report")]
pub(crate) use write::remove;
