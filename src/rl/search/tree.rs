//! The search tree, and the improved policy of a node.

use std::ops::Range;

use crate::game::Step;

/// The least prior. A move that the network rules out can then still be played if it wins.
const MIN_PRIOR: f64 = 1e-9;
/// The paper's `c_visit`: the logits that a whole share is worth before any visit.
const VISIT_OFFSET: f32 = 50.0;

/// A position that has been evaluated, as far as the players see it.
#[derive(Debug)]
struct Node {
    edges: Range<usize>,
    /// The evaluator's value for the seat to move.
    value: f32,
    /// A move that turns up a face-down card has a child for each value that it has found. These
    /// are that value, and the next such child. Other moves have one child.
    card: Option<u16>,
    sibling: Option<u32>,
}

/// A legal move.
#[derive(Debug)]
pub(super) struct Edge {
    pub(super) step: Step,
    pub(super) prior: f32,
    pub(super) visits: u32,
    /// The mean share of the mover's side over those visits.
    pub(super) value: f32,
    child: Option<u32>,
}

impl Edge {
    pub(super) fn new(step: Step) -> Self {
        Self { step, prior: 1.0, visits: 0, value: 0.0, child: None }
    }

    pub(super) fn back_up(&mut self, share: f32) {
        self.visits += 1;
        self.value += (share - self.value) / self.visits as f32;
    }
}

/// Node 0 is the root, and its edges come first, in the order of the legal moves.
#[derive(Debug, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
}

impl Tree {
    pub(super) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub(super) fn edges_of(&self, node: usize) -> &[Edge] {
        &self.edges[self.nodes[node].edges.clone()]
    }

    /// The node that an edge leads to if it turns up `card`, unless that is still to be evaluated.
    pub(super) fn child(&self, edge: usize, card: Option<u16>) -> Option<usize> {
        std::iter::successors(self.edges[edge].child, |&at| self.nodes[at as usize].sibling)
            .map(|at| at as usize)
            .find(|&at| self.nodes[at].card == card)
    }

    /// Makes a node of the edges that have been pushed since the last one, and scales their priors.
    pub(super) fn add_node(&mut self, parent_edge: Option<usize>, card: Option<u16>, value: f32) {
        let first = self.nodes.last().map_or(0, |node| node.edges.end);
        let edges = &mut self.edges[first..];
        let total: f64 = edges.iter().map(|edge| f64::from(edge.prior)).sum();
        let even = 1.0 / edges.len() as f64;
        for edge in edges {
            let prior = if total > 0.0 { f64::from(edge.prior) / total } else { even };
            edge.prior = prior.max(MIN_PRIOR) as f32;
        }
        let index = self.nodes.len() as u32;
        let sibling = parent_edge.and_then(|edge| self.edges[edge].child.replace(index));
        self.nodes.push(Node { edges: first..self.edges.len(), value, card, sibling });
    }

    /// What a node's visits have shown so far.
    pub(super) fn completed_values(&self, node: usize) -> CompletedValues {
        let (mut visits, mut most, mut weight, mut sum) = (0, 0, 0.0, 0.0);
        for edge in self.edges_of(node).iter().filter(|edge| edge.visits > 0) {
            (visits, most) = (visits + edge.visits, most.max(edge.visits));
            (weight, sum) = (weight + edge.prior, sum + edge.prior * edge.value);
        }
        let tried = if visits > 0 { visits as f32 * sum / weight } else { 0.0 };
        CompletedValues {
            visits,
            untried: (self.nodes[node].value + tried) / (1 + visits) as f32,
            scale: VISIT_OFFSET + most as f32,
        }
    }

    /// Fills `policy` with the softmax of each edge's logit plus its [bonus](CompletedValues::bonus).
    pub(super) fn improved_policy(&self, node: usize, policy: &mut Vec<f32>) -> CompletedValues {
        let (edges, values) = (self.edges_of(node), self.completed_values(node));
        let top = edges.iter().map(|edge| values.bonus(edge)).fold(f32::MIN, f32::max);
        // Most edges are untried, and share one exponential.
        let untried = libm::expf(-top);
        let factor = |edge: &Edge| match edge.visits {
            0 => untried,
            _ => libm::expf(values.bonus(edge) - top),
        };
        policy.clear();
        policy.extend(edges.iter().map(|edge| edge.prior * factor(edge)));
        let total: f32 = policy.iter().sum();
        policy.iter_mut().for_each(|chance| *chance /= total);
        values
    }

    /// Below the root: the edge whose share of the visits lags most behind the improved policy.
    pub(super) fn select(&self, node: usize, policy: &mut Vec<f32>) -> usize {
        let per_visit = 1.0 / (1 + self.improved_policy(node, policy).visits) as f32;
        let (mut best, mut top) = (0, f32::MIN);
        for (at, (edge, chance)) in self.edges_of(node).iter().zip(policy).enumerate() {
            let lag = *chance - edge.visits as f32 * per_visit;
            (best, top) = if lag > top { (at, lag) } else { (best, top) };
        }
        self.nodes[node].edges.start + best
    }
}

/// A node's completed Q-values: an untried edge is given a mix of the evaluator's value and those
/// of the tried edges.
pub(super) struct CompletedValues {
    visits: u32,
    untried: f32,
    scale: f32,
}

impl CompletedValues {
    /// What the search adds to an edge's logit, the paper's σ(q). It is 0 for an untried edge.
    pub(super) fn bonus(&self, edge: &Edge) -> f32 {
        if edge.visits > 0 { self.scale * (edge.value - self.untried) } else { 0.0 }
    }
}
