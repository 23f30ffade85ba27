//! What the `kings` program, the Python package and the project's tools need beyond the API.
//!
//! They are built with the very same version of the crate. Nothing here is stable.

#[cfg(fuzzing)]
pub use crate::agents::bot::read_bot_reply;
pub use crate::agents::kinds::agent_help;
pub use crate::agents::mcts::train;
#[cfg(feature = "report")]
pub use crate::report::{
    escape::{printable, shell_word},
    games::{Bench, Layouts, Perft, Start, Strengths, Thought},
    html::board::BoardData,
    html::replay::{ReplayData, ReviewedMove},
    results::training::Training,
};
pub use crate::rl::encoding::{pickle_encoding, unpickle_encoding};
pub use crate::rl::games::{BatchGames, StepArrays};
pub use crate::rules::{SETTINGS, Scope, Setting};

pub use crate::text;

/// Training the network of `expert`.
pub mod training {
    pub use crate::agents::expert::training::{Start, Trainer};
}

/// What the browser app's Play screen needs.
pub mod play {
    pub use crate::setup::{Laying, Spot};
}
