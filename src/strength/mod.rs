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

/// Actual fill, the default: `s / (9 * max(2, d))`.
pub fn actual(points: u64) -> Strength {
    formulas(points, 10)[0]
}

/// Absolute fill: `s`.
pub fn absolute(points: u64) -> Strength {
    formulas(points, 10)[1]
}

/// Fill below the leading digit: `s / (l + 9 * (d - 1))`, and 0 for 0.
pub fn leading(points: u64) -> Strength {
    formulas(points, 10)[2]
}

/// The actual, the absolute and the leading fill. A base below 2, which the rules refuse, counts as 2.
fn formulas(mut number: u64, base: u8) -> [Strength; 3] {
    let (base, mut sum, mut digits) = (u64::from(base.max(2)), 0, 1);
    while number >= base {
        sum += number % base;
        digits += 1;
        number /= base;
    }
    let fullest = [(base - 1) * digits.max(2), 1, (number + (base - 1) * (digits - 1)).max(1)];
    fullest.map(|denominator| Strength::ratio(sum + number, denominator))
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
    /// [`actual`] fill.
    Actual,
    /// [`absolute`] fill.
    Absolute,
    /// [`leading`] fill.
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

    pub(crate) fn in_base(&self, points: u64, base: u8) -> Option<Strength> {
        match self {
            Self::Actual => Some(formulas(points, base)[0]),
            Self::Absolute => Some(formulas(points, base)[1]),
            Self::Leading => Some(formulas(points, base)[2]),
            Self::Table(table) => table.get(points),
            Self::Function(function) => Some(function.0(points)),
        }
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

    fn row(measure: fn(u64) -> Strength) -> String {
        [0, 9, 19, 20, 50, 99, 100, 199].map(|points| measure(points).to_string()).join(" ")
    }

    #[test]
    fn the_table_of_the_rules() {
        assert_eq!(row(actual), "0/18 9/18 10/18 2/18 5/18 18/18 1/27 19/27");
        assert_eq!(row(absolute), "0 9 10 2 5 18 1 19");
        assert_eq!(row(leading), "0 9/9 10/10 2/11 5/14 18/18 1/19 19/19");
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
        assert_eq!(leading(u64::MAX).to_string(), "87/172");
    }
}
