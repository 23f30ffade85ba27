//! The search tree: one list, in which a node's children lie side by side.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

use crate::game::Step;

/// A move, and what is known of the position after it. Its size does not depend on the number of
/// sides, since only the side that makes the move ever asks for its value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) step: Step,
    pub(super) prior: f32,
    /// The mean value for the side that makes the move.
    pub(super) mean: f32,
    pub(super) visits: u32,
    /// With face-down cards, the visits to its parent in which the move was legal.
    pub(super) available: u32,
    first: u32,
    children: u32,
    /// The sides that may yet have a share, if each takes a proven win where it has one.
    pub(super) hopes: u8,
}

impl Node {
    pub(super) fn new(step: Step, prior: f32) -> Self {
        let hopes = u8::MAX;
        Self { step, prior, mean: 0.0, visits: 0, available: 0, first: 0, children: 0, hopes }
    }

    /// In the order of their moves. There are none until the node is expanded.
    pub(super) fn children(&self) -> Range<usize> {
        self.first as usize..(self.first + self.children) as usize
    }
}

#[derive(Clone, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    room: usize,
}

impl Tree {
    pub(super) const ROOT: usize = 0;

    /// Leaves only a root. Half of the memory is set aside for copying the part that is kept.
    pub(super) fn restart(&mut self, megabytes: u64) {
        let room = (megabytes << 20) / (2 * size_of::<Node>() as u64);
        self.room = usize::try_from(room).unwrap_or(usize::MAX);
        self.nodes.clear();
        self.nodes.push(Node::new(Step::Pass, 1.0));
    }

    /// Gives a node these children in place of any that it had, if there is room. The root's always
    /// have room.
    pub(super) fn adopt(
        &mut self,
        node: usize,
        children: impl ExactSizeIterator<Item = Node>,
    ) -> bool {
        let (first, count) = (self.nodes.len(), children.len());
        if first + count > self.room && node != Self::ROOT {
            return false;
        }
        if first + count > self.nodes.capacity() {
            self.nodes.reserve_exact(first.min(self.room.saturating_sub(first)).max(count));
        }
        self.nodes.extend(children);
        (self.nodes[node].first, self.nodes[node].children) = (first as u32, count as u32);
        true
    }

    pub(super) fn is_full(&self) -> bool {
        self.nodes.len() >= self.room
    }

    pub(super) fn children(&self, node: usize) -> &[Node] {
        &self.nodes[self.nodes[node].children()]
    }

    pub(super) fn child(&self, node: usize, step: Step) -> Option<usize> {
        let place = self.children(node).binary_search_by_key(&step, |child| child.step).ok()?;
        Some(self.nodes[node].children().start + place)
    }

    /// Makes a node the root, and drops all that is not below it.
    pub(super) fn keep(&mut self, node: usize) {
        let (mut kept, mut next) = (vec![self.nodes[node]], 0);
        while next < kept.len() {
            let children = kept[next].children();
            kept[next].first = kept.len() as u32;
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

    fn brood(count: u32) -> impl ExactSizeIterator<Item = Node> {
        (0..count).map(|cell| Node::new(Step::Annex(cell), 0.0))
    }

    #[test]
    fn a_tree_never_takes_more_than_half_of_its_memory() {
        let mut tree = Tree::default();
        tree.restart(1);
        let grown = (0..100_000).take_while(|&node| tree.adopt(node, brood(7))).count();
        assert!(grown > 1000 && tree.nodes.capacity() * size_of::<Node>() <= 1 << 19);
    }

    #[test]
    fn keeping_a_node_keeps_just_what_is_below_it() {
        let mut tree = Tree::default();
        tree.restart(1);
        assert!(
            [(0, 2), (1, 5), (2, 3), (9, 4)]
                .iter()
                .all(|&(node, count)| tree.adopt(node, brood(count)))
        );
        tree.keep(2);
        let below = tree.child(Tree::ROOT, Step::Annex(1)).unwrap();
        assert_eq!((tree.nodes.len(), tree.children(below).len()), (8, 4));
    }
}
