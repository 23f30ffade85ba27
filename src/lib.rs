//! Alex Hart's games Kings and Empires, under reconstructed rules.

mod error;
mod limits;

pub mod cpu;
mod rng;
pub mod text;

pub mod cards;
pub mod grid;
pub mod strength;

pub mod rules;

pub mod game;

pub mod setup;

pub mod record;

mod lanes;

pub mod agents;

pub mod stats;

pub mod experiment;

#[cfg(feature = "report")]
pub mod report;

pub use agents::{Agent, AgentFactory, Greedy, Random};
pub use error::{Error, ErrorKind, Forfeit, Result};
pub use experiment::{Arena, Balance, Fairness, Study};
pub use game::{Game, Move, Seat, View};
pub use grid::Cell;
pub use record::Record;
pub use rng::Rng;
pub use rules::Rules;
pub use setup::{Deal, Dealer, Layout, Order};
