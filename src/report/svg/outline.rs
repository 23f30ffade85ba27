//! Contour tracing: a set of cells as one path, whose size depends on the border, not the area.

use std::collections::BTreeSet;

use super::markup::put;
use crate::grid::Cell;

/// East, south, west and north. Edges are directed so that their cell is on the right.
const HEADINGS: [(i64, i64); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// The corner of its cell at which an edge of each heading begins.
const CORNERS: [(i64, i64); 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];

/// The `d` attribute of a path around `cells`, which are `pitch` apart, drawn `inset` inside them.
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
