//! A position, with a status line above and a legend of its empires below.
//!
//! `html/assets/layers.js` draws the same layers in a browser.

use std::cmp::Reverse;

use super::canvas::{BOLD, Canvas, LEFT, Point, RIGHT};
use super::colouring;
use super::frame::{Frame, MARGIN, SQUARE, crown, outline};
use super::palette::{BACK, Colour, INK, MUTED, PAPER, RED, RULE, TERRAINS, WASH};
use crate::cards::{self, Card, Suit};
use crate::game::{Game, Seat};
use crate::grid::Cell;
use crate::record::Record;
use crate::report::words::{counted, seats, status};
use crate::setup::{Deal, Terrain};

/// The most cells that are drawn as cards.
const MAX_CARDS: usize = 256;
/// The size of a card with its margin.
const CARD: Point = (60.0, 76.0);
/// The most empires that the legend lists.
const MAX_LISTED: usize = 12;
/// The size of one entry of the legend.
const ENTRY: Point = (240.0, 42.0);

/// Draws the position at a record's end: cards with their suits, or terrain with values, and the
/// empires with their capitals. The values of face-down cards appear nowhere in the markup.
///
/// For an earlier position, [truncate](Record::truncate) a copy of the record.
pub fn position(record: &Record) -> String {
    let (deal, game, colours) = (record.deal(), record.position(), colouring::of_game(record));
    let is_map = deal.has_terrain() || deal.board().cells().len() > MAX_CARDS;
    let frame = Frame::new(deal.board(), if is_map { SQUARE } else { CARD }, 1.0, 1000.0);
    let (left, width) = (MARGIN.0, frame.size().0.max(2.0 * ENTRY.0 + MARGIN.0) + 12.0);

    let (mut canvas, status) = (Canvas::default(), status(record));
    canvas.text(&status, (left, 23.0), 18.0, INK, &[LEFT, BOLD]);
    canvas.label(progress(game), (left, 45.0), MUTED, &[LEFT]);
    let scene = Scene { deal, game, frame, is_map, colours: &colours };
    frame.draw(&mut canvas, (0.0, 58.0), |canvas| scene.draw(canvas));
    let mut y = 62.0 + frame.size().1;
    if deal.has_terrain() {
        for (x, (terrain, colour)) in (0..).step_by(90).map(f64::from).zip(TERRAINS) {
            let swatch =
                |canvas: &mut Canvas| canvas.rect((left + x, y), (16.0, 16.0), 3.0, colour);
            canvas.group(format_args!(r#"stroke="{RULE}""#), swatch);
            let worth = if terrain == Terrain::Water { ", worth 0" } else { "" };
            canvas.label(format!("{terrain}{worth}"), (left + x + 22.0, y + 8.0), INK, &[LEFT]);
        }
        y += 28.0;
    }
    y = scene.legend(&mut canvas, (left, y), ((width - left) / ENTRY.0) as usize);
    let credit = "A game by Alex Hart, under reconstructed rules. A crown marks a capital.";
    canvas.text(credit, (left, y + 10.0), 12.0, MUTED, &[LEFT]);
    canvas.finish(&status, (width, y + 28.0))
}

fn progress(game: &Game) -> String {
    let (left, all, rounds) = (game.seats_in(), game.seats(), counted(game.round(), "round"));
    match game.moves_played() {
        0 => format!("The start, with {left} empires"),
        moves => {
            format!("After move {moves}, with {rounds} complete and {left} of {all} empires left")
        }
    }
}

struct Scene<'a> {
    deal: &'a Deal,
    game: &'a Game,
    frame: Frame<'a>,
    is_map: bool,
    /// By seat.
    colours: &'a [Colour],
}

impl Scene<'_> {
    fn draw(&self, canvas: &mut Canvas) {
        let Self { deal, game, frame, is_map, colours } = *self;
        frame.ground(canvas, deal);
        canvas.group(format_args!(r#"stroke="{RULE}""#), |canvas| {
            for &cell in game.board().cells().iter().filter(|_| !is_map) {
                canvas.rect(frame.at(cell, 5.0, 5.0), (50.0, 66.0), 6.0, PAPER);
            }
        });
        self.empires(canvas);
        // Water is known to be 0, and on a map a crown takes the place of the number.
        let is_capital = |cell| game.owner(cell).is_some_and(|it| game.capital(it) == Some(cell));
        let is_bare =
            |cell| deal.terrain(cell) == Some(Terrain::Water) || is_map && is_capital(cell);
        let land = game.board().cells().iter().copied().filter(|&cell| !is_bare(cell));
        let (face_up, face_down): (Vec<Cell>, Vec<Cell>) =
            land.partition(|&cell| game.view(&[]).value(cell).is_some());
        self.faces(canvas, &face_up);
        self.backs(canvas, face_down);
        for (seat, &colour) in seats(game).zip(colours) {
            match game.capital(seat) {
                Some(cell) if is_map => frame.capital(canvas, cell, seat, colour),
                Some(cell) => canvas.place(frame.at(cell, 2.0, 54.0), 1.0, |canvas| {
                    let width = 23.0 + 8.0 * seat.to_string().len() as f64;
                    canvas.rect((0.0, 0.0), (width, 20.0), 5.0, colour);
                    crown(canvas, (11.0, 9.0), 1.0, colour.ink());
                    canvas.label(seat, (20.0, 10.0), colour.ink(), &[LEFT, BOLD]);
                }),
                None => {}
            }
        }
    }

    /// A border runs a little inside its empire, so that neighbours' borders both show.
    fn empires(&self, canvas: &mut Canvas) {
        let mut lands = vec![Vec::new(); self.game.seats()];
        for &cell in self.game.board().cells() {
            self.game.owner(cell).into_iter().for_each(|seat| lands[seat.index()].push(cell));
        }
        let (opacity, width) = if self.is_map { (0.42, 4) } else { (0.2, 3) };
        let style = format!(r#"fill-opacity="{opacity}" stroke-width="{width}""#);
        let empires = lands.into_iter().zip(self.colours).filter(|(land, _)| !land.is_empty());
        canvas.group(format_args!(r#"class="empires" stroke-linejoin="round" {style}"#), |it| {
            for (land, colour) in empires {
                let border = outline(land.into_iter(), self.frame.pitch, 2);
                it.add(format_args!(r#"<path fill="{colour}" stroke="{colour}" d="{border}"/>"#));
            }
        });
    }

    fn faces(&self, canvas: &mut Canvas, cells: &[Cell]) {
        let (frame, value) = (self.frame, |cell| self.game.value(cell).unwrap_or_default());
        if !self.is_map {
            for (cell, card) in cells.iter().filter_map(|&at| Some((at, self.deal.card(at)?))) {
                canvas.place(frame.at(cell, 0.0, 0.0), 1.0, |it| face(it, card, value(cell)));
            }
            return;
        }
        // A map can have 262,144 cells, so its numbers inherit all that they can from their row.
        let size = if cells.iter().any(|&cell| value(cell) > 99) { 9.0 } else { 13.0 };
        for row in cells.chunk_by(|a, b| a.row() == b.row()) {
            let y = frame.at(row[0], 0.0, 12.0 + 0.35 * size).1;
            canvas.group(format!(r#"font-size="{size}" transform="translate(0 {y:.1})""#), |it| {
                for &cell in row {
                    let x = frame.at(cell, 12.0, 0.0).0;
                    it.add(format_args!(r#"<text x="{x}">{}</text>"#, value(cell)));
                }
            });
        }
    }

    /// One pattern over all face-down cells. Its id names its size, so pictures can share a page.
    fn backs(&self, canvas: &mut Canvas, cells: Vec<Cell>) {
        let (width, height) = self.frame.pitch;
        let size = format!(r#"width="{width}" height="{height}" patternUnits="userSpaceOnUse""#);
        canvas.add(format_args!(r#"<pattern id="kings-back-{width}" {size}>"#));
        if self.is_map {
            canvas.rect((3.0, 5.0), (18.0, 14.0), 3.0, BACK.towards(WASH, 0.55));
        } else {
            canvas.rect((5.0, 5.0), (50.0, 66.0), 6.0, BACK);
            canvas.add(format_args!(r#"<path fill="none" stroke="{RULE}" d="{ORNAMENT}"/>"#));
        }
        canvas.add("</pattern>");
        let area = outline(cells.into_iter(), self.frame.pitch, 0);
        canvas.path(&area, format_args!("url(#kings-back-{width})"));
    }

    /// Lists every seat, or in a large game the largest empires. Returns where the list ends.
    fn legend(&self, canvas: &mut Canvas, (left, mut top): Point, columns: usize) -> f64 {
        let (game, mut seats) = (self.game, seats(self.game).collect::<Vec<Seat>>());
        if seats.len() > MAX_LISTED {
            seats.retain(|&seat| game.is_in(seat));
            seats.sort_by_key(|&seat| Reverse(game.cells(seat)));
        }
        for row in seats[..seats.len().min(MAX_LISTED)].chunks(columns) {
            for (column, &seat) in row.iter().enumerate() {
                let at = (left + column as f64 * ENTRY.0, top);
                canvas.place(at, 1.0, |canvas| self.entry(canvas, seat));
            }
            top += ENTRY.1;
        }
        if seats.len() > MAX_LISTED {
            let rest = format!("and {} more, none larger", seats.len() - MAX_LISTED);
            canvas.label(rest, (left, top + 5.0), INK, &[LEFT]);
            top += 20.0;
        }
        top
    }

    fn entry(&self, canvas: &mut Canvas, seat: Seat) {
        let game = self.game;
        let colour = if game.is_in(seat) { self.colours[seat.index()] } else { RULE };
        canvas.rect((0.0, 0.0), (38.0, 32.0), 6.0, colour);
        let size = if seat.number() > 999 { 12.0 } else { 16.0 };
        canvas.text(seat, (19.0, 16.0), size, colour.ink(), &[BOLD]);
        if !game.is_in(seat) {
            return canvas.label("out", (46.0, 16.0), MUTED, &[LEFT]);
        }
        let (cells, points) = (counted(game.cells(seat) as u64, "cell"), game.points(seat));
        canvas.label(format!("{cells}, {}", counted(points, "point")), (46.0, 8.0), INK, &[LEFT]);
        canvas.label(format!("strength {}", game.strength(seat)), (46.0, 25.0), MUTED, &[LEFT]);
    }
}

// Suits are paths around the origin, because fonts vary and some draw them as emoji.
const SPADE: &str = "M0-10C3-5 9-2 9 3A4.2 4.2 0 0 1 1.2 4.8Q1.5 8.5 4 10H-4Q-1.5 8.5-1.2 \
                     4.8A4.2 4.2 0 0 1-9 3C-9-2-3-5 0-10z";
const HEART: &str = "M0 10C-3 5-9.5 1-9.5-4A4.8 4.8 0 0 1 0-5A4.8 4.8 0 0 1 9.5-4C9.5 1 3 5 0 10z";
const CLUB: &str = "M-2.8-2A4.5 4.5 0 1 1 2.8-2A4.5 4.5 0 1 1 1.1 4Q1.3 8.5 4 10H-4Q-1.3 \
                    8.5-1.1 4A4.5 4.5 0 1 1-2.8-2z";
const DIAMOND: &str = "M0-10.5Q3.5-4.5 8 0Q3.5 4.5 0 10.5Q-3.5 4.5-8 0Q-3.5-4.5 0-10.5z";
const STAR: &str = "M0-10L2.7-3.2 10-2.8 4.3 1.9 6.2 9 0 5-6.2 9-4.3 1.9-10-2.8-2.7-3.2z";
/// The lines on the back of a card.
const ORNAMENT: &str = "M9 9h42v58H9zM30 20l12 18-12 18-12-18zm0 9l6 9-6 9-6-9z";

/// A card's rank and suit, and its value if that differs from the rank.
fn face(canvas: &mut Canvas, card: Card, value: u16) {
    let symbol = |suit| match suit {
        Suit::Spades => SPADE,
        Suit::Hearts => HEART,
        Suit::Clubs => CLUB,
        Suit::Diamonds => DIAMOND,
    };
    let (name, size, symbol, colour) = match card {
        Card::Suited(rank, suit) => (rank.to_string(), 21.0, symbol(suit), suit.colour()),
        Card::Joker(colour) => ("Jkr".to_owned(), 16.0, STAR, colour),
        Card::Number(number) => {
            let size = if number > 99 { 18.0 } else { 24.0 };
            return canvas.text(number, (30.0, 30.0), size, INK, &[BOLD]);
        }
    };
    let ink = if colour == cards::Colour::Red { RED } else { INK };
    canvas.text(&name, (10.0, 19.5), size, ink, &[LEFT, BOLD]);
    canvas.place((30.0, 42.0), 1.0, |canvas| canvas.path(symbol, ink));
    if name != value.to_string() {
        canvas.label(value, (52.0, 61.0), MUTED, &[RIGHT]);
    }
}
