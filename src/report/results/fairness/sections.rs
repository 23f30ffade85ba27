//! The sections of a fairness report: all layouts together, then each one.

use super::comparison::{Breakdown, gap_plots, share_tables};
use super::{
    LayoutResults, MAX_SIDES_IN_ROW, explanation, games_phrase, is_by_lot, marked, order_phrase,
    placements, skill, verdict,
};
use crate::experiment::{FairnessResult, FairnessRun};
use crate::report::document::{Block, Figure, Section, Table};
use crate::report::percent::Percent;
use crate::report::results::shares::{self, ResultBoard};
use crate::report::svg::plot::Row;
use crate::report::words::{or_blank, with_commas};

/// The most sections that a page shows in full at first.
const MAX_UNFOLDED: usize = 12;

pub(super) fn sections(run: &FairnessRun) -> Vec<Section> {
    let mut tables = [share_tables(run), placements::spread_tables(run)];
    // Over placements the headline judges their mean gap, so its table comes first.
    if run.results.iter().all(|result| result.placements.is_some()) {
        tables.reverse();
    }
    let (tables, layouts) = (tables.into_iter().flatten(), LayoutResults::of(run));
    if let [layout] = &layouts[..] {
        let section = Section::new(&layout.first().layout).with(tables).with(blocks(run, layout));
        return Vec::from_iter(layout.judged().map(|_| section));
    }
    let section = |layout: &LayoutResults| {
        let finding = verdict::finding(run, layout);
        let section = Section::new(finding.subject).with(blocks(run, layout));
        Section {
            verdict: finding.verdict,
            is_folded: layouts.len() > MAX_UNFOLDED,
            answer: Some(finding.text),
            ..section
        }
    };
    let skills = skill::by_layout(run, &layouts);
    let overview = Section::new(if skills.len() > 1 { "All layouts" } else { "All agents" })
        .with(skills.filter_map(skill::plot))
        .with(gap_plots(run))
        .with(tables);
    let overview = (!overview.blocks.is_empty()).then_some(overview);
    overview.into_iter().chain(layouts.iter().map(section)).collect()
}

/// One layout's figures and tables.
fn blocks(run: &FairnessRun, layout: &LayoutResults) -> Vec<Block> {
    let results = layout.played();
    let mut blocks = match results.first().map(|first| first.placements) {
        None => Vec::new(),
        Some(None) => on_one_board(run, &results),
        Some(Some(_)) => over_placements(run, &results),
    };
    blocks.extend(results.into_iter().flat_map(explanation::blocks));
    blocks
}

fn on_one_board(run: &FairnessRun, results: &[&FairnessResult]) -> Vec<Block> {
    let mut figures = Vec::new();
    for (index, &result) in results.iter().enumerate() {
        // By lot the seats of a symmetric board are equal, so one drawing of it is enough.
        if index == 0 || !(result.symmetric && is_by_lot(result)) {
            let name = format!("{} board {}", result.layout, result.order);
            let (title, caption) = (
                format!("The board, {}", order_phrase(result)),
                format!("From {}.", games_phrase([result])),
            );
            figures.push(ResultBoard(result, None).figure(name, title, caption).tall(true));
        }
        figures.push(share_plot(result, "seat", &shares::seat_rows(result)));
        figures.extend((index == 0).then(|| gap_plot(run, results)));
        // In any other order the turns are the seats again.
        figures.extend(
            is_by_lot(result).then(|| share_plot(result, "turn", &shares::turn_rows(result))),
        );
    }
    // The shares of few sides are in the tables that compare layouts.
    let has_few_sides = results[0].sides.len() <= MAX_SIDES_IN_ROW;
    let by_lot: Vec<_> = results.iter().copied().filter(|result| is_by_lot(result)).collect();
    let tables = [
        share_table(results, "seat", shares::seat_rows).detail(has_few_sides),
        gap_table(results).detail(has_few_sides),
        share_table(&by_lot, "turn", shares::turn_rows).detail(true),
    ];
    Section::default().with(figures).with(tables).blocks
}

fn over_placements(run: &FairnessRun, results: &[&FairnessResult]) -> Vec<Block> {
    // Over placements a seat is only a label, and it is the turns that can differ.
    let first = results[0];
    let with_turns: Vec<_> = results.iter().copied().filter(|r| verdict::has_one_par(r)).collect();
    let turns =
        with_turns.iter().map(|result| share_plot(result, "turn", &shares::turn_rows(result)));
    let (turns_first, turns_last): (Vec<_>, Vec<_>) = turns.partition(|_| first.seats_are_suits);
    // By lot, what a cell is worth is not confounded with the turn order.
    let by_lot = results.iter().find(|result| is_by_lot(result)).unwrap_or(&first);
    let is_detail = |index| index > 0 || first.sides.len() <= MAX_SIDES_IN_ROW;
    let lists = results
        .iter()
        .enumerate()
        .flat_map(|(index, result)| placements::tables(result, is_detail(index)));
    Section::default()
        .with(turns_first)
        .with([gap_plot(run, results)])
        .with(results.iter().map(|result| placements::histogram(run, result)))
        .with(placements::extremes(first))
        .with(placements::heat_map_blocks(by_lot))
        .with(turns_last)
        .with(
            [gap_table(results), share_table(&with_turns, "turn", shares::turn_rows)]
                .map(|table| table.detail(true)),
        )
        .with(lists)
        .blocks
}

fn share_plot(result: &FairnessResult, by: &str, rows: &[Row]) -> Figure {
    let name = format!("{} {by}s {}", result.layout, result.order);
    let title = format!("Chances by {by}, {}", order_phrase(result));
    shares::plot(name, title, rows, result.tolerance, &games_phrase([result]))
}

fn share_table(
    results: &[&FairnessResult],
    by: &str,
    rows: fn(&FairnessResult) -> Vec<Row>,
) -> Table {
    let series: Vec<_> =
        results.iter().map(|result| (order_phrase(result), rows(result))).collect();
    let layout = or_blank(results.first().map(|result| &result.layout));
    shares::table(&format!("{layout}: share of the wins by {by}"), by, &series)
}

/// One layout's gaps in each order, and with random placement those of its marked seats.
fn gap_plot(run: &FairnessRun, results: &[&FairnessResult]) -> Figure {
    let first = results[0];
    let marked: Vec<_> = results.iter().filter_map(|result| marked(run, result)).collect();
    let row = |of: &str, row: Breakdown| {
        let order = if row.result.order.len() < 10 { &row.result.order } else { "listed" };
        row.gap_row(&format!("{of}, {order}"))
    };
    let mut rows = Vec::new();
    for result in results {
        rows.push(row(
            if marked.is_empty() { "Seats" } else { "Random" },
            Breakdown::by_seat(result),
        ));
        let has_turns = is_by_lot(result) && result.placements.is_none();
        rows.extend(has_turns.then(|| row("Turns", Breakdown::by_turn(result))));
    }
    rows.extend(marked.iter().map(|result| row("Marked", Breakdown::by_seat(result))));
    let mut games = format!("{} in each order", games_phrase(results.iter().copied()));
    if !marked.is_empty() {
        games += &format!(", and {} on the marked seats", games_phrase(marked));
    }
    let title = if first.placements.is_some() { "Mean gap of a placement" } else { "Gaps" };
    shares::gap_plot(format!("{} gaps", first.layout), title.into(), rows, first.tolerance, &games)
}

fn gap_table(results: &[&FairnessResult]) -> Table {
    let first = results[0];
    let rows: Vec<Breakdown> = results.iter().flat_map(|result| Breakdown::all(result)).collect();
    let percent =
        Percent::for_intervals(rows.iter().map(|row| row.gap)).for_sides(first.sides.len());
    let games = if first.placements.is_some() { "games a placement" } else { "games" };
    Table::of(format!("{}: gaps, in percentage points", first.layout), &rows)
        .text("order", |row| &row.result.order)
        .text("between", |row| row.between)
        .number("gap", |row| percent.value(row.gap.value))
        .number("bounds", |row| percent.bounds(row.gap))
        .text("verdict", Breakdown::verdict_word)
        .number(games, |row| with_commas(row.result.games))
        .number("moves a game", |row| {
            or_blank(row.result.unsolved.is_none().then(|| format!("{:.1}", row.result.mean_moves)))
        })
        .number("ties, %", |row| percent.value(row.result.tie_rate))
        .build()
}
