//! The plots and boards of a study's grid.

use super::labels::{Factors, Metric};
use crate::experiment::{GridResult, StudyMeasure, StudyRow};
use crate::report::document::Figure;
use crate::report::percent::percentage_points;
use crate::report::results::fairness::by_gap;
use crate::report::results::shares::ResultBoard;
use crate::report::svg::palette::{BLUE, Colour, MUTED, VERMILION};
use crate::report::svg::plot::{Intervals, Row, Strip, Strips, Unit};
use crate::report::words::{capitalised, counted, listed, or_blank};

/// The most lines of a plot. A grid with more rows gets a dot for each.
const MAX_LINES: usize = 24;
/// The most rows of a grid whose boards or turns are drawn.
const MAX_DRAWN_ROWS: usize = 8;

pub(super) fn of_grid(grid: &GridResult) -> Vec<Figure> {
    let (metrics, factors) = (Metric::of(grid), Factors::of(grid));
    let plotted = if metrics.iter().any(|metric| metric.is_judged) { 1 } else { 8 };
    let plots = metrics.iter().take(plotted).filter_map(|metric| plot(grid, metric));
    let drawn = grid.rows.iter().filter(|row| grid.rows.len() <= MAX_DRAWN_ROWS && row.games > 0);
    plots.chain(drawn.filter_map(|row| of_row(grid, row, &factors.label(row)))).collect()
}

fn colour(verdict: Option<&str>) -> Colour {
    match verdict {
        Some("unfair" | "behind") => VERMILION,
        Some("inconclusive" | "undecided") => MUTED,
        _ => BLUE,
    }
}

fn plot(grid: &GridResult, metric: &Metric) -> Option<Figure> {
    grid.rows.iter().find_map(|row| metric.estimate(row))?;
    let (mut factors, mut pooled) = (Factors::of(grid), Vec::new());
    while factors.groups().len() > MAX_LINES {
        pooled.extend(factors.pool());
    }
    let (name, is_tall) =
        (format!("{} {}", grid.name, metric.name), factors.groups().len() > MAX_DRAWN_ROWS);
    let tolerance =
        grid.rows.iter().filter_map(|row| Some(row.fairness()?.tolerance)).reduce(f64::min);
    let band = tolerance.map(|tolerance| 0.0..tolerance);
    let legend = or_blank(
        tolerance.map(|most| format!(" The band is fair, up to {}.", percentage_points(most))),
    );
    let unit = metric.unit;
    let title = match grid.measure {
        StudyMeasure::Causes => format!("Part of a result {}", metric.words),
        _ if unit == Unit::Points => capitalised(&metric.heading()),
        _ => capitalised(&metric.words),
    };
    let estimate = |row: &StudyRow| {
        let colour = if row.withheld.is_some() { MUTED } else { colour(metric.verdict(row)) };
        Some((metric.estimate(row)?, colour))
    };
    if pooled.is_empty() && grid.rows.iter().all(|row| placement_gaps(row).is_empty()) {
        let line =
            |row| estimate(row).map(|(at, colour)| Row::new(&factors.label(row), at, colour));
        let (rows, about) =
            (Vec::from_iter(grid.rows.iter().filter_map(line)), "With joint bounds");
        let draw = move || {
            Ok(Intervals { title: &title, about, unit, rows: &rows, band, line: None }.draw())
        };
        let caption = format!("The bounds hold for all rows at once.{legend}");
        return Some(Figure::new(name, caption, draw).tall(is_tall));
    }
    let strip = |(label, rows): (String, Vec<&StudyRow>)| match rows[..] {
        [row] if pooled.is_empty() => {
            Strip { label, dots: placement_gaps(row), estimate: estimate(row) }
        }
        _ => {
            let dots = rows.into_iter().filter_map(estimate).map(|(at, colour)| (at.value, colour));
            Strip { label, dots: dots.collect(), estimate: None }
        }
    };
    let strips: Vec<Strip> = factors.groups().into_iter().map(strip).collect();
    let (dot, figures) = match pooled[..] {
        [] => ("placement".to_owned(), "the mean, whose bar gives its joint bounds"),
        _ => (listed(&pooled), "the least and the most"),
    };
    let colours = or_blank(tolerance.map(|_| " Orange is unfair, blue fair, grey inconclusive."));
    let about = format!("A dot is one {dot}");
    let draw =
        move || Ok(Strips { title: &title, about: &about, unit, strips: &strips, band }.draw());
    Some(
        Figure::new(name, format!("At the right, {figures}.{legend}{colours}"), draw).tall(is_tall),
    )
}

fn placement_gaps(row: &StudyRow) -> Vec<(f64, Colour)> {
    let placements = row.fairness().into_iter().flat_map(by_gap);
    placements.map(|one| (one.gap.value, colour(Some(&one.verdict.to_string())))).collect()
}

/// A row's board with its seats' chances; of many placements, the one with the median gap. In
/// settlement the seats are only suits, so it is the chances by turn that are plotted.
fn of_row(grid: &GridResult, row: &StudyRow, label: &str) -> Option<Figure> {
    let (result, title) = (row.fairness()?, capitalised(label));
    let games = counted(result.games, "game");
    if !result.seats_are_suits {
        let placements = by_gap(result);
        let median = placements.get(placements.len() / 2).copied();
        let which =
            if median.is_some() { "The placement with the median gap, from" } else { "From" };
        let (name, caption) = (format!("{} board {label}", grid.name), format!("{which} {games}."));
        return Some(ResultBoard(result, median).figure(name, title, caption));
    }
    let share = |turn| {
        Some(Row::new(&format!("Turn {turn}"), row.figure(&format!("turn_{turn}"))?.joint?, BLUE))
    };
    let rows = Some(Vec::from_iter((1..).map_while(share))).filter(|rows| !rows.is_empty())?;
    let (about, line) =
        ("Chance by turn, with joint bounds. Line: par", Some(1.0 / rows.len() as f64));
    let caption =
        format!("From {games} on each of {}.", counted(by_gap(result).len() as u64, "placement"));
    Some(Figure::new(format!("{} turns {label}", grid.name), caption, move || {
        Ok(Intervals { title: &title, about, unit: Unit::Percent, rows: &rows, band: None, line }
            .draw())
    }))
}
