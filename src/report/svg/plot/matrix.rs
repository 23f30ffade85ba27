//! A head-to-head matrix.

use super::canvas::{CHAR_WIDTH, Canvas, RIGHT, label};
use super::scale::Unit;
use crate::report::svg::markup::shortened;
use crate::report::svg::palette::{self, MUTED, WASH};

/// With more names than this, the squares are too small for their numbers.
const MAX_NUMBERED: usize = 7;
/// The height of the row of column numbers.
const TOP: f64 = 20.0;

/// The lead of a row over a column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub row: usize,
    pub column: usize,
    /// A fraction, shown in percentage points.
    pub lead: f64,
    /// Whether the interval of the lead excludes zero. Only then is its square coloured.
    pub is_sure: bool,
}

/// Draws a matrix of `names` by `names`: blue where the row leads, and orange where it trails.
pub(crate) fn matrix(title: &str, subtitle: &str, names: &[&str], entries: &[Entry]) -> String {
    let count = names.len().max(1);
    let labels: Vec<String> = (1..)
        .zip(names)
        .map(|(number, name)| format!("{number}  {}", shortened(name, 12)))
        .collect();
    let longest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let left = 16.0 + longest as f64 * CHAR_WIDTH;
    let width = (RIGHT - 8.0 - left) / count as f64;
    let height = if count <= MAX_NUMBERED { 40.0 } else { 20.0 };
    let x = |column: usize| left + column as f64 * width;
    let y = |row: usize| TOP + row as f64 * height;
    let max_lead = entries.iter().map(|entry| entry.lead.abs()).fold(1e-9, f64::max);
    let is_signed = entries.iter().any(|entry| entry.lead < 0.0);

    let mut canvas = Canvas::default();
    for (row, text) in labels.iter().enumerate() {
        canvas.text(label(text, 8.0, y(row) + height / 2.0).left());
    }
    for column in (0..names.len()).step_by((24.0 / width).ceil() as usize) {
        canvas.text(label(column + 1, x(column) + width / 2.0, 8.0).colour(MUTED));
    }
    for &Entry { row, column, lead, is_sure } in entries {
        // Even the smallest significant lead is tinted enough to differ from grey.
        let tint = lead.signum() * (0.25 + 0.75 * lead.abs() / max_lead);
        let fill = if is_sure { palette::diverging(tint) } else { WASH };
        canvas.rect(x(column)..x(column + 1) - 1.0, y(row)..y(row + 1) - 1.0, fill);
        if count <= MAX_NUMBERED {
            let sign = if lead > 0.0 && is_signed { "+" } else { "" };
            let text = format!("{sign}{}", Unit::Points.format(lead, usize::from(width > 48.0)));
            let text = label(text, x(column) + width / 2.0, y(row) + height / 2.0);
            canvas.text(text.colour(fill.text_colour()));
        }
    }
    canvas.finish(title, subtitle, y(count) + 8.0)
}
