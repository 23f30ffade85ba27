//! Numbers, lists and settings as a person reads them.

use std::fmt::Display;

use super::escape::printable;
use crate::error::Forfeit;
use crate::game::{Game, Seat};
use crate::grid::Cell;
use crate::record::{Ending, Record};
use crate::rules::{Rules, Winner};
use crate::setup::Deal;
use crate::strength::Strength;

/// The longest list that a sentence names in full.
pub(super) const MAX_LISTED: usize = 6;

/// `1,234,567`.
pub(super) fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// A figure with so many decimals. Every plot, table and sentence rounds by this, so that they agree:
/// a tie goes away from zero, even if floating point has left it a hair short.
pub(super) fn fixed(value: f64, decimals: usize) -> String {
    let scale = 10u64.pow(decimals as u32) as f64;
    // Adding zero turns a negative zero into a plain one.
    format!("{:.decimals$}", (value * scale * (1.0 + 1e-13)).round() / scale + 0.0)
}

/// `1 game`, `2,000 games`.
pub(super) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(number), if number == 1 { "" } else { "s" })
}

/// The items with a separator between them.
pub(super) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `8x8: Fair.`, or after a question `Is it fair? Yes.`
pub(super) fn run_in(heading: &str, text: &str) -> String {
    format!("{heading}{} {text}", if heading.ends_with(['?', '.', '!', ':']) { "" } else { ":" })
}

/// `1st`, `12th`.
pub(super) fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// A value that may be missing, as the text of a table's cell.
pub(super) fn or_blank(value: Option<impl Display>) -> String {
    joined(value, "")
}

/// Each value once, in the order of its first appearance.
pub(super) fn distinct<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    values.into_iter().fold(Vec::new(), |mut found, value| {
        found.extend((!found.contains(&value)).then_some(value));
        found
    })
}

/// The items in groups with the same key, in the order of their first appearance.
pub(super) fn grouped_by<T: Copy, K: PartialEq>(items: &[T], key: impl Fn(T) -> K) -> Vec<Vec<T>> {
    let group = |wanted| items.iter().copied().filter(|&item| key(item) == wanted).collect();
    distinct(items.iter().map(|&item| key(item))).into_iter().map(group).collect()
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A table's word as it follows "is": `no verdict` becomes `without a verdict`.
pub(super) fn predicate(word: &str) -> &str {
    if word == "no verdict" { "without a verdict" } else { word }
}

/// `3 are fair and 1 is unfair`, `all are fair`, with the most frequent word first.
pub(super) fn census(words: impl IntoIterator<Item = String>) -> String {
    let words: Vec<String> = words.into_iter().collect();
    let mut groups = grouped_by(&Vec::from_iter(&words), |word| word);
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let counts = groups.iter().map(|group| (group.len(), predicate(group[0])));
    listed(counts.map(|(count, word)| match count {
        1 => format!("1 is {word}"),
        2 if words.len() == 2 => format!("both are {word}"),
        _ if count == words.len() => format!("all are {word}"),
        _ => format!("{count} are {word}"),
    }))
}

/// `seat 1`, `seats 1 and 3`; of a long list only the beginning.
pub(super) fn numbered(noun: &str, numbers: &[impl Display]) -> String {
    match numbers.len() {
        1 => format!("{noun} {}", numbers[0]),
        0..=MAX_LISTED => format!("{noun}s {}", listed(numbers)),
        all => {
            let first = numbers[..MAX_LISTED - 1].iter().map(ToString::to_string);
            let rest = counted((all + 1 - MAX_LISTED) as u64, "other");
            format!("{noun}s {}", listed(first.chain([rest])))
        }
    }
}

/// The text with its first letter in upper case.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Cuts text to `max` characters by removing its middle, since paths and specs differ at the ends.
pub(super) fn shortened(text: &str, max: usize) -> String {
    let all: Vec<char> = printable(text).chars().collect();
    if all.len() <= max {
        return all.into_iter().collect();
    }
    let tail = max.saturating_sub(1) / 2;
    let head = max.saturating_sub(tail + 1);
    all[..head].iter().chain(&['…']).chain(&all[all.len() - tail..]).collect()
}

/// A turn order, given as `--order` takes it: `in fixed order`, `by lot`.
pub(super) fn order_phrase(order: &str) -> String {
    match order {
        "lot" => "by lot".to_owned(),
        "fixed" => "in fixed order".to_owned(),
        "farthest" => "with the farthest first".to_owned(),
        list if list.len() > 24 => "in the listed order".to_owned(),
        list => format!("in the order {list}"),
    }
}

/// The settings that are not the defaults, as `--set` takes them.
pub(super) fn changed_settings(rules: &Rules) -> String {
    let changes = joined(rules.changes().iter().map(|(key, value)| format!("{key}={value}")), " ");
    if changes.is_empty() { "default".to_owned() } else { changes }
}

/// `10/18 (0.56)`, since fractions with different denominators are hard to compare by eye.
pub(super) fn strength(strength: Strength) -> String {
    match strength.denominator() {
        1 => strength.to_string(),
        _ => format!("{strength} ({})", decimal(strength, 2)),
    }
}

/// A strength with this many decimals, or as `3.70e-7` if they would all be 0.
pub(super) fn decimal(strength: Strength, places: usize) -> String {
    let value = strength.to_f64();
    let text = format!("{value:.places$}");
    if value > 0.0 && text.parse() == Ok(0.0) { format!("{value:.2e}") } else { text }
}

/// Every seat of a game, in seat order.
pub(super) fn seats(game: &Game) -> impl Iterator<Item = Seat> + use<> {
    (0..game.seats()).map(Seat::at)
}

/// A cell's place in reading order over the whole rectangle, by which pages name it.
pub(super) fn square(deal: &Deal, cell: Cell) -> usize {
    cell.row() * deal.board().width() + cell.column()
}

/// Who is to move at a record's end, or how the game ended, without a full stop.
pub(super) fn status(record: &Record) -> String {
    let game = record.position();
    if let Some(Ending::Forfeit { seat, cause }) = record.ending() {
        let cause = match cause {
            Forfeit::Timeout => "missed its deadline",
            Forfeit::Crash => "crashed",
            Forfeit::Illegal => "gave no legal move",
        };
        return format!("Seat {seat} forfeited: its agent {cause}");
    }
    if let Some(seat) = game.to_move() {
        return format!("Seat {seat} to move");
    }
    let (sides, winners) = (game.winners().len() as u64, game.winning_seats());
    let (verb, each) = match (sides, winners.len()) {
        (1, 1) => ("wins", ""),
        (1, _) => ("win", ""),
        _ => ("tie", " a side"),
    };
    let with = |noun, count: &dyn Fn(Seat) -> u64| {
        let all: u64 = winners.iter().copied().map(count).sum();
        format!("with {}{each}", counted(all / sides, noun))
    };
    let how = match game.rules().winner {
        Winner::Cells => with("cell", &|seat| game.cells(seat) as u64),
        Winner::Points => with("point", &|seat| game.points(seat)),
        Winner::Strength => "by strength".to_owned(),
    };
    format!("{} {verb} {how}", numbered("Seat", &winners))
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
    fn only_a_strength_of_0_prints_as_0() {
        let shown = |numerator| decimal(Strength::new(numerator, 27_000_000).unwrap(), 3);
        assert_eq!([0, 10, 27_000].map(shown), ["0.000", "3.70e-7", "0.001"]);
    }

    #[test]
    fn a_long_name_keeps_both_ends() {
        assert_eq!(shortened("mcts:sims=10000", 10), "mcts:…0000");
        assert_eq!(shortened("короли", 6), "короли");
    }

    #[test]
    fn lists_read_as_english() {
        assert_eq!(counted(1_002_030, "game"), "1,002,030 games");
        assert_eq!(numbered("seat", &[3]), "seat 3");
        assert_eq!(numbered("seat", &[1, 2, 4]), "seats 1, 2 and 4");
        assert_eq!(numbered("seat", &[1, 2, 3, 4, 5, 6, 7]), "seats 1, 2, 3, 4, 5 and 2 others");
    }
}
