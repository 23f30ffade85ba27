//! Games whose true shares are known.

use std::collections::BTreeMap;

use digit_kings::Rng;
use digit_kings::stats::{Halves, Meetings, Tally};
use serde_json::json;

/// An exact binomial draw, which settles 64 trials a word by comparing them with `chance` bit by bit.
fn binomial(mut trials: u64, mut chance: f64, rng: &mut Rng) -> u64 {
    let mut hits = 0;
    while trials > 0 {
        let mut heads = u64::from((rng.word() & ((1 << (trials % 64)) - 1)).count_ones());
        (0..trials / 64).for_each(|_| heads += u64::from(rng.word().count_ones()));
        chance *= 2.0;
        if chance >= 1.0 {
            (hits, chance) = (hits + trials - heads, chance - 1.0);
        }
        trials = heads;
    }
    hits
}

/// The sets of winners that a game can have, each with its chance.
pub struct Odds {
    sides: usize,
    outcomes: Vec<(Vec<usize>, f64)>,
}

impl Odds {
    /// No ties, and chances in proportion to `weights`.
    pub fn new(weights: &[f64]) -> Self {
        let sum: f64 = weights.iter().sum();
        let outcomes = weights.iter().enumerate().map(|(side, weight)| (vec![side], weight / sum));
        Self { sides: weights.len(), outcomes: outcomes.collect() }
    }

    /// Gives a part of all games to a tie.
    pub fn with_tie(mut self, winners: &[usize], part: f64) -> Self {
        self.outcomes.iter_mut().for_each(|(_, chance)| *chance *= 1.0 - part);
        self.outcomes.push((winners.to_vec(), part));
        self
    }

    pub fn shares(&self) -> Vec<f64> {
        let mut shares = vec![0.0; self.sides];
        for (winners, chance) in &self.outcomes {
            winners.iter().for_each(|&side| shares[side] += chance / winners.len() as f64);
        }
        shares
    }

    pub fn gap(&self) -> f64 {
        let shares = self.shares().into_iter();
        let gap = shares.clone().fold(0.0, f64::max) - shares.fold(1.0, f64::min);
        (gap * 1e9).round() / 1e9
    }

    pub fn play(&self, games: u64, rng: &mut Rng) -> Tally {
        let mut rows = BTreeMap::from([(1, vec![0; self.sides])]);
        let (mut left, mut rest) = (games, 1.0);
        for (winners, chance) in &self.outcomes {
            let count =
                if *chance > rest - 1e-12 { left } else { binomial(left, chance / rest, rng) };
            (left, rest) = (left - count, rest - chance);
            let row = rows.entry(winners.len()).or_insert(vec![0; self.sides]);
            winners.iter().for_each(|&side| row[side] += count);
        }
        let wins = rows.remove(&1);
        serde_json::from_value(json!({"games": games, "wins": wins, "ties": rows})).unwrap()
    }

    pub fn play_halves(&self, games: u64, rng: &mut Rng) -> Halves {
        Halves::try_from([self.play(games / 2, rng), self.play(games / 2, rng)]).unwrap()
    }
}

/// Adds a deal in which a lineup is rotated, and a side wins in proportion to its strength.
///
/// With the chance `luck` the deal decides instead, and one agent wins the whole block. That leaves
/// the shares as they are, and makes the games of a deal anything but independent.
pub fn add_block(to: &mut Meetings, lineup: &[usize], strengths: &[f64], luck: f64, rng: &mut Rng) {
    let is_decided = rng.unit() < luck;
    let mut draw = || {
        let mut left = rng.unit() * lineup.iter().map(|&agent| strengths[agent]).sum::<f64>();
        let wins = |&agent: &usize| {
            left -= strengths[agent];
            left < 0.0
        };
        lineup.iter().position(wins).unwrap_or(0)
    };
    let first = draw();
    let game = |_| {
        let winner = if is_decided { first } else { draw() };
        lineup.iter().enumerate().map(|(side, &agent)| (agent, f64::from(side == winner))).collect()
    };
    to.add_deal(&lineup.iter().map(game).collect::<Vec<_>>()).unwrap();
}
