//! A search for a fairer layout: measure the original, search, and confirm the answer.

mod result;
mod search;
mod shape;
mod space;

pub use result::{BalanceResult, Confirmation};
pub use space::{Symmetry, parse_squares};

use serde_json::{Value, json};

use super::entrant::{Entrant, SharedFactory};
use super::envelope::{Envelope, VERSION};
use super::files::checkpoint::typed;
use super::files::steps::Steps;
use super::files::stored_games::stand_in;
use super::options::{RunOptions, check_games, setters};
use super::{FairnessRun, Withheld};
use crate::agents::{AgentFactory, Expert};
use crate::error::{ErrorKind, Result, bail};
use crate::grid::Cell;
use crate::rules::Rules;
use crate::setup::{Dealer, Layout, Order};
use crate::stats::Verdict;
use crate::{limits, text};
use search::{BudgetedAgent, LayoutSearch};
use space::{Constraints, DesignSpace};

/// The fewest games with which a search can tell any candidates apart.
const FEWEST_GAMES: u64 = 1_000;
/// The default games of `random` or `greedy`: in the search, and in each confirmation.
const CHEAP_GAMES: [u64; 2] = [20_000_000, 1_000_000];
/// The same for a skilled agent. `expert` needs about ten CPU-minutes for them.
const SKILLED_GAMES: [u64; 2] = [600_000, 100_000];
/// The same for `perfect`, which solves about four deals a second.
const SOLVED_DEALS: [u64; 2] = [3_000, 500];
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

    /// Squares of the original that stay what they are: a hole, a plain cell or a capital. A locked
    /// capital may still get another turn. Repeated calls add up.
    pub fn lock(mut self, squares: impl IntoIterator<Item = Cell>) -> Self {
        self.constraints.locked.extend(squares);
        self
    }

    /// A symmetry that the answer must have. The original's board must have it already.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.constraints.symmetry = Some(symmetry);
        self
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
        let (_, tolerance) = self.options.resolve(games, 0.01)?;
        let space = DesignSpace::new(&self.layout, &self.rules, &self.constraints)?;
        let config = self.config(&agents, space.apart, tolerance)?;
        let steps = Steps::open(&self.options.runner, config, total_games(&agents))?;
        let options = RunOptions { tolerance: Some(tolerance), ..self.options.clone() };
        self.search(games, LayoutSearch::new(&agents, &space, options, steps))
    }

    /// What the checkpoint of a search holds, found by replaying its steps. If the search has not
    /// ended, that is only the measurement of the original.
    pub(super) fn of_checkpoint<R: From<BalanceResult> + From<FairnessRun>>(
        config: &Value,
        replay: impl Fn() -> Steps,
    ) -> Result<R> {
        let name: String = typed(&config["layout"])?;
        let layout = Layout::parse(&typed::<String>(&config["squares"])?)?.with_name(name);
        let mut balance = Self::new(layout).rules(typed(&config["rules"])?);
        balance = balance.seed(typed(&config["seed"])?).tolerance(typed(&config["tolerance"])?);
        balance.constraints = typed(config)?;
        let mut agents = Vec::new();
        for agent in typed::<Vec<Value>>(&config["agents"])? {
            let entrant = stand_in(&typed::<String>(&agent["agent"])?)?;
            let (games, confirm) = (typed(&agent["games"])?, typed(&agent["confirm"])?);
            check_games(games).and(check_games(confirm))?;
            agents.push(BudgetedAgent {
                screens: entrant.policy.is_some(),
                entrant,
                games,
                confirm,
            });
        }
        match agents.iter().any(|agent| agent.screens) {
            true => balance.skilled_games = agents.iter().find(|it| !it.screens).map(|it| it.games),
            false => agents.iter_mut().for_each(|agent| agent.screens = true),
        }
        let Some(games) = agents.iter().find(|agent| agent.screens).map(|agent| agent.games) else {
            bail!(Syntax, "this checkpoint is damaged: it has no agents");
        };
        let Self { layout, rules, constraints, options, .. } = &balance;
        let space = DesignSpace::new(layout, rules, constraints)?;
        let search = || LayoutSearch::new(&agents, &space, options.clone(), replay());
        match balance.search(games, search()) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                let note = "the search has not ended, so this is the original layout".into();
                let original = search().measure(layout, rules, Ok)?;
                let mut run = FairnessRun::new(original, Vec::new(), vec![note]);
                run.partial = true;
                Ok(run.into())
            }
            ended => ended.map(R::from),
        }
    }

    /// Measures the original, searches with so many games, and confirms the answer.
    fn search(&self, games: u64, mut search: LayoutSearch<'_>) -> Result<BalanceResult> {
        let (agents, space, seed) = (search.agents, search.space, self.options.seed);
        search.original = search.confirm(&self.layout, &self.rules)?;
        // An agent that keeps forfeiting cannot tell candidates apart.
        let is_futile = search.original.iter().any(|it| it.withheld == Some(Withheld::Forfeits));
        let found = if is_futile { space.original.clone() } else { search.run()? };
        let (mut layout, mut rules) = (found.shape.layout()?, found.rules);
        let name = format!("{} balanced", self.layout.name());
        search.done = total_games(agents) - agents.iter().map(|agent| agent.confirm).sum::<u64>();
        let mut after = search.confirm(&layout.clone().with_name(&name), &rules)?;
        // A short search can lose a good original to a lucky candidate.
        let original_at_most = search.original.iter().map(|it| it.gap.high).fold(0.0, f64::max);
        if after.iter().any(|it| it.gap.low > original_at_most) && space.allows(&space.original) {
            (layout, rules) = (self.layout.clone(), self.rules.clone());
            after = search.original.clone();
        }

        let stages = search.original.into_iter().zip(after);
        let by_agent: Vec<_> =
            stages.map(|(before, after)| Confirmation { before, after }).collect();
        let Confirmation { before, after } = worst(&by_agent).clone();
        let mut result = BalanceResult {
            envelope: Envelope::new("balance"),
            version: VERSION.into(),
            seed,
            moves_seats: self.constraints.moves_seats,
            moves_holes: self.constraints.moves_holes,
            varies_rules: self.constraints.varies_rules,
            locked: self.constraints.locked.iter().copied().collect(),
            symmetry: self.constraints.symmetry,
            apart: space.apart,
            games_asked: games,
            skilled_games_asked: self.skilled_games,
            games: search.spent.iter().sum(),
            candidates: search.seen.len(),
            changed: layout != self.layout || rules != self.rules,
            before,
            after,
            by_agent: if by_agent.len() > 1 { by_agent } else { Vec::new() },
            layout: layout.with_name(name),
        };
        // A step from a checkpoint has the figures of the version that stored it.
        result.recompute().map(|()| result)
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
        let cells = self.layout.board().map_or(0, |board| board.cells().len() as u64);
        let [alone, skilled_confirm] =
            SKILLED_GAMES.map(|games| games * USUAL_CELLS / cells.max(USUAL_CELLS) / 1_000 * 1_000);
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
            let is_cheap = entrant.policy.is_some();
            let (games, confirm) = match is_cheap {
                true => (games, CHEAP_GAMES[1]),
                false if entrant.solver.is_some() => (skilled_games, SOLVED_DEALS[1]),
                false => (skilled_games, skilled_confirm),
            };
            let confirm = checked(self.confirm.unwrap_or(confirm));
            let confirm = confirm.map_err(|error| error.context("confirm"))?;
            agents.push(BudgetedAgent { entrant, screens: is_cheap || !has_cheap, games, confirm });
        }
        Ok((games, agents))
    }

    /// Everything that the result depends on, which a checkpoint must match.
    fn config(&self, agents: &[BudgetedAgent], apart: usize, tolerance: f64) -> Result<Value> {
        let seed = self.options.seed;
        let agent = |BudgetedAgent { entrant, games, confirm, .. }: &BudgetedAgent| {
            let Entrant { spec, files, .. } = entrant;
            json!({"agent": spec, "files": files, "games": games, "confirm": confirm})
        };
        let mut config = json!({
            "kind": "balance",
            "layout": self.layout.name(),
            "squares": self.layout.to_string(),
            "seed": seed,
            // A dealer's rules have a table in place of a strength function.
            "rules": Dealer::new(&self.layout, &self.rules, &Order::Fixed, seed)?.rules(),
            "agents": agents.iter().map(agent).collect::<Vec<_>>(),
            "tolerance": tolerance,
        });
        let constraints = json!(Constraints { apart: Some(apart), ..self.constraints.clone() });
        for (key, value) in constraints.as_object().into_iter().flatten() {
            config[key] = value.clone();
        }
        Ok(config)
    }
}

/// The confirmation with the worst verdict, and among those the highest upper bound.
fn worst(all: &[Confirmation]) -> &Confirmation {
    let badness = |Confirmation { after, .. }: &Confirmation| {
        let (verdict, is_withheld) = (after.verdict, after.withheld.is_some());
        (is_withheld, verdict == Verdict::Unfair, verdict != Verdict::Fair, after.gap.high)
    };
    all.iter()
        .fold(&all[0], |worst, next| if badness(next) > badness(worst) { next } else { worst })
}

/// The games of a whole search, with the measurements before and after it.
fn total_games(agents: &[BudgetedAgent]) -> u64 {
    agents.iter().map(|agent| agent.games + 2 * agent.confirm).sum()
}
