//! The agent `mcts`: the search of `expert`, with a larger budget and parts that can be changed.

use std::sync::Arc;

use super::agent::BuiltIn;
use super::analysis::Appraise;
use super::network::Network;
use super::options::{self, Budget, boolean, count, number, write_unless_default as write};
use super::puct::{CustomLeaves, Playout, Puct, Tuning, UserFn, Values};
use super::{Agent, Analysis};
use crate::error::{Result, bail};
use crate::game::{Move, Policy, View};
use crate::rng::Rng;
use crate::text::pick;

/// It rises whenever the same options come to give other moves.
const VERSION: u64 = 3;
const LONGEST_HORIZON: u64 = 1_000_000;

/// The options that only version 1 had, each with the reason why it went.
const DROPPED: [(&str, &str); 5] = [
    ("habits", "the search expects good play from every rival"),
    ("proofs", "the agent solver proves wins and losses"),
    ("reuse", "each move has a new tree"),
    ("expand", "a position is expanded on its second visit"),
    ("seats", "the mover and its three nearest rivals move in a search"),
];

/// Monte Carlo tree search, in which each side maximises its own share.
///
/// It is the search of [`Expert`](super::Expert), and with the same simulations it makes the same
/// moves. Its default budget is larger, and it takes an [evaluator](Mcts::evaluator) or
/// [playouts](Mcts::playout) of your own. `docs/agents.md` lists the options.
///
/// ```
/// use digit_kings::Agent;
/// use digit_kings::agents::Mcts;
///
/// let agent = Mcts::new().sims(10_000).options("playout=greedy")?;
/// assert_eq!(agent.spec(), "mcts:version=3,sims=10000,playout=greedy");
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mcts {
    budget: Budget,
    /// PUCT's constant `c` at the root, in a position that is judged with the usual error.
    exploration: f32,
    /// How far below its node an untried move is valued, in such a position.
    caution: f32,
    /// The temperature of the priors.
    softness: f32,
    megabytes: u64,
    leaves: CustomLeaves,
}

impl Mcts {
    const DEFAULT: Self = Self {
        budget: Budget::DEFAULT,
        exploration: 0.5,
        caution: 0.05,
        softness: 1.0,
        megabytes: options::DEFAULT_MEGABYTES,
        leaves: CustomLeaves::NETWORK,
    };

    /// A search of 1,000 simulations a move.
    pub fn new() -> Self {
        Self::DEFAULT
    }

    /// Runs this many simulations a move, from 1 to a billion. While the network alone values the
    /// positions, that is an average: hard ones get more, and easy ones fewer.
    #[must_use]
    pub fn sims(self, sims: u64) -> Self {
        Self { budget: Budget::sims(sims), ..self }
    }

    /// Sets any options as a spec writes them, such as `ms=50,priors=false`.
    ///
    /// # Errors
    /// If an option is unknown, repeated or out of range.
    pub fn options(mut self, text: &str) -> Result<Self> {
        for key in text.split(',').filter_map(|option| Some(option.split_once('=')?.0.trim())) {
            if let Some((key, why)) = DROPPED.iter().find(|row| row.0.eq_ignore_ascii_case(key)) {
                bail!(Setting, "mcts no longer has the option {key}, so leave it out: {why}");
            }
        }
        let keys =
            "sims ms c caution softness priors evaluator playout horizon blend memory version";
        options::parse("mcts", text, keys, |key, value| {
            let leaves = &mut self.leaves;
            match key {
                "c" => self.exploration = number(value, options::EXPLORATION)? as f32,
                "caution" => self.caution = number(value, 0.0..=1.0)? as f32,
                "softness" => self.softness = number(value, 0.01..=100.0)? as f32,
                "priors" => leaves.priors = boolean(value)?,
                "evaluator" => leaves.values = pick(key, value, &EVALUATORS)?,
                "playout" => leaves.playout = pick(key, value, &PLAYOUTS)?,
                "horizon" => leaves.horizon = count(value, 0..=LONGEST_HORIZON)?,
                "blend" => leaves.blend = number(value, 0.0..=1.0)? as f32,
                "memory" => self.megabytes = count(value, options::MEGABYTES)?,
                "version" => options::check_version(value, VERSION)?,
                _ => self.budget = options::budget(key, value)?,
            }
            Ok(())
        })?;
        Ok(self)
    }

    /// Evaluates leaves by playouts, with a policy of your own that results call `name`.
    ///
    /// Its view has no history. An illegal move makes the search fail. The option `blend` sets how
    /// much of a leaf's value comes from the playout.
    #[must_use]
    pub fn playout(
        mut self,
        name: &str,
        policy: impl Fn(&View<'_>, &mut Rng) -> Move + Send + Sync + 'static,
    ) -> Self {
        self.leaves.playout = Playout::User(UserFn { name: name.into(), call: Arc::new(policy) });
        self
    }

    /// Evaluates leaves, and playouts that reach the option `horizon`, by a function of your own
    /// that results call `name`. The network still gives the priors, unless `priors=false`.
    ///
    /// It gets a view with no history and a side, and returns that side's value from 0 to 1.
    /// Anything else makes the search fail. It is never asked about a game that is over.
    #[must_use]
    pub fn evaluator(
        mut self,
        name: &str,
        evaluator: impl Fn(&View<'_>, usize) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.leaves.values = Values::User(UserFn { name: name.into(), call: Arc::new(evaluator) });
        self
    }

    pub(super) fn puct(&self) -> Puct<'_> {
        let is_custom = !self.leaves.has_network_shares() || !self.leaves.priors;
        let (usual, default) =
            (if is_custom { Tuning::CUSTOM } else { Tuning::PLAY }, Self::DEFAULT);
        let tuning = Tuning {
            exploration: usual.exploration.map(|c| c * (self.exploration / default.exploration)),
            first_play_reduction: usual.first_play_reduction * (self.caution / default.caution),
            policy_temperature: usual.policy_temperature * self.softness,
            megabytes: self.megabytes,
            ..usual
        };
        let custom = is_custom.then_some(&self.leaves);
        Puct { network: Network::built_in(), budget: self.budget, tuning, custom }
    }
}

const EVALUATORS: [(&str, Values); 2] = [("network", Values::Network), ("cells", Values::Cells)];
const PLAYOUTS: [(&str, Playout); 3] = [
    ("none", Playout::None),
    ("greedy", Playout::BuiltIn(Policy::Greedy)),
    ("random", Playout::BuiltIn(Policy::Random)),
];

impl Default for Mcts {
    fn default() -> Self {
        Self::new()
    }
}

impl Agent for Mcts {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        self.puct().choose(view, rng)
    }

    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        self.puct().analyse(view, rng)
    }

    fn reset(&mut self) -> bool {
        true
    }

    fn spec(&self) -> String {
        let (mut spec, default) =
            (format!("mcts:version={VERSION},{}", self.budget), Self::DEFAULT);
        let (leaves, usual) = (&self.leaves, &default.leaves);
        write(&mut spec, "c", self.exploration, default.exploration);
        write(&mut spec, "caution", self.caution, default.caution);
        write(&mut spec, "softness", self.softness, default.softness);
        write(&mut spec, "priors", leaves.priors, usual.priors);
        write(&mut spec, "evaluator", &leaves.values, &usual.values);
        write(&mut spec, "playout", &leaves.playout, &usual.playout);
        write(&mut spec, "horizon", leaves.horizon, usual.horizon);
        write(&mut spec, "blend", leaves.blend, usual.blend);
        write(&mut spec, "memory", self.megabytes, default.megabytes);
        spec
    }

    fn is_reproducible(&self) -> bool {
        self.budget.is_reproducible()
    }

    fn prefers_no_direction(&self) -> bool {
        let CustomLeaves { values, playout, .. } = &self.leaves;
        !matches!((values, playout), (Values::User(_), _) | (_, Playout::User(_)))
    }

    fn is_lightweight(&self) -> bool {
        true
    }
}

impl BuiltIn for Mcts {
    fn parse(options: &str) -> Result<Self> {
        Self::new().options(options)
    }

    fn appraiser(&self) -> Option<Box<dyn Appraise + '_>> {
        Some(Box::new(self.puct()))
    }
}
