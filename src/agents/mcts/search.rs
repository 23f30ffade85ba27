//! One simulation: descend the tree, value a leaf, and back up the value and any proof.
//!
//! Values are max^n: every side maximises its own share. Proofs are those of MCTS-Solver, extended
//! to many sides by keeping the set of sides that can still win from each node.

use super::leaf::LeafEvaluator;
use super::opponents::OpponentModel;
use super::select::Selector;
use super::settings::Settings;
use super::tree::{Node, Tree};
use crate::agents::Candidate;
use crate::agents::scope::{SearchScope, SideValues, equal_shares};
use crate::agents::store::Searchable;
use crate::error::Result;
use crate::game::{Context, Game, State, Step, on_state};
use crate::grid::Board;
use crate::rng::Rng;

pub(super) struct Search<'a> {
    settings: &'a Settings,
    scope: &'a SearchScope,
    tree: &'a mut Tree,
    selector: Selector<'a>,
    leaf: LeafEvaluator<'a>,
    opponents: OpponentModel,
    /// The slot of the side that searches.
    own_slot: usize,
    uses_proofs: bool,
    /// Whether the root has only the move of [`Search::hold_root_to`].
    is_held: bool,
    /// The nodes of this simulation below the root, each with the slot of the side that chose it.
    path: Vec<(usize, usize)>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        settings: &'a Settings,
        scope: &'a SearchScope,
        tree: &'a mut Tree,
        root: &'a Game,
        opponents: OpponentModel,
    ) -> Self {
        let selector = Selector { settings, scope, moves: Vec::new() };
        let leaf = LeafEvaluator::new(settings, scope, root);
        let own_slot = on_state!(&root, |state, _| scope.mover_slot(state));
        let (uses_proofs, path) = (settings.proofs && scope.is_exact(), Vec::new());
        Self {
            settings,
            scope,
            tree,
            selector,
            leaf,
            opponents,
            own_slot,
            uses_proofs,
            is_held: false,
            path,
        }
    }

    /// Has every simulation of a new tree begin with this legal move.
    pub(super) fn hold_root_to(&mut self, step: Step) {
        self.tree.set_children(Tree::ROOT, [Node::new(step, 1.0)].into_iter());
        self.is_held = true;
    }

    /// The sides' shares, if the winner is proven.
    pub(super) fn proven_shares(&self) -> Option<SideValues> {
        self.is_solved().then(|| equal_shares(self.tree[Tree::ROOT].possible_winners))
    }

    /// Whether the winner is proven, so that more search could change nothing.
    pub(super) fn is_solved(&self) -> bool {
        let root = &self.tree[Tree::ROOT];
        root.possible_winners.is_power_of_two() && !root.children().is_empty()
    }

    /// Runs one simulation. `state` starts as the root's position, and is played forward.
    /// Returns the values that it backed up.
    pub(super) fn simulate<T: Searchable>(
        &mut self,
        cx: Context,
        state: &mut State<T>,
        rng: &mut Rng,
    ) -> Result<SideValues> {
        self.path.clear();
        let mut node = Tree::ROOT;
        let values = loop {
            let Node { possible_winners, visits, .. } = self.tree[node];
            if node != Tree::ROOT && possible_winners.is_power_of_two() {
                break equal_shares(possible_winners);
            }
            if state.progress.is_over {
                break self.leaf.values(cx, state, rng)?;
            }
            let slot = self.scope.mover_slot(state);
            // A rival that is predicted to be greedy moves on even from a new node, so the leaf is
            // valued after its move. That stops once the searching side is out.
            let chance = self.opponents.greedy_chance[slot];
            let plays_greedily = chance > 0.0
                && state.side_cells(cx, self.scope.sides()[self.own_slot]) > 0
                && (rng.unit() as f32) < chance;
            let child = if self.is_held && node == Tree::ROOT {
                self.tree[node].children().next()
            } else if plays_greedily {
                self.selector.greedy_child(self.tree, node, cx, state, rng)
            } else if visits < self.settings.expand && node != Tree::ROOT {
                None
            } else if self.scope.is_hidden() {
                self.selector.best_available_child(self.tree, node, cx, state)
            } else {
                self.selector.best_child(self.tree, node, cx, state, slot)
            };
            let Some(child) = child else { break self.leaf.values(cx, state, rng)? };
            self.path.push((child, slot));
            self.scope.play(cx, state, self.tree[child].step, rng);
            if self.uses_proofs && self.tree[child].visits == 0 {
                self.tree[child].possible_winners = self.scope.possible_winners(cx, state);
            }
            node = child;
        };
        self.backpropagate(&values);
        Ok(values)
    }

    /// Updates the means along the path. Proofs go up only as far as they change something.
    fn backpropagate(&mut self, values: &SideValues) {
        let mut proof_changed = self.uses_proofs;
        for depth in (0..self.path.len()).rev() {
            let (node, slot) = self.path[depth];
            let child = &mut self.tree[node];
            child.visits = child.visits.saturating_add(1);
            child.mean += (values[slot] - child.mean) / child.visits as f32;
            if proof_changed {
                let parent = depth.checked_sub(1).map_or(Tree::ROOT, |above| self.path[above].0);
                let before = self.tree[parent].possible_winners;
                self.tree[parent].possible_winners &= self.winners_below(parent, slot);
                proof_changed = self.tree[parent].possible_winners != before;
            }
        }
        self.tree[Tree::ROOT].visits = self.tree[Tree::ROOT].visits.saturating_add(1);
    }

    /// The sides that can still win from a node where `slot` moves: the mover alone if it has a
    /// proven win and can be trusted to take it, and otherwise any side that can win after any move.
    /// While some rival seems greedy, no rival is trusted.
    fn winners_below(&self, node: usize, slot: usize) -> u8 {
        let children = self.tree.children(node);
        let takes_wins = slot == self.own_slot || !self.opponents.expects_greedy();
        match takes_wins && children.iter().any(|child| child.is_proven_win(slot)) {
            true => 1 << slot,
            false => children.iter().fold(0, |winners, child| winners | child.possible_winners),
        }
    }

    /// The root's moves, best first: by proof, visits, mean and prior. Ties keep the move order.
    pub(super) fn ranked_moves(&self, board: &Board) -> Vec<Candidate> {
        let own = self.own_slot;
        let proof = |n: &Node| i8::from(n.is_proven_win(own)) - i8::from(n.is_proven_loss(own));
        let mut children = self.tree.children(Tree::ROOT).to_vec();
        children.sort_by(|a, b| {
            let by_search = (proof(b), b.visits).cmp(&(proof(a), a.visits));
            by_search.then(b.mean.total_cmp(&a.mean)).then(b.prior.total_cmp(&a.prior))
        });
        let candidate = |child: &Node| Candidate {
            action: child.step.to_move(board),
            visits: child.visits.into(),
            value: match proof(child) {
                0 => (child.visits > 0).then_some(child.mean.into()),
                proof => Some(f64::from(proof > 0)),
            },
            prior: Some(child.prior.into()),
            proven: proof(child) != 0,
        };
        children.iter().map(candidate).collect()
    }
}
