//! Every agent, from outside the library.

mod bots;
mod conformance;
mod evaluator;
mod expert;
mod exploit;
mod pinned;
mod review;
mod search;
mod solver;
mod specs;

use digit_kings::agents::Spec;
use digit_kings::{Agent, AgentFactory, Dealer, Game, Layout, Record, Rng, Rules};

fn spec(text: &str) -> Spec {
    text.parse().unwrap()
}

fn agent(text: &str) -> Box<dyn Agent> {
    spec(text).spawn().unwrap()
}

/// The dealer for a layout and settings, such as `8x8 cards=hidden`. A word with no `=` names
/// built-in rules.
fn dealer(variation: &str) -> Dealer {
    let mut words = variation.split(' ');
    let (layout, mut rules) = (Layout::builtin(words.next().unwrap()).unwrap(), Rules::default());
    for word in words {
        match word.split_once('=') {
            Some((key, value)) => rules.set(key, value).unwrap(),
            None => rules.apply(word).unwrap(),
        }
    }
    Dealer::new(&layout, &rules, &layout.own_order(), 1).unwrap()
}

fn position(record: serde_json::Value) -> Game {
    Record::parse(&record.to_string()).unwrap().game()
}

/// A board of random values up to `highest`, with capitals of 19 on random cells.
fn random_grid(
    width: usize,
    height: usize,
    seats: usize,
    highest: usize,
    rng: &mut Rng,
) -> Vec<String> {
    let square = |place| match place < seats {
        true => format!("19@{}", place + 1),
        false => rng.below(highest + 1).to_string(),
    };
    let mut squares: Vec<_> = (0..width * height).map(square).collect();
    rng.shuffle(&mut squares);
    squares.chunks(width).map(|row| row.join(" ")).collect()
}

/// The spec of the example bot.
fn example_bot() -> String {
    format!("exec:python3 '{}/examples/bot.py'", env!("CARGO_MANIFEST_DIR"))
}
