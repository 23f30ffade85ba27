//! A position, with a status line above and a legend of its empires below.

use std::cmp::Reverse;

use super::frame::Frame;
use super::map::TERRAINS;
use super::markup::{Text, picture, put, rounded_rect};
use super::palette::{self, MUTED, RULE};
use super::scene::Scene;
use crate::error::Forfeit;
use crate::game::{Game, Seat};
use crate::record::{Ending, Record};
use crate::report::words::{capitalised, counted, numbered, seats};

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
