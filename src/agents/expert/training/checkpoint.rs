//! A training checkpoint: all that is needed to go on to the very same weights.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{LARGEST_WEIGHT, Trainer};
use crate::agents::expert::network::WEIGHTS;
use crate::agents::expert::weights::VERSION;
use crate::error::{Result, bail, error};
use crate::rng::hex_fingerprint;
use crate::{limits, text};

const FORMAT: u64 = 1;
const KIND: &str = "training";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a checkpoint of `kings train`")]
struct Stored {
    format: u64,
    kind: String,
    /// See [`Trainer::identity`].
    run: Value,
    games_done: u64,
    /// The weights and then their mean squares, as little-endian 32-bit floats in Base64.
    state: String,
    /// The hash of those bytes and of `games_done`.
    hash: String,
}

impl Trainer {
    /// The text of a checkpoint.
    ///
    /// # Errors
    /// If a game cannot be dealt.
    pub fn checkpoint(&self) -> Result<String> {
        let floats = self.weights.iter().chain(&self.mean_squares);
        let bytes: Vec<u8> = floats.flat_map(|float| float.to_le_bytes()).collect();
        let stored = Stored {
            format: FORMAT,
            kind: KIND.to_owned(),
            run: self.identity()?,
            games_done: self.games_done,
            state: BASE64_STANDARD.encode(&bytes),
            hash: hex_fingerprint(bytes.into_iter().chain(self.games_done.to_le_bytes())),
        };
        Ok(format!("{:#}\n", json!(stored)))
    }

    /// Goes on from a checkpoint's file.
    ///
    /// # Errors
    /// If it cannot be read, is damaged, or is that of another run. Nothing has then changed.
    pub fn resume(&mut self, path: &Path) -> Result<()> {
        let text = text::read_up_to(path, 4 * limits::NETWORK_BYTES)?;
        self.restore(&text).map_err(|error| error.in_file(path))
    }

    fn restore(&mut self, text: &str) -> Result<()> {
        let stored: Stored = text::from_json("checkpoint", FORMAT, text)?;
        if stored.kind != KIND {
            bail!(Syntax, "this is not a checkpoint of `kings train`");
        }
        for (key, here) in self.identity()?.as_object().into_iter().flatten() {
            if stored.run[key] != *here {
                bail!(Setting, "this checkpoint is of a run with other {key}; give another file");
            }
        }
        let bytes = BASE64_STANDARD.decode(&stored.state).unwrap_or_default();
        let floats: Vec<f32> =
            bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let is_whole = floats.len() == 2 * WEIGHTS && stored.games_done <= self.games;
        if !is_whole
            || hex_fingerprint(bytes.into_iter().chain(stored.games_done.to_le_bytes()))
                != stored.hash
        {
            return Err(error!(Syntax, "this checkpoint is damaged"));
        }
        let (weights, mean_squares) = floats.split_at(WEIGHTS);
        let is_weight = |weight: &f32| weight.abs() <= LARGEST_WEIGHT;
        let is_mean_square = |mean: &f32| mean.is_finite() && *mean > 0.0;
        if !(weights.iter().all(is_weight) && mean_squares.iter().all(is_mean_square)) {
            bail!(Syntax, "this checkpoint is damaged: it holds numbers that training never gives");
        }
        (self.weights, self.mean_squares) = (weights.to_vec(), mean_squares.to_vec());
        self.games_done = stored.games_done;
        Ok(())
    }

    /// What must be the same for a checkpoint to resume. A layout is known by its first deal, so
    /// its file may move.
    fn identity(&self) -> Result<Value> {
        let mut layouts = Vec::new();
        for dealer in &self.dealers {
            let game = dealer.deal(0)?.game();
            let cells = game.board().cells().iter();
            let cells: Vec<_> = cells.map(|&at| (at, game.value(at), game.owner(at))).collect();
            layouts.push(hex_fingerprint(json!([cells, game.order()]).to_string().into_bytes()));
        }
        let rules: Vec<_> = self.dealers.iter().map(|dealer| dealer.rules()).collect();
        Ok(json!({
            "version": VERSION,
            "seed": self.seed,
            "games": self.games,
            "start": self.start,
            "rules": rules,
            "layouts": layouts,
        }))
    }
}
