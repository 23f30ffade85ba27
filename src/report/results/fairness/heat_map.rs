//! What a starting cell is worth, from the placements that had a capital on it.

use std::collections::BTreeMap;

use super::groups::order_phrase;
use crate::experiment::{FairnessResult, PlacementResult};
use crate::grid::Cell;
use crate::report::document::{Block, Figure, Table};
use crate::report::results::shares::chances;
use crate::report::svg::heat::heat_map;
use crate::report::svg::plot::percent;
use crate::report::words::counted;
use crate::rules::Placement;

/// The heat map and its table, if capitals were placed at random on one board.
pub(super) fn blocks(result: &FairnessResult) -> Vec<Block> {
    let is_one_board = result.by_placement.iter().all(|placement| placement.grid.is_none());
    let shares = shares_by_cell(&result.by_placement);
    let is_random = result.rules.placement == Placement::Random && !result.seats_are_suits;
    if !is_random || !is_one_board || shares.is_empty() {
        return Vec::new();
    }
    let mean = |shares: &Vec<f64>| shares.iter().sum::<f64>() / shares.len() as f64;
    let means = shares.iter().map(|(&cell, shares)| (cell, mean(shares))).collect();
    let (board, par) = (result.board(None), 1.0 / result.sides.len() as f64);
    let title = format!("Worth of each starting cell, {}", order_phrase(result));
    let counts = || shares.values().map(Vec::len);
    let (fewest, most) = (counts().min().unwrap_or(0), counts().max().unwrap_or(0));
    let caption = format!(
        "Each figure is a mean over {}{} of {}. It also depends on where the rivals stood, so with \
         few placements trust the pattern rather than a single cell.",
        if fewest < most { format!("{fewest} to ") } else { String::new() },
        counted(most as u64, "placement"),
        counted(result.games, "game"),
    );
    let draw = move || Ok(heat_map(&title, &board?, &means, par));
    let figure = Figure::new(format!("{} cells", result.layout), caption, draw).tall(true);
    let table = Table::of("The share of the sides that started on each cell", &shares)
        .text("cell", |(cell, _)| cell)
        .number("placements", |(_, shares)| shares.len())
        .number("mean", |(_, shares)| percent(mean(shares)))
        .number("least", |(_, shares)| percent(shares.iter().copied().fold(1.0, f64::min)))
        .number("most", |(_, shares)| percent(shares.iter().copied().fold(0.0, f64::max)));
    vec![figure.into(), table.build().detail(true).into()]
}

/// For each cell, the share of every side that had a capital on it.
fn shares_by_cell(placements: &[PlacementResult]) -> BTreeMap<Cell, Vec<f64>> {
    let mut shares: BTreeMap<Cell, Vec<f64>> = BTreeMap::new();
    for placement in placements.iter().filter(|placement| placement.games > 0) {
        for chance in chances(&placement.sides, &placement.capitals) {
            shares.entry(chance.capital).or_default().push(chance.share);
        }
    }
    shares
}
