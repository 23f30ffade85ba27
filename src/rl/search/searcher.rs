//! The search of one position. It pauses at each new leaf, so that many can share an evaluation.

use super::halving::Halving;
use super::tree::{Edge, Tree};
use crate::agents::{Analysis, Candidate};
use crate::error::Result;
use crate::game::{Game, Move, Seat, Step, View, on_state};
use crate::rl::evaluator::checked_prior;
use crate::rl::shape::Shape;
use crate::rng::Rng;
use crate::rules::Cards;

#[derive(Debug)]
pub(in crate::rl) struct Searcher<'a> {
    root: View<'a>,
    rng: &'a mut Rng,
    temperature: f64,
    sims_left: usize,
    tree: Tree,
    halving: Halving,
    /// Where the simulation under way stands. Its face-down cards are a guess, new each time.
    game: Game,
    history: Vec<Move>,
    /// The edges that it took, each with the seat that moved.
    path: Vec<(usize, usize)>,
    /// The card that its last move turned up.
    card: Option<u16>,
    policy: Vec<f32>,
}

impl<'a> Searcher<'a> {
    /// With no simulations nothing is evaluated, which suits a forced move.
    pub(super) fn new(root: View<'a>, rng: &'a mut Rng, sims: usize, temperature: f64) -> Self {
        let mut searcher = Self {
            root,
            game: root.sample(rng),
            rng,
            temperature,
            sims_left: sims,
            tree: Tree::default(),
            halving: Halving::default(),
            history: root.history().to_vec(),
            path: Vec::new(),
            card: None,
            policy: Vec::new(),
        };
        if sims == 0 {
            root.each_step(|step| searcher.tree.edges.push(Edge::new(step)));
            searcher.add_leaf(0.0);
        }
        searcher
    }

    /// Simulates until a [leaf](Searcher::leaf) needs evaluating. False once the search is done.
    pub(super) fn advance(&mut self) -> bool {
        if self.tree.is_empty() {
            return true;
        }
        while self.sims_left > 0 {
            self.sims_left -= 1;
            self.descend();
            let Some(shares) = self.game.shares() else { return true };
            for &(edge, seat) in &self.path {
                self.tree.edges[edge].back_up(shares[self.game.side(Seat::at(seat))] as f32);
            }
        }
        self.halving.rank(&self.tree);
        false
    }

    /// Plays from the root until the game is over or leaves the tree.
    fn descend(&mut self) {
        self.root.sample_into(&mut self.game, self.rng);
        self.history.truncate(self.root.history().len());
        self.path.clear();
        let is_hidden = self.root.rules().cards == Cards::Hidden;
        let mut edge = self.halving.next_edge(&self.tree);
        loop {
            let step = self.tree.edges[edge].step;
            let chosen = step.to_move(self.root.board());
            self.path.push((edge, self.leaf().seat().index()));
            self.history.push(chosen);
            on_state!(&mut self.game, |state, cx| state.play(cx, step));
            self.card = match chosen {
                Move::Annex(cell) if is_hidden => self.game.value(cell),
                _ => None,
            };
            let Some(node) = self.tree.child(edge, self.card) else { return };
            edge = self.tree.select(node, &mut self.policy);
        }
    }

    pub(super) fn leaf(&self) -> View<'_> {
        self.game.view(&self.history)
    }

    /// Takes the leaf's evaluation, which is row `row` of a batch.
    pub(super) fn expand(&mut self, row: usize, priors: &[f32], values: &[f32]) -> Result<()> {
        let (leaf, edges) = (self.game.view(&[]), &mut self.tree.edges);
        let (shape, mover, first) = (Shape::of(&leaf), leaf.seat().index(), edges.len());
        leaf.each_step(|step| edges.push(Edge::new(step)));
        for edge in &mut edges[first..] {
            edge.prior = checked_prior(priors, row, shape.action(mover, edge.step))?;
        }
        for &(edge, seat) in &self.path {
            edges[edge].back_up(values[shape.offset(mover, seat)]);
        }
        self.add_leaf(values[0]);
        Ok(())
    }

    fn add_leaf(&mut self, value: f32) {
        let parent_edge = self.path.last().map(|&(edge, _)| edge);
        self.tree.add_node(parent_edge, self.card, value);
        if parent_edge.is_none() {
            self.halving = Halving::new(&self.tree, self.sims_left, self.temperature, self.rng);
        }
    }

    /// The move of a finished search.
    pub(in crate::rl) fn best(&self) -> Step {
        self.tree.edges[self.halving.ranked().next().unwrap_or_default()].step
    }

    /// The root's improved policy, in the order of the legal moves.
    pub(in crate::rl) fn policy(&self) -> Vec<f32> {
        let mut policy = Vec::new();
        self.tree.improved_policy(0, &mut policy);
        policy
    }

    pub(super) fn analysis(&self) -> Analysis {
        let board = self.root.board();
        let candidate = |index: usize| {
            let Edge { step, prior, visits, value, .. } = self.tree.edges[index];
            let is_chance =
                matches!(step, Step::Annex(_)) && self.root.rules().cards == Cards::Hidden;
            Candidate {
                action: step.to_move(board),
                visits: visits.into(),
                value: (visits > 0).then(|| value.clamp(0.0, 1.0).into()),
                prior: Some(prior.into()),
                // A tried move that leads to no node ends the game.
                proven: visits > 0 && !is_chance && self.tree.child(index, None).is_none(),
            }
        };
        let candidates: Vec<_> = self.halving.ranked().map(candidate).collect();
        Analysis::new(self.best().to_move(board))
            .with_simulations(candidates.iter().map(|candidate| candidate.visits).sum())
            .with_candidates(candidates)
    }
}
