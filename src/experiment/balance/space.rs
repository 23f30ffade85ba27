//! The designs that a search may try, and the steps between them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::shape::{Shape, Square, neighbours};
use crate::error::{Result, bail};
use crate::grid::Cell;
use crate::rng::{Rng, fingerprint};
use crate::rules::{Rules, Sequence};
use crate::setup::{Dealer, Layout, Order};
use crate::{limits, text};

/// The default steps between capitals. With four, no two empires border in the first round.
const APART: usize = 4;
const SEQUENCES: [Sequence; 3] = [Sequence::Cycle, Sequence::Snake, Sequence::Rotate];
/// A capital's value stays this close to the original's, which reaches every last digit.
const MAX_HEAD_START: u16 = 10;

/// What the designer lets a search change.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Constraints {
    pub moves_seats: bool,
    pub moves_holes: bool,
    /// Whether `sequence` and `capitals` may change.
    pub varies_rules: bool,
    /// The fewest steps between two capitals. `None` leaves that to the board.
    pub apart: Option<usize>,
    pub locked: BTreeSet<Cell>,
    pub symmetry: Option<Symmetry>,
}

/// Reads squares and rectangles of squares, such as `a1,d1:e6`.
pub(super) fn parse_squares(text: &str) -> Result<Vec<Cell>> {
    let mut squares = Vec::new();
    for item in text.split(',') {
        let (from, to) = item.split_once(':').unwrap_or((item, item));
        let (from, to): (Cell, Cell) = (from.trim().parse()?, to.trim().parse()?);
        let span = |a: usize, b: usize| a.min(b)..a.max(b) + 1;
        let (rows, columns) = (span(from.row(), to.row()), span(from.column(), to.column()));
        if squares.len() + rows.len() * columns.len() > limits::AREA {
            bail!(Limit, "a list of squares is limited to {}", limits::AREA);
        }
        squares
            .extend(rows.flat_map(|row| columns.clone().map(move |column| Cell::new(row, column))));
    }
    Ok(squares)
}

text::word_enums! {
    /// A symmetry of a layout's cells and capitals, whatever the seats' numbers.
    pub(crate) enum Symmetry {
        LeftRight = "left-right",
        TopBottom = "top-bottom",
        Both = "both",
        HalfTurn = "half-turn",
        QuarterTurn = "quarter-turn",
    }
}

impl Symmetry {
    /// Its transformations other than the identity, as indices for `Shape::symmetry`.
    pub(super) fn transformations(self) -> &'static [u8] {
        match self {
            Self::LeftRight => &[2],
            Self::TopBottom => &[1],
            Self::Both => &[1, 2, 3],
            Self::HalfTurn => &[3],
            Self::QuarterTurn => &[5, 3, 6],
        }
    }
}

/// What a search varies: a layout and, if allowed, the settings `sequence` and `capitals`.
#[derive(Clone, PartialEq)]
pub(super) struct Design {
    pub shape: Shape,
    pub rules: Rules,
}

impl Design {
    /// A hash that the design shares with its rotations and mirror images.
    pub fn canonical_hash(&self) -> u64 {
        let Shape { cells, capitals } = self.shape.canonical();
        let squares = cells.into_iter().chain(capitals).flat_map(|(row, column)| [row, column]);
        let values = self.rules.capitals.iter().flatten().map(|&value| i32::from(value));
        let numbers = squares.chain([self.rules.sequence as i32]).chain(values);
        fingerprint(numbers.flat_map(i32::to_le_bytes))
    }
}

/// All squares are in the original's coordinates.
pub(super) struct DesignSpace {
    pub original: Design,
    pub apart: usize,
    components: usize,
    seats: bool,
    holes: bool,
    locked: BTreeSet<Square>,
    /// The original's value of each capital, if the rules may change.
    values: Option<Vec<u16>>,
    /// The required symmetry's transformations, other than the identity.
    transformations: Vec<Box<dyn Fn(Square) -> Square>>,
}

impl DesignSpace {
    pub fn new(layout: &Layout, rules: &Rules, constraints: &Constraints) -> Result<Self> {
        let Constraints { moves_seats: seats, moves_holes: holes, symmetry, .. } = *constraints;
        let name = layout.name();
        let (Some(board), true) = (layout.board(), layout.is_grid()) else {
            bail!(Setup, "{name}: only a grid of cells and seats can be balanced");
        };
        let Some(capitals) = layout.capitals(rules) else {
            bail!(Setup, "{name}: with placement = random there are no seats to balance");
        };
        check_size(layout, capitals.len())?;
        let (width, height, locked) = (board.width(), board.height(), constraints.locked.iter());
        if let Some(cell) = locked.clone().find(|at| at.row() >= height || at.column() >= width) {
            bail!(Setting, "{name}: cannot lock {cell}, since the board is {width} by {height}");
        }
        let original = Shape::new(board, &capitals);
        let room = if seats { spread_out(&original).min_capital_distance() } else { 0 };
        let default_apart = room.max(original.min_capital_distance()).min(APART);
        let indices = symmetry.iter().flat_map(|symmetry| symmetry.transformations());
        let space = Self {
            apart: constraints.apart.unwrap_or(default_apart).max(1),
            components: original.components(),
            seats,
            holes,
            locked: locked.map(|cell| (cell.row() as i32, cell.column() as i32)).collect(),
            transformations: indices
                .map(|&index| Box::new(original.symmetry(index)) as _)
                .collect(),
            values: constraints.varies_rules.then(|| capital_values(layout, rules)).transpose()?,
            original: Design { shape: original, rules: rules.clone() },
        };
        let Shape { cells, capitals } = &space.original.shape;
        match symmetry {
            Some(symmetry) if !space.is_symmetric(cells) => {
                bail!(Setting, "{name}: the board lacks the symmetry {symmetry}")
            }
            Some(symmetry)
                if !seats && !space.is_symmetric(&capitals.iter().copied().collect()) =>
            {
                bail!(Setting, "{name}: the capitals lack the symmetry {symmetry} and may not move")
            }
            _ => Ok(space),
        }
    }

    pub fn allows(&self, Design { shape, rules }: &Design) -> bool {
        let original = &self.original.shape;
        // A head start can need totals that a strength table lacks.
        let can_be_dealt = || shape.layout().and_then(|layout| capital_values(&layout, rules));
        let fits = || {
            let ((rows, columns), (height, width)) = (shape.size(), original.size());
            shape.cells.len() == original.cells.len()
                && (rows <= height + 1 && columns <= width + 1)
                && shape.components() <= self.components
        };
        let kind = |shape: &Shape, at| (shape.cells.contains(at), shape.capitals.contains(at));
        self.locked.iter().all(|at| kind(shape, at) == kind(original, at))
            && self.is_symmetric(&shape.capitals.iter().copied().collect())
            && (!self.holes || (self.is_symmetric(&shape.cells) && fits()))
            && shape.min_capital_distance() >= self.apart
            && (rules.capitals == self.original.rules.capitals || can_be_dealt().is_ok())
    }

    fn is_symmetric(&self, squares: &BTreeSet<Square>) -> bool {
        self.transformations.iter().all(|to| squares.iter().all(|&at| squares.contains(&to(at))))
    }

    /// A square and its images under the required symmetry, which may repeat.
    fn orbit(&self, square: Square) -> impl Iterator<Item = Square> {
        [square].into_iter().chain(self.transformations.iter().map(move |to| to(square)))
    }

    /// A design to begin from, in a random order: the original, or one with new capitals.
    pub fn random_start(&self, rng: &mut Rng) -> Design {
        let Design { mut shape, mut rules } = self.original.clone();
        if self.seats && rng.below(8) > 0 {
            let is_free = self.locked.is_empty() && self.transformations.is_empty();
            shape.capitals =
                if is_free { self.free_capitals(rng) } else { self.constrained_capitals(rng) };
        }
        rng.shuffle(&mut shape.capitals);
        if self.holes && rng.below(2) == 0 {
            self.change_the_layout(&mut shape, rng);
        }
        if let Some(values) = &self.values {
            rules.sequence = SEQUENCES[rng.below(SEQUENCES.len())];
            while rng.below(3) == 0 {
                self.change_a_capital(&mut rules, values, rng);
            }
        }
        Design { shape, rules }
    }

    /// Capitals that are images of each other under the rectangle's symmetries, or unrelated.
    fn free_capitals(&self, rng: &mut Rng) -> Vec<Square> {
        let cells: Vec<Square> = self.original.shape.cells.iter().copied().collect();
        // By seat, which image of the last drawn cell it takes. At 0 a new cell is drawn.
        let images = [[0, 2, 3, 1], [0, 3, 0, 3], [0, 5, 3, 6], [0; 4]][rng.below(4)];
        let mut drawn = cells[0];
        let capital = |seat: usize| {
            if images[seat % 4] == 0 {
                drawn = cells[rng.below(cells.len())];
            }
            self.original.shape.symmetry(images[seat % 4])(drawn)
        };
        (0..self.original.shape.capitals.len()).map(capital).collect()
    }

    /// The locked capitals, then whole orbits of random unlocked cells until every seat has one.
    fn constrained_capitals(&self, rng: &mut Rng) -> Vec<Square> {
        let Shape { cells, capitals } = &self.original.shape;
        let mut free: Vec<Square> = cells.difference(&self.locked).copied().collect();
        rng.shuffle(&mut free);
        let mut chosen = BTreeSet::new();
        for &square in capitals.iter().filter(|at| self.locked.contains(at)).chain(&free) {
            let more: BTreeSet<Square> = self.orbit(square).chain(chosen.iter().copied()).collect();
            if more.len() <= capitals.len() {
                chosen = more;
            }
            if chosen.len() == capitals.len() {
                return chosen.into_iter().collect();
            }
        }
        capitals.clone()
    }

    /// Changes either the layout or one setting.
    pub fn mutate(&self, parent: &Design, rng: &mut Rng) -> Design {
        let mut design = parent.clone();
        match self.values.as_ref().map(|values| (values, rng.below(8))) {
            Some((_, 0)) => design.rules.sequence = SEQUENCES[rng.below(SEQUENCES.len())],
            Some((values, 1..4)) => self.change_a_capital(&mut design.rules, values, rng),
            _ => self.change_the_layout(&mut design.shape, rng),
        }
        design
    }

    fn change_a_capital(&self, rules: &mut Rules, original: &[u16], rng: &mut Rng) {
        let mut values = rules.capitals.clone().unwrap_or_else(|| original.to_vec());
        let seat = rng.below(values.len());
        let change = rng.below(2 * usize::from(MAX_HEAD_START) + 1) as u16;
        values[seat] = (original[seat] + change).saturating_sub(MAX_HEAD_START);
        rules.capitals =
            if values == original { self.original.rules.capitals.clone() } else { Some(values) };
    }

    /// Takes one to three small steps.
    fn change_the_layout(&self, shape: &mut Shape, rng: &mut Rng) {
        let seats = shape.capitals.len();
        for _ in 0..=rng.below(3) {
            match rng.below(6) {
                0..3 if self.holes => self.move_a_cell(shape, rng),
                0..5 if self.seats => self.move_a_capital(&mut shape.capitals, rng),
                _ => shape.capitals.swap(rng.below(seats), rng.below(seats)),
            }
        }
    }

    /// Moves a capital by at most a row and a column, and its images likewise.
    fn move_a_capital(&self, capitals: &mut [Square], rng: &mut Rng) {
        let seat = rng.below(capitals.len());
        let (from, mut step) = (capitals[seat], || rng.below(3) as i32 - 1);
        let to = (from.0 + step(), from.1 + step());
        for capital in capitals.iter_mut() {
            if let Some(image) = self.transformations.iter().find(|image| image(from) == *capital) {
                *capital = image(to);
            }
        }
        capitals[seat] = to;
    }

    /// Makes a hole of a cell, and a cell of a square beside the board, and their images likewise.
    fn move_a_cell(&self, shape: &mut Shape, rng: &mut Rng) {
        let (cells, is_free) =
            (shape.cells.iter().copied(), |at: &Square| !self.locked.contains(at));
        let plain: Vec<Square> =
            cells.clone().filter(|at| is_free(at) && !shape.capitals.contains(at)).collect();
        let empty: Vec<Square> = cells
            .flat_map(neighbours)
            .filter(|at| is_free(at) && !shape.cells.contains(at))
            .collect();
        if let (Some(&from), Some(&to)) = (rng.pick(&plain), rng.pick(&empty)) {
            self.orbit(from).for_each(|square| _ = shape.cells.remove(&square));
            shape.cells.extend(self.orbit(to));
        }
    }
}

/// Refuses a board with so many cells or seats that a search would not end in time.
pub(super) fn check_size(layout: &Layout, seats: usize) -> Result<()> {
    let cells = layout.board().map_or(0, |board| board.cells().len());
    if cells > limits::BALANCE_CELLS || seats > limits::BALANCE_SEATS {
        let (name, cells, seats) = (layout.name(), limits::BALANCE_CELLS, limits::BALANCE_SEATS);
        bail!(Limit, "{name}: a search is limited to {cells} cells and {seats} seats");
    }
    Ok(())
}

pub(super) fn capital_values(layout: &Layout, rules: &Rules) -> Result<Vec<u16>> {
    let deal = Dealer::new(layout, rules, &Order::Fixed, 1)?.deal(0)?;
    let game = deal.game();
    Ok(deal.capitals().iter().filter_map(|&capital| game.value(capital)).collect())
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
