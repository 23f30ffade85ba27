//! The network of `expert`, and its file. It has one hidden layer over sparse inputs, in integers,
//! as in chess engines' NNUE.
//!
//! The rows that a position selects are added up into [`UNITS`] hidden units. Most of them feed the
//! value head, which gives each seat's chance and an estimate of its own error. The rest are the
//! context of the policy head, which adds a move's rows to them and gives that move's logit.

pub(crate) mod features;

use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use self::features::{MOVE_ROWS, MoveRows, POSITION_ROWS};
use super::local_game::SEATS;
use crate::error::{Result, bail, error};
use crate::rng::fingerprint;
use crate::{limits, text};

pub(crate) const VALUE_UNITS: usize = 112;
pub(crate) const POLICY_UNITS: usize = 16;
pub(crate) const UNITS: usize = VALUE_UNITS + POLICY_UNITS;

/// There is a value head for two, three and four seats, with cards face up and face down.
const HEADS: usize = 6;
/// A head has an output for each seat, and then this one: ln(expected error) + 2.
pub(crate) const ERROR_OUTPUT: usize = SEATS;

/// A weight is stored as this multiple of itself, in one byte.
pub(crate) const SCALE: f32 = 64.0;

/// The number of weights. They are stored in the order of the fields of [`Layers`].
pub(crate) const WEIGHTS: usize =
    POSITION_ROWS * UNITS + HEADS * (SEATS + 1) * VALUE_UNITS + (MOVE_ROWS + 1) * POLICY_UNITS;

/// The weights of each layer, borrowed from one flat list.
pub(crate) struct Layers<'a, W> {
    pub(crate) position: &'a mut [[W; UNITS]],
    pub(crate) value: &'a mut [[[W; VALUE_UNITS]; SEATS + 1]],
    pub(crate) moves: &'a mut [[W; POLICY_UNITS]],
    pub(crate) policy: &'a mut [W; POLICY_UNITS],
}

impl<'a, W> Layers<'a, W> {
    /// There must be [`WEIGHTS`] weights.
    pub(crate) fn of(weights: &'a mut [W]) -> Self {
        let (position, rest) = weights.split_at_mut(POSITION_ROWS * UNITS);
        let (value, rest) = rest.split_at_mut(HEADS * (SEATS + 1) * VALUE_UNITS);
        let (moves, policy) = rest.as_chunks_mut().0.split_at_mut(MOVE_ROWS);
        let value = value.as_chunks_mut().0.as_chunks_mut().0;
        Self { position: position.as_chunks_mut().0, value, moves, policy: &mut policy[0] }
    }
}

/// Most of an evaluation's time goes to loading rows, so they are bytes on whole cache lines.
#[repr(align(64))]
struct AlignedRow([i8; UNITS]);

pub(crate) struct Network {
    /// The weights as they are stored: signed bytes.
    pub(crate) bytes: Vec<u8>,
    /// The fingerprint of those bytes.
    pub(crate) id: u64,
    position: Vec<AlignedRow>,
    value: Vec<[[i16; VALUE_UNITS]; SEATS + 1]>,
    moves: Vec<[i16; POLICY_UNITS]>,
    policy: [i16; POLICY_UNITS],
}

/// What the network makes of a position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Output {
    /// Each seat's chance, in the order of their next turns.
    pub(crate) chances: [f32; SEATS],
    /// The root mean square error that it expects of the mover's side's share.
    pub(crate) error: f32,
    pub(crate) policy_context: [i16; POLICY_UNITS],
}

impl Network {
    /// There must be [`WEIGHTS`] bytes.
    pub(crate) fn new(mut bytes: Vec<u8>) -> Self {
        let Layers { position, value, moves, policy } = Layers::of(&mut bytes);
        let widened = |byte: u8| i16::from(byte as i8);
        Self {
            position: position.iter().map(|row| AlignedRow(row.map(|byte| byte as i8))).collect(),
            value: value.iter().map(|head| head.map(|output| output.map(widened))).collect(),
            moves: moves.iter().map(|row| row.map(widened)).collect(),
            policy: policy.map(widened),
            id: fingerprint(bytes.iter().copied()),
            bytes,
        }
    }

    pub(crate) fn built_in() -> &'static Self {
        const BYTES: &[u8; WEIGHTS] = include_bytes!("../../../data/expert.bin");
        static BUILT_IN: LazyLock<Network> = LazyLock::new(|| Network::new(BYTES.to_vec()));
        &BUILT_IN
    }

    /// The 16 hexadecimal digits by which specs and files name it.
    pub(crate) fn hash(&self) -> String {
        format!("{:016x}", self.id)
    }

    /// No sum can overflow: there are at most 72 rows, of weights of at most 128.
    #[inline(always)]
    pub(crate) fn output(&self, rows: &[u16], seats: usize, is_hidden: bool) -> Output {
        let mut units = [0_i16; UNITS];
        for &row in rows {
            for (unit, &weight) in units.iter_mut().zip(&self.position[usize::from(row)].0) {
                *unit = unit.wrapping_add(weight.into());
            }
        }
        let head = &self.value[head(seats, is_hidden)];
        let mut chances = [0.0; SEATS];
        for (chance, weights) in chances.iter_mut().zip(head) {
            *chance = rectified_dot(&units, weights);
        }
        softmax(&mut chances[..seats], |chance| chance);
        chances[seats..].fill(0.0);
        let error = expected_error(rectified_dot(&units, &head[ERROR_OUTPUT])).min(0.5);
        Output { chances, error, policy_context: std::array::from_fn(|at| units[VALUE_UNITS + at]) }
    }

    #[inline(always)]
    pub(crate) fn move_logit(&self, context: &[i16; POLICY_UNITS], rows: &MoveRows) -> f32 {
        let mut units = *context;
        for &row in rows {
            for (unit, &weight) in units.iter_mut().zip(&self.moves[usize::from(row)]) {
                *unit = unit.wrapping_add(weight);
            }
        }
        rectified_dot(&units, &self.policy)
    }
}

#[inline(always)]
pub(crate) fn head(seats: usize, is_hidden: bool) -> usize {
    seats - 2 + 3 * usize::from(is_hidden)
}

/// The error that an [`ERROR_OUTPUT`] stands for. An output of 0 gives a typical one.
#[inline(always)]
pub(crate) fn expected_error(output: f32) -> f32 {
    exp((output - 2.0).min(0.0))
}

/// The weighted sum of the first `N` units, after a ReLU.
#[inline(always)]
fn rectified_dot<const N: usize>(units: &[i16], weights: &[i16; N]) -> f32 {
    let terms = units[..N].iter().zip(weights);
    let terms = terms.map(|(&unit, &weight)| i32::from(unit.max(0)).wrapping_mul(weight.into()));
    terms.fold(0, i32::wrapping_add) as f32 * (1.0 / (SCALE * SCALE))
}

/// Replaces the items' scores by probabilities in proportion to e^score.
#[inline(always)]
pub(crate) fn softmax<T>(items: &mut [T], score: impl Fn(&mut T) -> &mut f32) {
    let top = items.iter_mut().fold(f32::MIN, |top, item| top.max(*score(item)));
    let mut total = 0.0;
    for score in items.iter_mut().map(&score) {
        *score = exp(*score - top);
        total += *score;
    }
    items.iter_mut().for_each(|item| *score(item) /= total);
}

/// Approximates e^x for x <= 0 by (1 + x/256)^256: fast, and the same bits on every platform.
#[inline(always)]
fn exp(power: f32) -> f32 {
    (0..8).fold(1.0 + power.max(-30.0) / 256.0, |base, _| base * base)
}

const FORMAT: u64 = 1;
const KIND: &str = "network";

/// The version of the network's features and shape.
pub(crate) const VERSION: u64 = 1;

/// A network's file, which `docs/formats.md` describes.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a network from `kings train`")]
struct NetworkFile {
    format: u64,
    kind: String,
    version: u64,
    hash: String,
    /// Signed bytes in Base64. Any value is read, so that a file of another kind is refused as such.
    weights: serde_json::Value,
}

impl Network {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = text::read_up_to(path, limits::NETWORK_BYTES)?;
        Self::parse(&text).map_err(|error| error.in_file(path))
    }

    fn parse(text: &str) -> Result<Self> {
        let stored: NetworkFile = text::from_json(KIND, FORMAT, text)?;
        if stored.kind != KIND {
            bail!(Syntax, "this is not a network; give the file that `kings train --out` wrote");
        }
        if stored.version != VERSION {
            let version = stored.version;
            bail!(Version, "this network has version {version}, and only {VERSION} is known");
        }
        let bytes = stored.weights.as_str().and_then(|text| BASE64_STANDARD.decode(text).ok());
        let network = bytes.filter(|bytes| bytes.len() == WEIGHTS).map(Self::new);
        let whole = network.filter(|network| network.hash() == stored.hash);
        whole.ok_or_else(|| error!(Syntax, "the weights are damaged: they do not match their hash"))
    }

    pub(crate) fn to_json(&self) -> String {
        let stored = NetworkFile {
            format: FORMAT,
            kind: KIND.to_owned(),
            version: VERSION,
            hash: self.hash(),
            weights: BASE64_STANDARD.encode(&self.bytes).into(),
        };
        serde_json::to_string_pretty(&stored).expect("the file holds only text and numbers") + "\n"
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.hash())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_exponential_is_close() {
        for power in (0..400).map(|step| step as f32 / -10.0) {
            assert!((exp(power) - power.exp()).abs() < 0.002 && exp(power) > 0.0);
        }
    }
}
