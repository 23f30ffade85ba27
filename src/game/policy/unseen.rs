//! What annexing a face-down card does to an empire, on average.

use std::cmp::Ordering;

use num_bigint::BigUint;

use crate::game::Context;
use crate::rules::Contest;
use crate::strength::Strength;

/// An empire's points, and the values that it may turn up with the number of cards of each.
pub(super) struct UnseenCards<'a, I> {
    cx: Context<'a>,
    points: u32,
    values: I,
    cards: u32,
}

impl<'a, I: Iterator<Item = (u32, u32)> + Clone> UnseenCards<'a, I> {
    pub(super) fn new(cx: Context<'a>, points: u32, values: I) -> Self {
        Self { cx, points, cards: values.clone().map(|(_, cards)| cards).sum(), values }
    }

    pub(super) fn cards(&self) -> u32 {
        self.cards
    }

    /// The number of cards after which the empire's rank is at least `threat`, and so safe.
    pub(super) fn safe_from(&self, threat: u32) -> u32 {
        let is_safe = |value| self.cx.ranks.of(self.points + value) >= threat;
        self.values.clone().map(|(value, cards)| u32::from(is_safe(value)) * cards).sum()
    }

    /// The mean share over the cards, as `2 / share`: rounded to an odd number unless it is an even
    /// one, and 0 for no share. `winners(value)` is the number of sides that share the win, or 0.
    pub(super) fn inverse_mean_share(&self, winners: impl Fn(u32) -> u32) -> u32 {
        let outcomes = self.values.clone().map(|(value, cards)| (winners(value), u64::from(cards)));
        // A card changes no rival's score, so every tie is among the same number of sides.
        let tied = outcomes.clone().fold(1, |most, (winners, _)| most.max(winners));
        let parts = |(winners, cards)| cards * u64::from(tied.checked_div(winners).unwrap_or(0));
        let (won, all) = (outcomes.map(parts).sum(), u64::from(self.cards) * u64::from(tied));
        let inverse = all.checked_div(won).map_or(0, |whole| 2 * whole + u64::from(all % won > 0));
        inverse.min(u32::MAX.into()) as u32
    }

    /// Whether the strength of `points` beats the mean strength after a card, exactly.
    pub(super) fn compare(&self, points: u32) -> Ordering {
        let strength = |points: u32| {
            self.cx.rules.strength_of(points.into()).unwrap_or_else(|| Strength::from(0))
        };
        let own = strength(points);
        let terms =
            self.values.clone().map(|(value, cards)| (strength(self.points + value), cards));
        let sum: f64 = terms.clone().map(|(term, cards)| term.to_f64() * f64::from(cards)).sum();
        let approximate = own.to_f64() * f64::from(self.cards);
        // Rounding errors are far below this margin, so only a near tie needs exact arithmetic.
        let ordering = if (approximate - sum).abs() > 1e-9 * sum {
            approximate.total_cmp(&sum)
        } else {
            compare_exactly(own, self.cards, terms)
        };
        if self.cx.rules.contest == Contest::Weakness { ordering.reverse() } else { ordering }
    }
}

/// Compares `own * times` with the sum of `term * times` over `terms`.
fn compare_exactly(
    own: Strength,
    times: u32,
    terms: impl Iterator<Item = (Strength, u32)>,
) -> Ordering {
    let (mut numerator, mut denominator) = (BigUint::ZERO, BigUint::from(1u8));
    for (term, times) in terms {
        numerator = numerator * term.denominator() + &denominator * term.numerator() * times;
        denominator *= term.denominator();
    }
    (denominator * own.numerator() * times).cmp(&(numerator * own.denominator()))
}
