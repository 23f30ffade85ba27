//! Training the networks by self-play, with a one-move lookahead in place of a search.
//!
//! The value network learns by TD(λ). The policy network learns which moves the value network
//! prefers, so that a search can try those first.

use super::features::{MOVE_FEATURES, SEAT_FEATURES};
use super::summary::{PositionSummary, slots_in};
use super::{Network, WeightsFile, softmax};
use crate::agents::scope::{MAX_SLOTS, SearchScope, SideValues, equal_shares};
use crate::error::{Result, bail};
use crate::game::{Context, State, Step, Territory, on_state};
use crate::rng::Rng;
use crate::setup::Dealer;

const LAMBDA: f32 = 0.7;
/// Softmax temperatures over the moves' values: for choosing a move, and for the policy's target.
const PLAY_TEMPERATURE: f32 = 0.015;
const TARGET_TEMPERATURE: f32 = 0.04;
const LEARNING_RATE: f32 = 0.004;

/// Trains on `games` games, dealt by `dealers` in turn, and returns the text of `data/network.json`.
///
/// # Errors
/// If there is no dealer, or a deal fails.
pub fn train(dealers: &[Dealer], games: u64, seed: u64) -> Result<String> {
    if dealers.is_empty() {
        bail!(Setting, "training needs a dealer");
    }
    let (mut rng, mut network, mut adam) = (Rng::new(seed), Network::ZERO, Adam::default());
    network.weights().for_each(|weight| *weight = 0.4 * (rng.unit() as f32 - 0.5));
    for (number, dealer) in (0..games).zip(dealers.iter().cycle()) {
        let mut game = dealer.deal(number)?.game();
        let mut episode = Episode { network: &network, gradient: Network::ZERO, rng: &mut rng };
        on_state!(&mut game, |state, cx| episode.play(cx, state));
        let mut gradient = episode.gradient;
        adam.step(
            &mut network,
            &mut gradient,
            LEARNING_RATE * (1.0 - number as f32 / games as f32),
        );
    }
    let weights = network.weights().map(|weight| (*weight * 1e3).round() as i32).collect();
    Ok(serde_json::json!(WeightsFile { format: 1, weights }).to_string() + "\n")
}

/// One game of self-play, and the gradient of its losses.
struct Episode<'a> {
    network: &'a Network,
    gradient: Network,
    rng: &'a mut Rng,
}

/// The value network's inputs for a position of that game.
struct Sample {
    still_in: u8,
    seats: [[f32; SEAT_FEATURES]; MAX_SLOTS],
}

impl Episode<'_> {
    fn play<T: Territory>(&mut self, cx: Context, state: &mut State<T>) {
        let (scope, mut samples, mut after) =
            (SearchScope::new(cx, state, MAX_SLOTS), Vec::new(), state.clone());
        // With frozen seats the game may never end.
        while !state.progress.is_over && samples.len() < 2000 {
            let (summary, mut seats) =
                (PositionSummary::new(cx, state, &scope), [[0.0; SEAT_FEATURES]; MAX_SLOTS]);
            slots_in(summary.still_in).for_each(|slot| seats[slot] = summary.seat_features(slot));
            samples.push(Sample { still_in: summary.still_in, seats });
            let mut moves = self.look_ahead(&summary, &mut after);
            self.learn_policy(&summary, &moves);
            moves.iter_mut().for_each(|(_, value)| *value /= PLAY_TEMPERATURE);
            softmax(&mut moves, |(_, value)| value);
            let mut left = self.rng.unit() as f32;
            let passed = moves.iter().take_while(|(_, chance)| {
                left -= chance;
                left > 0.0
            });
            let (step, _) = moves[passed.count().min(moves.len() - 1)];
            scope.play(cx, state, step, self.rng);
        }
        let mut target = self.values(cx, state, &scope);
        for position in samples.iter().rev() {
            let prediction = self.learn_value(position, &scope, &target);
            target = std::array::from_fn(|side| {
                LAMBDA * target[side] + (1.0 - LAMBDA) * prediction[side]
            });
        }
    }

    fn values<T: Territory>(
        &self,
        cx: Context,
        state: &State<T>,
        scope: &SearchScope,
    ) -> SideValues {
        match state.progress.is_over {
            true => equal_shares(scope.possible_winners(cx, state)),
            false => self.network.values(cx, state, scope),
        }
    }

    /// The legal moves with their values for the mover. Face-down cards are drawn afresh.
    fn look_ahead<T: Territory>(
        &mut self,
        summary: &PositionSummary<T>,
        after: &mut State<T>,
    ) -> Vec<(Step, f32)> {
        let PositionSummary { cx, state, scope, .. } = *summary;
        let (mut moves, slot, key) = (Vec::new(), scope.mover_slot(state), self.rng.word());
        let draws = if scope.is_hidden() { 3 } else { 1 };
        state.each_step(cx, |step| moves.push((step, 0.0)));
        for (step, value) in &mut moves {
            // Common random numbers: every move is tried with the same cards.
            let mut rng = Rng::new(key);
            for _ in 0..draws {
                after.clone_from(state);
                scope.play(cx, after, *step, &mut rng);
                *value += self.values(cx, after, scope)[slot] / draws as f32;
            }
        }
        moves
    }

    fn learn_policy<T: Territory>(&mut self, summary: &PositionSummary<T>, moves: &[(Step, f32)]) {
        let policy = &self.network.policy;
        let score = |&(step, value): &(Step, f32)| {
            let features = summary.move_features(step);
            (policy.output(&features), value / TARGET_TEMPERATURE, features)
        };
        let mut scored: Vec<(f32, f32, [f32; MOVE_FEATURES])> = moves.iter().map(score).collect();
        softmax(&mut scored, |(prediction, ..)| prediction);
        softmax(&mut scored, |(_, target, _)| target);
        for (prediction, target, features) in &scored {
            policy.backward(features, prediction - target, &mut self.gradient.policy);
        }
    }

    /// The loss is the cross-entropy of the sides' shares. Returns the network's present prediction.
    fn learn_value(
        &mut self,
        position: &Sample,
        scope: &SearchScope,
        target: &SideValues,
    ) -> SideValues {
        let chances = self.network.win_chances(position.still_in, |slot| position.seats[slot]);
        let prediction = scope.sum_by_side(&chances);
        for slot in slots_in(position.still_in) {
            let side = scope.side_slot(slot);
            let error = chances[slot] * (1.0 - target[side] / prediction[side]);
            self.network.value.backward(&position.seats[slot], error, &mut self.gradient.value);
        }
        prediction
    }
}

/// The Adam optimiser. It holds running means of each weight's gradient and of its square.
#[derive(Default)]
struct Adam(Vec<(f32, f32)>);

impl Adam {
    fn step(&mut self, network: &mut Network, gradient: &mut Network, rate: f32) {
        self.0.resize(gradient.weights().count(), (0.0, 1.0));
        for ((weight, gradient), (mean, square)) in
            network.weights().zip(gradient.weights()).zip(&mut self.0)
        {
            // The small terms keep the means from decaying into subnormal numbers, which are slow.
            *mean += 0.1 * (*gradient + 1e-20 - *mean);
            *square += 0.002 * (*gradient * *gradient + 1e-8 - *square);
            *weight -= rate * *mean / square.sqrt();
        }
    }
}
