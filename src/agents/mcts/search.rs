//! One simulation: down the tree by PUCT, a leaf's value, and back up with values and proofs.

use super::habits::Habits;
use super::leaf::{Leaf, greedy_step};
use super::network::Network;
use super::settings::Settings;
use super::table::{Table, Values, shared_by};
use super::tree::{Node, Tree};
use crate::agents::store::Searchable;
use crate::error::Result;
use crate::game::{Context, Game, State, Step, on_state};
use crate::rng::Rng;

pub(super) struct Search<'a> {
    settings: &'a Settings,
    table: &'a Table,
    tree: &'a mut Tree,
    leaf: Leaf<'a>,
    habits: Habits,
    /// The place of the side that searches.
    own: usize,
    proves: bool,
    /// The nodes of this simulation below the root, each with the place of the side that chose it.
    line: Vec<(usize, usize)>,
    /// The legal moves of the position at hand, with their priors.
    moves: Vec<(Step, f32)>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        settings: &'a Settings,
        table: &'a Table,
        tree: &'a mut Tree,
        root: &'a Game,
        habits: Habits,
    ) -> Self {
        let proves = settings.proofs && table.is_exact();
        let leaf = Leaf::new(settings, table, root);
        let own = on_state!(&root, |state, _| table.place(state));
        Self {
            settings,
            table,
            tree,
            leaf,
            habits,
            own,
            proves,
            line: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// Whether the winner is known, so that more search could change nothing.
    pub(super) fn is_settled(&self) -> bool {
        let root = &self.tree[Tree::ROOT];
        root.hopes.is_power_of_two() && !root.children().is_empty()
    }

    /// Runs one simulation from `state`, which is the root's.
    pub(super) fn simulate<T: Searchable>(
        &mut self,
        cx: Context,
        state: &mut State<T>,
        rng: &mut Rng,
    ) -> Result<()> {
        self.line.clear();
        let mut node = Tree::ROOT;
        let values = loop {
            let Node { hopes, visits, .. } = self.tree[node];
            if node != Tree::ROOT && hopes.is_power_of_two() {
                break shared_by(hopes);
            }
            if state.progress.is_over {
                // The seat that would be next need not be at the table.
                break self.leaf.values(cx, state, rng)?;
            }
            let place = self.table.place(state);
            let is_ripe = visits >= self.settings.expand || node == Tree::ROOT;
            let chosen = if self.follows_habit(cx, state, place, rng) {
                self.choose_greedily(cx, state, node, rng)
            } else if !is_ripe {
                None
            } else if self.table.is_hidden() {
                self.choose_available(cx, state, node)
            } else {
                self.choose(cx, state, node, place)
            };
            let Some(child) = chosen else { break self.leaf.values(cx, state, rng)? };
            self.line.push((child, place));
            self.table.play(cx, state, self.tree[child].step, rng);
            if self.proves && self.tree[child].visits == 0 {
                self.tree[child].hopes = self.table.hopes(cx, state);
            }
            node = child;
        };
        self.back_up(&values);
        Ok(())
    }

    /// Whether the mover plays greedily this time. A simulation passes through such a move, so it
    /// must stop doing so once the searching side is out.
    fn follows_habit<T: Searchable>(
        &self,
        cx: Context,
        state: &State<T>,
        place: usize,
        rng: &mut Rng,
    ) -> bool {
        let chance = self.habits.greed[place];
        chance > 0.0
            && state.side_cells(cx, self.table.sides()[self.own]) > 0
            && (rng.unit() as f32) < chance
    }

    fn choose_greedily<T: Searchable>(
        &mut self,
        cx: Context,
        state: &State<T>,
        node: usize,
        rng: &mut Rng,
    ) -> Option<usize> {
        let step = greedy_step(cx, state, rng);
        self.tree.child(node, step).or_else(|| {
            self.expand(cx, state, node)?;
            self.tree.child(node, step)
        })
    }

    /// The child to follow, or none if the tree has no room for children.
    fn choose<T: Searchable>(
        &mut self,
        cx: Context,
        state: &State<T>,
        node: usize,
        place: usize,
    ) -> Option<usize> {
        if self.tree[node].children().is_empty() {
            self.expand(cx, state, node)?;
        }
        let (parent, children) = (&self.tree[node], self.tree.children(node));
        let weight = self.settings.exploration * (parent.visits.max(1) as f32).sqrt();
        let unknown = self.first_guess(children.iter());
        let (mut top, mut best) = (f32::MIN, 0);
        for (index, child) in children.iter().enumerate() {
            // A proven loss is tried only when all moves are such.
            let penalty = if child.hopes >> place & 1 == 0 { 1e3 } else { 0.0 };
            let score = urgency(child, child.prior * weight, unknown) - penalty;
            if score > top {
                (top, best) = (score, index);
            }
        }
        Some(parent.children().start + best)
    }

    /// Lists the legal moves, and gives a node a child for each that lacks one, if there is room.
    fn expand<T: Searchable>(&mut self, cx: Context, state: &State<T>, node: usize) -> Option<()> {
        let is_leaf = self.tree[node].children().is_empty();
        if is_leaf && self.tree.is_full() && node != Tree::ROOT {
            return None;
        }
        self.list_moves(cx, state);
        let all = self.moves.iter().map(|&(step, prior)| Node::new(step, prior));
        if is_leaf {
            return self.tree.adopt(node, all).then_some(());
        }
        let mut children: Vec<_> =
            all.filter(|new| self.tree.child(node, new.step).is_none()).collect();
        if children.is_empty() {
            return Some(());
        }
        children.extend(self.tree.children(node));
        children.sort_unstable_by_key(|child| child.step);
        self.tree.adopt(node, children.into_iter()).then_some(())
    }

    /// As [`Search::choose`], where a node stands for every way in which the cards may have fallen.
    /// Which moves are legal then differs from visit to visit, and so do their priors.
    fn choose_available<T: Searchable>(
        &mut self,
        cx: Context,
        state: &State<T>,
        node: usize,
    ) -> Option<usize> {
        self.expand(cx, state, node)?;
        let unknown = self.first_guess(self.tree.children(node).iter());
        let (mut top, mut best) = (f32::MIN, None);
        for &(step, prior) in &self.moves {
            let index = self.tree.child(node, step)?;
            let child = &mut self.tree[index];
            child.available += 1;
            let weight = self.settings.exploration * (child.available as f32).sqrt();
            let score = urgency(child, prior * weight, unknown);
            if score > top {
                (top, best) = (score, Some(index));
            }
        }
        best
    }

    fn list_moves<T: Searchable>(&mut self, cx: Context, state: &State<T>) {
        let (moves, settings) = (&mut self.moves, self.settings);
        moves.clear();
        state.each_step(cx, |step| moves.push((step, 0.0)));
        if settings.priors && moves.len() > 1 {
            Network::learned().weigh(cx, state, self.table, settings.softness, moves);
        } else {
            let even = 1.0 / moves.len() as f32;
            moves.iter_mut().for_each(|(_, prior)| *prior = even);
        }
    }

    /// The value that a move is taken to have until it is tried: a little below its siblings'.
    fn first_guess<'n>(&self, children: impl Iterator<Item = &'n Node>) -> f32 {
        let (mut total, mut visits) = (0.0, 0.0);
        for child in children {
            total += child.mean * child.visits as f32;
            visits += child.visits as f32;
        }
        total / f32::max(visits, 1.0) - self.settings.caution
    }

    fn back_up(&mut self, values: &Values) {
        let mut is_news = self.proves;
        for depth in (0..self.line.len()).rev() {
            let (node, place) = self.line[depth];
            let child = &mut self.tree[node];
            child.visits = child.visits.saturating_add(1);
            child.mean += (values[place] - child.mean) / child.visits as f32;
            if is_news {
                let parent = depth.checked_sub(1).map_or(Tree::ROOT, |above| self.line[above].0);
                let is_sharp = place == self.own || !self.habits.are_settled();
                let before = self.tree[parent].hopes;
                self.tree[parent].hopes &= hopes(self.tree.children(parent), place, is_sharp);
                is_news = self.tree[parent].hopes != before;
            }
        }
        self.tree[Tree::ROOT].visits = self.tree[Tree::ROOT].visits.saturating_add(1);
    }
}

fn urgency(child: &Node, weight: f32, unknown: f32) -> f32 {
    let value = if child.visits == 0 { unknown } else { child.mean };
    value + weight / (1.0 + child.visits as f32)
}

/// The sides that may win from a position. A sharp mover takes a sure win, and any mover may do
/// anything else.
fn hopes(children: &[Node], place: usize, is_sharp: bool) -> u8 {
    let own = 1 << place;
    match is_sharp && children.iter().any(|child| child.hopes == own) {
        true => own,
        false => children.iter().fold(0, |hopes, child| hopes | child.hopes),
    }
}
