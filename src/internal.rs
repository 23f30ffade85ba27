//! What the `kings` program, the Python package and the project's tools need beyond the API.
//!
//! They are built with the very same version of the crate. Nothing here is stable.

use crate::error::Result;
use crate::experiment::Study;

#[cfg(fuzzing)]
pub use crate::agents::bot::read_bot_reply;
pub use crate::agents::kinds::agent_help;
pub use crate::agents::mcts::train;
pub use crate::experiment::balance::parse_squares;
pub use crate::experiment::study::StudyObjects;
#[cfg(feature = "report")]
pub use crate::report::{
    escape::{printable, shell_word},
    games::{Bench, Layouts, Perft, Start, Strengths, Thought},
    html::board::BoardData,
    html::replay::{ReplayData, ReviewedMove},
    results::{study::folder::study_files, training::Training},
};
pub use crate::rl::encoding::{pickle_encoding, unpickle_encoding};
pub use crate::rl::games::{BatchGames, StepArrays};
pub use crate::rules::{SETTINGS, Scope, Setting};

/// A study with all the files that it names, as one text for this very version of the crate.
pub fn pack(study: &Study) -> Result<String> {
    study.pack()
}

/// Reads the text of [`pack`].
pub fn unpack(packed: &str) -> Result<Study> {
    Study::unpack(packed)
}

/// Reads a study that a program wrote, with a key on each line and placeholders for its `objects`.
pub fn parse_study(toml: &str, objects: StudyObjects) -> Result<Study> {
    Study::parse_generated(toml, objects)
}

/// Supplies the next of the agents that a study has [placeholders](StudyObjects) for.
pub fn own_agent(study: Study, agent: impl crate::agents::AgentFactory + 'static) -> Study {
    study.own_agent(agent)
}

/// The warning of a search whose answer no searching agent has checked.
pub fn balance_warning(result: &crate::experiment::BalanceResult) -> Option<&'static str> {
    result.warning()
}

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
