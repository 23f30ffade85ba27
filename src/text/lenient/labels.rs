//! The names of columns and the numbers of rows, which spreadsheets and data frames add.

use super::fields::Row;
use crate::error::{Error, error};

/// A shorter run of consecutive numbers is read as values, without a warning.
const SUSPICIOUS_RUN: usize = 3;
/// A run of this length is too long for chance, and is read as labels.
const LABEL_RUN: usize = 8;

/// Whether a row of words names columns, as `a,b,c` and `V1,V2,V3` do.
pub(super) fn is_header(row: &Row) -> bool {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && (name.len() < 3 || name.ends_with(char::is_numeric))
    };
    row.fields.len() > 1 && row.count(is_name) + 1 >= row.fields.len().max(3)
}

/// Removes a first row and a first column that only number the squares. `header` is a row of
/// column names above the grid.
pub(super) fn remove(mut header: Option<Row>, rows: &mut Vec<Row>, warnings: &mut Vec<Error>) {
    if rows.iter().all(|row| row.width == 1) {
        return;
    }
    let is_layout = rows.iter().any(|row| row.count(|field| field == ".") > 0);
    if header.is_none() && rows.len() > 1 {
        let (first, rest) = (&rows[0], &rows[1..]);
        let run: Vec<&str> = first.fields.iter().map(|field| field.text.as_str()).collect();
        let has_corner = first_column(rest).is_some_and(|(left, _)| is_unnamed(first, left, rest));
        let place = (first.line, first.fields.first().map_or(0, |field| field.index) + 1);
        let is_certain = has_corner || (is_layout && cannot_be_seats(&run, rows));
        if counts_up(&run)
            && (is_certain || (!is_layout && guess(run.len(), "row", place, warnings)))
        {
            header = Some(rows.remove(0));
        }
    }
    let Some((left, run)) = first_column(rows) else { return };
    let (length, place) = (run.len(), (rows[0].line, left + 1));
    let is_label = match &header {
        Some(header) if is_unnamed(header, left, rows) => true,
        _ if is_layout => cannot_be_seats(&run, rows),
        Some(header) if header.get(left).is_some_and(is_first_name) => false,
        _ => guess(length, "column", place, warnings),
    };
    if is_label {
        rows.iter_mut().for_each(|row| row.fields.retain(|field| field.index != left));
    }
}

/// The index and the fields of the first column, if they count up.
fn first_column(rows: &[Row]) -> Option<(usize, Vec<&str>)> {
    let firsts = rows.iter().filter_map(|row| row.fields.first());
    let left = firsts.clone().next()?.index;
    let run = firsts.map(|field| (field.index == left).then_some(field.text.as_str()));
    Some((left, run.collect::<Option<Vec<_>>>().filter(|run| counts_up(run))?))
}

/// Whether the header has no name for the column at `left`.
fn is_unnamed(header: &Row, left: usize, rows: &[Row]) -> bool {
    header.get(left).is_none() || rows.iter().all(|row| row.width == header.width + 1)
}

/// Whether a name is that of a first column of data, as `a` and `V1` are.
fn is_first_name(name: &str) -> bool {
    name.eq_ignore_ascii_case("a") || name.ends_with(['0', '1'])
}

/// Whether the fields are 0, 1, 2 and so on, or 1, 2, 3.
fn counts_up(run: &[&str]) -> bool {
    let from = |first: usize| (first..).zip(run).all(|(n, field)| field.parse() == Ok(n));
    run.len() > 1 && (from(0) || from(1))
}

/// In a layout, numbers that count up are seats unless that makes a seat 0 or a second seat 1.
fn cannot_be_seats(run: &[&str], rows: &[Row]) -> bool {
    let ones = rows.iter().map(|row| row.count(|field| field == "1"));
    run.first() == Some(&"0") || ones.sum::<usize>() > 1
}

/// Whether a run on a map, which could be labels or values, is read as labels. Warns of the guess.
fn guess(
    length: usize,
    what: &str,
    (line, column): (usize, usize),
    warnings: &mut Vec<Error>,
) -> bool {
    let reading = match length {
        ..SUSPICIOUS_RUN => return false,
        SUSPICIOUS_RUN..LABEL_RUN => "values; if it only numbers the squares, delete it",
        _ => "labels; if it holds values, put a row of letters a, b, c above the map",
    };
    let warning = error!(Syntax, "the first {what} counts up, and is read as {reading}");
    warnings.push(warning.at(line, column));
    length >= LABEL_RUN
}
