//! The network: one hidden layer over sparse inputs, in integers, as in chess engines' NNUE.
//!
//! The rows that a position selects are added up into [`UNITS`] hidden units. Most of them feed the
//! value head, which gives each seat's chance and an estimate of its own error. The rest are the
//! context of the policy head, which adds a move's rows to them and gives that move's logit.

use super::features::{MOVE_ROWS, MoveRows, POSITION_ROWS};
use super::local_game::SEATS;
use crate::agents::softmax::{exp, softmax};

pub(super) const VALUE_UNITS: usize = 112;
pub(super) const POLICY_UNITS: usize = 16;
pub(super) const UNITS: usize = VALUE_UNITS + POLICY_UNITS;

/// There is a value head for two, three and four seats, with cards face up and face down.
const HEADS: usize = 6;
/// A head has an output for each seat, and then this one: ln(expected error) + 2.
pub(super) const ERROR_OUTPUT: usize = SEATS;

/// A weight is stored as this multiple of itself, in one byte.
pub(super) const SCALE: f32 = 64.0;

/// The number of weights. They are stored in the order of the fields of [`Layers`].
pub(super) const WEIGHTS: usize =
    POSITION_ROWS * UNITS + HEADS * (SEATS + 1) * VALUE_UNITS + (MOVE_ROWS + 1) * POLICY_UNITS;

/// The weights of each layer, borrowed from one flat list.
pub(super) struct Layers<'a, W> {
    pub(super) position: &'a mut [[W; UNITS]],
    pub(super) value: &'a mut [[[W; VALUE_UNITS]; SEATS + 1]],
    pub(super) moves: &'a mut [[W; POLICY_UNITS]],
    pub(super) policy: &'a mut [W; POLICY_UNITS],
}

impl<'a, W> Layers<'a, W> {
    /// There must be [`WEIGHTS`] weights.
    pub(super) fn of(weights: &'a mut [W]) -> Self {
        let (position, rest) = weights.split_at_mut(POSITION_ROWS * UNITS);
        let (value, rest) = rest.split_at_mut(HEADS * (SEATS + 1) * VALUE_UNITS);
        let (moves, policy) = rest.as_chunks_mut().0.split_at_mut(MOVE_ROWS);
        let value = value.as_chunks_mut().0.as_chunks_mut().0;
        Self { position: position.as_chunks_mut().0, value, moves, policy: &mut policy[0] }
    }
}

/// Most of an evaluation's time goes to loading rows, so they are bytes on whole cache lines.
#[repr(align(64))]
struct Row([i8; UNITS]);

pub(super) struct Network {
    position: Vec<Row>,
    value: Vec<[[i16; VALUE_UNITS]; SEATS + 1]>,
    moves: Vec<[i16; POLICY_UNITS]>,
    policy: [i16; POLICY_UNITS],
}

/// What the network makes of a position.
pub(super) struct Output {
    /// Each seat's chance, in the order of their next turns.
    pub(super) chances: [f32; SEATS],
    /// The root mean square error that it expects of the mover's side's share.
    pub(super) error: f32,
    pub(super) policy_context: [i16; POLICY_UNITS],
}

impl Network {
    /// There must be [`WEIGHTS`] weights.
    pub(super) fn new(mut weights: Vec<i8>) -> Self {
        let Layers { position, value, moves, policy } = Layers::of(&mut weights);
        Self {
            position: position.iter().copied().map(Row).collect(),
            value: value.iter().map(|head| head.map(|output| output.map(i16::from))).collect(),
            moves: moves.iter().map(|row| row.map(i16::from)).collect(),
            policy: policy.map(i16::from),
        }
    }

    /// No sum can overflow: there are at most 72 rows, of weights of at most 128.
    #[inline(always)]
    pub(super) fn evaluate(&self, rows: &[u16], seats: usize, is_hidden: bool) -> Output {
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
    pub(super) fn logit(&self, context: &[i16; POLICY_UNITS], rows: &MoveRows) -> f32 {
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
pub(super) fn head(seats: usize, is_hidden: bool) -> usize {
    seats - 2 + 3 * usize::from(is_hidden)
}

/// The error that an [`ERROR_OUTPUT`] stands for. An output of 0 gives a typical one.
#[inline(always)]
pub(super) fn expected_error(output: f32) -> f32 {
    exp((output - 2.0).min(0.0))
}

/// The weighted sum of the first `N` units, after a ReLU.
#[inline(always)]
fn rectified_dot<const N: usize>(units: &[i16], weights: &[i16; N]) -> f32 {
    let terms = units[..N].iter().zip(weights);
    let terms = terms.map(|(&unit, &weight)| i32::from(unit.max(0)).wrapping_mul(weight.into()));
    terms.fold(0, i32::wrapping_add) as f32 * (1.0 / (SCALE * SCALE))
}
