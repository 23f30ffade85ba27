//! What the `kings` program, the Python package and the project's tools need beyond the API.
//!
//! They are built with the very same version of the crate. Nothing here is stable.

#[cfg(fuzzing)]
pub use crate::agents::bot::read_bot_reply;
pub use crate::agents::mcts::train;
#[cfg(feature = "report")]
pub use crate::report::{
    bench::Bench,
    layouts::Layouts,
    perft::Perft,
    safe::{printable, shell_word},
    start::Start,
    strengths::Strengths,
    thought::Thought,
};

/// Files and numbers as people write them.
pub mod text {
    pub use crate::text::{check_writable, count, decode, fraction, make_folder, write};
}
