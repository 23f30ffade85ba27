//! Chances by seat and by turn: on the board, in a plot and in a table.

use crate::error::Result;
use crate::experiment::{FairnessResult, SideShare, TurnShare};
use crate::game::Seat;
use crate::grid::Cell;
use crate::report::fairness::{of_side, of_turn, order_words, ordinal};
use crate::report::figures::{capitalised, numbered};
use crate::report::html::page::{Figure, Section, Table};
use crate::report::percent::Percent;
use crate::report::svg::palette::{self, BLUE, INK};
use crate::report::svg::plan::Chance;
use crate::report::svg::plot::{Intervals, Row, Unit, percent};

/// The most rows in a plot of shares. Of more, the two ends are plotted.
const PLOTTED: usize = 12;

/// Each seat's capital, with the share of its side.
pub(in crate::report::html) fn chances(sides: &[SideShare], capitals: &[Cell]) -> Vec<Chance> {
    let chance = |seat: &Seat, share| {
        Some(Chance { seat: seat.index(), capital: *capitals.get(seat.index())?, share })
    };
    let seats = sides.iter().flat_map(|side| side.seats.iter().map(|seat| (seat, side.share)));
    seats.filter_map(|(seat, share)| chance(seat, share)).collect()
}

/// Adds the plot and the table of the chances by seat.
pub(in crate::report::html) fn add_seats(
    section: &mut Section,
    result: &FairnessResult,
) -> Result<()> {
    let row = |(index, side): (usize, &SideShare)| {
        let capital = match side.seats[..] {
            [seat] => result.capitals.get(seat.index()).map(|cell| format!(", {cell}")),
            _ => None,
        };
        let label = capitalised(&numbered("seat", &side.seats)) + &capital.unwrap_or_default();
        let colour = if result.sides.len() > PLOTTED { BLUE } else { palette::series(index) };
        Row::new(&label, of_side(side), colour)
    };
    add(section, result, "seat", result.sides.iter().enumerate().map(row).collect())
}

/// Adds the plot and the table of the chances by place in the turn order.
pub(super) fn add_turns(section: &mut Section, result: &FairnessResult) -> Result<()> {
    let row =
        |turn: &TurnShare| Row::new(&format!("{} to move", ordinal(turn.turn)), of_turn(turn), INK);
    add(section, result, "turn", result.turns.iter().map(row).collect())
}

fn add(section: &mut Section, result: &FairnessResult, by: &str, rows: Vec<Row>) -> Result<()> {
    let title = format!("Chances by {by}, {}", order_words(result));
    let name = format!("{} {by}s {}", result.layout, result.order);
    section.tables.push(table(&title, &capitalised(by), &rows));
    section.figures.push(plot(&name, &title, rows, result.tolerance)?);
    Ok(())
}

/// Shares around par, in a band as wide as the tolerance.
pub(in crate::report::html) fn plot(
    name: &str,
    title: &str,
    mut rows: Vec<Row>,
    tolerance: f64,
) -> Result<Figure> {
    let (count, par) = (rows.len(), 1.0 / rows.len().max(1) as f64);
    let mut caption = "Chances with their 95% intervals.".to_owned();
    if count > PLOTTED {
        rows.sort_by(|a, b| b.estimate.value.total_cmp(&a.estimate.value));
        rows.drain(PLOTTED / 2..count - PLOTTED / 2);
        caption += &format!(" These are the {0} best and the {0} worst of {count}.", PLOTTED / 2);
    }
    let plot = Intervals {
        title,
        about: &format!("Line: par, {}. Band: as wide as the tolerance", percent(par)),
        unit: Unit::Percent,
        rows: &rows,
        band: Some((par - tolerance / 2.0).max(0.0)..par + tolerance / 2.0),
        line: Some(par),
    };
    Ok(Figure::new(name, caption, plot.draw()?))
}

/// The same figures in full.
pub(in crate::report::html) fn table(caption: &str, of: &str, rows: &[Row]) -> Table {
    let figures = Percent::suiting(rows.iter().map(|row| row.estimate)).among(rows.len());
    let row = |Row { label, estimate, .. }: &Row| {
        let of_par = format!("{:.2}", estimate.value * rows.len() as f64);
        vec![label.clone(), figures.value(estimate.value), figures.bounds(*estimate), of_par]
    };
    Table::new(caption, &[of, "Chance, %", "95% interval", "Times par"], rows.iter().map(row))
}
