//! Numbers, lists and settings as a person reads them.

use std::collections::BTreeSet;
use std::fmt::Display;

use crate::game::{Game, Seat};
use crate::rules::Rules;
use crate::strength::Strength;

/// The longest list that a sentence names in full.
pub(super) const NAMED: usize = 6;

/// `1,234,567`.
pub(super) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 game`, `2,000 games`.
pub(super) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// `seat 1`, `seats 1 and 3`; of a long list only the beginning.
pub(super) fn numbered(noun: &str, numbers: &[impl Display]) -> String {
    match numbers.len() {
        1 => format!("{noun} {}", numbers[0]),
        0..=NAMED => format!("{noun}s {}", listed(numbers)),
        all => {
            let first = numbers[..NAMED - 1].iter().map(ToString::to_string);
            let rest = counted((all + 1 - NAMED) as u64, "other");
            format!("{noun}s {}", listed(first.chain([rest])))
        }
    }
}

/// The text with its first letter in upper case.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `10/18 (0.56)`, since fractions with different denominators are hard to compare by eye.
pub(super) fn strength(strength: Strength) -> String {
    match strength.denominator() {
        1 => strength.to_string(),
        _ => format!("{strength} ({:.2})", strength.to_f64()),
    }
}

/// Every seat of a game, in seat order.
pub(super) fn seats(game: &Game) -> impl Iterator<Item = Seat> + use<> {
    (0..game.seats()).map(Seat::at)
}

/// A seat and those that border it.
pub(super) fn around(game: &Game, seat: Seat) -> BTreeSet<Seat> {
    let own = game.board().cells().iter().filter(|&&cell| game.owner(cell) == Some(seat));
    let near = own.flat_map(|&cell| game.board().neighbours(cell));
    near.filter_map(|cell| game.owner(cell)).chain([seat]).collect()
}

/// The settings that are not the defaults, and the reminder that all are a reconstruction.
pub(super) fn rules(rules: &Rules) -> String {
    let setting = |(key, value): (&str, String)| match (key, &rules.deck) {
        ("deck", Some(deck)) if deck.len() > 12 => format!("a deck of {} values", deck.len()),
        _ => format!("{key}={value}"),
    };
    match rules.changes() {
        changes if changes.is_empty() => "reconstructed rules (the defaults)".to_owned(),
        changes => format!("reconstructed rules with {}", listed(changes.into_iter().map(setting))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_english() {
        assert_eq!(counted(1_002_030, "game"), "1,002,030 games");
        assert_eq!(numbered("seat", &[3]), "seat 3");
        assert_eq!(numbered("seat", &[1, 2, 4]), "seats 1, 2 and 4");
        assert_eq!(numbered("seat", &[1, 2, 3, 4, 5, 6, 7]), "seats 1, 2, 3, 4, 5 and 2 others");
    }
}
