//! What the `kings` program, the Python package and the project's tools need beyond the API.
//!
//! They are built with the very same version of the crate. Nothing here is stable.

#[cfg(fuzzing)]
pub use crate::agents::bot::read_bot_reply;
#[cfg(feature = "report")]
pub use crate::report::{
    escape::{printable, shell_word},
    games::{Bench, Layouts, Perft, Start, Strengths},
    html::board::BoardData,
    html::replay::{ReplayData, ReviewedMove},
};
pub use crate::rules::{SETTINGS, Scope, Setting};

pub use crate::text;

/// What the browser app's Play screen needs.
pub mod play {
    pub use crate::setup::{Laying, Spot};
}
