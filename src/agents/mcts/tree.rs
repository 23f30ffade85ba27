//! The search tree: one arena of nodes, in which each node's children are contiguous.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

use crate::game::Step;

/// A move, and the statistics of the position after it. It stores one side's value, since only the
/// side that makes the move selects by it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) step: Step,
    pub(super) prior: f32,
    /// The mean value for the side that makes the move.
    pub(super) mean: f32,
    pub(super) visits: u32,
    /// With face-down cards, the visits to its parent in which the move was legal.
    pub(super) available: u32,
    first_child: u32,
    child_count: u32,
    /// The mask of the sides not yet proven to lose from here. A single bit is a proven win.
    pub(super) possible_winners: u8,
}

impl Node {
    pub(super) fn new(step: Step, prior: f32) -> Self {
        let (mean, visits, available, possible_winners) = (0.0, 0, 0, u8::MAX);
        let (first_child, child_count) = (0, 0);
        Self { step, prior, mean, visits, available, first_child, child_count, possible_winners }
    }

    pub(super) fn is_proven_win(&self, slot: usize) -> bool {
        self.possible_winners == 1 << slot
    }

    pub(super) fn is_proven_loss(&self, slot: usize) -> bool {
        self.possible_winners >> slot & 1 == 0
    }

    /// In the order of their moves. There are none until the node is expanded.
    pub(super) fn children(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.child_count) as usize
    }
}

#[derive(Clone, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    max_nodes: usize,
}

impl Tree {
    pub(super) const ROOT: usize = 0;

    /// Leaves only a root. Half of the memory is reserved for the copy that `reroot` makes.
    pub(super) fn restart(&mut self, megabytes: u64) {
        let max_nodes = (megabytes << 20) / (2 * size_of::<Node>() as u64);
        self.max_nodes = usize::try_from(max_nodes).unwrap_or(usize::MAX);
        self.nodes.clear();
        self.nodes.push(Node::new(Step::Pass, 1.0));
    }

    /// Replaces a node's children, or returns false if memory is full. The root's always fit.
    pub(super) fn set_children(
        &mut self,
        node: usize,
        children: impl ExactSizeIterator<Item = Node>,
    ) -> bool {
        let (first, count) = (self.nodes.len(), children.len());
        if first + count > self.max_nodes && node != Self::ROOT {
            return false;
        }
        if first + count > self.nodes.capacity() {
            self.nodes.reserve_exact(first.min(self.max_nodes.saturating_sub(first)).max(count));
        }
        self.nodes.extend(children);
        let parent = &mut self.nodes[node];
        (parent.first_child, parent.child_count) = (first as u32, count as u32);
        true
    }

    pub(super) fn is_full(&self) -> bool {
        self.nodes.len() >= self.max_nodes
    }

    pub(super) fn children(&self, node: usize) -> &[Node] {
        &self.nodes[self.nodes[node].children()]
    }

    pub(super) fn child(&self, node: usize, step: Step) -> Option<usize> {
        let index = self.children(node).binary_search_by_key(&step, |child| child.step).ok()?;
        Some(self.nodes[node].children().start + index)
    }

    /// Makes a node the root, and drops all that is not below it.
    pub(super) fn reroot(&mut self, node: usize) {
        let (mut kept, mut next) = (vec![self.nodes[node]], 0);
        while next < kept.len() {
            let children = kept[next].children();
            kept[next].first_child = kept.len() as u32;
            kept.extend_from_slice(&self.nodes[children]);
            next += 1;
        }
        self.nodes.clear();
        self.nodes.extend(kept);
    }
}

impl Index<usize> for Tree {
    type Output = Node;

    fn index(&self, node: usize) -> &Node {
        &self.nodes[node]
    }
}

impl IndexMut<usize> for Tree {
    fn index_mut(&mut self, node: usize) -> &mut Node {
        &mut self.nodes[node]
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes", self.nodes.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn children(count: u32) -> impl ExactSizeIterator<Item = Node> {
        (0..count).map(|cell| Node::new(Step::Annex(cell), 0.0))
    }

    #[test]
    fn a_tree_never_takes_more_than_half_of_its_memory() {
        let mut tree = Tree::default();
        tree.restart(1);
        let grown = (0..100_000).take_while(|&node| tree.set_children(node, children(7))).count();
        assert!(grown > 1000 && tree.nodes.capacity() * size_of::<Node>() <= 1 << 19);
    }

    #[test]
    fn rerooting_keeps_just_what_is_below_it() {
        let mut tree = Tree::default();
        tree.restart(1);
        assert!(
            [(0, 2), (1, 5), (2, 3), (9, 4)]
                .iter()
                .all(|&(node, count)| tree.set_children(node, children(count)))
        );
        tree.reroot(2);
        let below = tree.child(Tree::ROOT, Step::Annex(1)).unwrap();
        assert_eq!((tree.nodes.len(), tree.children(below).len()), (8, 4));
    }
}
