//! Layouts with their cells, seats and symmetries.

use serde::Serialize;
use serde_json::json;

use super::board::outline;
use super::figures::{counted, listed};
use super::sheet::Sheet;
use super::table::{page, paragraph};
use super::{Report, Screen, safe};
use crate::grid::Cell;
use crate::rules::Rules;
use crate::setup::Layout;

/// Layouts, each drawn with its number of cells and its symmetries.
#[derive(Clone, Debug)]
pub struct Layouts(Vec<Facts>);

/// What differs from game to game is `None`.
#[derive(Clone, Debug, Serialize)]
struct Facts {
    name: String,
    width: Option<usize>,
    height: Option<usize>,
    cells: Option<usize>,
    seats: Option<usize>,
    capitals: Option<Vec<Cell>>,
    symmetries: Vec<String>,
    transitive: bool,
    rows: Vec<String>,
    #[serde(skip)]
    layout: Layout,
}

impl Layouts {
    /// Each layout comes with its rules, since they can move capitals and break symmetries.
    pub fn new(layouts: impl IntoIterator<Item = (Layout, Rules)>) -> Self {
        Self(layouts.into_iter().map(|(layout, rules)| Facts::of(layout, &rules)).collect())
    }
}

impl Facts {
    fn of(layout: Layout, rules: &Rules) -> Self {
        let (board, capitals) = (layout.board(), layout.capitals(rules));
        let map = layout.is_empires().then_some((rules.width, rules.height));
        let size = board.map(|board| (board.width(), board.height())).or(map);
        let cells = match layout.kind() {
            crate::setup::Kind::Settlement { cards } => Some(*cards),
            _ => {
                board.map(|board| board.cells().len()).or(map.map(|(width, height)| width * height))
            }
        };
        Self {
            name: layout.name().to_owned(),
            width: size.map(|size| size.0),
            height: size.map(|size| size.1),
            cells,
            seats: capitals.as_ref().map(Vec::len),
            capitals,
            symmetries: layout.symmetries(rules).iter().map(ToString::to_string).collect(),
            transitive: layout.is_transitive(rules),
            rows: board.map(|_| layout.rows()).unwrap_or_default(),
            layout,
        }
    }

    fn describe(&self, screen: Screen) -> String {
        let parts = [
            self.width.zip(self.height).map(|(width, height)| format!("{width} by {height}")),
            self.cells.map(|cells| counted(cells as u64, "cell")),
            self.seats.map(|seats| counted(seats as u64, "seat")),
        ];
        let size = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let symmetries = format!("Symmetries: {}.", listed(&self.symmetries));
        let shape = match &self.capitals {
            _ if self.layout.is_settlement() => "The board grows anew in each game, suit by suit.",
            _ if self.layout.is_empires() => "Each game has a new map, with its own players.",
            None => "The capitals stand on cells drawn at random.",
            Some(_) if self.symmetries.is_empty() => "No symmetry.",
            Some(_) => &symmetries,
        };
        let equal = if self.transitive { " They make all sides equal by lot." } else { "" };
        let capitals = self.capitals.as_deref().unwrap_or_default();
        let lines =
            [paragraph(&format!("{}: {size}", self.name)), paragraph(&format!("{shape}{equal}"))];
        let drawing = self.layout.board().map(|board| outline(board, capitals, screen));
        lines.into_iter().chain(drawing).collect::<Vec<_>>().join("\n")
    }
}

impl Report for Layouts {
    fn table(&self, screen: Screen) -> String {
        page(self.0.iter().map(|facts| facts.describe(screen)))
    }

    fn json(&self) -> String {
        safe::json(&json!({"format": 1, "layouts": self.0}))
    }

    fn csv(&self) -> String {
        let mut sheet = Sheet::new("layout,width,height,cells,seats,symmetries,transitive");
        for facts in &self.0 {
            sheet
                .fields(&[&facts.name, &facts.width, &facts.height, &facts.cells, &facts.seats])
                .row(&[&facts.symmetries.join("; "), &facts.transitive]);
        }
        sheet.finish()
    }
}
