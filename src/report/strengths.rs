//! The strength of some totals.

use serde_json::json;

use super::sheet::Sheet;
use super::table::{Table, page};
use super::{Report, Screen, safe};
use crate::error::{Result, error};
use crate::strength::{Measure, Strength};

/// Totals of points, each with its strength.
#[derive(Clone, Debug)]
pub struct Strengths {
    values: Vec<(u64, Strength)>,
    formula: Option<&'static str>,
}

impl Strengths {
    /// The strength of each total. One that a table lacks is an error.
    pub fn new(measure: &Measure, points: impl IntoIterator<Item = u64>) -> Result<Self> {
        let value = |points| match measure.of(points) {
            Some(strength) => Ok((points, strength)),
            None => Err(error!(Setting, "the strength table has no row for {points} points")),
        };
        let formula = match measure {
            Measure::Actual => {
                Some("Actual fill: digit sum / (9 * digits), counting at least two digits.")
            }
            Measure::Absolute => Some("Absolute fill: the digit sum."),
            Measure::Leading => {
                Some("Leading fill: digit sum / (leading digit + 9 * other digits).")
            }
            Measure::Table(_) | Measure::Function(_) => None,
        };
        Ok(Self { values: points.into_iter().map(value).collect::<Result<_>>()?, formula })
    }
}

impl Report for Strengths {
    fn table(&self, _: Screen) -> String {
        let mut table = Table::new([">points", ">strength", ">decimal"]);
        for (points, strength) in &self.values {
            table.row([
                points.to_string(),
                strength.to_string(),
                format!("{:.3}", strength.to_f64()),
            ]);
        }
        let formula = self.formula.map(|formula| format!("{formula} The formula is assumed."));
        page(formula.into_iter().chain([table.finish()]))
    }

    fn json(&self) -> String {
        let value = |&(points, strength): &(u64, Strength)| json!({"points": points, "numerator": strength.numerator(), "denominator": strength.denominator()});
        safe::json(
            &json!({"format": 1, "values": self.values.iter().map(value).collect::<Vec<_>>()}),
        )
    }

    fn csv(&self) -> String {
        let mut sheet = Sheet::new("points,numerator,denominator,strength");
        for (points, strength) in &self.values {
            sheet.row(&[
                points,
                &strength.numerator(),
                &strength.denominator(),
                &strength.to_f64(),
            ]);
        }
        sheet.finish()
    }
}
