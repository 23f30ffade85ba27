//! The rotations and reflections that leave a layout unchanged.

use super::Layout;
use super::tableau::seats_by_index;
use crate::grid::{Board, Cell};
use crate::rules::{Rules, Sides};

/// From a square's distances to the top, left, bottom and right edges, its image's row and column.
type Transform = fn([usize; 4]) -> (usize, usize);

/// The ways to rotate or reflect a board, by name.
const SYMMETRIES: [(&str, Transform); 6] = [
    ("left-right mirror", |[top, _, _, right]| (top, right)),
    ("top-bottom mirror", |[_, left, bottom, _]| (bottom, left)),
    ("diagonal mirror", |[top, left, _, _]| (left, top)),
    ("antidiagonal mirror", |[_, _, bottom, right]| (right, bottom)),
    ("half turn", |[_, _, bottom, right]| (bottom, right)),
    ("quarter turn", |[_, left, bottom, _]| (left, bottom)),
];

/// For each cell, the index of its image, unless some image is a hole.
fn images(board: &Board, transform: Transform) -> Option<Vec<usize>> {
    let image = |cell: &Cell| {
        let (top, left) = (cell.row(), cell.column());
        let (row, column) =
            transform([top, left, board.height() - 1 - top, board.width() - 1 - left]);
        board.index(Cell::new(row, column))
    };
    board.cells().iter().map(image).collect()
}

impl Layout {
    /// The names, such as `half turn`, of the symmetries that take cells to cells, capitals to
    /// capitals, partners to partners, and each value that is not dealt to an equal one.
    ///
    /// There are none where placements vary, or where moves have been made.
    pub fn symmetries(&self, rules: &Rules) -> Vec<&'static str> {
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
    pub(crate) fn side_maps(&self, rules: &Rules) -> Vec<(&'static str, Vec<usize>)> {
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
        let side_map = |(name, transform)| {
            let mut map = vec![None; sides];
            for (from, to) in images(board, transform)?.into_iter().enumerate() {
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
            Some((name, map.into_iter().collect::<Option<_>>()?))
        };
        SYMMETRIES.into_iter().filter(|_| sides > 0).filter_map(side_map).collect()
    }
}
