//! Random starts: any shape, any seats, any settings.

use std::ops::RangeInclusive;

use digit_kings::rules::Sides;
use digit_kings::rules::{SETTINGS, Scope, Setting};
use digit_kings::strength::{Measure, Strength};
use digit_kings::{Dealer, Game, Layout, Order, Record, Rng, Rules};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::plain::{Plain, seat};

fn rules() -> impl Strategy<Value = Rules> {
    // Each setting of play has its default, or else one of its examples.
    let choices = |setting: &Setting| {
        let own = (setting.key == "strength").then_some("own");
        let changes: Vec<_> = setting.examples.iter().copied().chain(own).collect();
        (Just(setting.key), prop::option::weighted(0.4, select(changes)))
    };
    let of_play = SETTINGS.iter().filter(|setting| setting.scope == Scope::Play);
    of_play.map(choices).collect::<Vec<_>>().prop_map(|settings| {
        let mut rules = Rules::default();
        for (key, value) in settings {
            match value {
                Some("own") => rules.strength = Measure::function(own_strength),
                Some(value) => rules.set(key, value).unwrap(),
                None => {}
            }
        }
        rules
    })
}

/// It has many ties, some between fractions that are written differently.
fn own_strength(points: u64) -> Strength {
    Strength::new(points * 7 % 5, 1 + points % 4).unwrap()
}

/// Starts on boards whose sides are in `sides`.
pub fn starts(sides: RangeInclusive<usize>) -> impl Strategy<Value = Plain> {
    let seats = prop_oneof![2..=4usize, 2..=9usize];
    // Values of 63 are the most that the bitboard store holds.
    let highest = select(&[1, 9, 19, 19, 63, 64, 300][..]);
    let holes = select(&[0, 0, 10, 30][..]);
    (rules(), sides.clone(), sides, seats, highest, holes, any::<u64>()).prop_filter_map(
        "there are fewer squares than seats",
        |(rules, width, height, seats, highest, holes, seed)| {
            let seats = if rules.sides == Sides::Pairs { 4 } else { seats };
            let mut rng = Rng::new(seed);
            let mut capitals: Vec<usize> = (0..width * height).collect();
            let mut order: Vec<usize> = (0..seats).collect();
            rng.shuffle(&mut capitals);
            rng.shuffle(&mut order);
            let capitals = capitals.get(..seats)?.to_vec();
            let value = |at| {
                let is_cell = capitals.contains(&at) || rng.below(100) >= holes;
                is_cell.then(|| rng.below(highest + 1) as u16)
            };
            let values = (0..width * height).map(value).collect();
            Some(Plain::new(rules, width, values, capitals, order))
        },
    )
}

/// The engine's game for a start.
pub fn engine(start: &Plain) -> Game {
    let square = |at: usize| match (start.values[at], start.owners[at]) {
        (None, _) => "#".to_owned(),
        (Some(value), None) => value.to_string(),
        (Some(value), Some(owner)) => format!("{value}@{}", owner + 1),
    };
    let squares: Vec<String> = (0..start.values.len()).map(square).collect();
    let grid: Vec<String> = squares.chunks(start.width).map(|row| row.join(" ")).collect();
    let record = Record::parse(&json!({ "grid": grid }).to_string()).unwrap();
    let order = Order::List(start.order.iter().map(|&index| seat(index)).collect());
    Dealer::new(&Layout::from(&record), &start.rules, &order, 1).unwrap().deal(0).unwrap().game()
}
