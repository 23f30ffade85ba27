//! Reads a study's description: a TOML file, a built-in one, or a program's own data.
//!
//! Every value is checked as it is read, so that a mistake has a line and a column.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use toml::de::{DeTable, DeValue};

use super::entry::{ALIASES, Entry, KEYS, Keyed};
use super::grid::{Grid, Player, StudyMeasure, Variant};
use super::{Description, Study};
use crate::agents::Spec;
use crate::error::{Result, bail, error};
use crate::experiment::options::{check_games, checked_tolerance};
use crate::limits;
use crate::rules::{self, Rules};
use crate::setup::Layout;
use crate::stats::parse_tolerance;
use crate::strength::Measure;
use crate::text;

const FORMAT: u64 = 1;

const BUILT_IN: [(&str, &str); 3] = [
    ("article-quick", include_str!("../../../data/studies/article-quick.toml")),
    ("article", include_str!("../../../data/studies/article.toml")),
    ("skilled", include_str!("../../../data/studies/skilled.toml")),
];

impl Study {
    /// The names of the studies that are built in.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// A [built-in](Self::builtin_names) study, or a file. The layouts, rules and tables that a
    /// file names are looked for beside it.
    ///
    /// # Errors
    /// `Read` for a file that cannot be opened, and otherwise as [`Study::parse`].
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        let (name, built_in) = (path.to_string_lossy(), BUILT_IN.map(|study| (study.0, study)));
        match text::pick("study file or name", &name, &built_in) {
            Ok((name, toml)) => Reader::default().read_text(name, toml),
            Err(unknown) if text::is_only_a_name(path) => Err(unknown),
            Err(_) => {
                text::note_input("the study", path);
                let toml = text::read_up_to(path, limits::RULES_BYTES)?;
                let reader = Reader { folder: path.parent(), own_layouts: &[] };
                reader.read_text(&name, &toml).map_err(|error| error.in_file(path))
            }
        }
    }

    /// Reads the text of a study. No file is read, so it may name only built-in layouts and rules.
    ///
    /// # Errors
    /// `Syntax` or `Setting`, with line and column, for a bad key or value. `Version` for a newer
    /// format, and `Limit` for too large a study.
    pub fn parse(toml: &str) -> Result<Self> {
        Reader::default().read_text("study", toml)
    }

    /// Reads a map or a struct with the keys of a study's file. Files are looked for in the working
    /// folder. The item `{"own": NAME}` stands for one of `own_layouts`, or for an agent that
    /// [`Study::own_agent`] supplies.
    ///
    /// ```
    /// use digit_kings::{Greedy, Layout, Study};
    ///
    /// let ring = Layout::parse("1..\n.#.\n..2")?.with_name("ring");
    /// let keys = serde_json::json!({
    ///     "layouts": {"own": "ring"}, "agents": {"own": "mine"}, "values": "uniform", "games": 10
    /// });
    /// let result = Study::from_keys(&keys, &[ring])?.own_agent("mine", Greedy).run()?;
    /// assert_eq!(result.grids[0].rows[0].agent, "mine");
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Study::parse`], with the key in place of the line.
    pub fn from_keys(keys: &impl Serialize, own_layouts: &[Layout]) -> Result<Self> {
        let mut toml = String::new();
        let written = keys.serialize(toml::ser::ValueSerializer::new(&mut toml));
        written.map_err(|cause| error!(Setting, "this is not a study: {cause}"))?;
        let table = DeValue::parse(&toml).map_err(|cause| text::toml_error(&toml, &cause))?;
        let reader = Reader { folder: Some(Path::new("")), own_layouts };
        reader.read("study", Entry { word: "", offset: 0, value: table.get_ref(), source: None })
    }
}

/// Where the layouts and rules that a description names are found.
#[derive(Default)]
struct Reader<'a> {
    /// `None` if no file may be read.
    folder: Option<&'a Path>,
    own_layouts: &'a [Layout],
}

/// A grid whose settings are not yet applied to its layouts.
#[derive(Clone)]
struct Draft {
    grid: Grid,
    layouts: Vec<Layout>,
    /// The alternatives of `rules`, and then of each setting. A row takes one from every axis.
    axes: Vec<(&'static str, Vec<Vec<Change>>)>,
}

/// One step from a layout's own rules towards those of a row.
#[derive(Clone)]
enum Change {
    /// A rules file or a built-in name.
    File(PathBuf),
    /// A setting and its value.
    Set(&'static str, String),
}

impl Reader<'_> {
    fn read_text(&self, name: &str, text: &str) -> Result<Study> {
        if text.len() > limits::RULES_BYTES {
            bail!(Limit, "a study file is limited to {} MiB", limits::RULES_BYTES >> 20);
        }
        let words = [&KEYS[..], &ALIASES.map(|(alias, _)| alias)].concat();
        let toml = rules::loose_to_toml(text, &words)?;
        let table = DeTable::parse(&toml).map_err(|cause| text::toml_error(&toml, &cause))?;
        let value = &DeValue::Table(table.into_inner());
        self.read(name, Entry { word: "", offset: 0, value, source: Some(&toml) })
    }

    fn read(&self, name: &str, top: Entry<'_>) -> Result<Study> {
        // The version comes first, since a newer one may have keys that this one does not know.
        for entry in top.children().iter().filter(|it| it.word.eq_ignore_ascii_case("format")) {
            entry.locate(entry.count().and_then(|it| text::check_format("study", it, FORMAT)))?;
        }
        let mut study = Description { name: name.into(), title: None, seed: 1, grids: Vec::new() };
        let (mut common, mut tables) = (Vec::new(), Vec::new());
        for (key, entry) in top.keyed_children()? {
            match key {
                "format" => {}
                "title" => study.title = Some(entry.locate(entry.text())?),
                "seed" => study.seed = entry.locate(entry.count())?,
                "grid" => tables.extend(entry.locate(entry.items())?),
                _ => common.push((key, entry)),
            }
        }
        let defaults = Draft { grid: Grid::new()?, layouts: Layout::symmetric(), axes: Vec::new() };
        let defaults = self.with_entries(defaults, &common)?;
        if tables.is_empty() {
            if common.is_empty() {
                bail!(Syntax, "this study has nothing to run: it needs a [[grid]], or layouts");
            }
            check_keys_apply(&common, defaults.grid.measure)?;
            self.add_grid(&mut study, defaults)?;
            return Ok(Study::new(study));
        }
        if let Some((_, entry)) = common.iter().find(|(key, _)| *key == "name") {
            return entry.refuse("name belongs in a [[grid]]; a study has a title");
        }
        tables.sort_by_key(|table| table.offset);
        for table in tables {
            if !table.value.is_table() {
                return table.refuse("a grid begins with a line [[grid]], and its keys follow");
            }
            let entries = table.keyed_children()?;
            let draft = self.with_entries(defaults.clone(), &entries)?;
            check_keys_apply(&entries, draft.grid.measure)?;
            table.locate(self.add_grid(&mut study, draft))?;
        }
        Ok(Study::new(study))
    }

    fn with_entries(&self, mut draft: Draft, entries: &[Keyed<'_>]) -> Result<Draft> {
        for (key, entry) in entries {
            entry.locate(self.set(&mut draft, key, entry))?;
        }
        Ok(draft)
    }

    fn set(&self, draft: &mut Draft, key: &'static str, entry: &Entry<'_>) -> Result<()> {
        let games = || entry.count().and_then(|games| check_games(games).map(|()| games));
        let grid = &mut draft.grid;
        match key {
            "name" => grid.name = grid_name(entry.text()?.trim())?,
            "title" => grid.title = Some(entry.text()?),
            "measure" => grid.measure = text::pick(key, &entry.text()?, &StudyMeasure::NAMED)?,
            "layouts" => draft.layouts = self.layouts(entry)?,
            "agents" => grid.agents = players(entry)?,
            "rivals" => grid.rivals = players(entry)?,
            "peers" => grid.peers = players(entry)?,
            "orders" if entry.is_numbers() => grid.orders = vec![entry.text()?.parse()?],
            "orders" => grid.orders = distinct(entry.each(str::parse)?, ToString::to_string),
            "games" => grid.games = Some(games()?),
            "placement_games" => grid.placement_games = Some(games()?),
            "placements" => match usize::try_from(entry.count()?) {
                Ok(count @ 1..=limits::PLACEMENTS) => grid.placements = Some(count),
                _ => bail!(Setting, "placements must be from 1 to {}", limits::PLACEMENTS),
            },
            "tolerance" => {
                grid.tolerance = Some(checked_tolerance(parse_tolerance(&entry.text()?)?)?)
            }
            "rounds" => grid.rounds = rounds(entry)?,
            "settings" => bail!(Setting, "{} takes a table, as in {{ joker = 50 }}", entry.word),
            "format" | "seed" | "grid" => {
                bail!(Setting, "{} belongs above the first [[grid]]", entry.word)
            }
            _ => {
                draft.axes.retain(|axis| axis.0 != key);
                match key {
                    // A setting overrides a rules file.
                    "rules" => draft.axes.insert(0, (key, self.rules_choices(entry)?)),
                    _ => draft.axes.push((key, self.setting_choices(key, entry)?)),
                }
            }
        }
        Ok(())
    }

    fn layouts(&self, entry: &Entry<'_>) -> Result<Vec<Layout>> {
        let own = |name: &str| {
            let layout = self.own_layouts.iter().find(|layout| layout.name() == name).cloned();
            layout.ok_or_else(|| error!(Setting, "the layout {} is missing", text::quoted(name)))
        };
        let named = |word: &str| match Layout::builtin(word) {
            Ok(layout) => Ok(vec![layout]),
            Err(_) if word.trim().eq_ignore_ascii_case("symmetric") => Ok(Layout::symmetric()),
            Err(unknown) => {
                Ok(vec![Layout::load(self.file(word).ok_or(unknown)?)?.with_name(word)])
            }
        };
        Ok(distinct(entry.each_or_own(named, own)?, |layout| layout.name().to_owned()))
    }

    /// Each item of `rules` is `default`, a rules file or name, or a table of settings.
    fn rules_choices(&self, entry: &Entry<'_>) -> Result<Vec<Vec<Change>>> {
        let names: Vec<_> = Rules::builtin_names().chain(["default"]).map(|n| (n, n)).collect();
        let named = |word: &str| match text::pick("rules file or name", word, &names) {
            Ok("default") => Ok(Vec::new()),
            Ok(name) => self.checked(Change::File(name.into())),
            Err(unknown) => self.checked(Change::File(self.file(word).ok_or(unknown)?)),
        };
        let setting = |(key, entry): Keyed<'_>| {
            entry.locate(entry.text().and_then(|value| self.checked(Change::Set(key, value))))
        };
        let mut choices = Vec::new();
        for item in entry.items()? {
            if item.value.is_table() {
                let changes = item.keyed_children()?.into_iter().map(setting);
                choices.push(changes.collect::<Result<Vec<_>>>()?.concat());
            } else {
                choices.extend(item.each(named)?);
            }
        }
        Ok(choices)
    }

    fn setting_choices(&self, key: &'static str, entry: &Entry<'_>) -> Result<Vec<Vec<Change>>> {
        let change = |value: &str| self.checked(Change::Set(key, value.into()));
        if ["deck", "capitals"].contains(&key) && entry.is_numbers() {
            return Ok(vec![change(&entry.text()?)?]);
        }
        if let Ok(list) = entry.text()
            && list.contains(',')
            && text::has_digit_groups(&list)
            && list.split(',').chain([&*list]).all(|value| change(value).is_ok())
        {
            let (one, many) = (list.replace(',', ""), list.replace(',', ", "));
            bail!(Syntax, "{list} is ambiguous; write {one} or [{many}]");
        }
        entry.each(change)
    }

    /// A choice of one change, which has been tried on the default rules.
    fn checked(&self, change: Change) -> Result<Vec<Change>> {
        self.variant(Rules::default(), &[&change]).map(|_| vec![change])
    }

    fn variant(&self, mut rules: Rules, changes: &[&Change]) -> Result<Variant> {
        // A strength table has no name of its own, so a row names the file that brought it.
        let mut table = None;
        for change in changes {
            match change {
                Change::File(file) => {
                    rules.apply(file)?;
                    table = file.file_name().map(|name| format!("table of {}", name.display()));
                }
                Change::Set(key, value) => {
                    rules.assign(key, value, self.folder)?;
                    table = (*key == "strength").then(|| value.clone()).or(table);
                }
            }
        }
        let table = table.filter(|_| matches!(rules.strength, Measure::Table(_)));
        let setting = |(key, value): (&str, String)| {
            (key.to_owned(), table.clone().filter(|_| key == "strength").unwrap_or(value))
        };
        Ok(Variant { settings: rules.changes().into_iter().map(setting).collect(), rules })
    }

    /// The file beside the study, or else in the working folder. `None` if a name was meant.
    fn file(&self, word: &str) -> Option<PathBuf> {
        let (beside, path) = (self.folder?.join(word.trim()), Path::new(word.trim()));
        match (beside.exists(), path.exists()) {
            (false, true) => Some(path.to_owned()),
            (false, false) if text::is_only_a_name(path) => None,
            _ => Some(beside),
        }
    }

    /// Names the grid, applies every combination of its settings to its layouts, and adds it.
    fn add_grid(&self, study: &mut Description, draft: Draft) -> Result<()> {
        let Draft { mut grid, layouts, axes } = draft;
        // A person or a file system might miss these differences.
        let plain = |name: &str| name.to_lowercase().replace(['_', ' '], "-");
        let is_taken = |name: &str| study.grids.iter().any(|it| plain(&it.name) == plain(name));
        if grid.name.is_empty() {
            let numbered = (2..).map(|number| format!("{}-{number}", grid.measure));
            let mut names = [grid.measure.to_string()].into_iter().chain(numbered);
            grid.name = names.find(|name| !is_taken(name)).unwrap_or_default();
        } else if is_taken(&grid.name) {
            bail!(Setting, "two grids are named {}", text::quoted(&grid.name));
        }
        let rows = layouts.iter().map(|layout| grid.rows_on(layout)).sum();
        study.check_size(
            1,
            axes.iter().map(|axis| axis.1.len()).fold(rows, usize::saturating_mul),
        )?;

        // The last axis varies fastest.
        let mut combinations: Vec<Vec<&Change>> = vec![Vec::new()];
        for (_, choices) in &axes {
            let longer = combinations.iter().flat_map(|start| {
                choices.iter().map(|choice| start.iter().copied().chain(choice).collect())
            });
            combinations = longer.collect();
        }
        for layout in layouts {
            let mut variants: Vec<Variant> = Vec::new();
            for changes in &combinations {
                let variant = self.variant(layout.rules(), changes)?;
                // A setting may undo what sets two rules files apart.
                if variants.iter().all(|seen| seen.rules != variant.rules) {
                    variants.push(variant);
                }
            }
            grid.layouts.push((layout, variants));
        }
        study.grids.push(grid);
        Ok(())
    }
}

/// A grid's own keys must mean something for its measure. The defaults of all grids need not.
fn check_keys_apply(entries: &[Keyed<'_>], measure: StudyMeasure) -> Result<()> {
    let applies = |key| match key {
        "rivals" => measure == StudyMeasure::Arena,
        "peers" => measure == StudyMeasure::Causes,
        "orders" => measure != StudyMeasure::Causes,
        "placements" | "placement_games" => measure == StudyMeasure::Fairness,
        "tolerance" => matches!(measure, StudyMeasure::Fairness | StudyMeasure::Arena),
        "rounds" => measure == StudyMeasure::Course,
        _ => true,
    };
    entries.iter().find(|(key, _)| !applies(*key)).map_or(Ok(()), |(_, entry)| {
        entry.refuse(&format!("{} does not apply to the measure {measure}", entry.word))
    })
}

/// Checks a grid's name, which is also used for its files.
fn grid_name(name: &str) -> Result<String> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c));
    if !is_plain || !name.starts_with(char::is_alphanumeric) || name.chars().count() > 40 {
        let name = text::quoted(name);
        bail!(Setting, "{name} cannot name a grid: use up to 40 letters, digits, spaces, - and _");
    }
    Ok(name.to_owned())
}

fn players(entry: &Entry<'_>) -> Result<Vec<Player>> {
    let specs = |word: &str| Ok(Spec::sweep(word)?.into_iter().map(Player::Spec).collect());
    let players = entry.each_or_own(specs, |name| Ok(Player::Own(name.into())))?;
    Ok(distinct(players, |player| (matches!(player, Player::Own(_)), player.to_string())))
}

fn rounds(entry: &Entry<'_>) -> Result<Vec<u64>> {
    let numbers = |text: &str| {
        let words = text.split([',', ';', ' ', '\t', '[', ']']).filter(|word| !word.is_empty());
        words.map(text::count).collect::<Result<Vec<_>>>()
    };
    let rounds = BTreeSet::from_iter(entry.each(numbers)?.concat());
    if rounds.len() > limits::STUDY_ROUNDS {
        bail!(Limit, "the list of rounds is limited to {} items", limits::STUDY_ROUNDS);
    }
    Ok(rounds.into_iter().collect())
}

/// The items without duplicates, in their order.
fn distinct<T, K: Ord>(mut items: Vec<T>, name: impl Fn(&T) -> K) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.retain(|item| seen.insert(name(item)));
    items
}
