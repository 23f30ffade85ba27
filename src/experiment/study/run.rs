//! Turns a study's grids into jobs, and plays them.

use super::Study;
use super::grid::{Case, Grid, StudyMeasure};
use super::job::RowJob;
use super::result::{GridResult, StudyResult, StudyRow};
use super::self_play::SelfPlayJob;
use crate::error::{ErrorKind, Result, bail};
use crate::experiment::arena::{Arena, ArenaJob};
use crate::experiment::fairness::FairnessJob;
use crate::experiment::settings::RunSettings;
use crate::{limits, text};

type PlannedGrid<'a> = (GridResult, Vec<Case<'a>>);

impl Study {
    /// Plays every row of every grid. Combinations that make no game are skipped with a note.
    ///
    /// # Errors
    /// If a grid is unknown or too large, no combination makes a game, a bot is not allowed, the
    /// checkpoint is invalid, or an agent fails in a way that is no forfeit.
    pub fn run(&self) -> Result<StudyResult> {
        let (jobs, grids) = self.jobs()?;
        let mut reproducible = true;
        for case in grids.iter().flat_map(|(_, cases)| cases) {
            for player in case.rival.into_iter().chain([case.agent]) {
                reproducible &= self.is_reproducible(player)?;
            }
        }
        let mut details = self.runner.run(&jobs, None)?.into_iter();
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

    /// The job of one row, within [`Study::max_games`].
    fn job(&self, grid: &Grid, case: &Case<'_>) -> Result<RowJob> {
        let varies = grid.has_placements(case);
        let games = grid.placement_games.filter(|_| varies).or(grid.games);
        let placements = grid.placements.filter(|_| varies).map(|count| self.capped(count));
        let job = self.sized_job(grid, case, games, placements)?;
        // Only the job knows its measure's defaults, so one that is too large is built again.
        let (games, placements) = (job.games(), job.boards().0);
        match self.max_games.filter(|&most| games.max(placements as u64) > most) {
            Some(most) => self.sized_job(
                grid,
                case,
                Some(games.min(most)),
                varies.then(|| self.capped(placements)),
            ),
            None => Ok(job),
        }
    }

    fn sized_job(
        &self,
        grid: &Grid,
        case: &Case<'_>,
        games: Option<u64>,
        placements: Option<usize>,
    ) -> Result<RowJob> {
        let (Case { layout, rules, order, .. }, agent) = (case, self.admit(case.agent)?);
        let (seed, tolerance, runner) = (self.seed, grid.tolerance, self.runner.clone());
        let settings = RunSettings { games, seed, tolerance, until_decided: false, runner };
        if let Some(rival) = case.rival {
            let arena = Arena::new((*layout).clone()).rules(rules.clone()).order(order.clone());
            let arena = arena.enter("agent", agent).enter("rival", self.admit(rival)?);
            return Ok(RowJob::Arena(ArenaJob::new(&arena.settings(settings))?.into()));
        }
        let agent = agent.entrant()?;
        Ok(if grid.measure == StudyMeasure::Fairness {
            RowJob::Fairness(
                FairnessJob::new(layout, rules, order, &agent, placements, &settings)?.into(),
            )
        } else {
            RowJob::SelfPlay(SelfPlayJob::new(grid, case, agent, &settings)?.into())
        })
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
