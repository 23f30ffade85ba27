//! The two textbook searches, `uct` and `flat`, as baselines for stronger ones.
//!
//! UCT has UCB1 at every node, one new node a simulation, and random playouts to the end. Each seat
//! maximises its side's share, and the most visited move is played. With face-down cards it adds up
//! the visits of ten trees, each grown on one sampled position.
//!
//! Flat Monte Carlo has UCB1 over the legal moves, no tree below them, and greedy playouts to the
//! end. With face-down cards each playout has a sampled position of its own.

mod tree;

use self::tree::{SimulationSettings, UctTree};
use super::agent::BuiltIn;
use super::analysis::{Appraisal, Appraise, game_over};
use super::options::{self, Budget, DEFAULT_MEGABYTES, write_unless_default};
use super::{Agent, Analysis, Candidate};
use crate::error::Result;
use crate::game::{Move, Policy, Step, View, on_cpu, on_state};
use crate::rng::Rng;
use crate::rules::Cards;

const EXPLORATION: f32 = std::f32::consts::SQRT_2;
const DETERMINIZATIONS: u32 = 10;

/// The agent `uct` or `flat`.
#[derive(Clone, Debug)]
pub(super) struct Ucb1Search {
    is_flat: bool,
    budget: Budget,
    exploration: f32,
    megabytes: u64,
    /// Kept between moves only for its memory.
    tree: UctTree,
}

impl Ucb1Search {
    /// The agent `flat` or else `uct`, with the options in `text`.
    pub(super) fn new(is_flat: bool, text: &str) -> Result<Self> {
        let mut search = Self {
            is_flat,
            budget: Budget::DEFAULT,
            exploration: EXPLORATION,
            megabytes: DEFAULT_MEGABYTES,
            tree: UctTree::default(),
        };
        let keys = if is_flat { "sims ms c" } else { "sims ms c memory" };
        options::parse(search.kind(), text, keys, |key, value| {
            match key {
                "c" => search.exploration = options::number(value, options::EXPLORATION)? as f32,
                "memory" => search.megabytes = options::count(value, options::MEGABYTES)?,
                _ => search.budget = options::budget(key, value)?,
            }
            Ok(())
        })?;
        Ok(search)
    }

    fn kind(&self) -> &'static str {
        if self.is_flat { "flat" } else { "uct" }
    }

    /// The number of trees, and how each is grown. Flat search is UCT with no room to grow below
    /// the root's moves, and with greedy playouts.
    fn plan(&self, view: &View<'_>) -> (u32, SimulationSettings) {
        let (is_flat, is_hidden) = (self.is_flat, view.rules().cards == Cards::Hidden);
        let samples = if is_hidden && !is_flat { DETERMINIZATIONS } else { 1 };
        let settings = SimulationSettings {
            policy: if is_flat { Policy::Greedy } else { Policy::Random },
            exploration: self.exploration,
            max_nodes: if is_flat { 0 } else { UctTree::max_nodes(self.megabytes) },
            reshuffles: is_hidden && is_flat,
        };
        (samples, settings)
    }
}

impl BuiltIn for Ucb1Search {
    /// Reads the options of `uct`.
    fn parse(options: &str) -> Result<Self> {
        Self::new(false, options)
    }

    fn appraiser(&self) -> Option<Box<dyn Appraise + '_>> {
        Some(Box::new(self.clone()))
    }
}

impl Appraise for Ucb1Search {
    /// The mean result of the simulations, all of which begin with `step`.
    fn appraise(&self, view: &View<'_>, step: Step, rng: &mut Rng) -> Result<Appraisal> {
        let (samples, settings) = self.plan(view);
        let (mut tree, mut meter) = (UctTree::default(), self.budget.start(view));
        let mut totals = vec![0.0; view.sides()];
        for sample in 1..=samples {
            let game = view.sample(rng);
            on_state!(&game, |root, cx| {
                let mut state = root.clone();
                tree.restart(cx, root);
                tree.hold_root_to(step);
                while meter.try_spend_within(sample, samples) {
                    state.clone_from(root);
                    tree.simulate(cx, &mut state, settings, rng);
                    let share = 1.0 / state.leaders(cx).count() as f64;
                    state.leaders(cx).for_each(|side| totals[side] += share);
                }
            });
        }
        let means = totals.into_iter().map(|total| total / meter.spent() as f64);
        Ok(Appraisal::new(view, means.enumerate(), false))
    }
}

impl Agent for Ucb1Search {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        Ok(self.analyse(view, rng)?.chosen())
    }

    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        let moves = view.legal_moves();
        if moves.is_empty() {
            return Err(game_over());
        }
        let (samples, settings) = self.plan(view);
        let (tree, mut meter) = (&mut self.tree, self.budget.start(view));
        let mut totals = vec![(0, 0.0); moves.len()];
        for sample in 1..=samples {
            let game = view.sample(rng);
            on_cpu!(&game, |root, cx| {
                let mut state = root.clone();
                tree.restart(cx, root);
                while meter.try_spend_within(sample, samples) {
                    state.clone_from(root);
                    tree.simulate(cx, &mut state, settings, rng);
                }
            });
            for (step, visits, mean) in tree.root_moves() {
                if let Ok(index) = moves.binary_search(&Step::to_move(step, view.board())) {
                    totals[index].0 += u64::from(visits);
                    totals[index].1 += f64::from(visits) * f64::from(mean);
                }
            }
        }
        if view.sides() > 4 {
            // Frees the memory: a map may have thousands of sides, each with its own agent.
            *tree = UctTree::default();
        }
        let candidate = |(action, (visits, total)): (Move, (u64, f64))| {
            let value = (visits > 0).then(|| total / visits as f64);
            Candidate { action, visits, value, prior: None, proven: false }
        };
        let mut candidates: Vec<_> = moves.into_iter().zip(totals).map(candidate).collect();
        // Breaks ties at random, so that no direction on the board is favoured.
        rng.shuffle(&mut candidates);
        let value = |candidate: &Candidate| candidate.value.unwrap_or(0.0);
        candidates.sort_by(|a, b| b.visits.cmp(&a.visits).then(value(b).total_cmp(&value(a))));
        Analysis::from_ranked(candidates, meter.spent())
    }

    fn reset(&mut self) -> bool {
        true
    }

    fn spec(&self) -> String {
        let mut spec = format!("{}:{}", self.kind(), self.budget);
        write_unless_default(&mut spec, "c", self.exploration, EXPLORATION);
        write_unless_default(&mut spec, "memory", self.megabytes, DEFAULT_MEGABYTES);
        spec
    }

    fn is_reproducible(&self) -> bool {
        self.budget.is_reproducible()
    }
}
