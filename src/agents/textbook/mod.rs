//! The two textbook searches, as baselines for stronger ones.

mod tree;

use std::time::Duration;

use self::tree::{SimulationSettings, UctTree};
use super::agent::{BuiltIn, game_over};
use super::analysis::{Appraisal, Appraise};
use super::options::{self, Budget};
use super::{Agent, Analysis, Candidate};
use crate::error::Result;
use crate::game::{Move, Policy, Step, View, on_cpu, on_state};
use crate::rng::Rng;
use crate::rules::Cards;

/// Textbook UCT: UCB1 at every node, one new node a simulation, and random playouts to the end.
///
/// Each seat maximises its side's share, and the most visited move is played. With face-down cards
/// it adds up the visits of ten trees, each grown on one sampled position.
#[derive(Clone, Debug)]
pub struct Uct(Ucb1Search);

/// Flat Monte Carlo: UCB1 over the legal moves, no tree below them, and greedy playouts to the end.
///
/// With face-down cards each playout has a sampled position of its own.
#[derive(Clone, Debug)]
pub struct Flat(Ucb1Search);

const EXPLORATION: f32 = std::f32::consts::SQRT_2;
const DETERMINIZATIONS: u32 = 10;

#[derive(Clone, Debug)]
struct Ucb1Search {
    budget: Budget,
    exploration: f32,
    megabytes: u64,
    tree: UctTree,
}

impl Ucb1Search {
    fn new() -> Self {
        let (budget, megabytes) = (Budget::DEFAULT, options::DEFAULT_MEGABYTES);
        Self { budget, exploration: EXPLORATION, megabytes, tree: UctTree::default() }
    }

    fn parse(kind: &str, text: &str, keys: &str) -> Result<Self> {
        let mut search = Self::new();
        options::parse(kind, text, keys, |key, value| {
            match key {
                "c" => search.exploration = options::number(value, options::EXPLORATION)? as f32,
                "memory" => search.megabytes = options::count(value, options::MEGABYTES)?,
                _ => search.budget = options::budget(key, value)?,
            }
            Ok(())
        })?;
        Ok(search)
    }

    fn spec(&self, kind: &str) -> String {
        let mut spec = format!("{kind}:{}", self.budget);
        options::write_unless_default(&mut spec, "c", self.exploration, EXPLORATION);
        options::write_unless_default(
            &mut spec,
            "memory",
            self.megabytes,
            options::DEFAULT_MEGABYTES,
        );
        spec
    }

    /// The number of trees, and how each is grown. Flat search is UCT with no room to grow below
    /// the root's moves, and with greedy playouts.
    fn plan(&self, is_flat: bool, view: &View<'_>) -> (u32, SimulationSettings) {
        let is_hidden = view.rules().cards == Cards::Hidden;
        let samples = if is_hidden && !is_flat { DETERMINIZATIONS } else { 1 };
        let settings = SimulationSettings {
            policy: if is_flat { Policy::Greedy } else { Policy::Random },
            exploration: self.exploration,
            max_nodes: if is_flat { 0 } else { UctTree::max_nodes(self.megabytes) },
            reshuffles: is_hidden && is_flat,
        };
        (samples, settings)
    }

    /// The mean result of the simulations, all of which begin with `step`.
    fn appraise(&self, is_flat: bool, view: &View<'_>, step: Step, rng: &mut Rng) -> Appraisal {
        let (samples, settings) = self.plan(is_flat, view);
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
        Appraisal::new(view, means.enumerate(), false)
    }

    fn analyse(&mut self, is_flat: bool, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        let moves = view.legal_moves();
        if moves.is_empty() {
            return Err(game_over());
        }
        let (samples, settings) = self.plan(is_flat, view);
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
        Analysis::from_ranked(candidates, meter.spent()).ok_or_else(game_over)
    }
}

macro_rules! textbook_agent {
    ($agent:ident, $kind:literal, flat: $flat:literal, $keys:expr) => {
        impl $agent {
            /// A search of 1,000 simulations a move, with UCB1's constant of √2.
            pub fn new() -> Self {
                Self(Ucb1Search::new())
            }

            /// Runs this many simulations a move, from 1 to a billion.
            #[must_use]
            pub fn sims(self, sims: u64) -> Self {
                Self(Ucb1Search { budget: Budget::sims(sims), ..self.0 })
            }

            /// Thinks this long a move instead. Its games are then not reproducible.
            #[must_use]
            pub fn time(self, time: Duration) -> Self {
                Self(Ucb1Search { budget: Budget::time(time), ..self.0 })
            }

            /// Sets `c`, from 0 to 100, in UCB1's `mean + c √(ln N / n)`.
            #[must_use]
            pub fn exploration(self, c: f64) -> Self {
                Self(Ucb1Search { exploration: options::clamp_exploration(c), ..self.0 })
            }

            /// Searches, and gives every legal move's visits and value.
            ///
            /// # Errors
            /// If the game is over.
            pub fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
                self.0.analyse($flat, view, rng)
            }
        }

        impl Appraise for $agent {
            fn appraise(&self, view: &View<'_>, step: Step, rng: &mut Rng) -> Result<Appraisal> {
                Ok(self.0.appraise($flat, view, step, rng))
            }
        }

        impl BuiltIn for $agent {
            fn appraiser(&self) -> Option<&dyn Appraise> {
                Some(self)
            }

            fn parse(options: &str) -> Result<Self> {
                Ucb1Search::parse($kind, options, $keys).map(Self)
            }
        }

        impl Default for $agent {
            fn default() -> Self {
                Self::new()
            }
        }

        impl Agent for $agent {
            fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
                Ok(self.analyse(view, rng)?.chosen())
            }

            fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
                Self::analyse(self, view, rng)
            }

            fn reset(&mut self) -> bool {
                true
            }

            fn spec(&self) -> String {
                self.0.spec($kind)
            }

            fn is_reproducible(&self) -> bool {
                self.0.budget.is_reproducible()
            }
        }
    };
}

textbook_agent!(Uct, "uct", flat: false, "sims ms c memory");
textbook_agent!(Flat, "flat", flat: true, "sims ms c");
