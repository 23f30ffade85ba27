//! A document as one HTML page.

use std::path::{Path, PathBuf};

use askama::Template;

use super::{filters, rendered};
use crate::error::{ErrorKind, Result};
use crate::experiment::Results;
use crate::report::{Block, Figure, Findings, Section, Summary, Table};
use crate::text;

/// A report for people: one page that works offline, and its pictures.
///
/// The same result always gives the same bytes.
#[derive(Clone, Debug)]
pub struct Page {
    html: String,
    pictures: Vec<Picture>,
}

impl Page {
    /// The report on a result, whole or partial: the verdict, its pictures, its data, and the
    /// command that reproduces it.
    ///
    /// # Errors
    /// If a picture cannot be drawn, as when the board in a stored result is damaged.
    pub fn new(results: &Results) -> Result<Self> {
        Self::of(results)
    }

    pub(in crate::report) fn of(result: &impl Findings) -> Result<Self> {
        let (summary, sections) = (result.summary(), result.sections());
        // Numbers keep the names apart, and a folder of pictures in the order of the page.
        let mut count = 0;
        let mut parts = Vec::new();
        for mut section in sections {
            let blocks = std::mem::take(&mut section.blocks);
            let mut part = PageSection { section, ..PageSection::default() };
            for block in blocks {
                match block {
                    Block::Paragraph(text) => part.texts.push(text),
                    Block::Table(table) => part.tables.extend((table.rows() > 0).then_some(table)),
                    Block::Figure(Figure { name, caption, is_tall, draw, .. }) => {
                        let svg = match draw() {
                            // The games in an old checkpoint can outlive their board's file.
                            Err(error) if error.kind() == ErrorKind::Read => continue,
                            drawn => drawn?,
                        };
                        count += 1;
                        let name = format!("{count:02}-{}", slug(&name));
                        part.pictures.push(Picture { name, caption, svg, is_tall });
                    }
                    // On a page a board is a figure.
                    Block::Drawing(_) => {}
                }
            }
            parts.push(part);
        }
        let mut files = result.data_files();
        files.extend(files.is_empty().then(|| (summary.title.clone(), result.csv())));
        let file = |(name, csv): &(String, String)| (format!("{}.csv", slug(name)), csv.clone());
        let files = files.iter().map(file).collect();
        let page = ReportPage { title: &summary.title, summary: &summary, parts, files };
        let html = rendered(&page)?;
        Ok(Self { html, pictures: page.parts.into_iter().flat_map(|part| part.pictures).collect() })
    }

    /// The whole page.
    pub fn html(&self) -> &str {
        &self.html
    }

    /// Each picture's name and SVG, in the order of the page. Names differ, and are safe as the
    /// names of files.
    pub fn pictures(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pictures.iter().map(|picture| (picture.name.as_str(), picture.svg.as_str()))
    }

    /// Writes each picture to `NAME.svg` in a folder, which is made if need be. Returns the files.
    ///
    /// # Errors
    /// If the folder cannot be made, or a file cannot be written.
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

#[derive(Template)]
#[template(path = "report.html", config = "src/report/html/askama.toml")]
struct ReportPage<'a> {
    title: &'a str,
    summary: &'a Summary,
    parts: Vec<PageSection>,
    /// The name and the contents of each CSV file.
    files: Vec<(String, String)>,
}

/// A figure that has been drawn.
#[derive(Clone, Debug)]
struct Picture {
    /// It is safe as an `id` and as the name of a file.
    name: String,
    caption: String,
    svg: String,
    is_tall: bool,
}

/// A section's blocks in the order of a page.
#[derive(Default)]
struct PageSection {
    section: Section,
    texts: Vec<String>,
    pictures: Vec<Picture>,
    tables: Vec<Table>,
}

impl ReportPage<'_> {
    /// A URL that holds a file, so that it can be saved offline and without a script.
    fn url(&self, text: &str) -> String {
        let encoded = text.replace('%', "%25").replace('#', "%23").replace('\n', "%0A");
        format!("data:application/octet-stream,{encoded}")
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
