//! A document as plain text for a terminal.

use textwrap::core::display_width;

use super::text_table;
use crate::report::document::{Block, Document, Drawing, Figure, Section};
use crate::report::escape::printable;
use crate::report::format::TEXT_WIDTH;
use crate::report::words::{joined, run_in};

pub(in crate::report) fn text(Document { summary, sections }: &Document) -> String {
    let mut parts = Vec::new();
    if let Some(summary) = summary {
        parts.extend(summary.warnings().map(|warning| wrapped(warning, "")));
        parts.push(wrapped(&format!("{}.", summary.headline), ""));
        parts.push(joined(summary.answers.iter().map(|answer| wrapped(answer, "  ")), "\n"));
        parts.push(wrapped(&summary.description, ""));
    }
    parts.extend(sections.iter().flat_map(section));
    parts.extend(summary.iter().map(|summary| wrapped(&joined(summary.caveats(), " "), "")));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

/// A heading is printed only with its answer, since tables have captions of their own.
fn section(section: &Section) -> Vec<String> {
    let answer = section.answer.iter().map(|answer| run_in(&section.heading, answer));
    let mut parts: Vec<String> = answer.map(|answer| wrapped(&answer, "  ")).collect();
    let blocks: Vec<&Block> = section.text_blocks().collect();
    let are_figures =
        |a: &&Block, b: &&Block| matches!((a, b), (Block::Figure(_), Block::Figure(_)));
    for adjacent in blocks.chunk_by(are_figures) {
        parts.extend(adjacent.iter().copied().map(block).reduce(side_by_side));
    }
    parts
}

fn block(block: &Block) -> String {
    let (title, lines) = match block {
        Block::Paragraph(paragraph) => (paragraph, String::new()),
        Block::Table(table) => (&table.caption, text_table::lines(table)),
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
