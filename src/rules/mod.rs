//! The settings of a game.

mod choices;
mod codec;
#[cfg(feature = "files")]
mod file;
mod settings;
mod table;

pub use choices::{Cards, Conquest, Contest, Passing, Placement, Sequence, Sides, Values, Winner};
pub use table::{Rules, SETTINGS, Scope, Setting};

#[cfg(feature = "files")]
pub(crate) use file::loose_to_toml;
pub(crate) use settings::keys;
