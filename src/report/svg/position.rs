//! A position, with its state of play above and its empires below.

use std::cmp::Reverse;

use super::frame::Frame;
use super::map::TERRAINS;
use super::markup::{Text, picture, put, tile};
use super::palette::{self, MUTED, RULE};
use super::scene::Scene;
use crate::error::Forfeit;
use crate::game::{Game, Seat};
use crate::record::{Ending, Record};
use crate::report::figures::{capitalised, counted, numbered, seats};

/// The most empires that the key lists.
const LISTED: usize = 12;
/// The width of one entry of the key.
const ENTRY: usize = 240;

/// The position at a record's end: cards with their suits and capitals, or terrain with numbers
/// and imperial borders. A card that lies face down is not in the picture's text either.
///
/// For an earlier position, [truncate](Record::truncate) a copy of the record.
pub fn position(record: &Record) -> String {
    let (game, scene) = (record.position(), Scene::new(record.deal()));
    let (frame, status) = (scene.frame, status(record));
    let unit = |length| frame.scaled(length);
    let width = frame.outer().0.max(unit(ENTRY * 2) + frame.margin()) + unit(12);
    let left = frame.margin();

    let mut out = Text::new(&status, (left, unit(30)), unit(20)).left().bold().to_string();
    put!(out, "{}", Text::new(progress(game), (left, unit(50)), unit(14)).left().colour(MUTED));
    out += &frame.around(&scene.still(game), (0, unit(58)));
    let mut y = unit(62) + frame.outer().1;
    if record.deal().has_terrain() {
        out += &terrain_key(frame, (left, y));
        y += unit(28);
    }
    let (key, height) = empire_key(game, frame, (left, y), (width - left) / unit(ENTRY));
    y += height + unit(14);
    let credit = "A game by Alex Hart, under reconstructed rules. A crown marks a capital.";
    put!(out, "{key}{}", Text::new(credit, (left, y), unit(12)).left().colour(MUTED));
    picture(&status, (width, y + unit(14)), &out)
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

fn terrain_key(frame: Frame, (left, top): (usize, usize)) -> String {
    let unit = |length| frame.scaled(length);
    let mut out = String::new();
    for (place, terrain) in TERRAINS.into_iter().enumerate() {
        let x = left + place * unit(90);
        let swatch = tile((x, top), (unit(16), unit(16)), unit(3), palette::terrain(terrain));
        let name = if place == 3 { "water, worth 0".to_owned() } else { terrain.to_string() };
        let name = Text::new(name, (x + unit(22), top + unit(13)), unit(13)).left();
        put!(out, r#"<g stroke="{RULE}">{swatch}</g>{name}"#);
    }
    out
}

/// Every seat of a small game, or the largest empires of a large one, and the height they take.
fn empire_key(
    game: &Game,
    frame: Frame,
    (left, top): (usize, usize),
    columns: usize,
) -> (String, usize) {
    let unit = |length| frame.scaled(length);
    let mut seats: Vec<Seat> = seats(game).collect();
    if seats.len() > LISTED {
        seats.retain(|&seat| game.is_in(seat));
        seats.sort_by_key(|&seat| Reverse(game.cells(seat)));
    }
    let (mut out, columns) = (String::new(), columns.clamp(1, 4));
    for (place, &seat) in seats.iter().take(LISTED).enumerate() {
        let (x, y) = (left + place % columns * unit(ENTRY), top + place / columns * unit(42));
        let colour = if game.is_in(seat) { palette::series(seat.index()) } else { RULE };
        out += &tile((x, y), (unit(38), unit(32)), unit(6), colour);
        let size = unit(if seat.number() > 999 { 12 } else { 16 });
        let number = Text::new(seat, (x + unit(19), y + unit(21)), size);
        put!(out, "{}", number.bold().colour(colour.ink()));
        let line = |words: String, down| Text::new(words, (x + unit(46), y + unit(down)), unit(14));
        if game.is_in(seat) {
            let cells = counted(game.cells(seat) as u64, "cell");
            let size = format!("{cells}, {}", counted(game.points(seat), "point"));
            let strength = format!("strength {}", game.strength(seat));
            put!(out, "{}{}", line(size, 13).left(), line(strength, 30).left().colour(MUTED));
        } else {
            put!(out, "{}", line("out".to_owned(), 21).left().colour(MUTED));
        }
    }
    let mut height = seats.len().min(LISTED).div_ceil(columns) * unit(42);
    if seats.len() > LISTED {
        let rest = format!("and {} more, none larger", seats.len() - LISTED);
        put!(out, "{}", Text::new(rest, (left, top + height + unit(10)), unit(14)).left());
        height += unit(20);
    }
    (out, height)
}
