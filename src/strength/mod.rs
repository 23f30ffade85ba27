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

mod digits;
mod fraction;
mod measure;
mod sheet;

pub use fraction::Strength;
pub use measure::{Function, Measure, Table};

use digits::Digits;

/// Actual fill, the default: `s / (9 * max(2, d))`.
pub fn actual(points: u64) -> Strength {
    Digits::of(points, 10).actual()
}

/// Absolute fill: `s`.
pub fn absolute(points: u64) -> Strength {
    Digits::of(points, 10).absolute()
}

/// Fill below the leading digit: `s / (l + 9 * (d - 1))`, and 0 for 0.
pub fn leading(points: u64) -> Strength {
    Digits::of(points, 10).leading()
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
