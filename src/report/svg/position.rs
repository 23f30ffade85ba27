//! A position, with a status line above and a legend of its empires below.
//!
//! `html/assets/layers.js` draws the same layers in a browser.

use std::cmp::Reverse;

use super::frame::{Frame, outline};
use super::map::{self, TERRAINS};
use super::markup::{Text, picture, put, rounded_rect};
use super::palette::{self, Colour, MUTED, RULE, WASH};
use super::{cards, colouring};
use crate::error::Forfeit;
use crate::game::{Game, Seat};
use crate::grid::Cell;
use crate::record::{Ending, Record};
use crate::report::words::{capitalised, counted, numbered, seats};
use crate::setup::{Deal, Terrain};

/// The most empires that the legend lists.
const MAX_LISTED: usize = 12;
/// The width of one entry of the legend.
const ENTRY_WIDTH: usize = 240;

/// Draws the position at a record's end: cards with their suits, or terrain with values, and the
/// empires with their capitals. The values of face-down cards appear nowhere in the markup.
///
/// For an earlier position, [truncate](Record::truncate) a copy of the record.
pub fn position(record: &Record) -> String {
    let (game, scene) = (record.position(), Scene::new(record));
    let (frame, status) = (scene.frame, status(record));
    let scaled = |length| frame.scaled(length);
    let width = frame.outer_size().0.max(scaled(ENTRY_WIDTH * 2) + frame.margin()) + scaled(12);
    let left = frame.margin();

    let mut out = Text::new(&status, (left, scaled(30)), scaled(20)).left().bold().to_string();
    put!(out, "{}", Text::new(progress(game), (left, scaled(50)), scaled(14)).left().colour(MUTED));
    out += &frame.with_labels(&scene.layers(game), (0, scaled(58)));
    let mut y = scaled(62) + frame.outer_size().1;
    if record.deal().has_terrain() {
        out += &terrain_legend(frame, (left, y));
        y += scaled(28);
    }
    let (legend, height) =
        empire_legend(game, &scene, (left, y), (width - left) / scaled(ENTRY_WIDTH));
    y += height + scaled(14);
    let credit = "A game by Alex Hart, under reconstructed rules. A crown marks a capital.";
    put!(out, "{legend}{}", Text::new(credit, (left, y), scaled(12)).left().colour(MUTED));
    picture(&status, (width, y + scaled(14)), &out)
}

/// Who is to move at a record's end, or how the game ended.
pub(crate) fn status(record: &Record) -> String {
    let game = record.position();
    if let Some(Ending::Forfeit { seat, cause }) = record.ending() {
        let cause = match cause {
            Forfeit::Timeout => "ran out of time",
            Forfeit::Crash => "crashed",
            Forfeit::Illegal => "made an illegal move",
        };
        return format!("Seat {seat} forfeits: it {cause}");
    }
    if let Some(seat) = game.to_move() {
        return format!("Seat {seat} to move");
    }
    let sides = game.winners();
    let winners: Vec<Seat> = seats(game).filter(|&seat| sides.contains(&game.side(seat))).collect();
    let verb = match (sides.len(), winners.len()) {
        (1, 1) => "wins",
        (1, _) => "win",
        _ => "tie",
    };
    capitalised(&format!("{} {verb}", numbered("seat", &winners)))
}

fn progress(game: &Game) -> String {
    let left = seats(game).filter(|&seat| game.is_in(seat)).count();
    match game.moves_played() {
        0 => format!("The start, with {left} empires"),
        moves => format!(
            "After move {moves}, with {} complete and {left} of {} empires left",
            counted(game.round(), "round"),
            game.seats()
        ),
    }
}

fn terrain_legend(frame: Frame, (left, top): (usize, usize)) -> String {
    let scaled = |length| frame.scaled(length);
    let mut out = String::new();
    for (index, terrain) in TERRAINS.into_iter().enumerate() {
        let x = left + index * scaled(90);
        let swatch =
            rounded_rect((x, top), (scaled(16), scaled(16)), scaled(3), palette::terrain(terrain));
        let name = if index == 3 { "water, worth 0".to_owned() } else { terrain.to_string() };
        let name = Text::new(name, (x + scaled(22), top + scaled(13)), scaled(13)).left();
        put!(out, r#"<g stroke="{RULE}">{swatch}</g>{name}"#);
    }
    out
}

/// The legend and its height. It lists every seat, or in a large game the largest empires.
fn empire_legend(
    game: &Game,
    scene: &Scene,
    (left, top): (usize, usize),
    columns: usize,
) -> (String, usize) {
    let scaled = |length| scene.frame.scaled(length);
    let mut seats: Vec<Seat> = seats(game).collect();
    if seats.len() > MAX_LISTED {
        seats.retain(|&seat| game.is_in(seat));
        seats.sort_by_key(|&seat| Reverse(game.cells(seat)));
    }
    let (mut out, columns) = (String::new(), columns.clamp(1, 4));
    for (index, &seat) in seats.iter().take(MAX_LISTED).enumerate() {
        let (x, y) =
            (left + index % columns * scaled(ENTRY_WIDTH), top + index / columns * scaled(42));
        let colour = if game.is_in(seat) { scene.colours[seat.index()] } else { RULE };
        out += &rounded_rect((x, y), (scaled(38), scaled(32)), scaled(6), colour);
        let size = scaled(if seat.number() > 999 { 12 } else { 16 });
        let number = Text::new(seat, (x + scaled(19), y + scaled(21)), size);
        put!(out, "{}", number.bold().colour(colour.text_colour()));
        let line =
            |words: String, down| Text::new(words, (x + scaled(46), y + scaled(down)), scaled(14));
        if game.is_in(seat) {
            let cells = counted(game.cells(seat) as u64, "cell");
            let size = format!("{cells}, {}", counted(game.points(seat), "point"));
            let strength = format!("strength {}", game.strength(seat));
            put!(out, "{}{}", line(size, 13).left(), line(strength, 30).left().colour(MUTED));
        } else {
            put!(out, "{}", line("out".to_owned(), 21).left().colour(MUTED));
        }
    }
    let mut height = seats.len().min(MAX_LISTED).div_ceil(columns) * scaled(42);
    if seats.len() > MAX_LISTED {
        let rest = format!("and {} more, none larger", seats.len() - MAX_LISTED);
        put!(out, "{}", Text::new(rest, (left, top + height + scaled(10)), scaled(14)).left());
        height += scaled(20);
    }
    (out, height)
}

/// The most cells that are drawn as cards.
const MAX_CARDS: usize = 256;
/// The displayed size of a large board.
const DISPLAY_SIZE: usize = 1000;
/// How far inside its cells an empire's border runs, so that neighbours' borders both show.
const INSET: usize = 2;

/// A deal, drawn as cards or as a map.
struct Scene<'a> {
    deal: &'a Deal,
    frame: Frame,
    is_map: bool,
    /// By seat.
    colours: Vec<Colour>,
}

impl<'a> Scene<'a> {
    fn new(record: &'a Record) -> Self {
        let deal = record.deal();
        let is_map = deal.has_terrain() || deal.board().cells().len() > MAX_CARDS;
        let pitch = if is_map { map::PITCH } else { cards::PITCH };
        let frame = Frame::new(deal.board(), pitch, DISPLAY_SIZE);
        Self { deal, frame, is_map, colours: colouring::of_game(record) }
    }

    /// The cells that lie face up, or face down. Water is neither: it is known to be 0, and
    /// coasts are clearer if nothing is drawn on it.
    fn cells(&self, game: &Game, face_up: bool) -> Vec<Cell> {
        let all = game.board().cells().iter().copied();
        all.filter(|&cell| self.deal.terrain(cell) != Some(Terrain::Water))
            .filter(|&cell| game.view(&[]).value(cell).is_some() == face_up)
            .collect()
    }

    /// The board in one position. The markup holds no face-down value.
    fn layers(&self, game: &Game) -> String {
        let faces = self.faces(game, &self.cells(game, true));
        let backs = self.backs(&self.cells(game, false));
        [self.ground(), self.empires(game), faces, backs, self.capitals(game)].join("\n")
    }

    fn ground(&self) -> String {
        if self.is_map {
            return map::ground(self.frame, self.deal);
        }
        let cells = self.deal.board().cells();
        let blanks: String = cells.iter().map(|&cell| cards::blank(self.frame, cell)).collect();
        format!(r#"{}<g stroke="{RULE}">{blanks}</g>"#, map::area(self.frame, cells, WASH))
    }

    fn empires(&self, game: &Game) -> String {
        let mut lands = vec![Vec::new(); game.seats()];
        for &cell in game.board().cells() {
            if let Some(seat) = game.owner(cell) {
                lands[seat.index()].push(cell);
            }
        }
        let (opacity, width) = if self.is_map { (".42", 4) } else { (".2", 3) };
        let mut out = format!(
            r#"<g class="empires" fill-opacity="{opacity}" stroke-width="{width}" stroke-linejoin="round">"#
        );
        for (seat, land) in lands.iter().enumerate().filter(|(_, land)| !land.is_empty()) {
            let colour = self.colours[seat];
            let border = outline(land, self.frame.pitch, INSET);
            put!(out, r#"<path fill="{colour}" stroke="{colour}" d="{border}"/>"#);
        }
        out + "</g>"
    }

    fn faces(&self, game: &Game, cells: &[Cell]) -> String {
        let values = cells.iter().filter_map(|&cell| Some((cell, game.value(cell)?)));
        let faces = if self.is_map {
            map::numbers(self.frame, &values.collect::<Vec<_>>())
        } else {
            let face =
                |(cell, value)| Some(cards::face(self.frame, cell, self.deal.card(cell)?, value));
            values.filter_map(face).collect()
        };
        format!(r#"<g class="faces">{faces}</g>"#)
    }

    /// One pattern over all face-down cells. Several pictures on a page may define the same id,
    /// which is harmless because the patterns are identical.
    fn backs(&self, cells: &[Cell]) -> String {
        if cells.is_empty() {
            return String::new();
        }
        let (name, back) = if self.is_map { ("map", map::back()) } else { ("card", cards::back()) };
        let (width, height) = self.frame.pitch;
        format!(
            "<pattern id=\"kings-{name}-back\" width=\"{width}\" height=\"{height}\" \
             patternUnits=\"userSpaceOnUse\">{back}</pattern>\
             <path class=\"backs\" fill=\"url(#kings-{name}-back)\" d=\"{}\"/>",
            outline(cells, self.frame.pitch, 0)
        )
    }

    fn capitals(&self, game: &Game) -> String {
        let draw = if self.is_map { map::capital } else { cards::capital };
        let mut out = String::from(r#"<g class="capitals">"#);
        for seat in (0..game.seats()).map(Seat::at) {
            if let Some(cell) = game.capital(seat) {
                put!(
                    out,
                    "<g>{}</g>",
                    draw(self.frame, cell, seat.number(), self.colours[seat.index()])
                );
            }
        }
        out + "</g>"
    }
}
