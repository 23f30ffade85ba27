//! Layouts from text: the built-in ones, and the strict parser behind [`GridRows`].

use super::grid_rows::GridRows;
use super::layout::{Layout, LayoutKind, check_seats};
use super::square::Square;
use super::tableau::{Tableau, board_of, capitals};
use crate::error::{Error, Result, bail, error};
use crate::game::Seat;
use crate::grid::{Board, Cell};
use crate::limits;
use crate::rules;
use crate::text::{self, Separator};

/// The first ten are the article's four-seat layouts, in the order of its figures.
const GRIDS: &[(&str, &str)] = text::data_files!("layouts/", ".txt":
    "9x6" "8x7" "8x7-54" "10x6" "9x7-54" "9x7" "8x8" "9x9-corners" "9x9-sides" "9x9-shifted"
    "9x6-duel" "balanced-54" "balanced-56"
);

/// The boards that are made anew for each game.
const GENERATED: &[(&str, LayoutKind)] = &[
    ("settlement", LayoutKind::Settlement { cards: 56 }),
    ("settlement-54", LayoutKind::Settlement { cards: 54 }),
    ("empires", LayoutKind::Empires),
];

impl Layout {
    /// The names of the layouts that are built in.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        GRIDS.iter().map(|(name, _)| *name).chain(GENERATED.iter().map(|(name, _)| *name))
    }

    /// A built-in layout, such as `8x8`, `settlement` or `empires`.
    ///
    /// Letter case does not matter, and `8×8` is `8x8`.
    ///
    /// # Errors
    /// `Setting` for an unknown name.
    pub fn builtin(name: &str) -> Result<Self> {
        // The second and third are the Cyrillic letters that look like an x.
        let plain = name.replace(['×', 'х', 'Х', '*'], "x");
        let names = Vec::from_iter(Self::builtin_names());
        let index = text::position("layout", &plain, &names)?;
        let layout = match GRIDS.get(index) {
            Some((_, text)) => Self::from_grid_text(text)?,
            None => Self::of(GENERATED[index - GRIDS.len()].1.clone()),
        };
        Ok(layout.with_name(names[index]))
    }

    /// The article's ten symmetric layouts for four kings.
    pub fn symmetric() -> Vec<Self> {
        GRIDS[..10].iter().filter_map(|(name, _)| Self::builtin(name).ok()).collect()
    }

    /// Reads a layout or a map. Only a layout has a `.`, and only a map has values.
    pub(crate) fn from_grid_text(text: &str) -> Result<Self> {
        if text.len() > limits::GRID_BYTES {
            bail!(Limit, "a layout or a map is limited to {} MiB", limits::GRID_BYTES >> 20);
        }
        // A setting would otherwise pass for a title.
        let keys = rules::keys();
        let is_setting =
            |line: &str| line.split_once('=').is_some_and(|it| keys.contains(&it.0.trim()));
        if let Some(index) = text::tidy(text).lines().position(is_setting) {
            let advice = "move it to a rules file, or begin it with // as a comment";
            return Err(error!(Syntax, "a layout holds no settings: {advice}").at_line(index + 1));
        }
        Self::from_grid_rows(GridRows::find(text)?)
    }

    /// Reads what [`Layout::rows`] wrote. Nothing in it is a title or a label, so nothing is guessed.
    pub(crate) fn from_rows(rows: &[String], is_map: bool) -> Result<Self> {
        let text = rows.join("\n");
        let is_dense = !is_map && text.chars().all(|c| ".#123456789\n".contains(c));
        let separator = if is_dense { Separator::Nothing } else { Separator::Spaces };
        Self::from_grid_rows(GridRows { rows: separator.split(&text)?, is_dense, stray_line: None })
    }

    fn from_grid_rows(GridRows { rows, is_dense, stray_line }: GridRows) -> Result<Self> {
        let mut found = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            for field in &row.fields {
                let square = field.text.parse().map_err(|error| row.locate(field.index, error))?;
                found.extend((square != Square::Hole).then_some((index, field.index, square)));
            }
        }
        // Empty margins are cut off.
        let (Some(&(top, ..)), Some(&(bottom, ..))) = (found.first(), found.last()) else {
            bail!(Setup, "the grid has holes only");
        };
        let columns = found.iter().map(|&(_, column, _)| column);
        let (left, right) = (columns.clone().min().unwrap_or(0), columns.max().unwrap_or(0));
        let (width, height) = (right + 1 - left, bottom + 1 - top);
        Board::check_size(width, height)?;
        stray_line.map_or(Ok(()), Err)?;

        let placed = |(row, column, square)| (Cell::new(row - top, column - left), square);
        let squares: Vec<_> = found.into_iter().map(placed).collect();
        let locate = |cell: Cell, error| rows[top + cell.row()].locate(left + cell.column(), error);
        if is_dense || is_layout(&squares) {
            Self::new(&board_of((width, height), &squares)?, &seats(&squares, locate)?)
        } else {
            Ok(Self::of(LayoutKind::Map(Tableau::new((width, height), &squares, locate)?)))
        }
    }
}

/// Whether the squares are a layout rather than a map: the numbers are 1, 2, 3 and so on (a map would
/// have two equal values for its players), or there is a `.` that is not just a stray one among values.
fn is_layout(squares: &[(Cell, Square)]) -> bool {
    let filled = squares.iter().filter(|(_, square)| *square != Square::Blank);
    let mut numbers: Vec<_> = filled.map(|(_, s)| s.bare_number().map(usize::from)).collect();
    numbers.sort_unstable();
    let (filled, blanks) = (numbers.len(), squares.len() - numbers.len());
    let could_be_seats = numbers.iter().all(|n| n.is_some_and(|n| (1..=2 * filled).contains(&n)));
    numbers.into_iter().eq((1..=filled).map(Some))
        || blanks >= filled
        || (blanks > 0 && could_be_seats)
}

/// The capitals that a layout's numbers mark, by seat.
fn seats(squares: &[(Cell, Square)], locate: impl Fn(Cell, Error) -> Error) -> Result<Vec<Cell>> {
    let mut marks = Vec::new();
    for &(cell, square) in squares.iter().filter(|(_, square)| *square != Square::Blank) {
        let Some(seat) = square.bare_number().and_then(|n| Seat::new(n.into())) else {
            let cause = "a layout has only ., # and seats from 1, and a map has a value on every \
                         cell and # for a hole";
            return Err(locate(cell, error!(Syntax, "{square} is no seat: {cause}")));
        };
        marks.push((seat, cell));
    }
    let capitals = capitals(marks, &locate)?;
    if let [only] = capitals[..] {
        check_seats(1).map_err(|error| locate(only, error))?;
    }
    Ok(capitals)
}
