//! The strength of some totals.

use serde_json::json;

use crate::error::{Result, error};
use crate::report::csv_writer::{CsvWriter, Field};
use crate::report::document::{Block, Document, Table};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::traits::{Report, ToDocument};
use crate::report::words::decimal;
use crate::rules::Rules;
use crate::strength::{Measure, Strength};

/// Totals of points, each with its strength.
#[derive(Clone, Debug)]
pub struct Strengths {
    values: Vec<(u64, Strength)>,
    formula: Option<String>,
}

impl Strengths {
    /// The strength of each total.
    ///
    /// # Errors
    ///
    /// If the measure is a table that has no row for a total.
    pub fn new(rules: &Rules, points: impl IntoIterator<Item = u64>) -> Result<Self> {
        let value = |points| match rules.strength_of(points) {
            Some(strength) => Ok((points, strength)),
            None => Err(error!(Setting, "the strength table has no row for {points} points")),
        };
        let full = rules.base.saturating_sub(1);
        let base = if full == 9 { String::new() } else { format!(" in base {}", rules.base) };
        let formula = match rules.strength {
            Measure::Actual => Some(format!(
                "Actual fill{base}: digit sum / ({full} * digits), counting at least two digits."
            )),
            Measure::Absolute => Some(format!("Absolute fill{base}: the digit sum.")),
            Measure::Leading => Some(format!(
                "Leading fill{base}: digit sum / (leading digit + {full} * other digits)."
            )),
            Measure::Table(_) | Measure::Function(_) => None,
        };
        Ok(Self { values: points.into_iter().map(value).collect::<Result<_>>()?, formula })
    }
}

impl ToDocument for Strengths {
    fn to_document(&self, _: Screen) -> Document {
        let table = Table::of("", &self.values)
            .number("points", |row| row.0)
            .number("strength", |row| row.1)
            .number("decimal", |row| decimal(row.1, 3));
        let formula =
            self.formula.as_ref().map(|formula| format!("{formula} The formula is assumed."));
        Document::of(formula.map(Block::from).into_iter().chain([table.build().into()]))
    }
}

impl Report for Strengths {
    fn json(&self) -> String {
        let value = |&(points, strength): &(u64, Strength)| json!({"points": points, "numerator": strength.numerator(), "denominator": strength.denominator()});
        escape::json(
            &json!({"format": 1, "values": self.values.iter().map(value).collect::<Vec<_>>()}),
        )
    }

    fn csv(&self) -> String {
        let mut csv = CsvWriter::new("points,numerator,denominator,strength");
        for (points, strength) in &self.values {
            // The usual nine decimals would keep few digits of a tiny strength, or none.
            let value = strength.to_f64();
            let exponential = format!("{value:e}");
            let field: &dyn Field = if value > 0.0 && value < 1e-6 { &exponential } else { &value };
            csv.row(&[points, &strength.numerator(), &strength.denominator(), field]);
        }
        csv.finish()
    }
}
