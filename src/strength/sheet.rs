//! Strength tables from CSV.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Strength, Table};
use crate::error::{Result, bail, error};
use crate::text::{self, Row, Separator, quoted};

impl Table {
    /// Reads a table from a file; see [`Table::parse`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(&text::read(&path)?).map_err(|error| error.in_file(path))
    }

    /// Reads rows of points and strength, as a spreadsheet saves them.
    ///
    /// Fractions and decimals are kept exact. A header may name the columns `points` and
    /// `strength`, or `points`, `numerator` and `denominator`, in any order and among others.
    ///
    /// ```
    /// use digit_kings::strength::{Measure, Strength, Table};
    ///
    /// let table = Table::parse("points;strength\n19;10/18\n20;0,25")?;
    /// assert_eq!(Measure::Table(table).of(20), Strength::new(1, 4));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self> {
        let rows = Separator::find(text, &Separator::USUAL, is_number).split(text)?;
        let is_datum = |row: &Row| row.count(is_number) >= 2 && !is_note(row);
        let Some(first) = rows.iter().position(is_datum) else {
            bail!(Syntax, "no row holds points and a strength, as 19,10/18 does");
        };
        // All below a header is data, so that a slip in the first row is not taken for a title.
        let header = (0..first).rev().find_map(|at| Some((at + 1, Columns::named(&rows[at])?)));
        let (start, columns) = header.unwrap_or_else(|| (first, Columns::first_two(&rows[first])));
        let rows: Vec<&Row> = rows[start..].iter().filter(|row| !is_note(row)).collect();
        columns.check_marks(&rows)?;
        let mut table = BTreeMap::new();
        for row in rows {
            let (points, strength) = columns.read(row)?;
            let (first, line) = *table.entry(points).or_insert((strength, row.line));
            if first != strength {
                let error = error!(Syntax, "{points} points have another strength on line {line}");
                return Err(row.blame(columns.points, error));
            }
        }
        Ok(table.into_iter().map(|(points, (strength, _))| (points, strength)).collect())
    }
}

fn is_number(field: &str) -> bool {
    text::without_thousands(field).as_deref().unwrap_or(field).parse::<Strength>().is_ok()
}

fn has_decimal_comma(field: &str) -> bool {
    field.rfind(',') > field.rfind('.') && !text::is_grouped(field)
}

/// Whether a row is empty, a comment, or words alone, such as a repeated header.
fn is_note(row: &Row) -> bool {
    let starts_with_digit = |field: &str| field.starts_with(|c: char| c.is_ascii_digit());
    row.fields.first().is_none_or(|field| field.text.starts_with('#'))
        || row.count(starts_with_digit) + row.count(is_number) == 0
}

struct Columns {
    points: usize,
    strength: usize,
    denominator: Option<usize>,
    /// A number in or past this column has no meaning.
    end: usize,
}

impl Columns {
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

    fn first_two(row: &Row) -> Self {
        let mut numbers = row.fields.iter().filter(|f| is_number(&f.text)).map(|f| f.index);
        let (points, strength) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(1));
        Self { points, strength, denominator: None, end: strength + 1 }
    }

    /// Refuses `1,234` unless other rows show a decimal comma, and `1.234` if they do.
    fn check_marks(&self, rows: &[&Row]) -> Result<()> {
        let mut strengths = rows.iter().filter_map(|row| Some((row, row.get(self.strength)?)));
        let commas = strengths.clone().any(|(_, s)| has_decimal_comma(s));
        let doubtful = if commas { '.' } else { ',' };
        let Some((row, strength)) =
            strengths.find(|(_, s)| s.contains(doubtful) && text::is_grouped(s))
        else {
            return Ok(());
        };
        let error = error!(
            Syntax,
            "{} is ambiguous: write {} for thousands, or {strength}0 for decimals",
            quoted(strength),
            strength.replace(doubtful, "")
        );
        Err(row.blame(self.strength, error))
    }

    fn read(&self, row: &Row) -> Result<(u64, Strength)> {
        if let Some(extra) = row.fields.iter().find(|f| f.index >= self.end && is_number(&f.text)) {
            let error = error!(
                Syntax,
                "a number too many: quote a decimal comma, or name the columns points and strength"
            );
            return Err(row.blame(extra.index, error));
        }
        let points = field(row, self.points, "the points are", text::count)?;
        let strength = match self.denominator {
            None => field(row, self.strength, "the strength is", strength)?,
            Some(below) => {
                let numerator = field(row, self.strength, "the numerator is", text::count)?;
                field(row, below, "the denominator is", |below| {
                    Strength::new(numerator, text::count(below)?)
                        .ok_or_else(|| error!(Syntax, "a denominator cannot be 0"))
                })?
            }
        };
        Ok((points, strength))
    }
}

fn field<T>(row: &Row, index: usize, what: &str, read: impl Fn(&str) -> Result<T>) -> Result<T> {
    let text = row.get(index).ok_or_else(|| error!(Syntax, "{what} missing"));
    text.and_then(read).map_err(|error| row.blame(index, error))
}

fn strength(field: &str) -> Result<Strength> {
    let starts_well = field.starts_with(|c: char| c.is_alphanumeric());
    let plain = text::without_thousands(field);
    plain.as_deref().unwrap_or(field).parse().or_else(|error| match text::count(field) {
        Ok(whole) => Ok(Strength::from(whole)),
        Err(_)
            if starts_well && (field.contains('-') || field.matches(['/', '.']).count() == 2) =>
        {
            bail!(
                Syntax,
                "{} looks like a date that a spreadsheet made of a fraction; format the column as \
                 text, or use decimals",
                quoted(field)
            )
        }
        Err(_) => Err(error),
    })
}
