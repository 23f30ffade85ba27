//! The agent `expert`: a small tree search guided by a network that was trained by self-play.
//!
//! Read `search.rs` first. `features/` turns a position into the inputs of `network.rs`, and
//! `training/` fits the weights.

mod deck;
mod features;
mod local_game;
mod network;
mod search;
mod totals;
pub(crate) mod training;
mod tree;
mod tuning;
mod weights;
mod workspace;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::search::{best_edge, final_score};
use self::tree::{Edge, Tree};
use self::weights::{VERSION, Weights};
use self::workspace::SearchSettings;
use super::agent::{BuiltIn, game_over};
use super::appraisal::{Appraisal, Appraise};
use super::budget::Budget;
use super::{Agent, Analysis, Candidate, options};
use crate::error::{Result, bail};
use crate::game::{Move, Step, View};
use crate::rng::Rng;

/// The fast skilled player. It has no model of any rival, and prefers no direction on the board.
///
/// Its [spec](Agent::spec) states its version, and that full spec keeps its moves in every later
/// release. [`Expert::new`] and plain `expert` are the newest version.
///
/// ```
/// use digit_kings::Agent;
/// use digit_kings::agents::Expert;
///
/// assert_eq!(Expert::new().sims(200).spec(), "expert:version=1,sims=200");
/// ```
#[derive(Clone, Debug)]
pub struct Expert {
    budget: Budget,
    /// A user's own network and its file.
    net: Option<(Arc<Weights>, PathBuf)>,
}

impl Expert {
    /// The built-in network, with 10 simulations a move.
    pub fn new() -> Self {
        Self { budget: Budget::Sims(10), net: None }
    }

    /// Runs about this many simulations a move, from 1 to a billion. Hard positions get up to eight
    /// times as many, and easy ones fewer.
    #[must_use]
    pub fn sims(self, sims: u64) -> Self {
        Self { budget: Budget::sims(sims), ..self }
    }

    /// Thinks this long a move instead. Its games are then not reproducible.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { budget: Budget::time(time), ..self }
    }

    /// Plays with the network in a file that `kings train` wrote. The spec then names the weights
    /// by their hash.
    ///
    /// # Errors
    /// If the file cannot be read, is not a network, or is damaged.
    pub fn net(self, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(Self { net: Some((Arc::new(Weights::read(path)?), path.to_owned())), ..self })
    }

    /// Searches, and gives every legal move's visits, value and prior.
    ///
    /// # Errors
    /// If the game is over.
    pub fn analyse(&self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        self.search(view, rng, |tree| {
            let mut edges = tree.root_edges().to_vec();
            edges.sort_by(|a, b| final_score(tree, b).total_cmp(&final_score(tree, a)));
            let candidate = |edge: &Edge| Candidate {
                action: edge.step.to_move(view.board()),
                visits: edge.visits.into(),
                value: (edge.visits > 0).then(|| edge.shares[0].clamp(0.0, 1.0).into()),
                prior: Some(edge.prior.into()),
                proven: false,
            };
            let simulations = edges.iter().map(|edge| u64::from(edge.visits)).sum();
            Analysis::from_ranked(edges.iter().map(candidate).collect(), simulations)
        })?
        .ok_or_else(game_over)
    }

    fn search<R>(&self, view: &View<'_>, rng: &mut Rng, read: impl Fn(&Tree) -> R) -> Result<R> {
        if view.is_over() {
            return Err(game_over());
        }
        Ok(self.settings(None).search(&view.sample(rng), rng, |_, scratch| read(&scratch.tree)))
    }

    fn settings(&self, only: Option<Step>) -> SearchSettings<'_> {
        let weights = match &self.net {
            Some((weights, _)) => weights,
            None => Weights::built_in(),
        };
        SearchSettings {
            network: &weights.network,
            budget: self.budget,
            tuning: &tuning::PLAY,
            only,
        }
    }

    fn spec_with(&self, net: impl Fn(&Weights, &Path) -> String) -> String {
        let net = self.net.as_ref().map(|(weights, path)| format!(",net={}", net(weights, path)));
        format!("expert:version={VERSION},{}{}", self.budget, net.unwrap_or_default())
    }
}

impl Default for Expert {
    fn default() -> Self {
        Self::new()
    }
}

impl Agent for Expert {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        self.search(view, rng, |tree| tree.root_edges()[best_edge(tree)].step.to_move(view.board()))
    }

    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        Self::analyse(self, view, rng)
    }

    fn reset(&mut self) -> bool {
        true
    }

    fn spec(&self) -> String {
        self.spec_with(|weights, _| weights.hash.clone())
    }

    fn is_reproducible(&self) -> bool {
        self.budget.is_reproducible()
    }

    fn prefers_no_direction(&self) -> bool {
        true
    }

    fn is_lightweight(&self) -> bool {
        true
    }
}

impl BuiltIn for Expert {
    fn parse(text: &str) -> Result<Self> {
        let mut agent = Self::new();
        options::parse("expert", text, "sims ms net version", |key, value| {
            match key {
                "net" if is_hash(value) && !Path::new(value).exists() => {
                    bail!(
                        Read,
                        "{value} is the hash of a network; give the file that has that hash"
                    )
                }
                "net" => agent = agent.clone().net(value)?,
                "version" if options::count(value, 1..=u64::MAX)? > VERSION => {
                    bail!(
                        Version,
                        "version {value} is from a newer release; this one has {VERSION}"
                    )
                }
                "version" => {}
                _ => agent.budget = options::budget(key, value)?,
            }
            Ok(())
        })?;
        Ok(agent)
    }

    fn appraiser(&self) -> Option<&dyn Appraise> {
        Some(self)
    }

    fn source(&self) -> String {
        self.spec_with(|_, path| path.display().to_string())
    }
}

impl Appraise for Expert {
    fn appraise(&self, view: &View<'_>, step: Step, rng: &mut Rng) -> Result<Appraisal> {
        Ok(self.settings(Some(step)).search(&view.sample(rng), rng, |encoder, scratch| {
            let shares = scratch.tree.root_edges()[0].shares.into_iter().enumerate();
            let by_side = |(slot, share)| (encoder.local.side(encoder.cx, slot), f64::from(share));
            Appraisal::new(view, shares.map(by_side), encoder.local.is_partial())
        }))
    }
}

fn is_hash(text: &str) -> bool {
    text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
