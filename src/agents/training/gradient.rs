//! The network in floating point, with its loss and backpropagation.
//!
//! The loss is the sum of the cross-entropies of the shares and of the policy, and a small multiple
//! of the Gaussian negative log-likelihood of the mover's error. Every sum has a fixed order, so
//! all instruction sets give the same bits.

use super::self_play::Sample;
use crate::agents::local_game::SEATS;
use crate::agents::network::{
    ERROR_OUTPUT, Layers, POLICY_UNITS, UNITS, VALUE_UNITS, expected_error, head, softmax,
};

const ERROR_LOSS_WEIGHT: f32 = 0.03;

/// Adds the gradient of a sample's loss to `gradient`.
#[inline(always)]
pub(super) fn accumulate(weights: &Layers<f32>, sample: &Sample, gradient: &mut Layers<f32>) {
    let mut units = [0.0; UNITS];
    for &row in sample.rows.as_slice() {
        add(&mut units, &weights.position[usize::from(row)]);
    }
    // The loss's derivative by each unit.
    let mut deltas = [0.0; UNITS];

    let head = head(sample.seat_count, sample.is_hidden);
    let outputs = &weights.value[head];
    let mut chances = [0.0; SEATS];
    for (chance, output) in chances.iter_mut().zip(outputs) {
        *chance = rectified_dot(&units, output);
    }
    softmax(&mut chances[..sample.seat_count], |chance| chance);
    let mut shares = [0.0; SEATS];
    (0..sample.seat_count).for_each(|place| shares[sample.slots[place]] += chances[place]);
    for (place, &slot) in sample.slots[..sample.seat_count].iter().enumerate() {
        let delta = chances[place] * (1.0 - sample.shares[slot] / shares[slot]);
        backward(&units, &outputs[place], delta, &mut gradient.value[head][place], &mut deltas);
    }

    let (error, output) = (shares[0] - sample.shares[0], &outputs[ERROR_OUTPUT]);
    let expected = expected_error(rectified_dot(&units, output));
    let surprise = ((error * error + 1e-4) / (expected * expected)).min(21.0);
    let delta = ERROR_LOSS_WEIGHT * (1.0 - surprise);
    backward(&units, output, delta, &mut gradient.value[head][ERROR_OUTPUT], &mut deltas);

    let mut moves = Vec::with_capacity(sample.moves.len());
    for (rows, _) in &sample.moves {
        let mut hidden: [f32; POLICY_UNITS] = std::array::from_fn(|at| units[VALUE_UNITS + at]);
        rows.iter().for_each(|&row| add(&mut hidden, &weights.moves[usize::from(row)]));
        moves.push((hidden, rectified_dot(&hidden, weights.policy)));
    }
    softmax(&mut moves, |(_, logit)| logit);
    for ((hidden, prior), (rows, target)) in moves.iter().zip(&sample.moves) {
        let mut own = [0.0; POLICY_UNITS];
        backward(hidden, weights.policy, prior - target, gradient.policy, &mut own);
        rows.iter().for_each(|&row| add(&mut gradient.moves[usize::from(row)], &own));
        add(&mut deltas[VALUE_UNITS..], &own);
    }

    for &row in sample.rows.as_slice() {
        add(&mut gradient.position[usize::from(row)], &deltas);
    }
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32], terms: &[f32; N]) {
    sums[..N].iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

#[inline(always)]
fn relu(unit: f32) -> f32 {
    if unit > 0.0 { unit } else { 0.0 }
}

/// The weighted sum of the first `N` units, after a ReLU.
#[inline(always)]
fn rectified_dot<const N: usize>(units: &[f32], weights: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (units, weights) in units[..N].as_chunks::<8>().0.iter().zip(weights.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += relu(units[lane]) * weights[lane]);
    }
    sums.iter().sum()
}

/// Passes the derivative `delta` of a [`rectified_dot`] on to its weights and its units.
#[inline(always)]
fn backward<const N: usize>(
    units: &[f32],
    weights: &[f32; N],
    delta: f32,
    weight_gradient: &mut [f32; N],
    unit_deltas: &mut [f32],
) {
    let (units, unit_deltas) = (&units[..N], &mut unit_deltas[..N]);
    for at in 0..N {
        weight_gradient[at] += delta * relu(units[at]);
        unit_deltas[at] += if units[at] > 0.0 { delta * weights[at] } else { 0.0 };
    }
}
