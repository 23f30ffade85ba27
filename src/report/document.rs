//! What a report says, apart from any output format: headings, sentences, tables and figures.
//!
//! Every string is plain text and may hold users' names. Each renderer escapes it in its own way.

use std::fmt;

use crate::error::Result;
use crate::stats::Verdict;

/// A whole report.
#[derive(Debug)]
pub struct Document {
    /// An experiment's result has a summary. A game or a list has none.
    pub(super) summary: Option<Summary>,
    pub(super) sections: Vec<Section>,
}

#[derive(Debug, Default)]
pub struct Section {
    pub(super) heading: String,
    /// The badge beside the heading.
    pub(super) verdict: Option<Verdict>,
    /// What the section finds, in sentences that directly follow the heading.
    pub(super) answer: Option<String>,
    /// Whether a page hides the blocks until they are asked for.
    pub(super) is_folded: bool,
    pub(super) blocks: Vec<Block>,
}

#[derive(Debug)]
pub(super) enum Block {
    Paragraph(String),
    Table(Table),
    /// A board in characters.
    Drawing(Drawing),
    Figure(Figure),
}

/// Lines for a fixed-width font. Only the title may hold users' text.
#[derive(Debug, Default)]
pub(super) struct Drawing {
    pub title: String,
    pub lines: String,
}

/// A plot or a board. Only a page draws it; text and Markdown show its `drawing`, if it has one.
pub(super) struct Figure {
    /// Any text, from which the name of its file is made.
    pub name: String,
    pub caption: String,
    /// Whether a page fits two plots beside it, one above the other.
    pub is_tall: bool,
    pub drawing: Option<Drawing>,
    /// Returns SVG from [`crate::report::svg`], which a page includes unescaped.
    pub draw: Box<dyn FnOnce() -> Result<String>>,
}

impl Document {
    /// A document without summary or headings.
    pub(super) fn of(blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { summary: None, sections: vec![Section::new("").with(blocks)] }
    }
}

impl Section {
    pub(super) fn new(heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), ..Self::default() }
    }

    pub(super) fn with(mut self, blocks: impl IntoIterator<Item = impl Into<Block>>) -> Self {
        self.blocks.extend(blocks.into_iter().map(Into::into));
        self
    }

    /// The blocks that text and Markdown show.
    pub(super) fn text_blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(|block| match block {
            Block::Table(table) => !table.is_detail && table.rows() > 0,
            Block::Figure(figure) => figure.drawing.is_some(),
            Block::Paragraph(_) | Block::Drawing(_) => true,
        })
    }
}

impl Figure {
    /// A plot, which is so quick to draw that it is drawn for every format.
    pub(super) fn plot(name: impl Into<String>, caption: impl Into<String>, svg: String) -> Self {
        Self::lazy(name, caption, || Ok(svg))
    }

    /// A picture that may be large, and is drawn only for a page.
    pub(super) fn lazy(
        name: impl Into<String>,
        caption: impl Into<String>,
        draw: impl FnOnce() -> Result<String> + 'static,
    ) -> Self {
        let (name, caption, draw) = (name.into(), caption.into(), Box::new(draw));
        Self { name, caption, is_tall: false, drawing: None, draw }
    }

    pub(super) fn tall(self, is_tall: bool) -> Self {
        Self { is_tall, ..self }
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Figure").field(&self.name).finish()
    }
}

impl From<String> for Block {
    fn from(paragraph: String) -> Self {
        Self::Paragraph(paragraph)
    }
}

impl From<Figure> for Block {
    fn from(figure: Figure) -> Self {
        Self::Figure(figure)
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

/// The verdict on one layout, agent or game. It prints as `subject: text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The name of what is judged.
    pub subject: String,
    /// Whether it is fair as played. An agent has no verdict, nor has a result whose verdict
    /// is [withheld](crate::experiment::Withheld).
    pub verdict: Option<Verdict>,
    /// Whole sentences.
    pub text: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.subject, self.text)
    }
}

/// What a result says outside its sections.
#[derive(Debug, Default)]
pub struct Summary {
    /// The name of the report, such as `Fairness of 8x8`.
    pub(crate) title: String,
    /// What every format prints first: that the run is incomplete, and what has no verdict.
    pub(crate) warnings: Vec<String>,
    /// The answer in one line, without a full stop.
    pub(crate) headline: String,
    /// The answer in a few paragraphs.
    pub(crate) answers: Vec<String>,
    /// Every verdict, for programs. People read them in `answers` or in the sections.
    pub(crate) findings: Vec<Finding>,
    /// What was run.
    pub(crate) description: String,
    /// A sentence or two for each term that the report uses.
    pub(crate) definitions: Vec<String>,
    /// What else a reader should know about the figures.
    pub(crate) notes: Vec<String>,
    /// What the verdicts hold for.
    pub(crate) scope: Option<String>,
    /// The layout or rules that were found, which a page shows and offers.
    pub(crate) files: Vec<FoundFile>,
    /// Shell commands that reproduce the result, quoted already.
    pub(crate) commands: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct FoundFile {
    pub name: &'static str,
    /// How to use it.
    pub about: String,
    pub text: String,
}

impl Summary {
    pub(crate) fn caveats(&self) -> impl Iterator<Item = &String> {
        self.definitions.iter().chain(&self.notes).chain(&self.scope)
    }
}

/// The first column names the rows.
#[derive(Debug, Default)]
pub(super) struct Table {
    /// It may be empty.
    pub caption: String,
    /// Whether only a page shows the table, and only after a click.
    pub is_detail: bool,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub heading: String,
    /// Numbers are aligned to the right, and never wrapped.
    pub is_numeric: bool,
    pub cells: Vec<String>,
}

/// A table with a row for each item.
pub(super) struct TableBuilder<T> {
    items: Vec<T>,
    table: Table,
}

impl Table {
    /// Starts a table with a row for each item. Columns without any text are left out.
    pub fn of<T>(
        caption: impl Into<String>,
        items: impl IntoIterator<Item = T>,
    ) -> TableBuilder<T> {
        let table = Self { caption: caption.into(), ..Self::default() };
        TableBuilder { items: items.into_iter().collect(), table }
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    pub fn detail(self, is_detail: bool) -> Self {
        Self { is_detail, ..self }
    }
}

impl<T: Copy> TableBuilder<T> {
    pub fn text<S: ToString>(self, heading: &str, cell: impl Fn(T) -> S) -> Self {
        self.column(heading, false, cell)
    }

    pub fn number<S: ToString>(self, heading: &str, cell: impl Fn(T) -> S) -> Self {
        self.column(heading, true, cell)
    }

    fn column<S: ToString>(
        mut self,
        heading: &str,
        is_numeric: bool,
        cell: impl Fn(T) -> S,
    ) -> Self {
        let cells: Vec<String> = self.items.iter().map(|&item| cell(item).to_string()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.table.columns.push(Column { heading: heading.to_owned(), is_numeric, cells });
        }
        self
    }

    pub fn build(self) -> Table {
        self.table
    }
}
