//! Trains the built-in network of `expert` from random weights, by self-play.
//!
//! `cargo run --release --example train_expert -- [GAMES] [FILE]` writes the bare weights to
//! `data/expert.bin`, which the next build compiles in, or else a network's `FILE`. The same number of
//! games gives the same weights on any machine. To fit `expert` to layouts and rules of your own, use
//! `kings train` instead.

use base64::prelude::{BASE64_STANDARD, Engine};
use digit_kings::agents::training::{Start, Trainer};
use digit_kings::text;
use digit_kings::{Dealer, Layout, Order, Rules};

/// Each variation, with its part of the games.
const VARIATIONS: [(usize, &str); 27] = [
    (14, "8x8"),
    (4, "9x6"),
    (3, "9x9-sides"),
    (1, "9x9-corners"),
    (1, "9x9-shifted"),
    (1, "8x7"),
    (1, "8x7-54"),
    (1, "10x6"),
    (1, "9x7"),
    (1, "9x7-54"),
    (3, "8x8 placement=random"),
    (4, "settlement"),
    (4, "8x8 sides=pairs"),
    (5, "8x8 contest=weakness"),
    (5, "8x8 cards=hidden"),
    (1, "8x8 seats=2"),
    (1, "9x6-duel contest=weakness"),
    (1, "8x8 strength=absolute"),
    (1, "8x8 strength=leading pass=free"),
    (1, "8x8 treaties=false joker=50"),
    (1, "8x8 conquest=border round_limit=30"),
    (2, "8x8 sequence=snake"),
    (2, "8x8 sequence=rotate"),
    (1, "8x8 neighbours=8"),
    (1, "8x8 equal_attacks=true winner=points"),
    (1, "8x8 base=12 winner=strength"),
    (1, "empires width=10 height=8 players=5"),
];

const GAMES: u64 = 700_000;

/// No measurement in the docs uses this seed.
const SEED: u64 = 1000;

const BUILT_IN: &str = "data/expert.bin";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let games = args.next().map_or(Ok(GAMES), |games| text::count(&games))?;
    let file = args.next();
    text::check_writable(file.as_deref().unwrap_or(BUILT_IN))?;
    let mut dealers = Vec::new();
    for (part, variation) in VARIATIONS {
        let (layout, settings) = variation.split_once(' ').unwrap_or((variation, ""));
        let mut rules = Rules::default();
        for (key, value) in settings.split(' ').filter_map(|setting| setting.split_once('=')) {
            rules.set(key, value)?;
        }
        let dealer = Dealer::new(&Layout::builtin(layout)?, &rules, &Order::Lot, SEED)?;
        dealers.extend(std::iter::repeat_n(dealer, part));
    }
    let mut trainer = Trainer::new(dealers, games, SEED, Start::Scratch)?;
    while !trainer.is_done() {
        trainer.train_batch(&Default::default(), || ())?;
        eprint!("\r{} of {games} games", trainer.games_done());
    }
    eprintln!();
    if let Some(file) = file {
        return Ok(text::write(&file, trainer.network_json())?);
    }
    let network: serde_json::Value = serde_json::from_str(&trainer.network_json())?;
    let weights = network["weights"].as_str().ok_or("the network has no weights")?;
    Ok(std::fs::write(BUILT_IN, BASE64_STANDARD.decode(weights)?)?)
}
