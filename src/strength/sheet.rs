//! Strength tables from CSV.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Strength, Table};
use crate::error::{Result, error};
use crate::text::lenient::{self, Decimal, Row};
use crate::text::{self, quoted};

impl Table {
    /// Reads a table from a file; see [`Table::parse`].
    ///
    /// # Errors
    /// `Read` or `Limit` for the file, and otherwise as [`Table::parse`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        text::note_input("the strength table", path.as_ref());
        Self::parse(&text::read(&path)?).map_err(|error| error.in_file(path))
    }

    /// Reads rows of points and strength, as a spreadsheet saves them.
    ///
    /// Numbers are read as by [`Strength`]. A header may name the columns `points` and
    /// `strength`, or `points`, `numerator` and `denominator`, in any order and among others.
    ///
    /// ```
    /// use digit_kings::strength::{Measure, Strength, Table};
    ///
    /// let table = Table::parse("points;strength\n19;10/18\n20;0,25")?;
    /// assert_eq!(Measure::Table(table).of(20), Strength::new(1, 4));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    ///
    /// # Errors
    /// `Syntax`, with line and column, for a missing, ambiguous or contradictory number.
    pub fn parse(text: &str) -> Result<Self> {
        let mut table = BTreeMap::new();
        let (columns, rows) = lenient::table_rows(text, |field| field.parse::<Strength>().is_ok())?;
        for row in &rows {
            let points = field(row, columns.points, "the points are", text::count)?;
            let strength = match columns.denominator {
                None => field(row, columns.strength, "the strength is", strength)?,
                Some(index) => {
                    let numerator = field(row, columns.strength, "the numerator is", text::count)?;
                    field(row, index, "the denominator is", |denominator| {
                        Strength::new(numerator, text::count(denominator)?)
                            .ok_or_else(|| error!(Syntax, "a denominator cannot be 0"))
                    })?
                }
            };
            let (earlier, line) = *table.entry(points).or_insert((strength, row.line));
            if earlier != strength {
                let error = error!(Syntax, "{points} points have another strength on line {line}");
                return Err(row.locate(columns.points, error));
            }
        }
        Ok(table.into_iter().map(|(points, (strength, _))| (points, strength)).collect())
    }
}

fn field<T>(row: &Row, index: usize, what: &str, read: impl Fn(&str) -> Result<T>) -> Result<T> {
    let text = row.get(index).ok_or_else(|| error!(Syntax, "{what} missing"));
    text.and_then(read).map_err(|error| row.locate(index, error))
}

fn strength(field: &str) -> Result<Strength> {
    field.parse().or_else(|error| {
        text::count(field).map(Strength::from).map_err(|_| {
            let is_date = Decimal::parse(field).is_none()
                && field.starts_with(char::is_alphanumeric)
                && (field.contains('-') || field.matches(['/', '.']).count() == 2);
            let advice = "format the column as text, or use decimals";
            let date = quoted(field);
            match is_date {
                true => error!(
                    Syntax,
                    "{date} looks like a date that a spreadsheet made of a fraction; {advice}"
                ),
                false => error,
            }
        })
    })
}
