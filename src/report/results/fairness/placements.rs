//! Runs that judge placement by placement: the spread of their gaps, the two extremes, and what
//! each starting cell is worth.

use std::collections::BTreeMap;

use super::comparison::grouped_by;
use super::{MAX_SIDES_IN_ROW, games_phrase, marked, order_phrase, subject};
use crate::experiment::{FairnessResult, FairnessRun, PlacementResult, SideShare};
use crate::grid::Cell;
use crate::report::document::{Block, Figure, Table};
use crate::report::format::Screen;
use crate::report::percent::Percent;
use crate::report::results::shares::{ResultBoard, chances, side_label};
use crate::report::results::withheld;
use crate::report::svg::diagram::heat_map;
use crate::report::svg::plot::{Histogram, percent};
use crate::report::words::{capitalised, counted, joined, or_blank, with_commas};
use crate::rules::Placement;
use crate::stats::Verdict;

/// The most placements that text lists one by one.
const MAX_LISTED: usize = 20;

/// The placements that have games, from the smallest gap to the largest.
pub(in crate::report::results) fn by_gap(result: &FairnessResult) -> Vec<&PlacementResult> {
    let mut sorted: Vec<_> = result.by_placement.iter().filter(|one| one.games > 0).collect();
    sorted.sort_by(|a, b| a.gap.value.total_cmp(&b.gap.value));
    sorted
}

/// A quartile of the placements' gaps, interpolated: 0 is the least, and 4 the most.
fn quartile(result: &FairnessResult, quarters: usize) -> f64 {
    let sorted = by_gap(result);
    let at = sorted.len().saturating_sub(1) * quarters;
    let (neighbours, weight) =
        (sorted.get(at / 4).zip(sorted.get(at.div_ceil(4))), (at % 4) as f64 / 4.0);
    neighbours.map_or(0.0, |(a, b)| a.gap.value * (1.0 - weight) + b.gap.value * weight)
}

/// A table for each order, with a row for each layout.
pub(super) fn spread_tables(run: &FairnessRun) -> Vec<Table> {
    let results: Vec<_> =
        run.results.iter().filter(|r| r.placements.is_some() && r.games > 0).collect();
    let table = |results: Vec<&&FairnessResult>| {
        let results = || results.iter().map(|&&result| result);
        let percent = Percent::for_intervals(results().map(|result| result.gap));
        let mut caption = format!(
            "{}: the spread of the placements' gaps in percentage points, and how many are fair, \
             inconclusive and unfair, from {}",
            capitalised(&or_blank(results().next().map(order_phrase))),
            games_phrase(results()),
        );
        let all_marked: Vec<_> = results().filter_map(|result| marked(run, result)).collect();
        if !all_marked.is_empty() {
            caption +=
                &format!("; the gap of the marked seats is from {}", games_phrase(all_marked));
        }
        let mut table = Table::of(caption, results())
            .text("layout", |result| subject(run, result))
            .number("marked", |result| {
                or_blank(marked(run, result).map(|it| percent.value(it.gap.value)))
            });
        for (quarters, heading) in ["least", "25%", "median", "75%", "most"].iter().enumerate() {
            table = table.number(heading, |result| percent.value(quartile(result, quarters)));
        }
        let counts = |result: &FairnessResult| {
            let count =
                |verdict| by_gap(result).iter().filter(|one| one.verdict == verdict).count();
            joined([Verdict::Fair, Verdict::Inconclusive, Verdict::Unfair].map(count), "/")
        };
        table
            .number("mean", |result| percent.value(result.gap.value))
            .number("bounds", |result| percent.bounds(result.gap))
            .number("fair/?/not", counts)
            .text("verdict", |result| withheld::or_verdict(result.withheld, result.verdict))
            .build()
    };
    grouped_by(&results, |result| &result.order).into_iter().map(table).collect()
}

/// A table of every placement. If that is too long for text, also one of the two ends.
pub(super) fn tables(result: &FairnessResult, is_detail: bool) -> Vec<Table> {
    let title = format!("{} {}", result.layout, order_phrase(result));
    let played = result.by_placement.iter().filter(|one| one.games > 0).collect();
    let all = table(format!("{title}: each placement, and its best capital"), played);
    if is_detail || all.rows() <= MAX_LISTED {
        return vec![all.detail(is_detail)];
    }
    let (mut ends, kept) = (by_gap(result), MAX_LISTED / 2);
    ends.drain(kept..all.rows() - kept);
    vec![
        table(format!("{title}: the {kept} smallest and largest gaps; the CSV has all"), ends),
        all.detail(true),
    ]
}

fn table(caption: String, placements: Vec<&PlacementResult>) -> Table {
    fn best(one: &PlacementResult) -> Option<&SideShare> {
        one.sides.iter().max_by(|a, b| a.share.total_cmp(&b.share))
    }
    let percent = Percent::for_intervals(placements.iter().map(|one| one.gap));
    let capital = |one: &PlacementResult| {
        let side = best(one)?;
        Some(format!(
            "seat {} on {}",
            side_label(side),
            one.capitals.get(side.seats.first()?.index())?
        ))
    };
    let best_share = |one| best(one).map_or(0.0, |side| side.share);
    Table::of(caption, placements)
        .number("placement", |one| one.placement)
        .text("capitals", |one| match one.capitals.len() {
            ..=MAX_SIDES_IN_ROW => joined(&one.capitals, " "),
            many => many.to_string(),
        })
        .number("games", |one| with_commas(one.games))
        .number("gap", |one| percent.value(one.gap.value))
        .number("bounds", |one| percent.bounds(one.gap))
        .text("verdict", |one| withheld::or_verdict(one.withheld, one.verdict))
        .text("best", |one| or_blank(capital(one)))
        .number("share", |one| percent.value(best_share(one)))
        .number("x par", |one| format!("{:.2}", best_share(one) * one.sides.len() as f64))
        .build()
}

/// The placements' gaps, beside the gap of the marked seats if the run has that too.
pub(super) fn histogram(run: &FairnessRun, result: &FairnessResult) -> Figure {
    let gaps: Vec<f64> = by_gap(result).iter().map(|one| one.gap.value).collect();
    let (percent, marked) = (Percent::for_intervals([result.gap]), marked(run, result));
    let marks = marked
        .map(|marked| ("marked seats", marked.gap.value))
        .into_iter()
        .chain([("mean", result.gap.value)]);
    let marks: Vec<_> =
        marks.map(|(name, gap)| (format!("{name}, {}", percent.value(gap)), gap)).collect();
    let title =
        format!("Gaps of {}, {}", counted(gaps.len() as u64, "placement"), order_phrase(result));
    let caption = format!(
        "From {}{}. Chance alone widens a measured gap, the more so with few games.",
        games_phrase([result]),
        or_blank(marked.map(|it| format!(", and {} on the marked seats", games_phrase([it])))),
    );
    let (about, tolerance) =
        ("Placements by gap in percentage points. Band: fair", result.tolerance);
    Figure::new(format!("{} spread {}", result.layout, result.order), caption, move || {
        Ok(Histogram { title: &title, about, gaps: &gaps, tolerance, marks: &marks }.draw())
    })
}

/// The fairest and the least fair placement as measured, each on its board.
pub(super) fn extremes(result: &FairnessResult) -> Vec<Figure> {
    let extremes = match by_gap(result)[..] {
        [] => vec![],
        [only] => vec![("Only", only)],
        [fairest, .., least_fair] => vec![("Fairest", fairest), ("Least fair", least_fair)],
    };
    let figure = |(name, one): (&str, &PlacementResult)| {
        let (board, percent) = (ResultBoard(result, Some(one)), Percent::for_intervals([one.gap]));
        let (number, games) = (one.placement, counted(one.games, "game"));
        let gap = percent.with_bounds(one.gap);
        let mut drawing =
            board.drawing(format!("{name}: placement {number}, as measured"), Screen::default());
        if let Some(drawing) = &mut drawing {
            drawing.lines += &format!("\ngap {gap} in {games}");
            let share =
                |side: &SideShare| format!("{}: {}%", side_label(side), percent.value(side.share));
            if one.sides.len() <= MAX_SIDES_IN_ROW {
                drawing.lines += &format!("\n{}", joined(one.sides.iter().map(share), "  "));
            }
        }
        let title = format!("{name} placement, {}", order_phrase(result));
        let caption = format!(
            "Placement {number} has a gap of {gap} percentage points, from {games}. Luck helps to choose the extremes."
        );
        let figure = board.figure(format!("{} {name} placement", result.layout), title, caption);
        Figure { drawing, ..figure.tall(true) }
    };
    extremes.into_iter().map(figure).collect()
}

/// The heat map and its table, if capitals were placed at random on one board.
pub(super) fn heat_map_blocks(result: &FairnessResult) -> Vec<Block> {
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
