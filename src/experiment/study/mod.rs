//! Many experiments from one file: grids of layouts, settings, agents and orders.

mod admit;
mod detail;
mod figures;
mod file;
mod grid;
mod job;
mod packed;
mod player;
mod result;
mod run;
mod self_play;

pub use figures::StudyFigure;
pub use grid::StudyMeasure;
pub use player::StudyObjects;
pub use result::{GridResult, StudyResult, StudyRow};

use std::time::Duration;

use super::Runner;
use super::entrant::SharedFactory;
use grid::Grid;

/// Grids of experiments, played as one run with one checkpoint. `docs/formats.md` describes the file.
///
/// ```
/// use digit_kings::Study;
///
/// let file = r#"
///     layouts = ["9x6", "8x8"]
///     treaties = [true, false]
///     orders = "fixed"
///     games = 1000
/// "#;
/// let result = Study::parse(file)?.run()?;
/// assert_eq!(result.grids[0].rows.len(), 4);
/// for row in &result.grids[0].rows {
///     println!("{} {:?}: {:?}", row.layout, row.settings, row.figure("gap"));
/// }
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Study {
    name: String,
    title: Option<String>,
    seed: u64,
    grids: Vec<Grid>,
    own_agents: Vec<SharedFactory>,
    only: Vec<String>,
    max_games: Option<u64>,
    allows_bots: bool,
    move_timeout: Option<Duration>,
    start_timeout: Option<Duration>,
    runner: Runner,
}

impl Study {
    /// What results call it: a built-in's name, or a file's path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of its grids, in the file's order.
    pub fn grids(&self) -> impl Iterator<Item = &str> {
        self.grids.iter().map(|grid| grid.name.as_str())
    }

    /// The seed of every row, in place of the file's.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Runs this grid, and any others that are named so. A grid's figures do not depend on the rest.
    pub fn only(mut self, grid: impl Into<String>) -> Self {
        self.only.push(grid.into());
        self
    }

    /// Gives a row no more games than this, and no more placements, to try a file out.
    pub fn max_games(self, games: u64) -> Self {
        Self { max_games: Some(games), ..self }
    }

    /// Whether the file's `exec:` agents may start their programs. By default they are refused, so
    /// that running someone else's study runs none of their commands.
    pub fn allow_bots(self, allows_bots: bool) -> Self {
        Self { allows_bots, ..self }
    }

    /// An external bot's deadline for each move.
    pub fn move_timeout(self, timeout: Duration) -> Self {
        Self { move_timeout: Some(timeout), ..self }
    }

    /// An external bot's [time to start and to finish](crate::agents::Bot::start_timeout).
    pub fn start_timeout(self, timeout: Duration) -> Self {
        Self { start_timeout: Some(timeout), ..self }
    }

    /// The number of threads; all cores by default. It does not change the result.
    pub fn threads(self, threads: usize) -> Self {
        Self { runner: self.runner.threads(threads), ..self }
    }

    /// Threads, progress, stopping, a checkpoint and a shard. It replaces [`Self::threads`].
    ///
    /// A shard plays its part of every row, so all shards take about as long.
    pub fn runner(self, runner: Runner) -> Self {
        Self { runner, ..self }
    }
}
