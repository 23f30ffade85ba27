//! The geometry of a drawn board: its squares, its row and column labels, and outlines of cells.

use std::collections::BTreeSet;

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

/// East, south, west and north. Edges are directed so that their cell is on the right.
const HEADINGS: [(i64, i64); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// The corner of its cell at which an edge of each heading begins.
const CORNERS: [(i64, i64); 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];

/// The `d` attribute of a path around `cells`, which are `pitch` apart, drawn `inset` inside them.
/// Its length depends on the border, not on the area.
pub(super) fn outline(cells: &[Cell], pitch: (usize, usize), inset: usize) -> String {
    let members: BTreeSet<(i64, i64)> =
        cells.iter().map(|cell| (cell.column() as i64, cell.row() as i64)).collect();
    let mut edges = BTreeSet::new();
    for &(x, y) in &members {
        for heading in 0..4 {
            let (left, corner) = (HEADINGS[(heading + 3) % 4], CORNERS[heading]);
            if !members.contains(&(x + left.0, y + left.1)) {
                edges.insert((x + corner.0, y + corner.1, heading));
            }
        }
    }
    let mut path = String::new();
    while let Some(&first) = edges.first() {
        let (mut edge, mut pen) = (first, None);
        loop {
            let (heading, step) = (edge.2, HEADINGS[edge.2]);
            let (x, y) = (edge.0 + step.0, edge.1 + step.1);
            // Turning right first keeps apart two cells that only touch at a corner.
            let turns = [1, 0, 3].map(|turn| (x, y, (heading + turn) % 4));
            edge = turns.into_iter().find(|next| edges.contains(next)).unwrap_or(first);
            edges.remove(&edge);
            if edge.2 != heading {
                let (a, b) = (HEADINGS[(heading + 1) % 4], HEADINGS[(edge.2 + 1) % 4]);
                let x = x * pitch.0 as i64 + (a.0 + b.0) * inset as i64;
                let y = y * pitch.1 as i64 + (a.1 + b.1) * inset as i64;
                match pen.replace((x, y)) {
                    None => put!(path, "M{x} {y}"),
                    Some((from, _)) if from != x => put!(path, "h{}", x - from),
                    Some((_, from)) => put!(path, "v{}", y - from),
                }
            }
            if edge == first {
                break;
            }
        }
        path.push('z');
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    fn cells(names: &str) -> Vec<Cell> {
        names.split(' ').map(|name| name.parse().unwrap()).collect()
    }

    /// The area inside a path, in which holes wind the opposite way.
    fn area(path: &str) -> i64 {
        let ring = |ring: &str| {
            let spaced = ring.replace('h', " h").replace('v', " v");
            let words: Vec<&str> = spaced[1..].split(' ').collect();
            let (mut x, mut area) = (0, 0);
            for word in &words[2..] {
                let length: i64 = word[1..].parse().unwrap();
                if word.starts_with('h') { x += length } else { area += x * length }
            }
            area
        };
        path.split_terminator('z').map(ring).sum()
    }

    #[test]
    fn a_row_is_one_rectangle_and_a_diagonal_is_two() {
        assert_eq!(outline(&cells("a1 b1 c1"), (10, 20), 1), "M29 1v18h-28v-18z");
        assert_eq!(outline(&cells("a1 b2"), (10, 10), 1), "M9 1v8h-8v-8zM19 11v8h-8v-8z");
    }

    #[test]
    fn the_path_encloses_as_many_squares_as_there_are_cells() {
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let all = (0..49).map(|square| Cell::new(square / 7, square % 7));
            let some: Vec<Cell> = all.filter(|_| rng.below(3) > 0).collect();
            assert_eq!(area(&outline(&some, (1, 1), 0)), some.len() as i64, "{some:?}");
        }
    }
}
