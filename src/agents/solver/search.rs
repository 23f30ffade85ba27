//! Depth-first proof-number search (df-pn; Nagai, 2002), with the 1+ε trick of Pawlewicz and Lew.
//!
//! The search answers one question with yes or no, so a position is either a win or a loss for its
//! mover. It always works where the estimated cost of settling that question is least.

use std::collections::BTreeSet;

use super::table::{Costs, Table};
use crate::game::{Game, Step, on_state};
use crate::rng::mix;
use crate::stop;

/// A move is searched until its cost is this many times that of the next best. Switching later
/// wastes some work on a poor move, and saves expanding the same positions again.
const PATIENCE: f32 = 1.25;

/// Can a side make sure of being among the winners?
#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    pub side: usize,
    /// 1 asks for a sole win, and 2 for at least a tie between two sides.
    pub most_winners: usize,
    /// The count of moves by which the game must be over, or `u64::MAX`.
    pub deadline: u64,
}

impl Question {
    pub fn sole_win(side: usize) -> Self {
        Self { side, most_winners: 1, deadline: u64::MAX }
    }

    pub fn salt(&self) -> u64 {
        mix(1 << 63 | (self.side as u64) << 32 | self.most_winners as u64)
    }

    pub fn is_askers_turn(&self, game: &Game) -> bool {
        game.to_move().is_some_and(|seat| game.side(seat) == self.side)
    }

    /// The answer, if the game is over, the asker is out or the deadline has come.
    pub fn answer(&self, game: &Game, ties: &mut BTreeSet<usize>) -> Option<bool> {
        if game.is_over() {
            let winners = game.winners();
            let is_among = winners.contains(&self.side);
            ties.extend(is_among.then_some(winners.len()));
            return Some(is_among && winners.len() <= self.most_winners);
        }
        let is_out = on_state!(&game, |state, cx| state.side_cells(cx, self.side) == 0);
        (is_out || game.moves_played() >= self.deadline).then_some(false)
    }
}

/// A move, and what is known of the position after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    pub step: Step,
    pub key: u64,
    /// For the side that makes the move.
    pub costs: Costs,
    /// Whether that side also makes the next move.
    pub keeps_turn: bool,
}

impl Child {
    /// Stands for any move that is known to win.
    pub const WINNING: Self = Self {
        step: Step::Pass,
        key: 0,
        costs: Costs { win: 0.0, loss: f32::INFINITY },
        keeps_turn: true,
    };
}

/// A game tree, with the question that is asked of it.
pub(super) trait GameTree {
    type Position;

    /// The key in the table, which covers the question too.
    fn key(&self, position: &Self::Position) -> u64;

    fn play(&self, position: &Self::Position, step: Step) -> Self::Position;

    /// Appends the moves of a position that is not over, with their costs from the table or else
    /// estimated. Moves that are known to lose may be left out. Returns the work done, in nodes.
    fn expand(&mut self, position: &Self::Position, table: &Table, into: &mut Vec<Child>) -> u64;

    /// The memory of a position and its children, roughly.
    fn bytes(&self) -> usize;
}

/// A position on the line that is being searched.
struct Frame<P> {
    position: P,
    key: u64,
    /// The search returns to the parent once a cost reaches its limit.
    limits: Costs,
    /// Indices in the stack of children: its first, and the one that is being searched.
    first: usize,
    searched: usize,
    nodes_before: u64,
}

/// What a search keeps from one question to the next.
#[derive(Debug)]
pub(super) struct ProofSearch {
    pub table: Table,
    pub nodes: u64,
    /// The count of `nodes` at which to give up.
    pub budget: u64,
    /// The memory for the line that is being searched.
    line_bytes: usize,
}

impl ProofSearch {
    pub fn new(budget: u64, bytes: usize) -> Self {
        // While the table doubles to half of the memory, its old copy takes a quarter.
        Self { table: Table::new(bytes / 2), nodes: 0, budget, line_bytes: bytes / 4 }
    }

    /// Whether the mover wins, or `None` if the budget or the memory ran out or a stop was requested.
    /// The root is expanded even with no budget left.
    #[inline(always)]
    pub fn wins<T: GameTree>(&mut self, tree: &mut T, root: T::Position) -> Option<bool> {
        let key = tree.key(&root);
        if let known @ Some(_) = self.table.get(key).and_then(Costs::wins) {
            return known;
        }
        let (mut line, mut children) = (Vec::<Frame<T::Position>>::new(), Vec::new());
        let (longest, mut next_poll, mut gives_up) = (self.line_bytes / tree.bytes(), 0, false);
        let (mut position, mut key, mut limits) = (root, key, Costs::UNLIMITED);
        loop {
            let (first, nodes_before) = (children.len(), self.nodes);
            self.nodes += tree.expand(&position, &self.table, &mut children);
            let mut frame = Frame { position, key, limits, first, searched: 0, nodes_before };
            gives_up |= self.nodes >= self.budget || line.len() >= longest;
            if self.nodes >= next_poll {
                (next_poll, gives_up) = (self.nodes + 256, gives_up || stop::is_requested());
            }
            // Back up until a position is within its limits, and go on with its best move.
            let choice = loop {
                let choice = Choice::among(&children[frame.first..]);
                let costs = choice.costs;
                if costs.win < frame.limits.win && costs.loss < frame.limits.loss && !gives_up {
                    break choice;
                }
                self.table.put(frame.key, costs, self.nodes - frame.nodes_before);
                children.truncate(frame.first);
                let Some(parent) = line.pop() else { return costs.wins() };
                frame = parent;
                let child = &mut children[frame.searched];
                child.costs = costs.seen_by(child.keeps_turn);
            };
            frame.searched = frame.first + choice.best;
            let child = children[frame.searched];
            // The slack keeps rounding from putting the child at its limit before it is searched.
            let loss = (frame.limits.loss - choice.costs.loss) + child.costs.loss * 1.001;
            let win = frame.limits.win.min(choice.second * PATIENCE);
            limits = Costs { win, loss }.seen_by(child.keeps_turn);
            (position, key) = (tree.play(&frame.position, child.step), child.key);
            line.push(frame);
        }
    }
}

/// A position's costs: one move must win, or all must lose.
struct Choice {
    costs: Costs,
    /// The move that is cheapest to prove a win, and the cost of the next cheapest.
    best: usize,
    second: f32,
}

impl Choice {
    #[inline(always)]
    fn among(children: &[Child]) -> Self {
        let (mut costs, mut best, mut second) = (Costs::proven(false), 0, f32::INFINITY);
        for (index, Child { costs: Costs { win, loss }, .. }) in children.iter().enumerate() {
            let is_best = *win < costs.win;
            let beaten = if is_best { costs.win } else { *win };
            second = if beaten < second { beaten } else { second };
            (best, costs.win) = if is_best { (index, *win) } else { (best, costs.win) };
            costs.loss += loss;
        }
        Self { costs, best, second }
    }
}
