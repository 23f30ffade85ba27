//! Everyone against everyone.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{LETTER, Unit, WIDTH, aligned, fine, plot, rgb};
use crate::error::Result;
use crate::report::svg::markup::shortened;
use crate::report::svg::palette::{self, INK, MUTED, WASH};

/// The most names with which each square has room for its figure.
const ROOMY: usize = 7;
/// The height of the columns' numbers.
const TOP: usize = 24;

/// The lead of a row over a column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub row: usize,
    pub column: usize,
    /// A fraction, shown in points.
    pub lead: f64,
    /// Whether the lead is surely not zero. Only then is its square coloured.
    pub is_sure: bool,
}

/// A square of `names` by `names`: blue where the row leads, and orange where it trails.
pub(crate) fn matrix(
    title: &str,
    about: &str,
    names: &[&str],
    entries: &[Entry],
) -> Result<String> {
    let count = names.len().max(1);
    let labels: Vec<String> = (1..)
        .zip(names)
        .map(|(number, name)| format!("{number}  {}", shortened(name, 12)))
        .collect();
    let left = 16 + labels.iter().map(|label| label.chars().count()).max().unwrap_or(0) * LETTER.1;
    let pitch = ((WIDTH - 8 - left) / count, if count <= ROOMY { 40 } else { 20 });
    let reach = entries.iter().map(|entry| entry.lead.abs()).fold(1e-9, f64::max);
    let every = 24usize.div_ceil(pitch.0.max(1));

    let drawn = plot(title, about, TOP + count * pitch.1 + 8, |area| {
        let corner =
            |row: usize, column: usize| (fine(left + column * pitch.0), fine(TOP + row * pitch.1));
        let centre = |row, column| {
            let (x, y) = corner(row, column);
            (x + fine(pitch.0) / 2, y + fine(pitch.1) / 2)
        };
        for (place, label) in labels.iter().enumerate() {
            area.draw_text(label, &aligned(INK, HPos::Left), (fine(8), centre(place, 0).1))?;
            if place % every == 0 {
                let (number, at) = ((place + 1).to_string(), (centre(0, place).0, fine(TOP) / 2));
                area.draw_text(&number, &aligned(MUTED, HPos::Center), at)?;
            }
        }
        for &Entry { row, column, lead, is_sure } in entries {
            // Even the smallest sure lead is tinted enough to be told from grey.
            let depth = lead.signum() * (0.25 + 0.75 * lead.abs() / reach);
            let fill = if is_sure { palette::diverging(depth) } else { WASH };
            let (from, to) = (corner(row, column), corner(row + 1, column + 1));
            area.draw(&Rectangle::new(
                [from, (to.0 - fine(1), to.1 - fine(1))],
                rgb(fill).filled(),
            ))?;
            if count <= ROOMY {
                let figure = Unit::Points.figure(lead, usize::from(pitch.0 > 48));
                let figure = if lead > 0.0 { format!("+{figure}") } else { figure };
                area.draw_text(&figure, &aligned(fill.ink(), HPos::Center), centre(row, column))?;
            }
        }
        Ok(())
    });
    Ok(drawn?.0)
}
