//! The layouts that a search may try, and the steps between them.

use super::shape::{Shape, Square, neighbours};
use crate::error::{Result, bail};
use crate::limits;
use crate::rng::Rng;
use crate::rules::Rules;
use crate::setup::Layout;

/// The default steps between capitals. With four, no two empires border in the first round.
const APART: usize = 4;

pub(super) struct SearchSpace {
    pub original: Shape,
    pub apart: usize,
    components: usize,
    seats: bool,
    holes: bool,
}

impl SearchSpace {
    /// The space around a layout. `seats` and `holes` say whether those may move.
    pub(super) fn new(
        layout: &Layout,
        rules: &Rules,
        seats: bool,
        holes: bool,
        apart: Option<usize>,
    ) -> Result<Self> {
        let name = layout.name();
        let (Some(board), true) = (layout.board(), layout.is_grid()) else {
            bail!(Setup, "{name}: only a grid of cells and seats can be balanced");
        };
        let Some(capitals) = layout.capitals(rules) else {
            bail!(Setup, "{name}: with placement = random there are no seats to balance");
        };
        if board.cells().len() > limits::BALANCE_CELLS || capitals.len() > limits::BALANCE_SEATS {
            let (cells, seats) = (limits::BALANCE_CELLS, limits::BALANCE_SEATS);
            bail!(Limit, "{name}: a search is limited to {cells} cells and {seats} seats");
        }
        let original = Shape::new(board, &capitals);
        let room = if seats { spread_out(&original).min_capital_distance() } else { 0 };
        let apart = apart.unwrap_or(room.max(original.min_capital_distance()).min(APART)).max(1);
        Ok(Self { components: original.components(), original, apart, seats, holes })
    }

    pub(super) fn allows(&self, shape: &Shape) -> bool {
        let fits = || {
            let ((rows, columns), (height, width)) = (shape.size(), self.original.size());
            let is_whole = shape.cells.len() == self.original.cells.len();
            is_whole
                && rows <= height + 1
                && columns <= width + 1
                && shape.components() <= self.components
        };
        (!self.holes || fits()) && shape.min_capital_distance() >= self.apart
    }

    /// A layout to begin from, in a random order: the original, seats that are images of each other
    /// under the board's symmetries, or seats on random cells.
    pub(super) fn random_start(&self, rng: &mut Rng) -> Shape {
        let mut shape = self.original.clone();
        if self.seats && rng.below(8) > 0 {
            let cells: Vec<Square> = shape.cells.iter().copied().collect();
            // By seat, which image of the last drawn cell it takes. At 0 a new cell is drawn.
            let symmetries = [[0, 2, 3, 1], [0, 3, 0, 3], [0, 5, 3, 6], [0; 4]][rng.below(4)];
            let mut first = cells[0];
            for seat in 0..shape.capitals.len() {
                if symmetries[seat % 4] == 0 {
                    first = cells[rng.below(cells.len())];
                }
                shape.capitals[seat] = self.original.symmetry(symmetries[seat % 4])(first);
            }
        }
        rng.shuffle(&mut shape.capitals);
        if self.holes && rng.below(2) == 0 { self.mutate(&shape, rng) } else { shape }
    }

    /// A layout that is one to three small steps from another.
    pub(super) fn mutate(&self, shape: &Shape, rng: &mut Rng) -> Shape {
        let (mut shape, seats) = (shape.clone(), shape.capitals.len());
        for _ in 0..=rng.below(3) {
            match rng.below(6) {
                0..3 if self.holes => move_a_cell(&mut shape, rng),
                0..5 if self.seats => {
                    let (row, column) = &mut shape.capitals[rng.below(seats)];
                    (*row, *column) = (*row + step(rng), *column + step(rng));
                }
                _ => shape.capitals.swap(rng.below(seats), rng.below(seats)),
            }
        }
        shape
    }
}

/// -1, 0 or 1.
fn step(rng: &mut Rng) -> i32 {
    rng.below(3) as i32 - 1
}

/// Makes a hole of a cell, and a cell of a square beside the board.
fn move_a_cell(shape: &mut Shape, rng: &mut Rng) {
    let cells = shape.cells.iter().copied();
    let free: Vec<Square> = cells.clone().filter(|cell| !shape.capitals.contains(cell)).collect();
    let empty: Vec<Square> =
        cells.flat_map(neighbours).filter(|s| !shape.cells.contains(s)).collect();
    if let (Some(from), Some(&to)) = (rng.pick(&free), rng.pick(&empty)) {
        shape.cells.remove(from);
        shape.cells.insert(to);
    }
}

/// The capitals, each as far as can be from those before it.
fn spread_out(shape: &Shape) -> Shape {
    let mut capitals: Vec<Square> = shape.cells.first().copied().into_iter().collect();
    for _ in 1..shape.capitals.len() {
        let steps = shape.steps_from(&capitals);
        let far = |cell: &&Square| steps.get(cell).copied().unwrap_or(usize::MAX);
        capitals.extend(shape.cells.iter().max_by_key(far));
    }
    Shape { cells: shape.cells.clone(), capitals }
}
