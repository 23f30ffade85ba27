//! The tables and plots of shares and gaps that several kinds of result have in common.

use crate::experiment::{FairnessResult, PlacementResult, SideShare, TurnShare};
use crate::game::Seat;
use crate::grid::Cell;
use crate::report::document::{Drawing, Figure, Table};
use crate::report::format::Screen;
use crate::report::percent::Percent;
use crate::report::svg::diagram::{self, Chance};
use crate::report::svg::palette::{self, BLUE, INK};
use crate::report::svg::plot::{self, Intervals, Row, Unit, percent};
use crate::report::text_board::capitals_only;
use crate::report::words::{capitalised, joined, numbered, or_blank, ordinal};
use crate::setup::{Deal, Dealer, Layout};

/// The most rows of a plot and of a table of shares. Of more, the best and the worst are shown.
const MAX_PLOTTED: usize = 12;
const MAX_TABULATED: usize = 100;
/// The widest board that is drawn in characters.
const MAX_DRAWN_WIDTH: usize = 30;

/// `1`, or of partners `1+3`.
pub(super) fn side_label(side: &SideShare) -> String {
    joined(&side.seats, "+")
}

/// A row for each side, labelled with its seats and its capital.
pub(super) fn seat_rows(result: &FairnessResult) -> Vec<Row> {
    let row = |(index, side): (usize, &SideShare)| {
        let capital = match side.seats[..] {
            [seat] => result.capitals.get(seat.index()).map(|cell| format!(", {cell}")),
            _ => None,
        };
        let label = capitalised(&numbered("seat", &side.seats)) + &or_blank(capital);
        let colour = if result.sides.len() > MAX_PLOTTED { BLUE } else { palette::series(index) };
        Row::new(&label, side.interval(), colour)
    };
    result.sides.iter().enumerate().map(row).collect()
}

/// A row for each place in the turn order.
pub(super) fn turn_rows(result: &FairnessResult) -> Vec<Row> {
    let label = |turn: &TurnShare| format!("{} to move", ordinal(turn.turn));
    result.turns.iter().map(|turn| Row::new(&label(turn), turn.interval(), INK)).collect()
}

/// The indices of all rows; or if there are more than `most`, of the `kept` best and worst.
fn extremes(rows: &[Row], most: usize, kept: usize) -> (Vec<usize>, String) {
    let (count, mut shown) = (rows.len(), Vec::from_iter(0..rows.len()));
    if count <= most {
        return (shown, String::new());
    }
    shown.sort_by(|&a, &b| rows[b].estimate.value.total_cmp(&rows[a].estimate.value));
    shown.drain(kept..count - kept);
    (shown, format!(" Only the {kept} best and worst of {count}, partly by luck; the CSV has all."))
}

/// Shares with their bounds. Each series has a heading and the same rows, labelled by the first.
pub(super) fn table(title: &str, noun: &str, series: &[(String, Vec<Row>)]) -> Table {
    let Some((_, first)) = series.first() else { return Table::default() };
    let (count, (shown, omission)) = (first.len(), extremes(first, MAX_TABULATED, 10));
    let percent = Percent::for_intervals(first.iter().map(|row| row.estimate)).for_sides(count);
    let caption = format!("{title}, in percent and as a multiple of par (1/{count}).{omission}");
    let mut table = Table::of(caption, shown).text(noun, |row| &first[row].label);
    for (heading, rows) in series.iter().filter(|(_, rows)| rows.len() == count) {
        table = table
            .number(heading, |row| percent.value(rows[row].estimate.value))
            .number("bounds", |row| percent.bounds(rows[row].estimate))
            .number("x par", |row| format!("{:.2}", rows[row].estimate.value * count as f64));
    }
    table.build()
}

/// Shares around par, in a band as wide as the tolerance. `games` is text such as `200 games`.
pub(super) fn plot(
    name: String,
    title: String,
    rows: &[Row],
    tolerance: f64,
    games: &str,
) -> Figure {
    let (par, (shown, omission)) =
        (1.0 / rows.len().max(1) as f64, extremes(rows, MAX_PLOTTED, MAX_PLOTTED / 2));
    let rows: Vec<Row> = shown.into_iter().map(|row| rows[row].clone()).collect();
    let about = format!("Line: par, {}. Band: as wide as the tolerance", percent(par));
    Figure::new(name, format!("With 95% intervals, from {games}.{omission}"), move || {
        let band = Some((par - tolerance / 2.0).max(0.0)..par + tolerance / 2.0);
        let (title, about, rows) = (&title, &about, &rows);
        Ok(Intervals { title, about, unit: Unit::Percent, rows, band, line: Some(par) }.draw())
    })
}

/// Gaps against the tolerance.
pub(super) fn gap_plot(
    name: String,
    title: String,
    rows: Vec<Row>,
    tolerance: f64,
    games: &str,
) -> Figure {
    let caption = format!(
        "From {games}. Fair if all of a 95% bar is in the band, and unfair if none of it is."
    );
    Figure::new(name, caption, move || Ok(plot::gaps(&title, &rows, tolerance)))
}

/// Each seat's capital, with the share of its side.
pub(super) fn chances(sides: &[SideShare], capitals: &[Cell]) -> Vec<Chance> {
    let chance = |seat: &Seat, share| {
        Some(Chance { seat: seat.index(), capital: *capitals.get(seat.index())?, share })
    };
    let seats = sides.iter().flat_map(|side| side.seats.iter().map(|seat| (seat, side.share)));
    seats.filter_map(|(seat, share)| chance(seat, share)).collect()
}

/// A result's board, or that of one of its placements.
#[derive(Clone, Copy)]
pub(super) struct ResultBoard<'a>(pub &'a FairnessResult, pub Option<&'a PlacementResult>);

impl<'a> ResultBoard<'a> {
    fn sides_and_capitals(self) -> (&'a [SideShare], &'a [Cell]) {
        self.1.map_or((&self.0.sides, &self.0.capitals), |one| (&one.sides, &one.capitals))
    }

    /// The board with each seat's share.
    pub(super) fn figure(self, name: String, title: String, caption: String) -> Figure {
        let (sides, capitals) = self.sides_and_capitals();
        let (board, map, chances) =
            (self.0.board(self.1), self.terrain(), chances(sides, capitals));
        Figure::new(name, caption, move || {
            Ok(diagram::chances(&title, &board?, map.as_ref(), &chances))
        })
    }

    /// The board in characters, unless it is too wide.
    pub(super) fn drawing(self, title: String, screen: Screen) -> Option<Drawing> {
        let board = self.0.board(self.1).ok();
        let board = board.filter(|board| self.1.is_none() || board.width() <= MAX_DRAWN_WIDTH)?;
        Some(Drawing { title, lines: capitals_only(&board, self.sides_and_capitals().1, screen) })
    }

    /// A result keeps no terrain, but its seed gives the map of Empires again.
    fn terrain(self) -> Option<Deal> {
        let (result, placement) = (self.0, self.1?);
        let layout = Layout::builtin(&result.layout).ok().filter(Layout::is_empires)?;
        let dealer = Dealer::new(&layout, &result.rules, &layout.own_order(), result.seed).ok()?;
        let deal = dealer.placement(placement.placement).ok()?.deal(0).ok()?;
        (deal.capitals() == placement.capitals).then_some(deal)
    }
}
