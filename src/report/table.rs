//! Tables and paragraphs that fit the page.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, presets};

use super::WIDTH;
use super::safe::printable;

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
            // The last column's padding is trimmed.
            .set_width(WIDTH as u16 + 2)
            .set_header(
                headings.iter().map(|name| printable(name.as_ref().trim_start_matches('>'))),
            );
        for (column, heading) in table.column_iter_mut().zip(&headings) {
            column.set_padding((0, 2));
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
        self.table.trim_fmt()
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

/// A title with its table directly below.
pub(super) fn titled(title: &str, table: Table) -> String {
    format!("{}\n{}", paragraph(title), table.finish())
}

/// Blocks side by side, or one above the other if the page is too narrow for that.
pub(super) fn beside(left: &str, right: &str) -> String {
    let indent = width(left) + 4;
    if indent + width(right) > WIDTH {
        return format!("{left}\n\n{right}");
    }
    let (left, right): (Vec<_>, Vec<_>) = (left.lines().collect(), right.lines().collect());
    let line = |row: usize| {
        let [left, right] = [&left, &right].map(|lines| lines.get(row).copied().unwrap_or(""));
        format!("{left:indent$}{right}").trim_end().to_owned()
    };
    (0..left.len().max(right.len())).map(line).collect::<Vec<_>>().join("\n")
}

fn width(block: &str) -> usize {
    block.lines().map(|line| line.chars().count()).max().unwrap_or(0)
}

/// A name for a narrow column: of a long one, such as a path, the beginning and the end.
pub(super) fn clipped(name: &str) -> String {
    let letters: Vec<char> = printable(name).chars().collect();
    match letters.len() {
        0..=18 => letters.into_iter().collect(),
        all => letters[..5].iter().chain(&['…']).chain(&letters[all - 12..]).collect(),
    }
}
