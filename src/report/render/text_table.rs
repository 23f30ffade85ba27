//! A table in plain text, fitted to the page without breaking a word or a number.
//!
//! A table that is too wide first has its text wrapped and very long names shortened. If that is
//! not enough, its last columns move to a second table, which repeats the first column.

use comfy_table::{CellAlignment, presets};
use textwrap::core::display_width;

use crate::report::document::{Column, Table};
use crate::report::escape::printable;
use crate::report::format::TEXT_WIDTH;
use crate::report::words::joined;

/// The spaces between columns.
const PADDING: usize = 2;
/// The longest word, such as a path, that is kept whole in a table that is too wide.
const LONGEST_WORD: usize = 28;

pub(super) fn lines(table: &Table) -> String {
    let mut columns: Vec<Column> = table.columns.iter().map(|c| mapped(c, printable)).collect();
    if !fits(columns.iter().map(full_width)) {
        let shorten = |cell: &str| joined(cell.split(' ').map(shortened), " ");
        columns = columns.iter().map(|column| mapped(column, shorten)).collect();
    }
    let mut parts = Vec::new();
    loop {
        let too_many = |&count: &usize| !fits(columns[..count].iter().map(least_width));
        let count = (3..=columns.len()).find(too_many).map_or(columns.len(), |count| count - 1);
        parts.push(laid_out(&columns[..count]));
        if count == columns.len() {
            return parts.join("\n\n");
        }
        columns.drain(1..count);
    }
}

fn laid_out(columns: &[Column]) -> String {
    let mut widths: Vec<usize> = columns.iter().map(full_width).collect();
    let least: Vec<usize> = columns.iter().map(least_width).collect();
    while !fits(widths.iter().copied()) {
        let narrowable = (0..widths.len()).filter(|&column| widths[column] > least[column]);
        let Some(widest) = narrowable.max_by_key(|&column| widths[column]) else { break };
        widths[widest] -= 1;
    }
    let wrap = |(column, &width): (&Column, &usize)| {
        let options = textwrap::Options::new(width).break_words(false);
        let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
        mapped(column, |text| textwrap::fill(text, &options))
    };
    let columns: Vec<Column> = columns.iter().zip(&widths).map(wrap).collect();
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).set_header(columns.iter().map(|column| &column.heading));
    for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
        table.add_row(columns.iter().map(|column| &column.cells[row]));
    }
    for (layout, column) in table.column_iter_mut().zip(&columns) {
        layout.set_padding((0, PADDING as u16));
        if column.is_numeric {
            layout.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

fn fits(widths: impl Iterator<Item = usize>) -> bool {
    widths.map(|width| width + PADDING).sum::<usize>() <= TEXT_WIDTH + PADDING
}

fn full_width(column: &Column) -> usize {
    column.cells.iter().chain([&column.heading]).map(|text| display_width(text)).max().unwrap_or(0)
}

/// The width of the longest word, or of the longest number with its bounds.
fn least_width(column: &Column) -> usize {
    let cells = column.cells.iter().flat_map(|cell| cell.split(|c| c == ' ' && !column.is_numeric));
    cells.chain(column.heading.split(' ')).map(display_width).max().unwrap_or(0)
}

fn mapped(column: &Column, change: impl Fn(&str) -> String) -> Column {
    let cells = column.cells.iter().map(|cell| change(cell)).collect();
    Column { heading: change(&column.heading), is_numeric: column.is_numeric, cells }
}

/// Of a very long word, the beginning and the end.
fn shortened(word: &str) -> String {
    let letters: Vec<char> = word.chars().collect();
    match letters.len() {
        0..=LONGEST_WORD => word.to_owned(),
        all => letters[..7].iter().chain(&['…']).chain(&letters[all - 14..]).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_of_any_width_fits_and_keeps_its_words_and_numbers() {
        for count in 0..20 {
            let mut table = Table::of("", [()]).text("layout", |()| "9x9-shifted by lot");
            for _ in 0..count {
                table = table.number("empires after 10", |()| "23.2 ±48.5");
            }
            let text = lines(&table.text("verdict", |()| "inconclusive").build());
            assert!(text.lines().all(|line| display_width(line) <= TEXT_WIDTH), "{text}");
            assert!(text.contains("inconclusive") && text.contains("9x9-shifted"), "{text}");
            assert_eq!(text.matches("23.2 ±48.5").count(), count, "{text}");
        }
    }
}
