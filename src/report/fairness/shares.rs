//! Tables of shares: a row for each layout, or with many sides a row for each side.

use super::leaning::{label, of_side, of_turn, ordinal};
use super::{Orders, distinct, extent, is_by_lot, order_words};
use crate::experiment::{FairnessResult, FairnessRun};
use crate::report::figures::{capitalised, grouped};
use crate::report::percent::{Percent, points};
use crate::report::table::{Table, clipped, titled};
use crate::stats::{Interval, Verdict};

/// The most sides that stand side by side in one row.
pub(super) const FEW: usize = 4;
/// The most sides that are all listed. Of more, this many of the best and of the worst are.
const LISTED: usize = 100;
const ENDS: usize = 10;

/// One result's shares, by seat or by turn.
struct Row<'a> {
    result: &'a FairnessResult,
    title: String,
    headings: Vec<String>,
    shares: Vec<Interval>,
    gap: Interval,
    verdict: Verdict,
}

impl<'a> Row<'a> {
    fn by_seat(result: &'a FairnessResult) -> Self {
        let seat = |side| {
            format!("seat{} {}", if label(side).contains('+') { "s" } else { "" }, label(side))
        };
        Self {
            result,
            title: format!(
                "{}: share of the wins by seat, in percent",
                capitalised(&order_words(result))
            ),
            headings: result.sides.iter().map(seat).collect(),
            shares: result.sides.iter().map(of_side).collect(),
            gap: result.gap,
            verdict: result.verdict,
        }
    }

    fn by_turn(result: &'a FairnessResult) -> Self {
        let what = if result.placements.is_some() { "mean share over placements" } else { "share" };
        let order = capitalised(&order_words(result));
        Self {
            result,
            title: format!("{order}: {what} by place in the turn order, in percent"),
            headings: result.turns.iter().map(|turn| ordinal(turn.turn)).collect(),
            shares: result.turns.iter().map(of_turn).collect(),
            gap: result.turn_gap,
            verdict: result.turn_verdict,
        }
    }
}

pub(super) fn tables(run: &FairnessRun) -> Vec<String> {
    let played = || run.results.iter().filter(|result| result.games > 0);
    let few = || played().filter(|result| result.sides.len() <= FEW);
    // A mean over placements hides what a seat's place is worth, so those have no row by seat.
    let mut rows: Vec<Row> = few().filter(|r| r.placements.is_none()).map(Row::by_seat).collect();
    // In a fixed order the turns are the seats again.
    rows.extend(
        few()
            .filter(|r| is_by_lot(r) || r.order == "farthest" || r.seats_are_suits)
            .map(Row::by_turn),
    );

    let shows_games = extent(run).partial || extent(run).until_decided || run.shard.is_some();
    let alike =
        |kind| rows.iter().filter(|row| (&row.title, &row.headings) == kind).collect::<Vec<_>>();
    let kinds = distinct(rows.iter().map(|row| (&row.title, &row.headings)));
    let mut tables: Vec<String> =
        kinds.into_iter().map(|kind| side_by_side(&alike(kind), shows_games)).collect();

    let is_many =
        |result: &&FairnessResult| result.sides.len() > FEW && result.placements.is_none();
    for orders in Orders::of(run) {
        let results: Vec<_> = orders.all.iter().filter(|r| is_many(r) && r.games > 0).collect();
        tables.extend(results.chunks(2).map(side_under_side));
    }
    let many: Vec<_> = played().filter(is_many).collect();
    tables.extend((!many.is_empty()).then(|| gaps(&many)));
    tables
}

fn side_by_side(rows: &[&Row], shows_games: bool) -> String {
    let percent = Percent::suiting(rows.iter().map(|row| row.gap));
    let mut headings = vec!["layout".to_owned()];
    headings.extend(shows_games.then(|| ">games".to_owned()));
    headings.extend(rows[0].headings.iter().map(|heading| format!(">{heading}")));
    let mut table =
        Table::new(headings.iter().map(String::as_str).chain([">gap", ">bounds", "verdict"]));
    for row in rows {
        let mut cells = vec![clipped(&row.result.layout)];
        cells.extend(shows_games.then(|| grouped(row.result.games)));
        cells.extend(row.shares.iter().map(|&share| percent.margin(share)));
        cells.extend([
            percent.value(row.gap.value),
            percent.bounds(row.gap),
            row.verdict.to_string(),
        ]);
        table.row(cells);
    }
    titled(&rows[0].title, table)
}

/// Each capital's chance on one layout, in one or two orders.
fn side_under_side(results: &[&FairnessResult]) -> String {
    let (first, count) = (results[0], results[0].sides.len());
    let percent = Percent::suiting(results.iter().map(|result| result.gap)).among(count);
    let mut sides: Vec<usize> = (0..count).collect();
    let mut title = format!(
        "{}: share of the wins in percent, and as a multiple of par (1/{count})",
        first.layout
    );
    if count > LISTED {
        sides.sort_by(|&a, &b| first.sides[b].share.total_cmp(&first.sides[a].share));
        sides.drain(ENDS..count - ENDS);
        title += &format!(
            ". Only the {ENDS} largest and smallest, which luck helps to choose; JSON and CSV have all"
        );
    }
    let orders = results.iter().flat_map(|result| {
        [format!(">{}", order_words(result)), ">bounds".into(), ">x par".into()]
    });
    let mut table =
        Table::new([">seat".to_owned(), "capital".to_owned()].into_iter().chain(orders));
    for side in sides {
        let capital = first.capitals.get(side).map(ToString::to_string).unwrap_or_default();
        let shares = results.iter().filter_map(|result| result.sides.get(side)).flat_map(|side| {
            let of_par = format!("{:.2}", side.share * count as f64);
            [percent.value(side.share), percent.bounds(of_side(side)), of_par]
        });
        table.row([label(&first.sides[side]), capital].into_iter().chain(shares));
    }
    titled(&title, table)
}

fn gaps(results: &[&FairnessResult]) -> String {
    let mut table = Table::new([
        "layout",
        "order",
        "between",
        ">games",
        ">gap",
        ">bounds",
        ">tolerance",
        "verdict",
    ]);
    for &result in results {
        let turns = is_by_lot(result).then(|| ("turns", Row::by_turn(result)));
        for (between, Row { gap, verdict, .. }) in
            [("seats", Row::by_seat(result))].into_iter().chain(turns)
        {
            let percent = Percent::suiting([gap]).among(result.sides.len());
            table.row([
                clipped(&result.layout),
                clipped(&result.order),
                between.to_owned(),
                grouped(result.games),
                percent.value(gap.value),
                percent.bounds(gap),
                points(result.tolerance),
                verdict.to_string(),
            ]);
        }
    }
    titled("Gaps, in percentage points", table)
}
