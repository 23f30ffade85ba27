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
mod number;
mod read;
#[cfg(feature = "files")]
mod settings;
mod words;
#[cfg(feature = "files")]
mod write;

pub use number::*;
pub use read::*;
#[cfg(feature = "files")]
pub use write::*;

#[cfg(feature = "files")]
pub(crate) use settings::*;
pub(crate) use {fields::*, grid::*, json::*, words::*};
