//! The layers of a drawn position. `html/assets/layers.js` draws the same in a browser.

use super::frame::Frame;
use super::markup::put;
use super::outline::outline;
use super::palette::{Colour, RULE, WASH};
use super::{cards, colouring, map};
use crate::game::{Game, Seat};
use crate::grid::Cell;
use crate::record::Record;
use crate::setup::{Deal, Terrain};

/// The most cells that are drawn as cards.
const MAX_CARDS: usize = 256;
/// The displayed size of a large board.
const DISPLAY_SIZE: usize = 1000;
/// How far inside its cells an empire's border runs, so that neighbours' borders both show.
const INSET: usize = 2;

/// A deal, drawn as cards or as a map.
pub(super) struct Scene<'a> {
    deal: &'a Deal,
    pub(super) frame: Frame,
    is_map: bool,
    /// By seat.
    pub(super) colours: Vec<Colour>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(record: &'a Record) -> Self {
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
    pub(super) fn layers(&self, game: &Game) -> String {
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
