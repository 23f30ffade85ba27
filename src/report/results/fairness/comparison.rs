//! A result's shares by seat or by turn, and the tables and plots that compare them across layouts.

use super::{MAX_SIDES_IN_ROW, agents, games_phrase, is_by_lot, order_phrase, subject};
use crate::experiment::{FairnessResult, FairnessRun, SideShare, TurnShare};
use crate::report::document::{Figure, Table};
use crate::report::percent::Percent;
use crate::report::results::{shares, withheld};
use crate::report::svg::plot::Row;
use crate::report::words::{capitalised, distinct, ordinal, with_commas};
use crate::stats::{Interval, Verdict};

/// One result's shares, either by seat or by place in the turn order.
pub(super) struct Breakdown<'a> {
    pub result: &'a FairnessResult,
    /// `seats` or `turns`.
    pub between: &'static str,
    pub gap: Interval,
    pub verdict: Verdict,
    pub headings: Vec<String>,
    pub shares: Vec<Interval>,
}

impl<'a> Breakdown<'a> {
    pub(super) fn by_seat(result: &'a FairnessResult) -> Self {
        let noun =
            if result.sides.iter().any(|side| side.seats.len() > 1) { "seats" } else { "seat" };
        let headings = result
            .sides
            .iter()
            .map(|side| format!("{noun} {}", shares::side_label(side)))
            .collect();
        let shares = result.sides.iter().map(SideShare::interval).collect();
        Self {
            result,
            between: "seats",
            gap: result.gap,
            verdict: result.verdict,
            headings,
            shares,
        }
    }

    pub(super) fn by_turn(result: &'a FairnessResult) -> Self {
        let headings = result.turns.iter().map(|turn| ordinal(turn.turn)).collect();
        let shares = result.turns.iter().map(TurnShare::interval).collect();
        Self {
            result,
            between: "turns",
            gap: result.turn_gap,
            verdict: result.turn_verdict,
            headings,
            shares,
        }
    }

    /// By seat, and by turn too if the order is drawn by lot.
    pub(super) fn all(result: &'a FairnessResult) -> impl Iterator<Item = Self> {
        [Self::by_seat(result)].into_iter().chain(is_by_lot(result).then(|| Self::by_turn(result)))
    }

    pub(super) fn verdict_word(&self) -> String {
        withheld::or_verdict(self.result.withheld, self.verdict)
    }

    /// The gap as a row of a plot.
    pub(super) fn gap_row(&self, label: &str) -> Row {
        Row::gap(&withheld::label(label, self.result.withheld), self.gap, self.verdict)
    }

    fn caption(&self) -> String {
        let what = match (self.between, self.result.placements) {
            ("seats", _) => "share of the wins by seat",
            (_, None) => "share by place in the turn order",
            (_, Some(_)) => "mean share over placements by place in the turn order",
        };
        format!("{}: {what}, in percent", capitalised(&order_phrase(self.result)))
    }
}

/// The items in groups with the same key, in the order of their first appearance.
pub(super) fn grouped_by<'a, T, K: PartialEq>(
    items: &'a [T],
    key: impl Fn(&'a T) -> K,
) -> Vec<Vec<&'a T>> {
    let group = |wanted| items.iter().filter(|item| key(item) == wanted).collect();
    distinct(items.iter().map(&key)).into_iter().map(group).collect()
}

/// The shares of all results with few sides: a table for each order, by seat and by turn.
pub(super) fn share_tables(run: &FairnessRun) -> Vec<Table> {
    let results = || {
        run.results
            .iter()
            .filter(|result| result.games > 0 && result.sides.len() <= MAX_SIDES_IN_ROW)
    };
    // A mean over placements hides what a seat's place is worth, so those have no row by seat.
    let by_seat = results().filter(|result| result.placements.is_none()).map(Breakdown::by_seat);
    // In a fixed order the turns are the seats again.
    let by_turn = results().filter(|r| is_by_lot(r) || r.order == "farthest" || r.seats_are_suits);
    let rows: Vec<Breakdown> = by_seat.chain(by_turn.map(Breakdown::by_turn)).collect();
    let shows_games = distinct(run.results.iter().map(|result| result.games)).len() > 1;
    let table = |rows: Vec<&Breakdown>| {
        let (first, percent) = (rows[0], Percent::for_intervals(rows.iter().map(|row| row.gap)));
        let mut table = Table::of(first.caption(), rows).text("layout", |row| &row.result.layout);
        if agents(run).len() > 1 {
            table = table.text("agent", |row| &row.result.agent);
        }
        if shows_games {
            table = table.number("games", |row| with_commas(row.result.games));
        }
        for (side, heading) in first.headings.iter().enumerate() {
            table = table.number(heading, |row| percent.margin(row.shares[side]));
        }
        table
            .number("gap", |row| percent.value(row.gap.value))
            .number("bounds", |row| percent.bounds(row.gap))
            .text("verdict", Breakdown::verdict_word)
            .build()
    };
    grouped_by(&rows, |row| (row.caption(), &row.headings)).into_iter().map(table).collect()
}

/// Every layout's gap: a plot for each order, and by lot another for the turns.
pub(super) fn gap_plots(run: &FairnessRun) -> Vec<Figure> {
    let played = run.results.iter().filter(|result| result.games > 0);
    let rows: Vec<Breakdown> = played.flat_map(Breakdown::all).collect();
    let plot = |rows: Vec<&Breakdown>| {
        let Breakdown { result: first, between, .. } = rows[0];
        let name = format!("gaps {between} {}", first.order);
        let title = format!("Gap between {between}, {}", order_phrase(first));
        let games = format!("{} for each row", games_phrase(rows.iter().map(|row| row.result)));
        let gaps = rows.iter().map(|row| row.gap_row(&subject(run, row.result)));
        shares::gap_plot(name, title, gaps.collect(), first.tolerance, &games)
    };
    let groups = grouped_by(&rows, |row| (&row.result.order, row.between, row.result.tolerance));
    groups.into_iter().map(plot).collect()
}
