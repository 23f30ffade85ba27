//! Finding the grid in a file, among titles, comments and labels.

use std::collections::BTreeMap;

use super::square::is_square;
use crate::error::{Error, Result, bail, error};
use crate::text::{Row, Separator, sample, tidy, unquoted};

/// From this many, numbers that count up along a map's edge could be labels as well as values.
const AMBIGUOUS_RUN: usize = 3;
/// Cards are shown with these, but written with letters.
const SUITS: [char; 4] = ['♠', '♥', '♣', '♦'];

/// The rows of a layout or a map, without anything that surrounded them.
pub(super) struct GridRows {
    pub(super) rows: Vec<Row>,
    /// Whether there are no separators, so that each character is a square.
    pub(super) is_dense: bool,
    /// A line beside the grid that could be a row of it. The parser refuses it once it has found
    /// no bad square, which would be the better message.
    pub(super) stray_line: Option<Error>,
}

impl GridRows {
    /// Finds the grid in a text. A field that is not a square is left for the parser to refuse.
    pub(super) fn find(text: &str) -> Result<Self> {
        let text = without_comments(text);
        let separator = guess_separator(&text);
        match Self::split(&text, separator) {
            Ok(grid) if grid.has_only_squares() => Ok(grid),
            faulty if separator == Separator::Spaces => {
                Self::split_at_single_spaces(&text).map_or(faulty, Ok)
            }
            faulty => faulty,
        }
    }

    /// Reads an empty field between single spaces as a hole, if that gives all rows one width.
    fn split_at_single_spaces(text: &str) -> Option<Self> {
        let rows = Separator::Byte(b' ').split(text).ok()?;
        let (width, clean) = (usual_width(&rows), || rows.iter().filter(|row| is_clean(row)));
        // Without one full row, the spaces may as well be padding.
        let has_full_row = clean().any(|row| row.fields.len() == width);
        if !has_full_row || clean().any(|row| row.width != width) {
            return None;
        }
        Self::split(text, Separator::Byte(b' ')).ok().filter(Self::has_only_squares)
    }

    /// Finds the grid in a text whose squares have this separator between them.
    fn split(text: &str, separator: Separator) -> Result<Self> {
        let mut rows = separator.split(text)?;
        let width = usual_width(&rows);
        // With a wrong symbol on most squares, the rows are still those of one width.
        let has_width = |row: &Row| width > 1 && row.width == width;
        let span = |test: &dyn Fn(&Row) -> bool| {
            rows.iter().position(test).zip(rows.iter().rposition(test))
        };
        let found = span(&|row| is_grid_row(row, width));
        let found = found.or(span(&has_width).filter(|(first, last)| first < last));
        let Some((first, last)) = found else {
            bail!(Syntax, "there is no grid here: a layout has rows such as 1..#..2");
        };
        let below = rows.split_off(last + 1);
        let is_dense = separator == Separator::Nothing;
        let mut grid = Self { rows: rows.split_off(first), is_dense, stray_line: None };
        let header = rows.pop_if(|row| !is_dense && is_header(row));
        grid.stray_line = grid.find_stray_line(&rows, &below, width);
        if !is_dense {
            remove_labels(header, &mut grid.rows)?;
        }
        // A typo can make the rows ragged too, and the parser's message about it is more useful.
        if grid.has_only_squares() {
            grid.check_widths(separator)?;
        }
        Ok(grid)
    }

    fn has_only_squares(&self) -> bool {
        self.rows.iter().all(|row| row.count(is_square) == row.fields.len())
    }

    /// A title above the grid and sentences below it are ignored, unless they look like its rows.
    fn find_stray_line(&self, above: &[Row], below: &[Row], width: usize) -> Option<Error> {
        let is_mark = |field: &str| match self.is_dense {
            true => [".", "#"].contains(&field),
            false => is_square(field) || field.chars().count() == 1 || field.contains(SUITS),
        };
        // A remark may follow a row. Without separators, a title that begins with a year is none.
        let begins_with_a_row = |row: &Row| {
            let start = row.fields.get(..width).filter(|_| width > 1).unwrap_or_default();
            let count = |mark| start.iter().filter(|field| field.text == mark).count();
            let has_marks = count(".") > 0 || (1..width).contains(&count("#"));
            start.iter().all(|field| is_square(&field.text))
                && if self.is_dense { has_marks } else { !start.is_empty() }
        };
        let is_like_a_row =
            |row: &Row| (row.width == width && row.count(is_mark) > 0) || begins_with_a_row(row);
        // The letters of terrain do not make words.
        let is_letter = |c: &char| {
            (c.is_alphabetic() || *c == char::REPLACEMENT_CHARACTER) && !"sfdw".contains(*c)
        };
        let is_prose = |row: &Row| {
            let letters = row.fields.iter().flat_map(|field| field.text.chars()).filter(is_letter);
            row.fields.is_empty() || letters.count() > 2
        };
        let stray = above.iter().rfind(|row| is_like_a_row(row));
        let stray = stray.or(below.iter().find(|row| is_like_a_row(row) || !is_prose(row)))?;
        let advice = "mend it if it is one, or else begin it with // as a comment";
        Some(error!(Syntax, "this line could be a row of the grid: {advice}").at_line(stray.line))
    }

    /// Refuses ragged rows.
    fn check_widths(&self, separator: Separator) -> Result<()> {
        let rows = || self.rows.iter().filter(|row| !row.fields.is_empty());
        let first_gap = rows().find_map(|row| Some((row, gap(row)?)));
        if let Some((row, gap)) = first_gap.filter(|_| self.is_dense) {
            let error = error!(Syntax, "a space stands inside the row; write # for a hole");
            return Err(row.locate(gap, error));
        }
        let width = usual_width(&self.rows);
        let Separator::Byte(_) = separator else {
            return rows().find(|row| row.width != width).map_or(Ok(()), |r| Err(ragged(r, width)));
        };
        // Empty fields to the right of all squares are padding, of which rows may have any amount.
        let end = |row: &Row| row.fields.last().map_or(0, |field| field.index + 1);
        let right = rows().map(end).max().unwrap_or(0);
        let Some(short) = rows().find(|row| row.width < right) else { return Ok(()) };
        let long = rows().find(|row| end(row) > width);
        Err(long.map_or_else(|| ragged(short, right), |long| ragged(long, width)))
    }
}

/// The first empty field that has a square after it.
fn gap(row: &Row) -> Option<usize> {
    (0..).zip(&row.fields).find(|(index, field)| field.index != *index).map(|(index, _)| index)
}

fn ragged(row: &Row, width: usize) -> Error {
    let cause = format!("this row has {} squares and others have {width}", row.width);
    row.locate(row.width.min(width), error!(Syntax, "the rows are ragged: {cause}; # is a hole"))
}

/// Whether a row belongs to a grid of this width. One with a typo does, if about half of it is
/// squares, or the typo would silently cost the board a row.
fn is_grid_row(row: &Row, width: usize) -> bool {
    let (squares, fields, fits) = (row.count(is_square), row.fields.len(), row.width == width);
    is_clean(row)
        || (fits && 2 * squares > fields)
        || (width > 1 && 2 * squares >= fields && 2 * squares + usize::from(fits) > width)
}

/// Whether a row has squares and nothing else.
fn is_clean(row: &Row) -> bool {
    !row.fields.is_empty() && row.count(is_square) == row.fields.len()
}

/// The commonest width of the [clean](is_clean) rows, or failing those of the rows that have a square.
/// Of two equally common widths, the earlier wins.
fn usual_width(rows: &[Row]) -> usize {
    let any_is_clean = rows.iter().any(is_clean);
    let counts = |row: &&Row| if any_is_clean { is_clean(row) } else { row.count(is_square) > 0 };
    let mut widths = BTreeMap::new();
    for row in rows.iter().filter(counts) {
        widths.entry(row.width).or_insert((0, std::cmp::Reverse(row.line))).0 += 1;
    }
    widths.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}

/// The separator that makes the most rows of nothing but squares.
fn guess_separator(text: &str) -> Separator {
    let sample = sample(text);
    let mut choices = [&Separator::USUAL[..], &[Separator::Nothing]].concat();
    choices
        .retain(|choice| !matches!(*choice, Separator::Byte(b) if !sample.contains(char::from(b))));
    let clean_rows = |separator: Separator| {
        let rows = separator.split(sample).unwrap_or_default();
        let is_dense = separator == Separator::Nothing;
        let is_split = |row: &Row| if is_dense { gap(row).is_none() } else { row.width > 1 };
        rows.iter().filter(|row| is_split(row) && is_clean(row)).count()
    };
    let scores = choices.iter().rev().map(|&separator| (separator, clean_rows(separator)));
    match scores.max_by_key(|&(_, rows)| rows) {
        Some((separator, 2..)) if separator != Separator::Nothing => separator,
        Some((_, rows)) if is_one_column(sample, rows) => Separator::Spaces,
        Some((separator, 2..)) => separator,
        // Most rows may have a typo in them, and the message should point at it.
        _ => match Separator::guess(text, &choices, is_square) {
            Separator::Spaces if !sample.split_whitespace().any(is_square) => Separator::Nothing,
            separator => separator,
        },
    }
}

/// Whether at least `rows` lines are one square each, and cannot be a layout without separators.
fn is_one_column(text: &str, rows: usize) -> bool {
    let squares: Vec<&str> = text.lines().map(unquoted).filter(|line| is_square(line)).collect();
    let joined = squares.concat();
    let is_mark =
        |c| ".#".contains(c) || (('1'..='9').contains(&c) && joined.matches(c).count() == 1);
    let is_dense =
        joined.chars().all(is_mark) && squares.iter().all(|s| s.len() == squares[0].len());
    squares.len() >= rows.max(2) && !is_dense
}

/// The text with its comments blanked. Lines keep their numbers.
fn without_comments(text: &str) -> String {
    // A word processor turns three cells into an ellipsis.
    let text = tidy(text).replace('…', "...");
    text.lines().flat_map(|line| [without_comment(line), "\n"]).collect()
}

/// A line up to its `//`. Nothing is left of words after `#`, or of the rule under the head of a
/// Markdown table.
fn without_comment(line: &str) -> &str {
    let content = |line| unquoted(str::trim_matches(line, [',', ';', '\t']));
    if content(line).starts_with("//") {
        return "";
    }
    // A cut inside a quoted field would leave the quote open.
    let code = line.split_once("//").filter(|(code, _)| code.matches('"').count() % 2 == 0);
    let code = code.map_or(line, |(code, _)| code.trim_end_matches(' '));
    let line = content(code);
    let parts = || line.split(|c: char| c.is_whitespace() || ",;|\"'".contains(c));
    let is_word =
        |part: &&str| part.chars().filter(|c| c.is_alphabetic()).count() > 1 && !is_square(part);
    // `#` is also a hole, so a row that begins with one and has a typo must stay a row.
    let squares = || parts().skip(1).filter(|part| is_square(part)).count();
    let words = || parts().filter(is_word).count();
    let is_hash = line.starts_with("# ") || line.starts_with("## ");
    let is_rule = line.contains("---") && line.contains('|');
    let is_rule = is_rule && line.chars().all(|c| "-|: ".contains(c));
    if is_rule || (is_hash && words() >= squares().max(1)) { "" } else { code }
}

/// Whether a row of words names columns, as `a,b,c` and `V1,V2,V3` do.
fn is_header(row: &Row) -> bool {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && (name.len() < 3 || name.ends_with(char::is_numeric))
    };
    row.fields.len() > 1 && row.count(is_name) + 1 >= row.fields.len().max(3)
}

/// Removes a first row and a first column that only number the squares, as spreadsheets and data
/// frames add them. `header` is a row of column names above the grid.
fn remove_labels(mut header: Option<Row>, rows: &mut Vec<Row>) -> Result<()> {
    let fields = || rows.iter().flat_map(|row| &row.fields).map(|field| field.text.as_str());
    let mut numbers: Vec<Option<usize>> = fields().map(|field| field.parse().ok()).collect();
    numbers.sort_unstable();
    let has_only_seats = (1..).zip(numbers).all(|(seat, number)| number == Some(seat));
    if has_only_seats || rows.iter().all(|row| row.width == 1) {
        return Ok(());
    }
    let is_layout = fields().any(|field| field == ".");
    if let (None, [first, rest @ ..]) = (&header, &rows[..]) {
        let run: Vec<&str> = first.fields.iter().map(|field| field.text.as_str()).collect();
        let has_corner = first_column(rest).is_some_and(|(left, _)| is_unnamed(first, left, rest));
        if counts_up(&run) && !rest.is_empty() {
            if has_corner || (is_layout && cannot_be_seats(&run, rows)) {
                header = Some(rows.remove(0));
            } else if !is_layout && run.len() >= AMBIGUOUS_RUN {
                return Err(first.locate(first.fields[0].index, labels_or_values("row")));
            }
        }
    }
    let Some((left, run)) = first_column(rows) else { return Ok(()) };
    let is_label = match &header {
        Some(header) if is_unnamed(header, left, rows) => true,
        _ if is_layout => cannot_be_seats(&run, rows),
        Some(header) if header.get(left).is_some_and(is_first_name) => false,
        _ if run.len() < AMBIGUOUS_RUN => false,
        _ => return Err(rows[0].locate(left, labels_or_values("column"))),
    };
    if is_label {
        rows.iter_mut().for_each(|row| row.fields.retain(|field| field.index != left));
    }
    Ok(())
}

fn labels_or_values(what: &str) -> Error {
    error!(
        Syntax,
        "the first {what} counts up, which is ambiguous: if it only numbers the squares, delete it; \
         if it holds values, put a row of letters a, b, c and so on above the map"
    )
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
