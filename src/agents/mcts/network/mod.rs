//! Two small networks, learned from self-play: a value network and a policy network.

mod features;
mod mlp;
mod summary;
mod train;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub use self::train::train;

use self::features::{MOVE_FEATURES, SEAT_FEATURES};
use self::mlp::Mlp;
use self::summary::{PositionSummary, slots_in};
use crate::agents::scope::{MAX_SLOTS, SearchScope, SideValues};
use crate::agents::softmax::softmax;
use crate::game::{Context, State, Step, Territory};

#[derive(Clone, Debug)]
pub(super) struct Network {
    /// Gives each seat a score. A softmax turns any number of these into win probabilities.
    value: Mlp<SEAT_FEATURES, 32>,
    /// Gives each move a score. A softmax turns these into priors.
    policy: Mlp<MOVE_FEATURES, 16>,
}

/// The weights in thousandths, as `data/network.json` holds them.
#[derive(Serialize, Deserialize)]
struct WeightsFile {
    format: u32,
    weights: Vec<i32>,
}

static BUILT_IN: LazyLock<Network> = LazyLock::new(|| {
    let stored: WeightsFile = serde_json::from_str(include_str!("../../../../data/network.json"))
        .expect("the built-in weights are JSON");
    let mut network = Network::ZERO;
    network.weights().zip(stored.weights).for_each(|(own, weight)| *own = weight as f32 / 1e3);
    network
});

impl Network {
    const ZERO: Self = Self { value: Mlp::ZERO, policy: Mlp::ZERO };

    pub(super) fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// Each side's expected share in a game that is not over, as if only the seats in scope played.
    pub(super) fn values<T: Territory>(
        &self,
        cx: Context,
        state: &State<T>,
        scope: &SearchScope,
    ) -> SideValues {
        let summary = PositionSummary::new(cx, state, scope);
        scope.sum_by_side(&self.win_chances(summary.still_in, |slot| summary.seat_features(slot)))
    }

    /// Sets the prior of each legal move. They sum to 1, and a higher `temperature` flattens them.
    pub(super) fn priors<T: Territory>(
        &self,
        cx: Context,
        state: &State<T>,
        scope: &SearchScope,
        temperature: f32,
        moves: &mut [(Step, f32)],
    ) {
        let summary = PositionSummary::new(cx, state, scope);
        for (step, prior) in moves.iter_mut() {
            *prior = self.policy.output(&summary.move_features(*step)) / temperature;
        }
        softmax(moves, |(_, prior)| prior);
    }

    /// Each seat's win probability, by slot.
    fn win_chances(
        &self,
        still_in: u8,
        features: impl Fn(usize) -> [f32; SEAT_FEATURES],
    ) -> [f32; MAX_SLOTS] {
        let (mut scores, mut chances) = ([0.0; MAX_SLOTS], [0.0; MAX_SLOTS]);
        for (score, slot) in scores.iter_mut().zip(slots_in(still_in)) {
            *score = self.value.output(&features(slot));
        }
        softmax(&mut scores[..still_in.count_ones() as usize], |score| score);
        slots_in(still_in).zip(scores).for_each(|(slot, score)| chances[slot] = score);
        chances
    }

    fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.value.weights().chain(self.policy.weights())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_weights_fit_the_network() {
        let stored = include_str!("../../../../data/network.json");
        let stored: WeightsFile = serde_json::from_str(stored).unwrap();
        assert_eq!(stored.weights.len(), Network::built_in().clone().weights().count());
    }
}
