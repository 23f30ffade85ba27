//! Numbers and files as people write them, for a program that takes the same input as `kings`.
//!
//! ```
//! use digit_kings::text;
//!
//! assert_eq!(text::count("100k")?, 100_000);
//! assert_eq!(text::fraction("2%")?, 0.02);
//! # Ok::<(), digit_kings::Error>(())
//! ```

// What the formats share is here. Each format's own parser sits with its type.

#[cfg(feature = "files")]
mod entries;
mod fields;
mod json;
mod number;
mod read;
mod words;
#[cfg(feature = "files")]
mod write;

#[cfg(feature = "files")]
pub use write::*;
pub use {number::*, read::*};

#[cfg(feature = "files")]
pub(crate) use entries::*;
pub(crate) use {fields::*, json::*, words::*};
