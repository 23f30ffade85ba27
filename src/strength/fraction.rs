//! An exact, unreduced fraction.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::error::{Error, error};
use crate::text::{self, Decimal};

/// A strength: a fraction that is shown unreduced and compared exactly, so `9/18 == 1/2`.
#[derive(Clone, Copy, Debug)]
pub struct Strength {
    numerator: u64,
    denominator: u64,
}

impl Strength {
    /// The fraction `numerator / denominator`, or `None` if the denominator is 0.
    pub fn new(numerator: u64, denominator: u64) -> Option<Self> {
        (denominator != 0).then_some(Self { numerator, denominator })
    }

    /// The numerator, unreduced.
    pub fn numerator(self) -> u64 {
        self.numerator
    }

    /// The denominator, unreduced and never 0.
    pub fn denominator(self) -> u64 {
        self.denominator
    }

    /// The value as a float, for display. Compare the strengths themselves.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl From<u64> for Strength {
    fn from(whole: u64) -> Self {
        Self { numerator: whole, denominator: 1 }
    }
}

impl Ord for Strength {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| u128::from(a.numerator) * u128::from(b.denominator);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Strength {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Strength {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Strength {}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => self.numerator.fmt(f),
            _ => f.pad(&format!("{}/{}", self.numerator, self.denominator)),
        }
    }
}

impl FromStr for Strength {
    type Err = Error;

    /// Reads `10/18`, `7`, `0.55`, `0,55` or `55%`, exactly. A decimal that needs more than 19
    /// digits or places, as `3.7037037037037037e-07` does, is rounded to 19 significant digits or more.
    fn from_str(text: &str) -> Result<Self, Error> {
        let whole = |part| Decimal::parse(part)?.whole();
        let ratio = match text.split_once('/') {
            Some((numerator, denominator)) => whole(numerator).zip(whole(denominator)),
            None => Decimal::parse(text).and_then(Decimal::nearest_ratio),
        };
        ratio.and_then(|(numerator, denominator)| Self::new(numerator, denominator)).ok_or_else(|| {
            error!(
                Syntax,
                "{} is not a strength: write a number from 0, such as 7 or 0.55 (between 1e-19 and \
                 1e19 unless it is 0), or a fraction such as 10/18",
                text::quoted(text)
            )
        })
    }
}

text::stored_as_text!(Strength);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comparison_is_exact_where_floats_are_not() {
        let smaller = Strength::new(u64::MAX - 2, u64::MAX - 1).unwrap();
        let larger = Strength::new(u64::MAX - 1, u64::MAX).unwrap();
        assert_eq!(smaller.to_f64(), larger.to_f64());
        assert!(smaller < larger);
        assert_eq!(Strength::new(9, 18), Strength::new(1, 2));
        assert_eq!(Strength::new(1, 0), None);
    }
}
