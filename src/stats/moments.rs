//! Several integers observed together, and the bounds of their means and ratios.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Confidence, Interval, Wide};

/// Sums of some figures and of their products, over independent observations.
///
/// They are integers, so they merge exactly in any order. A sum that a file lacks counts as zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Moments {
    count: u64,
    sums: Vec<Wide>,
    /// For each figure, its products with itself and with those before it.
    products: Vec<Wide>,
}

impl Moments {
    /// Of one figure, from how often it had each value.
    pub(crate) fn of_counts(counts: &BTreeMap<u64, u64>) -> Self {
        let mut moments = Self::default();
        for (&value, &count) in counts {
            let sum = u128::from(value) * u128::from(count);
            let products = vec![Wide(sum.saturating_mul(value.into()))];
            moments.merge(&Self { count, sums: vec![Wide(sum)], products });
        }
        moments
    }

    /// The number of observations.
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// Counts one observation.
    pub(crate) fn add(&mut self, figures: &[u64]) {
        let products = (0..figures.len()).flat_map(|a| {
            (0..=a).map(move |b| Wide(u128::from(figures[a]) * u128::from(figures[b])))
        });
        self.count += 1;
        add(&mut self.sums, figures.iter().copied().map(Wide::from));
        add(&mut self.products, products);
    }

    /// Adds other observations of the same figures.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        add(&mut self.sums, other.sums.iter().copied());
        add(&mut self.products, other.products.iter().copied());
    }

    /// Student t bounds for the mean of a figure, in which `one` stands for 1.
    pub(crate) fn mean(&self, figure: usize, one: f64, confidence: Confidence) -> Option<Interval> {
        let weights = [(figure, 1.0 / one)];
        let (mean, margin) =
            (self.weighted_mean(&weights), self.margin(&weights, 1.0, confidence)?);
        Some(Interval::new(mean, (mean - margin).max(0.0), mean + margin))
    }

    /// As [`Self::mean`], for one figure less another, both from 0 to `one`.
    #[cfg(feature = "report")]
    pub(crate) fn lead(&self, [a, b]: [usize; 2], one: f64, at: Confidence) -> Option<Interval> {
        let weights = [(a, 1.0 / one), (b, -1.0 / one)];
        let (mean, margin) = (self.weighted_mean(&weights), self.margin(&weights, 1.0, at)?);
        Some(Interval::new(mean, (mean - margin).max(-1.0), (mean + margin).min(1.0)))
    }

    /// Wilson's bounds for the mean of a figure that is 0 or 1.
    pub(crate) fn rate(&self, figure: usize, confidence: Confidence) -> Option<Interval> {
        (self.count > 0).then(|| Interval::of_rate(at(&self.sums, figure), self.count, confidence))
    }

    /// The mean of one weighted sum of figures as a fraction of the mean of another, with bounds
    /// by the delta method.
    pub(crate) fn fraction(
        &self,
        part: &[(usize, f64)],
        whole: &[(usize, f64)],
        confidence: Confidence,
    ) -> Option<Interval> {
        let total = Some(self.weighted_mean(whole)).filter(|&total| total > 0.0)?;
        let ratio = self.weighted_mean(part) / total;
        let expected = whole.iter().map(|&(figure, weight)| (figure, -ratio * weight));
        let residual: Vec<_> = part.iter().copied().chain(expected).collect();
        let margin = self.margin(&residual, total, confidence)? / total;
        Some(Interval::fraction(ratio, ratio - margin, ratio + margin))
    }

    fn weighted_mean(&self, weights: &[(usize, f64)]) -> f64 {
        let sum: f64 = weights.iter().map(|&(figure, by)| by * at(&self.sums, figure)).sum();
        sum / self.count.max(1) as f64
    }

    /// The half-width of the interval of a weighted sum whose resolution is `step`. It takes two
    /// observations.
    fn margin(&self, weights: &[(usize, f64)], step: f64, confidence: Confidence) -> Option<f64> {
        let count = (self.count > 1).then_some(self.count as f64)?;
        let product =
            |a: usize, b: usize| at(&self.products, a.max(b) * (a.max(b) + 1) / 2 + a.min(b));
        let row = |&(a, by): &(usize, f64)| {
            weights.iter().map(|&(b, and)| by * and * product(a, b)).sum::<f64>()
        };
        let (squares, mean) = (weights.iter().map(row).sum::<f64>(), self.weighted_mean(weights));
        let variance = (squares - count * mean * mean).max(0.0) / (count - 1.0);
        let t = confidence.t(usize::try_from(self.count).unwrap_or(usize::MAX));
        // A floor on the error keeps the interval from having zero width.
        let floor = step / count;
        Some(t * (variance / count + floor * floor).sqrt())
    }
}

fn at(sums: &[Wide], index: usize) -> f64 {
    sums.get(index).map_or(0.0, |sum| sum.float())
}

fn add(sums: &mut Vec<Wide>, more: impl Iterator<Item = Wide>) {
    for (index, more) in more.enumerate() {
        match sums.get_mut(index) {
            Some(sum) => *sum += more,
            None => sums.push(more),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn bounds_of_a_mean_and_of_a_fraction_cover_the_truth_without_being_idle() {
        let (mut rng, mut misses) = (Rng::new(1), [0, 0]);
        for _ in 0..2_000 {
            let mut moments = Moments::default();
            for _ in 0..200 {
                let part = rng.below(11) as u64;
                moments.add(&[part, part + rng.below(31) as u64]);
            }
            let mean = moments.mean(1, 1.0, Confidence::default()).unwrap();
            let part = moments.fraction(&[(0, 1.0)], &[(1, 1.0)], Confidence::default()).unwrap();
            misses[0] += usize::from(!mean.contains(20.0));
            misses[1] += usize::from(!part.contains(0.25));
        }
        assert!(misses.iter().all(|misses| (40..=125).contains(misses)), "{misses:?}");
    }
}
