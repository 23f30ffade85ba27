//! Finding the rows and columns of a strength table, among titles, notes and other columns.

use super::fields::{Row, Separator};
use super::number::{has_digit_groups, without_thousands};
use crate::error::{Result, bail, error};
use crate::text::words::quoted;

/// Which fields of a row hold what.
pub(crate) struct TableColumns {
    pub(crate) points: usize,
    /// The strength, or its numerator if there is a `denominator`.
    pub(crate) strength: usize,
    pub(crate) denominator: Option<usize>,
    /// A number in or past this column is an error.
    end: usize,
}

/// The columns and the data rows of a table. Decimal strengths lose their thousands separators.
pub(crate) fn table_rows(
    text: &str,
    is_strength: fn(&str) -> bool,
) -> Result<(TableColumns, Vec<Row>)> {
    let is_number = |field: &str| is_strength(without_thousands(field).as_deref().unwrap_or(field));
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
