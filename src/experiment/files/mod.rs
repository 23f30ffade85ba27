//! Everything of an experiment that is in a file: results, checkpoints, saved games and leagues.
//!
//! The rest of `experiment` comes here only to run with a checkpoint, saved games or a league.

pub(super) mod checkpoint;
mod game_log;
pub(super) mod identity;
mod league;
mod results;
pub(super) mod steps;
pub(super) mod stored_games;

pub use results::Results;

pub(super) use game_log::run_saving_games;
pub(super) use league::League;
