//! One square of a layout, a map or a record: its terrain, and its text.

use std::fmt;
use std::str::FromStr;

use crate::cards::Card;
use crate::error::{Error, Result, bail, error};
use crate::game::Seat;
use crate::limits;
use crate::text::{Decimal, has_digit_groups, quoted, word_enums};

word_enums! {
    /// The picture on a square of a map. It changes nothing in play, but water is always worth 0.
    #[derive(PartialOrd, Ord)]
    #[allow(missing_docs, reason = "the names say it all")]
    pub enum Terrain {
        Snow = "snow",
        Forest = "forest",
        Desert = "desert",
        Water = "water",
    }
}

impl Terrain {
    /// The letter that stands for the terrain in maps and records.
    pub(crate) fn letter(self) -> char {
        ['s', 'f', 'd', 'w'][self as usize]
    }

    /// The terrain of a name or a letter, in either case. `~` is water.
    pub(crate) fn spelled(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "s" | "snow" => Some(Self::Snow),
            "f" | "forest" => Some(Self::Forest),
            "d" | "desert" => Some(Self::Desert),
            "w" | "water" | "sea" | "~" => Some(Self::Water),
            _ => None,
        }
    }
}

/// A square as a file gives it. A layout's seat reads as a bare number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Square {
    /// `#`
    Hole,
    /// `.`: a cell that is yet to be dealt.
    Blank,
    /// `[terrain]card[@seat]`, as in `7`, `KS@1` and `f19@2`.
    Filled { terrain: Option<Terrain>, card: Card, seat: Option<Seat> },
}

/// Whether the text is meant as a square. It may be what other programs write for one: `@` for a
/// wall, or a negative number for an empty square. The parser refuses those with their place.
pub(super) fn is_square(text: &str) -> bool {
    match text.as_bytes() {
        [only] => b".#~wW0123456789@".contains(only),
        _ => text.parse::<Square>().is_ok() || text.parse::<i64>().is_ok_and(i64::is_negative),
    }
}

impl Square {
    /// The number on a square that has nothing else.
    pub(crate) fn bare_number(self) -> Option<u16> {
        match self {
            Self::Filled { terrain: None, card: Card::Number(number), seat: None } => Some(number),
            _ => None,
        }
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "#" => return Ok(Self::Hole),
            "." => return Ok(Self::Blank),
            _ => {}
        }
        let (body, seat) = match text.split_once('@') {
            Some((body, number)) if body.is_empty() || number.is_empty() => {
                return Err(not_a_square(text));
            }
            Some((body, number)) => (body.trim(), Some(number.parse()?)),
            None => (text, None),
        };
        let (terrain, value) = without_terrain(body);
        let card = match terrain {
            Some(Terrain::Water) if value.is_empty() => Card::Number(0),
            _ => card(value).ok_or_else(|| not_a_square(text))??,
        };
        if terrain == Some(Terrain::Water) && card != Card::Number(0) {
            bail!(Setup, "water is always worth 0, not {card}");
        }
        Ok(Self::Filled { terrain, card, seat })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hole => f.write_str("#"),
            Self::Blank => f.write_str("."),
            Self::Filled { terrain, card, seat } => {
                terrain.iter().try_for_each(|terrain| write!(f, "{}", terrain.letter()))?;
                write!(f, "{card}")?;
                seat.iter().try_for_each(|seat| write!(f, "@{seat}"))
            }
        }
    }
}

/// Splits `f7` and `forest:7` into their terrain and their value.
fn without_terrain(text: &str) -> (Option<Terrain>, &str) {
    let end = text.find(|c: char| !c.is_ascii_alphabetic() && c != '~').unwrap_or(text.len());
    // In `fKS` the card's letters follow the terrain's.
    let split = |end| {
        let (name, value) = text.split_at_checked(end)?;
        Some((Some(Terrain::spelled(name)?), value.trim_start_matches([':', ' '])))
    };
    split(end).or_else(|| split(1)).unwrap_or((None, text))
}

/// Parses a value or a card. `None` if the text looks like neither.
fn card(text: &str) -> Option<Result<Card>> {
    let Some(number) = Decimal::parse(text) else { return Card::named(text).map(Ok) };
    // A spreadsheet may save 19 as 19.0 or 19,00, but `1,000` could be one or a thousand.
    if has_digit_groups(text) {
        return Some(Err(error!(Syntax, "{} is ambiguous; write it plainly", quoted(text))));
    }
    let value = number.whole().filter(|_| !text.ends_with(['.', ',', '%']))?;
    // It may be a layout's seat, which can be higher than a value.
    let (values, seats) = (limits::VALUE, limits::SEATS);
    let number = u16::try_from(value).ok().filter(|&number| usize::from(number) <= seats);
    Some(number.map(Card::Number).ok_or_else(|| {
        error!(Limit, "{value} is above the limit of {values} for a value and {seats} for a seat")
    }))
}

fn not_a_square(text: &str) -> Error {
    if Decimal::parse(text.trim_start_matches('-')).is_some() {
        return error!(Syntax, "{} is not a whole number from 0; write # for a hole", quoted(text));
    }
    error!(
        Syntax,
        "{} is not a square: write . for a cell, # for a hole, a seat's number, or a value such \
         as 7, 10H or 19@1",
        quoted(text)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_agrees_with_the_parser() {
        for text in (0..=127).map(|byte| char::from(byte).to_string()) {
            let is_meant = text.parse::<Square>().is_ok() || text == "@";
            assert_eq!(is_square(&text), is_meant, "{text}");
        }
    }

    #[test]
    fn each_spelling_has_one_plain_form() {
        for (text, plain) in [
            ("19.0", "19"),
            ("7,00", "7"),
            ("ks @ 12", "KS@12"),
            ("7d", "7D"),
            ("D7", "d7"),
            ("Forest: 19@2", "f19@2"),
            ("dKS", "dKS"),
            ("~", "w0"),
            ("sea", "w0"),
        ] {
            assert_eq!(text.parse::<Square>().unwrap().to_string(), plain);
            assert_eq!(plain.parse::<Square>().unwrap().to_string(), plain);
        }
        for text in ["", "f", "w3", "1.5", "-1", "1,000", "20001", "19@", "19@0", "1.", "é", "x7"]
        {
            assert!(text.parse::<Square>().is_err(), "{text}");
        }
    }
}
