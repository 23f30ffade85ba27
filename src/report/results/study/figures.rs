//! The plots and boards of a study's grid.

use std::collections::BTreeSet;

use super::labels::{Factors, Metric, verdict};
use crate::experiment::{GridResult, StudyMeasure, StudyRow};
use crate::report::percent::percentage_points;
use crate::report::results::shares::{self, by_gap};
use crate::report::svg::palette::{BLUE, Colour, MUTED, VERMILION};
use crate::report::svg::plot::{Intervals, Row};
use crate::report::words::{capitalised, counted, distinct, listed, or_blank};
use crate::report::{Figure, Unit};

/// The most lines of a plot. A grid with more rows gets a dot for each.
const MAX_LINES: usize = 24;
/// The most rows of a grid whose boards are drawn.
const MAX_DRAWN_ROWS: usize = 8;

pub(super) fn of_grid(grid: &GridResult, factors: &Factors) -> Vec<Figure> {
    let plotted =
        if matches!(grid.measure, StudyMeasure::Fairness | StudyMeasure::Arena) { 1 } else { 8 };
    let plots = Metric::of(grid).into_iter().take(plotted).map(|metric| plot(grid, &metric));
    let drawn =
        grid.rows.iter().zip(0..).filter(|it| grid.rows.len() <= MAX_DRAWN_ROWS && it.0.games > 0);
    plots.chain(drawn.filter_map(|(row, at)| board(grid, row, &factors.label(at)))).collect()
}

fn colour(verdict: Option<&str>) -> Colour {
    match verdict {
        Some("unfair" | "behind") => VERMILION,
        Some("inconclusive" | "undecided") => MUTED,
        _ => BLUE,
    }
}

/// The label of each row's line, and the kinds of factor that were pooled to keep the lines few.
fn lines(grid: &GridResult) -> (Vec<String>, Vec<&'static str>) {
    let (mut factors, mut pooled) = (Factors::of(&grid.rows), Vec::new());
    loop {
        let labels = Vec::from_iter((0..grid.rows.len()).map(|row| factors.label(row)));
        let levels = |kind: &&str| {
            let of_kind = factors.varying.iter().filter(|factor| factor.kind == *kind);
            of_kind.map(|factor| factor.count() - 1).sum::<usize>()
        };
        match factors.varying.iter().map(|factor| factor.kind).max_by_key(levels) {
            Some(widest) if BTreeSet::from_iter(&labels).len() > MAX_LINES => {
                factors.varying.retain(|factor| factor.kind != widest);
                pooled.push(widest);
            }
            None if !pooled.is_empty() => return (vec!["all".into(); labels.len()], pooled),
            _ => return (labels, pooled),
        }
    }
}

fn plot(grid: &GridResult, metric: &Metric) -> Figure {
    let ((labels, pooled), unit) = (lines(grid), metric.unit);
    let (name, is_tall) =
        (format!("{} {}", grid.name, metric.name), distinct(&labels).len() > MAX_DRAWN_ROWS);
    let title =
        capitalised(&if unit == Unit::Points { metric.heading() } else { metric.subject.clone() });
    let tolerance =
        grid.rows.iter().filter_map(|row| Some(row.fairness()?.tolerance)).reduce(f64::min);
    let band = tolerance.map(|tolerance| 0.0..tolerance);
    let legend = or_blank(
        tolerance.map(|most| format!(" The band is fair, up to {}.", percentage_points(most))),
    );
    let estimate = |row: &StudyRow| {
        let colour = if row.withheld.is_some() { MUTED } else { colour(verdict(row)) };
        Some((metric.estimate(row)?, colour))
    };
    let rows = || grid.rows.iter().zip(&labels);
    let line = |label: &String| {
        let mut rows = rows().filter(|it| it.1 == label).map(|it| it.0);
        if !pooled.is_empty() {
            let dots = rows.filter_map(estimate).map(|(at, ink)| (at.value, ink));
            return Row::of_dots(label, dots.collect(), None);
        }
        let row = rows.next()?;
        let dotted =
            row.fairness().and_then(|it| shares::placements_row(label, it, metric.estimate(row)));
        dotted.or_else(|| estimate(row).map(|(at, ink)| Row::new(label, at, ink)))
    };
    let rows = Vec::from_iter(distinct(&labels).into_iter().filter_map(line));
    let colours = or_blank(tolerance.map(|_| " Orange is unfair, blue fair, grey inconclusive."));
    let dotted = |dot: &str, figures| {
        (format!("A dot is one {dot}"), format!("At the right, {figures}.{legend}{colours}"))
    };
    let (about, caption) = match pooled[..] {
        [] if !rows.iter().any(Row::has_dots) => {
            ("With joint bounds".into(), format!("The bounds hold for all rows at once.{legend}"))
        }
        [] => dotted("placement", "the mean, whose bar gives its joint bounds"),
        _ => dotted(&listed(&pooled), "the least and the most"),
    };
    let plot = Intervals { title: &title, about: &about, unit, rows: &rows, band, line: None };
    Figure::plot(name, caption, plot.draw()).tall(is_tall)
}

/// A row's board with its seats' chances; of many placements, the one with the median gap.
fn board(grid: &GridResult, row: &StudyRow, label: &str) -> Option<Figure> {
    let (result, name) = (row.fairness()?, format!("{} board {label}", grid.name));
    let placements = by_gap(result);
    let median = placements.get(placements.len() / 2).copied();
    let which = if median.is_some() { "The placement with the median gap, from" } else { "From" };
    let caption = format!("{which} {}.", counted(result.games, "game"));
    Some(shares::board((result, median), name, capitalised(label), caption))
}
