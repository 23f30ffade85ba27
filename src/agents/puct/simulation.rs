//! Growing the tree, one simulation at a time.
//!
//! A simulation follows the edges with the highest PUCT score until it reaches a new position,
//! evaluates it, and backs the shares up. The evaluator's estimate of its own error scales the
//! exploration at each node, and the number of simulations at the root.

use std::hint::select_unpredictable;

use super::evaluator::{Evaluation, Evaluator, Searchable};
use super::race;
use super::tree::{Edge, Node, Tree, larger};
use super::tuning::{TIE_BREAKING_NOISE, Tuning};
use crate::agents::local_game::{Deck, SEATS, Shares};
use crate::agents::network::features::Encoder;
use crate::agents::network::softmax;
use crate::agents::options::Meter;
use crate::game::{State, Step};
use crate::rng::Rng;

/// The cards that are sampled for a face-down cell, at the root and below it.
const SAMPLED_CARDS: [u32; 2] = [12, 6];

/// The memory of a search, which the next one reuses.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(crate) tree: Tree,
    pub(crate) root_deck: Deck,
    deck: Deck,
    sample: Vec<(u32, u32)>,
    /// The nodes of the simulation under way, each with the edge that it took.
    path: Vec<(usize, usize)>,
}

/// A search under way.
pub(super) struct Simulator<'a, E> {
    pub(super) evaluator: E,
    pub(super) encoder: Encoder<'a>,
    pub(super) scratch: &'a mut Scratch,
    pub(super) rng: &'a mut Rng,
    pub(super) tuning: &'a Tuning,
}

impl<E: Evaluator> Simulator<'_, E> {
    /// Grows a new tree from a position that is not over. If `only` is a legal move, that gets the
    /// whole budget.
    #[inline(always)]
    pub(super) fn run<T: Searchable>(
        &mut self,
        root: &State<T>,
        mut meter: Meter,
        only: Option<Step>,
    ) -> Result<(), E::Error> {
        self.scratch.tree.clear();
        self.scratch.root_deck.fill_from(self.encoder.cx, root);
        self.scratch.deck.copy_from(&self.scratch.root_deck);
        let mut state = root.clone();
        let first = self.leaf(&state, None)?;
        self.scratch.tree.nodes.push(first);
        self.expand(&state, 0);
        if let Some(step) = only {
            self.scratch.tree.hold_root_to(step);
        }
        let is_won = only.is_none() && self.decided(root).is_some_and(|shares| shares[0] == 1.0);
        let nominal = meter.sims() as f32;
        loop {
            let must_try = self.move_to_try(is_won);
            if !meter.try_spend() && must_try.is_none() {
                return Ok(());
            }
            self.simulate(&mut state, must_try)?;
            let tree = &mut self.scratch.tree;
            if tree.is_full(self.tuning) {
                return Ok(());
            }
            if only.is_none()
                && let Some(effort) = tree.effort(self.tuning.effort)
            {
                meter.set_sims(nominal * effort);
            }
            if is_won && tree.root_edges().iter().any(|edge| tree.is_proven_win(edge)) {
                tree.nodes[0].error = 0.0;
                return Ok(());
            }
            state.clone_from(root);
            self.scratch.deck.copy_from(&self.scratch.root_deck);
        }
    }

    /// The root's likeliest untried move, if even a small budget must go on to it: a winning move is
    /// still to be found in a position that `is_won`, or every move tried so far loses.
    #[inline(always)]
    fn move_to_try(&self, is_won: bool) -> Option<usize> {
        let edges = self.scratch.tree.root_edges();
        let may_stop = !is_won && edges.iter().any(|edge| edge.shares[0] != 0.0);
        if may_stop || self.tuning.uniform_mix.is_some() {
            return None;
        }
        let untried = edges.iter().enumerate().filter(|(_, edge)| edge.visits == 0);
        untried.max_by(|a, b| a.1.prior.total_cmp(&b.1.prior)).map(|(index, _)| index)
    }

    /// Starts with the root's edge `first`, if one is given.
    #[inline(always)]
    fn simulate<T: Searchable>(
        &mut self,
        state: &mut State<T>,
        mut first: Option<usize>,
    ) -> Result<(), E::Error> {
        self.scratch.path.clear();
        let mut node = 0;
        loop {
            if self.scratch.tree.nodes[node].edge_count == 0 {
                self.expand(state, node);
            }
            let edge = if let Some(edge) = first.take() {
                edge
            } else if self.is_modelled(node) {
                self.follow_model(state, node)?
            } else {
                self.select(node)
            };
            self.scratch.path.push((node, edge));
            let Some(child) = self.scratch.tree.next_child(edge) else {
                break self.add_leaves(state, node, edge)?;
            };
            let Tree { nodes, edges } = &mut self.scratch.tree;
            if nodes[child].error == 0.0 {
                break nodes[child].visits += 1;
            }
            let (step, card) = (edges[edge].step, nodes[child].card);
            self.play(state, step, card);
            node = child;
        }
        for &(node, edge) in self.scratch.path.iter().rev() {
            self.scratch.tree.back_up(node, edge, self.tuning);
        }
        Ok(())
    }

    /// Makes a move, which finds `card` if it turns one up. Returns the shares if the game ends.
    #[inline(always)]
    fn play<T: Searchable>(
        &mut self,
        state: &mut State<T>,
        step: Step,
        card: u32,
    ) -> Option<Shares> {
        if let Some(cell) = self.encoder.turned_up(step) {
            // The other face-down cells keep their values, which nothing in the search reads.
            state.land.revalue(cell, card);
            self.scratch.deck.change(card, -1);
        }
        self.encoder.local.play(self.encoder.cx, state, step)
    }

    /// Gives an untried edge its children. This uses up `state`.
    #[inline(always)]
    fn add_leaves<T: Searchable>(
        &mut self,
        state: &mut State<T>,
        node: usize,
        edge: usize,
    ) -> Result<(), E::Error> {
        let step = self.scratch.tree.edges[edge].step;
        let turns_up_a_card = self.encoder.turned_up(step).is_some();
        let Scratch { tree, deck, sample, .. } = &mut *self.scratch;
        let mut before = None;
        if turns_up_a_card {
            let points = state.empire(state.mover()).points;
            let size = SAMPLED_CARDS[usize::from(node > 0)];
            let rank_after = |value| self.encoder.totals.of(points + value).rank;
            deck.sample(size, tree.nodes[node].sample_offset, rank_after, sample);
            before = Some(state.clone());
        } else {
            sample.clear();
            sample.push((0, 1));
        }
        while let Some((card, count)) = self.scratch.sample.pop() {
            let outcome = self.play(state, step, card).or_else(|| self.decided(state));
            let leaf = Node { card, weight: count as f32, ..self.leaf(state, outcome)? };
            self.scratch.tree.add_child(edge, leaf);
            if let Some(before) = &before {
                state.clone_from(before);
                self.scratch.deck.change(card, 1);
            }
        }
        Ok(())
    }

    /// The shares of a position that is not over, if a race decides it.
    #[inline(always)]
    fn decided<T: Searchable>(&self, state: &State<T>) -> Option<Shares> {
        let Encoder { cx, local, .. } = self.encoder;
        let slot = local.slot(cx, self.tuning.races.then(|| race::proven_winner(cx, state))??);
        Some(std::array::from_fn(|at| f32::from(at == slot)))
    }

    /// A new node, for a position that has an `outcome` if it ends or decides the local game.
    #[inline(always)]
    fn leaf<T: Searchable>(
        &mut self,
        state: &State<T>,
        outcome: Option<Shares>,
    ) -> Result<Node, E::Error> {
        if let Some(shares) = outcome {
            return Ok(Node { evaluation: shares, shares, visits: 1, ..Node::default() });
        }
        let Evaluation { shares, error, policy } =
            self.evaluator.evaluate(&self.encoder, state, &self.scratch.deck, self.rng)?;
        let slot = self.encoder.local.slot(self.encoder.cx, state.mover()) as u8;
        Ok(Node { evaluation: shares, shares, error, slot, visits: 1, policy, ..Node::default() })
    }

    /// Gives a node an edge for each legal move.
    #[inline(always)]
    fn expand<T: Searchable>(&mut self, state: &State<T>, index: usize) {
        let is_modelled = self.is_modelled(index);
        let Tree { nodes, edges } = &mut self.scratch.tree;
        let (node, first) = (&mut nodes[index], edges.len());
        let untried = |step| Edge { step, prior: 0.0, visits: 0, shares: [0.0; SEATS], child: 0 };
        state.each_step(self.encoder.cx, |step| edges.push(untried(step)));
        let edges = &mut edges[first..];
        (node.first_edge, node.edge_count) = (first as u32, edges.len() as u32);
        if is_modelled {
            node.sample_offset = self.rng.unit() as f32 * (1.0 - f32::EPSILON);
            return;
        }
        self.evaluator.logits(&self.encoder, state, &node.policy, edges);
        let most_noise = if index == 0 { self.tuning.root_noise } else { TIE_BREAKING_NOISE };
        for edge in edges.iter_mut() {
            let noise = (self.rng.word() >> 40) as f32 * (most_noise / (1 << 24) as f32);
            edge.prior = edge.prior * (1.0 / self.tuning.policy_temperature) + noise;
        }
        softmax(edges, |edge| &mut edge.prior);
        if let (0, Some(mix)) = (index, self.tuning.uniform_mix) {
            let even = 1.0 / edges.len() as f32;
            edges.iter_mut().for_each(|edge| edge.prior += mix * (even - edge.prior));
        } else if index == 0 {
            // Even a tie that rounding brings about then goes to no particular direction.
            self.rng.shuffle(edges);
        }
        node.sample_offset = (self.rng.word() >> 40) as f32 / (1 << 24) as f32;
    }

    /// Whether a node's mover is a rival whose moves come from a model.
    #[inline(always)]
    fn is_modelled(&self, node: usize) -> bool {
        self.evaluator.models_rivals() && self.scratch.tree.nodes[node].slot != 0
    }

    /// The edge of a modelled rival. Here a prior counts how often the model has made that move, and
    /// the visits follow those counts. The model may be slow, so n visits ask it only √n times.
    fn follow_model<T: Searchable>(
        &mut self,
        state: &State<T>,
        index: usize,
    ) -> Result<usize, E::Error> {
        let Scratch { tree, deck, .. } = &mut *self.scratch;
        let Node { visits, first_edge, edge_count, .. } = tree.nodes[index];
        let edges = &mut tree.edges[first_edge as usize..][..edge_count as usize];
        if visits.isqrt().pow(2) == visits {
            let step = self.evaluator.predict(state, deck, self.rng)?;
            edges.iter_mut().for_each(|edge| edge.prior += f32::from(Some(edge.step) == step));
        }
        let need = |at: &usize| edges[*at].prior / (edges[*at].visits + 1) as f32;
        let neediest = (0..edges.len()).max_by(|a, b| need(a).total_cmp(&need(b)));
        Ok(first_edge as usize + neediest.unwrap_or(0))
    }

    /// The edge with the highest PUCT score.
    #[inline(always)]
    fn select(&self, index: usize) -> usize {
        let node = &self.scratch.tree.nodes[index];
        let (edges, slot) = (self.scratch.tree.edges_of(node), usize::from(node.slot & 3));
        let weight = self.tuning.exploration[usize::from(index > 0)]
            * node.error
            * (node.visits as f32).sqrt();
        let untried = node.shares[slot] - self.tuning.first_play_reduction * node.error;
        let (mut top, mut best) = (f32::MIN, 0);
        for (at, edge) in edges.iter().enumerate() {
            let share = select_unpredictable(edge.visits == 0, untried, edge.shares[slot]);
            let score = share + weight * edge.prior / (edge.visits + 1) as f32;
            best = select_unpredictable(score > top, at, best);
            top = larger(score, top);
        }
        node.first_edge as usize + best
    }
}
