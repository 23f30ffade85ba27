//! Positions and layouts as SVG pictures.
//!
//! A picture is one `<svg>` element that needs no style sheet, script or particular font, so it can
//! be saved as a file or put inside a page or a notebook.
//!
//! ```
//! use digit_kings::report::svg;
//! use digit_kings::{Layout, Record, Rules};
//!
//! let record = Record::parse(r#"{"grid": ["KS@1 4H #", "7C BJ KH@2"], "moves": ["annex b1"]}"#)?;
//! assert!(svg::position(&record).contains("Seat 2 to move"));
//! assert!(svg::layout(&Layout::builtin("8x8")?, &Rules::default())?.starts_with("<svg"));
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod canvas;
pub(super) mod colouring;
pub(super) mod diagram;
mod frame;
pub(super) mod palette;
pub(super) mod plot;
mod position;
mod scale;

pub use diagram::layout;
pub use position::position;
