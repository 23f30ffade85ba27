//! The three formulas, in any base.

use super::fraction::Strength;

pub(super) struct Digits {
    sum: u64,
    count: u64,
    first: u64,
    /// The highest digit of the base.
    full: u64,
}

impl Digits {
    /// A base below 2, which the rules refuse, is taken as 2.
    pub(super) fn of(mut number: u64, base: u8) -> Self {
        let (base, mut sum, mut count) = (u64::from(base.max(2)), 0, 1);
        while number >= base {
            sum += number % base;
            count += 1;
            number /= base;
        }
        Self { sum: sum + number, count, first: number, full: base - 1 }
    }

    pub(super) fn actual(self) -> Strength {
        Strength::ratio(self.sum, self.full * self.count.max(2))
    }

    pub(super) fn absolute(self) -> Strength {
        Strength::from(self.sum)
    }

    pub(super) fn leading(self) -> Strength {
        Strength::ratio(self.sum, (self.first + self.full * (self.count - 1)).max(1))
    }
}
