//! Training the network of [`Expert`] by self-play, as in AlphaZero: play a batch of games, learn
//! from them, and repeat.
//!
//! ```
//! use digit_kings::agents::training::{Start, Trainer};
//! use digit_kings::{Dealer, Layout, Order, Rules};
//!
//! let dealer = Dealer::new(&Layout::builtin("9x6")?, &Rules::default(), &Order::Lot, 1)?;
//! let mut trainer = Trainer::new(vec![dealer], 4, 1, Start::BuiltIn)?;
//! while !trainer.is_done() {
//!     trainer.train_batch(&Default::default(), || ())?;
//! }
//! let file = trainer.network_json(); // for `Expert::net`
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod gradient;
mod self_play;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Expert;
use super::network::features::{ROWS_BEFORE_PAIRS, STAGE_ROWS};
use super::network::{Layers, Network, SCALE, VERSION, WEIGHTS};
use crate::error::{Result, bail, error};
use crate::rng::{Rng, hex_fingerprint};
use crate::rules::Rules;
use crate::setup::Dealer;
use crate::{cpu, limits, stop, text};

/// The games between two updates of the network that plays.
const GAMES_PER_BATCH: u64 = 128;
const SAMPLES_PER_STEP: usize = 512;
/// The largest weight that fits a byte.
const LARGEST_WEIGHT: f32 = 127.0 / SCALE;

/// The weights that training starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The hash of a user's network that took the place of the built-in one.
    from: Option<String>,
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
            Start::BuiltIn => unquantised(Network::built_in()),
            Start::Scratch => random_weights(&mut Rng::new(seed)),
        };
        let mean_squares = vec![1.0; WEIGHTS];
        Ok(Self {
            pool: start_pool(None)?,
            dealers,
            start,
            from: None,
            seed,
            games,
            games_done: 0,
            weights,
            mean_squares,
        })
    }

    /// Starts from the network in a file that `kings train` wrote.
    ///
    /// # Errors
    /// If the file cannot be read, is not a network, or is damaged.
    pub fn starting_from(self, path: &Path) -> Result<Self> {
        let network = Network::read(path)?;
        let weights = unquantised(&network);
        Ok(Self { start: Start::BuiltIn, from: Some(network.hash()), weights, ..self })
    }

    /// Plays on this many threads, in place of one for each core.
    ///
    /// # Errors
    /// If that is 0 or above the limit, or the threads cannot be started.
    pub fn threads(self, threads: usize) -> Result<Self> {
        Ok(Self { pool: start_pool(Some(threads))?, ..self })
    }

    /// The games that have been learned from.
    pub fn games_done(&self) -> u64 {
        self.games_done
    }

    /// Whether all the games have been learned from.
    pub fn is_done(&self) -> bool {
        self.games_done == self.games
    }

    /// Plays the next batch of 128 games, and learns from it. The threads that play call `on_game`
    /// whenever a game ends.
    ///
    /// # Errors
    /// If a game cannot be dealt, or `stop` is set. Nothing has then changed.
    pub fn train_batch(&mut self, stop: &Arc<AtomicBool>, on_game: impl Fn() + Sync) -> Result<()> {
        let network = quantised(&self.weights);
        let games = self.games_done..(self.games_done + GAMES_PER_BATCH).min(self.games);
        let play = |game: u64| {
            let dealer = &self.dealers[(game % self.dealers.len() as u64) as usize];
            stop::watching(stop, || {
                stop::check()?;
                self_play::play(&network, &dealer.deal(game)?).inspect(|_| on_game())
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
        quantised(&self.weights).to_json()
    }

    /// An agent with the network so far, which has been written to `path`.
    pub fn agent(&self, path: &Path) -> Expert {
        Expert::new().with_network(quantised(&self.weights), path)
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
}

/// The network whose weights are the nearest that fit a byte.
fn quantised(weights: &[f32]) -> Network {
    let byte = |&weight: &f32| (weight * SCALE + 0.5_f32.copysign(weight)) as i8 as u8;
    Network::new(weights.iter().map(byte).collect())
}

fn unquantised(network: &Network) -> Vec<f32> {
    network.bytes.iter().map(|&byte| f32::from(byte as i8) / SCALE).collect()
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

const CHECKPOINT_FORMAT: u64 = 1;
const CHECKPOINT_KIND: &str = "training";

/// All that is needed to go on to the very same weights.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a checkpoint of `kings train`")]
struct CheckpointFile {
    format: u64,
    kind: String,
    run: Option<TrainingRun>,
    games_done: u64,
    /// The weights and then their mean squares, as little-endian 32-bit floats in Base64.
    state: String,
    /// The hash of those bytes and of `games_done`.
    hash: String,
}

/// What must be the same for a checkpoint to resume, except that `games` may grow.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct TrainingRun {
    version: u64,
    seed: u64,
    games: u64,
    start: Option<Start>,
    from: Option<String>,
    rules: Vec<Rules>,
    /// The hash of each layout's first deal, so that its file may move.
    layouts: Vec<String>,
}

impl Trainer {
    /// The text of a checkpoint.
    ///
    /// # Errors
    /// If a game cannot be dealt.
    pub fn checkpoint(&self) -> Result<String> {
        let floats = self.weights.iter().chain(&self.mean_squares);
        let bytes: Vec<u8> = floats.flat_map(|float| float.to_le_bytes()).collect();
        let file = CheckpointFile {
            format: CHECKPOINT_FORMAT,
            kind: CHECKPOINT_KIND.to_owned(),
            run: Some(self.run()?),
            games_done: self.games_done,
            state: BASE64_STANDARD.encode(&bytes),
            hash: state_hash(bytes, self.games_done),
        };
        Ok(serde_json::to_string_pretty(&file).expect("a dealer's rules can be stored") + "\n")
    }

    /// Goes on from a checkpoint's file. This trainer may have more games than the one that wrote it;
    /// the learning rate then rises to what it is at that point of the longer run.
    ///
    /// # Errors
    /// If it cannot be read, is damaged, or is that of another run. Nothing has then changed.
    pub fn resume(&mut self, path: &Path) -> Result<()> {
        let text = text::read_up_to(path, 4 * limits::NETWORK_BYTES)?;
        self.restore(&text).map_err(|error| error.in_file(path))
    }

    fn restore(&mut self, text: &str) -> Result<()> {
        let file: CheckpointFile = text::from_json("checkpoint", CHECKPOINT_FORMAT, text)?;
        let Some(theirs) = file.run.filter(|_| file.kind == CHECKPOINT_KIND) else {
            bail!(Syntax, "this is not a checkpoint of `kings train`");
        };
        let bytes = BASE64_STANDARD.decode(&file.state).unwrap_or_default();
        let floats: Vec<f32> =
            bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let is_whole = floats.len() == 2 * WEIGHTS && file.games_done <= theirs.games;
        if !is_whole || state_hash(bytes, file.games_done) != file.hash {
            bail!(Syntax, "this checkpoint is damaged");
        }
        let (weights, mean_squares) = floats.split_at(WEIGHTS);
        let is_weight = |weight: &f32| weight.abs() <= LARGEST_WEIGHT;
        let is_mean_square = |mean: &f32| mean.is_finite() && *mean > 0.0;
        if !(weights.iter().all(is_weight) && mean_squares.iter().all(is_mean_square)) {
            bail!(Syntax, "this checkpoint is damaged: it holds numbers that training never gives");
        }
        let ours = self.run()?;
        // A run that writes over the file that it started from finds its own result there.
        let is_same_network =
            theirs.from == ours.from || ours.from == Some(quantised(weights).hash());
        for (what, is_same) in [
            ("another version of the network", theirs.version == ours.version),
            ("another seed", theirs.seed == ours.seed),
            ("more games", theirs.games <= ours.games),
            ("other weights to start from", theirs.start == ours.start && is_same_network),
            ("other rules", theirs.rules == ours.rules),
            ("other layouts", theirs.layouts == ours.layouts),
        ] {
            if !is_same {
                bail!(Setting, "this checkpoint is of a run with {what}; give another file");
            }
        }
        (self.weights, self.mean_squares) = (weights.to_vec(), mean_squares.to_vec());
        self.games_done = file.games_done;
        Ok(())
    }

    fn run(&self) -> Result<TrainingRun> {
        let first_deal = |dealer: &Dealer| {
            let game = dealer.deal(0)?.game();
            let cells = game.board().cells().iter();
            let cells: Vec<_> = cells.map(|&at| (at, game.value(at), game.owner(at))).collect();
            Ok(hex_fingerprint(json!([cells, game.order()]).to_string().into_bytes()))
        };
        Ok(TrainingRun {
            version: VERSION,
            seed: self.seed,
            games: self.games,
            start: Some(self.start),
            from: self.from.clone(),
            rules: self.dealers.iter().map(|dealer| dealer.rules().clone()).collect(),
            layouts: self.dealers.iter().map(first_deal).collect::<Result<_>>()?,
        })
    }
}

fn state_hash(state: Vec<u8>, games_done: u64) -> String {
    hex_fingerprint(state.into_iter().chain(games_done.to_le_bytes()))
}

/// Starts the threads that play. `None` means one for each core.
fn start_pool(threads: Option<usize>) -> Result<ThreadPool> {
    limits::check_threads(threads)?;
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.map_err(|cause| error!(Limit, "the threads cannot be started: {cause}"))
}
