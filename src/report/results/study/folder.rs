//! The folder of a study's results.

use std::path::{Path, PathBuf};

use super::csv;
use crate::error::Result;
use crate::experiment::{Results, StudyResult};
use crate::report::html::Page;
use crate::report::traits::Report;
use crate::text;

impl StudyResult {
    /// Writes the result to a folder, which is made if need be, and returns the file of its JSON.
    ///
    /// A whole study writes `study.json`, `study.csv`, `report.html`, a CSV for each grid in `grids`
    /// and the page's plots in `pictures`. A shard writes only `shard-K-of-N.json`, and a run that
    /// was stopped only `partial.json` (or that of its shard), so neither replaces a whole result.
    ///
    /// A finished run removes the partial results that it supersedes, and a whole one also the
    /// tables and pictures of the study that it replaces. No other file is touched.
    ///
    /// # Errors
    ///
    /// If the folder cannot be made, or a file cannot be written.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        let folder = folder.as_ref();
        let shard = self.shard.map(|shard| format!("shard-{}-of-{}", shard.part(), shard.parts()));
        let name = match (&shard, self.partial) {
            (None, false) => "study".to_owned(),
            (None, true) => "partial".to_owned(),
            (Some(shard), false) => shard.clone(),
            (Some(shard), true) => format!("partial-{shard}"),
        };
        let json = folder.join(format!("{name}.json"));
        text::make_folder(folder)?;
        let superseded = match (&shard, self.partial) {
            (_, true) => Vec::new(),
            (Some(shard), false) => vec![folder.join(format!("partial-{shard}.json"))],
            (None, false) => superseded_files(folder),
        };
        text::write(&json, self.json())?;
        superseded.iter().try_for_each(|file| text::remove(file))?;
        if shard.is_some() || self.partial {
            return Ok(json);
        }
        text::write(folder.join("study.csv"), self.csv())?;
        text::make_folder(folder.join("grids"))?;
        for grid in &self.grids {
            text::write(grid_file(folder, &grid.name), csv::wide(grid))?;
        }
        let page = Page::of(self)?;
        text::write(folder.join("report.html"), page.html())?;
        page.save_pictures(folder.join("pictures")).map(|_| json)
    }
}

/// Every file that saving a study with these grids could replace or remove, except its pictures
/// that do not exist yet and the JSON of shards.
pub fn study_files<'a>(folder: &Path, grids: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
    let fixed = ["study.json", "study.csv", "report.html", "partial.json"];
    let mut files = fixed.map(|name| folder.join(name)).to_vec();
    files.extend(grids.map(|grid| grid_file(folder, grid)));
    files.extend(files_in(&folder.join("pictures"), |name| name.ends_with(".svg")));
    files.extend(superseded_files(folder));
    files
}

/// The partial results in a folder, and the tables and pictures of the whole study that it holds.
fn superseded_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_in(folder, |name| {
        name == "partial.json" || (name.starts_with("partial-shard-") && name.ends_with(".json"))
    });
    // The earlier result is about to be replaced, so it does not count as an input of this run.
    let json = folder.join("study.json");
    let (earlier, _) = text::track_inputs(|| json.is_file().then(|| Results::load(&json)));
    let Some(Ok(Results::Study(earlier))) = earlier else { return files };
    files.extend(earlier.grids.iter().map(|grid| grid_file(folder, &grid.name)));
    let page = Page::of(&earlier).ok();
    files.extend(files_in(&folder.join("pictures"), |name| {
        let Some(name) = name.strip_suffix(".svg") else { return false };
        // Another version may have drawn other pictures, but also named them `NUMBER-GRID-...`.
        let (number, rest) = name.split_once('-').unwrap_or_default();
        let of_grid = |grid: &str| rest.starts_with(&(file_stem(grid).to_lowercase() + "-"));
        page.iter().flat_map(Page::pictures).any(|(drawn, _)| drawn == name)
            || (number.parse::<u16>().is_ok() && earlier.grids.iter().any(|g| of_grid(&g.name)))
    }));
    files
}

fn files_in(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| entry.file_name().to_str().is_some_and(&is_wanted));
    wanted.map(|entry| entry.path()).collect()
}

fn grid_file(folder: &Path, grid: &str) -> PathBuf {
    folder.join(format!("grids/{}.csv", file_stem(grid)))
}

/// A result from a file may call its grids anything.
fn file_stem(grid: &str) -> String {
    grid.replace(|c: char| !c.is_alphanumeric(), "-")
}
