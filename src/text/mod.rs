//! Reading files and numbers as people really write them, and writing files safely.
//!
//! ```
//! use digit_kings::text;
//!
//! assert_eq!(text::count("100k")?, 100_000);
//! assert_eq!(text::fraction("2%")?, 0.02);
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod decode;
mod number;
mod words;
mod write;

pub use decode::{decode, read};
pub use number::{count, fraction};
pub use write::{check_writable, write};

pub(crate) use number::Decimal;
pub(crate) use words::{nearest, pick, quoted, unknown};
