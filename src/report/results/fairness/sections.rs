//! The sections of a fairness report: all layouts together, then each one.

use super::breakdown::Breakdown;
use super::{LayoutResults, MAX_SIDES_IN_ROW, agents, explanation, games_phrase};
use super::{is_by_lot, marked, order_phrase, placements, skill, subject, verdict};
use crate::experiment::{FairnessResult, FairnessRun};
use crate::report::results::shares;
use crate::report::words::{capitalised, distinct, fixed, grouped_by, or_blank, with_commas};
use crate::report::{Figure, Percent, Section, Table};

/// The most sections that a page shows in full at first.
const MAX_UNFOLDED: usize = 12;

pub(super) fn sections(run: &FairnessRun) -> Vec<Section> {
    let played = Vec::from_iter(run.results.iter().filter(|result| result.games > 0));
    let tables =
        placements::spread_tables(run, &played).into_iter().chain(comparisons(run, &played));
    let layouts = LayoutResults::all(run);
    if let [layout] = &layouts[..] {
        let section = details(Section::new(&layout.first.layout).with(tables), run, layout);
        return Vec::from_iter(layout.judged.map(|_| section));
    }
    let section = |layout: &LayoutResults| {
        let finding = verdict::finding(run, layout, true);
        let reasons = layout.played.iter().filter_map(|result| result.reason());
        let mut section = details(Section::new(finding.subject).with(reasons), run, layout);
        section.is_folded = layouts.len() > MAX_UNFOLDED;
        Section { verdict: finding.verdict, answer: Some(finding.text), ..section }
    };
    let skills = layouts.chunks(agents(run).len().max(1));
    let overview = Section::new(if skills.len() > 1 { "All layouts" } else { "All agents" })
        .with(skill::plots(skills))
        .with(gap_plots(run, &played))
        .with(tables);
    let overview = (!overview.blocks.is_empty()).then_some(overview);
    overview.into_iter().chain(layouts.iter().map(section)).collect()
}

/// The shares of all results with few sides: a table for each order, by seat and by turn.
fn comparisons(run: &FairnessRun, played: &[&FairnessResult]) -> Vec<Table> {
    let mut rows = Vec::from_iter(played.iter().flat_map(|result| Breakdown::shown(result)));
    rows.retain(|row| row.shares.len() <= MAX_SIDES_IN_ROW);
    rows.sort_by_key(|row| row.by);
    let caption = |Breakdown { result, by, .. }| {
        let what = match (by, result.placements) {
            ("seat", _) => "share of the wins by seat",
            (_, None) => "share by place in the turn order",
            (_, Some(_)) => "mean share over placements by place in the turn order",
        };
        format!("{}: {what}, in percent", capitalised(&order_phrase(result)))
    };
    let has_agents = agents(run).len() > 1;
    let has_games = distinct(run.results.iter().map(|result| result.games)).len() > 1;
    let table = |rows: Vec<_>| {
        let percent = Percent::for_intervals(rows.iter().map(|row: &Breakdown| row.gap));
        let mut table = Table::of(caption(rows[0]), &rows)
            .text("layout", |row| &row.result.layout)
            .text("agent", |row| or_blank(has_agents.then_some(&row.result.agent)))
            .number("games", |row| or_blank(has_games.then(|| with_commas(row.result.games))));
        for (side, heading) in rows[0].headings().iter().enumerate() {
            table = table.number(heading, |row| percent.margin(row.shares[side].interval()));
        }
        table
            .number("gap", |row| percent.value(row.gap.value))
            .number("bounds", |row| percent.bounds(row.gap))
            .text("verdict", Breakdown::verdict_word)
            .build()
    };
    grouped_by(&rows, |row| (caption(row), row.headings())).into_iter().map(table).collect()
}

/// Every layout's gap: a plot for each order, and by lot another for the turns.
fn gap_plots(run: &FairnessRun, played: &[&FairnessResult]) -> Vec<Figure> {
    let rows = Vec::from_iter(played.iter().flat_map(|result| Breakdown::gaps(result)));
    let plot = |rows: Vec<Breakdown>| {
        let Breakdown { result: first, by, .. } = rows[0];
        let name = format!("gaps {by}s {}", first.order);
        let title = format!("Gap between {by}s, {}", order_phrase(first));
        let games = format!("{} for each row", games_phrase(rows.iter().map(|row| row.result)));
        let gaps = Vec::from_iter(rows.iter().map(|row| row.gap_row(&subject(run, row.result))));
        shares::gaps(&name, &title, &gaps, first.tolerance, &games)
    };
    let groups = grouped_by(&rows, |row| (&row.result.order, row.by, row.result.tolerance));
    groups.into_iter().map(plot).collect()
}

/// Adds one layout's figures and tables to its section.
fn details(section: Section, run: &FairnessRun, layout: &LayoutResults) -> Section {
    let played = &layout.played[..];
    let Some(&first) = played.first() else { return section };
    let is_sample = first.placements.is_some();
    // By lot the seats of a symmetric board are equal, so one drawing of it is enough.
    let is_new =
        |it: &&&FairnessResult| it.order == first.order || !(it.details.symmetric && is_by_lot(it));
    let boards = played.iter().filter(|_| !is_sample).filter(is_new).map(|result| {
        let name = format!("{} board {}", result.layout, result.order);
        let title = format!("The board, {}", order_phrase(result));
        let caption = format!("From {}.", games_phrase([*result]));
        shares::board((result, None), name, title, caption).tall(true)
    });
    let shown = Vec::from_iter(played.iter().flat_map(|result| Breakdown::shown(result)));
    let plots = shown.iter().map(|row @ &Breakdown { result, by, .. }| {
        let name = format!("{} {by}s {}", result.layout, result.order);
        let title = format!("Chances by {by}, {}", order_phrase(result));
        shares::plot(&name, &title, &row.rows(), result.tolerance, &games_phrase([result]))
    });
    // The shares of few sides are in the tables that compare layouts.
    let is_detail = is_sample || first.sides.len() <= MAX_SIDES_IN_ROW;
    let tables = grouped_by(&shown, |row| row.by).into_iter().map(|rows| {
        let series = Vec::from_iter(rows.iter().map(|row| (order_phrase(row.result), row.rows())));
        let by = rows[0].by;
        let table =
            shares::table(&format!("{}: share of the wins by {by}", first.layout), by, &series);
        table.detail(is_detail || by == "turn")
    });
    section
        .with(boards)
        .with([gap_plot(run, played)].into_iter().chain(plots))
        .with(if is_sample { placements::blocks(played) } else { Vec::new() })
        .with(tables.chain([gap_table(played).detail(is_detail)]))
        .with(played.iter().flat_map(|result| explanation::blocks(result)))
}

/// One layout's gaps in each order, and with random placement those of its marked seats.
fn gap_plot(run: &FairnessRun, played: &[&FairnessResult]) -> Figure {
    let marked = Vec::from_iter(played.iter().filter_map(|result| marked(run, result)));
    let row = |of: &str, row: Breakdown| {
        let order = if row.result.order.len() < 10 { &row.result.order } else { "listed" };
        row.gap_row(&format!("{of}, {order}"))
    };
    let gaps = played.iter().flat_map(|result| Breakdown::gaps(result)).map(|it| match it.by {
        "turn" => row("Turns", it),
        _ => row(it.result.placements.map_or("Seats", |_| "Placements"), it),
    });
    let mut rows = Vec::from_iter(gaps);
    rows.extend(marked.iter().map(|it| row("Marked", Breakdown::by_seat(it))));
    let mut games = format!("{} in each order", games_phrase(played.iter().copied()));
    if !marked.is_empty() {
        games += &format!(", and {} on the marked seats", games_phrase(marked));
    }
    let name = format!("{} gaps", played[0].layout);
    shares::gaps(&name, "Gaps", &rows, played[0].tolerance, &games)
}

fn gap_table(played: &[&FairnessResult]) -> Table {
    let rows = Vec::from_iter(played.iter().flat_map(|result| Breakdown::gaps(result)));
    let (first, percent) = (played[0], Percent::for_intervals(rows.iter().map(|row| row.gap)));
    let percent = percent.for_sides(first.sides.len());
    let moves = |it: &FairnessResult| it.unsolved.is_none().then(|| fixed(it.mean_moves, 1));
    Table::of(format!("{}: gaps, in percentage points", first.layout), &rows)
        .text("order", |row| &row.result.order)
        .text("by", |row| row.by)
        .number("gap", |row| percent.value(row.gap.value))
        .number("bounds", |row| percent.bounds(row.gap))
        .text("verdict", Breakdown::verdict_word)
        .number("games", |row| with_commas(row.result.games))
        .number("moves a game", |row| or_blank(moves(row.result)))
        .number("ties, %", |row| percent.value(row.result.tie_rate))
        .build()
}
