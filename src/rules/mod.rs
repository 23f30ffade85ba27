//! The settings of a game.

mod choices;
mod codec;
mod file;
mod settings;
mod table;

pub use choices::{Cards, Conquest, Contest, Passing, Placement, Sequence, Sides, Values, Winner};
pub use table::{Rules, SETTINGS, Scope, Setting};

pub(crate) use file::loose_to_toml;
pub(crate) use settings::keys;
