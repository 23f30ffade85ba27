//! Training by self-play, as in AlphaZero: play a batch of games, learn from them, and repeat.

mod checkpoint;
mod gradient;
mod self_play;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::Expert;
use super::features::{ROWS_BEFORE_PAIRS, STAGE_ROWS};
use super::network::{Layers, Network, SCALE, WEIGHTS};
use super::weights::Weights;
use crate::cpu;
use crate::error::{Result, bail};
use crate::rng::Rng;
use crate::setup::Dealer;
use crate::{limits, pool, stop};

/// The games between two updates of the network that plays.
const GAMES_PER_BATCH: u64 = 128;
const SAMPLES_PER_STEP: usize = 512;
/// The largest weight that fits a byte.
const LARGEST_WEIGHT: f32 = 127.0 / SCALE;

/// The weights that training starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Start {
    /// Those of the built-in network, which need only be adjusted.
    BuiltIn,
    /// Random ones.
    Scratch,
}

/// Fits the network of `expert`. The same games and seed give the same weights on any CPU and any
/// number of threads.
pub struct Trainer {
    pool: ThreadPool,
    dealers: Vec<Dealer>,
    start: Start,
    seed: u64,
    games: u64,
    games_done: u64,
    weights: Vec<f32>,
    /// RMSProp's running mean of each weight's squared gradient.
    mean_squares: Vec<f32>,
}

impl Trainer {
    /// Will train on `games` games, which `dealers` deal in turn.
    ///
    /// # Errors
    /// If there is no dealer, or `games` is 0 or above the limit.
    pub fn new(dealers: Vec<Dealer>, games: u64, seed: u64, start: Start) -> Result<Self> {
        if dealers.is_empty() {
            bail!(Setting, "training needs a layout");
        }
        if !(1..=limits::TRAINING_GAMES).contains(&games) {
            bail!(Limit, "training takes from 1 to {} games, not {games}", limits::TRAINING_GAMES);
        }
        let weights = match start {
            Start::BuiltIn => {
                Weights::built_in().bytes.iter().map(|&b| f32::from(b) / SCALE).collect()
            }
            Start::Scratch => random_weights(&mut Rng::new(seed)),
        };
        let mean_squares = vec![1.0; WEIGHTS];
        Ok(Self {
            pool: pool::start(None)?,
            dealers,
            start,
            seed,
            games,
            games_done: 0,
            weights,
            mean_squares,
        })
    }

    /// Plays on this many threads, in place of one for each core.
    ///
    /// # Errors
    /// If that is 0 or above the limit, or the threads cannot be started.
    pub fn threads(self, threads: usize) -> Result<Self> {
        Ok(Self { pool: pool::start(Some(threads))?, ..self })
    }

    /// The games that have been learned from.
    pub fn games_done(&self) -> u64 {
        self.games_done
    }

    /// Plays the next batch of games, and learns from it.
    ///
    /// # Errors
    /// If a game cannot be dealt, or `stop` is set. Nothing has then changed.
    pub fn train_batch(&mut self, stop: &Arc<AtomicBool>) -> Result<()> {
        let network = Network::new(self.quantised());
        let games = self.games_done..(self.games_done + GAMES_PER_BATCH).min(self.games);
        let play = |game: u64| {
            let dealer = &self.dealers[(game % self.dealers.len() as u64) as usize];
            stop::watching(stop, || {
                stop::check()?;
                let samples = self_play::play(&network, &dealer.deal(game)?);
                stop::check().map(|()| samples)
            })
        };
        let played: Vec<Vec<_>> =
            self.pool.install(|| games.clone().into_par_iter().map(play).collect::<Result<_>>())?;
        let mut samples: Vec<_> = played.iter().flatten().collect();
        Rng::for_move(self.seed, games.start).shuffle(&mut samples);

        // The learning rate falls to 0 in a straight line.
        let first_rate = if self.start == Start::Scratch { 0.004 } else { 0.001 };
        let rate = first_rate * (1.0 - games.start as f32 / self.games as f32);
        let mut gradient = vec![0.0; WEIGHTS];
        cpu::dispatch(
            #[inline(always)]
            |_| {
                for step in samples.chunks(SAMPLES_PER_STEP) {
                    let (weights, mut sums) =
                        (Layers::of(&mut self.weights), Layers::of(&mut gradient));
                    for sample in step {
                        gradient::accumulate(&weights, sample, &mut sums);
                    }
                    self.descend(&mut gradient, rate);
                }
            },
        );
        self.games_done = games.end;
        Ok(())
    }

    /// The network so far, as the text of the file that `expert:net=FILE` reads.
    pub fn network_json(&self) -> String {
        Weights::new(self.quantised()).to_json()
    }

    /// An agent with the network so far, which has been written to `path`.
    pub fn agent(&self, path: &Path) -> Expert {
        let weights = Arc::new(Weights::new(self.quantised()));
        Expert { net: Some((weights, path.to_owned())), ..Expert::new() }
    }

    /// One step of RMSProp, which leaves the gradient at 0.
    #[inline(always)]
    fn descend(&mut self, gradient: &mut [f32], rate: f32) {
        let weights = self.weights.iter_mut().zip(&mut self.mean_squares);
        for ((weight, mean_square), gradient) in weights.zip(gradient) {
            // The constant limits the steps of rare rows, and avoids slow subnormal numbers.
            *mean_square += 0.004 * (*gradient * *gradient + 1e-3 - *mean_square);
            let step = rate * std::mem::take(gradient) / mean_square.sqrt();
            *weight = (*weight - step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }

    fn quantised(&self) -> Vec<i8> {
        self.weights
            .iter()
            .map(|&weight| (weight * SCALE + 0.5_f32.copysign(weight)) as i8)
            .collect()
    }
}

impl std::fmt::Debug for Trainer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Trainer after {} of {} games", self.games_done, self.games)
    }
}

/// The rows of pairs start at 0, so that one which training never meets has no effect.
fn random_weights(rng: &mut Rng) -> Vec<f32> {
    let mut weights = vec![0.0; WEIGHTS];
    let Layers { position, value, moves, policy } = Layers::of(&mut weights);
    let mut fill = |weights: &mut [f32], low: f32, high: f32| {
        weights.fill_with(|| low + (high - low) * rng.unit() as f32);
    };
    fill(position[..STAGE_ROWS].as_flattened_mut(), 0.0, 0.4);
    fill(position[STAGE_ROWS..ROWS_BEFORE_PAIRS].as_flattened_mut(), -0.04, 0.04);
    fill(value.as_flattened_mut().as_flattened_mut(), -0.1, 0.1);
    fill(moves.as_flattened_mut(), -0.05, 0.05);
    fill(policy, -0.5, 0.5);
    weights
}
