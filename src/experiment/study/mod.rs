//! Many experiments from one file: grids of layouts, settings, agents and orders.

mod detail;
mod figures;
mod file;
mod grid;
mod job;
mod packed;
mod result;
mod self_play;

pub use figures::StudyFigure;
pub use grid::StudyMeasure;
pub use result::{GridResult, StudyResult, StudyRow};

use std::time::Duration;

use super::Runner;
use crate::agents::Spec;
use crate::error::{ErrorKind, Result, bail};
use crate::{limits, text};
use grid::{Case, Grid};
use job::RowJob;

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
    only: Vec<String>,
    max_games: Option<u64>,
    allows_bots: bool,
    move_timeout: Option<Duration>,
    runner: Runner,
}

type PlannedGrid<'a> = (GridResult, Vec<Case<'a>>);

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

    /// Plays every row of every grid. Combinations that make no game are skipped with a note.
    ///
    /// # Errors
    /// If a grid is unknown or too large, no combination makes a game, a bot is not allowed, the
    /// checkpoint is invalid, or an agent fails in a way that is no forfeit.
    pub fn run(&self) -> Result<StudyResult> {
        let (jobs, grids) = self.jobs()?;
        let mut details = self.runner.run(&jobs, None)?.into_iter();
        let mut cases = grids.iter().flat_map(|(_, cases)| cases);
        let reproducible =
            cases.all(|case| case.rival.into_iter().chain([case.agent]).all(Spec::is_reproducible));
        let with_rows = |(grid, cases): (GridResult, Vec<Case<'_>>)| {
            let rows = cases.iter().zip(&mut details).map(|(case, row)| StudyRow::new(case, row));
            GridResult { rows: rows.collect(), ..grid }
        };
        Ok(StudyResult::new(self, grids.into_iter().map(with_rows).collect(), reproducible))
    }

    /// A job for each row, and for each grid its heading and the combinations that those jobs play.
    fn jobs(&self) -> Result<(Vec<RowJob>, Vec<PlannedGrid<'_>>)> {
        let (mut jobs, mut grids) = (Vec::new(), Vec::new());
        let (mut placements, mut cells, mut first_skipped) = (0, 0, None);
        for grid in self.chosen()? {
            let (mut heading, mut played) = (GridResult::heading(grid), Vec::new());
            let in_grid = |error: crate::Error| error.context(format_args!("grid {}", grid.name));
            let cases = grid.cases().map_err(in_grid)?;
            // Drawing placements takes time, so too many are refused before any is drawn.
            let each = grid.placements.map_or(0, |placements| self.capped(placements));
            let varying = cases.iter().filter(|case| grid.has_placements(case)).count();
            check_size(placements + varying * each, cells)?;
            for case in cases {
                let job = match self.job(grid, &case) {
                    Ok(job) => job,
                    Err(error) if error.kind() == ErrorKind::Setup => {
                        heading.note(format!("skipped {error}"));
                        first_skipped.get_or_insert(in_grid(error));
                        continue;
                    }
                    Err(error) => return Err(in_grid(error)),
                };
                let (count, each) = job.boards();
                (placements, cells) = (placements + count, cells + count * each);
                check_size(placements, cells)?;
                job.notes().iter().for_each(|note| heading.note(note.clone()));
                played.push(case);
                jobs.push(job);
            }
            grids.push((heading, played));
        }
        match first_skipped {
            Some(reason) if jobs.is_empty() => Err(reason.context("no combination makes a game")),
            _ => Ok((jobs, grids)),
        }
    }

    /// A number of placements, within [`Self::max_games`].
    fn capped(&self, placements: usize) -> usize {
        self.max_games.map_or(placements, |most| most.min(placements as u64) as usize)
    }

    fn chosen(&self) -> Result<Vec<&Grid>> {
        let names: Vec<(&str, usize)> = self.grids().zip(0..).collect();
        let places = self.only.iter().map(|name| text::pick("grid", name, &names));
        let places = places.collect::<Result<Vec<_>>>()?;
        let is_chosen = |place: &usize| places.is_empty() || places.contains(place);
        Ok((0..self.grids.len()).filter(is_chosen).map(|place| &self.grids[place]).collect())
    }
}

fn check_size(placements: usize, cells: usize) -> Result<()> {
    let most = (limits::STUDY_PLACEMENTS, limits::PLACED_CELLS);
    if placements > most.0 || cells > most.1 {
        bail!(Limit, "a study is limited to {} placements, of {} cells in all", most.0, most.1);
    }
    Ok(())
}
