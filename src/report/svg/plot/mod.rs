//! Statistical plots. They take numbers and labels, and know nothing of the game.
//!
//! All have the same width, at which their text is readable on a phone. Each carries its own title,
//! so that it makes sense when saved as a file.

mod canvas;
mod histogram;
mod intervals;
mod matrix;
mod scale;
mod strips;
mod trend;

pub(crate) use histogram::Histogram;
pub(crate) use intervals::{Intervals, Row, gaps};
pub(crate) use matrix::{Entry, matrix};
pub(crate) use scale::{Unit, percent};
pub(crate) use strips::{Strip, Strips};
pub(crate) use trend::{Series, Trend};
