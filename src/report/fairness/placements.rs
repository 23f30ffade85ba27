//! Runs that judge placement by placement: the spread of gaps, and the extremes drawn.

use super::leaning::label;
use super::shares::FEW;
use super::{Orders, distinct, order_words};
use crate::experiment::{FairnessResult, FairnessRun, PlacementResult, SideShare};
use crate::report::Screen;
use crate::report::board::outline;
use crate::report::figures::{capitalised, grouped};
use crate::report::percent::Percent;
use crate::report::table::{Table, beside, clipped, paragraph, titled};
use crate::stats::Verdict;

/// The most maps that are listed one by one.
const LISTED: usize = 20;
/// The widest board that is drawn.
const DRAWN: usize = 30;

pub(super) fn tables(run: &FairnessRun) -> Vec<String> {
    let has_placements = |result: &&FairnessResult| result.placements.is_some() && result.games > 0;
    let results = || run.results.iter().filter(has_placements);
    let in_order = |order| results().filter(|result| &result.order == order).collect::<Vec<_>>();
    let orders = distinct(results().map(|result| &result.order));
    let mut tables: Vec<String> =
        orders.into_iter().map(|order| spread(&in_order(order), &run.marked)).collect();
    for result in Orders::of(run).filter_map(|orders| orders.all.iter().find(has_placements)) {
        tables.extend((result.sides.len() > FEW).then(|| maps(result)));
        tables.extend(extremes(result));
    }
    tables
}

/// The same layout and order with the capitals on their marked seats.
pub(in crate::report) fn marked<'a>(
    result: &FairnessResult,
    all: &'a [FairnessResult],
) -> Option<&'a FairnessResult> {
    all.iter().find(|other| {
        (&other.layout, &other.order) == (&result.layout, &result.order) && other.games > 0
    })
}

/// From the smallest gap.
fn ranked(result: &FairnessResult) -> Vec<&PlacementResult> {
    let mut ranked: Vec<_> = result.by_placement.iter().collect();
    ranked.sort_by(|a, b| a.gap.value.total_cmp(&b.gap.value));
    ranked
}

fn spread(results: &[&FairnessResult], all_marked: &[FairnessResult]) -> String {
    let has_marked = results.iter().any(|result| marked(result, all_marked).is_some());
    let mut headings = vec!["layout"];
    headings.extend(has_marked.then_some(">marked"));
    headings.extend([
        ">least",
        ">25%",
        ">median",
        ">75%",
        ">most",
        ">mean",
        ">bounds",
        ">fair/?/not",
        "verdict",
    ]);
    let (mut table, percent) =
        (Table::new(headings), Percent::suiting(results.iter().map(|r| r.gap)));
    for result in results {
        let (ranked, mut cells) = (ranked(result), vec![clipped(&result.layout)]);
        let marked = marked(result, all_marked).map(|marked| percent.value(marked.gap.value));
        cells.extend(has_marked.then(|| marked.unwrap_or_default()));
        let quartile = |quarters: usize| {
            let place = ranked.len().saturating_sub(1) * quarters;
            let ends = ranked.get(place / 4).zip(ranked.get(place.div_ceil(4)));
            let part = (place % 4) as f64 / 4.0;
            percent
                .value(ends.map_or(0.0, |(a, b)| a.gap.value * (1.0 - part) + b.gap.value * part))
        };
        cells.extend((0..=4).map(quartile));
        let count =
            |verdict| ranked.iter().filter(|each| each.verdict == verdict).count().to_string();
        let counts = [Verdict::Fair, Verdict::Inconclusive, Verdict::Unfair].map(count).join("/");
        cells.extend([
            percent.value(result.gap.value),
            percent.bounds(result.gap),
            counts,
            result.verdict.to_string(),
        ]);
        table.row(cells);
    }
    let title = format!(
        "{}: the spread of the placements' gaps{}, in points, and how many are fair, inconclusive and unfair",
        capitalised(&order_words(results[0])),
        if has_marked { " beside the gap of the marked seats" } else { "" },
    );
    titled(&title, table)
}

/// A row for each placement of a game with many sides.
fn maps(result: &FairnessResult) -> String {
    let mut shown: Vec<_> = result.by_placement.iter().collect();
    let mut title =
        format!("{} {}: each placement, and its best capital", result.layout, order_words(result));
    if shown.len() > LISTED {
        shown = ranked(result);
        shown.drain(LISTED / 2..shown.len() - LISTED / 2);
        title +=
            &format!(". Only the {} smallest and largest gaps; JSON and CSV have all", LISTED / 2);
    }
    let percent = Percent::suiting(shown.iter().map(|each| each.gap));
    let mut table = Table::new([
        ">placement",
        ">seats",
        ">games",
        ">gap",
        ">bounds",
        "verdict",
        "best",
        ">share",
        ">x par",
    ]);
    for each in shown {
        let best =
            each.sides.iter().zip(&each.capitals).max_by(|a, b| a.0.share.total_cmp(&b.0.share));
        let best = best.map(|(side, capital)| {
            let of_par = format!("{:.2}", side.share * each.sides.len() as f64);
            [format!("seat {} on {capital}", label(side)), percent.value(side.share), of_par]
        });
        let sizes = [each.placement, each.sides.len() as u64, each.games].map(grouped);
        let gap =
            [percent.value(each.gap.value), percent.bounds(each.gap), each.verdict.to_string()];
        table.row(sizes.into_iter().chain(gap).chain(best.unwrap_or_default()));
    }
    titled(&title, table)
}

/// The fairest and the least fair placement, side by side.
fn extremes(result: &FairnessResult) -> Option<String> {
    let [fairest, .., least_fair] = ranked(result)[..] else { return None };
    let percent = Percent::suiting([fairest.gap, least_fair.gap]);
    let draw = |name: &str, each: &PlacementResult| {
        let board = result.board(Some(each)).ok().filter(|board| board.width() <= DRAWN)?;
        let mut lines = vec![
            format!("{name}: placement {}, gap {}", each.placement, percent.value(each.gap.value)),
            outline(&board, &each.capitals, Screen::default()),
        ];
        if each.sides.len() <= FEW {
            let share =
                |side: &SideShare| format!("{}: {}%", label(side), percent.value(side.share));
            lines.push(each.sides.iter().map(share).collect::<Vec<_>>().join("  "));
        }
        Some(lines.join("\n"))
    };
    let (layout, order) = (&result.layout, order_words(result));
    let title = paragraph(&format!(
        "{layout} {order}: the extremes as measured, which luck helps to choose"
    ));
    Some(format!(
        "{title}\n{}",
        beside(&draw("Fairest", fairest)?, &draw("Least fair", least_fair)?)
    ))
}
