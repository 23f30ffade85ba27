//! UCT's tree. A node's children are contiguous, and their scores are in parallel arrays for SIMD.

use std::fmt;
use std::sync::LazyLock;

use crate::game::{Context, Policy, State, Step, Whole};
use crate::rng::Rng;

#[derive(Clone, Copy)]
pub(super) struct SimulationSettings {
    pub(super) policy: Policy,
    pub(super) exploration: f32,
    pub(super) max_nodes: usize,
    /// Whether each simulation shuffles the face-down cards.
    pub(super) reshuffles: bool,
}

#[derive(Clone, Copy)]
struct UctNode {
    step: Step,
    visits: u32,
    first: u32,
    /// 0 until the node is entered a second time: most never are.
    children: u32,
    /// The children that have been visited. They come first.
    tried: u32,
}

#[derive(Clone, Default)]
pub(super) struct UctTree {
    /// The root is first.
    nodes: Vec<UctNode>,
    /// By node, the mean share of the side that moved into it.
    means: Vec<f32>,
    /// By node, 1 / √visits.
    inverse_sqrt_visits: Vec<f32>,
    /// The nodes of this simulation, each with the side that moved into it.
    path: Vec<(u32, u32)>,
}

/// The number of scores compared at once. The score arrays are padded by at least this many.
const LANES: usize = 8;

impl UctTree {
    /// The nodes that fit, given that a `Vec` may reserve twice what it uses.
    pub(super) fn max_nodes(megabytes: u64) -> usize {
        let each = 2 * (size_of::<UctNode>() + 2 * size_of::<f32>()) as u64;
        usize::try_from((megabytes << 20) / each).unwrap_or(usize::MAX)
    }

    #[inline(always)]
    pub(super) fn restart<T: Whole>(&mut self, cx: Context, root: &State<T>) {
        self.nodes.clear();
        self.nodes.push(UctNode::new(Step::Pass));
        self.expand(cx, root, 0);
    }

    /// Leaves the root of a new tree with one of its moves.
    pub(super) fn hold_root_to(&mut self, step: Step) {
        (self.nodes[0].children, self.nodes[1].step) = (1, step);
    }

    /// The root's moves that were tried, with their visits and means.
    pub(super) fn root_moves(&self) -> impl Iterator<Item = (Step, u32, f32)> {
        let children = 1..=self.nodes[0].tried as usize;
        children.map(|child| (self.nodes[child].step, self.nodes[child].visits, self.means[child]))
    }

    /// Runs one simulation from `state`, which is the root's.
    #[inline(always)]
    pub(super) fn simulate<T: Whole>(
        &mut self,
        cx: Context,
        state: &mut State<T>,
        settings: SimulationSettings,
        rng: &mut Rng,
    ) {
        if settings.reshuffles {
            state.reshuffle(rng);
        }
        self.path.clear();
        let (mut node, mut is_new) = (0, false);
        while !is_new && !state.progress.is_over {
            if self.nodes[node].children == 0 {
                if self.nodes.len() >= settings.max_nodes {
                    break;
                }
                self.expand(cx, state, node);
            }
            let parent = self.nodes[node];
            is_new = parent.tried < parent.children;
            node = if is_new {
                self.draw_untried(node, rng)
            } else {
                self.select(parent, settings.exploration)
            };
            self.path.push((node as u32, cx.side(state.mover()) as u32));
            state.play(cx, self.nodes[node].step);
        }
        state.playout(cx, settings.policy, rng.word());
        self.backpropagate(cx, state);
    }

    #[inline(always)]
    fn expand<T: Whole>(&mut self, cx: Context, state: &State<T>, node: usize) {
        let first = self.nodes.len();
        state.each_step(
            cx,
            #[inline(always)]
            |step| self.nodes.push(UctNode::new(step)),
        );
        let end = self.nodes.len();
        (self.nodes[node].first, self.nodes[node].children) = (first as u32, (end - first) as u32);
        // What an earlier search left there is overwritten by a node's first visit.
        if self.means.len() < end + LANES {
            self.means.resize(end + 64 * LANES, 0.0);
            self.inverse_sqrt_visits.resize(end + 64 * LANES, 0.0);
        }
    }

    /// Draws one of a node's untried children.
    #[inline(always)]
    fn draw_untried(&mut self, node: usize, rng: &mut Rng) -> usize {
        let UctNode { first, children, tried, .. } = self.nodes[node];
        let child = (first + tried) as usize;
        self.nodes.swap(child, child + rng.below((children - tried) as usize));
        self.nodes[node].tried += 1;
        self.means[child] = 0.0;
        child
    }

    /// The first child with the highest UCB1 score.
    #[inline(always)]
    fn select(&self, parent: UctNode, exploration: f32) -> usize {
        let (first, children) = (parent.first as usize, parent.children as usize);
        let weight = exploration * sqrt_ln(parent.visits);
        let (mut top, mut best) = (0, first);
        for start in (0..children).step_by(LANES) {
            let means = &self.means[first + start..][..LANES];
            let inverse_sqrt_visits = &self.inverse_sqrt_visits[first + start..][..LANES];
            // Non-negative floats sort as their bits do. The lowest three bits are replaced by
            // 7 - lane, so one integer maximum finds both the best score and its lane.
            let keys: [u32; LANES] = std::array::from_fn(|lane| {
                let bound = (means[lane] + weight * inverse_sqrt_visits[lane]).to_bits();
                let is_child = (lane as u32) < (children - start) as u32;
                if is_child { bound | 7 } else { 7 }.wrapping_sub(lane as u32)
            });
            let key = keys.into_iter().fold(0, u32::max);
            if key | 7 > top {
                (top, best) = (key | 7, first + start + (7 - key % 8) as usize);
            }
        }
        best
    }

    #[inline(always)]
    fn backpropagate<T: Whole>(&mut self, cx: Context, end: &State<T>) {
        let scores = (0..cx.sides(end.seats())).map(|side| end.final_score(cx, side));
        let best = scores.clone().fold(0, u32::max);
        let share = 1.0 / scores.filter(|&score| score == best).count() as f32;
        self.nodes[0].visits += 1;
        for &(node, side) in &self.path {
            let node = node as usize;
            let reward = f32::from(end.final_score(cx, side as usize) == best) * share;
            self.nodes[node].visits += 1;
            let weight = 1.0 / self.nodes[node].visits as f32;
            self.means[node] += (reward - self.means[node]) * weight;
            self.inverse_sqrt_visits[node] = weight.sqrt();
        }
    }
}

/// √(ln n). Selection needs it at every node, so small values come from a table.
#[inline(always)]
fn sqrt_ln(visits: u32) -> f32 {
    fn compute(visits: u32) -> f32 {
        libm::logf(visits as f32).sqrt()
    }
    static TABLE: LazyLock<Vec<f32>> = LazyLock::new(|| (0..1 << 12).map(compute).collect());
    TABLE.get(visits as usize).copied().unwrap_or_else(|| compute(visits))
}

impl UctNode {
    #[inline(always)]
    fn new(step: Step) -> Self {
        Self { step, visits: 0, first: 0, children: 0, tried: 0 }
    }
}

impl fmt::Debug for UctTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes", self.nodes.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_child_is_the_one_that_a_plain_loop_finds() {
        let mut rng = Rng::new(1);
        for children in (1..40).cycle().take(2000) {
            let mut draw = || (0..60).map(|_| rng.below(9) as f32 / 8.0).collect::<Vec<_>>();
            let tree = UctTree { means: draw(), inverse_sqrt_visits: draw(), ..UctTree::default() };
            let parent = UctNode { visits: 50, first: 3, children, ..UctNode::new(Step::Pass) };
            let bound = |child: usize| {
                tree.means[child] + 50f32.ln().sqrt() * tree.inverse_sqrt_visits[child]
            };
            let plain = (3..3 + children as usize).min_by(|&a, &b| bound(b).total_cmp(&bound(a)));
            assert_eq!(Some(tree.select(parent, 1.0)), plain);
        }
    }
}
