//! The settings that every experiment has.

use super::runner::{JobSize, Runner};
use super::shard::Shard;
use crate::error::{Result, bail};
use crate::limits;

/// The games before the first chance to stop early. No verdict is trusted to fewer.
pub(super) const FIRST_LOOK: u64 = 100;

/// The settings as a builder holds them. `None` leaves the choice to the experiment.
#[derive(Clone, Debug)]
pub(super) struct RunSettings {
    pub games: Option<u64>,
    pub seed: u64,
    pub tolerance: Option<f64>,
    pub until_decided: bool,
    pub runner: Runner,
}

impl Default for RunSettings {
    fn default() -> Self {
        Self { games: None, seed: 1, tolerance: None, until_decided: false, runner: Runner::new() }
    }
}

impl RunSettings {
    /// Fills in an experiment's default games and tolerance, and checks the outcome.
    pub fn resolve(&self, games: u64, tolerance: f64) -> Result<JobSettings> {
        let (games, tolerance) = (self.games.unwrap_or(games), self.tolerance.unwrap_or(tolerance));
        check(games, tolerance)?;
        let (seed, until_decided, shard) = (self.seed, self.until_decided, self.runner.shard);
        Ok(JobSettings { games, seed, tolerance, until_decided, shard })
    }
}

/// [`RunSettings`] as a job holds them: checked, and with every default filled in.
#[derive(Clone, Copy)]
pub(super) struct JobSettings {
    pub games: u64,
    pub seed: u64,
    pub tolerance: f64,
    pub until_decided: bool,
    pub shard: Option<Shard>,
}

impl JobSettings {
    /// The size of a job that, if it may stop early, first looks after `first_look` grains.
    pub fn size(&self, grain: u64, first_look: u64) -> JobSize {
        JobSize { games: self.games, grain, first_look: self.until_decided.then_some(first_look) }
    }
}

pub(super) fn check(games: u64, tolerance: f64) -> Result<()> {
    if games == 0 {
        bail!(Setting, "games must be at least 1");
    }
    if games > limits::GAMES {
        bail!(Limit, "the games of a run are limited to {:e}", limits::GAMES);
    }
    if !(0.0..1.0).contains(&tolerance) {
        bail!(Setting, "tolerance must be a fraction below 1, as in 0.02 or 2%, not {tolerance}");
    }
    Ok(())
}
