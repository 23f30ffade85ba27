//! What a report says, apart from any output format: headings, sentences, tables and figures.
//!
//! Every string is plain text and may hold users' names. Each renderer escapes it in its own way.

mod summary;
mod table;

pub use summary::{Finding, Summary};
pub(super) use table::{Column, Table};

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
    pub(super) fn new(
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

impl std::fmt::Debug for Figure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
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
