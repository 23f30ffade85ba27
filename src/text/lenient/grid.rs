//! Finding the grid in a file, among titles, comments and labels.

use std::collections::BTreeMap;

use super::cleanup::{tidy, unquoted};
use super::fields::{Row, Separator, sample};
use super::labels;
use crate::error::{Error, Result, bail, error};

/// The rows of a layout or a map, without anything that surrounded them.
pub(crate) struct GridRows {
    pub(crate) rows: Vec<Row>,
    /// Whether there are no separators, so that each character is a square.
    pub(crate) is_dense: bool,
    /// The guesses that the user should hear about.
    pub(crate) warnings: Vec<Error>,
}

/// The strict parser's test of whether a field is a square.
type IsSquare = fn(&str) -> bool;

impl GridRows {
    /// Finds the grid in a text. A field that is not a square is left for the parser to refuse.
    pub(crate) fn find(text: &str, is_square: IsSquare) -> Result<Self> {
        let text = without_comments(text, is_square);
        let separator = guess_separator(&text, is_square);
        let grid = Self::split(&text, separator, is_square);
        let is_readable = |grid: &Self| grid.has_only_squares(is_square);
        // Between single spaces an empty square is a hole, if that gives all rows one width.
        if !grid.as_ref().is_ok_and(is_readable) && separator == Separator::Spaces {
            let rows = Separator::Byte(b' ').split(&text)?;
            let width = usual_width(&rows, is_square);
            let clean = || rows.iter().filter(|row| is_clean(row, is_square));
            // Without one full row, the spaces may as well be padding.
            if clean().all(|row| row.width == width) && clean().any(|row| row.fields.len() == width)
            {
                return Self::split(&text, Separator::Byte(b' '), is_square)
                    .ok()
                    .filter(is_readable)
                    .map_or(grid, Ok);
            }
        }
        grid
    }

    fn split(text: &str, separator: Separator, is_square: IsSquare) -> Result<Self> {
        let mut rows = separator.split(text)?;
        let width = usual_width(&rows, is_square);
        // A row with a typo is still a row, or the typo would silently cost the board a row.
        let is_grid_row = |row: &Row| {
            let (squares, fields) = (row.count(is_square), row.fields.len());
            is_clean(row, is_square)
                || (row.width == width && 2 * squares > fields)
                || (width > 1
                    && 2 * squares >= fields
                    && 2 * squares + usize::from(row.width == width) > width)
        };
        let (Some(first), Some(last)) =
            (rows.iter().position(is_grid_row), rows.iter().rposition(is_grid_row))
        else {
            bail!(Syntax, "there is no grid here: a layout has rows such as 1..#..2");
        };
        let below = rows.split_off(last + 1);
        let is_dense = separator == Separator::Nothing;
        let mut grid = Self { rows: rows.split_off(first), is_dense, warnings: Vec::new() };
        let header = rows.pop_if(|row| !is_dense && labels::is_header(row));
        grid.warn_of_ignored(&rows, &below, width, is_square);
        if !is_dense {
            labels::remove(header, &mut grid.rows, &mut grid.warnings);
        }
        // A typo can make the rows ragged too, and the parser's message about it is more useful.
        if grid.has_only_squares(is_square) {
            grid.check_widths(separator, is_square)?;
        }
        Ok(grid)
    }

    fn has_only_squares(&self, is_square: IsSquare) -> bool {
        self.rows.iter().all(|row| row.count(is_square) == row.fields.len())
    }

    /// Text around the grid is ignored, with a warning if it could be a part of the grid.
    fn warn_of_ignored(&mut self, above: &[Row], below: &[Row], width: usize, is_square: IsSquare) {
        let is_mark = |field: &str| match self.is_dense {
            true => [".", "#"].contains(&field),
            false => is_square(field) || field.chars().count() == 1,
        };
        let title = above.iter().rfind(|row| row.width == width && row.count(is_mark) > 0);
        let footer = below.iter().find(|row| !row.fields.is_empty());
        let warnings = [(title, "is taken for a title"), (footer, "and what follows is ignored")];
        for (row, outcome) in warnings {
            let warning = |row: &Row| {
                error!(Syntax, "this is no row of squares, {outcome}").at_line(row.line)
            };
            self.warnings.extend(row.map(warning));
        }
    }

    /// Refuses ragged rows.
    fn check_widths(&mut self, separator: Separator, is_square: IsSquare) -> Result<()> {
        let rows = || self.rows.iter().filter(|row| !row.fields.is_empty());
        if let Some((row, gap)) =
            rows().filter(|_| self.is_dense).find_map(|row| Some((row, gap(row, 0)?)))
        {
            let error = error!(Syntax, "a space stands inside the row; write # for a hole");
            return Err(row.locate(gap, error));
        }
        let width = usual_width(&self.rows, is_square);
        let Separator::Byte(_) = separator else {
            return rows().find(|row| row.width != width).map_or(Ok(()), |r| Err(ragged(r, width)));
        };
        // Empty fields to the right of all squares are padding, of which rows may have any amount.
        let end = |row: &Row| row.fields.last().map_or(0, |field| field.index + 1);
        let (left, right) = (rows().map(|row| row.fields[0].index).min(), rows().map(end).max());
        let (left, right) = (left.unwrap_or(0), right.unwrap_or(0));
        let Some(short) = rows().find(|row| row.width < right) else { return Ok(()) };
        if rows().all(|row| gap(row, left).is_none()) {
            let long = rows().find(|row| end(row) > width);
            return Err(long.map_or_else(|| ragged(short, right), |long| ragged(long, width)));
        }
        // Some programs leave out the empty fields that end a row.
        let warning =
            error!(Syntax, "this row is shorter than others; the rest is taken for holes");
        let warning = short.locate(short.width, warning);
        self.warnings.push(warning);
        Ok(())
    }
}

/// The first empty field from `left` on that has a square after it.
fn gap(row: &Row, left: usize) -> Option<usize> {
    (left..).zip(&row.fields).find(|(index, field)| field.index != *index).map(|(index, _)| index)
}

fn ragged(row: &Row, width: usize) -> Error {
    let cause = format!("this row has {} squares and others have {width}", row.width);
    row.locate(row.width.min(width), error!(Syntax, "the rows are ragged: {cause}; # is a hole"))
}

/// Whether a row has squares and nothing else.
fn is_clean(row: &Row, is_square: IsSquare) -> bool {
    !row.fields.is_empty() && row.count(is_square) == row.fields.len()
}

/// The commonest width of the rows that are mostly squares; of two equally common, the earlier.
fn usual_width(rows: &[Row], is_square: IsSquare) -> usize {
    let clean = rows.iter().any(|row| is_clean(row, is_square));
    let counts =
        |row: &&Row| if clean { is_clean(row, is_square) } else { row.count(is_square) > 0 };
    let mut widths = BTreeMap::new();
    for row in rows.iter().filter(counts) {
        widths.entry(row.width).or_insert((0, std::cmp::Reverse(row.line))).0 += 1;
    }
    widths.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}

/// The separator that makes the most rows of nothing but squares.
fn guess_separator(text: &str, is_square: IsSquare) -> Separator {
    let sample = sample(text);
    let mut choices = [&Separator::USUAL[..], &[Separator::Nothing]].concat();
    choices
        .retain(|choice| !matches!(*choice, Separator::Byte(b) if !sample.contains(char::from(b))));
    let clean_rows = |separator: Separator| {
        let rows = separator.split(sample).unwrap_or_default();
        let is_dense = separator == Separator::Nothing;
        let is_split = |row: &Row| if is_dense { gap(row, 0).is_none() } else { row.width > 1 };
        rows.iter().filter(|row| is_split(row) && is_clean(row, is_square)).count()
    };
    let scores = choices.iter().rev().map(|&separator| (separator, clean_rows(separator)));
    match scores.max_by_key(|&(_, rows)| rows) {
        Some((separator, 2..)) if separator != Separator::Nothing => separator,
        Some((_, rows)) if is_one_column(sample, rows, is_square) => Separator::Spaces,
        Some((separator, 2..)) => separator,
        // Most rows may have a typo in them, and the message should point at it.
        _ => Separator::guess(text, &choices, is_square),
    }
}

/// Whether at least `rows` lines are one square each, and cannot be a layout without separators.
fn is_one_column(text: &str, rows: usize, is_square: IsSquare) -> bool {
    let squares: Vec<&str> = text.lines().map(unquoted).filter(|line| is_square(line)).collect();
    let joined = squares.concat();
    let is_mark =
        |c| ".#".contains(c) || (('1'..='9').contains(&c) && joined.matches(c).count() == 1);
    let is_dense =
        joined.chars().all(is_mark) && squares.iter().all(|s| s.len() == squares[0].len());
    squares.len() >= rows.max(2) && !is_dense
}

/// The text with its comments blanked: lines of words that begin with `//` or `#`, and the rule
/// under the head of a Markdown table.
fn without_comments(text: &str, is_square: IsSquare) -> String {
    let is_comment = |line: &str| {
        let line = unquoted(line.trim_matches([',', ';', '\t']));
        let parts = || line.split(|c: char| c.is_whitespace() || ",;|\"'".contains(c));
        let is_word = |part: &&str| {
            part.chars().filter(|c| c.is_alphabetic()).count() > 1 && !is_square(part)
        };
        // `#` is also a hole, so a row that begins with one and has a typo must stay a row.
        let squares = || parts().skip(1).filter(|part| is_square(part)).count();
        let words = || parts().filter(is_word).count();
        let is_hash = line.starts_with("# ") || line.starts_with("## ");
        let is_rule = line.contains("---") && line.contains('|');
        let is_rule = is_rule && line.chars().all(|c| "-|: ".contains(c));
        line.starts_with("//") || is_rule || (is_hash && words() >= squares().max(1))
    };
    // A word processor turns three cells into an ellipsis.
    let text = tidy(text).replace('…', "...");
    text.lines().flat_map(|line| [if is_comment(line) { "" } else { line }, "\n"]).collect()
}
