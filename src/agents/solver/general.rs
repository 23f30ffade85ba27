//! The tree of any game, by the engine's own rules. All other sides act as one opponent.

use std::collections::BTreeSet;

use super::search::{Child, GameTree, Question};
use super::table::{Costs, Table};
use crate::game::{Game, Step, on_state};
use crate::rng::mix;

pub(super) struct General<'a> {
    question: Question,
    /// The nodes that one position counts as. It grows with the map, as the time to copy it does.
    cost: u64,
    /// Collects the numbers of winners in the ties that the asker has been part of.
    ties: &'a mut BTreeSet<usize>,
}

impl<'a> General<'a> {
    pub fn new(game: &Game, question: Question, ties: &'a mut BTreeSet<usize>) -> Self {
        Self { question, cost: game.board().cells().len().div_ceil(64) as u64, ties }
    }
}

impl GameTree for General<'_> {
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
