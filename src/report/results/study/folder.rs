//! A study's folder, in which no run destroys the games of another.

use std::fs;
use std::path::{Path, PathBuf};

use super::{csv, labels::placements};
use crate::error::Result;
use crate::experiment::{Results, Shard, StudyResult};
use crate::report::{Report, html::Page};
use crate::text;

impl StudyResult {
    /// Writes the result to a folder, which is made if need be. `docs/study.md` lists the files.
    ///
    /// It replaces only results whose games it has too. Otherwise a smaller run of the same study
    /// goes to the subfolder `trial-N`, and any other run moves the earlier one to `earlier-N`.
    /// It returns the file of its JSON, and that folder `earlier-N` if there is one.
    ///
    /// # Errors
    /// If the folder cannot be made, or a file cannot be written.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(PathBuf, Option<PathBuf>)> {
        let (folder, name) = (folder.as_ref(), json_name(self.partial, self.shard));
        let is_free = |folder: &Path| {
            let json = folder.join(&name);
            !json.is_file() || earlier(&json).is_some_and(|earlier| self.covers(&earlier))
        };
        let numbered = |stem: &str, fits: &dyn Fn(&Path) -> bool| {
            let mut all = (1_u64..).map(|number| folder.join(format!("{stem}-{number}")));
            all.find(|folder| fits(folder)).unwrap_or_default()
        };
        if is_free(folder) {
            return Ok((self.replace(folder)?, None));
        }
        let earlier = earlier(&folder.join(&name));
        if earlier.as_ref().is_some_and(|earlier| self.is_trial_of(earlier)) {
            return Ok((self.replace(&numbered("trial", &is_free))?, None));
        }
        let kept = numbered("earlier", &|folder| !folder.join(&name).exists());
        let mut files = vec![folder.join(&name)];
        if self.is_whole() {
            files.extend(["study.csv", "report.html"].map(|name| folder.join(name)));
            files.extend(earlier.iter().flat_map(|earlier| earlier.tables_and_pictures(folder)));
        }
        for file in files.iter().filter(|file| file.is_file()) {
            let moved = kept.join(file.strip_prefix(folder).unwrap_or(file));
            text::make_folder(moved.parent().unwrap_or(&kept))?;
            fs::rename(file, &moved).map_err(|cause| text::write_failure(&moved, cause))?;
        }
        Ok((self.replace(folder)?, Some(kept)))
    }

    /// Writes the files, and removes those of the results that this one covers.
    fn replace(&self, folder: &Path) -> Result<PathBuf> {
        let json = folder.join(json_name(self.partial, self.shard));
        let mut outdated = if self.partial { Vec::new() } else { partial_files(folder) };
        outdated.retain(|file| earlier(file).is_some_and(|partial| self.covers(&partial)));
        if self.is_whole() {
            outdated.extend(earlier(&json).iter().flat_map(|it| it.tables_and_pictures(folder)));
        }
        text::make_folder(folder)?;
        text::write(&json, self.json())?;
        outdated.iter().try_for_each(|file| text::remove(file))?;
        if !self.is_whole() {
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

    fn is_whole(&self) -> bool {
        !self.partial && self.shard.is_none()
    }

    /// Whether it is a smaller run of the same study: it alone is limited by `--only` or
    /// `--max-games`, or else it has fewer games.
    fn is_trial_of(&self, other: &Self) -> bool {
        let size = |study: &Self| {
            let games =
                study.rows().map(|row| row.games as f64 * placements(row).unwrap_or(1) as f64);
            (study.only.is_empty() && study.max_games.is_none(), games.sum::<f64>())
        };
        Path::new(&self.study).file_stem() == Path::new(&other.study).file_stem()
            && size(self) < size(other)
    }

    /// The files in `grids` and `pictures` that were written for this result.
    fn tables_and_pictures(&self, folder: &Path) -> Vec<PathBuf> {
        let page = Page::of(self).ok();
        let mut files = files_in(&folder.join("pictures"), |name| {
            let Some(name) = name.strip_suffix(".svg") else { return false };
            // Another version may have drawn other pictures, but also named them `NUMBER-GRID-...`.
            let (number, rest) = name.split_once('-').unwrap_or_default();
            let of_grid = |grid: &str| rest.starts_with(&(file_stem(grid).to_lowercase() + "-"));
            page.iter().flat_map(Page::pictures).any(|(drawn, _)| drawn == name)
                || (number.parse::<u16>().is_ok() && self.grids.iter().any(|g| of_grid(&g.name)))
        });
        files.extend(self.grids.iter().map(|grid| grid_file(folder, &grid.name)));
        files
    }
}

/// Every file that saving a study with these grids, or a shard of it, could replace, move or
/// remove, except its pictures that do not exist yet.
pub fn study_files<'a>(
    folder: &Path,
    grids: impl Iterator<Item = &'a str>,
    shard: Option<Shard>,
) -> Vec<PathBuf> {
    let fixed = ["study.json", "study.csv", "report.html"];
    let mut files = fixed.map(|name| folder.join(name)).to_vec();
    files.extend([false, true].map(|is_partial| folder.join(json_name(is_partial, shard))));
    files.extend(earlier(&files[0]).iter().flat_map(|it| it.tables_and_pictures(folder)));
    files.extend(grids.map(|grid| grid_file(folder, grid)));
    files.extend(files_in(&folder.join("pictures"), |name| name.ends_with(".svg")));
    files.extend(partial_files(folder));
    files
}

fn json_name(is_partial: bool, shard: Option<Shard>) -> String {
    let partial = if is_partial { "partial-" } else { "" };
    match shard {
        Some(shard) => format!("{partial}shard-{}-of-{}.json", shard.part(), shard.parts()),
        None => if is_partial { "partial.json" } else { "study.json" }.to_owned(),
    }
}

/// The study's result in a file, if it holds one. It does not count as an input of this run.
fn earlier(json: &Path) -> Option<StudyResult> {
    text::track_inputs(|| Results::load(json.is_file().then_some(json)?).ok()?.into_study()).0
}

fn partial_files(folder: &Path) -> Vec<PathBuf> {
    files_in(folder, |name| {
        name == "partial.json" || (name.starts_with("partial-shard-") && name.ends_with(".json"))
    })
}

fn files_in(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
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
