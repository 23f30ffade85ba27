//! Study files: TOML, and the ones that are compiled in.

mod entry;
mod keys;

use std::collections::BTreeSet;
use std::path::Path;

use toml::de::DeTable;

use super::grid::Grid;
use super::{Study, StudyObjects};
use crate::error::{Error, Result, bail, error};
use crate::experiment::Runner;
use crate::text;
use crate::{limits, rules};
use entry::TomlEntry;
use keys::Key;

const FORMAT: u64 = 1;

const NAMED: &[(&str, &str)] = &[
    ("article-quick", include_str!("../../../../data/studies/article-quick.toml")),
    ("article", include_str!("../../../../data/studies/article.toml")),
    ("skilled", include_str!("../../../../data/studies/skilled.toml")),
];

impl Study {
    /// The names of the studies that are built in.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name)
    }

    /// A [built-in](Self::builtin_names) study, or a file. The layouts, rules and tables that a
    /// file names are looked for beside it.
    ///
    /// # Errors
    /// `Read` for a file that cannot be opened, and otherwise as [`Study::parse`].
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        let (name, named) = (path.to_string_lossy(), NAMED.iter().map(|&study| (study.0, study)));
        match text::pick("study file or name", &name, &named.collect::<Vec<_>>()) {
            Ok((name, toml)) => Ok(Self { name: name.into(), ..Self::parse(toml)? }),
            Err(unknown) if text::is_only_a_name(path) => Err(unknown),
            Err(_) => {
                text::note_input("the study", path);
                let toml = text::read_up_to(path, limits::RULES_BYTES)?;
                let study = read(&toml, path.parent(), StudyObjects::default())
                    .map_err(|error| error.in_file(path))?;
                Ok(Self { name: name.into(), ..study })
            }
        }
    }

    /// Reads the text of a study. No file is read, so it may name only built-in layouts and rules.
    ///
    /// # Errors
    /// `Syntax` or `Setting`, with line and column, for a bad key or value. `Version` for a newer
    /// format, and `Limit` for too large a study.
    pub fn parse(toml: &str) -> Result<Self> {
        read(toml, None, StudyObjects::default())
    }

    /// Reads text that a program wrote, with a key on each line. Files are looked for in the working
    /// folder. An error names its key, since nobody sees the lines.
    pub(crate) fn parse_generated(toml: &str, objects: StudyObjects) -> Result<Self> {
        read(toml, Some(Path::new("")), objects).map_err(|error| {
            let (None, Some(line)) = (error.file(), error.line()) else { return error };
            let line = toml.lines().nth(line - 1).unwrap_or_default();
            let key = line.split(" = ").next().unwrap_or_default().trim_matches(['"', '[', ']']);
            let message = error.to_string();
            let cause = message.split_once(": ").map_or(&*message, |(_place, cause)| cause);
            Error::new(error.kind(), cause).context(key)
        })
    }
}

fn read(toml: &str, folder: Option<&Path>, objects: StudyObjects) -> Result<Study> {
    if toml.len() > limits::RULES_BYTES {
        bail!(Limit, "a study file is limited to {} MiB", limits::RULES_BYTES >> 20);
    }
    let toml = rules::loose_to_toml(toml, &Key::names())?;
    let table = DeTable::parse(&toml).map_err(|cause| text::toml_error(&toml, &cause))?;
    let entries = TomlEntry::all(&toml, table.get_ref());
    // The version comes first, since a newer one may have keys that this one does not know.
    for entry in entries.iter().filter(|entry| entry.word.eq_ignore_ascii_case("format")) {
        entry
            .locate(entry.count().and_then(|format| text::check_format("study", format, FORMAT)))?;
    }
    let mut study = Study::blank();
    let (mut common, mut tables) = (Vec::new(), Vec::new());
    for (key, entry) in keys::resolve(entries)? {
        match key {
            Key::Format => {}
            Key::Title => study.title = Some(entry.locate(entry.text())?),
            Key::Seed => study.seed = entry.locate(entry.count())?,
            Key::Grid => tables.extend(entry.locate(entry.tables())?),
            _ => common.push((key, entry)),
        }
    }
    if common.is_empty() && tables.is_empty() {
        bail!(Syntax, "this study has nothing to run: it needs a [[grid]], or layouts");
    }
    let blank = Grid::new(folder, objects)?;
    if tables.is_empty() {
        study.add(blank.with_entries(&common, true)?)?;
        return Ok(study);
    }
    if let Some((_, entry)) = common.iter().find(|(key, _)| *key == Key::Name) {
        return entry
            .locate(Err(error!(Setting, "name belongs in a [[grid]]; a study has a title")));
    }
    let common = blank.with_entries(&common, false)?;
    tables.sort_by_key(|table| table.offset);
    for table in tables {
        let grid = common.clone().with_entries(&keys::resolve(table.children())?, true)?;
        table.locate(study.add(grid))?;
    }
    Ok(study)
}

impl Study {
    pub(super) fn blank() -> Self {
        Self {
            name: "study".into(),
            title: None,
            seed: 1,
            grids: Vec::new(),
            own_agents: Vec::new(),
            only: Vec::new(),
            max_games: None,
            allows_bots: false,
            move_timeout: None,
            start_timeout: None,
            runner: Runner::new(),
        }
    }

    pub(super) fn add(&mut self, mut grid: Grid) -> Result<()> {
        let taken: BTreeSet<String> = self.grids().map(keys::normalised).collect();
        let is_taken = |name: &str| taken.contains(&keys::normalised(name));
        if grid.name.is_empty() {
            let numbered = (2..).map(|number| format!("{}-{number}", grid.measure));
            let mut names = [grid.measure.to_string()].into_iter().chain(numbered);
            grid.name = names.find(|name| !is_taken(name)).unwrap_or_default();
        } else if is_taken(&grid.name) {
            bail!(Setting, "two grids are named {}", text::quoted(&grid.name));
        }
        self.grids.push(grid);
        let rows = self.grids.iter().map(Grid::size).fold(0, usize::saturating_add);
        if rows > limits::STUDY_ROWS || self.grids.len() > limits::STUDY_GRIDS {
            let (most, grids) = (limits::STUDY_ROWS, limits::STUDY_GRIDS);
            bail!(
                Limit,
                "with this grid the study has {rows} combinations; the limit is {most}, in up to \
                 {grids} grids"
            );
        }
        Ok(())
    }
}
