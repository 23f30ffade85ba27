//! Diagrams of a board without cards: where the seats are, their shares, what each starting cell
//! is worth, and who usually takes each cell.

use std::collections::BTreeMap;

use super::canvas::{BOLD, Canvas, LEFT, Point, WIDTH};
use super::frame::{Frame, SQUARE, crown, outline};
use super::palette::{self, BLUE, Colour, INK, MUTED, PAPER, RULE, WASH};
use super::{colouring, position};
use crate::error::Result;
use crate::game::Seat;
use crate::grid::{Board, Cell};
use crate::record::Record;
use crate::report::percent::percent;
use crate::report::words::{counted, fixed};
use crate::rules::Rules;
use crate::setup::{Deal, Dealer, Layout};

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
    let mut diagram = Diagram::new(board, None);
    for (cell, seat) in by_seat(&capitals) {
        diagram.frame.capital(&mut diagram.squares, cell, seat, palette::series(seat.index()));
    }
    let cells = counted(board.cells().len() as u64, "cell");
    Ok(diagram.finish(layout.name(), &format!("{cells}, {seats}")))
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
pub(crate) fn chances(title: &str, board: &Board, map: Option<&Deal>, all: &[Chance]) -> String {
    let mut diagram = Diagram::new(board, map);
    if !diagram.fits_numbers {
        diagram.discs(all.to_vec());
        return diagram.finish(title, "A disc's area is its chance; the best are numbered");
    }
    for &Chance { seat, capital, share } in all {
        let (colour, decimals) = (palette::series(seat), usize::from(share < 0.9995));
        diagram.squares.place(diagram.frame.at(capital, 0.0, 0.0), 1.0, |canvas| {
            canvas.rect((0.0, 0.0), SQUARE, 3.0, colour);
            crown(canvas, (6.5, 7.0), 0.55, colour.ink());
            canvas.text(seat + 1, (12.0, 7.0), 9.0, colour.ink(), &[LEFT, BOLD]);
            let share = fixed(share * 100.0, decimals);
            canvas.text(share, (12.0, 17.5), 9.5, colour.ink(), &[BOLD]);
        });
    }
    diagram.finish(title, "Each capital, with its seat and its chance in percent")
}

/// A board coloured by `shares`, orange below `par` and blue above. Other cells are crossed out.
pub(crate) fn heat_map(
    title: &str,
    board: &Board,
    shares: &BTreeMap<Cell, f64>,
    par: f64,
) -> String {
    let mut diagram = Diagram::new(board, None);
    let max_distance = shares.values().map(|share| (share - par).abs()).fold(par / 100.0, f64::max);
    // Shares lie between 0 and 1, so the scale may reach further on one side of par.
    let (below, above) = (max_distance.min(par), max_distance.min(1.0 - par));
    for &cell in board.cells() {
        let Some(&share) = shares.get(&cell) else {
            crossed(&mut diagram.squares, diagram.frame.at(cell, 1.0, 1.0), 22.0);
            continue;
        };
        let fill = palette::diverging((share - par) / if share < par { below } else { above });
        diagram.square(cell, fill, &[fixed(share * 100.0, 0)]);
    }
    let (mut canvas, top) = diagram.framed();
    for step in (-4..=4).map(f64::from) {
        canvas.rect((156.0 + 30.0 * step, top), (30.0, 16.0), 0.0, palette::diverging(step / 4.0));
    }
    let names = [percent(par - below), format!("par, {}", percent(par)), percent(par + above)];
    for (name, x) in names.into_iter().zip([51.0, 171.0, 291.0]) {
        canvas.label(name, (x, top + 28.0), MUTED, &[]);
    }
    if shares.len() < board.cells().len() {
        crossed(&mut canvas, (330.0, top), 16.0);
        canvas.label("no data", (352.0, top + 8.0), MUTED, &[LEFT]);
    }
    canvas.titled(title, "The mean chance of a capital there, in percent", top + 42.0)
}

/// The stroke through a square without data.
fn crossed(canvas: &mut Canvas, (x, y): Point, side: f64) {
    canvas.group(r#"class="no-data""#, |canvas| {
        canvas.rect((x, y), (side, side), 2.5, WASH);
        canvas.line((x + side - 3.0, y + 3.0), (x + 3.0, y + side - 3.0), RULE, 1);
    });
}

/// `takers` has each cell's most frequent seat, and the fraction of the games in which it takes it.
pub(crate) fn usual_takers(
    title: &str,
    board: &Board,
    capitals: &[Cell],
    takers: &BTreeMap<Cell, (Seat, f64)>,
) -> String {
    let mut diagram = Diagram::new(board, None);
    let is_valid = |cell, seat: Seat| board.index(cell).is_some() && seat.index() < capitals.len();
    let takers = takers.iter().filter(|&(&cell, &(seat, _))| is_valid(cell, seat));
    let owners = takers.clone().map(|(&cell, &(seat, _))| (cell, seat)).chain(by_seat(capitals));
    let colours = colouring::of_cells(capitals.len(), owners);
    for (&cell, &(seat, rate)) in takers {
        let fill = PAPER.towards(colours[seat.index()], 0.1 + 0.6 * rate);
        diagram.square(cell, fill, &[seat.to_string(), fixed(rate * 100.0, 0) + "%"]);
    }
    if !diagram.fits_numbers {
        capitals.iter().for_each(|&cell| diagram.square(cell, INK, &[]));
        return diagram.finish(title, "A colour a seat, darker if more often; capitals black");
    }
    for (cell, seat) in by_seat(capitals) {
        diagram.frame.capital(&mut diagram.squares, cell, seat, colours[seat.index()]);
    }
    diagram.finish(title, "The seat that most often annexes it, and how often")
}

fn by_seat(capitals: &[Cell]) -> impl Iterator<Item = (Cell, Seat)> {
    capitals.iter().copied().zip((0..).map(Seat::at))
}

/// A board as plain squares, at the width of a plot.
struct Diagram<'a> {
    frame: Frame<'a>,
    squares: Canvas,
    fits_numbers: bool,
}

impl<'a> Diagram<'a> {
    /// The background is the map's terrain, or a square for each cell, or one area if those would
    /// be too small to see.
    fn new(board: &'a Board, map: Option<&Deal>) -> Self {
        let (frame, mut squares) = (Frame::new(board, SQUARE, 1.85, 380.0), Canvas::default());
        let (side, cells) = (board.width().max(board.height()), board.cells().iter().copied());
        match map {
            Some(deal) => frame.ground(&mut squares, deal),
            None if side > 3 * MAX_NUMBERED_SIDE => squares.path(&outline(cells, SQUARE, 0), WASH),
            None => squares.group(format_args!(r#"stroke="{RULE}" stroke-width=".5""#), |it| {
                cells.for_each(|cell| it.rect(frame.at(cell, 1.0, 1.0), (22.0, 22.0), 2.5, WASH));
            }),
        }
        Self { frame, squares, fits_numbers: side <= MAX_NUMBERED_SIDE }
    }

    /// Fills a square, and writes one or two lines on it if they fit.
    fn square(&mut self, cell: Cell, fill: Colour, lines: &[String]) {
        self.squares.rect(self.frame.at(cell, 1.0, 1.0), (22.0, 22.0), 2.5, fill);
        for (index, line) in lines.iter().enumerate().filter(|_| self.fits_numbers) {
            let down = 12.0 + 9.0 * (index as f64 - (lines.len() - 1) as f64 / 2.0);
            self.squares.text(line, self.frame.at(cell, 12.0, down), 8.5, fill.ink(), &[]);
        }
    }

    /// A disc on each capital, with an area proportional to its share.
    fn discs(&mut self, mut ranked: Vec<Chance>) {
        ranked.sort_by(|a, b| b.share.total_cmp(&a.share));
        let best = ranked.first().map_or(1.0, |best| best.share.max(f64::MIN_POSITIVE));
        let largest = if ranked.len() > 200 { 11.0 } else { 16.0 };
        let (frame, pixel) = (self.frame, 1.0 / self.frame.scale);
        let centre = |chance: &Chance| frame.at(chance.capital, 12.0, 12.0);
        let halo = |width: f64| format!(r#"stroke="{PAPER}" stroke-width="{:.1}""#, width * pixel);
        self.squares.group(halo(0.5) + r#" fill-opacity=".75""#, |canvas| {
            for chance in &ranked {
                // A capital that never won still shows, as a dot.
                let radius = (largest * (chance.share / best).sqrt()).max(1.5);
                canvas.circle(centre(chance), radius * pixel, BLUE);
            }
        });
        self.squares.group(halo(3.0) + r#" stroke-linejoin="round" paint-order="stroke""#, |it| {
            for chance in ranked.iter().take(MAX_LABELLED).filter(|chance| chance.share > 0.0) {
                it.text(chance.seat + 1, centre(chance), (13.0 * pixel).ceil(), INK, &[BOLD]);
            }
        });
    }

    /// The board with its labels, and its height.
    fn framed(self) -> (Canvas, f64) {
        let (mut canvas, (width, height)) = (Canvas::default(), self.frame.size());
        self.frame.draw(&mut canvas, ((WIDTH - width) / 2.0, 0.0), |it| it.add(self.squares.0));
        (canvas, height)
    }

    fn finish(self, title: &str, subtitle: &str) -> String {
        let (canvas, height) = self.framed();
        canvas.titled(title, subtitle, height)
    }
}
