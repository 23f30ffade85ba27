//! The tree search of `expert`, `mcts` and `exploit`: PUCT, in which each side maximises its own share.
//!
//! [`Puct`] sets a search up and reads its result. `simulation.rs` grows the tree of `tree.rs`, and
//! asks an evaluator about each new position that `race.rs` cannot decide: the network through
//! `cache.rs`, or that of `custom.rs`.

mod cache;
mod custom;
mod evaluator;
mod race;
mod simulation;
mod tree;
mod tuning;

use std::cell::Cell;
use std::sync::{Arc, Weak};

use self::cache::Cache;
use self::custom::CustomEvaluator;
pub(crate) use self::custom::{CustomLeaves, Playout, UserFn, Values};
pub(crate) use self::simulation::Scratch;
use self::simulation::Simulator;
use self::tree::Edge;
pub(crate) use self::tree::Tree;
use self::tuning::TIE_BREAKING_NOISE;
pub(crate) use self::tuning::Tuning;
use super::analysis::{Appraisal, Appraise, game_over};
use super::local_game::LocalGame;
use super::network::Network;
use super::network::features::{Encoder, Totals};
use super::options::Budget;
use super::{Analysis, Candidate};
use crate::error::Result;
use crate::game::{Game, Move, Shared, Step, View, on_state, on_window};
use crate::rng::Rng;

/// How to search.
#[derive(Clone, Copy)]
pub(crate) struct Puct<'a> {
    pub network: &'a Network,
    pub budget: Budget,
    pub tuning: Tuning,
    /// How new positions are judged, unless that is by the network alone.
    pub custom: Option<&'a CustomLeaves>,
}

impl Puct<'_> {
    pub(crate) fn choose(&self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        self.search(&view.sampled(rng), None, rng, |_, Scratch { tree, .. }| {
            tree.root_edges()[tree.best_edge()].step.to_move(view.board())
        })
    }

    pub(crate) fn analyse(&self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        self.search(&view.sampled(rng), None, rng, |encoder, Scratch { tree, .. }| {
            let is_exact = |step| !encoder.local.is_partial() && encoder.turned_up(step).is_none();
            let candidate = |edge: &Edge| Candidate {
                action: edge.step.to_move(view.board()),
                visits: edge.visits.into(),
                value: (edge.visits > 0).then(|| edge.shares[0].clamp(0.0, 1.0).into()),
                prior: Some(edge.prior.into()),
                proven: tree.is_proven(edge) && is_exact(edge.step),
            };
            let analysis = Analysis::by_visits(tree.ranked_edges().into_iter().map(candidate))?;
            if !tree.is_full(&self.tuning) {
                return Ok(analysis);
            }
            let megabytes = self.tuning.megabytes;
            Ok(analysis
                .with_note(format!("the search stopped when its tree filled {megabytes} MB")))
        })?
    }

    /// The search for a review, which must be steady and show every line to its end.
    fn judge(&self) -> Self {
        let tuning = Tuning { root_noise: TIE_BREAKING_NOISE, races: false, ..self.tuning };
        Self { tuning, ..*self }
    }

    /// Searches a game, and lets `read` look at the finished search. If `only` is a legal move, the
    /// whole budget goes to that move.
    pub(crate) fn search<R>(
        &self,
        game: &Game,
        only: Option<Step>,
        rng: &mut Rng,
        read: impl FnOnce(Encoder<'_>, &Scratch) -> R,
    ) -> Result<R> {
        if game.is_over() {
            return Err(game_over());
        }
        let mut workspace = Workspace::take(game);
        let Workspace { scratch, totals, cache, .. } = &mut *workspace;
        if !self.budget.is_reproducible() {
            // A search against the clock must not gain from a rival's time.
            cache.forget();
        }
        let encoder = on_state!(&game, |root, cx| {
            Encoder { cx, totals, local: LocalGame::new(cx, root, rng) }
        });
        self.grow_tree(game, only, encoder, scratch, cache, rng)?;
        let answer = read(encoder, scratch);
        workspace.put_back();
        Ok(answer)
    }

    /// Not generic, so that the search is compiled just once for each store and instruction set.
    #[inline(never)]
    fn grow_tree(
        &self,
        game: &Game,
        only: Option<Step>,
        encoder: Encoder<'_>,
        scratch: &mut Scratch,
        cache: &mut Cache,
        rng: &mut Rng,
    ) -> Result<()> {
        let (meter, tuning) = (self.budget.start(&game.view(&[])), &self.tuning);
        if let Some(leaves) = self.custom {
            let evaluator = CustomEvaluator::new(leaves, self.network, game)?;
            let mut simulator = Simulator { evaluator, encoder, scratch, rng, tuning };
            return on_state!(&game, |root, _| simulator.run(root, meter, only));
        }
        let evaluator = cache.in_front_of(self.network, game, meter.sims());
        let Ok(()) = on_window!(&game, encoder.local.seats, |root, cx| {
            let encoder = Encoder { cx, ..encoder };
            Simulator { evaluator, encoder, scratch, rng, tuning }.run(root, meter, only)
        });
        Ok(())
    }
}

impl Appraise for Puct<'_> {
    fn appraise(&self, view: &View<'_>, step: Step, rng: &mut Rng) -> Result<Appraisal> {
        self.judge().search(&view.sampled(rng), Some(step), rng, |encoder, Scratch { tree, .. }| {
            appraisal(view, encoder, tree, &tree.root_edges()[0])
        })
    }

    fn survey(&self, view: &View<'_>, rng: &mut Rng) -> Result<Vec<Appraisal>> {
        self.judge().search(&view.sampled(rng), None, rng, |encoder, Scratch { tree, .. }| {
            let tried = tree.ranked_edges().into_iter().filter(|edge| edge.visits > 0);
            tried.map(|edge| appraisal(view, encoder, tree, edge)).collect()
        })
    }
}

/// The shares of a root's edge. Its line follows the most visited moves, while they had a second
/// visit or end the game.
fn appraisal(view: &View<'_>, encoder: Encoder<'_>, tree: &Tree, edge: &Edge) -> Appraisal {
    let Encoder { cx, local, .. } = encoder;
    let line = std::iter::successors(Some((0, edge)), |(_, edge)| {
        let node = &tree.nodes[edge.child as usize];
        let next = tree.edges_of(node).iter().max_by_key(|next| next.visits)?;
        let is_known = encoder.turned_up(edge.step).is_none();
        (is_known && (next.visits > 1 || tree.is_proven(next))).then_some((node.slot.into(), next))
    });
    let line = line.map(|(slot, edge)| (local.side(cx, slot), edge.step.to_move(view.board())));
    let by_side = local.sides(cx).map(|(slot, side)| (side, f64::from(edge.shares[slot])));
    Appraisal { line: line.collect(), ..Appraisal::new(view, by_side, local.is_partial()) }
}

/// The memory that all searches of a thread share: a map has an agent for each of thousands of
/// sides, which cannot each keep a tree and a table of totals.
///
/// No search changes the moves of the next. The tree starts empty, the totals depend only on the
/// ranks, and the cache only saves time.
#[derive(Default)]
struct Workspace {
    scratch: Scratch,
    totals: Totals,
    /// The last game that `totals` was checked against.
    totals_for: Weak<Shared>,
    cache: Cache,
}

thread_local! {
    /// Empty during a search, so that a user's evaluator may run a search of its own.
    static WORKSPACE: Cell<Option<Box<Workspace>>> = const { Cell::new(None) };
}

impl Workspace {
    /// A tree of more bytes than this is freed after its search.
    const KEPT_BYTES: usize = 4 << 20;

    /// This thread's workspace, with the totals for `game`.
    fn take(game: &Game) -> Box<Self> {
        let mut workspace = WORKSPACE.take().unwrap_or_default();
        if workspace.totals_for.as_ptr() != Arc::as_ptr(&game.shared) {
            let ranks = game.shared.ranks.all();
            if !workspace.totals.is_of(ranks) {
                workspace.totals = Totals::new(ranks);
            }
            workspace.totals_for = Arc::downgrade(&game.shared);
            workspace.cache.forget();
        }
        workspace
    }

    fn put_back(mut self: Box<Self>) {
        if self.scratch.tree.size() > Self::KEPT_BYTES {
            self.scratch = Scratch::default();
        }
        WORKSPACE.set(Some(self));
    }
}
