//! The folder of a study's results.

use std::path::{Path, PathBuf};

use super::csv;
use crate::error::Result;
use crate::experiment::StudyResult;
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
        text::write(&json, self.json())?;
        if shard.is_some() || self.partial {
            return Ok(json);
        }
        text::write(folder.join("study.csv"), self.csv())?;
        text::make_folder(folder.join("grids"))?;
        for grid in &self.grids {
            // A result from a file may call its grids anything.
            let name = grid.name.replace(|c: char| !c.is_alphanumeric(), "-");
            text::write(folder.join(format!("grids/{name}.csv")), csv::wide(grid))?;
        }
        let page = Page::of(self)?;
        text::write(folder.join("report.html"), page.html())?;
        page.save_pictures(folder.join("pictures")).map(|_| json)
    }
}
