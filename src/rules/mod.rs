//! The settings of a game.

mod choices;
mod codec;
mod file;
mod row;
mod settings;
mod stored;
mod table;

pub use choices::{Cards, Conquest, Contest, Passing, Placement, Sequence, Sides, Values, Winner};
pub use table::Rules;

pub(crate) use settings::{keys, loose_to_toml};
pub(crate) use stored::Entries;

/// The table of settings, which [`crate::internal`] exports.
pub(crate) mod rows {
    pub use super::row::{Scope, Setting};
    pub use super::stored::every_setting;
    pub use super::table::SETTINGS;
}
