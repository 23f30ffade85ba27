//! Strength tables, and reading them from a sheet with titles, notes and other columns.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Strength;
use crate::error::{Result, bail, error};
use crate::limits;
use crate::text::{self, Decimal, Row, Separator, has_digit_groups, quoted, without_thousands};

/// Strengths by points. Collect one from `(points, strength)` pairs, or read it from a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table(Arc<BTreeMap<u64, Strength>>);

impl FromIterator<(u64, Strength)> for Table {
    fn from_iter<I: IntoIterator<Item = (u64, Strength)>>(rows: I) -> Self {
        Self(Arc::new(rows.into_iter().collect()))
    }
}

impl Table {
    /// The totals and their strengths, from the fewest points up.
    pub fn iter(&self) -> impl Iterator<Item = (u64, Strength)> + '_ {
        self.0.iter().map(|(&points, &strength)| (points, strength))
    }

    pub(super) fn get(&self, points: u64) -> Option<Strength> {
        self.0.get(&points).copied()
    }

    /// Reads a table from a file, as [`Table::parse`] does from text.
    ///
    /// # Errors
    /// Also `Read` or `Limit` for the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let text = text::read("the strength table", path.as_ref(), limits::FILE_BYTES)?;
        Self::parse(&text).map_err(|error| error.in_file(path))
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
        let (columns, rows) = table_rows(text)?;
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
            let advice = "looks like a date that a spreadsheet made of a fraction; format the \
                          column as text, or use decimals";
            if is_date { error!(Syntax, "{} {advice}", quoted(field)) } else { error }
        })
    })
}

/// Which fields of a row hold what.
struct TableColumns {
    points: usize,
    /// The strength, or its numerator if there is a `denominator`.
    strength: usize,
    denominator: Option<usize>,
    /// A number in or past this column is an error.
    end: usize,
}

/// The columns and the data rows of a table. Decimal strengths lose their thousands separators.
fn table_rows(text: &str) -> Result<(TableColumns, Vec<Row>)> {
    let is_number = |field: &str| {
        without_thousands(field).as_deref().unwrap_or(field).parse::<Strength>().is_ok()
    };
    // A note is an empty row, a comment, or words alone, such as a repeated header.
    let is_note = |row: &Row| {
        let is_data =
            |field: &str| field.starts_with(|c: char| c.is_ascii_digit()) || is_number(field);
        row.count(is_data) == 0 || row.fields[0].text.starts_with('#')
    };
    let mut rows = Separator::guess(text, &Separator::USUAL, is_number).split(text)?;
    let Some(first) = rows.iter().position(|row| row.count(is_number) >= 2 && !is_note(row)) else {
        bail!(Syntax, "no row holds points and a strength, as 19,10/18 does");
    };
    // Everything below a header is data, so that a first row with a typo is not taken for a title.
    let header = (0..first).rev().find_map(|at| Some((at + 1, TableColumns::named(&rows[at])?)));
    let (start, columns) = header.unwrap_or_else(|| {
        let mut numbers = rows[first].fields.iter().filter(|f| is_number(&f.text)).map(|f| f.index);
        let (points, strength) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(1));
        (first, TableColumns { points, strength, denominator: None, end: strength + 1 })
    });
    rows.drain(..start);
    rows.retain(|row| !is_note(row));
    columns.check_decimal_marks(&rows)?;
    for row in &mut rows {
        if let Some(extra) =
            row.fields.iter().find(|f| f.index >= columns.end && is_number(&f.text))
        {
            let advice = "quote a decimal comma, or name the columns points and strength";
            return Err(row.locate(extra.index, error!(Syntax, "a number too many: {advice}")));
        }
        if let Some(field) = row.fields.iter_mut().find(|field| field.index == columns.strength)
            && let Some(plain) = without_thousands(&field.text)
        {
            field.text = plain;
        }
    }
    Ok((columns, rows))
}

impl TableColumns {
    fn named(header: &Row) -> Option<Self> {
        let find = |name: &str| {
            let mut fields = header.fields.iter();
            let exact = fields.clone().find(|field| field.text.eq_ignore_ascii_case(name));
            let field = exact.or_else(|| fields.find(|f| f.text.to_lowercase().starts_with(name)));
            field.map(|field| field.index)
        };
        let (strength, denominator) = match (find("numerator"), find("denominator")) {
            (Some(numerator), denominator @ Some(_)) => (numerator, denominator),
            _ => (find("strength")?, None),
        };
        let end = header.fields.last()?.index + 1;
        Some(Self { points: find("points")?, strength, denominator, end })
    }

    /// Refuses `1,234` unless other rows show a decimal comma, and `1.234` if they do.
    fn check_decimal_marks(&self, rows: &[Row]) -> Result<()> {
        let mut strengths = rows.iter().filter_map(|row| Some((row, row.get(self.strength)?)));
        let has_decimal_comma =
            strengths.clone().any(|(_, s)| s.rfind(',') > s.rfind('.') && !has_digit_groups(s));
        let ambiguous = if has_decimal_comma { '.' } else { ',' };
        let Some((row, strength)) =
            strengths.find(|(_, s)| s.contains(ambiguous) && has_digit_groups(s))
        else {
            return Ok(());
        };
        let error = error!(
            Syntax,
            "{} is ambiguous: write {} for thousands, or {strength}0 for decimals",
            quoted(strength),
            strength.replace(ambiguous, "")
        );
        Err(row.locate(self.strength, error))
    }
}
