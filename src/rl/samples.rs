//! Training data, and the compact form in which a game waits to become it.

use std::collections::VecDeque;

use super::observation::BoardPlanes;
use super::shape::Shape;
use crate::game::{Game, Seat, Step, on_state};

/// Positions from [`SelfPlay`](super::SelfPlay), in the order of their games and moves. Each array
/// is flat, with a row for every position.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Samples {
    /// What the seat to move saw.
    pub observations: Vec<i16>,
    /// Which actions were legal.
    pub masks: Vec<bool>,
    /// The target for the priors: the search's improved policy, which sums to 1 over the legal
    /// actions.
    pub policies: Vec<f32>,
    /// The target for the values: each seat's final share, with the seat to move first.
    pub outcomes: Vec<f32>,
    /// The action that was played.
    pub actions: Vec<usize>,
    /// The number of the game, as [`Dealer::deal`](crate::Dealer::deal) takes it.
    pub games: Vec<u64>,
}

/// A finished game. Its rows are far larger than its moves, so they are made only when wanted.
#[derive(Debug)]
pub(super) struct Episode {
    pub(super) number: u64,
    /// The position before the first of `turns`.
    pub(super) game: Game,
    /// Each move, and the search's policy over the legal moves in their order.
    pub(super) turns: VecDeque<(Step, Vec<f32>)>,
    /// By side.
    pub(super) shares: Vec<f64>,
}

impl Episode {
    /// Replays the game into `samples`, until they have `rows` rows or no turn is left.
    pub(super) fn drain_into(&mut self, samples: &mut Samples, rows: usize) {
        let (shape, mut planes) = (Shape::of(&self.game.view(&[])), BoardPlanes::default());
        let count = self.turns.len().min(rows - samples.games.len());
        for (step, policy) in self.turns.drain(..count) {
            let view = self.game.view(&[]);
            let (mover, start) = (view.seat().index(), samples.masks.len());
            planes.rebuild(shape, &view);
            planes.write(shape, &view, mover, &mut samples.observations);
            samples.masks.resize(start + shape.action_count(), false);
            samples.policies.resize(start + shape.action_count(), 0.0);
            let mut chances = policy.into_iter();
            view.each_step(|legal| {
                let at = start + shape.action(mover, legal);
                (samples.masks[at], samples.policies[at]) = (true, chances.next().unwrap_or(0.0));
            });
            let seats = (0..shape.seats).map(|offset| Seat::at(shape.seat_after(mover, offset)));
            samples.outcomes.extend(seats.map(|seat| self.shares[view.side(seat)] as f32));
            samples.actions.push(shape.action(mover, step));
            samples.games.push(self.number);
            on_state!(&mut self.game, |state, cx| state.play(cx, step));
        }
    }
}
