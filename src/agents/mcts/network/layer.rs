//! A network with one hidden layer and one output.

use crate::cpu;

/// `I` inputs, `H` rectified units, and their weighted sum.
#[derive(Clone, Debug)]
pub(super) struct Layer<const I: usize, const H: usize> {
    /// By input, then by unit.
    inner: [[f32; H]; I],
    outer: [f32; H],
}

impl<const I: usize, const H: usize> Layer<I, H> {
    pub(super) const ZERO: Self = Self { inner: [[0.0; H]; I], outer: [0.0; H] };

    pub(super) fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.inner.as_flattened_mut().iter_mut().chain(&mut self.outer)
    }

    /// Each unit has a sum of its own and the order of all additions is fixed, so vectors of any
    /// width give the same bits.
    pub(super) fn output(&self, inputs: &[f32; I]) -> f32 {
        let mut sums = [0.0; 8];
        cpu::dispatch(
            #[inline(always)]
            |_| {
                let mut units = self.units(inputs);
                for (unit, weight) in units.iter_mut().zip(&self.outer) {
                    *unit *= weight;
                }
                for units in units.as_chunks::<8>().0 {
                    add(&mut sums, units, 1.0);
                }
                // Seeing the last additions as well, the compiler gives up on vectors.
                std::hint::black_box(&mut sums);
            },
        );
        let [a, b, c, d, e, f, g, h] = sums;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }

    /// Adds to `slope` what each weight does to the output, times `error`.
    pub(super) fn blame(&self, inputs: &[f32; I], error: f32, slope: &mut Self) {
        cpu::dispatch(
            #[inline(always)]
            |_| {
                let (units, mut active) = (self.units(inputs), self.outer);
                add(&mut slope.outer, &units, error);
                for (weight, unit) in active.iter_mut().zip(units) {
                    *weight = if unit > 0.0 { *weight } else { 0.0 };
                }
                for (row, input) in slope.inner.iter_mut().zip(inputs) {
                    add(row, &active, input * error);
                }
            },
        );
    }

    #[inline(always)]
    fn units(&self, inputs: &[f32; I]) -> [f32; H] {
        let mut units = [0.0; H];
        for (row, &input) in self.inner.iter().zip(inputs) {
            add(&mut units, row, input);
        }
        for unit in &mut units {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        units
    }
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn output_and_blame_agree_with_a_plain_sum_and_its_differences() {
        let (mut rng, mut layer, mut slope) = (Rng::new(1), Layer::<3, 16>::ZERO, Layer::ZERO);
        layer.weights().for_each(|weight| *weight = rng.unit() as f32 - 0.5);
        let inputs = [1.0, -0.5, 0.75];
        let unit = |h: usize| (0..3).map(|i| inputs[i] * layer.inner[i][h]).sum::<f32>().max(0.0);
        let plain: f32 = (0..16).map(|h| unit(h) * layer.outer[h]).sum();
        assert!((layer.output(&inputs) - plain).abs() < 1e-5);
        layer.blame(&inputs, 2.0, &mut slope);
        for (place, slope) in slope.weights().enumerate() {
            let mut nudged = layer.clone();
            *nudged.weights().nth(place).unwrap() += 1e-3;
            assert!((2e3 * (nudged.output(&inputs) - plain) - *slope).abs() < 0.01);
        }
    }
}
