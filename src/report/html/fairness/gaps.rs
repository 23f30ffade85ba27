//! Gaps against the tolerance.

use crate::error::Result;
use crate::experiment::{FairnessResult, FairnessRun};
use crate::report::fairness::{distinct, is_by_lot, marked, order_words};
use crate::report::figures::{capitalised, grouped};
use crate::report::html::page::{Figure, Section, Table};
use crate::report::percent::Percent;
use crate::report::svg::plot::{self, Row, percent};

/// Every layout's gap: a plot for each order, and by lot another for the turns.
pub(super) fn overview(run: &FairnessRun) -> Result<Section> {
    let played = || run.results.iter().filter(|result| result.games > 0);
    let mut section = Section { heading: "All layouts".to_owned(), ..Section::default() };
    for (order, tolerance) in distinct(played().map(|result| (&result.order, result.tolerance))) {
        let alike: Vec<_> =
            played().filter(|r| (&r.order, r.tolerance) == (order, tolerance)).collect();
        let when = order_words(alike[0]);
        let seats = alike.iter().map(|result| Row::gap(&result.layout, result.gap, result.verdict));
        let title = format!("Gap between seats, {when}");
        section.figures.push(figure(&format!("gaps {order}"), &title, seats, tolerance)?);
        if is_by_lot(alike[0]) {
            let turns = alike.iter().map(|r| Row::gap(&r.layout, r.turn_gap, r.turn_verdict));
            let title = format!("Gap between turns, {when}");
            section.figures.push(figure("gaps turns", &title, turns, tolerance)?);
        }
    }
    Ok(section)
}

/// One layout's gaps, in each order that has games, and beside them any of its marked seats.
pub(super) fn of_layout(
    results: &[&FairnessResult],
    all_marked: &[FairnessResult],
) -> Result<Figure> {
    let first = results[0];
    let title = if first.placements.is_some() { "Mean gap of a placement" } else { "Gaps" };
    let seats = if marked(first, all_marked).is_some() { "Random" } else { "Seats" };
    let order = |result: &FairnessResult| match result.order.len() {
        0..10 => result.order.clone(),
        _ => "listed".to_owned(),
    };
    let mut rows = Vec::new();
    for result in results {
        rows.push(Row::gap(&format!("{seats}, {}", order(result)), result.gap, result.verdict));
        if is_by_lot(result) && result.placements.is_none() {
            rows.push(Row::gap("Turns, lot", result.turn_gap, result.turn_verdict));
        }
    }
    for result in results.iter().filter_map(|result| marked(result, all_marked)) {
        rows.push(Row::gap(&format!("Marked, {}", order(result)), result.gap, result.verdict));
    }
    figure(&format!("{} gaps", first.layout), title, rows, first.tolerance)
}

fn figure(
    name: &str,
    title: &str,
    rows: impl IntoIterator<Item = Row>,
    tolerance: f64,
) -> Result<Figure> {
    let svg = plot::gaps(title, &Vec::from_iter(rows), tolerance)?;
    Ok(Figure::new(
        name,
        "Fair if all of a 95% bar is in the band, and unfair if none of it is.",
        svg,
    ))
}

pub(super) fn table(results: &[&FairnessResult]) -> Table {
    let figures = Percent::suiting(results.iter().map(|result| result.gap));
    let row = |result: &&FairnessResult| {
        vec![
            capitalised(&order_words(result)),
            result.verdict.to_string(),
            figures.value(result.gap.value),
            figures.bounds(result.gap),
            grouped(result.games),
            format!("{:.1}", result.mean_moves),
            percent(result.tie_rate),
        ]
    };
    let games = if results[0].placements.is_some() { "Games a placement" } else { "Games" };
    let headings = ["Order", "Verdict", "Gap in points", "95% bounds", games, "Mean moves", "Ties"];
    Table::new("The gaps in figures", &headings, results.iter().map(row))
}
