//! Alex Hart's games Kings and Empires, under reconstructed rules.

mod error;
mod limits;

pub mod text;

pub mod cards;
pub mod strength;

pub mod rules;

pub mod stats;

pub use error::{Error, ErrorKind, Forfeit, Result};
pub use rules::Rules;
