//! Trains the networks of `mcts` from nothing, by self-play.
//!
//! `cargo run --release --example train -- [GAMES] [FILE]` writes `data/network.json`, which the
//! next build compiles in. The same number of games gives the same file on any machine.

use digit_kings::internal::{text, train};
use digit_kings::{Dealer, Layout, Order, Result, Rules};

/// Each variation, with its weight in the mix of games.
const VARIATIONS: [(usize, &str); 14] = [
    (16, "8x8"),
    (2, "9x6"),
    (2, "9x9-sides"),
    (2, "8x7 placement=random"),
    (2, "settlement"),
    (3, "8x8 sides=pairs"),
    (3, "8x8 contest=weakness"),
    (2, "8x8 cards=hidden"),
    (1, "8x8 seats=2"),
    (1, "8x8 strength=absolute"),
    (1, "8x8 strength=leading pass=free"),
    (1, "8x8 treaties=false joker=50"),
    (1, "8x8 conquest=border round_limit=40"),
    (1, "empires width=16 height=10 players=6"),
];

/// No measurement in the docs uses this seed.
const SEED: u64 = 1000;

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1);
    let games = args.next().map_or(Ok(40_000), |games| text::count(&games))?;
    let file = args.next().unwrap_or_else(|| "data/network.json".to_owned());
    text::check_writable(&file)?;
    let mut dealers = Vec::new();
    for (weight, variation) in VARIATIONS {
        let (layout, settings) = variation.split_once(' ').unwrap_or((variation, ""));
        let mut rules = Rules::default();
        for (key, value) in settings.split(' ').filter_map(|setting| setting.split_once('=')) {
            rules.set(key, value)?;
        }
        let dealer = Dealer::new(&Layout::builtin(layout)?, &rules, &Order::Lot, SEED)?;
        dealers.extend(std::iter::repeat_n(dealer, weight));
    }
    text::write(&file, train(&dealers, games, SEED)?)
}
