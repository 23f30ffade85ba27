//! Everything of an experiment that is in a file: results, checkpoints, saved games and leagues.
//!
//! The rest of `experiment` comes here only to run with a checkpoint, saved games or a league.

mod checkpoint;
mod game_log;
mod identity;
mod league;
mod results;
mod stored_games;

pub use results::Results;

pub(super) use checkpoint::{Checkpoint, State, typed};
pub(super) use game_log::run_saving_games;
pub(super) use identity::difference;
pub(super) use league::League;
pub(super) use stored_games::{StoredJob, stand_in};
