//! The options of the search, read from a spec and written as one.

use std::fmt;
use std::sync::Arc;

use super::table::SIDES;
use crate::agents::budget::Budget;
use crate::agents::options::{self, count, note, number, switch};
use crate::error::Result;
use crate::game::{Move, View};
use crate::rng::Rng;
use crate::text::pick;

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) budget: Budget,
    pub(super) exploration: f32,
    /// How far below its siblings an untried move is valued.
    pub(super) caution: f32,
    /// The visits that a leaf has before it gets children.
    pub(super) expand: u32,
    pub(super) priors: bool,
    /// What the policy's scores are divided by.
    pub(super) softness: f32,
    pub(super) proofs: bool,
    pub(super) reuse: bool,
    pub(super) habits: bool,
    pub(super) playout: Option<Playout>,
    /// The moves after which a playout is cut short.
    pub(super) horizon: u64,
    /// The weight of a playout's outcome in a leaf's value. The rest is the leaf's evaluation.
    pub(super) blend: f32,
    pub(super) evaluation: Evaluation,
    /// The seats that move during a search.
    pub(super) seats: usize,
    pub(super) megabytes: u64,
}

pub(super) type Evaluator = dyn Fn(&View<'_>, usize) -> f64 + Send + Sync;
pub(super) type Chooser = dyn Fn(&View<'_>, &mut Rng) -> Move + Send + Sync;

#[derive(Clone, Debug)]
pub(super) enum Playout {
    Greedy,
    Random,
    Own(Own<Chooser>),
}

#[derive(Clone, Debug)]
pub(super) enum Evaluation {
    Network,
    /// Each side's part of the cells that are held.
    Cells,
    Own(Own<Evaluator>),
}

/// A user's function, with the name that results call it by.
pub(super) struct Own<F: ?Sized> {
    pub(super) name: String,
    pub(super) call: Arc<F>,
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
        playout: None,
        horizon: 60,
        blend: 1.0,
        evaluation: Evaluation::Network,
        seats: 6,
        megabytes: options::DEFAULT_MEMORY,
    };

    const KEYS: [&str; 16] = [
        "sims",
        "ms",
        "c",
        "caution",
        "expand",
        "priors",
        "softness",
        "proofs",
        "reuse",
        "habits",
        "playout",
        "horizon",
        "blend",
        "evaluator",
        "seats",
        "memory",
    ];

    pub(super) fn read(&mut self, text: &str) -> Result<()> {
        options::each("mcts", text, &Self::KEYS, |key, value| {
            match key {
                "c" => self.exploration = number(value, options::EXPLORATION)? as f32,
                "caution" => self.caution = number(value, 0.0..=1.0)? as f32,
                "expand" => self.expand = count(value, 1..=1_000_000)? as u32,
                "priors" => self.priors = switch(value)?,
                "softness" => self.softness = number(value, 0.01..=100.0)? as f32,
                "proofs" => self.proofs = switch(value)?,
                "reuse" => self.reuse = switch(value)?,
                "habits" => self.habits = switch(value)?,
                "playout" => self.playout = pick("playout", value, &Playout::BUILT_IN)?,
                "horizon" => self.horizon = count(value, 0..=1_000_000)?,
                "blend" => self.blend = number(value, 0.0..=1.0)? as f32,
                "evaluator" => self.evaluation = pick(key, value, &Evaluation::BUILT_IN)?,
                "seats" => self.seats = count(value, 1..=SIDES as u64)? as usize,
                "memory" => self.megabytes = count(value, options::MEMORY)?,
                _ => self.budget = options::budget(key, value)?,
            }
            Ok(())
        })
    }

    pub(super) fn spec(&self) -> String {
        let (mut spec, usual) = (format!("mcts:{}", self.budget), Self::DEFAULT);
        note(&mut spec, "c", self.exploration, usual.exploration);
        note(&mut spec, "caution", self.caution, usual.caution);
        note(&mut spec, "expand", self.expand, usual.expand);
        note(&mut spec, "priors", self.priors, usual.priors);
        note(&mut spec, "softness", self.softness, usual.softness);
        note(&mut spec, "proofs", self.proofs, usual.proofs);
        note(&mut spec, "reuse", self.reuse, usual.reuse);
        note(&mut spec, "habits", self.habits, usual.habits);
        note(&mut spec, "playout", Playout::name(&self.playout), Playout::name(&usual.playout));
        note(&mut spec, "horizon", self.horizon, usual.horizon);
        note(&mut spec, "blend", self.blend, usual.blend);
        note(&mut spec, "evaluator", self.evaluation.name(), usual.evaluation.name());
        note(&mut spec, "seats", self.seats, usual.seats);
        note(&mut spec, "memory", self.megabytes, usual.megabytes);
        spec
    }
}

impl Playout {
    const BUILT_IN: [(&str, Option<Self>); 3] =
        [("none", None), ("greedy", Some(Self::Greedy)), ("random", Some(Self::Random))];

    fn name(playout: &Option<Self>) -> String {
        match playout {
            None => "none".to_owned(),
            Some(Self::Greedy) => "greedy".to_owned(),
            Some(Self::Random) => "random".to_owned(),
            Some(Self::Own(policy)) => format!("{policy:?}"),
        }
    }
}

impl Evaluation {
    const BUILT_IN: [(&str, Self); 2] = [("network", Self::Network), ("cells", Self::Cells)];

    fn name(&self) -> String {
        match self {
            Self::Network => "network".to_owned(),
            Self::Cells => "cells".to_owned(),
            Self::Own(evaluator) => format!("{evaluator:?}"),
        }
    }
}

impl<F: ?Sized> Clone for Own<F> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), call: Arc::clone(&self.call) }
    }
}

impl<F: ?Sized> fmt::Debug for Own<F> {
    /// The brackets keep it from being read back as something built in.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}>", self.name)
    }
}
