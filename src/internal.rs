//! What the `kings` program, the Python package and the project's tools need beyond the API.
//!
//! They are built with the very same version of the crate. Nothing here is stable.

use crate::error::Result;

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

/// Writes a layout to a file, as CSV if the name ends in `.csv`.
pub fn save_layout(layout: &crate::setup::Layout, path: &std::path::Path) -> Result<()> {
    layout.save(path)
}

/// The contents of a rules file, as CSV if its name ends in `.csv`.
pub fn rules_file(rules: &crate::rules::Rules, name: &std::path::Path) -> Result<String> {
    rules.file_contents(name)
}

pub use crate::text;

/// Training the network of `expert`.
pub mod training {
    pub use crate::agents::expert::training::{Start, Trainer};
}

/// What the browser app's Play screen needs.
pub mod play {
    pub use crate::setup::{Laying, Spot};
}
