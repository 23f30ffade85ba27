//! A multilayer perceptron with one hidden layer and one output.

use crate::cpu;

/// `I` inputs, `H` ReLU units, and their weighted sum.
#[derive(Clone, Debug)]
pub(super) struct Mlp<const I: usize, const H: usize> {
    /// The weights from the inputs to the hidden units, by input.
    hidden_weights: [[f32; H]; I],
    output_weights: [f32; H],
}

impl<const I: usize, const H: usize> Mlp<I, H> {
    pub(super) const ZERO: Self = Self { hidden_weights: [[0.0; H]; I], output_weights: [0.0; H] };

    pub(super) fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.hidden_weights.as_flattened_mut().iter_mut().chain(&mut self.output_weights)
    }

    /// Each unit has a sum of its own and the order of all additions is fixed, so vectors of any
    /// width give the same bits.
    pub(super) fn output(&self, inputs: &[f32; I]) -> f32 {
        let mut sums = [0.0; 8];
        cpu::dispatch(
            #[inline(always)]
            |_| {
                let mut units = self.activations(inputs);
                for (unit, weight) in units.iter_mut().zip(&self.output_weights) {
                    *unit *= weight;
                }
                for units in units.as_chunks::<8>().0 {
                    add_scaled(&mut sums, units, 1.0);
                }
                // Hides the additions below from the compiler, or it would not vectorise the loop.
                std::hint::black_box(&mut sums);
            },
        );
        let [a, b, c, d, e, f, g, h] = sums;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }

    /// Backpropagation: adds `error` times the output's gradient to `gradient`.
    pub(super) fn backward(&self, inputs: &[f32; I], error: f32, gradient: &mut Self) {
        cpu::dispatch(
            #[inline(always)]
            |_| {
                let (units, mut active) = (self.activations(inputs), self.output_weights);
                add_scaled(&mut gradient.output_weights, &units, error);
                for (weight, unit) in active.iter_mut().zip(units) {
                    *weight = if unit > 0.0 { *weight } else { 0.0 };
                }
                for (row, input) in gradient.hidden_weights.iter_mut().zip(inputs) {
                    add_scaled(row, &active, input * error);
                }
            },
        );
    }

    #[inline(always)]
    fn activations(&self, inputs: &[f32; I]) -> [f32; H] {
        let mut units = [0.0; H];
        for (row, &input) in self.hidden_weights.iter().zip(inputs) {
            add_scaled(&mut units, row, input);
        }
        for unit in &mut units {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        units
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn output_and_backward_agree_with_a_plain_sum_and_its_differences() {
        let (mut rng, mut mlp, mut gradient) = (Rng::new(1), Mlp::<3, 16>::ZERO, Mlp::ZERO);
        mlp.weights().for_each(|weight| *weight = rng.unit() as f32 - 0.5);
        let inputs = [1.0, -0.5, 0.75];
        let unit =
            |h: usize| (0..3).map(|i| inputs[i] * mlp.hidden_weights[i][h]).sum::<f32>().max(0.0);
        let plain: f32 = (0..16).map(|h| unit(h) * mlp.output_weights[h]).sum();
        assert!((mlp.output(&inputs) - plain).abs() < 1e-5);
        mlp.backward(&inputs, 2.0, &mut gradient);
        for (slot, gradient) in gradient.weights().enumerate() {
            let mut nudged = mlp.clone();
            *nudged.weights().nth(slot).unwrap() += 1e-3;
            assert!((2e3 * (nudged.output(&inputs) - plain) - *gradient).abs() < 0.01);
        }
    }
}
