//! The strength of some totals.

use serde_json::json;

use crate::error::{Result, error};
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Block, Document, Table};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::traits::{Report, ToDocument};
use crate::strength::{Measure, Strength};

/// Totals of points, each with its strength.
#[derive(Clone, Debug)]
pub struct Strengths {
    values: Vec<(u64, Strength)>,
    formula: Option<&'static str>,
}

impl Strengths {
    /// The strength of each total.
    ///
    /// # Errors
    ///
    /// If the measure is a table that has no row for a total.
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

impl ToDocument for Strengths {
    fn to_document(&self, _: Screen) -> Document {
        let table = Table::of("", &self.values)
            .number("points", |row| row.0)
            .number("strength", |row| row.1)
            .number("decimal", |row| format!("{:.3}", row.1.to_f64()));
        let formula = self.formula.map(|formula| format!("{formula} The formula is assumed."));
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
            csv.row(&[points, &strength.numerator(), &strength.denominator(), &strength.to_f64()]);
        }
        csv.finish()
    }
}
