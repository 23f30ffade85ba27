//! A search for a fairer layout.

mod result;
mod search;
mod shape;
mod space;

pub use result::BalanceResult;

use std::collections::BTreeSet;

use super::entrant::SharedFactory;
use super::fairness::FairnessJob;
use super::settings::{self, JobSettings, RunSettings};
use super::{Runner, stored};
use crate::agents::{AgentFactory, Greedy};
use crate::error::{Result, bail};
use crate::rng::Rng;
use crate::rules::Rules;
use crate::setup::{Layout, Order};
use search::Search;
use space::SearchSpace;

/// The fewest games with which a search can tell any candidates apart.
const FEWEST_GAMES: u64 = 1_000;

/// Searches turn orders, the seats' cells and, if asked, the holes for the layout with the smallest
/// gap in a fixed order.
///
/// One candidate is chosen, and only then measured on games that the search never saw, so that luck
/// in the search is not reported as fairness. A candidate must still be a game: its capitals stand
/// [apart](Self::apart), its games last at least 80% as long as the original's, and it has at most
/// 5 percentage points more ties.
///
/// ```
/// use digit_kings::{Balance, Layout};
///
/// let search = Balance::new(Layout::builtin("9x6")?).games(200_000).confirm(20_000);
/// let result = search.run()?;
/// assert!(result.after.gap().value < result.before.gap().value);
/// print!("{}", result.layout);
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Balance {
    layout: Layout,
    rules: Rules,
    agent: SharedFactory,
    seats: bool,
    holes: bool,
    apart: Option<usize>,
    confirm: u64,
    settings: RunSettings,
}

impl Balance {
    /// A search for `greedy`, from a grid layout with marked seats.
    pub fn new(layout: Layout) -> Self {
        Self {
            rules: layout.rules(),
            layout,
            agent: SharedFactory::new(Greedy),
            seats: true,
            holes: false,
            apart: None,
            confirm: 1_000_000,
            settings: RunSettings::default(),
        }
    }

    /// The rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The agent that plays every side. A layout that is fair for one need not be for another.
    pub fn agent(self, agent: impl AgentFactory + 'static) -> Self {
        Self { agent: SharedFactory::new(agent), ..self }
    }

    /// Whether capitals may move to other cells, as by default. Turn orders are always searched.
    pub fn move_seats(self, seats: bool) -> Self {
        Self { seats, ..self }
    }

    /// Whether holes may move. The board keeps its number of cells, stays in one piece, and grows by
    /// at most a row and a column.
    pub fn move_holes(self, holes: bool) -> Self {
        Self { holes, ..self }
    }

    /// The fewest steps from cell to cell between two capitals. By default it is 4, or less on a
    /// board that has no room for that.
    pub fn apart(self, steps: usize) -> Self {
        Self { apart: Some(steps), ..self }
    }

    /// The fresh games that measure the original and the answer; a million each by default.
    pub fn confirm(self, confirm: u64) -> Self {
        Self { confirm, ..self }
    }

    /// The most games that the search plays in all; 20 million by default. Fewer than 1,000
    /// count as 1,000.
    pub fn games(self, games: u64) -> Self {
        Self {
            settings: RunSettings { games: Some(games.max(FEWEST_GAMES)), ..self.settings },
            ..self
        }
    }

    /// The seed that all chance comes from; 1 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { settings: RunSettings { seed, ..self.settings }, ..self }
    }

    /// The largest gap that the confirmation calls fair; 0.01 by default.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { settings: RunSettings { tolerance: Some(tolerance), ..self.settings }, ..self }
    }

    /// The number of threads; all cores by default. It does not change the result.
    pub fn threads(self, threads: usize) -> Self {
        Self {
            settings: RunSettings {
                runner: self.settings.runner.threads(threads),
                ..self.settings
            },
            ..self
        }
    }

    /// Threads, progress and stopping. It replaces [`Self::threads`].
    pub fn runner(self, runner: Runner) -> Self {
        Self { settings: RunSettings { runner, ..self.settings }, ..self }
    }

    /// Searches, and confirms.
    ///
    /// # Errors
    /// If a setting is invalid, the layout is no grid with marked seats, no candidate qualifies, the
    /// agent fails, the run is stopped, or the runner has a checkpoint or a shard.
    pub fn run(&self) -> Result<BalanceResult> {
        let JobSettings { games, seed, tolerance, .. } = self.settings.resolve(20_000_000, 0.01)?;
        settings::check(self.confirm, tolerance).map_err(|error| error.context("confirm"))?;
        let space =
            SearchSpace::new(&self.layout, &self.rules, self.seats, self.holes, self.apart)?;
        let agent = self.agent.entrant()?;
        // Plays each layout in its fixed order, when `done` of all the run's games are played.
        let play = |layouts: &[Layout], each: u64, seed: u64, done: u64| {
            let runner = self.settings.runner.for_step(done, games + 2 * self.confirm)?;
            let (games, tolerance) = (Some(each), Some(tolerance));
            let step = RunSettings { games, seed, tolerance, until_decided: false, runner };
            let job =
                |layout| FairnessJob::new(layout, &self.rules, &Order::Fixed, &agent, None, &step);
            let jobs = layouts.iter().map(job).collect::<Result<Vec<_>>>()?;
            let results = step.runner.run(&jobs, None)?;
            if results.iter().any(|result| result.partial) {
                bail!(Interrupted, "the search was stopped before it had confirmed a layout");
            }
            Ok(results)
        };
        // The search's games have seeds of their own, so those of the run's seed are fresh.
        let measure = |layout: &Layout, done| {
            play(std::slice::from_ref(layout), self.confirm, seed, done)
                .map(|mut all| all.remove(0))
        };
        let before = measure(&self.layout, 0)?;
        let search = Search {
            play: &|layouts, each, seed, done| play(layouts, each, seed, self.confirm + done),
            space: &space,
            original: &before,
            rng: Rng::new(seed),
            seen: BTreeSet::new(),
            games: 0,
        };
        let found = search.run(games)?;
        let layout = found.layout.with_name(format!("{} balanced", self.layout.name()));
        Ok(BalanceResult {
            format: stored::FORMAT,
            kind: "balance".into(),
            version: stored::VERSION.into(),
            seed,
            moves_seats: self.seats,
            moves_holes: self.holes,
            apart: space.apart,
            games_asked: games,
            games: found.games,
            candidates: found.candidates,
            changed: layout != self.layout,
            after: measure(&layout, self.confirm + games)?,
            before,
            layout,
        })
    }
}
