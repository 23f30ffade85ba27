//! A search for a fairer layout.

mod result;
mod search;
mod shape;
mod space;

pub use result::BalanceResult;

use super::roster::Source;
use super::{Fairness, FairnessResult, Runner, fairness, settings, stored};
use crate::agents::{AgentFactory, Greedy};
use crate::error::{Result, bail};
use crate::rules::Rules;
use crate::setup::{Layout, Order};
use search::Search;
use space::Space;

/// The fewest games with which a search can tell any candidates apart.
const FEWEST_GAMES: u64 = 1_000;

/// Searches turn orders, the seats' cells and, if asked, the holes for the layout with the smallest
/// gap in a fixed order.
///
/// One candidate is chosen, and only then measured on games that the search never saw, so that luck
/// in the search is not reported as fairness. A candidate must still be a game: its capitals stand
/// [apart](Self::apart), its games last at least 80% as long as the original's, and it has at most
/// 5 points more ties.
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
    agent: Source,
    seats: bool,
    holes: bool,
    apart: Option<usize>,
    games: u64,
    confirm: u64,
    seed: u64,
    tolerance: f64,
    runner: Runner,
}

impl Balance {
    /// A search for `greedy`, from a grid layout with marked seats.
    pub fn new(layout: Layout) -> Self {
        Self {
            rules: layout.rules(),
            layout,
            agent: Source::new(Greedy),
            seats: true,
            holes: false,
            apart: None,
            games: 20_000_000,
            confirm: 1_000_000,
            seed: 1,
            tolerance: 0.01,
            runner: Runner::new(),
        }
    }

    /// The rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The agent that plays every side. A layout that is fair for one need not be for another.
    pub fn agent(self, agent: impl AgentFactory + 'static) -> Self {
        Self { agent: Source::new(agent), ..self }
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

    /// The most games that the search plays in all; 20 million by default. Fewer than 1,000
    /// count as 1,000.
    pub fn games(self, games: u64) -> Self {
        Self { games: games.max(FEWEST_GAMES), ..self }
    }

    /// The fresh games that measure the original and the answer; a million each by default.
    pub fn confirm(self, confirm: u64) -> Self {
        Self { confirm, ..self }
    }

    /// The seed that all chance comes from; 1 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The largest gap that the confirmation calls fair; 0.01 by default.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// The number of threads; all cores by default. It does not change the result.
    pub fn threads(self, threads: usize) -> Self {
        Self { runner: self.runner.threads(threads), ..self }
    }

    /// Threads, progress and stopping. It replaces [`Self::threads`].
    ///
    /// A search that is stopped is an error, and so are a checkpoint and a shard.
    pub fn runner(self, runner: Runner) -> Self {
        Self { runner, ..self }
    }

    /// Searches, and confirms.
    pub fn run(&self) -> Result<BalanceResult> {
        settings::check(self.games, self.tolerance)?;
        settings::check(self.confirm, self.tolerance).map_err(|error| error.context("confirm"))?;
        let space = Space::new(self)?;
        // The search's games have seeds of their own, so those of the run's seed are fresh.
        let measure = |layout: &Layout, done: u64| {
            let mut results = self.play([layout.clone()], self.confirm, self.seed, done)?;
            Ok::<_, crate::Error>(results.remove(0))
        };
        let before = measure(&self.layout, 0)?;
        let found = Search::new(self, &space, &before).run()?;
        let layout = found.layout.with_name(format!("{} balanced", self.layout.name()));
        Ok(BalanceResult {
            format: stored::FORMAT,
            kind: "balance".into(),
            version: stored::VERSION.into(),
            seed: self.seed,
            moves_seats: self.seats,
            moves_holes: self.holes,
            apart: space.apart,
            games_asked: self.games,
            games: found.games,
            candidates: found.candidates,
            changed: layout != self.layout,
            after: measure(&layout, self.confirm + self.games)?,
            before,
            layout,
        })
    }

    /// Plays each layout in its fixed order, when `done` of all the run's games are played.
    fn play(
        &self,
        layouts: impl IntoIterator<Item = Layout>,
        games: u64,
        seed: u64,
        done: u64,
    ) -> Result<Vec<FairnessResult>> {
        let mut plans = Vec::new();
        for layout in layouts {
            let run = Fairness::new(layout).rules(self.rules.clone()).agent(self.agent.clone());
            let run = run.order(Order::Fixed).games(games).seed(seed).tolerance(self.tolerance);
            plans.extend(run.plans()?.0);
        }
        let runner = self.runner.for_step(done, self.games + 2 * self.confirm)?;
        let results = fairness::Plan::run(&plans, &runner)?;
        if results.iter().any(|result| result.partial) {
            bail!(Interrupted, "the search was stopped before it had confirmed a layout");
        }
        Ok(results)
    }
}
