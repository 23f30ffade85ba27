//! Finding the grid in a file, among titles, comments and labels.

use std::collections::BTreeMap;

use super::labels;
use crate::error::{Error, Result, bail, error};
use crate::setup::Square;
use crate::text::{self, Row, Separator};

/// The characters at the start of a file that are enough to tell its separator.
const SAMPLE: usize = 1 << 16;

/// The rows of the grid, and nothing else.
pub(super) struct Sheet {
    pub(super) rows: Vec<Row>,
    /// Whether each character is a square.
    pub(super) is_dense: bool,
    /// What was guessed.
    pub(super) doubts: Vec<Error>,
}

impl Sheet {
    pub(super) fn find(text: &str) -> Result<Self> {
        let text = without_comments(text);
        let separator = separator(&text);
        let sheet = Self::split(&text, separator);
        // Between single spaces an empty square is a hole, if that makes the rows even.
        if sheet.is_err() && separator == Separator::Spaces {
            let rows = Separator::Byte(b' ').split(&text)?;
            let width = usual_width(&rows);
            let clean = || rows.iter().filter(|row| is_clean(row));
            // Without one full row, the spaces may as well be padding.
            if clean().all(|row| row.width == width) && clean().any(|row| row.fields.len() == width)
            {
                return Self::split(&text, Separator::Byte(b' ')).or(sheet);
            }
        }
        sheet
    }

    fn split(text: &str, separator: Separator) -> Result<Self> {
        let mut rows = separator.split(text)?;
        let width = usual_width(&rows);
        // A row with a slip in it is still a row, or the slip would silently cost the board a row.
        let is_of_grid = |row: &Row| {
            let (squares, fields) = (row.count(is_square), row.fields.len());
            is_clean(row)
                || (row.width == width && 2 * squares > fields)
                || (2 * squares >= fields && 2 * squares + usize::from(row.width == width) > width)
        };
        let (Some(first), Some(last)) =
            (rows.iter().position(is_of_grid), rows.iter().rposition(is_of_grid))
        else {
            bail!(Syntax, "there is no grid here: a layout has rows such as 1..#..2");
        };
        let below = rows.split_off(last + 1);
        let grid = rows.split_off(first);
        let is_dense = separator == Separator::Nothing;
        let mut sheet = Self { rows: grid, is_dense, doubts: Vec::new() };
        let header = rows.pop_if(|row| !is_dense && labels::is_header(row));
        sheet.doubt_ignored(&rows, &below, width);
        if !is_dense {
            labels::remove(header, &mut sheet);
        }
        sheet.check_even(separator)?;
        Ok(sheet)
    }

    /// Text around the grid is passed over, but not in silence if it could be a part of it.
    fn doubt_ignored(&mut self, above: &[Row], below: &[Row], width: usize) {
        let is_mark = |field: &str| match self.is_dense {
            true => [".", "#"].contains(&field),
            false => is_square(field) || field.chars().count() == 1,
        };
        let title = above.iter().rfind(|row| row.width == width && row.count(is_mark) > 0);
        let footer = below.iter().find(|row| !row.fields.is_empty());
        let doubts = [(title, "is taken for a title"), (footer, "and what follows is ignored")];
        for (row, fate) in doubts {
            let doubt =
                |row: &Row| error!(Syntax, "this is no row of squares, {fate}").at_line(row.line);
            self.doubts.extend(row.map(doubt));
        }
    }

    fn check_even(&mut self, separator: Separator) -> Result<()> {
        let rows = || self.rows.iter().filter(|row| !row.fields.is_empty());
        for row in rows() {
            for field in row.fields.iter().filter(|field| !is_square(&field.text)) {
                field.text.parse::<Square>().map_err(|error| row.blame(field.index, error))?;
            }
            if let Some(gap) = gap(row, 0).filter(|_| self.is_dense) {
                let error = error!(Syntax, "a space stands inside the row; write # for a hole");
                return Err(row.blame(gap, error));
            }
        }
        let width = usual_width(&self.rows);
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
        let doubt = error!(Syntax, "this row is shorter than others; the rest is taken for holes");
        let doubt = short.blame(short.width, doubt);
        self.doubts.push(doubt);
        Ok(())
    }
}

/// The first empty field from `left` on that has a square after it.
fn gap(row: &Row, left: usize) -> Option<usize> {
    (left..).zip(&row.fields).find(|(index, field)| field.index != *index).map(|(index, _)| index)
}

fn ragged(row: &Row, width: usize) -> Error {
    let cause = format!("this row has {} squares and others have {width}", row.width);
    row.blame(row.width.min(width), error!(Syntax, "the rows are ragged: {cause}; # is a hole"))
}

fn is_square(field: &str) -> bool {
    Square::fits(field)
}

fn is_clean(row: &Row) -> bool {
    !row.fields.is_empty() && row.count(is_square) == row.fields.len()
}

/// The commonest width of the rows that are mostly squares; of two as common, the first.
fn usual_width(rows: &[Row]) -> usize {
    let clean = rows.iter().any(is_clean);
    let counts = |row: &&Row| if clean { is_clean(row) } else { row.count(is_square) > 0 };
    let mut widths = BTreeMap::new();
    for row in rows.iter().filter(counts) {
        widths.entry(row.width).or_insert((0, std::cmp::Reverse(row.line))).0 += 1;
    }
    widths.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}

/// The separator that makes the most rows of nothing but squares.
fn separator(text: &str) -> Separator {
    let sample: String = text.trim_start().chars().take(SAMPLE).collect();
    let mut choices = [&Separator::USUAL[..], &[Separator::Nothing]].concat();
    choices
        .retain(|choice| !matches!(*choice, Separator::Byte(b) if !sample.contains(char::from(b))));
    let clean_rows = |separator: Separator| {
        let rows = separator.split(&sample).unwrap_or_default();
        let is_dense = separator == Separator::Nothing;
        let is_split = |row: &Row| if is_dense { gap(row, 0).is_none() } else { row.width > 1 };
        rows.iter().filter(|row| is_split(row) && is_clean(row)).count()
    };
    let scores = choices.iter().rev().map(|&separator| (separator, clean_rows(separator)));
    match scores.max_by_key(|&(_, rows)| rows) {
        Some((separator, 2..)) => separator,
        // Most rows may have a slip in them, and the message should point at it.
        _ => Separator::find(text, &choices, is_square),
    }
}

/// The text with its comments blanked: lines of words that begin with `//` or `#`, and the rule
/// under the head of a Markdown table.
fn without_comments(text: &str) -> String {
    let is_comment = |line: &str| {
        let line = text::unquoted(line.trim_matches([',', ';', '\t']));
        let parts = || line.split(|c: char| c.is_whitespace() || ",;|\"'".contains(c));
        let is_word = |part: &&str| {
            part.chars().filter(|c| c.is_alphabetic()).count() > 1 && !is_square(part)
        };
        // `#` is also a hole, so a row that begins with one and has a slip must stay a row.
        let squares = || parts().skip(1).filter(|part| is_square(part)).count();
        let words = || parts().filter(is_word).count();
        let is_hash = line.starts_with("# ") || line.starts_with("## ");
        let is_rule = line.contains("---") && line.contains('|');
        let is_rule = is_rule && line.chars().all(|c| "-|: ".contains(c));
        line.starts_with("//") || is_rule || (is_hash && words() >= squares().max(1))
    };
    // A word processor turns three cells into an ellipsis.
    let text = text::tidy(text).replace('…', "...");
    text.lines().flat_map(|line| [if is_comment(line) { "" } else { line }, "\n"]).collect()
}
