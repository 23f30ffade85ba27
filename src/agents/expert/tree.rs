//! The search tree, and how values are backed up through it.

use super::features::Summary;
use super::local_game::Shares;
use super::network::POLICY_UNITS;
use super::tuning::Tuning;
use crate::game::Step;

/// The memory after which a search stops, in bytes.
const MEMORY: usize = 256 << 20;

/// A position that has been evaluated.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// The network's shares, or the true ones if the game is over.
    pub(super) evaluation: Shares,
    /// The shares after all simulations through it.
    pub(super) shares: Shares,
    /// The error that the network expects of its own shares.
    pub(super) error: f32,
    /// The slot of the mover's side.
    pub(super) slot: u8,
    /// The simulations that reached it, the one that evaluated it included.
    pub(super) visits: u32,
    /// Its moves in [`Tree::edges`]. It has none until its second visit.
    pub(super) first_edge: u32,
    pub(super) edge_count: u32,
    /// A move that turns up a face-down card has a child for each card of a sample. These are the
    /// card, its count in the sample, and the next child or 0. Other moves have one child.
    pub(super) card: u32,
    pub(super) weight: f32,
    pub(super) sibling: u32,
    /// The offset with which its moves sample the deck. They all meet the same cards, so that luck
    /// does not tell them apart.
    pub(super) sample_offset: f32,
    /// Kept for the priors of its moves.
    pub(super) summary: Summary,
    pub(super) policy_context: [i16; POLICY_UNITS],
}

/// A legal move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) step: Step,
    pub(super) prior: f32,
    pub(super) visits: u32,
    /// All 0 until it is tried.
    pub(super) shares: Shares,
    /// The position after it, or 0 until it is tried.
    pub(super) child: u32,
}

/// Node 0 is the root.
#[derive(Debug, Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
}

impl Tree {
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
    }

    /// The bytes in use.
    #[inline(always)]
    pub(super) fn size(&self) -> usize {
        size_of_val(&*self.nodes) + size_of_val(&*self.edges)
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.size() >= MEMORY
    }

    #[inline(always)]
    pub(super) fn edges_of(&self, node: &Node) -> &[Edge] {
        &self.edges[node.first_edge as usize..][..node.edge_count as usize]
    }

    pub(super) fn root_edges(&self) -> &[Edge] {
        self.edges_of(&self.nodes[0])
    }

    /// Leaves a root that has just been expanded with one of its moves.
    pub(super) fn hold_root_to(&mut self, step: Step) {
        self.edges.retain(|edge| edge.step == step);
        self.nodes[0].edge_count = 1;
    }

    /// The child of an edge that has had the fewest visits for its weight.
    #[inline(always)]
    pub(super) fn next_child(&self, edge: usize) -> Option<usize> {
        let visits = |child: usize| self.nodes[child].visits as f32 / self.nodes[child].weight;
        self.children(edge).reduce(|a, b| if visits(b) < visits(a) { b } else { a })
    }

    #[inline(always)]
    fn children(&self, edge: usize) -> impl Iterator<Item = usize> {
        let link = |index: u32| (index != 0).then_some(index as usize);
        std::iter::successors(link(self.edges[edge].child), move |&at| link(self.nodes[at].sibling))
    }

    #[inline(always)]
    pub(super) fn add_child(&mut self, edge: usize, node: Node) {
        let sibling = std::mem::replace(&mut self.edges[edge].child, self.nodes.len() as u32);
        self.nodes.push(Node { sibling, ..node });
    }

    /// The weighted mean of some shares of a tried edge's children.
    #[inline(always)]
    pub(super) fn mean_of_children(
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
    pub(super) fn back_up(&mut self, node: usize, edge: usize, tuning: &Tuning) {
        self.edges[edge].shares = self.mean_of_children(edge, |child| &child.shares);
        self.edges[edge].visits += 1;

        let own = &self.nodes[node];
        let (edges, slot) = (self.edges_of(own), usize::from(own.slot & 3));
        let best = edges.iter().fold(0.0, |best, edge| larger(best, edge.shares[slot]));
        let sharpness = tuning.backup_sharpness / (best + 0.05);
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
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
