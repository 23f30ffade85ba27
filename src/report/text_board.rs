//! A board in characters.

use std::collections::BTreeMap;
use std::ops::Range;

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::format::{Screen, TEXT_WIDTH};
use crate::cards::{Card, Colour, Suit};
use crate::game::{Game, Seat};
use crate::grid::{Board, Cell};
use crate::setup::{Deal, Terrain};

/// Light backgrounds for the seats in turn, near to Okabe and Ito's colours for the colour-blind.
const SEAT_COLOURS: [u8; 12] = [117, 214, 79, 218, 227, 111, 209, 250, 149, 183, 180, 159];

/// The squares that are shown around an empire when the whole board does not fit.
const MARGIN: usize = 4;

/// A position on the cards of its deal.
pub(super) struct TextBoard<'a> {
    pub deal: &'a Deal,
    pub game: &'a Game,
    /// Whether neutral cards are drawn face down.
    pub hides_neutral_cards: bool,
}

/// A part of a board's rectangle.
#[derive(Clone, PartialEq)]
struct Window {
    rows: Range<usize>,
    columns: Range<usize>,
}

/// One square's text, in two parts that meet in the middle of its column.
#[derive(Default)]
struct Square {
    left: String,
    right: String,
    style: Style,
}

impl TextBoard<'_> {
    /// The board and its legend. If it is too wide for the screen, only the part `near` a seat.
    pub(super) fn draw(&self, screen: Screen, near: Option<Seat>) -> String {
        let whole = Window::covering(self.game.board());
        let full = |window: &Window| strips(window, screen, " ", |cell| self.square(cell, false));
        let (mut window, mut drawn) = (whole.clone(), full(&whole));
        if let Some(part) = near.filter(|_| drawn.len() > 1).and_then(|it| self.window_around(it)) {
            (drawn, window) = (full(&part), part);
        }
        let is_compact = drawn.len() > 1;
        if is_compact {
            // On a map each square begins with a symbol, which is enough to separate it.
            let gap = if self.deal.has_terrain() { "" } else { " " };
            drawn = strips(&window, screen, gap, |cell| self.square(cell, true));
        }
        let legend = textwrap::fill(&self.legend(is_compact, window != whole), TEXT_WIDTH);
        format!("{}\n{legend}", drawn.join("\n\n"))
    }

    fn legend(&self, is_compact: bool, is_cropped: bool) -> String {
        let parts = [
            (true, "@1 is the capital of seat 1, :1 another of its cells."),
            (is_compact, "Only neutral cells show their value."),
            (self.hides_neutral_cards, "? lies face down."),
            (self.deal.has_terrain(), "* snow, ^ forest, _ desert, ~ water (0)."),
            (is_cropped, "This is part of the board."),
        ];
        parts.iter().filter(|part| part.0).map(|part| part.1).collect::<Vec<_>>().join(" ")
    }

    /// The rectangle around a seat's cells, with a margin.
    fn window_around(&self, seat: Seat) -> Option<Window> {
        let board = self.game.board();
        let own = board.cells().iter().filter(|&&cell| self.game.owner(cell) == Some(seat));
        let span = |of: fn(Cell) -> usize, end: usize| {
            let all = own.clone().map(|&cell| of(cell));
            Some(all.clone().min()?.saturating_sub(MARGIN)..end.min(all.max()? + MARGIN + 1))
        };
        let rows = span(Cell::row, board.height())?;
        Some(Window { rows, columns: span(Cell::column, board.width())? })
    }

    /// A compact square has room for a value or an owner, but not both.
    fn square(&self, cell: Cell, is_compact: bool) -> Square {
        let Some(card) = self.deal.card(cell) else { return Square::default() };
        let (owner, terrain) = (self.game.owner(cell), self.deal.terrain(cell));
        let card = (owner.is_some() || !self.hides_neutral_cards).then_some(card);
        let value = card.map_or("?".to_owned(), face);
        let left = match terrain {
            Some(Terrain::Snow) => format!("*{value}"),
            Some(Terrain::Forest) => format!("^{value}"),
            Some(Terrain::Desert) => format!("_{value}"),
            Some(Terrain::Water) => "~".to_owned(),
            None => value,
        };
        let Some(seat) = owner else {
            return Square { left, right: String::new(), style: neutral_style(card, terrain) };
        };
        let is_capital = self.game.capital(seat) == Some(cell);
        let mark = format!("{}{seat}", if is_capital { '@' } else { ':' });
        let style = if is_capital { seat_style(seat).bold() } else { seat_style(seat) };
        match is_compact {
            true => Square { left: mark, right: String::new(), style },
            false => Square { left, right: mark, style },
        }
    }
}

/// A board without cards: `.` for a cell, and a seat's number on its capital.
pub(super) fn capitals_only(board: &Board, capitals: &[Cell], screen: Screen) -> String {
    let seats: BTreeMap<&Cell, Seat> = capitals.iter().zip((0..).map(Seat::at)).collect();
    let square = |cell| match seats.get(&cell) {
        Some(&seat) => Square { left: seat.to_string(), right: "".into(), style: seat_style(seat) },
        None => Square { left: board.index(cell).map_or("", |_| ".").into(), ..Square::default() },
    };
    strips(&Window::covering(board), screen, " ", square).join("\n\n")
}

impl Window {
    fn covering(board: &Board) -> Self {
        Self { rows: 0..board.height(), columns: 0..board.width() }
    }
}

/// The window with its coordinates, cut into as few strips as fit the screen.
fn strips(
    window: &Window,
    screen: Screen,
    gap: &str,
    draw: impl Fn(Cell) -> Square,
) -> Vec<String> {
    let row = |row| window.columns.clone().map(|column| draw(Cell::new(row, column))).collect();
    let squares: Vec<Vec<Square>> = window.rows.clone().map(row).collect();
    let names = Vec::from_iter(window.columns.clone().map(|at| Cell::new(0, at).letters()));
    let widest = |part: fn(&Square) -> &String| {
        squares.iter().flatten().map(|square| part(square).chars().count()).max().unwrap_or(0)
    };
    let longest_name = names.last().map_or(0, String::len) + usize::from(gap.is_empty());
    let (left, right) = (widest(|s| &s.left).max(longest_name), widest(|s| &s.right));
    let margin = window.rows.end.to_string().len();
    let max_columns = (screen.width.saturating_sub(margin + 1) / (gap.len() + left + right)).max(1);
    let per_strip = names.len().div_ceil(names.len().div_ceil(max_columns).max(1)).max(1);

    let painted = |square: &Square| {
        let style = if screen.colour { square.style } else { Style::new() };
        format!("{gap}{style}{:>left$}{:<right$}{style:#}", square.left, square.right)
    };
    let strip = |first: usize| {
        let columns = first..names.len().min(first + per_strip);
        let heading = |name: &String| format!("{gap}{name:>left$}{:right$}", "");
        let headings: String = names[columns.clone()].iter().map(heading).collect();
        let mut lines = vec![format!("{:margin$} {headings}", "")];
        for (row, squares) in window.rows.clone().zip(&squares) {
            let squares: String = squares[columns.clone()].iter().map(painted).collect();
            lines.push(format!("{:>margin$} {squares}", row + 1));
        }
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    };
    (0..names.len()).step_by(per_strip).map(strip).collect()
}

/// `10♥`, `BJ` or a bare value.
pub(super) fn face(card: Card) -> String {
    let Card::Suited(rank, suit) = card else { return card.to_string() };
    let suit = match suit {
        Suit::Spades => '♠',
        Suit::Hearts => '♥',
        Suit::Clubs => '♣',
        Suit::Diamonds => '♦',
    };
    format!("{rank}{suit}")
}

fn seat_style(seat: Seat) -> Style {
    Ansi256Color(16).on(Ansi256Color(SEAT_COLOURS[seat.index() % SEAT_COLOURS.len()]))
}

fn neutral_style(card: Option<Card>, terrain: Option<Terrain>) -> Style {
    let colour = match (terrain, card) {
        (Some(Terrain::Forest), _) => AnsiColor::Green,
        (Some(Terrain::Desert), _) => AnsiColor::Yellow,
        (Some(Terrain::Water), _) => AnsiColor::Blue,
        (None, Some(Card::Joker(Colour::Red))) => AnsiColor::Red,
        (None, Some(Card::Suited(_, suit))) if suit.colour() == Colour::Red => AnsiColor::Red,
        _ => return Style::new(),
    };
    colour.on_default()
}
