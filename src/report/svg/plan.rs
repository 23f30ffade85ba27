//! A board without cards: where the seats are, and what their chances are.

use super::cards::CROWN;
use super::frame::Frame;
use super::map::{area, ground};
use super::markup::{Text, picture, put, shortened, tile};
use super::palette::{self, BLUE, MUTED, PAPER, RULE, WASH};
use super::position;
use crate::error::Result;
use crate::grid::{Board, Cell};
use crate::record::Record;
use crate::report::figures::counted;
use crate::rules::Rules;
use crate::setup::{Deal, Dealer, Layout};

/// The side of a square.
pub(super) const PITCH: usize = 44;
/// The size that a plan's board has on a screen, which with its margins is the width of a plot.
const SCREEN: usize = 380;
/// The most squares a side with which each has room for a figure.
const ROOMY: usize = 11;
/// The capitals that are named on a crowded board.
const NAMED: usize = 5;

/// A layout's board with its seats.
///
/// A map or a record is drawn as its [position]. Settlement and Empires have no one board, so
/// they are drawn as the first deal of seed 1; the error is that of such a deal.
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
    let plan = Plan::new(board);
    let mut body = plan.ground();
    for (seat, &cell) in capitals.iter().enumerate() {
        body += &plan.seat(cell, seat, None);
    }
    let cells = counted(board.cells().len() as u64, "cell");
    Ok(plan.picture(layout.name(), &format!("{cells}, {seats}"), &body, ("", 0)))
}

/// A seat's capital, and its side's share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chance {
    /// The seat's index.
    pub seat: usize,
    pub capital: Cell,
    pub share: f64,
}

/// A board with each seat's chance on its capital: as a figure, or where there is no room for
/// figures as the area of a disc. A `map` lends its terrain.
pub(crate) fn chances(
    title: &str,
    board: &Board,
    map: Option<&Deal>,
    chances: &[Chance],
) -> String {
    let plan = Plan::new(board);
    let mut body = map.map_or_else(|| plan.ground(), |deal| ground(plan.frame, deal));
    if plan.is_roomy() {
        for chance in chances {
            body += &plan.seat(chance.capital, chance.seat, Some(chance.share));
        }
        return plan.picture(
            title,
            "Each capital, with its seat and its chance in percent",
            &body,
            ("", 0),
        );
    }
    body += &plan.discs(chances);
    plan.picture(title, "A disc's area is its chance; the best are numbered", &body, ("", 0))
}

/// A board as plain squares, at the size of a plot.
pub(super) struct Plan<'a> {
    board: &'a Board,
    pub(super) frame: Frame,
}

impl<'a> Plan<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        Self { board, frame: Frame::new(board, (PITCH, PITCH), SCREEN) }
    }

    pub(super) fn is_roomy(&self) -> bool {
        self.board.width().max(self.board.height()) <= ROOMY
    }

    /// The cells: each on its own, unless they would be too small to tell apart.
    pub(super) fn ground(&self) -> String {
        let cells = self.board.cells();
        if self.board.width().max(self.board.height()) > 3 * ROOMY {
            return area(self.frame, cells, WASH);
        }
        let squares: String = cells.iter().map(|&cell| self.square(cell, WASH)).collect();
        format!(r#"<g stroke="{RULE}">{squares}</g>"#)
    }

    pub(super) fn square(&self, cell: Cell, fill: palette::Colour) -> String {
        tile(self.frame.at(cell, 2, 2), (PITCH - 4, PITCH - 4), 5, fill)
    }

    fn seat(&self, cell: Cell, seat: usize, share: Option<f64>) -> String {
        let (colour, at) = (palette::series(seat), |right, down| self.frame.at(cell, right, down));
        let (mut out, ink) = (tile(at(0, 0), (PITCH, PITCH), 6, colour), colour.ink());
        let (crown, number) = match share {
            Some(_) => (at(12, 13), Text::new(seat + 1, at(22, 19), 16).left()),
            None => (at(22, 12), Text::new(seat + 1, at(22, 37), if seat < 999 { 20 } else { 14 })),
        };
        let ((x, y), number) = (crown, number.bold().colour(ink));
        put!(out, r#"<path transform="translate({x} {y})" fill="{ink}" d="{CROWN}"/>{number}"#);
        if let Some(share) = share {
            let decimals = usize::from(share < 0.9995);
            let figure = Text::new(format!("{:.decimals$}", share * 100.0), at(22, 38), 17);
            put!(out, "{}", figure.bold().colour(ink));
        }
        out
    }

    fn discs(&self, chances: &[Chance]) -> String {
        let unit = |length| self.frame.scaled(length);
        let mut ranked = chances.to_vec();
        ranked.sort_by(|a, b| b.share.total_cmp(&a.share));
        let best = ranked.first().map_or(1.0, |best| best.share.max(f64::MIN_POSITIVE));
        let largest = unit(if ranked.len() > 200 { 11 } else { 16 }) as f64;
        let mut out = format!(
            r#"<g fill="{BLUE}" fill-opacity=".75" stroke="{PAPER}" stroke-width="{}">"#,
            unit(1) / 2
        );
        let mut names = String::new();
        for (place, chance) in ranked.iter().enumerate() {
            let (x, y) = self.frame.at(chance.capital, PITCH / 2, PITCH / 2);
            // A capital that never won still shows, as a dot.
            let radius = ((largest * (chance.share / best).sqrt()) as usize).max(unit(3) / 2);
            put!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#);
            if place < NAMED && chance.share > 0.0 {
                let name = Text::new(chance.seat + 1, (x, y + unit(5)), unit(13)).bold();
                put!(names, r#"<g stroke="{PAPER}" stroke-width="{}">{name}</g>{name}"#, unit(3));
            }
        }
        format!(r#"{out}</g><g stroke-linejoin="round">{names}</g>"#)
    }

    /// The whole picture. `key` and its height are in screen units, and go under the board.
    pub(super) fn picture(
        &self,
        title: &str,
        about: &str,
        body: &str,
        key: (&str, usize),
    ) -> String {
        let unit = |length| self.frame.scaled(length);
        let ((across, down), width) = (self.frame.outer(), unit(super::plot::WIDTH));
        let heading = Text::new(shortened(title, 44), (unit(8), unit(22)), unit(16)).left().bold();
        let about = Text::new(about, (unit(8), unit(42)), unit(14)).left().colour(MUTED);
        let board = self.frame.around(body, (width.saturating_sub(across) / 2, unit(52)));
        let (top, scale) = (unit(52) + down, unit(100) as f64 / 100.0);
        let body = format!(
            r#"{heading}{about}{board}<g transform="translate(0 {top})scale({scale})">{}</g>"#,
            key.0
        );
        picture(title, (width.max(across), top + unit(key.1 + 4)), &body)
    }
}
