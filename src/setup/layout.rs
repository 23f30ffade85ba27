//! Where a game is played.

use std::fmt;
use std::mem::discriminant;
use std::path::Path;
use std::sync::Arc;

use super::deal::Notes;
use super::tableau::{rows, seats_by_index};
use super::template::has_own_values;
use super::{Deal, Order, Tableau};
use crate::cards::{Card, Rank};
use crate::error::{Result, bail};
use crate::game::Move;
use crate::grid::{Board, Cell};
use crate::limits;
use crate::rules::{Contest, Placement, Rules};
use crate::text::has_extension;

/// Where a game is played: a grid with seats, settlement, Empires, a map, or a record's position.
///
/// A layout is its squares without empty margins. Its name is only a label: it changes no deal,
/// and layouts that differ in nothing else are equal. A layout prints as the file that holds it.
///
/// ```
/// use digit_kings::setup::Layout;
///
/// let typed = Layout::parse("1..\n.#.\n..2")?;
/// let saved = Layout::parse("Ring;;;\r\n;1;.;.\r\n;.;;.\r\n;.;.;2\r\n")?;
/// assert_eq!(typed, saved);
/// assert_eq!(saved.to_string(), "1..\n.#.\n..2\n");
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layout {
    name: String,
    kind: Arc<LayoutKind>,
    /// The notes of a record that the games which go on from it inherit, if it has any.
    pub(crate) origin: Option<Notes>,
    /// The empty rows at the top and columns at the left that [`Layout::new`] cut off its board.
    pub(super) margins: (usize, usize),
}

#[derive(Clone, Debug)]
pub(crate) enum LayoutKind {
    Grid {
        board: Arc<Board>,
        seats: Vec<Cell>,
    },
    Settlement {
        cards: usize,
    },
    Empires,
    Map(Tableau),
    /// A record's deal, with its moves as the history.
    Position(Box<Deal>),
}

impl Layout {
    /// A grid layout, with the capital of seat 1 first. Empty margins are cut off the board,
    /// but [warnings](Layout::warnings) name squares as `board` does.
    ///
    /// # Errors
    /// `Setup` for fewer than two capitals, two on one cell, or one off the board. `Limit` for too
    /// many.
    pub fn new(board: &Board, capitals: &[Cell]) -> Result<Self> {
        check_seats(capitals.len())?;
        if let Some(capital) = capitals.iter().find(|&&cell| board.index(cell).is_none()) {
            bail!(Setup, "the capital {capital} is not a cell of the board");
        }
        let mut sorted = capitals.to_vec();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            bail!(Setup, "two seats have their capital on {}", pair[0]);
        }
        let span = |of: fn(Cell) -> usize| {
            let all = board.cells().iter().map(move |&cell| of(cell));
            let first = all.clone().min().unwrap_or(0);
            (first, all.max().unwrap_or(0) + 1 - first)
        };
        let ((top, height), (left, width)) = (span(|c| c.row()), span(|c| c.column()));
        let before = |cell: Cell| Cell::new(cell.row() + top, cell.column() + left);
        let after = |cell: &Cell| Cell::new(cell.row() - top, cell.column() - left);
        let board = Board::new(width, height, |cell| board.index(before(cell)).is_some())?;
        let seats = capitals.iter().map(after).collect();
        Ok(Self {
            margins: (top, left),
            ..Self::of(LayoutKind::Grid { board: Arc::new(board), seats })
        })
    }

    pub(crate) fn of(kind: LayoutKind) -> Self {
        let name = match kind {
            LayoutKind::Map(_) => "map",
            LayoutKind::Position(_) => "record",
            _ => "layout",
        };
        let (name, kind) = (name.to_owned(), Arc::new(kind));
        Self { name, kind, origin: None, margins: (0, 0) }
    }

    pub(crate) fn kind(&self) -> &LayoutKind {
        &self.kind
    }

    /// The layout's name in results: a built-in's name, or a file's path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same layout under another name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The board, unless each game has its own, as in settlement and Empires.
    pub fn board(&self) -> Option<&Board> {
        match self.kind() {
            LayoutKind::Grid { board, .. } => Some(board),
            _ => self.tableau().map(|tableau| &*tableau.board),
        }
    }

    /// The capitals by seat, if under these rules they are the same in every game.
    pub fn capitals(&self, rules: &Rules) -> Option<Vec<Cell>> {
        let is_random = self.is_dealt(rules) && rules.placement == Placement::Random;
        (self.board().is_some() && !is_random).then(|| self.seats_in_force(rules))
    }

    /// Whether the layout is a grid of cells and seats, as a layout file holds.
    pub fn is_grid(&self) -> bool {
        matches!(self.kind(), LayoutKind::Grid { .. })
    }

    /// Whether the layout is `settlement` or `settlement-54`, whose seats are only suits.
    pub fn is_settlement(&self) -> bool {
        matches!(self.kind(), LayoutKind::Settlement { .. })
    }

    /// Whether the layout is `empires`, which generates its maps.
    pub fn is_empires(&self) -> bool {
        matches!(self.kind(), LayoutKind::Empires)
    }

    /// Whether the layout is a record's position, so that every game has the same deal.
    pub fn is_record(&self) -> bool {
        self.position().is_some()
    }

    /// The rules to start from: a record's own, and otherwise the defaults.
    pub fn rules(&self) -> Rules {
        self.position().map_or_else(Rules::default, |deal| deal.rules().clone())
    }

    /// The moves of a record, which are played before the agents take over.
    pub fn moves(&self) -> &[Move] {
        self.position().map_or(&[], Deal::history)
    }

    /// The default turn order: a record's own, `farthest` in settlement, else `fixed`.
    pub fn own_order(&self) -> Order {
        match self.kind() {
            LayoutKind::Settlement { .. } => Order::Farthest,
            LayoutKind::Position(deal) if !deal.order().is_sorted() => {
                Order::List(deal.order().into())
            }
            _ => Order::Fixed,
        }
    }

    /// The [default order](Layout::own_order) and `lot`, which together tell an unfair board from an
    /// unfair turn order. A game that has begun keeps its order.
    pub fn usual_orders(&self) -> Vec<Order> {
        let lot = self.moves().is_empty().then_some(Order::Lot);
        [self.own_order()].into_iter().chain(lot).collect()
    }

    /// Whether the values differ from game to game. A map keeps its own unless the rules ask.
    pub(crate) fn is_dealt(&self, rules: &Rules) -> bool {
        match self.kind() {
            LayoutKind::Position(_) => false,
            LayoutKind::Map(_) => has_own_values(rules),
            _ => true,
        }
    }

    /// The capitals that play under these rules.
    pub(super) fn seats_in_force(&self, rules: &Rules) -> Vec<Cell> {
        let seats = match self.kind() {
            LayoutKind::Position(deal) => return deal.capitals().into(),
            LayoutKind::Grid { seats, .. } => seats.clone(),
            LayoutKind::Map(map) if map.capitals.is_empty() => players(map, rules),
            LayoutKind::Map(map) => map.capitals.clone(),
            LayoutKind::Settlement { .. } | LayoutKind::Empires => Vec::new(),
        };
        match seats[..] {
            [first, _, third, _] if rules.seats == Some(2) => vec![first, third],
            _ => seats,
        }
    }

    /// The capitals' values by seat, if the setting `capitals` or a map states them. A map keeps
    /// them when its other cells are dealt anew.
    pub(super) fn capital_values(&self, rules: &Rules) -> Option<Vec<u16>> {
        rules.capitals.clone().or_else(|| {
            let LayoutKind::Map(map) = self.kind() else { return None };
            let value = |cell| Some(rules.value(map.cards[map.board.index(cell)?]));
            self.seats_in_force(rules).into_iter().map(value).collect()
        })
    }

    /// The cards of a map, or of a record's start.
    pub(super) fn tableau(&self) -> Option<&Tableau> {
        match self.kind() {
            LayoutKind::Map(tableau) => Some(tableau),
            _ => self.position().map(Deal::tableau),
        }
    }

    /// A record's deal, with its moves as the history.
    pub(crate) fn position(&self) -> Option<&Deal> {
        if let LayoutKind::Position(deal) = self.kind() { Some(deal) } else { None }
    }

    /// The lines of the layout's file. Every seed's deals depend on them, so their form never changes.
    pub(crate) fn rows(&self) -> Vec<String> {
        self.rows_with(None)
    }

    /// The lines of the layout's file, with `gap` between squares in place of the usual one.
    fn rows_with(&self, gap: Option<&str>) -> Vec<String> {
        match self.kind() {
            LayoutKind::Grid { board, seats } => {
                let gap = gap.unwrap_or(if seats.len() > 9 { " " } else { "" });
                let seats = seats_by_index(board, seats);
                rows(board, gap, |index| seats[index].map_or(".".into(), |seat| seat.to_string()))
            }
            LayoutKind::Settlement { cards: 56 } => vec!["settlement".into()],
            LayoutKind::Settlement { cards } => vec![format!("settlement-{cards}")],
            LayoutKind::Empires => vec!["empires".into()],
            LayoutKind::Map(tableau) => tableau.rows(gap.unwrap_or(" "), true),
            LayoutKind::Position(deal) => deal.tableau().rows(gap.unwrap_or(" "), true),
        }
    }

    /// The contents of a file of this name: CSV for `.csv`, and otherwise the layout as it prints.
    pub fn file_contents(&self, name: impl AsRef<Path>) -> String {
        let is_csv = has_extension(name.as_ref(), "csv");
        self.rows_with(is_csv.then_some(",")).join("\n") + "\n"
    }
}

/// Refuses a number of seats with which there is no game.
pub(super) fn check_seats(seats: usize) -> Result<()> {
    if seats < 2 {
        bail!(Setup, "a game needs at least two seats, and there is {}", ["none", "one"][seats]);
    }
    if seats > limits::SEATS {
        bail!(Limit, "{seats} seats are more than the limit of {}", limits::SEATS);
    }
    Ok(())
}

/// On a map without marks every 19 is a player, or in the weakness game every 0 on land.
fn players(tableau: &Tableau, rules: &Rules) -> Vec<Cell> {
    let plays = |index: usize| match (rules.contest, tableau.cards[index]) {
        (Contest::Strength, Card::Number(19) | Card::Suited(Rank::KING, _)) => true,
        (Contest::Weakness, Card::Number(0) | Card::Joker(_)) => !tableau.is_water(index),
        _ => false,
    };
    let cells = tableau.board.cells().iter().enumerate();
    cells.filter(|&(index, _)| plays(index)).map(|(_, &cell)| cell).collect()
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        let parts = |it: &Self| (discriminant(it.kind()), it.rows(), it.rules(), it.own_order());
        parts(self) == parts(other) && self.moves() == other.moves()
    }
}

/// A grid as a layout file, a map or a record's start as a map file, and the others by name.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}
