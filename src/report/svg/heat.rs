//! A heat map of the mean share of a capital on each cell.

use std::collections::BTreeMap;

use super::diagram::{BoardDiagram, PITCH};
use super::markup::{Text, put, rounded_rect};
use super::palette::{self, Colour, MUTED, PAPER, RULE};
use super::plot::percent;
use crate::grid::{Board, Cell};

/// The number of colours in the legend on each side of par.
const STEPS: i32 = 4;

/// A board coloured by `shares`, orange below `par` and blue above. Other cells are crossed out.
pub(crate) fn heat_map(
    title: &str,
    board: &Board,
    shares: &BTreeMap<Cell, f64>,
    par: f64,
) -> String {
    let diagram = BoardDiagram::new(board);
    let max_distance = shares.values().map(|share| (share - par).abs()).fold(par / 100.0, f64::max);
    // Shares lie between 0 and 1, so the scale may reach further on one side of par.
    let (below, above) = (max_distance.min(par), max_distance.min(1.0 - par));
    let colour =
        |share: f64| palette::diverging((share - par) / if share < par { below } else { above });

    let mut body = if diagram.fits_numbers() { String::new() } else { diagram.ground() };
    for &cell in board.cells() {
        let Some(&share) = shares.get(&cell) else {
            if diagram.fits_numbers() {
                body += &crossed(diagram.frame.at(cell, 2, 2), PITCH - 4);
            }
            continue;
        };
        let fill = colour(share);
        body += &diagram.square(cell, fill);
        if diagram.fits_numbers() {
            let number =
                Text::new(format!("{:.0}", share * 100.0), diagram.frame.at(cell, 22, 28), 16);
            put!(body, "{}", number.colour(fill.text_colour()));
        }
    }
    let mut legend = colour_legend([par - below, par, par + above]);
    if shares.len() < board.cells().len() {
        let swatch = if diagram.fits_numbers() {
            crossed((330, 6), 16)
        } else {
            rounded_rect((330, 6), (16, 16), 3, palette::WASH)
        };
        put!(legend, "{swatch}{}", Text::new("no data", (352, 19), 14).left().colour(MUTED));
    }
    diagram.picture(title, "The mean chance of a capital there, in percent", &body, (&legend, 44))
}

/// An empty square with a stroke through it, for a cell without data.
fn crossed((x, y): (usize, usize), side: usize) -> String {
    let (square, run) = (rounded_rect((x, y), (side, side), side / 8, PAPER), side - 6);
    format!(
        r#"<g class="no-data" stroke="{RULE}">{square}<path stroke="{MUTED}" d="M{} {}l-{run} {run}"/></g>"#,
        x + side - 3,
        y + 3
    )
}

/// The colour legend, from the smallest share through par to the largest.
fn colour_legend([min, par, max]: [f64; 3]) -> String {
    let colour = |step: i32| -> Colour { palette::diverging(f64::from(step) / f64::from(STEPS)) };
    let mut legend = String::new();
    for (index, step) in (-STEPS..=STEPS).enumerate() {
        legend += &rounded_rect((36 + 30 * index, 6), (30, 16), 0, colour(step));
    }
    let names = [percent(min), format!("par, {}", percent(par)), percent(max)];
    for (name, x) in names.into_iter().zip([51, 171, 291]) {
        put!(legend, "{}", Text::new(name, (x, 39), 14).colour(MUTED));
    }
    legend
}
