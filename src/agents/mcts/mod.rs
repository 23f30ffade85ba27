//! The strong agent: Monte Carlo tree search for many sides.

mod habits;
mod kept;
mod leaf;
mod network;
mod search;
mod settings;
mod table;
mod tree;

use std::sync::Arc;
use std::time::Duration;

pub use self::network::train;

use self::habits::Habits;
use self::kept::Kept;
use self::search::Search;
use self::settings::{Evaluation, Own, Playout, Settings};
use self::table::Table;
use self::tree::{Node, Tree};
use super::baseline::game_over;
use super::budget::Budget;
use super::{Agent, Analysis, Candidate, options};
use crate::error::Result;
use crate::game::{Move, View, on_state};
use crate::rng::Rng;

/// Monte Carlo tree search, guided by two small networks that were learned from self-play.
///
/// Each side maximises its own share, except that a rival which has only ever played as
/// [`Greedy`](super::Greedy) does is expected to go on so. `docs/agents.md` lists the options and
/// what each is worth.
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
    kept: Option<Kept>,
}

impl Mcts {
    /// A search of 1,000 simulations a move.
    pub fn new() -> Self {
        Self::with(Settings::DEFAULT)
    }

    fn with(settings: Settings) -> Self {
        Self { settings, tree: Tree::default(), kept: None }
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
        Self::with(Settings { exploration: options::exploration(c), ..self.settings })
    }

    /// Cuts a playout short after this many moves. The position is then evaluated.
    #[must_use]
    pub fn horizon(self, moves: u64) -> Self {
        Self::with(Settings { horizon: moves.min(1_000_000), ..self.settings })
    }

    /// Sets any options as a spec writes them, such as `memory=64,reuse=false`.
    pub fn options(mut self, options: &str) -> Result<Self> {
        self.settings.read(options)?;
        Ok(Self::with(self.settings))
    }

    /// Values leaves by playouts, with a policy of your own that results call `name`.
    ///
    /// Its view has no history. An illegal move makes the search fail. The option `blend` sets how
    /// much of a leaf's value comes from the playout.
    #[must_use]
    pub fn playout(
        self,
        name: &str,
        policy: impl Fn(&View<'_>, &mut Rng) -> Move + Send + Sync + 'static,
    ) -> Self {
        let playout = Playout::Own(Own { name: name.to_owned(), call: Arc::new(policy) });
        Self::with(Settings { playout: Some(playout), ..self.settings })
    }

    /// Values leaves, and playouts that reach the [horizon](Mcts::horizon), by a function of your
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
        let own: Own<settings::Evaluator> =
            Own { name: name.to_owned(), call: Arc::new(evaluator) };
        Self::with(Settings { evaluation: Evaluation::Own(own), ..self.settings })
    }

    /// Searches, and gives every legal move's visits, value and prior.
    pub fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        if view.is_over() {
            return Err(game_over());
        }
        let (settings, tree) = (&self.settings, &mut self.tree);
        let (mut meter, game) = (settings.budget.start(), view.sample(rng));
        let table = on_state!(&game, |root, cx| Table::new(cx, root, settings.seats));
        let habits = settings.habits.then(|| Habits::of(&game, &table, view.history()));
        let habits = habits.flatten().unwrap_or_default();
        let kept = self.kept.take().filter(|kept| kept.habits_were_settled == habits.are_settled());
        match kept.and_then(|kept| kept.find(tree, &game, &table, view.history())) {
            Some(node) => tree.keep(node),
            None => tree.restart(settings.megabytes),
        }
        let mut search = Search::new(settings, &table, tree, &game, habits);
        on_state!(&game, |root, cx| {
            let mut state = root.clone();
            while !search.is_settled() && meter.allows() {
                state.clone_from(root);
                search.simulate(cx, &mut state, rng)?;
            }
            Result::<()>::Ok(())
        })?;
        let own = 1 << on_state!(&game, |root, _| table.place(root));
        let candidates = ranked(tree.children(Tree::ROOT), own, view);
        if settings.reuse && table.is_exact() {
            self.kept = Some(Kept { game, table, habits_were_settled: habits.are_settled() });
        } else {
            // A map has an agent for each of thousands of sides, which cannot all hold a tree.
            self.tree = Tree::default();
        }
        Analysis::of(candidates, meter.spent()).ok_or_else(game_over)
    }
}

/// The root's moves from the best: proven wins first and proven losses last, else by visits.
fn ranked(children: &[Node], own: u8, view: &View<'_>) -> Vec<Candidate> {
    let proof = |child: &Node| i8::from(child.hopes == own) - i8::from(child.hopes & own == 0);
    let mut children = children.to_vec();
    children.sort_by(|a, b| {
        let by_search = (proof(b), b.visits).cmp(&(proof(a), a.visits));
        by_search.then(b.mean.total_cmp(&a.mean)).then(b.prior.total_cmp(&a.prior))
    });
    let candidate = |child: &Node| Candidate {
        action: child.step.to_move(view.board()),
        visits: child.visits.into(),
        value: match proof(child) {
            0 => (child.visits > 0).then_some(child.mean.into()),
            proof => Some(f64::from(proof > 0)),
        },
        prior: Some(child.prior.into()),
        proven: proof(child) != 0,
    };
    children.iter().map(candidate).collect()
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

    fn reset(&mut self) -> bool {
        self.kept = None;
        true
    }

    fn spec(&self) -> String {
        self.settings.spec()
    }

    fn is_reproducible(&self) -> bool {
        self.settings.budget.is_reproducible()
    }
}
