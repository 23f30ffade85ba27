//! The frame that every report shares: a verdict, sections of figures and tables, and a command.

use std::path::{Path, PathBuf};

use askama::Template;

use super::{filters, rendered};
use crate::error::Result;
use crate::report::Findings;
use crate::stats::Verdict;
use crate::text;

/// A report for people: one page that works offline, and its pictures.
///
/// The same result always gives the same bytes.
#[derive(Clone, Debug)]
pub struct Page {
    html: String,
    figures: Vec<Figure>,
}

impl Page {
    /// The whole page.
    pub fn html(&self) -> &str {
        &self.html
    }

    /// Each picture's name and SVG, in the order of the page. Names differ, and are safe as the
    /// names of files.
    pub fn pictures(&self) -> impl Iterator<Item = (&str, &str)> {
        self.figures.iter().map(|figure| (figure.name.as_str(), figure.svg.as_str()))
    }

    /// Writes each picture to `NAME.svg` in a folder, which is made if need be. Returns the files.
    pub fn save_pictures(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let folder = folder.as_ref();
        text::make_folder(folder)?;
        let save = |(name, svg)| {
            let file = folder.join(format!("{name}.svg"));
            text::write(&file, svg).map(|()| file)
        };
        self.pictures().map(save).collect()
    }
}

/// What a report says. All of it is plain text, which the template escapes, except a figure's SVG.
#[derive(Debug, Default, Template)]
#[template(path = "report.html", config = "src/report/html/askama.toml")]
pub(crate) struct Contents {
    /// What was run, such as `Fairness of 8x8`.
    pub title: String,
    /// The verdict in a line.
    pub headline: String,
    /// Reasons not to take the verdict at its word, such as a run that was stopped.
    pub warnings: Vec<String>,
    /// The verdict in sentences.
    pub summary: Vec<String>,
    /// What was run, and what the verdict holds for.
    pub scope: Vec<String>,
    pub sections: Vec<Section>,
    /// How to read the figures.
    pub caveats: Vec<String>,
    /// Shell commands, quoted already.
    pub commands: Vec<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Section {
    pub heading: String,
    pub verdict: Option<Verdict>,
    pub paragraphs: Vec<String>,
    pub figures: Vec<Figure>,
    pub tables: Vec<Table>,
}

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub(super) name: String,
    pub(super) caption: String,
    pub(super) svg: String,
    /// Whether two plots fit beside it, one above the other.
    pub(super) is_tall: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Table {
    pub caption: String,
    /// Whether it shows without a click.
    pub is_open: bool,
    pub headings: Vec<String>,
    /// The first field of each names its row.
    pub rows: Vec<Vec<String>>,
}

impl Figure {
    /// `name` may be any text. `svg` must come from [`crate::report::svg`].
    pub(crate) fn new(name: &str, caption: impl Into<String>, svg: String) -> Self {
        Self { name: slug(name), caption: caption.into(), svg, is_tall: false }
    }

    /// The same figure, marked as a board.
    pub(crate) fn tall(self) -> Self {
        Self { is_tall: true, ..self }
    }
}

impl Table {
    /// A table that opens with a click.
    pub(crate) fn new(
        caption: &str,
        headings: &[&str],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let headings = headings.iter().map(ToString::to_string).collect();
        Self { caption: caption.to_owned(), is_open: false, headings, rows: Vec::from_iter(rows) }
    }

    /// The same table, shown at once.
    pub(crate) fn open(self) -> Self {
        Self { is_open: true, ..self }
    }
}

impl Contents {
    /// All that any result says of its scope. The heading of a part of a run is a warning.
    pub(crate) fn of(result: &impl Findings, is_part: bool) -> Self {
        let (mut caveats, heading) = (result.caveats(), vec![result.heading()]);
        let (warnings, mut scope) = if is_part { (heading, vec![]) } else { (vec![], heading) };
        // The last caveat says how far the verdict holds, so it stays with the verdict.
        scope.extend(caveats.pop());
        Self { warnings, scope, caveats, commands: result.commands(), ..Self::default() }
    }

    pub(crate) fn into_page(mut self) -> Result<Page> {
        // Numbers keep names apart, and a folder of pictures in the order of the page.
        let figures = self.sections.iter_mut().flat_map(|section| &mut section.figures);
        for (number, figure) in (1..).zip(figures) {
            figure.name = format!("{number:02}-{}", figure.name);
        }
        let html = rendered(&self)?;
        let figures = self.sections.into_iter().flat_map(|section| section.figures).collect();
        Ok(Page { html, figures })
    }

    /// Whether several sections have verdicts, which are then listed at the top.
    fn has_contents(&self) -> bool {
        self.sections.iter().filter(|section| section.verdict.is_some()).count() > 1
    }
}

/// Letters, digits and hyphens. Of a long path the end is kept, which says the most.
fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    slug[slug.len().saturating_sub(60)..].trim_start_matches('-').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_its_folder() {
        assert_eq!(slug("../../Короли/<b>X</b>.txt gaps"), "b-x-b-txt-gaps");
        assert_eq!(slug(&"long".repeat(100)).len(), 60);
    }
}
