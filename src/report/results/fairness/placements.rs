//! Runs that judge placement by placement: the spread of their gaps, the two extremes, and what
//! each starting cell is worth.

use std::collections::BTreeMap;

use super::{MAX_SIDES_IN_ROW, games_phrase, is_by_lot, marked, order_phrase, subject};
use crate::experiment::{BoardResult, FairnessResult, FairnessRun, SideShare};
use crate::grid::Cell;
use crate::report::results::shares::{self, by_gap, chances, side_label};
use crate::report::results::withheld;
use crate::report::svg::diagram::heat_map;
use crate::report::words::{capitalised, counted, fixed, grouped_by, joined, or_blank};
use crate::report::{Block, Figure, Percent, Section, Table};
use crate::rules::Placement;
use crate::stats::Verdict;

/// The most placements that text lists one by one.
const MAX_LISTED: usize = 20;

/// The least, the median and the most of the placements' gaps.
fn spread(result: &FairnessResult) -> [f64; 3] {
    let sorted = by_gap(result);
    let last = sorted.len().saturating_sub(1);
    let gap = |at: usize| sorted.get(at).map_or(0.0, |one| one.gap.value);
    [gap(0), f64::midpoint(gap(last / 2), gap(last.div_ceil(2))), gap(last)]
}

/// A table for each order, with a row for each layout.
pub(super) fn spread_tables(run: &FairnessRun, played: &[&FairnessResult]) -> Vec<Table> {
    let samples = Vec::from_iter(played.iter().copied().filter(|it| it.placements.is_some()));
    let table = |results: Vec<&FairnessResult>| {
        let percent = Percent::for_intervals(results.iter().map(|result| result.gap));
        let caption = format!(
            "{}: the placements' gaps in percentage points, and how many placements are fair and \
             unfair, from {}",
            capitalised(&order_phrase(results[0])),
            games_phrase(results.iter().copied()),
        );
        let on_marks = |result| marked(run, result).map(|it| percent.value(it.gap.value));
        let mut table = Table::of(caption, results)
            .text("layout", |result| subject(run, result))
            .number("marked seats", |result| or_blank(on_marks(result)));
        for (at, heading) in ["least", "median", "most"].iter().enumerate() {
            table = table.number(heading, |result| percent.value(spread(result)[at]));
        }
        let count = |of, verdict| by_gap(of).iter().filter(|it| it.verdict == verdict).count();
        table
            .number("mean", |result| percent.value(result.gap.value))
            .number("bounds", |result| percent.bounds(result.gap))
            .number("fair", |result| count(result, Verdict::Fair))
            .number("unfair", |result| count(result, Verdict::Unfair))
            .text("verdict", |result| withheld::or_verdict(result.withheld, result.verdict))
            .build()
    };
    grouped_by(&samples, |result| &result.order).into_iter().map(table).collect()
}

/// The figures and tables of one layout's placements, in each order that was played.
pub(super) fn blocks(played: &[&FairnessResult]) -> Vec<Block> {
    let first = played[0];
    let extremes = match by_gap(first)[..] {
        [fairest, .., least_fair] => vec![("Fairest", fairest), ("Least fair", least_fair)],
        ref few => few.iter().map(|&only| ("Only", only)).collect(),
    };
    // By lot, what a cell is worth is not confounded with the turn order.
    let by_lot = played.iter().find(|result| is_by_lot(result)).unwrap_or(&first);
    let is_listed = first.sides.len() > MAX_SIDES_IN_ROW && first.by_placement.len() <= MAX_LISTED;
    Section::default()
        .with(extremes.into_iter().map(|(name, one)| extreme(first, name, one)))
        .with(cell_worths(by_lot))
        .with(played.iter().map(|it| table(it).detail(!is_listed || it.order != first.order)))
        .blocks
}

fn table(result: &FairnessResult) -> Table {
    let rows = result.by_placement.iter().filter(|one| one.games > 0).filter_map(|one| {
        Some((one, one.sides.iter().max_by(|a, b| a.share.total_cmp(&b.share))?))
    });
    let percent = Percent::for_intervals(result.by_placement.iter().map(|one| one.gap));
    let capital = |one: &BoardResult, side: &SideShare| {
        let cell = one.capitals.get(side.seats.first()?.index())?;
        Some(format!("seat {} on {cell}", side_label(side)))
    };
    let title = format!("{} {}", result.layout, order_phrase(result));
    Table::of(format!("{title}: each placement, and its best capital"), rows)
        .number("placement", |(one, _)| or_blank(one.placement))
        .text("capitals", |(one, _)| match one.capitals.len() {
            ..=MAX_SIDES_IN_ROW => joined(&one.capitals, " "),
            many => many.to_string(),
        })
        .number("gap", |(one, _)| percent.value(one.gap.value))
        .number("bounds", |(one, _)| percent.bounds(one.gap))
        .text("verdict", |(one, _)| withheld::or_verdict(one.withheld, one.verdict))
        .text("best", |(one, best)| or_blank(capital(one, best)))
        .number("share", |(_, best)| percent.value(best.share))
        .number("x par", |(one, best)| fixed(best.share * one.sides.len() as f64, 2))
        .build()
}

/// The fairest or the least fair placement as measured, on its board.
fn extreme(result: &FairnessResult, name: &str, one: &BoardResult) -> Figure {
    let (board, percent) = ((result, Some(one)), Percent::for_intervals([one.gap]));
    let (number, games) = (or_blank(one.placement), counted(one.games, "game"));
    let gap = format!("gap {} in {games}", percent.with_bounds(one.gap));
    let title = format!("{name}: placement {number}, as measured");
    let mut drawing = shares::drawing(board, title);
    if let Some(drawing) = &mut drawing {
        drawing.lines += &format!("\n{gap}");
        let share = |it: &SideShare| format!("{}: {}%", side_label(it), percent.value(it.share));
        if one.sides.len() <= MAX_SIDES_IN_ROW {
            drawing.lines += &format!("\n{}", joined(one.sides.iter().map(share), "  "));
        }
    }
    let title = format!("{name} placement, {}", order_phrase(result));
    let caption = format!("Placement {number}: {gap}. Luck helps to choose the extremes.");
    let figure =
        shares::board(board, format!("{} {name} placement", result.layout), title, caption);
    Figure { drawing, ..figure.tall(true) }
}

/// The heat map, if capitals were placed at random on one board.
fn cell_worths(result: &FairnessResult) -> Option<Figure> {
    let is_random = result.rules.placement == Placement::Random && !result.details.seats_are_suits;
    if !is_random || result.by_placement.iter().any(|one| one.grid.is_some()) {
        return None;
    }
    let mut shares: BTreeMap<Cell, Vec<f64>> = BTreeMap::new();
    for chance in by_gap(result).into_iter().flat_map(chances) {
        shares.entry(chance.capital).or_default().push(chance.share);
    }
    let mean = |shares: &Vec<f64>| shares.iter().sum::<f64>() / shares.len() as f64;
    let means = shares.iter().map(|(&cell, shares)| (cell, mean(shares))).collect();
    let (board, par) = (result.board(None), 1.0 / result.sides.len() as f64);
    let title = format!("Worth of each starting cell, {}", order_phrase(result));
    let caption = format!(
        "Each figure is a mean over at least {} of {}. It also depends on where the rivals stood, \
         so with few placements trust the pattern rather than a single cell.",
        counted(shares.values().map(Vec::len).min()? as u64, "placement"),
        counted(result.games, "game"),
    );
    let draw = move || Ok(heat_map(&title, &board?, &means, par));
    Some(Figure::lazy(format!("{} cells", result.layout), caption, draw).tall(true))
}
