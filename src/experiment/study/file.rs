//! Reads a study's description: a TOML file, a built-in one, or a program's own data.
//!
//! Every value is checked as it is read, so that a mistake has a line and a column.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use toml::de::DeValue;

use super::grid::{Grid, Player, StudyMeasure, Variant, distinct};
use super::{Options, Study};
use crate::agents::Spec;
use crate::error::{Result, bail, error};
use crate::experiment::options::{check_games, checked_tolerance};
use crate::limits;
use crate::rules::{self, Rules};
use crate::setup::Layout;
use crate::stats::parse_tolerance;
use crate::strength::Measure;
use crate::text::{self, Entry};

const FORMAT: u64 = 1;

const BUILT_IN: &[(&str, &str)] =
    text::data_files!("studies/", ".toml": "article-quick" "article" "skilled");

/// The keys that are not settings of the rules.
#[rustfmt::skip]
const KEYS: [&str; 18] = [
    "format", "title", "seed", "grid", "name", "measure", "layouts", "agents", "rivals", "peers",
    "orders", "games", "placements", "placement_games", "tolerance", "rounds", "rules", "settings",
];
/// Other spellings, each with its key.
#[rustfmt::skip]
const ALIASES: [(&str, &str); 7] = [
    ("grids", "grid"), ("layout", "layouts"), ("agent", "agents"), ("rival", "rivals"),
    ("peer", "peers"), ("order", "orders"), ("set", "settings"),
];

impl Study {
    /// The built-in study `article-quick`, `article` or `skilled`, or a file. The layouts, rules and
    /// tables that a file names are looked for beside it.
    ///
    /// # Errors
    /// `Read` for a file that cannot be opened, and otherwise as [`Study::parse`].
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        text::load("the study", name_or_path.as_ref(), BUILT_IN, Self::read)
    }

    /// Reads the text of a study. No file is read, so it may name only built-in layouts and rules.
    ///
    /// # Errors
    /// `Syntax` or `Setting`, with line and column, for a bad key or value. `Version` for a newer
    /// format, and `Limit` for too large a study.
    pub fn parse(toml: &str) -> Result<Self> {
        Self::read("study", toml, None)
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
        reader.study("study", Entry::root(table.get_ref(), None))
    }

    fn read(name: &str, text: &str, folder: Option<&Path>) -> Result<Self> {
        let toml = rules::loose_to_toml(text, &[&KEYS[..], &ALIASES.map(|it| it.0)].concat())?;
        let reader = Reader { folder, own_layouts: &[] };
        reader.study(name, Entry::root(&text::parse_toml(&toml)?, Some(&toml)))
    }
}

/// Where the layouts and rules that a description names are found.
struct Reader<'a> {
    /// `None` if no file may be read.
    folder: Option<&'a Path>,
    own_layouts: &'a [Layout],
}

/// A grid whose settings are not yet applied to its layouts.
#[derive(Clone, Default)]
struct Draft {
    grid: Grid,
    layouts: Vec<Layout>,
    /// The alternatives of `rules`, and then of each setting. A row takes one from every axis.
    axes: Vec<(&'static str, Vec<Changes>)>,
}

/// Settings with their values. The key `rules` stands for a rules file or name.
type Changes = Vec<(&'static str, String)>;

impl Reader<'_> {
    fn study(&self, name: &str, top: Entry<'_>) -> Result<Study> {
        top.check_format("study", FORMAT)?;
        let (name, options) = (name.into(), Options::default());
        let mut study = Study { name, title: None, seed: 1, grids: Vec::new(), options };
        let (mut common, mut tables, mut rows) = (Vec::new(), Vec::new(), 0);
        for (key, entry) in keyed(&top)? {
            match key {
                "format" => {}
                "title" => study.title = Some(entry.locate(entry.text())?),
                "seed" => study.seed = entry.locate(entry.count())?,
                "grid" => tables.extend(entry.locate(entry.items())?),
                _ => common.push((key, entry)),
            }
        }
        let mut defaults = Draft { layouts: Layout::symmetric(), ..Draft::default() };
        (defaults.grid.agents, defaults.grid.rivals) = (specs("expert")?, specs("random")?);
        if tables.is_empty() {
            if common.is_empty() {
                bail!(Syntax, "this study has nothing to run: it needs a [[grid]], or layouts");
            }
            let draft = self.draft(defaults, &common)?;
            return self.add_grid(&mut study, draft, &mut rows).map(|()| study);
        }
        for (key, entry) in &common {
            if *key == "name" {
                return entry.refuse("name belongs in a [[grid]]; a study has a title");
            }
            entry.locate(self.set(&mut defaults, key, entry))?;
        }
        tables.sort_by_key(|table| table.offset);
        for table in tables {
            if !table.value.is_table() {
                return table.refuse("a grid begins with a line [[grid]], and its keys follow");
            }
            let draft = self.draft(defaults.clone(), &keyed(&table)?)?;
            table.locate(self.add_grid(&mut study, draft, &mut rows))?;
        }
        Ok(study)
    }

    /// Adds a grid's own keys. Unlike the defaults, they must mean something for its measure.
    fn draft(&self, mut draft: Draft, entries: &[(&'static str, Entry<'_>)]) -> Result<Draft> {
        use StudyMeasure::{Arena, Causes, Course, Fairness};
        for (key, entry) in entries {
            entry.locate(self.set(&mut draft, key, entry))?;
        }
        let measure = draft.grid.measure;
        let applies = |key| match key {
            "rivals" => measure == Arena,
            "peers" => measure == Causes,
            "orders" => measure != Causes,
            "placements" | "placement_games" => measure == Fairness,
            "tolerance" => matches!(measure, Fairness | Arena),
            "rounds" => measure == Course,
            _ => true,
        };
        entries.iter().find(|(key, _)| !applies(*key)).map_or(Ok(draft), |(_, entry)| {
            entry.refuse(&format!("{} does not apply to the measure {measure}", entry.word))
        })
    }

    fn set(&self, draft: &mut Draft, key: &'static str, entry: &Entry<'_>) -> Result<()> {
        let games = || entry.count().and_then(|games| check_games(games).map(|()| Some(games)));
        let grid = &mut draft.grid;
        match key {
            "name" => grid.name = grid_name(entry.text()?.trim())?,
            "title" => grid.title = Some(entry.text()?),
            "measure" => grid.measure = StudyMeasure::named(key, &entry.text()?)?,
            "layouts" => draft.layouts = self.layouts(entry)?,
            "agents" => grid.agents = players(entry)?,
            "rivals" => grid.rivals = players(entry)?,
            "peers" => grid.peers = players(entry)?,
            "orders" if entry.is_numbers() => grid.orders = vec![entry.text()?.parse()?],
            "orders" => {
                let orders = each(entry, |order| Ok(vec![order.parse()?]), None)?;
                grid.orders = distinct(orders, ToString::to_string);
            }
            "games" => grid.games = games()?,
            "placement_games" => grid.placement_games = games()?,
            "placements" => match usize::try_from(entry.count()?) {
                Ok(count @ 1..=limits::PLACEMENTS) => grid.placements = Some(count),
                _ => bail!(Setting, "placements must be from 1 to {}", limits::PLACEMENTS),
            },
            "tolerance" => {
                grid.tolerance = Some(checked_tolerance(parse_tolerance(&entry.text()?)?)?)
            }
            "rounds" => grid.rounds = rounds(entry)?,
            "settings" => bail!(Setting, "{} takes a table, as in {{ joker = 50 }}", entry.word),
            "format" | "seed" | "grid" => bail!(Setting, "{key} belongs above the first [[grid]]"),
            _ => {
                draft.axes.retain(|axis| axis.0 != key);
                // A setting overrides a rules file.
                let place = if key == "rules" { 0 } else { draft.axes.len() };
                draft.axes.insert(place, (key, self.alternatives(key, entry)?));
            }
        }
        Ok(())
    }

    fn layouts(&self, entry: &Entry<'_>) -> Result<Vec<Layout>> {
        let own = |table: &Entry<'_>| {
            let name = own_name(table)?;
            let layout = self.own_layouts.iter().find(|layout| layout.name() == name).cloned();
            layout.ok_or_else(|| error!(Setting, "the layout {} is missing", text::quoted(&name)))
        };
        let named = |word: &str| match Layout::builtin(word) {
            Ok(layout) => Ok(vec![layout]),
            Err(_) if word.trim().eq_ignore_ascii_case("symmetric") => Ok(Layout::symmetric()),
            Err(unknown) => {
                Ok(vec![Layout::load(self.file(word).ok_or(unknown)?)?.with_name(word)])
            }
        };
        Ok(distinct(each(entry, named, Some(&own))?, |layout| layout.name().to_owned()))
    }

    /// The values of a setting, or the items of `rules`. Each is tried on the default rules.
    fn alternatives(&self, key: &'static str, entry: &Entry<'_>) -> Result<Vec<Changes>> {
        let change = |key, value: &str| {
            let changes = vec![(key, value.to_owned())];
            self.variant(Rules::default(), &changes).map(|_| changes)
        };
        if ["deck", "capitals"].contains(&key) && entry.is_numbers() {
            return Ok(vec![change(key, &entry.text()?)?]);
        }
        if let Ok(list) = entry.text()
            && list.contains(',')
            && text::has_digit_groups(&list)
            && list.split(',').chain([&*list]).all(|value| change(key, value).is_ok())
        {
            let (one, many) = (list.replace(',', ""), list.replace(',', ", "));
            bail!(Syntax, "{list} is ambiguous; write {one} or [{many}]");
        }
        let settings = |table: &Entry<'_>| {
            let mut changes = Vec::new();
            for (key, it) in keyed(table)? {
                changes.extend(it.locate(it.text().and_then(|value| change(key, &value)))?);
            }
            Ok(changes)
        };
        each(entry, |value| Ok(vec![change(key, value)?]), (key == "rules").then_some(&settings))
    }

    fn variant(&self, mut rules: Rules, changes: &Changes) -> Result<Variant> {
        let names = Vec::from_iter(Rules::builtin_names().chain(["default"]));
        // A strength table has no name of its own, so a row names the file that brought it.
        let mut table = None;
        for (key, value) in changes {
            if *key != "rules" {
                rules.assign(key, value, self.folder)?;
                table = (*key == "strength").then(|| value.clone()).or(table);
                continue;
            }
            let file = match text::position("rules file or name", value, &names) {
                Ok(index) if names[index] == "default" => continue,
                Ok(index) => names[index].into(),
                Err(unknown) => self.file(value).ok_or(unknown)?,
            };
            rules.apply(&file)?;
            table = file.file_name().map(|name| format!("table of {}", name.display()));
        }
        let table = table.filter(|_| matches!(rules.strength, Measure::Table(_)));
        let setting = |(key, value): (&str, String)| {
            (key.to_owned(), table.clone().filter(|_| key == "strength").unwrap_or(value))
        };
        let settings = rules.changes().into_iter().map(setting).collect();
        Ok((rules, settings))
    }

    /// The file that a word names. `None` if a built-in name was meant.
    fn file(&self, word: &str) -> Option<PathBuf> {
        let file = text::beside(self.folder?, word.trim());
        (file.exists() || !text::is_only_a_name(word.trim().as_ref())).then_some(file)
    }

    /// Names the grid, applies every combination of its settings to its layouts, and adds it.
    /// `rows` counts those of the whole study.
    fn add_grid(&self, study: &mut Study, draft: Draft, rows: &mut usize) -> Result<()> {
        let Draft { mut grid, layouts, axes } = draft;
        // A person or a file system might miss these differences.
        let plain = |name: &str| name.to_lowercase().replace(['_', ' '], "-");
        let is_taken = |name: &str| study.grids().any(|other| plain(other) == plain(name));
        if grid.name.is_empty() {
            let numbered = (2..).map(|number| format!("{}-{number}", grid.measure));
            let mut names = [grid.measure.to_string()].into_iter().chain(numbered);
            grid.name = names.find(|name| !is_taken(name)).unwrap_or_default();
        } else if is_taken(&grid.name) {
            bail!(Setting, "two grids are named {}", text::quoted(&grid.name));
        }
        let each = layouts.iter().map(|layout| grid.rows_on(layout)).sum();
        let all = axes.iter().map(|axis| axis.1.len()).fold(each, usize::saturating_mul);
        let (all, most, grids) =
            (all.saturating_add(*rows), limits::STUDY_ROWS, limits::STUDY_GRIDS);
        if all > most || study.grids.len() >= grids {
            bail!(Limit, "the study has {all} combinations; the limit is {most}, in {grids} grids");
        }
        // The last axis varies fastest.
        let combinations = axes.iter().fold(vec![Changes::new()], |starts, (_, choices)| {
            let longer = |start| choices.iter().map(move |it| [start, &it[..]].concat());
            starts.iter().map(Vec::as_slice).flat_map(longer).collect()
        });
        for layout in layouts {
            let mut variants: Vec<Variant> = Vec::new();
            for changes in &combinations {
                let variant = self.variant(layout.rules(), changes)?;
                // A setting may undo what sets two rules files apart.
                if variants.iter().all(|seen| seen.0 != variant.0) {
                    variants.push(variant);
                }
            }
            *rows += grid.rows_on(&layout) * variants.len();
            grid.layouts.push((layout, variants));
        }
        study.grids.push(grid);
        Ok(())
    }
}

/// The entries of a table, each with the key or the setting that its word stands for. A table of
/// settings is replaced by its entries.
fn keyed<'a>(table: &Entry<'a>) -> Result<Vec<(&'static str, Entry<'a>)>> {
    let settings = rules::keys();
    let plain = KEYS.iter().chain(&settings).map(|&key| (key, key));
    let (keys, mut found) = (Vec::from_iter(plain.chain(ALIASES)), Vec::new());
    for entry in table.children() {
        match entry.locate(text::pick("key", entry.word, &keys))? {
            "settings" | "rules" if entry.value.is_table() => {
                for it in entry.children() {
                    found.push((
                        settings[it.locate(text::position("setting", it.word, &settings))?],
                        it,
                    ));
                }
            }
            key => found.push((key, entry)),
        }
    }
    let mut seen = BTreeSet::new();
    match found.iter().find(|(key, _)| *key != "grid" && !seen.insert(*key)) {
        Some((_, twice)) => twice.refuse(&format!("{} is set twice", twice.word)),
        None => Ok(found),
    }
}

type TableReader<'a, T> = &'a dyn Fn(&Entry<'_>) -> Result<T>;

/// Reads the items of a list. A word may stand for several values, and so may text that is a list
/// without its quotes, like `8x8, 9x6`. An item may be a table only if there is a reader for it.
fn each<T>(
    entry: &Entry<'_>,
    word: impl Fn(&str) -> Result<Vec<T>>,
    table: Option<TableReader<'_, T>>,
) -> Result<Vec<T>> {
    let mut all = Vec::new();
    let mut add = |values: Vec<T>| {
        all.extend(values);
        if all.len() > limits::STUDY_ROWS {
            bail!(Limit, "the list of {} is limited to {} items", entry.word, limits::STUDY_ROWS);
        }
        Ok(())
    };
    for item in entry.items()? {
        if let Some(table) = table.filter(|_| item.value.is_table()) {
            add(vec![item.locate(table(&item))?])?;
            continue;
        }
        let text = item.locate(item.text())?;
        item.locate(match (word(&text), text::list_items(&text)) {
            (Ok(values), _) => add(values),
            (_, pieces) if pieces.first().is_some_and(|first| word(first).is_ok()) => {
                pieces.iter().try_for_each(|piece| add(word(piece)?))
            }
            (Err(error), _) => Err(error),
        })?;
    }
    Ok(all)
}

/// The name in `{ own = NAME }`.
fn own_name(table: &Entry<'_>) -> Result<String> {
    match table.children()[..] {
        [name @ Entry { word: "own", .. }] => name.text(),
        _ => table.text(),
    }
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

fn specs(sweep: &str) -> Result<Vec<Player>> {
    Ok(Spec::sweep(sweep)?.into_iter().map(Player::Spec).collect())
}

fn players(entry: &Entry<'_>) -> Result<Vec<Player>> {
    let players = each(entry, specs, Some(&|table| own_name(table).map(Player::Own)))?;
    Ok(distinct(players, |player| (matches!(player, Player::Own(_)), player.to_string())))
}

fn rounds(entry: &Entry<'_>) -> Result<Vec<u64>> {
    let numbers = |text: &str| {
        let words = text.split([',', ';', ' ', '\t', '[', ']']).filter(|word| !word.is_empty());
        words.map(text::count).collect()
    };
    let rounds = BTreeSet::from_iter(each(entry, numbers, None)?);
    if rounds.len() > limits::STUDY_ROUNDS {
        bail!(Limit, "the list of rounds is limited to {} items", limits::STUDY_ROUNDS);
    }
    Ok(rounds.into_iter().collect())
}
