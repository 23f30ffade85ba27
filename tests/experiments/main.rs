//! Statistics, fairness runs and arenas, checked from outside.

mod arena;
mod balance;
mod batches;
mod benchmark;
mod calibration;
mod character;
mod explain;
mod failures;
mod fairness;
mod formats;
mod league;
mod own_game;
mod perfect;
mod players;
mod remedies;
mod resume;
mod shards;
mod simulation;
mod statistics;
mod stored_games;
mod study;
mod traits;
mod withheld;

use std::fmt::Debug;

use digit_kings::{Arena, Fairness, Greedy, Layout, Random, Result, Rules};

fn layout(name: &str) -> Layout {
    Layout::builtin(name).unwrap()
}

/// The default rules with settings such as `"sides=pairs joker=50"`.
fn rules(settings: &str) -> Rules {
    let mut rules = Rules::default();
    for (key, value) in settings.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        rules.set(key, value).unwrap();
    }
    rules
}

fn fairness(name: &str, settings: &str) -> Fairness {
    Fairness::new(layout(name)).rules(rules(settings)).agent(Greedy)
}

/// An arena of `greedy` and `random` in turn, named `a`, `b`, `c` and so on.
fn arena(name: &str, settings: &str, agents: usize) -> Arena {
    let arena = Arena::new(layout(name)).rules(rules(settings));
    ('a'..).zip(0..agents).fold(arena, |arena, (name, place)| match place % 2 {
        0 => arena.named(name, Greedy),
        _ => arena.named(name, Random),
    })
}

/// A small Empires map, on which the number of players varies.
const ISLAND: &str = "width=16 height=12";

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, words: &str) {
    let message = result.map(drop).unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}
