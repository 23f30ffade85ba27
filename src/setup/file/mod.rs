//! Layouts and maps, read from text.

mod find;
mod labels;

use self::find::Sheet;
use super::{Kind, Layout, Marks, Spread, Square};
use crate::error::{Error, Result, bail, error};
use crate::game::{Seat, check_seats};
use crate::grid::{Board, Cell};
use crate::limits;
use crate::text::Separator;

impl Layout {
    /// Reads a layout or a map. Only a layout has a `.`, and only a map has values.
    pub(crate) fn from_sheet(text: &str) -> Result<Self> {
        if text.len() > limits::GRID_BYTES {
            bail!(Limit, "a layout or a map is limited to {} MiB", limits::GRID_BYTES >> 20);
        }
        Self::of_sheet(&Sheet::find(text)?)
    }

    /// Reads what [`Layout::rows`] wrote. Nothing in it is a title or a label, so nothing is guessed.
    pub(crate) fn from_rows(rows: &[String], is_map: bool) -> Result<Self> {
        let text = rows.join("\n");
        let is_dense = !is_map && text.chars().all(|c| ".#123456789\n".contains(c));
        let separator = if is_dense { Separator::Nothing } else { Separator::Spaces };
        Self::of_sheet(&Sheet { rows: separator.split(&text)?, is_dense, doubts: Vec::new() })
    }

    fn of_sheet(sheet: &Sheet) -> Result<Self> {
        let grid = Grid::of(sheet)?;
        let blame = |cell, error| grid.places.blame(cell, error);
        let mut layout = match sheet.is_dense || grid.is_layout() {
            true => grid.layout()?,
            false => Self::of(Kind::Map(Spread::new(grid.size, &grid.squares, blame)?)),
        };
        layout.doubts = sheet.doubts.iter().map(Error::to_string).collect();
        layout.places = Some(grid.places);
        Ok(layout)
    }
}

/// The cells of a sheet, without its empty margins.
struct Grid {
    size: (usize, usize),
    /// In reading order.
    squares: Vec<(Cell, Square)>,
    places: Places,
}

/// Where a grid stands in its file.
#[derive(Clone, Debug)]
pub(super) struct Places {
    /// Each row's line.
    lines: Vec<usize>,
    /// The fields to the left of the first column.
    margin: usize,
}

impl Places {
    /// Places an error at a square.
    pub(super) fn blame(&self, cell: Cell, error: Error) -> Error {
        error.at(self.lines[cell.row()], self.margin + cell.column() + 1)
    }
}

impl Grid {
    fn of(sheet: &Sheet) -> Result<Self> {
        let mut cells = Vec::new();
        for (index, row) in sheet.rows.iter().enumerate() {
            for field in &row.fields {
                let square = field.text.parse().map_err(|error| row.blame(field.index, error))?;
                cells.extend((square != Square::Hole).then_some((index, field.index, square)));
            }
        }
        let (Some(&(top, ..)), Some(&(bottom, ..))) = (cells.first(), cells.last()) else {
            bail!(Setup, "the grid has holes only");
        };
        let columns = cells.iter().map(|&(_, column, _)| column);
        let (left, right) = (columns.clone().min().unwrap_or(0), columns.max().unwrap_or(0));
        let (width, height) = (right + 1 - left, bottom + 1 - top);
        if width.max(height) > limits::SIDE || width * height > limits::AREA {
            bail!(
                Limit,
                "{width} by {height} is above the limit of {} squares a side and {} in all",
                limits::SIDE,
                limits::AREA
            );
        }
        let placed = |(row, column, square)| (Cell::new(row - top, column - left), square);
        Ok(Self {
            size: (width, height),
            squares: cells.into_iter().map(placed).collect(),
            places: Places {
                lines: sheet.rows[top..=bottom].iter().map(|row| row.line).collect(),
                margin: left,
            },
        })
    }

    /// Seats that count from 1 could not be a map, on which two players have equal values. With
    /// anything else it takes a `.` to make a layout, and more than one that strayed into a map.
    fn is_layout(&self) -> bool {
        let filled = self.squares.iter().filter(|(_, square)| *square != Square::Blank);
        let mut numbers: Vec<_> = filled.map(|(_, s)| s.bare_number().map(usize::from)).collect();
        numbers.sort_unstable();
        let (filled, blanks) = (numbers.len(), self.squares.len() - numbers.len());
        let could_be_seats =
            numbers.iter().all(|n| n.is_some_and(|n| (1..=2 * filled).contains(&n)));
        numbers.into_iter().eq((1..=filled).map(Some))
            || blanks >= filled
            || (blanks > 0 && could_be_seats)
    }

    fn layout(&self) -> Result<Layout> {
        let mut marks = Marks::default();
        for &(cell, square) in self.squares.iter().filter(|(_, square)| *square != Square::Blank) {
            let Some(seat) = square.bare_number().and_then(|n| Seat::new(n.into())) else {
                let cause = "a layout has only ., # and seats from 1, and a map has a value on \
                             every cell and # for a hole";
                return Err(self
                    .places
                    .blame(cell, error!(Syntax, "{square} is no seat: {cause}")));
            };
            marks.0.push((seat, cell));
        }
        let capitals = marks.capitals(|cell, error| self.places.blame(cell, error))?;
        check_seats(capitals.len()).map_err(|error| match capitals[..] {
            [only] => self.places.blame(only, error),
            _ => error,
        })?;
        let is_cell = |cell| self.squares.binary_search_by_key(&cell, |&(cell, _)| cell).is_ok();
        Layout::new(&Board::new(self.size.0, self.size.1, is_cell)?, &capitals)
    }
}
