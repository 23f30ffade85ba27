//! The rotations and reflections that leave a layout unchanged.

use std::fmt;

use super::Layout;
use super::tableau::seats_by_index;
use crate::grid::{Board, Cell};
use crate::rules::{Rules, Sides};

/// A way to rotate or reflect a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symmetry {
    /// Left and right change places.
    LeftRight,
    /// Top and bottom change places.
    TopBottom,
    /// A reflection in the diagonal from the top left corner.
    Diagonal,
    /// A reflection in the diagonal from the top right corner.
    AntiDiagonal,
    /// A half turn.
    HalfTurn,
    /// A quarter turn, either way.
    QuarterTurn,
}

impl Symmetry {
    const ALL: [Self; 6] = {
        use Symmetry::*;
        [LeftRight, TopBottom, Diagonal, AntiDiagonal, HalfTurn, QuarterTurn]
    };

    /// For each cell, the index of its image, unless some image is a hole.
    fn images(self, board: &Board) -> Option<Vec<usize>> {
        let image = |cell: &Cell| {
            let (top, left) = (cell.row(), cell.column());
            let (bottom, right) = (board.height() - 1 - top, board.width() - 1 - left);
            let (row, column) = match self {
                Self::LeftRight => (top, right),
                Self::TopBottom => (bottom, left),
                Self::Diagonal => (left, top),
                Self::AntiDiagonal => (right, bottom),
                Self::HalfTurn => (bottom, right),
                Self::QuarterTurn => (left, bottom),
            };
            board.index(Cell::new(row, column))
        };
        board.cells().iter().map(image).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LeftRight => "left-right mirror",
            Self::TopBottom => "top-bottom mirror",
            Self::Diagonal => "diagonal mirror",
            Self::AntiDiagonal => "antidiagonal mirror",
            Self::HalfTurn => "half turn",
            Self::QuarterTurn => "quarter turn",
        })
    }
}

impl Layout {
    /// The symmetries that take cells to cells, capitals to capitals and partners to partners, and
    /// each value that is not dealt, such as a head start, to an equal one.
    ///
    /// There are none where placements vary, or where moves have been made.
    pub fn symmetries(&self, rules: &Rules) -> Vec<Symmetry> {
        self.side_maps(rules).into_iter().map(|(symmetry, _)| symmetry).collect()
    }

    /// Whether the [symmetries](Layout::symmetries) take every side to every other. If so, by lot
    /// the sides' chances are equal by proof, for any agent that prefers no direction.
    pub fn is_transitive(&self, rules: &Rules) -> bool {
        let maps = self.side_maps(rules);
        let Some((_, first)) = maps.first() else { return false };
        // The three-quarter turn is the only symmetry that is not listed; it is two listed ones
        // composed, so two steps reach the whole orbit.
        let step = |side: usize| maps.iter().map(move |(_, map)| map[side]).chain([side]);
        (0..first.len()).all(|side| step(0).flat_map(step).any(|reached| reached == side))
    }

    /// Each symmetry with its permutation of the sides.
    fn side_maps(&self, rules: &Rules) -> Vec<(Symmetry, Vec<usize>)> {
        let (Some(board), Some(capitals), []) = (self.board(), self.capitals(rules), self.moves())
        else {
            return Vec::new();
        };
        let seats = seats_by_index(board, &capitals);
        let sides = capitals.len().min(if rules.sides == Sides::Pairs { 2 } else { usize::MAX });
        let head_start = self.capital_values(rules).filter(|_| !self.is_record());
        let content = |index: usize| {
            if let Some((values, seat)) = head_start.as_ref().zip(seats[index]) {
                return values.get(seat.index()).copied();
            }
            let tableau = self.tableau()?;
            Some(match self.is_dealt(rules) {
                true => u16::from(tableau.is_water(index)),
                false => rules.value(tableau.cards[index]),
            })
        };
        let side_map = |symmetry: Symmetry| {
            let mut map = vec![None; sides];
            for (from, to) in symmetry.images(board)?.into_iter().enumerate() {
                let keeps_sides = match (seats[from], seats[to]) {
                    (Some(from), Some(to)) => {
                        let (from, to) = (from.index() % sides, to.index() % sides);
                        *map[from].get_or_insert(to) == to
                    }
                    (from, to) => from == to,
                };
                if !keeps_sides || content(from) != content(to) {
                    return None;
                }
            }
            Some((symmetry, map.into_iter().collect::<Option<_>>()?))
        };
        Symmetry::ALL.into_iter().filter(|_| sides > 0).filter_map(side_map).collect()
    }
}
