//! What all drawn boards share: the frame with its row and column labels, terrain, capitals, and
//! the outline of some cells.

use std::collections::BTreeSet;

use super::canvas::{BOLD, Canvas, Point, RIGHT};
use super::palette::{Colour, MUTED, TERRAINS, WASH};
use crate::game::Seat;
use crate::grid::{Board, Cell};
use crate::setup::{Deal, Terrain};

/// The size of a square that is no playing card, before the board is scaled.
pub(super) const SQUARE: Point = (24.0, 24.0);
/// The room for the labels, on the left and at the top.
pub(super) const MARGIN: Point = (30.0, 22.0);

/// A board whose squares are `pitch` apart, shown at a scale.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub board: &'a Board,
    pub pitch: Point,
    pub scale: f64,
}

impl<'a> Frame<'a> {
    /// The scale is `max_scale`, or less if a side would then be longer than `max_side`.
    pub fn new(board: &'a Board, pitch: Point, max_scale: f64, max_side: f64) -> Self {
        let side = f64::max(board.width() as f64 * pitch.0, board.height() as f64 * pitch.1);
        Self { board, pitch, scale: max_scale.min(max_side / side) }
    }

    /// The size as shown, with the labels.
    pub fn size(self) -> Point {
        let length = |squares: usize, pitch: f64| squares as f64 * pitch * self.scale + 8.0;
        let (board, pitch) = (self.board, self.pitch);
        (MARGIN.0 + length(board.width(), pitch.0), MARGIN.1 + length(board.height(), pitch.1))
    }

    /// Draws the labels, and has `squares` draw the board with the corner of `a1` as the origin.
    pub fn draw(self, canvas: &mut Canvas, (left, top): Point, squares: impl FnOnce(&mut Canvas)) {
        let (left, top) = (left + MARGIN.0, top + MARGIN.1);
        // Small squares get a label only at every few rows or columns.
        let labelled = |count: usize, pitch: f64| {
            let step = pitch * self.scale;
            let stride = [1, 2, 5, 10, 20].into_iter().find(|&n| n as f64 * step >= 20.0);
            let indices = (0..count).filter(move |index| (index + 1) % stride.unwrap_or(50) == 0);
            indices.map(move |index| (index, (index as f64 + 0.5) * step))
        };
        for (column, x) in labelled(self.board.width(), self.pitch.0) {
            canvas.text(Cell::new(0, column).letters(), (left + x, top - 11.0), 13.0, MUTED, &[]);
        }
        for (row, y) in labelled(self.board.height(), self.pitch.1) {
            canvas.text(row + 1, (left - 4.0, top + y), 13.0, MUTED, &[RIGHT]);
        }
        canvas.place((left, top), self.scale, |canvas| canvas.group(r#"class="squares""#, squares));
    }

    /// The point that is `right` and `down` from a cell's top left corner.
    pub fn at(self, cell: Cell, right: f64, down: f64) -> Point {
        (cell.column() as f64 * self.pitch.0 + right, cell.row() as f64 * self.pitch.1 + down)
    }

    /// A deal's terrain with its coasts, or plain ground where it has none.
    pub fn ground(self, canvas: &mut Canvas, deal: &Deal) {
        let area = |has: &dyn Fn(Terrain) -> bool| {
            let cells = self.board.cells().iter().copied();
            outline(cells.filter(|&cell| deal.terrain(cell).is_some_and(has)), self.pitch, 0)
        };
        canvas.path(&outline(self.board.cells().iter().copied(), self.pitch, 0), WASH);
        for (terrain, colour) in TERRAINS {
            canvas.path(&area(&|found| found == terrain), colour);
        }
        canvas.group(format_args!(r#"stroke="{MUTED}" stroke-opacity=".4""#), |canvas| {
            canvas.path(&area(&|found| found != Terrain::Water), "none");
        });
    }

    /// A capital's square, with a crown and the seat's number.
    pub fn capital(self, canvas: &mut Canvas, cell: Cell, seat: Seat, colour: Colour) {
        let size = (36.0 / seat.to_string().len() as f64).min(12.0);
        canvas.rect(self.at(cell, 0.0, 0.0), SQUARE, 4.0, colour);
        crown(canvas, self.at(cell, 12.0, 6.0), 0.7, colour.ink());
        canvas.text(seat, self.at(cell, 12.0, 16.5), size, colour.ink(), &[BOLD]);
    }
}

pub(super) fn crown(canvas: &mut Canvas, at: Point, scale: f64, ink: Colour) {
    canvas.place(at, scale, |canvas| canvas.path("M-6 4L-7-3-3 0 0-5 3 0 7-3 6 4z", ink));
}

/// East, south, west and north. Edges are directed so that their cell is on the right.
const HEADINGS: [(i64, i64); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// The corner of its cell at which an edge of each heading begins.
const CORNERS: [(i64, i64); 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];

/// The `d` attribute of a path around `cells`, which are `pitch` apart, drawn `inset` inside them.
/// Its length depends on the border, not on the area.
pub(super) fn outline(cells: impl Iterator<Item = Cell>, pitch: Point, inset: i64) -> String {
    let members: BTreeSet<(i64, i64)> =
        cells.map(|cell| (cell.column() as i64, cell.row() as i64)).collect();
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
                let x = x * pitch.0 as i64 + (a.0 + b.0) * inset;
                let y = y * pitch.1 as i64 + (a.1 + b.1) * inset;
                path += &match pen.replace((x, y)) {
                    None => format!("M{x} {y}"),
                    Some((from, _)) if from != x => format!("h{}", x - from),
                    Some((_, from)) => format!("v{}", y - from),
                };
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

    fn cells(names: &str) -> impl Iterator<Item = Cell> {
        names.split(' ').map(|name| name.parse().unwrap())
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
        assert_eq!(outline(cells("a1 b1 c1"), (10.0, 20.0), 1), "M29 1v18h-28v-18z");
        assert_eq!(outline(cells("a1 b2"), (10.0, 10.0), 1), "M9 1v8h-8v-8zM19 11v8h-8v-8z");
    }

    #[test]
    fn the_path_encloses_as_many_squares_as_there_are_cells() {
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let all = (0..49).map(|square| Cell::new(square / 7, square % 7));
            let some: Vec<Cell> = all.filter(|_| rng.below(3) > 0).collect();
            let path = outline(some.iter().copied(), (1.0, 1.0), 0);
            assert_eq!(area(&path), some.len() as i64, "{some:?}");
        }
    }
}
