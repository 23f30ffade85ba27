//! Diagrams of a board without cards, showing where the seats are and their shares.

use super::cards::CROWN;
use super::frame::Frame;
use super::map::{area, ground};
use super::markup::{Text, WIDTH, heading, picture, put, rounded_rect};
use super::palette::{BLUE, Colour, PAPER, RULE, WASH};
use super::{colouring, position};
use crate::error::Result;
use crate::game::Seat;
use crate::grid::{Board, Cell};
use crate::record::Record;
use crate::report::words::counted;
use crate::rules::Rules;
use crate::setup::{Deal, Dealer, Layout};

/// The side of a square.
pub(super) const PITCH: usize = 44;
/// The displayed size of the board. With its margins it is as wide as a plot.
const DISPLAY_SIZE: usize = 380;
/// On a board with more squares a side than this, they are too small for numbers.
const MAX_NUMBERED_SIDE: usize = 11;
/// How many of the best capitals get their seat number on a large board.
const MAX_LABELLED: usize = 5;

/// Draws a layout's board with its seats.
///
/// A map or a record is drawn as its [position]. Settlement and Empires have no fixed board, so
/// they are drawn as the first deal of seed 1.
///
/// # Errors
///
/// If the layout has to be dealt, and cannot be dealt under `rules`.
pub fn layout(layout: &Layout, rules: &Rules) -> Result<String> {
    let Some(board) = layout.board().filter(|_| layout.is_grid()) else {
        let dealer = Dealer::new(layout, rules, &layout.own_order(), 1)?;
        return Ok(position(&Record::new(dealer.deal(0)?)));
    };
    let capitals = layout.capitals(rules).unwrap_or_default();
    let seats = match capitals.len() {
        0 => "capitals placed at random".to_owned(),
        seats => counted(seats as u64, "seat"),
    };
    let diagram = BoardDiagram::new(board);
    let mut body = diagram.ground();
    let colours = colouring::of_cells(
        capitals.len(),
        capitals.iter().copied().zip((0..capitals.len()).map(Seat::at)),
    );
    for (seat, &cell) in capitals.iter().enumerate() {
        body += &diagram.seat(cell, seat, colours[seat], None);
    }
    let cells = counted(board.cells().len() as u64, "cell");
    Ok(diagram.picture(layout.name(), &format!("{cells}, {seats}"), &body, ("", 0)))
}

/// A seat's capital, and its side's share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chance {
    /// The seat's index.
    pub seat: usize,
    pub capital: Cell,
    pub share: f64,
}

/// Draws each seat's share on its capital: as a number, or on a large board as the area of a disc.
/// If `map` is given, its terrain is the background.
pub(crate) fn chances(
    title: &str,
    board: &Board,
    map: Option<&Deal>,
    chances: &[Chance],
) -> String {
    let diagram = BoardDiagram::new(board);
    let mut body = map.map_or_else(|| diagram.ground(), |deal| ground(diagram.frame, deal));
    if diagram.fits_numbers() {
        let seats = chances.iter().map(|chance| chance.seat + 1).max().unwrap_or(0);
        let colours = colouring::of_cells(
            seats,
            chances.iter().map(|chance| (chance.capital, Seat::at(chance.seat))),
        );
        for chance in chances {
            body += &diagram.seat(
                chance.capital,
                chance.seat,
                colours[chance.seat],
                Some(chance.share),
            );
        }
        return diagram.picture(
            title,
            "Each capital, with its seat and its chance in percent",
            &body,
            ("", 0),
        );
    }
    body += &diagram.discs(chances);
    diagram.picture(title, "A disc's area is its chance; the best are numbered", &body, ("", 0))
}

/// A board as plain squares, at the size of a plot.
pub(super) struct BoardDiagram<'a> {
    board: &'a Board,
    pub(super) frame: Frame,
}

impl<'a> BoardDiagram<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        Self { board, frame: Frame::new(board, (PITCH, PITCH), DISPLAY_SIZE) }
    }

    pub(super) fn fits_numbers(&self) -> bool {
        self.board.width().max(self.board.height()) <= MAX_NUMBERED_SIDE
    }

    /// The background: a square for each cell, or one area if they would be too small to see.
    pub(super) fn ground(&self) -> String {
        let cells = self.board.cells();
        if self.board.width().max(self.board.height()) > 3 * MAX_NUMBERED_SIDE {
            return area(self.frame, cells, WASH);
        }
        let squares: String = cells.iter().map(|&cell| self.square(cell, WASH)).collect();
        format!(r#"<g stroke="{RULE}">{squares}</g>"#)
    }

    pub(super) fn square(&self, cell: Cell, fill: Colour) -> String {
        rounded_rect(self.frame.at(cell, 2, 2), (PITCH - 4, PITCH - 4), 5, fill)
    }

    /// A capital's square, with a crown, the seat's number and optionally its share.
    pub(super) fn seat(
        &self,
        cell: Cell,
        seat: usize,
        colour: Colour,
        share: Option<f64>,
    ) -> String {
        let at = |right, down| self.frame.at(cell, right, down);
        let (mut out, ink) =
            (rounded_rect(at(0, 0), (PITCH, PITCH), 6, colour), colour.text_colour());
        let (crown, number) = match share {
            Some(_) => (at(12, 13), Text::new(seat + 1, at(22, 19), 16).left()),
            None => (at(22, 12), Text::new(seat + 1, at(22, 37), if seat < 999 { 20 } else { 14 })),
        };
        let ((x, y), number) = (crown, number.bold().colour(ink));
        put!(out, r#"<path transform="translate({x} {y})" fill="{ink}" d="{CROWN}"/>{number}"#);
        if let Some(share) = share {
            let decimals = usize::from(share < 0.9995);
            let percent = Text::new(format!("{:.decimals$}", share * 100.0), at(22, 38), 17);
            put!(out, "{}", percent.bold().colour(ink));
        }
        out
    }

    /// A disc on each capital, with an area proportional to its share.
    fn discs(&self, chances: &[Chance]) -> String {
        let scaled = |length| self.frame.scaled(length);
        let mut ranked = chances.to_vec();
        ranked.sort_by(|a, b| b.share.total_cmp(&a.share));
        let best = ranked.first().map_or(1.0, |best| best.share.max(f64::MIN_POSITIVE));
        let largest = scaled(if ranked.len() > 200 { 11 } else { 16 }) as f64;
        let mut out = format!(
            r#"<g fill="{BLUE}" fill-opacity=".75" stroke="{PAPER}" stroke-width="{}">"#,
            scaled(1) / 2
        );
        let mut names = String::new();
        for (index, chance) in ranked.iter().enumerate() {
            let (x, y) = self.frame.at(chance.capital, PITCH / 2, PITCH / 2);
            // A capital that never won still shows, as a dot.
            let radius = ((largest * (chance.share / best).sqrt()) as usize).max(scaled(3) / 2);
            put!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#);
            if index < MAX_LABELLED && chance.share > 0.0 {
                let name = Text::new(chance.seat + 1, (x, y + scaled(5)), scaled(13)).bold();
                put!(names, r#"<g stroke="{PAPER}" stroke-width="{}">{name}</g>{name}"#, scaled(3));
            }
        }
        format!(r#"{out}</g><g stroke-linejoin="round">{names}</g>"#)
    }

    /// The whole picture. `legend` is markup and its height, in displayed pixels, and goes below.
    pub(super) fn picture(
        &self,
        title: &str,
        subtitle: &str,
        body: &str,
        legend: (&str, usize),
    ) -> String {
        let scaled = |length| self.frame.scaled(length);
        let ((board_width, board_height), width) = (self.frame.outer_size(), scaled(WIDTH));
        let heading = heading(title, subtitle, scaled);
        let board =
            self.frame.with_labels(body, (width.saturating_sub(board_width) / 2, scaled(52)));
        let (top, scale) = (scaled(52) + board_height, scaled(100) as f64 / 100.0);
        let body = format!(
            r#"{heading}{board}<g transform="translate(0 {top})scale({scale})">{}</g>"#,
            legend.0
        );
        picture(title, (width.max(board_width), top + scaled(legend.1 + 4)), &body)
    }
}
