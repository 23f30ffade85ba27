//! Monte Carlo tree search for many sides, in the manner of AlphaZero.
//!
//! [`Mcts::analyse`] prepares a search and runs simulations until its budget is spent. Each one
//! (`search`) descends the `tree` by PUCT (`select`), values one new position (`leaf`, by default
//! with the `network`), and backs up that value and any proven result. `opponents` predicts which
//! rivals will play greedily, and `reuse` carries the tree over to the next move.

mod leaf;
mod network;
mod opponents;
mod reuse;
mod search;
mod select;
mod settings;
mod tree;

use std::sync::Arc;
use std::time::Duration;

pub use self::network::train;

use self::opponents::OpponentModel;
use self::reuse::ReusedTree;
use self::search::Search;
use self::settings::{Evaluation, Playout, Settings, UserFn};
use self::tree::Tree;
use super::agent::{BuiltIn, game_over};
use super::appraisal::{Appraisal, Appraise};
use super::budget::Budget;
use super::scope::{MAX_SLOTS, SearchScope};
use super::{Agent, Analysis, options};
use crate::error::Result;
use crate::game::{Move, Step, View, on_state};
use crate::rng::Rng;

/// Monte Carlo tree search, guided by two small networks that were learned from self-play.
///
/// Each side maximises its own share, except that a rival whose moves have all matched
/// [`Greedy`](super::Greedy) is expected to continue that way. `docs/agents.md` lists the options.
///
/// ```
/// use digit_kings::Agent;
/// use digit_kings::agents::Mcts;
///
/// let agent = Mcts::new().sims(10_000).options("reuse=false")?;
/// assert_eq!(agent.spec(), "mcts:sims=10000,reuse=false");
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mcts {
    settings: Settings,
    tree: Tree,
    reusable: Option<ReusedTree>,
}

impl Mcts {
    /// A search of 1,000 simulations a move.
    pub fn new() -> Self {
        Self::with(Settings::DEFAULT)
    }

    fn with(settings: Settings) -> Self {
        Self { settings, tree: Tree::default(), reusable: None }
    }

    /// Runs this many simulations a move, from 1 to a billion.
    #[must_use]
    pub fn sims(self, sims: u64) -> Self {
        Self::with(Settings { budget: Budget::sims(sims), ..self.settings })
    }

    /// Thinks this long a move instead. Its games are then not reproducible.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self::with(Settings { budget: Budget::time(time), ..self.settings })
    }

    /// Sets `c`, from 0 to 100, in PUCT's `mean + c × prior × √N / (1 + n)`.
    #[must_use]
    pub fn exploration(self, c: f64) -> Self {
        Self::with(Settings { exploration: options::clamp_exploration(c), ..self.settings })
    }

    /// Cuts a playout short after this many moves. The position is then evaluated.
    #[must_use]
    pub fn horizon(self, moves: u64) -> Self {
        Self::with(Settings { horizon: moves.min(1_000_000), ..self.settings })
    }

    /// Sets any options as a spec writes them, such as `memory=64,reuse=false`.
    ///
    /// # Errors
    /// If an option is unknown, repeated or out of range.
    pub fn options(mut self, options: &str) -> Result<Self> {
        self.settings.read(options)?;
        Ok(Self::with(self.settings))
    }

    /// Evaluates leaves by playouts, with a policy of your own that results call `name`.
    ///
    /// Its view has no history. An illegal move makes the search fail. The option `blend` sets how
    /// much of a leaf's value comes from the playout.
    #[must_use]
    pub fn playout(
        self,
        name: &str,
        policy: impl Fn(&View<'_>, &mut Rng) -> Move + Send + Sync + 'static,
    ) -> Self {
        let playout = Playout::User(UserFn { name: name.to_owned(), call: Arc::new(policy) });
        Self::with(Settings { playout, ..self.settings })
    }

    /// Evaluates leaves, and playouts that reach the [horizon](Mcts::horizon), by a function of your
    /// own in place of the network. Results call it `name`.
    ///
    /// It gets a view with no history and a side, and returns that side's value from 0 to 1.
    /// Anything else makes the search fail. It is never asked about a game that is over.
    #[must_use]
    pub fn evaluator(
        self,
        name: &str,
        evaluator: impl Fn(&View<'_>, usize) -> f64 + Send + Sync + 'static,
    ) -> Self {
        let call = Arc::new(evaluator);
        let evaluation = Evaluation::User(UserFn { name: name.to_owned(), call });
        Self::with(Settings { evaluation, ..self.settings })
    }

    /// Searches, and gives every legal move's visits, value and prior.
    ///
    /// # Errors
    /// If the game is over, or your own playout policy or evaluator gives an invalid result.
    pub fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        if view.is_over() {
            return Err(game_over());
        }
        let (settings, tree, history) = (&self.settings, &mut self.tree, view.history());
        let (mut meter, game) = (settings.budget.start(view), view.sample(rng));
        let scope = on_state!(&game, |root, cx| SearchScope::new(cx, root, settings.seats));
        let opponents = settings.habits.then(|| OpponentModel::infer(&game, &scope, history));
        let opponents = opponents.flatten().unwrap_or_default();
        let expected_greedy = opponents.expects_greedy();
        let last = self.reusable.take().filter(|last| last.expected_greedy == expected_greedy);
        match last.and_then(|last| last.find_root(tree, &game, &scope, history)) {
            Some(node) => tree.reroot(node),
            None => tree.restart(settings.megabytes),
        }
        let mut search = Search::new(settings, &scope, tree, &game, opponents);
        on_state!(&game, |root, cx| {
            let mut state = root.clone();
            while !search.is_solved() && meter.try_spend() {
                state.clone_from(root);
                search.simulate(cx, &mut state, rng)?;
            }
            Result::<()>::Ok(())
        })?;
        let candidates = search.ranked_moves(view.board());
        if settings.reuse && scope.is_exact() {
            self.reusable = Some(ReusedTree { game, scope, expected_greedy });
        } else {
            // Frees the memory: a map may have thousands of sides, each with its own agent.
            self.tree = Tree::default();
        }
        Analysis::from_ranked(candidates, meter.spent()).ok_or_else(game_over)
    }
}

impl Appraise for Mcts {
    fn appraise(&self, view: &View<'_>, step: Step, rng: &mut Rng) -> Result<Appraisal> {
        let (settings, mut tree) = (&self.settings, Tree::default());
        let (mut meter, game) = (settings.budget.start(view), view.sample(rng));
        let scope = on_state!(&game, |root, cx| SearchScope::new(cx, root, settings.seats));
        tree.restart(settings.megabytes);
        let mut search = Search::new(settings, &scope, &mut tree, &game, OpponentModel::default());
        search.hold_root_to(step);
        let mut totals = [0.0; MAX_SLOTS];
        on_state!(&game, |root, cx| {
            let mut state = root.clone();
            while !search.is_solved() && meter.try_spend() {
                state.clone_from(root);
                let values = search.simulate(cx, &mut state, rng)?;
                totals.iter_mut().zip(values).for_each(|(total, value)| *total += f64::from(value));
            }
            Result::<()>::Ok(())
        })?;
        let proof = search.proven_shares();
        let means = totals.map(|total| total / meter.spent() as f64);
        let shares = proof.map_or(means, |shares| shares.map(f64::from));
        let by_side = scope.sides().iter().copied().zip(shares);
        Ok(Appraisal {
            is_proven: proof.is_some(),
            ..Appraisal::new(view, by_side, scope.is_partial())
        })
    }
}

impl BuiltIn for Mcts {
    fn appraiser(&self) -> Option<&dyn Appraise> {
        Some(self)
    }

    fn parse(options: &str) -> Result<Self> {
        Self::new().options(options)
    }
}

impl Default for Mcts {
    fn default() -> Self {
        Self::new()
    }
}

impl Agent for Mcts {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        Ok(self.analyse(view, rng)?.chosen())
    }

    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        Self::analyse(self, view, rng)
    }

    fn reset(&mut self) -> bool {
        self.reusable = None;
        true
    }

    fn spec(&self) -> String {
        self.settings.spec()
    }

    fn is_reproducible(&self) -> bool {
        self.settings.budget.is_reproducible()
    }
}
