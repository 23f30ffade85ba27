//! The shares of `tests/data/shares.json` and `further-shares.json`, which a separate program measured.

use digit_kings::{Fairness, Greedy, Layout, Random};
use serde::Deserialize;

use crate::baseline;

#[derive(Debug, Deserialize)]
struct Row {
    layout: String,
    rules: serde_json::Map<String, serde_json::Value>,
    agent: String,
    order: String,
    games: u64,
    shares: Vec<f64>,
    mean_moves: f64,
    tie_rate: f64,
}

/// Totals over a number of games.
struct Totals {
    games: u64,
    wins: Vec<f64>,
    moves: u64,
    ties: u64,
}

fn rows() -> Vec<Row> {
    serde_json::from_str(include_str!("../data/shares.json")).unwrap()
}

impl Row {
    /// How far each figure is from this row's, in standard errors of their difference.
    fn deviations(&self, totals: &Totals, moves_deviation: f64) -> Vec<f64> {
        let games = totals.games as f64;
        let scale = (1.0 / games + 1.0 / self.games as f64).sqrt();
        // `rounding` is half the last decimal of the stored figure.
        let z = |total: f64, stored: f64, deviation: f64, rounding: f64| {
            ((total / games - stored).abs() - rounding).max(0.0) / (deviation * scale)
        };
        let rate = |total, p: f64| z(total, p, (p.max(5e-5) * (1.0 - p)).sqrt(), 5e-5);
        assert_eq!(totals.wins.len(), self.shares.len());
        let shares = totals.wins.iter().zip(&self.shares).map(|(&wins, &share)| rate(wins, share));
        let moves = z(totals.moves as f64, self.mean_moves, moves_deviation, 5e-3);
        shares.chain([moves, rate(totals.ties as f64, self.tie_rate)]).collect()
    }
}

/// Of some 200 right figures, one is this many standard errors out once in 700 runs.
const BOUND: f64 = 4.5;

#[test]
fn the_speed_baseline_plays_the_same_game() {
    let rows: Vec<_> =
        rows().into_iter().filter(|row| row.layout == "8x8" && row.rules.is_empty()).collect();
    assert_eq!(rows.len(), 2);
    for row in rows {
        let games = 50_000;
        let play = if row.agent == "greedy" { baseline::greedy } else { baseline::random };
        let baseline::Tally { twelfths, ties, moves } = play(games, 1);
        assert_eq!(twelfths.iter().sum::<u64>(), 12 * games);
        let wins = twelfths.map(|twelfths| twelfths as f64 / 12.0).to_vec();
        // The lengths of these games have a standard deviation of under 10 moves.
        let deviations = row.deviations(&Totals { games, wins, moves, ties }, 10.0);
        assert!(deviations.iter().all(|&z| z < BOUND), "{row:?}: {deviations:?}");
    }
}

#[test]
fn fairness_runs_reproduce_every_row() {
    reproduce(&rows(), 34);
}

#[test]
fn fairness_runs_reproduce_the_further_settings() {
    let rows: Vec<Row> = serde_json::from_str(include_str!("../data/further-shares.json")).unwrap();
    reproduce(&rows, 24);
}

fn reproduce(rows: &[Row], count: usize) {
    let mut squares = Vec::new();
    for (seed, row) in (1..).zip(rows) {
        let rules = serde_json::from_value(row.rules.clone().into()).unwrap();
        let run = Fairness::new(Layout::builtin(&row.layout).unwrap()).rules(rules).seed(seed);
        let run = if row.agent == "greedy" { run.agent(Greedy) } else { run.agent(Random) };
        let result = run.order(row.order.parse().unwrap()).games(20_000).run().unwrap();
        let total = |mean: f64| mean * result.games as f64;
        let totals = Totals {
            games: result.games,
            wins: result.sides.iter().map(|side| total(side.share)).collect(),
            moves: total(result.mean_moves).round() as u64,
            ties: total(result.tie_rate).round() as u64,
        };
        let deviations = row.deviations(&totals, 15.0);
        assert!(deviations.iter().all(|&z| z < BOUND), "{row:?}: {deviations:?}");
        squares.extend(deviations[..row.shares.len()].iter().map(|z| z * z));
    }
    // A bias too small to show in any one row would show in all together.
    let mean_square = squares.iter().sum::<f64>() / squares.len() as f64;
    assert!(rows.len() == count && mean_square < 1.4, "{mean_square}");
}
