//! The engine, checked from outside against the written rules.

mod agreement;
mod allocation;
#[path = "../../benches/baseline/mod.rs"]
mod baseline;
mod circles;
mod deals;
mod further;
mod hidden;
mod imports;
mod keys;
mod layouts;
mod placements;
mod plain;
mod queries;
mod shares;
mod starts;
mod vectors;

use digit_kings::cards::Card;
use digit_kings::{Deal, Dealer, Layout, Result, Rules};
use statrs::distribution::{ChiSquared, ContinuousCDF};

/// The default rules with settings such as `joker=50 cards=hidden`.
fn rules(settings: &str) -> Rules {
    let mut rules = Rules::default();
    for (key, value) in settings.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        rules.set(key, value).unwrap();
    }
    rules
}

/// The dealer for seed 1 of a layout, given by its name or its text.
fn try_dealer(layout: &str, settings: &str, order: Option<&str>) -> Result<Dealer> {
    let layout = Layout::parse(layout)?;
    let order = order.map_or(Ok(layout.own_order()), str::parse)?;
    Dealer::new(&layout, &rules(settings), &order, 1)
}

fn dealer(layout: &str, settings: &str) -> Dealer {
    try_dealer(layout, settings, None).unwrap()
}

/// In reading order.
fn cards(deal: &Deal) -> Vec<Card> {
    deal.board().cells().iter().map(|&cell| deal.card(cell).unwrap()).collect()
}

/// Asserts that there are so many `kinds` of outcome, and that they pass a chi-square test.
#[track_caller]
fn assert_uniform(counts: impl Iterator<Item = u64>, kinds: usize) {
    let counts: Vec<f64> = counts.map(|count| count as f64).collect();
    assert_eq!(counts.len(), kinds);
    let mean = counts.iter().sum::<f64>() / kinds as f64;
    let statistic = counts.iter().map(|count| (count - mean).powi(2) / mean).sum();
    assert!(ChiSquared::new(kinds as f64 - 1.0).unwrap().sf(statistic) > 1e-4, "{counts:?}");
}
