//! The tree of any game, by the engine's own rules. All other sides act as one opponent.

use std::collections::BTreeSet;

use super::search::{Child, Tree};
use super::table::{Costs, Table};
use crate::game::{Game, Step, on_state};
use crate::rng::mix;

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

pub(super) struct General<'a> {
    pub question: Question,
    /// The nodes that one position counts as. It grows with the map, as the time to copy it does.
    pub cost: u64,
    /// Collects the numbers of winners in the ties that the asker has been part of.
    pub ties: &'a mut BTreeSet<usize>,
}

impl Tree for General<'_> {
    type Position = Game;

    fn key(&self, game: &Game) -> u64 {
        let moves_left = match self.question.deadline {
            u64::MAX => 0,
            deadline => deadline - game.moves_played(),
        };
        game.key() ^ mix(self.question.salt() ^ moves_left)
    }

    fn play(&self, game: &Game, step: Step) -> Game {
        let mut next = game.clone();
        on_state!(&mut next, |state, cx| state.play(cx, step));
        next
    }

    fn expand(&mut self, game: &Game, table: &Table, into: &mut Vec<Child>) -> u64 {
        let (first, mut steps) = (into.len(), Vec::new());
        let greedy = on_state!(&game, |state, cx| {
            state.each_step(cx, |step| steps.push(step));
            state.greedy_step(cx, 0)
        });
        let (is_askers_turn, mut next) = (self.question.is_askers_turn(game), game.clone());
        for &step in &steps {
            next.clone_from(game);
            on_state!(&mut next, |state, cx| state.play(cx, step));
            let keeps_turn = self.question.is_askers_turn(&next) == is_askers_turn;
            let (key, costs) = match self.question.answer(&next, self.ties) {
                Some(answer) => (0, Costs::proven(answer == is_askers_turn)),
                None => {
                    let key = self.key(&next);
                    let guess = Costs { win: if step == greedy { 2.0 } else { 4.0 }, loss: 1.0 };
                    (key, table.get(key).map_or(guess, |costs| costs.seen_by(keeps_turn)))
                }
            };
            into.push(Child { step, key, costs, keeps_turn });
            if costs.wins() == Some(true) {
                break;
            }
        }
        (into.len() - first) as u64 * self.cost
    }

    fn bytes(&self) -> usize {
        2048 * self.cost as usize
    }
}
