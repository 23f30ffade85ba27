//! The softmax of the learned agents, which gives the same bits on every CPU.

/// Replaces the items' scores by probabilities in proportion to e^score.
#[inline(always)]
pub(super) fn softmax<T>(items: &mut [T], score: impl Fn(&mut T) -> &mut f32) {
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
pub(super) fn exp(power: f32) -> f32 {
    (0..8).fold(1.0 + power.max(-30.0) / 256.0, |base, _| base * base)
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
