//! Strength: how full the decimal digits of a number are.
//!
//! Alex Hart's article names the measure *actual fill* and leaves its formula to a paper that could
//! not be obtained, so the three formulas here are assumed. Below, `s` is the digit sum, `d` the
//! number of digits and `l` the leading digit.
//!
//! ```
//! use digit_kings::strength::actual;
//!
//! assert_eq!(actual(19).to_string(), "10/18");
//! assert!(actual(19) > actual(20)); // growing can weaken an empire
//! ```

mod fraction;
mod table;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use fraction::Strength;
pub use table::Table;

/// The strength of `points` by the default formula, [`Measure::Actual`], in base 10.
pub fn actual(points: u64) -> Strength {
    Measure::Actual.of(points).expect("a formula covers every total")
}

/// How points become strength.
///
/// ```
/// use digit_kings::strength::{Measure, Strength};
///
/// let last_digit = Measure::function(|points| Strength::from(points % 10));
/// assert_eq!(last_digit.of(47), Some(Strength::from(7)));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Measure {
    /// Actual fill, the default: `s / (9 * max(2, d))`.
    Actual,
    /// Absolute fill: `s`.
    Absolute,
    /// Fill below the leading digit: `s / (l + 9 * (d - 1))`, and 0 for 0.
    Leading,
    /// A strength for each total.
    Table(Table),
    /// A user's own function, from [`Measure::function`].
    #[serde(skip)]
    Function(Function),
}

impl Measure {
    /// A measure of your own. It is called once for each total that the board allows, and records
    /// and results store its answers as a table.
    pub fn function(function: impl Fn(u64) -> Strength + Send + Sync + 'static) -> Self {
        Self::Function(Function(Arc::new(function)))
    }

    /// The strength of `points`, or `None` if a table lacks that total. A formula is in base 10;
    /// [`Rules::strength_of`](crate::Rules::strength_of) follows the setting `base`.
    pub fn of(&self, points: u64) -> Option<Strength> {
        self.in_base(points, 10)
    }

    /// A base below 2, which the rules refuse, counts as 2.
    pub(crate) fn in_base(&self, points: u64, base: u8) -> Option<Strength> {
        let (base, mut leading, mut sum, mut digits) = (u64::from(base.max(2)), points, 0, 1);
        while leading >= base {
            sum += leading % base;
            digits += 1;
            leading /= base;
        }
        let fullest = match self {
            Self::Actual => (base - 1) * digits.max(2),
            Self::Absolute => 1,
            Self::Leading => (leading + (base - 1) * (digits - 1)).max(1),
            Self::Table(table) => return table.get(points),
            Self::Function(function) => return Some(function.0(points)),
        };
        Strength::new(sum + leading, fullest)
    }
}

/// A user's strength function. It equals only its own clones.
#[derive(Clone)]
pub struct Function(Arc<dyn Fn(u64) -> Strength + Send + Sync>);

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Function(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(measure: Measure) -> String {
        [0, 9, 19, 20, 50, 99, 100, 199]
            .map(|points| measure.of(points).unwrap().to_string())
            .join(" ")
    }

    #[test]
    fn the_table_of_the_rules() {
        assert_eq!(row(Measure::Actual), "0/18 9/18 10/18 2/18 5/18 18/18 1/27 19/27");
        assert_eq!(row(Measure::Absolute), "0 9 10 2 5 18 1 19");
        assert_eq!(row(Measure::Leading), "0 9/9 10/10 2/11 5/14 18/18 1/19 19/19");
    }

    #[test]
    fn another_base_replaces_the_nine() {
        let formulas = [Measure::Actual, Measure::Absolute, Measure::Leading];
        let of = |points, base| {
            formulas.each_ref().map(|f| f.in_base(points, base).unwrap().to_string())
        };
        // 19 is 17 in base 12, and 10011 in base 2.
        assert_eq!(of(19, 12), ["8/22", "8", "8/12"]);
        assert_eq!(of(19, 2), ["3/5", "3", "3/5"]);
    }

    #[test]
    fn the_largest_number_has_a_strength() {
        assert_eq!(actual(u64::MAX).to_string(), "87/180");
        assert_eq!(Measure::Leading.of(u64::MAX).unwrap().to_string(), "87/172");
    }
}
