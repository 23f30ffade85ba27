//! The pixel positions of a board's squares, and its row and column labels.

use super::markup::{Text, put};
use super::palette::MUTED;
use crate::grid::{Board, Cell};

/// The geometry of a drawn board. Positions are measured from the corner of `a1`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    columns: usize,
    rows: usize,
    /// The width and height of a square.
    pub(super) pitch: (usize, usize),
    /// The size at which the board is displayed. A larger board is scaled down to it.
    display_size: usize,
}

impl Frame {
    pub(super) fn new(board: &Board, pitch: (usize, usize), display_size: usize) -> Self {
        Self { columns: board.width(), rows: board.height(), pitch, display_size }
    }

    /// The size without the margins.
    pub(super) fn inner_size(self) -> (usize, usize) {
        (self.columns * self.pitch.0, self.rows * self.pitch.1)
    }

    /// Enlarges a length on a large board, so that text keeps its size once that is scaled down.
    pub(super) fn scaled(self, length: usize) -> usize {
        length * self.inner_size().0.max(self.inner_size().1).max(self.display_size)
            / self.display_size
    }

    /// The space at the top and on the left for the row and column labels.
    pub(super) fn margin(self) -> usize {
        self.scaled(if self.rows > 99 { 32 } else { 24 })
    }

    /// The size with the margins.
    pub(super) fn outer_size(self) -> (usize, usize) {
        let ((width, height), margin) = (self.inner_size(), self.margin());
        (width + margin + margin / 3, height + margin + margin / 3)
    }

    /// The point that is `right` and `down` from a cell's top left corner.
    pub(super) fn at(self, cell: Cell, right: usize, down: usize) -> (usize, usize) {
        (cell.column() * self.pitch.0 + right, cell.row() * self.pitch.1 + down)
    }

    /// Adds row and column labels to `body`, and moves it to `left` and `top`.
    pub(super) fn with_labels(self, body: &str, (left, top): (usize, usize)) -> String {
        let (size, margin) = (self.scaled(13), self.margin());
        let mut out = format!(r#"<g transform="translate({left} {top})"><g fill="{MUTED}">"#);
        // Small squares get a label only at every few rows or columns.
        let labelled = |count: usize, pitch: usize| {
            let fits = |&stride: &usize| stride * pitch >= size * 3 / 2;
            let stride = [1, 2, 5, 10, 20].into_iter().find(fits).unwrap_or(50);
            (0..count).filter(move |index| (*index == 0 && stride > 2) || (index + 1) % stride == 0)
        };
        for column in labelled(self.columns, self.pitch.0) {
            let x = margin + column * self.pitch.0 + self.pitch.0 / 2;
            put!(
                out,
                "{}",
                Text::new(Cell::new(0, column).letters(), (x, margin - size / 2), size)
            );
        }
        for row in labelled(self.rows, self.pitch.1) {
            let y = margin + row * self.pitch.1 + self.pitch.1 / 2 + size / 3;
            put!(out, "{}", Text::new(row + 1, (margin - size / 3, y), size).right());
        }
        put!(out, "</g>\n<g class=\"squares\" transform=\"translate({margin} {margin})\">");
        out + body + "</g></g>\n"
    }
}
