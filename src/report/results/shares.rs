//! The tables and plots of shares and gaps that several kinds of result have in common.

use crate::experiment::{BoardResult, FairnessResult, SideShare};
use crate::game::Seat;
use crate::grid::Cell;
use crate::report::percent::percent;
use crate::report::svg::diagram::{self, Chance};
use crate::report::svg::palette::{self, BLUE, INK};
use crate::report::svg::plot::{self, Intervals, Row};
use crate::report::text_board::capitals_only;
use crate::report::words::{fixed, joined, numbered, or_blank, ordinal};
use crate::report::{Drawing, Figure, Percent, Screen, Table, Unit};
use crate::setup::{Deal, Dealer, Layout};
use crate::stats::Interval;

/// The most rows of a plot and of a table of shares. Of more, the best and the worst are shown.
const MAX_PLOTTED: usize = 12;
const MAX_TABULATED: usize = 100;
/// The widest board that is drawn in characters.
const MAX_DRAWN_WIDTH: usize = 30;

/// The number of a turn or of a seat, or of partners `1+3`.
pub(super) fn side_label(side: &SideShare) -> String {
    side.turn.map_or_else(|| joined(&side.seats, "+"), |turn| turn.to_string())
}

/// A row for each side, labelled with its seats and its capital, or for each turn.
pub(super) fn rows(shares: &[SideShare], capitals: &[Cell]) -> Vec<Row> {
    let row = |(index, side): (usize, &SideShare)| {
        let capital = side.seats.first().filter(|_| side.seats.len() == 1);
        let capital = capital.and_then(|seat| capitals.get(seat.index()));
        let seats = numbered("Seat", &side.seats) + &or_blank(capital.map(|it| format!(", {it}")));
        let (label, colour) = match side.turn {
            Some(turn) => (format!("{} to move", ordinal(turn)), INK),
            None if shares.len() > MAX_PLOTTED => (seats, BLUE),
            None => (seats, palette::series(index)),
        };
        Row::new(&label, side.interval(), colour)
    };
    shares.iter().enumerate().map(row).collect()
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
            .number("x par", |row| fixed(rows[row].estimate.value * count as f64, 2));
    }
    table.build()
}

/// Shares around par, in a band as wide as the tolerance. `games` is text such as `200 games`.
pub(super) fn plot(name: &str, title: &str, rows: &[Row], tolerance: f64, games: &str) -> Figure {
    let par = 1.0 / rows.len().max(1) as f64;
    let (shown, omission) = extremes(rows, MAX_PLOTTED, MAX_PLOTTED / 2);
    let rows = &Vec::from_iter(shown.into_iter().map(|row| rows[row].clone()));
    let about = &format!("Line: par, {}. Band: as wide as the tolerance", percent(par));
    let band = Some((par - tolerance / 2.0).max(0.0)..par + tolerance / 2.0);
    let plot = Intervals { title, about, unit: Unit::Percent, rows, band, line: Some(par) };
    Figure::plot(name, format!("With 95% intervals, from {games}.{omission}"), plot.draw())
}

/// Gaps against the tolerance.
pub(super) fn gaps(name: &str, title: &str, rows: &[Row], tolerance: f64, games: &str) -> Figure {
    let mut caption = format!(
        "From {games}. Fair if all of a 95% bar is in the band, and unfair if none of it is."
    );
    let dots = " A dot is one placement, and the bar is their mean. Few games inflate a gap.";
    caption.extend(rows.iter().any(Row::has_dots).then_some(dots));
    Figure::plot(name, caption, plot::gaps(title, rows, tolerance))
}

/// The placements that have games, from the smallest gap to the largest.
pub(super) fn by_gap(result: &FairnessResult) -> Vec<&BoardResult> {
    let mut sorted: Vec<_> = result.by_placement.iter().filter(|one| one.games > 0).collect();
    sorted.sort_by(|a, b| a.gap.value.total_cmp(&b.gap.value));
    sorted
}

/// The placements' gaps as dots around their `mean`, if the result has placements.
pub(super) fn placements_row(
    label: &str,
    result: &FairnessResult,
    mean: Option<Interval>,
) -> Option<Row> {
    let dot = |one: &BoardResult| (one.gap.value, plot::colour_of(one.verdict));
    Row::of_dots(label, by_gap(result).into_iter().map(dot).collect(), mean)
}

/// Each seat's capital, with the share of its side.
pub(super) fn chances(BoardResult { sides, capitals, .. }: &BoardResult) -> Vec<Chance> {
    let chance = |seat: &Seat, share| {
        Some(Chance { seat: seat.index(), capital: *capitals.get(seat.index())?, share })
    };
    let seats = sides.iter().flat_map(|side| side.seats.iter().map(|seat| (seat, side.share)));
    seats.filter_map(|(seat, share)| chance(seat, share)).collect()
}

/// A result's board, or that of one of its placements, with each seat's share.
pub(super) fn board(
    (result, placement): (&FairnessResult, Option<&BoardResult>),
    name: String,
    title: String,
    caption: String,
) -> Figure {
    let (board, chances) = (result.board(placement), chances(placement.unwrap_or(result)));
    let map = placement.and_then(|placement| terrain(result, placement));
    Figure::lazy(name, caption, move || {
        Ok(diagram::chances(&title, &board?, map.as_ref(), &chances))
    })
}

/// That board in characters, unless it is a wide map.
pub(super) fn drawing(
    (result, placement): (&FairnessResult, Option<&BoardResult>),
    title: String,
) -> Option<Drawing> {
    let board = result.board(placement).ok()?;
    let (capitals, screen) = (&placement.unwrap_or(result).capitals, Screen::default());
    let fits = placement.is_none() || board.width() <= MAX_DRAWN_WIDTH;
    fits.then(|| Drawing { title, lines: capitals_only(&board, capitals, screen) })
}

/// A result keeps no terrain, but its seed gives the map of Empires again.
fn terrain(result: &FairnessResult, placement: &BoardResult) -> Option<Deal> {
    let layout = Layout::builtin(&result.layout).ok().filter(Layout::is_empires)?;
    let dealer = Dealer::new(&layout, &result.rules, &layout.own_order(), result.seed).ok()?;
    let deal = dealer.placement(placement.placement?).ok()?.deal(0).ok()?;
    (deal.capitals() == placement.capitals).then_some(deal)
}
