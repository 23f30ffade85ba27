//! Layouts with their cells, seats and symmetries.

use serde::Serialize;
use serde_json::json;

use crate::grid::Cell;
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Block, Document, Drawing};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::text_board::capitals_only;
use crate::report::traits::{Report, ToDocument};
use crate::report::words::{counted, joined, listed};
use crate::rules::Rules;
use crate::setup::Layout;

/// Layouts, each drawn with its number of cells and its symmetries.
#[derive(Clone, Debug)]
pub struct Layouts(Vec<LayoutInfo>);

/// A field is `None` if it differs from game to game.
#[derive(Clone, Debug, Serialize)]
struct LayoutInfo {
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
        Self(layouts.into_iter().map(|(layout, rules)| LayoutInfo::of(layout, &rules)).collect())
    }
}

impl LayoutInfo {
    fn of(layout: Layout, rules: &Rules) -> Self {
        let (board, capitals) = (layout.board(), layout.capitals(rules));
        let map = layout.is_empires().then_some((rules.width, rules.height));
        let size = board.map(|board| (board.width(), board.height())).or(map);
        let cells = match layout.kind() {
            crate::setup::LayoutKind::Settlement { cards } => Some(*cards),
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

    fn describe(&self, screen: Screen) -> Block {
        let parts = [
            self.width.zip(self.height).map(|(width, height)| format!("{width} by {height}")),
            self.cells.map(|cells| counted(cells as u64, "cell")),
            self.seats.map(|seats| counted(seats as u64, "seat")),
        ];
        let size = joined(parts.into_iter().flatten(), ", ");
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
        let title = format!("{}: {size}. {shape}{equal}", self.name);
        let Some(board) = self.layout.board() else { return title.into() };
        Block::Drawing(Drawing { title, lines: capitals_only(board, capitals, screen) })
    }
}

impl ToDocument for Layouts {
    fn to_document(&self, screen: Screen) -> Document {
        Document::of(self.0.iter().map(|info| info.describe(screen)))
    }
}

impl Report for Layouts {
    fn json(&self) -> String {
        escape::json(&json!({"format": 1, "layouts": self.0}))
    }

    fn csv(&self) -> String {
        let mut csv = CsvWriter::new("layout,width,height,cells,seats,symmetries,transitive");
        for info in &self.0 {
            csv.fields(&[&info.name, &info.width, &info.height, &info.cells, &info.seats])
                .row(&[&info.symmetries.join("; "), &info.transitive]);
        }
        csv.finish()
    }
}
