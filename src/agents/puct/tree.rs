//! The search tree, and how values are backed up through it.

use super::tuning::{Effort, Tuning};
use crate::agents::local_game::Shares;
use crate::agents::network::POLICY_UNITS;
use crate::agents::network::features::Summary;
use crate::game::Step;

/// A position that has been evaluated.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    /// The evaluator's shares, or the true ones if the game is over or decided.
    pub(crate) evaluation: Shares,
    /// The shares after all simulations through it.
    pub(crate) shares: Shares,
    /// The error that the evaluator expects of its shares. It is 0 if they are the true ones.
    pub(crate) error: f32,
    /// The slot of the mover's side.
    pub(crate) slot: u8,
    /// The simulations that reached it, the one that evaluated it included.
    pub(crate) visits: u32,
    /// Its moves in [`Tree::edges`]. It has none until its second visit.
    pub(crate) first_edge: u32,
    pub(crate) edge_count: u32,
    /// A move that turns up a face-down card has a child for each card of a sample. These are the
    /// card, its count in the sample, and the next child or 0. Other moves have one child.
    pub(crate) card: u32,
    pub(crate) weight: f32,
    pub(crate) sibling: u32,
    /// The offset with which its moves sample the deck. They all meet the same cards, so that luck
    /// does not tell them apart.
    pub(crate) sample_offset: f32,
    /// Kept for the priors of its moves.
    pub(crate) policy: PolicyInput,
}

/// What the network's priors need from the evaluation of their position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PolicyInput {
    pub summary: Summary,
    pub context: [i16; POLICY_UNITS],
}

/// A legal move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) step: Step,
    pub(crate) prior: f32,
    pub(crate) visits: u32,
    /// All 0 until it is tried.
    pub(crate) shares: Shares,
    /// The position after it, or 0 until it is tried.
    pub(crate) child: u32,
}

/// Node 0 is the root.
#[derive(Debug, Default)]
pub(crate) struct Tree {
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
}

impl Tree {
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
    }

    /// The bytes in use.
    #[inline(always)]
    pub(crate) fn size(&self) -> usize {
        size_of_val(&*self.nodes) + size_of_val(&*self.edges)
    }

    #[inline(always)]
    pub(crate) fn is_full(&self, tuning: &Tuning) -> bool {
        self.size() as u64 >= tuning.megabytes << 20
    }

    #[inline(always)]
    pub(crate) fn edges_of(&self, node: &Node) -> &[Edge] {
        &self.edges[node.first_edge as usize..][..node.edge_count as usize]
    }

    pub(crate) fn root_edges(&self) -> &[Edge] {
        self.edges_of(&self.nodes[0])
    }

    /// What the root's moves are ranked by: a lower confidence bound on the mover's share. Untried
    /// moves come last, by their priors. Once the root is proven, the move that proves it comes first.
    fn final_score(&self, edge: &Edge) -> f32 {
        match edge.visits {
            0 => edge.prior - 9.0,
            _ if self.nodes[0].error == 0.0 => edge.shares[0] + f32::from(self.is_proven_win(edge)),
            visits => {
                let doubt = 0.5 * self.nodes[0].error / (visits as f32).sqrt();
                edge.shares[0] - doubt + 1e-3 * edge.prior
            }
        }
    }

    /// The root's edges, best first.
    pub(crate) fn ranked_edges(&self) -> Vec<&Edge> {
        let mut edges = Vec::from_iter(self.root_edges());
        edges.sort_by(|a, b| self.final_score(b).total_cmp(&self.final_score(a)));
        edges
    }

    /// The index of the root's best edge. Of equals it is the first.
    pub(crate) fn best_edge(&self) -> usize {
        let scores = self.root_edges().iter().map(|edge| self.final_score(edge)).enumerate();
        scores.min_by(|a, b| b.1.total_cmp(&a.1)).map_or(0, |(index, _)| index)
    }

    /// The multiple of the nominal simulations that the root should get, as far as is known by now.
    #[inline(always)]
    pub(crate) fn effort(&self, effort: Effort) -> Option<f32> {
        let (root, edges) = (&self.nodes[0], self.root_edges());
        match effort {
            Effort::Fixed => None,
            #[cfg(feature = "learning")]
            Effort::ByPriors => {
                let purity: f32 = edges.iter().map(|edge| edge.prior * edge.prior).sum();
                Some(root.error * (1.0 - purity) / 0.05)
            }
            Effort::ByProgress => {
                let best = &edges[self.best_edge()];
                let share = best.shares[0];
                // The part of the visits that went to the best move, in which its prior counts too.
                let lead = (best.visits as f32 + 1.8 * best.prior) / (root.visits as f32 + 0.8);
                let doubt = root.error + 0.12 * larger(share * (1.0 - share), 0.0).sqrt();
                let disappointment = larger(root.evaluation[0] - share, 0.0);
                // For two, three and four seats. Most games are decided among three.
                let stage = [1.4, 1.7, 1.0][usize::from(root.policy.summary.count) - 2];
                let need = stage * (doubt * (1.15 - lead) + 0.9 * disappointment) / 0.13;
                Some((need * need.sqrt().sqrt()).min(10.0))
            }
        }
    }

    /// Whether an edge has been tried, and its newest child has the true shares of the local game.
    pub(crate) fn is_proven(&self, edge: &Edge) -> bool {
        edge.child != 0 && self.nodes[edge.child as usize].error == 0.0
    }

    pub(crate) fn is_proven_win(&self, edge: &Edge) -> bool {
        self.is_proven(edge) && edge.shares[0] == 1.0
    }

    /// Leaves a root that has just been expanded with one of its moves.
    pub(crate) fn hold_root_to(&mut self, step: Step) {
        self.edges.retain(|edge| edge.step == step);
        self.nodes[0].edge_count = 1;
    }

    /// The child of an edge that has had the fewest visits for its weight.
    #[inline(always)]
    pub(crate) fn next_child(&self, edge: usize) -> Option<usize> {
        let visits = |child: usize| self.nodes[child].visits as f32 / self.nodes[child].weight;
        self.children(edge).reduce(|a, b| if visits(b) < visits(a) { b } else { a })
    }

    #[inline(always)]
    fn children(&self, edge: usize) -> impl Iterator<Item = usize> {
        let link = |index: u32| (index != 0).then_some(index as usize);
        std::iter::successors(link(self.edges[edge].child), move |&at| link(self.nodes[at].sibling))
    }

    #[inline(always)]
    pub(crate) fn add_child(&mut self, edge: usize, node: Node) {
        let sibling = std::mem::replace(&mut self.edges[edge].child, self.nodes.len() as u32);
        self.nodes.push(Node { sibling, ..node });
    }

    /// The weighted mean of some shares of a tried edge's children.
    #[inline(always)]
    pub(crate) fn mean_of_children(
        &self,
        edge: usize,
        shares: impl Fn(&Node) -> &Shares,
    ) -> Shares {
        let mut mean = WeightedMean::default();
        for child in self.children(edge).map(|child| &self.nodes[child]) {
            mean.add(shares(child), child.weight);
        }
        mean.value()
    }

    /// Counts a simulation that took `edge` from `node`, and works out the shares of both again.
    ///
    /// An edge has the weighted mean of its children. A node has a mean of its own evaluation and of its
    /// edges, weighted by visits and towards the mover's best. That lies between the plain mean,
    /// which is slow to see a forced line, and the maximum, which trusts every lucky evaluation.
    #[inline(always)]
    pub(crate) fn back_up(&mut self, node: usize, edge: usize, tuning: &Tuning) {
        self.edges[edge].shares = self.mean_of_children(edge, |child| &child.shares);
        self.edges[edge].visits += 1;

        let own = &self.nodes[node];
        let (edges, slot) = (self.edges_of(own), usize::from(own.slot & 3));
        let best = edges.iter().fold(0.0, |best, edge| larger(best, edge.shares[slot]));
        let sharpness = tuning.backup_sharpness[usize::from(slot != 0)] / (best + 0.05);
        let mut mean = WeightedMean::default();
        mean.add(&own.evaluation, tuning.evaluation_weight);
        for edge in edges {
            let distance = 1.0 + sharpness * (best - edge.shares[slot]);
            mean.add(&edge.shares, edge.visits as f32 / (distance * distance));
        }
        self.nodes[node].shares = mean.value();
        self.nodes[node].visits += 1;
    }
}

#[derive(Default)]
struct WeightedMean {
    sum: Shares,
    weight: f32,
}

impl WeightedMean {
    #[inline(always)]
    fn add(&mut self, shares: &Shares, weight: f32) {
        self.sum = std::array::from_fn(|slot| self.sum[slot] + weight * shares[slot]);
        self.weight += weight;
    }

    #[inline(always)]
    fn value(&self) -> Shares {
        self.sum.map(|sum| sum / self.weight)
    }
}

/// `f32::max` without its slower handling of NaN.
#[inline(always)]
pub(crate) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
