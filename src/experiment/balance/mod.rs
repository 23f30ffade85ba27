//! A search for a fairer layout: measure the original, search, and confirm the answer.

mod remedy;
mod result;
mod search;
mod shape;
mod simple;
mod space;
mod steps;

#[cfg(feature = "report")]
pub(crate) use remedy::RemedyKind;
pub use remedy::{Remedies, Remedy};
pub use result::{BalanceResult, Confirmation};

use std::ops::ControlFlow;

use super::entrant::SharedFactory;
use super::files::{State, typed};
use super::options::{RunOptions, check_games, checked_tolerance, setters};
use super::{FairnessRun, LiveRun};
use crate::agents::{AgentFactory, Expert, Spec};
use crate::error::{Result, bail, error};
use crate::rules::{Cards, Rules};
use crate::setup::{Dealer, Layout, Order};
use crate::{limits, text};
use search::{LayoutSearch, SearchConfig};
use simple::{RemedyTrials, SimpleConfig};
use space::{Constraints, DesignSpace, Symmetry, parse_squares};
use steps::{BudgetedAgent, Steps};

/// The fewest games with which a search can tell any candidates apart.
const FEWEST_GAMES: u64 = 1_000;
/// The default games of `random` or `greedy`: in the search, and in each confirmation.
const CHEAP_GAMES: [u64; 2] = [20_000_000, 1_000_000];
/// The same for a skilled agent. `expert` needs about ten CPU-minutes for them.
const SKILLED_GAMES: [u64; 2] = [600_000, 100_000];
/// The same for `perfect`, which solves about four deals a second.
const SOLVED_DEALS: [u64; 2] = [3_000, 500];
/// For the simple remedies: the games that choose their details, and that judge each.
const SIMPLE_GAMES: [u64; 2] = [240_000, 40_000];
/// There, `perfect` solves one deal for so many of those games, each within about two seconds.
const SIMPLE_SOLVER: (u64, &str) = (200, "perfect:nodes=2M");
/// The most cells of a board that gets all those games. A game takes about one move per cell.
const USUAL_CELLS: u64 = 56;
/// Beside other agents, a skilled one plays one game for so many of a cheap one.
const SKILLED_RATIO: u64 = 50;

/// Searches turn orders, the seats' cells and, if asked, holes and rules for the layout with the
/// smallest gap in a fixed order. With several agents it minimises the worst of their gaps.
///
/// One candidate is chosen, and only then measured on games that the search never saw, so that luck
/// in the search is not reported as fairness. A candidate must still be a game: its capitals stand
/// [apart](Self::apart), its games last at least 80% as long as the original's, and it has at most
/// 5 percentage points more ties.
///
/// ```
/// use digit_kings::{Balance, Greedy, Layout};
///
/// let search = Balance::new(Layout::builtin("9x6")?).agent(Greedy);
/// let result = search.games(200_000).confirm(20_000).run()?;
/// assert!(result.after.gap().value < result.before.gap().value);
/// print!("{}", result.layout);
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Balance {
    layout: Layout,
    rules: Rules,
    agents: Vec<SharedFactory>,
    constraints: Constraints,
    confirm: Option<u64>,
    skilled_games: Option<u64>,
    options: RunOptions,
}

impl Balance {
    /// A search from a grid layout with marked seats. Unless agents are given, it is for `expert`.
    pub fn new(layout: Layout) -> Self {
        Self {
            rules: layout.rules(),
            layout,
            agents: Vec::new(),
            constraints: Constraints { moves_seats: true, ..Constraints::default() },
            confirm: None,
            skilled_games: None,
            options: RunOptions::default(),
        }
    }

    /// The rules.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.rules = rules;
        self
    }

    /// The agent that plays every side, in place of any earlier ones.
    pub fn agent(mut self, agent: impl AgentFactory + 'static) -> Self {
        self.agents.clear();
        self.add_agent(agent)
    }

    /// Up to eight agents for which the layout must be fair, in place of any earlier ones.
    pub fn agents(mut self, agents: impl IntoIterator<Item = impl AgentFactory + 'static>) -> Self {
        self.agents.clear();
        agents.into_iter().fold(self, Self::add_agent)
    }

    /// One more agent, which may be of another type. The first one replaces the default.
    ///
    /// `random` and `greedy` are cheap, and screen every candidate. Any other agent counts as
    /// skilled, and plays only the candidates that pass, within [`Self::skilled_games`].
    pub fn add_agent(mut self, agent: impl AgentFactory + 'static) -> Self {
        self.agents.push(SharedFactory::new(agent));
        self
    }

    /// Whether capitals may move to other cells, as by default. Turn orders are always searched.
    pub fn move_seats(mut self, seats: bool) -> Self {
        self.constraints.moves_seats = seats;
        self
    }

    /// Whether holes may move. The board keeps its number of cells, stays in one piece, and grows
    /// by at most a row and a column.
    pub fn move_holes(mut self, holes: bool) -> Self {
        self.constraints.moves_holes = holes;
        self
    }

    /// Whether the settings `sequence` and `capitals` may change too.
    pub fn vary_rules(mut self, vary: bool) -> Self {
        self.constraints.varies_rules = vary;
        self
    }

    /// Squares of the original, such as `a1,d1:e6`, that stay what they are: a hole, a plain cell or
    /// a capital. A locked capital may still get another turn. Repeated calls add up.
    ///
    /// # Errors
    /// If a name is no square, or there are more squares than a board can have.
    pub fn lock(mut self, squares: &str) -> Result<Self> {
        self.constraints.locked.extend(parse_squares(squares)?);
        Ok(self)
    }

    /// A symmetry of cells and capitals that the answer must have, and the original's board too.
    ///
    /// # Errors
    /// Unless it is `left-right`, `top-bottom`, `both`, `half-turn` or `quarter-turn`.
    pub fn symmetry(mut self, name: &str) -> Result<Self> {
        self.constraints.symmetry = Some(Symmetry::named("symmetry", name)?);
        Ok(self)
    }

    /// The fewest orthogonal steps between two capitals. By default it is 4, or less on a board
    /// that has no room for that.
    pub fn apart(mut self, steps: usize) -> Self {
        self.constraints.apart = Some(steps);
        self
    }

    /// The fresh games in which each agent measures the original, and again the answer. The default
    /// is 100,000, fewer above 56 cells, a million for `random` and `greedy`, and 500 for `perfect`.
    pub fn confirm(mut self, confirm: u64) -> Self {
        self.confirm = Some(confirm);
        self
    }

    /// The most games that an agent plays in the search. From 1 to 1,000 count as 1,000.
    ///
    /// The default is 600,000 for one skilled agent, fewer above 56 cells; 400,000 for several; and
    /// 20 million if `random` or `greedy` is among the agents. With `perfect` among them, skilled
    /// agents get 3,000 and cheap ones 150,000.
    pub fn games(mut self, games: u64) -> Self {
        self.options.games = Some(games);
        self
    }

    /// The same for a skilled agent. Beside a cheap agent the default is a fiftieth of
    /// [`Self::games`], and otherwise all of it.
    pub fn skilled_games(mut self, games: u64) -> Self {
        self.skilled_games = Some(games);
        self
    }

    /// The largest gap that the confirmation calls fair; 0.01 by default.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.options.tolerance = Some(tolerance);
        self
    }

    setters!(seed, runner);

    /// Searches, and confirms.
    ///
    /// # Errors
    /// If a setting or the checkpoint is invalid, the layout is no grid with marked seats, no
    /// candidate qualifies, an agent fails, the run is stopped, or the runner has a shard.
    pub fn run(&self) -> Result<BalanceResult> {
        let (games, agents) = self.budgets()?;
        let (seed, (_, tolerance)) = (self.options.seed, self.options.resolve(games, 0.01)?);
        let space = DesignSpace::new(&self.layout, &self.rules, &self.constraints)?;
        let config = SearchConfig {
            layout: self.layout.name().into(),
            squares: self.layout.to_string(),
            seed,
            // A dealer's rules have a table in place of a strength function.
            rules: Dealer::new(&self.layout, &self.rules, &Order::Fixed, seed)?.rules().clone(),
            agents,
            tolerance,
            constraints: Constraints { apart: Some(space.apart), ..self.constraints.clone() },
        };
        let plan = config.agents.iter().map(|agent| (agent, 2));
        let mut steps = Steps::open(&self.options.runner, &config, plan)?;
        let found = LayoutSearch::run(&config, &space, &self.layout, &mut steps)?;
        Ok(BalanceResult { games_asked: games, skilled_games_asked: self.skilled_games, ..found })
    }

    /// Tries the remedies that a rule book can state in a sentence, one at a time, in place of the
    /// search. The layout stays as it is, and there is one agent. The defaults are 240,000
    /// [games](Self::games), 40,000 to [confirm](Self::confirm), and the tolerance of `Fairness`.
    ///
    /// ```
    /// use digit_kings::{Balance, Layout};
    ///
    /// let trials = Balance::new(Layout::builtin("8x8")?).games(100).confirm(20);
    /// assert_eq!(trials.run_simple()?.advice, "Before each game, draw the turn order by lot.");
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a setting or the checkpoint is invalid, the capitals have no fixed cells, there are several
    /// agents, an agent fails, the run is stopped, or the runner has a shard.
    pub fn run_simple(&self) -> Result<Remedies> {
        let config = self.simple_config()?;
        let mut steps = Steps::open(&self.options.runner, &config, config.plan())?;
        RemedyTrials::run(&config, &self.layout, &mut |jobs| steps.measure(&jobs))
    }

    /// [`Self::run_simple`] for a caller that plays the games itself, as a browser must. Given the
    /// runs so far, each played to its end, it returns the next run or else the result.
    ///
    /// # Errors
    /// As [`Self::run_simple`], or if `played` are not those runs.
    pub fn simple_step(&self, played: &[LiveRun]) -> Result<ControlFlow<Remedies, LiveRun>> {
        let (config, mut played, mut next) = (self.simple_config()?, played.iter(), None);
        let mut play = |jobs: Vec<_>| match played.next() {
            Some(run) => run.results_of(&jobs),
            None => {
                next = Some(LiveRun::of(jobs));
                Err(error!(Interrupted, "the next run is not played yet"))
            }
        };
        let ended = RemedyTrials::run(&config, &self.layout, &mut play);
        next.map_or(ended.map(ControlFlow::Break), |run| Ok(ControlFlow::Continue(run)))
    }

    fn simple_config(&self) -> Result<SimpleConfig> {
        let (Self { layout, options, .. }, name) = (self, self.layout.name());
        let Some(capitals) = layout.capitals(&self.rules).filter(|_| !layout.is_record()) else {
            bail!(Setup, "{name}: the simple remedies need a grid or a map with fixed seats");
        };
        space::check_size(layout, capitals.len())?;
        let entrant = match &self.agents[..] {
            [] => SharedFactory::new(Expert::new()).entrant()?,
            [only] => only.entrant()?,
            _ => bail!(Setting, "the simple remedies take one agent, and add a stronger one"),
        };
        if entrant.solver.is_some() {
            bail!(Setting, "the simple remedies add perfect where it is affordable; leave it out");
        }
        let doubled = |spec: Spec| spec.with_doubled_budget();
        let stronger = entrant.spec.parse().ok().and_then(doubled).and_then(doubled);
        let stronger = stronger.map_or_else(|| "expert:sims=40".parse(), Ok)?;
        let [games, confirm] = self.for_this_board(SIMPLE_GAMES);
        let (games, confirm) = (options.games.unwrap_or(games), self.confirm.unwrap_or(confirm));
        check_games(games).and(check_games(confirm).map_err(|error| error.context("confirm")))?;
        let judge = |spec: Spec, confirm| {
            let entrant = SharedFactory::new(spec).entrant();
            entrant.map(|entrant| BudgetedAgent { entrant, games: 0, confirm })
        };
        let is_duel = capitals.len() == 2 && self.rules.cards == Cards::Open;
        let (games_per_deal, solver) = SIMPLE_SOLVER;
        let perfect = is_duel.then(|| judge(solver.parse()?, confirm.div_ceil(games_per_deal)));
        Ok(SimpleConfig {
            layout: name.into(),
            squares: layout.to_string(),
            seed: options.seed,
            rules: Dealer::new(layout, &self.rules, &Order::Fixed, options.seed)?.rules().clone(),
            tolerance: options.tolerance.map(checked_tolerance).transpose()?,
            agent: BudgetedAgent { entrant, games, confirm },
            stronger: judge(stronger, confirm)?,
            perfect: perfect.transpose()?,
        })
    }

    /// Numbers of games, made smaller for a board with more cells than usual.
    fn for_this_board(&self, games: [u64; 2]) -> [u64; 2] {
        let cells = self.layout.board().map_or(0, |board| board.cells().len() as u64);
        games.map(|games| (games * USUAL_CELLS / cells.max(USUAL_CELLS) / 1_000).max(1) * 1_000)
    }

    /// The search's games, and the agents with their budgets.
    fn budgets(&self) -> Result<(u64, Vec<BudgetedAgent>)> {
        if self.agents.len() > limits::BALANCE_AGENTS {
            bail!(Limit, "a search is limited to {} agents", limits::BALANCE_AGENTS);
        }
        let default = [SharedFactory::new(Expert::new())];
        let factories = if self.agents.is_empty() { &default[..] } else { &self.agents };
        let entrants = factories.iter().map(SharedFactory::entrant).collect::<Result<Vec<_>>>()?;
        let has_cheap = entrants.iter().any(|entrant| entrant.policy.is_some());
        let [alone, skilled_confirm] = self.for_this_board(SKILLED_GAMES);
        let solves = entrants.iter().any(|entrant| entrant.solver.is_some());
        let (default_games, ratio) = match (has_cheap, entrants.len()) {
            (true, _) if solves => (SOLVED_DEALS[0] * SKILLED_RATIO, SKILLED_RATIO),
            (false, _) if solves => (SOLVED_DEALS[0], 1),
            (true, _) => (CHEAP_GAMES[0], SKILLED_RATIO),
            (false, 1) => (alone, 1),
            (false, _) => (CHEAP_GAMES[0] / SKILLED_RATIO, 1),
        };
        let checked = |games: u64| check_games(games).map(|()| games);
        let games = checked(self.options.games.unwrap_or(default_games))?.max(FEWEST_GAMES);
        let skilled_games = checked(self.skilled_games.unwrap_or(games / ratio));
        let skilled_games =
            skilled_games.map_err(|error| error.context("skilled games"))?.max(FEWEST_GAMES);

        let mut agents: Vec<BudgetedAgent> = Vec::new();
        for entrant in entrants {
            if agents.iter().any(|agent| agent.entrant.spec == entrant.spec) {
                bail!(Setting, "the agent {} is given twice", text::quoted(&entrant.spec));
            }
            let (games, confirm) = match entrant.policy.is_some() {
                true => (games, CHEAP_GAMES[1]),
                false if entrant.solver.is_some() => (skilled_games, SOLVED_DEALS[1]),
                false => (skilled_games, skilled_confirm),
            };
            let confirm = checked(self.confirm.unwrap_or(confirm));
            let confirm = confirm.map_err(|error| error.context("confirm"))?;
            agents.push(BudgetedAgent { entrant, games, confirm });
        }
        Ok((games, agents))
    }
}

/// What the checkpoint of a search or of the simple remedies holds, found by replaying its steps.
/// Before their end, that is only the measurement of the original.
pub(super) fn read_checkpoint<R>(state: State) -> Result<R>
where
    R: From<BalanceResult> + From<Remedies> + From<FairnessRun>,
{
    let (config, mut steps) = (state.settings["runs"][0].clone(), Steps::replay(state));
    let (squares, name): (String, String) = (typed(&config["squares"])?, typed(&config["layout"])?);
    let layout = Layout::parse(&squares)?.with_name(name);
    let ended = if config["kind"] == "balance" {
        let config: SearchConfig = typed(&config)?;
        let space = DesignSpace::new(&layout, &config.rules, &config.constraints)?;
        LayoutSearch::run(&config, &space, &layout, &mut steps).map(R::from)
    } else {
        let config: SimpleConfig = typed(&config)?;
        space::check_size(&layout, layout.capitals(&config.rules).map_or(0, |all| all.len()))?;
        RemedyTrials::run(&config, &layout, &mut |jobs| steps.measure(&jobs)).map(R::from)
    };
    steps.unfinished()?.map_or(ended, |original| Ok(original.into()))
}
