//! Selection and expansion: which child of a node a simulation follows.
//!
//! Each method returns `None` if the node needs children that the tree has no memory for.

use super::leaf::greedy_step;
use super::network::Network;
use super::settings::Settings;
use super::tree::{Node, Tree};
use crate::agents::scope::SearchScope;
use crate::agents::store::Searchable;
use crate::game::{Context, State, Step};
use crate::rng::Rng;

pub(super) struct Selector<'a> {
    pub(super) settings: &'a Settings,
    pub(super) scope: &'a SearchScope,
    /// The legal moves and priors that the last call of `expand` listed.
    pub(super) moves: Vec<(Step, f32)>,
}

impl Selector<'_> {
    /// The first child with the highest PUCT score, for the side in `slot`.
    pub(super) fn best_child<T: Searchable>(
        &mut self,
        tree: &mut Tree,
        node: usize,
        cx: Context,
        state: &State<T>,
        slot: usize,
    ) -> Option<usize> {
        if tree[node].children().is_empty() {
            self.expand(tree, node, cx, state)?;
        }
        let weight = self.settings.exploration * (tree[node].visits.max(1) as f32).sqrt();
        let untried_value = self.first_play_urgency(tree.children(node));
        let (mut top, mut best) = (f32::MIN, 0);
        for (index, child) in tree.children(node).iter().enumerate() {
            // A proven loss is chosen only if every move is one.
            let penalty = if child.is_proven_loss(slot) { 1e3 } else { 0.0 };
            let score = puct_score(child, child.prior * weight, untried_value) - penalty;
            if score > top {
                (top, best) = (score, index);
            }
        }
        Some(tree[node].children().start + best)
    }

    /// PUCT with face-down cards, as in information set MCTS. A node stands for every way the cards
    /// may have fallen, so its legal moves and priors are listed anew on each visit, and a move's
    /// availability count takes the place of the parent's visits.
    pub(super) fn best_available_child<T: Searchable>(
        &mut self,
        tree: &mut Tree,
        node: usize,
        cx: Context,
        state: &State<T>,
    ) -> Option<usize> {
        self.expand(tree, node, cx, state)?;
        let untried_value = self.first_play_urgency(tree.children(node));
        let (mut top, mut best) = (f32::MIN, None);
        for &(step, prior) in &self.moves {
            let index = tree.child(node, step)?;
            tree[index].available += 1;
            let weight = self.settings.exploration * (tree[index].available as f32).sqrt();
            let score = puct_score(&tree[index], prior * weight, untried_value);
            if score > top {
                (top, best) = (score, Some(index));
            }
        }
        best
    }

    /// The child for the move that `greedy` makes.
    pub(super) fn greedy_child<T: Searchable>(
        &mut self,
        tree: &mut Tree,
        node: usize,
        cx: Context,
        state: &State<T>,
        rng: &mut Rng,
    ) -> Option<usize> {
        let step = greedy_step(cx, state, rng);
        if tree.child(node, step).is_none() {
            self.expand(tree, node, cx, state)?;
        }
        tree.child(node, step)
    }

    /// Lists the legal moves with their priors, and adds a child for each that lacks one.
    fn expand<T: Searchable>(
        &mut self,
        tree: &mut Tree,
        node: usize,
        cx: Context,
        state: &State<T>,
    ) -> Option<()> {
        let (moves, is_leaf) = (&mut self.moves, tree[node].children().is_empty());
        if is_leaf && tree.is_full() && node != Tree::ROOT {
            return None;
        }
        moves.clear();
        state.each_step(cx, |step| moves.push((step, 0.0)));
        if self.settings.priors && moves.len() > 1 {
            Network::built_in().priors(cx, state, self.scope, self.settings.softness, moves);
        } else {
            let uniform = 1.0 / moves.len() as f32;
            moves.iter_mut().for_each(|(_, prior)| *prior = uniform);
        }
        let all = moves.iter().map(|&(step, prior)| Node::new(step, prior));
        if is_leaf {
            return tree.set_children(node, all).then_some(());
        }
        let mut children: Vec<_> = all.filter(|new| tree.child(node, new.step).is_none()).collect();
        if children.is_empty() {
            return Some(());
        }
        children.extend(tree.children(node));
        children.sort_unstable_by_key(|child| child.step);
        tree.set_children(node, children.into_iter()).then_some(())
    }

    /// The value assumed for an untried move: the mean over its siblings' visits, less `caution`.
    fn first_play_urgency(&self, siblings: &[Node]) -> f32 {
        let (mut total, mut visits) = (0.0, 0.0);
        for child in siblings {
            total += child.mean * child.visits as f32;
            visits += child.visits as f32;
        }
        total / f32::max(visits, 1.0) - self.settings.caution
    }
}

/// `mean + c × prior × √N / (1 + n)`, where `exploration` is `c × prior × √N`.
fn puct_score(child: &Node, exploration: f32, untried_value: f32) -> f32 {
    let value = if child.visits == 0 { untried_value } else { child.mean };
    value + exploration / (1.0 + child.visits as f32)
}
