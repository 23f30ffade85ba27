//! Tables and paragraphs that fit the page.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, presets};

use super::{WIDTH, printable};

/// A table without lines.
pub(super) struct Table {
    table: comfy_table::Table,
}

impl Table {
    /// A heading that begins with `>` is that of figures, which stand to the right and are never
    /// broken. Other columns are wrapped if the page is too narrow.
    pub(super) fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let headings: Vec<_> = headings.into_iter().collect();
        let mut table = comfy_table::Table::new();
        table
            .load_style(presets::NOTHING)
            .set_content_arrangement(ContentArrangement::Dynamic)
            .set_width(WIDTH as u16)
            .set_header(
                headings.iter().map(|name| printable(name.as_ref().trim_start_matches('>'))),
            );
        for (column, heading) in table.column_iter_mut().zip(&headings) {
            column.set_padding((0, 1));
            if heading.as_ref().starts_with('>') {
                column.set_cell_alignment(CellAlignment::Right);
                column.set_constraint(ColumnConstraint::ContentWidth);
            }
        }
        Self { table }
    }

    pub(super) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.table.add_row(cells.into_iter().map(|cell| printable(&cell)));
    }

    /// The lines, without a final line break.
    pub(super) fn finish(self) -> String {
        // The style draws its left border as a space.
        let line = |line: String| line.strip_prefix(' ').unwrap_or(&line).trim_end().to_owned();
        self.table.lines().map(line).collect::<Vec<_>>().join("\n")
    }
}

/// Sentences, wrapped.
pub(super) fn paragraph(text: &str) -> String {
    wrapped(text, "")
}

/// As [`paragraph`], with every line but the first indented.
pub(super) fn hanging(text: &str) -> String {
    wrapped(text, "  ")
}

fn wrapped(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), options)
}

/// The blocks that are not empty, with a blank line between them.
pub(super) fn page(blocks: impl IntoIterator<Item = String>) -> String {
    let blocks: Vec<String> = blocks.into_iter().filter(|block| !block.is_empty()).collect();
    blocks.iter().map(|block| block.trim_end()).collect::<Vec<_>>().join("\n\n") + "\n"
}
