//! Playing cards. Suit symbols are paths, because fonts vary and some draw them as emoji.

use super::frame::Frame;
use super::markup::{Text, put, rounded_rect};
use super::palette::{self, BACK, INK, MUTED, PAPER, RED, RULE};
use crate::cards::{Card, Colour, Suit};
use crate::grid::Cell;

/// The width and height of a card with its margin.
pub(super) const PITCH: (usize, usize) = (60, 76);
const GAP: usize = 5;
const SIZE: (usize, usize) = (PITCH.0 - 2 * GAP, PITCH.1 - 2 * GAP);

// Each symbol is about 20 pixels wide and centred on the origin.
const SPADE: &str = "M0-10C3-5 9-2 9 3A4.2 4.2 0 0 1 1.2 4.8Q1.5 8.5 4 10H-4Q-1.5 8.5-1.2 \
                     4.8A4.2 4.2 0 0 1-9 3C-9-2-3-5 0-10z";
const HEART: &str = "M0 10C-3 5-9.5 1-9.5-4A4.8 4.8 0 0 1 0-5A4.8 4.8 0 0 1 9.5-4C9.5 1 3 5 0 10z";
const CLUB: &str = "M-2.8-2A4.5 4.5 0 1 1 2.8-2A4.5 4.5 0 1 1 1.1 4Q1.3 8.5 4 10H-4Q-1.3 \
                    8.5-1.1 4A4.5 4.5 0 1 1-2.8-2z";
const DIAMOND: &str = "M0-10.5Q3.5-4.5 8 0Q3.5 4.5 0 10.5Q-3.5 4.5-8 0Q-3.5-4.5 0-10.5z";
const STAR: &str = "M0-10L2.7-3.2 10-2.8 4.3 1.9 6.2 9 0 5-6.2 9-4.3 1.9-10-2.8-2.7-3.2z";
pub(super) const CROWN: &str = "M-6 4L-7-3-3 0 0-5 3 0 7-3 6 4z";

/// A card without its face.
pub(super) fn blank(frame: Frame, cell: Cell) -> String {
    rounded_rect(frame.at(cell, GAP, GAP), SIZE, 6, PAPER)
}

/// A card's rank and suit, and its value if that differs from the rank.
pub(super) fn face(frame: Frame, cell: Cell, card: Card, value: u16) -> String {
    let (name, symbol, colour) = match card {
        Card::Suited(rank, suit) => (rank.to_string(), symbol(suit), suit.colour()),
        Card::Joker(colour) => ("Jkr".to_owned(), STAR, colour),
        Card::Number(number) => {
            let size = if number > 99 { 18 } else { 24 };
            return Text::new(number, frame.at(cell, 30, 38), size).bold().to_string();
        }
    };
    let ink = if colour == Colour::Red { RED } else { INK };
    let (baseline, size) = if matches!(card, Card::Joker(_)) { (25, 16) } else { (27, 21) };
    let rank = Text::new(&name, frame.at(cell, 10, baseline), size);
    let mut out = rank.left().bold().colour(ink).to_string();
    let (x, y) = frame.at(cell, 30, 42);
    put!(out, r#"<path transform="translate({x} {y})" fill="{ink}" d="{symbol}"/>"#);
    if name != value.to_string() {
        put!(out, "{}", Text::new(value, frame.at(cell, 52, 66), 14).right().colour(MUTED));
    }
    out
}

fn symbol(suit: Suit) -> &'static str {
    match suit {
        Suit::Spades => SPADE,
        Suit::Hearts => HEART,
        Suit::Clubs => CLUB,
        Suit::Diamonds => DIAMOND,
    }
}

/// The back of a card at the origin, for use as a repeating pattern.
pub(super) fn back() -> String {
    let (x, y) = (PITCH.0 / 2, PITCH.1 / 2);
    format!(
        r#"{}<g fill="none" stroke="{RULE}"><rect x="{}" y="{}" width="{}" height="{}" rx="3"/><path d="M{x} {}l12 18-12 18-12-18zm0 9l6 9-6 9-6-9z"/></g>"#,
        rounded_rect((GAP, GAP), SIZE, 6, BACK),
        GAP + 4,
        GAP + 4,
        SIZE.0 - 8,
        SIZE.1 - 8,
        y - 18,
    )
}

/// A tag on the lower left corner of a capital's card, with a crown and the seat's number.
pub(super) fn capital(frame: Frame, cell: Cell, number: usize, colour: palette::Colour) -> String {
    let (ink, digits) = (colour.text_colour(), number.to_string().len());
    let (x, y) = frame.at(cell, 13, 63);
    format!(
        r#"{}<path transform="translate({x} {y})" fill="{ink}" d="{CROWN}"/>{}"#,
        rounded_rect(frame.at(cell, 2, 54), (23 + 8 * digits, 20), 5, colour),
        Text::new(number, frame.at(cell, 22, 69), 14).left().bold().colour(ink),
    )
}
