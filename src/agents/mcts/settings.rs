//! The options of the search, read from a spec and written as one.

use std::fmt;
use std::sync::Arc;

use crate::agents::budget::Budget;
use crate::agents::options::{self, boolean, count, number, write_unless_default as write};
use crate::agents::scope::MAX_SLOTS;
use crate::error::Result;
use crate::game::{Move, View};
use crate::rng::Rng;
use crate::text::pick;

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) budget: Budget,
    /// PUCT's constant `c`.
    pub(super) exploration: f32,
    /// The first-play urgency reduction: an untried move is valued this far below its siblings.
    pub(super) caution: f32,
    /// The visits that a leaf needs before it is expanded.
    pub(super) expand: u32,
    pub(super) priors: bool,
    /// The temperature of the policy's softmax.
    pub(super) softness: f32,
    pub(super) proofs: bool,
    pub(super) reuse: bool,
    /// Whether to model rivals that play greedily.
    pub(super) habits: bool,
    pub(super) playout: Playout,
    /// The most moves in a playout.
    pub(super) horizon: u64,
    /// The weight of a playout's outcome in a leaf's value. The rest is the leaf's evaluation.
    pub(super) blend: f32,
    pub(super) evaluation: Evaluation,
    /// The most seats that move during a search.
    pub(super) seats: usize,
    pub(super) megabytes: u64,
}

type PolicyFn = Arc<dyn Fn(&View<'_>, &mut Rng) -> Move + Send + Sync>;
type EvaluatorFn = Arc<dyn Fn(&View<'_>, usize) -> f64 + Send + Sync>;

#[derive(Clone, Debug)]
pub(super) enum Playout {
    None,
    Greedy,
    Random,
    User(UserFn<PolicyFn>),
}

#[derive(Clone, Debug)]
pub(super) enum Evaluation {
    Network,
    /// Each side's fraction of the owned cells.
    Cells,
    User(UserFn<EvaluatorFn>),
}

/// A user's function, with the name that results call it by.
#[derive(Clone)]
pub(super) struct UserFn<F> {
    pub(super) name: String,
    pub(super) call: F,
}

impl Settings {
    pub(super) const DEFAULT: Self = Self {
        budget: Budget::DEFAULT,
        exploration: 0.5,
        caution: 0.1,
        expand: 1,
        priors: true,
        softness: 1.0,
        proofs: true,
        reuse: true,
        habits: true,
        playout: Playout::None,
        horizon: 60,
        blend: 1.0,
        evaluation: Evaluation::Network,
        seats: 6,
        megabytes: options::DEFAULT_MEGABYTES,
    };

    pub(super) fn read(&mut self, text: &str) -> Result<()> {
        let keys = "sims ms c caution expand priors softness proofs reuse habits playout horizon \
                    blend evaluator seats memory";
        options::parse("mcts", text, keys, |key, value| {
            match key {
                "c" => self.exploration = number(value, options::EXPLORATION)? as f32,
                "caution" => self.caution = number(value, 0.0..=1.0)? as f32,
                "expand" => self.expand = count(value, 1..=1_000_000)? as u32,
                "priors" => self.priors = boolean(value)?,
                "softness" => self.softness = number(value, 0.01..=100.0)? as f32,
                "proofs" => self.proofs = boolean(value)?,
                "reuse" => self.reuse = boolean(value)?,
                "habits" => self.habits = boolean(value)?,
                "playout" => self.playout = pick("playout", value, &Playout::BUILT_IN)?,
                "horizon" => self.horizon = count(value, 0..=1_000_000)?,
                "blend" => self.blend = number(value, 0.0..=1.0)? as f32,
                "evaluator" => self.evaluation = pick(key, value, &Evaluation::BUILT_IN)?,
                "seats" => self.seats = count(value, 1..=MAX_SLOTS as u64)? as usize,
                "memory" => self.megabytes = count(value, options::MEGABYTES)?,
                _ => self.budget = options::budget(key, value)?,
            }
            Ok(())
        })
    }

    pub(super) fn spec(&self) -> String {
        let (mut spec, default) = (format!("mcts:{}", self.budget), Self::DEFAULT);
        write(&mut spec, "c", self.exploration, default.exploration);
        write(&mut spec, "caution", self.caution, default.caution);
        write(&mut spec, "expand", self.expand, default.expand);
        write(&mut spec, "priors", self.priors, default.priors);
        write(&mut spec, "softness", self.softness, default.softness);
        write(&mut spec, "proofs", self.proofs, default.proofs);
        write(&mut spec, "reuse", self.reuse, default.reuse);
        write(&mut spec, "habits", self.habits, default.habits);
        write(&mut spec, "playout", self.playout.name(), default.playout.name());
        write(&mut spec, "horizon", self.horizon, default.horizon);
        write(&mut spec, "blend", self.blend, default.blend);
        write(&mut spec, "evaluator", self.evaluation.name(), default.evaluation.name());
        write(&mut spec, "seats", self.seats, default.seats);
        write(&mut spec, "memory", self.megabytes, default.megabytes);
        spec
    }
}

impl Playout {
    const BUILT_IN: [(&str, Self); 3] =
        [("none", Self::None), ("greedy", Self::Greedy), ("random", Self::Random)];

    fn name(&self) -> String {
        match self {
            Self::User(policy) => format!("{policy:?}"),
            built_in => format!("{built_in:?}").to_lowercase(),
        }
    }
}

impl Evaluation {
    const BUILT_IN: [(&str, Self); 2] = [("network", Self::Network), ("cells", Self::Cells)];

    fn name(&self) -> String {
        match self {
            Self::User(evaluator) => format!("{evaluator:?}"),
            built_in => format!("{built_in:?}").to_lowercase(),
        }
    }
}

impl<F> fmt::Debug for UserFn<F> {
    /// The brackets keep a spec with this name from being parsed as a built-in option.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}>", self.name)
    }
}
