//! Where a board's squares are in a picture, and the letters and numbers around them.

use super::markup::{Text, put};
use super::palette::MUTED;
use crate::grid::{Board, Cell};

/// The geometry of a drawn board. Positions are measured from the corner of `a1`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    columns: usize,
    rows: usize,
    /// The width and height of a square.
    pub(crate) pitch: (usize, usize),
    /// The size that the board has on a screen. A larger one is seen scaled down.
    screen: usize,
}

impl Frame {
    pub(super) fn new(board: &Board, pitch: (usize, usize), screen: usize) -> Self {
        Self { columns: board.width(), rows: board.height(), pitch, screen }
    }

    /// The size of the squares together.
    pub(super) fn inner(self) -> (usize, usize) {
        (self.columns * self.pitch.0, self.rows * self.pitch.1)
    }

    /// A length for lettering, made larger on a large board so that it looks the same on a screen.
    pub(super) fn scaled(self, length: usize) -> usize {
        length * self.inner().0.max(self.inner().1).max(self.screen) / self.screen
    }

    /// The room on each side for the names of rows and columns.
    pub(super) fn margin(self) -> usize {
        self.scaled(if self.rows > 99 { 32 } else { 24 })
    }

    /// The size with the margins.
    pub(super) fn outer(self) -> (usize, usize) {
        let ((width, height), margin) = (self.inner(), self.margin());
        (width + margin + margin / 3, height + margin + margin / 3)
    }

    /// The point that is `right` and `down` from a cell's top left corner.
    pub(super) fn at(self, cell: Cell, right: usize, down: usize) -> (usize, usize) {
        (cell.column() * self.pitch.0 + right, cell.row() * self.pitch.1 + down)
    }

    /// `body` with the names of its rows and columns, moved to `left` and `top` in a picture.
    pub(super) fn around(self, body: &str, (left, top): (usize, usize)) -> String {
        let (size, margin) = (self.scaled(13), self.margin());
        let mut out = format!(r#"<g transform="translate({left} {top})"><g fill="{MUTED}">"#);
        let named = |count: usize, pitch: usize| {
            let is_roomy = |&every: &usize| every * pitch >= size * 3 / 2;
            let every = [1, 2, 5, 10, 20].into_iter().find(is_roomy).unwrap_or(50);
            (0..count).filter(move |index| (*index == 0 && every > 2) || (index + 1) % every == 0)
        };
        for column in named(self.columns, self.pitch.0) {
            let x = margin + column * self.pitch.0 + self.pitch.0 / 2;
            put!(
                out,
                "{}",
                Text::new(Cell::new(0, column).letters(), (x, margin - size / 2), size)
            );
        }
        for row in named(self.rows, self.pitch.1) {
            let y = margin + row * self.pitch.1 + self.pitch.1 / 2 + size / 3;
            put!(out, "{}", Text::new(row + 1, (margin - size / 3, y), size).right());
        }
        put!(out, "</g>\n<g class=\"squares\" transform=\"translate({margin} {margin})\">");
        out + body + "</g></g>\n"
    }
}
