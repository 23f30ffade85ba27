//! A document as plain text for a terminal, or as GitHub Flavored Markdown. Pages are in `html`.

use comfy_table::{CellAlignment, presets};
use textwrap::core::display_width;

use super::document::{Block, Column, Document, Drawing, Figure, Section, Table};
use super::escape::{markdown as escaped, printable};
use super::format::{Format, TEXT_WIDTH};
use super::words::{joined, run_in, shortened};

/// Blocks without a summary or headings, as Markdown or else as text.
pub(super) fn blocks(format: Format, blocks: impl IntoIterator<Item = Block>) -> String {
    (if format == Format::Markdown { markdown } else { text })(&Document::of(blocks))
}

pub(super) fn text(Document { summary, sections }: &Document) -> String {
    let mut parts = Vec::new();
    if let Some(summary) = summary {
        parts.extend(summary.warnings.iter().map(|warning| wrapped(warning, "")));
        parts.push(wrapped(&format!("{}.", summary.headline), ""));
        parts.push(joined(summary.answers.iter().map(|answer| wrapped(answer, "  ")), "\n"));
        parts.push(wrapped(&summary.description, ""));
    }
    parts.extend(sections.iter().flat_map(text_section));
    parts.extend(summary.iter().map(|summary| wrapped(&joined(summary.caveats(), " "), "")));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

/// A heading is printed only with its answer, since tables have captions of their own.
fn text_section(section: &Section) -> Vec<String> {
    let answer = section.answer.iter().map(|answer| run_in(&section.heading, answer));
    let mut parts: Vec<String> = answer.map(|answer| wrapped(&answer, "  ")).collect();
    let blocks: Vec<&Block> = section.text_blocks().collect();
    let are_figures =
        |a: &&Block, b: &&Block| matches!((a, b), (Block::Figure(_), Block::Figure(_)));
    for adjacent in blocks.chunk_by(are_figures) {
        parts.extend(adjacent.iter().copied().map(text_block).reduce(side_by_side));
    }
    parts
}

fn text_block(block: &Block) -> String {
    let (title, lines) = match block {
        Block::Paragraph(paragraph) => (paragraph, String::new()),
        Block::Table(table) => (&table.caption, text_table(table)),
        Block::Drawing(Drawing { title, lines })
        | Block::Figure(Figure { drawing: Some(Drawing { title, lines }), .. }) => {
            (title, lines.clone())
        }
        Block::Figure(_) => return String::new(),
    };
    format!("{}\n{lines}", wrapped(title, "")).trim_matches('\n').to_owned()
}

/// `indent` goes before every line but the first.
fn wrapped(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(TEXT_WIDTH)
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), options)
}

/// Two blocks side by side, or one above the other if they are too wide for that.
fn side_by_side(left: String, right: String) -> String {
    let width = |block: &str| block.lines().map(display_width).max().unwrap_or(0);
    let indent = width(&left) + 4;
    if indent + width(&right) > TEXT_WIDTH {
        return format!("{left}\n\n{right}");
    }
    let (left, right): (Vec<_>, Vec<_>) = (left.lines().collect(), right.lines().collect());
    let line = |row: usize| {
        let [left, right] = [&left, &right].map(|lines| lines.get(row).copied().unwrap_or(""));
        let padding = " ".repeat(indent - display_width(left));
        format!("{left}{padding}{right}").trim_end().to_owned()
    };
    joined((0..left.len().max(right.len())).map(line), "\n")
}

/// The spaces between columns.
const PADDING: usize = 2;
/// In a table that is too wide, a longer word such as a path is cut to this length.
const LONGEST_WORD: usize = 28;

/// A table that fits the page without breaking a word or a number.
///
/// A table that is too wide first has its text wrapped and very long names shortened. If that is
/// not enough, its last columns move to a second table, which repeats the first column.
fn text_table(table: &Table) -> String {
    let mut columns: Vec<Column> = table.columns.iter().map(|c| mapped(c, printable)).collect();
    if !fits(columns.iter().map(full_width)) {
        let shorten =
            |cell: &str| joined(cell.split(' ').map(|it| shortened(it, LONGEST_WORD)), " ");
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

pub(super) fn markdown(Document { summary, sections }: &Document) -> String {
    let mut parts = Vec::new();
    let heading = |text: &str| format!("## {}", escaped(text));
    if let Some(summary) = summary {
        parts.extend(summary.warnings.iter().map(|warning| format!("> **{}**", escaped(warning))));
        parts.push(format!("# {}", escaped(&summary.headline)));
        parts.extend(summary.answers.iter().chain([&summary.description]).map(|s| escaped(s)));
    }
    for section in sections {
        let answer = section.answer.iter().map(|answer| escaped(answer));
        let body: Vec<String> =
            answer.chain(section.text_blocks().flat_map(markdown_block)).collect();
        if !body.is_empty() && !section.heading.is_empty() {
            parts.push(heading(&section.heading));
        }
        parts.extend(body);
    }
    if let Some(summary) = summary {
        parts.push(heading("How to read this"));
        parts.extend(summary.caveats().map(|caveat| escaped(caveat)));
        if !summary.commands.is_empty() {
            // A command is one line that starts with `kings`, so it cannot close the fence.
            let commands = format!("```sh\n{}\n```", summary.commands.join("\n"));
            parts.extend([heading("To reproduce this"), commands]);
        }
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn markdown_block(block: &Block) -> Vec<String> {
    match block {
        Block::Paragraph(paragraph) => vec![escaped(paragraph)],
        Block::Table(table) => vec![escaped(&table.caption), pipe_table(table)],
        Block::Drawing(Drawing { title, lines })
        | Block::Figure(Figure { drawing: Some(Drawing { title, lines }), .. }) => {
            vec![escaped(title), format!("```text\n{lines}\n```")]
        }
        Block::Figure(_) => Vec::new(),
    }
}

fn pipe_table(table: &Table) -> String {
    let line = |cell: &dyn Fn(&Column) -> String| {
        format!("| {} |", joined(table.columns.iter().map(cell), " | "))
    };
    let headings = line(&|column| escaped(&column.heading));
    let alignments = line(&|column| if column.is_numeric { "--:" } else { "---" }.to_owned());
    let rows = (0..table.rows()).map(|row| line(&|column| escaped(&column.cells[row])));
    joined([headings, alignments].into_iter().chain(rows), "\n")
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
            let text = text_table(&table.text("verdict", |()| "inconclusive").build());
            assert!(text.lines().all(|line| display_width(line) <= TEXT_WIDTH), "{text}");
            assert!(text.contains("inconclusive") && text.contains("9x9-shifted"), "{text}");
            assert_eq!(text.matches("23.2 ±48.5").count(), count, "{text}");
        }
    }
}
