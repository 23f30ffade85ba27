//! A heat map of the worth of each starting cell.

use std::collections::BTreeMap;

use super::markup::{Text, put, tile};
use super::palette::{self, Colour, MUTED, PAPER, RULE};
use super::plan::{PITCH, Plan};
use super::plot::percent;
use crate::grid::{Board, Cell};

/// The steps of the scale on each side of par.
const STEPS: i32 = 4;

/// A board coloured by `shares`, orange below `par` and blue above. Other cells are crossed out.
pub(crate) fn heat_map(
    title: &str,
    board: &Board,
    shares: &BTreeMap<Cell, f64>,
    par: f64,
) -> String {
    let plan = Plan::new(board);
    let reach = shares.values().map(|share| (share - par).abs()).fold(par / 100.0, f64::max);
    // Nothing is worth less than nothing, so the two arms of the scale may differ in length.
    let (below, above) = (reach.min(par), reach.min(1.0 - par));
    let colour =
        |share: f64| palette::diverging((share - par) / if share < par { below } else { above });

    let mut body = if plan.is_roomy() { String::new() } else { plan.ground() };
    for &cell in board.cells() {
        let Some(&share) = shares.get(&cell) else {
            body += &if plan.is_roomy() {
                crossed(plan.frame.at(cell, 2, 2), PITCH - 4)
            } else {
                String::new()
            };
            continue;
        };
        let fill = colour(share);
        body += &plan.square(cell, fill);
        if plan.is_roomy() {
            let figure =
                Text::new(format!("{:.0}", share * 100.0), plan.frame.at(cell, 22, 28), 16);
            put!(body, "{}", figure.colour(fill.ink()));
        }
    }
    let mut key = scale([par - below, par, par + above]);
    if shares.len() < board.cells().len() {
        let swatch = if plan.is_roomy() {
            crossed((330, 6), 16)
        } else {
            tile((330, 6), (16, 16), 3, palette::WASH)
        };
        put!(key, "{swatch}{}", Text::new("no data", (352, 19), 14).left().colour(MUTED));
    }
    plan.picture(title, "The mean chance of a capital there, in percent", &body, (&key, 44))
}

/// An empty square with a stroke through it, which no colour of the scale can be taken for.
fn crossed((x, y): (usize, usize), side: usize) -> String {
    let (square, run) = (tile((x, y), (side, side), side / 8, PAPER), side - 6);
    format!(
        r#"<g class="no-data" stroke="{RULE}">{square}<path stroke="{MUTED}" d="M{} {}l-{run} {run}"/></g>"#,
        x + side - 3,
        y + 3
    )
}

/// The colours from the least share through par to the greatest.
fn scale([least, par, most]: [f64; 3]) -> String {
    let colour = |step: i32| -> Colour { palette::diverging(f64::from(step) / f64::from(STEPS)) };
    let mut key = String::new();
    for (place, step) in (-STEPS..=STEPS).enumerate() {
        key += &tile((36 + 30 * place, 6), (30, 16), 0, colour(step));
    }
    let names = [percent(least), format!("par, {}", percent(par)), percent(most)];
    for (name, x) in names.into_iter().zip([51, 171, 291]) {
        put!(key, "{}", Text::new(name, (x, 39), 14).colour(MUTED));
    }
    key
}
