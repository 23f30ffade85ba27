//! Learning the networks from games that they play against themselves, one move deep.
//!
//! The value network learns by TD(λ). The policy network learns which moves the value network
//! prefers, so that a search need not try them all to know.

use super::features::{OF_MOVE, OF_SEAT};
use super::survey::{Survey, members};
use super::{Network, Stored, softmax};
use crate::agents::mcts::table::{SIDES, Table, Values, shared_by};
use crate::error::{Result, bail};
use crate::game::{Context, State, Step, Territory, on_state};
use crate::rng::Rng;
use crate::setup::Dealer;

const LAMBDA: f32 = 0.7;
/// The differences in value at which one move is e times as likely as another: in play, and in the
/// policy's target.
const PLAY_SOFTNESS: f32 = 0.015;
const TARGET_SOFTNESS: f32 = 0.04;
const FIRST_RATE: f32 = 0.004;

/// Trains on `games` games, dealt by `dealers` in turn, and returns the text of `data/network.json`.
pub fn train(dealers: &[Dealer], games: u64, seed: u64) -> Result<String> {
    if dealers.is_empty() {
        bail!(Setting, "training needs a dealer");
    }
    let (mut rng, mut network, mut adam) = (Rng::new(seed), Network::ZERO, Adam::default());
    network.weights().for_each(|weight| *weight = 0.4 * (rng.unit() as f32 - 0.5));
    for (number, dealer) in (0..games).zip(dealers.iter().cycle()) {
        let mut game = dealer.deal(number)?.game();
        let mut lesson = Lesson { network: &network, slope: Network::ZERO, rng: &mut rng };
        on_state!(&mut game, |state, cx| lesson.play(cx, state));
        let mut slope = lesson.slope;
        adam.descend(&mut network, &mut slope, FIRST_RATE * (1.0 - number as f32 / games as f32));
    }
    let weights = network.weights().map(|weight| (*weight * 1e3).round() as i32).collect();
    Ok(serde_json::json!(Stored { format: 1, weights }).to_string() + "\n")
}

/// One game, and the slope of its losses.
struct Lesson<'a> {
    network: &'a Network,
    slope: Network,
    rng: &'a mut Rng,
}

/// A position of that game.
struct Seen {
    still_in: u8,
    seats: [[f32; OF_SEAT]; SIDES],
}

impl Lesson<'_> {
    fn play<T: Territory>(&mut self, cx: Context, state: &mut State<T>) {
        let (table, mut seen, mut after) =
            (Table::new(cx, state, SIDES), Vec::new(), state.clone());
        // Among more seats than a table holds, the game need not end.
        while !state.progress.is_over && seen.len() < 2000 {
            let (survey, mut seats) = (Survey::new(cx, state, &table), [[0.0; OF_SEAT]; SIDES]);
            members(survey.still_in).for_each(|place| seats[place] = survey.of_seat(place));
            seen.push(Seen { still_in: survey.still_in, seats });
            let mut moves = self.look_ahead(&survey, &mut after);
            self.learn_policy(&survey, &moves);
            moves.iter_mut().for_each(|(_, value)| *value /= PLAY_SOFTNESS);
            softmax(&mut moves, |(_, value)| value);
            let mut left = self.rng.unit() as f32;
            let passed = moves.iter().take_while(|(_, chance)| {
                left -= chance;
                left > 0.0
            });
            let (step, _) = moves[passed.count().min(moves.len() - 1)];
            table.play(cx, state, step, self.rng);
        }
        let mut target = self.values(cx, state, &table);
        for position in seen.iter().rev() {
            let guess = self.learn_value(position, &table, &target);
            target =
                std::array::from_fn(|side| LAMBDA * target[side] + (1.0 - LAMBDA) * guess[side]);
        }
    }

    fn values<T: Territory>(&self, cx: Context, state: &State<T>, table: &Table) -> Values {
        match state.progress.is_over {
            true => shared_by(table.hopes(cx, state)),
            false => self.network.values(cx, state, table),
        }
    }

    /// The legal moves with their values for the mover. Face-down cards are drawn afresh.
    fn look_ahead<T: Territory>(
        &mut self,
        survey: &Survey<T>,
        after: &mut State<T>,
    ) -> Vec<(Step, f32)> {
        let Survey { cx, state, table, .. } = *survey;
        let (mut moves, place, key) = (Vec::new(), table.place(state), self.rng.word());
        let draws = if table.is_hidden() { 3 } else { 1 };
        state.each_step(cx, |step| moves.push((step, 0.0)));
        for (step, value) in &mut moves {
            // Every move meets the same cards, so that luck does not tell them apart.
            let mut rng = Rng::new(key);
            for _ in 0..draws {
                after.clone_from(state);
                table.play(cx, after, *step, &mut rng);
                *value += self.values(cx, after, table)[place] / draws as f32;
            }
        }
        moves
    }

    fn learn_policy<T: Territory>(&mut self, survey: &Survey<T>, moves: &[(Step, f32)]) {
        let policy = &self.network.policy;
        let rate = |&(step, value): &(Step, f32)| {
            let features = survey.of_move(step);
            (policy.output(&features), value / TARGET_SOFTNESS, features)
        };
        let mut rated: Vec<(f32, f32, [f32; OF_MOVE])> = moves.iter().map(rate).collect();
        softmax(&mut rated, |(guess, ..)| guess);
        softmax(&mut rated, |(_, target, _)| target);
        for (guess, target, features) in &rated {
            policy.blame(features, guess - target, &mut self.slope.policy);
        }
    }

    /// The loss is the cross-entropy of the sides' shares. Returns the network's present guess.
    fn learn_value(&mut self, position: &Seen, table: &Table, target: &Values) -> Values {
        let chances = self.network.chances(position.still_in, |place| position.seats[place]);
        let guess = table.by_side(&chances);
        for place in members(position.still_in) {
            let side = table.side_of(place);
            let error = chances[place] * (1.0 - target[side] / guess[side]);
            self.network.value.blame(&position.seats[place], error, &mut self.slope.value);
        }
        guess
    }
}

/// Kingma and Ba's optimiser: each weight's running mean slope, over the root of its mean square.
#[derive(Default)]
struct Adam(Vec<(f32, f32)>);

impl Adam {
    fn descend(&mut self, network: &mut Network, slope: &mut Network, rate: f32) {
        self.0.resize(slope.weights().count(), (0.0, 1.0));
        for ((weight, slope), (mean, square)) in
            network.weights().zip(slope.weights()).zip(&mut self.0)
        {
            // The small terms keep the means from decaying into subnormal numbers, which are slow.
            *mean += 0.1 * (*slope + 1e-20 - *mean);
            *square += 0.002 * (*slope * *slope + 1e-8 - *square);
            *weight -= rate * *mean / square.sqrt();
        }
    }
}
