//! What a starting cell is worth, from the placements that had a capital on it.

use std::collections::BTreeMap;

use crate::error::Result;
use crate::experiment::{FairnessResult, PlacementResult};
use crate::grid::Cell;
use crate::report::fairness::order_words;
use crate::report::figures::counted;
use crate::report::html::page::{Figure, Table};
use crate::report::svg::heat::heat_map;
use crate::report::svg::plot::percent;
use crate::rules::Placement;

/// The heat map and its figures, if capitals were placed at random on one board.
pub(super) fn heat(result: &FairnessResult) -> Result<Option<(Figure, Table)>> {
    let is_one_board = result.by_placement.iter().all(|placement| placement.grid.is_none());
    let shares = shares_by_cell(&result.by_placement);
    let is_random = result.rules.placement == Placement::Random && !result.seats_are_suits;
    if !is_random || !is_one_board || shares.is_empty() {
        return Ok(None);
    }
    let mean = |shares: &Vec<f64>| shares.iter().sum::<f64>() / shares.len() as f64;
    let means = shares.iter().map(|(&cell, shares)| (cell, mean(shares))).collect();
    let (board, par) = (result.board(None)?, 1.0 / result.sides.len() as f64);
    let svg = heat_map(
        &format!("Worth of each starting cell, {}", order_words(result)),
        &board,
        &means,
        par,
    );

    let counts = || shares.values().map(Vec::len);
    let (fewest, most) = (counts().min().unwrap_or(0), counts().max().unwrap_or(0));
    let range = if fewest < most { format!("{fewest} to ") } else { String::new() };
    let caption = format!(
        "Each figure is a mean over {range}{}. It also depends on where the rivals stood, so with \
         few placements trust the pattern rather than a single cell.",
        counted(most as u64, "placement")
    );
    let row = |(cell, shares): (&Cell, &Vec<f64>)| {
        let (least, most) = shares.iter().fold((1.0, 0.0), |(a, b), &x| (x.min(a), x.max(b)));
        let figures = [mean(shares), least, most].map(percent);
        [cell.to_string(), shares.len().to_string()].into_iter().chain(figures).collect()
    };
    let headings = ["Cell", "Placements", "Mean chance", "Least", "Most"];
    let table = Table::new("The starting cells in figures", &headings, shares.iter().map(row));
    Ok(Some((Figure::new(&format!("{} cells", result.layout), caption, svg).tall(), table)))
}

/// For each cell, the share of every side that had a capital on it.
fn shares_by_cell(placements: &[PlacementResult]) -> BTreeMap<Cell, Vec<f64>> {
    let mut shares: BTreeMap<Cell, Vec<f64>> = BTreeMap::new();
    for placement in placements.iter().filter(|placement| placement.games > 0) {
        for chance in super::shares::chances(&placement.sides, &placement.capitals) {
            shares.entry(chance.capital).or_default().push(chance.share);
        }
    }
    shares
}
