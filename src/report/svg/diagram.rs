//! Diagrams of a board without cards: where the seats are, their shares, what each starting cell
//! is worth, and who usually takes each cell.

use std::collections::BTreeMap;

use super::cards::CROWN;
use super::frame::Frame;
use super::map::{area, ground};
use super::markup::{Text, WIDTH, heading, picture, put, rounded_rect};
use super::palette::{self, BLUE, Colour, INK, MUTED, PAPER, RULE, WASH};
use super::plot::percent;
use super::{colouring, position};
use crate::error::Result;
use crate::game::Seat;
use crate::grid::{Board, Cell};
use crate::record::Record;
use crate::report::words::counted;
use crate::rules::Rules;
use crate::setup::{Deal, Dealer, Layout};

/// The side of a square.
const PITCH: usize = 44;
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
struct BoardDiagram<'a> {
    board: &'a Board,
    frame: Frame,
}

impl<'a> BoardDiagram<'a> {
    fn new(board: &'a Board) -> Self {
        Self { board, frame: Frame::new(board, (PITCH, PITCH), DISPLAY_SIZE) }
    }

    fn fits_numbers(&self) -> bool {
        self.board.width().max(self.board.height()) <= MAX_NUMBERED_SIDE
    }

    /// The background: a square for each cell, or one area if they would be too small to see.
    fn ground(&self) -> String {
        let cells = self.board.cells();
        if self.board.width().max(self.board.height()) > 3 * MAX_NUMBERED_SIDE {
            return area(self.frame, cells, WASH);
        }
        let squares: String = cells.iter().map(|&cell| self.square(cell, WASH)).collect();
        format!(r#"<g stroke="{RULE}">{squares}</g>"#)
    }

    fn square(&self, cell: Cell, fill: Colour) -> String {
        rounded_rect(self.frame.at(cell, 2, 2), (PITCH - 4, PITCH - 4), 5, fill)
    }

    /// A capital's square, with a crown, the seat's number and optionally its share.
    fn seat(&self, cell: Cell, seat: usize, colour: Colour, share: Option<f64>) -> String {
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
    fn picture(&self, title: &str, subtitle: &str, body: &str, legend: (&str, usize)) -> String {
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

/// The number of colours in the legend on each side of par.
const LEGEND_STEPS: i32 = 4;

/// A board coloured by `shares`, orange below `par` and blue above. Other cells are crossed out.
pub(crate) fn heat_map(
    title: &str,
    board: &Board,
    shares: &BTreeMap<Cell, f64>,
    par: f64,
) -> String {
    let diagram = BoardDiagram::new(board);
    let max_distance = shares.values().map(|share| (share - par).abs()).fold(par / 100.0, f64::max);
    // Shares lie between 0 and 1, so the scale may reach further on one side of par.
    let (below, above) = (max_distance.min(par), max_distance.min(1.0 - par));
    let colour =
        |share: f64| palette::diverging((share - par) / if share < par { below } else { above });

    let mut body = if diagram.fits_numbers() { String::new() } else { diagram.ground() };
    for &cell in board.cells() {
        let Some(&share) = shares.get(&cell) else {
            if diagram.fits_numbers() {
                body += &crossed(diagram.frame.at(cell, 2, 2), PITCH - 4);
            }
            continue;
        };
        let fill = colour(share);
        body += &diagram.square(cell, fill);
        if diagram.fits_numbers() {
            let number =
                Text::new(format!("{:.0}", share * 100.0), diagram.frame.at(cell, 22, 28), 16);
            put!(body, "{}", number.colour(fill.text_colour()));
        }
    }
    let mut legend = colour_legend([par - below, par, par + above]);
    if shares.len() < board.cells().len() {
        let swatch = if diagram.fits_numbers() {
            crossed((330, 6), 16)
        } else {
            rounded_rect((330, 6), (16, 16), 3, palette::WASH)
        };
        put!(legend, "{swatch}{}", Text::new("no data", (352, 19), 14).left().colour(MUTED));
    }
    diagram.picture(title, "The mean chance of a capital there, in percent", &body, (&legend, 44))
}

/// An empty square with a stroke through it, for a cell without data.
fn crossed((x, y): (usize, usize), side: usize) -> String {
    let (square, run) = (rounded_rect((x, y), (side, side), side / 8, PAPER), side - 6);
    format!(
        r#"<g class="no-data" stroke="{RULE}">{square}<path stroke="{MUTED}" d="M{} {}l-{run} {run}"/></g>"#,
        x + side - 3,
        y + 3
    )
}

/// The colour legend, from the smallest share through par to the largest.
fn colour_legend([min, par, max]: [f64; 3]) -> String {
    let colour =
        |step: i32| -> Colour { palette::diverging(f64::from(step) / f64::from(LEGEND_STEPS)) };
    let mut legend = String::new();
    for (index, step) in (-LEGEND_STEPS..=LEGEND_STEPS).enumerate() {
        legend += &rounded_rect((36 + 30 * index, 6), (30, 16), 0, colour(step));
    }
    let names = [percent(min), format!("par, {}", percent(par)), percent(max)];
    for (name, x) in names.into_iter().zip([51, 171, 291]) {
        put!(legend, "{}", Text::new(name, (x, 39), 14).colour(MUTED));
    }
    legend
}

/// `takers` has each cell's most frequent seat, and the fraction of the games in which it takes it.
pub(crate) fn usual_takers(
    title: &str,
    board: &Board,
    capitals: &[Cell],
    takers: &BTreeMap<Cell, (Seat, f64)>,
) -> String {
    let diagram = BoardDiagram::new(board);
    let mut body = diagram.ground();
    let is_valid = |cell, seat: Seat| board.index(cell).is_some() && seat.index() < capitals.len();
    let takers = takers.iter().filter(|&(&cell, &(seat, _))| is_valid(cell, seat));
    let starts = capitals.iter().enumerate().map(|(seat, &cell)| (cell, Seat::at(seat)));
    let owners = takers.clone().map(|(&cell, &(seat, _))| (cell, seat)).chain(starts);
    let colours = colouring::of_cells(capitals.len(), owners);
    for (&cell, &(seat, rate)) in takers {
        let fill = PAPER.towards(colours[seat.index()], 0.1 + 0.6 * rate);
        body += &diagram.square(cell, fill);
        if diagram.fits_numbers() {
            for (text, y) in [(seat.to_string(), 19), (format!("{:.0}%", rate * 100.0), 36)] {
                let text = Text::new(text, diagram.frame.at(cell, 22, y), 15);
                put!(body, "{}", text.colour(fill.text_colour()));
            }
        }
    }
    for (seat, &capital) in capitals.iter().enumerate() {
        body += &match diagram.fits_numbers() {
            true => diagram.seat(capital, seat, colours[seat], None),
            false => diagram.square(capital, INK),
        };
    }
    let about = match diagram.fits_numbers() {
        true => "The seat that most often annexes it, and how often",
        false => "A colour a seat, darker if more often; capitals black",
    };
    diagram.picture(title, about, &body, ("", 0))
}
