//! The settings of a game, and the values of those that are a choice of words.

#[cfg(feature = "files")]
mod file;
mod kind;
#[cfg(feature = "files")]
mod loose;
mod settings;
mod table;

pub use table::{
    Cards, Conquest, Contest, Passing, Rules, SETTINGS, Scope, Sequence, Setting, Sides, Winner,
};

#[cfg(feature = "files")]
pub(crate) use loose::loose_to_toml;
pub(crate) use settings::keys;
pub(crate) use table::{Placement, Values};
