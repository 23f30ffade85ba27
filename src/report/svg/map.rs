//! Maps: terrain and values, in compact markup because a map can have 262,144 cells.

use super::cards::CROWN;
use super::frame::{Frame, outline};
use super::markup::{Text, put, rounded_rect};
use super::palette::{self, BACK, Colour, MUTED, WASH};
use crate::grid::Cell;
use crate::setup::{Deal, Terrain};

pub(super) const PITCH: (usize, usize) = (24, 24);
pub(super) const TERRAINS: [Terrain; 4] =
    [Terrain::Snow, Terrain::Forest, Terrain::Desert, Terrain::Water];

/// Fills a set of cells with one colour.
pub(super) fn area(frame: Frame, cells: &[Cell], fill: Colour) -> String {
    format!(r#"<path fill="{fill}" d="{}"/>"#, outline(cells, frame.pitch, 0))
}

/// The terrain with its coasts, or plain ground where there is none.
pub(super) fn ground(frame: Frame, deal: &Deal) -> String {
    let cells = deal.board().cells();
    let cells_where = |is: &dyn Fn(Terrain) -> bool| -> Vec<Cell> {
        cells.iter().copied().filter(|&cell| deal.terrain(cell).is_some_and(is)).collect()
    };
    let mut out = area(frame, cells, WASH);
    for terrain in TERRAINS {
        out += &area(frame, &cells_where(&|found| found == terrain), palette::terrain(terrain));
    }
    let coast = outline(&cells_where(&|found| found != Terrain::Water), frame.pitch, 0);
    put!(out, r#"<path fill="none" stroke="{MUTED}" stroke-opacity=".4" d="{coast}"/>"#);
    out
}

/// Prints `values`, which are in reading order, on their cells. Each row is one SVG group.
pub(super) fn numbers(frame: Frame, values: &[(Cell, u16)]) -> String {
    let size = if values.iter().any(|&(_, value)| value > 99) { 9 } else { 13 };
    let mut out = format!(r#"<g font-size="{size}">"#);
    for row in values.chunk_by(|a, b| a.0.row() == b.0.row()) {
        put!(out, "\n<g transform=\"translate(12 {})\">", frame.at(row[0].0, 0, 12 + size / 3).1);
        for &(cell, value) in row {
            put!(out, r#"<text x="{}">{value}</text>"#, frame.at(cell, 0, 0).0);
        }
        out += "</g>";
    }
    out + "</g>"
}

/// The cover of a face-down value, for use as a pattern. The terrain shows around it.
pub(super) fn back() -> String {
    rounded_rect((3, 5), (18, 14), 3, BACK.towards(WASH, 0.55))
}

/// A capital's square, with a crown and the seat's number in place of its value.
pub(super) fn capital(frame: Frame, cell: Cell, number: usize, colour: Colour) -> String {
    let (ink, (x, y)) = (colour.text_colour(), frame.at(cell, 12, 6));
    let size = [12, 12, 12, 9, 7][number.ilog10().min(4) as usize];
    format!(
        r#"{}<path transform="translate({x} {y})scale(.8)" fill="{ink}" d="{CROWN}"/>{}"#,
        rounded_rect(frame.at(cell, 0, 0), PITCH, 5, colour),
        Text::new(number, frame.at(cell, 12, 21), size).bold().colour(ink),
    )
}
