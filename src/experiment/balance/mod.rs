//! A search for a fairer layout.

mod constraints;
mod design;
mod result;
mod run;
mod search;
mod shape;
mod space;
mod symmetry;
mod trials;

pub use constraints::parse_squares;
pub use result::{BalanceResult, Confirmation};
pub use symmetry::Symmetry;

use super::Runner;
use super::entrant::SharedFactory;
use crate::agents::AgentFactory;
use crate::error::Result;
use crate::grid::Cell;
use crate::rules::Rules;
use crate::setup::Layout;
use run::{FEWEST_GAMES, Request};

/// Searches turn orders, the seats' cells and, if asked, holes and rules for the layout with the
/// smallest gap in a fixed order. With several agents it minimises the worst of their gaps.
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
pub struct Balance(Request);

impl Balance {
    /// A search from a grid layout with marked seats. Unless agents are given, it is for `greedy`.
    pub fn new(layout: Layout) -> Self {
        Self(Request::new(layout))
    }

    /// The rules.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.0.rules = rules;
        self
    }

    /// The agent that plays every side, in place of any earlier ones.
    pub fn agent(mut self, agent: impl AgentFactory + 'static) -> Self {
        self.0.agents.clear();
        self.add_agent(agent)
    }

    /// Up to eight agents for which the layout must be fair, in place of any earlier ones.
    pub fn agents(mut self, agents: impl IntoIterator<Item = impl AgentFactory + 'static>) -> Self {
        self.0.agents.clear();
        agents.into_iter().fold(self, Self::add_agent)
    }

    /// One more agent, which may be of another type. The first one replaces the default.
    ///
    /// `random` and `greedy` are cheap, and screen every candidate. Any other agent counts as
    /// skilled, and plays only the candidates that pass, within [`Self::skilled_games`].
    pub fn add_agent(mut self, agent: impl AgentFactory + 'static) -> Self {
        self.0.agents.push(SharedFactory::new(agent));
        self
    }

    /// Whether capitals may move to other cells, as by default. Turn orders are always searched.
    pub fn move_seats(mut self, seats: bool) -> Self {
        self.0.constraints.moves_seats = seats;
        self
    }

    /// Whether holes may move. The board keeps its number of cells, stays in one piece, and grows
    /// by at most a row and a column.
    pub fn move_holes(mut self, holes: bool) -> Self {
        self.0.constraints.moves_holes = holes;
        self
    }

    /// Whether the settings `sequence` and `capitals` may change too.
    pub fn vary_rules(mut self, vary: bool) -> Self {
        self.0.constraints.changes_rules = vary;
        self
    }

    /// Squares of the original that stay what they are: a hole, a plain cell or a capital. A locked
    /// capital may still get another turn. Repeated calls add up.
    pub fn lock(mut self, squares: impl IntoIterator<Item = Cell>) -> Self {
        self.0.constraints.locked.extend(squares);
        self
    }

    /// A symmetry that the answer must have. The original's board must have it already.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.0.constraints.symmetry = Some(symmetry);
        self
    }

    /// The fewest orthogonal steps between two capitals. By default it is 4, or less on a board
    /// that has no room for that.
    pub fn apart(mut self, steps: usize) -> Self {
        self.0.constraints.apart = Some(steps);
        self
    }

    /// The fresh games in which each agent measures the original, and again the answer. The default
    /// is a million, or 100,000 for a skilled agent that is one of several.
    pub fn confirm(mut self, confirm: u64) -> Self {
        self.0.confirm = Some(confirm);
        self
    }

    /// The most games that an agent plays in the search; 20 million by default, or 400,000 if there
    /// are several agents and all are skilled. Fewer than 1,000 count as 1,000.
    pub fn games(mut self, games: u64) -> Self {
        self.0.settings.games = Some(games.max(FEWEST_GAMES));
        self
    }

    /// The same for a skilled agent. Beside a cheap agent the default is a fiftieth of
    /// [`Self::games`], and otherwise all of it.
    pub fn skilled_games(mut self, games: u64) -> Self {
        self.0.skilled_games = Some(games.max(FEWEST_GAMES));
        self
    }

    /// The seed that all chance comes from; 1 by default.
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.settings.seed = seed;
        self
    }

    /// The largest gap that the confirmation calls fair; 0.01 by default.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.0.settings.tolerance = Some(tolerance);
        self
    }

    /// The number of threads; all cores by default. It does not change the result.
    pub fn threads(mut self, threads: usize) -> Self {
        self.0.settings.runner = self.0.settings.runner.threads(threads);
        self
    }

    /// Threads, progress, stopping and a checkpoint. It replaces [`Self::threads`].
    ///
    /// A search resumes from a checkpoint with the same settings, but cannot be extended.
    pub fn runner(mut self, runner: Runner) -> Self {
        self.0.settings.runner = runner;
        self
    }

    /// Searches, and confirms.
    ///
    /// # Errors
    /// If a setting or the checkpoint is invalid, the layout is no grid with marked seats, no
    /// candidate qualifies, an agent fails, the run is stopped, or the runner has a shard.
    pub fn run(&self) -> Result<BalanceResult> {
        self.0.run()
    }
}
