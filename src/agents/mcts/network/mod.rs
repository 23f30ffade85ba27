//! Two small networks, learned from self-play: one values positions and one weighs moves.

mod features;
mod layer;
mod survey;
mod train;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub use self::train::train;

use self::features::{OF_MOVE, OF_SEAT};
use self::layer::Layer;
use self::survey::{Survey, members};
use super::table::{SIDES, Table, Values};
use crate::game::{Context, State, Step, Territory};

#[derive(Clone, Debug)]
pub(super) struct Network {
    /// Gives each seat a score. A softmax makes chances of them, however many seats there are.
    value: Layer<OF_SEAT, 32>,
    policy: Layer<OF_MOVE, 16>,
}

/// The weights in thousandths, as `data/network.json` holds them.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    weights: Vec<i32>,
}

static LEARNED: LazyLock<Network> = LazyLock::new(|| {
    let stored: Stored = serde_json::from_str(include_str!("../../../../data/network.json"))
        .expect("the built-in weights are JSON");
    let mut network = Network::ZERO;
    network.weights().zip(stored.weights).for_each(|(own, weight)| *own = weight as f32 / 1e3);
    network
});

impl Network {
    const ZERO: Self = Self { value: Layer::ZERO, policy: Layer::ZERO };

    pub(super) fn learned() -> &'static Self {
        &LEARNED
    }

    /// Each side's chance in a game that is not over, as if only the table's seats played.
    pub(super) fn values<T: Territory>(
        &self,
        cx: Context,
        state: &State<T>,
        table: &Table,
    ) -> Values {
        let survey = Survey::new(cx, state, table);
        table.by_side(&self.chances(survey.still_in, |place| survey.of_seat(place)))
    }

    /// Gives legal moves weights that sum to 1. They are the more even, the greater `softness` is.
    pub(super) fn weigh<T: Territory>(
        &self,
        cx: Context,
        state: &State<T>,
        table: &Table,
        softness: f32,
        moves: &mut [(Step, f32)],
    ) {
        let survey = Survey::new(cx, state, table);
        for (step, weight) in moves.iter_mut() {
            *weight = self.policy.output(&survey.of_move(*step)) / softness;
        }
        softmax(moves, |(_, weight)| weight);
    }

    /// By place at the table.
    fn chances(&self, still_in: u8, features: impl Fn(usize) -> [f32; OF_SEAT]) -> [f32; SIDES] {
        let (mut scores, mut chances) = ([0.0; SIDES], [0.0; SIDES]);
        for (score, place) in scores.iter_mut().zip(members(still_in)) {
            *score = self.value.output(&features(place));
        }
        softmax(&mut scores[..still_in.count_ones() as usize], |score| score);
        members(still_in).zip(scores).for_each(|(place, score)| chances[place] = score);
        chances
    }

    fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.value.weights().chain(self.policy.weights())
    }
}

fn softmax<T>(items: &mut [T], score: impl Fn(&mut T) -> &mut f32) {
    let top = items.iter_mut().fold(f32::MIN, |top, item| top.max(*score(item)));
    let mut total = 0.0;
    for score in items.iter_mut().map(&score) {
        *score = exp(*score - top);
        total += *score;
    }
    items.iter_mut().for_each(|item| *score(item) /= total);
}

/// Near e to a power of at most 0, as (1 + x/256)^256: quick, and the same bits on every platform.
fn exp(power: f32) -> f32 {
    (0..8).fold(1.0 + power.max(-30.0) / 256.0, |base, _| base * base)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_weights_fit_the_network() {
        let stored = include_str!("../../../../data/network.json");
        let stored: Stored = serde_json::from_str(stored).unwrap();
        assert_eq!(stored.weights.len(), Network::learned().clone().weights().count());
    }

    #[test]
    fn the_quick_exponential_is_close() {
        for power in (0..400).map(|step| step as f32 / -10.0) {
            assert!((exp(power) - power.exp()).abs() < 0.002 && exp(power) > 0.0);
        }
    }
}
