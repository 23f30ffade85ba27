//! The keys of a study file, and what each does to a grid.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry::TomlEntry;
use crate::error::{Result, bail, error};
use crate::experiment::settings;
use crate::experiment::study::grid::{Axis, Change, Grid, StudyMeasure};
use crate::experiment::study::player::{Player, StudyObjects};
use crate::rules::{self, Rules};
use crate::setup::Layout;
use crate::{limits, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Format,
    Title,
    Seed,
    Grid,
    Name,
    Measure,
    Layouts,
    Agents,
    Rivals,
    Orders,
    Games,
    Placements,
    PlacementGames,
    Tolerance,
    Rounds,
    Rules,
    /// A table of settings, which may as well stand outside it.
    Settings,
    Setting(&'static str),
}

const KEYS: &[(&str, Key)] = &[
    ("format", Key::Format),
    ("title", Key::Title),
    ("seed", Key::Seed),
    ("grid", Key::Grid),
    ("grids", Key::Grid),
    ("name", Key::Name),
    ("measure", Key::Measure),
    ("layouts", Key::Layouts),
    ("layout", Key::Layouts),
    ("agents", Key::Agents),
    ("agent", Key::Agents),
    ("rivals", Key::Rivals),
    ("rival", Key::Rivals),
    ("orders", Key::Orders),
    ("order", Key::Orders),
    ("games", Key::Games),
    ("placements", Key::Placements),
    ("placement_games", Key::PlacementGames),
    ("tolerance", Key::Tolerance),
    ("rounds", Key::Rounds),
    ("rules", Key::Rules),
    ("settings", Key::Settings),
    ("set", Key::Settings),
];

impl Key {
    /// The keys that are not settings of the rules.
    pub(super) fn names() -> Vec<&'static str> {
        KEYS.iter().map(|(word, _)| *word).collect()
    }

    fn applies_to(self, measure: StudyMeasure) -> bool {
        match self {
            Self::Rivals => measure == StudyMeasure::Arena,
            Self::Orders => measure != StudyMeasure::Causes,
            Self::Placements | Self::PlacementGames => measure == StudyMeasure::Fairness,
            Self::Tolerance => matches!(measure, StudyMeasure::Fairness | StudyMeasure::Arena),
            Self::Rounds => measure == StudyMeasure::Course,
            _ => true,
        }
    }
}

/// Pairs each entry with its [`Key`]. A table of settings is replaced by its entries.
pub(super) fn resolve(entries: Vec<TomlEntry<'_>>) -> Result<Vec<(Key, TomlEntry<'_>)>> {
    let settings = rules::keys().map(|key| (key, Key::Setting(key)));
    let (choices, mut found) = ([KEYS, &settings].concat(), Vec::new());
    for entry in entries {
        match entry.locate(text::pick("key", entry.word, &choices))? {
            Key::Settings | Key::Rules if entry.is_table() => {
                for entry in entry.children() {
                    found
                        .push((entry.locate(text::pick("setting", entry.word, &settings))?, entry));
                }
            }
            key => found.push((key, entry)),
        }
    }
    for (place, (key, entry)) in found.iter().enumerate() {
        if *key != Key::Grid && found[..place].iter().any(|(earlier, _)| earlier == key) {
            return entry.locate(Err(error!(Setting, "{} is set twice", entry.word)));
        }
    }
    Ok(found)
}

/// A grid's name without the differences that a person or a file system might miss.
pub(super) fn normalised(name: &str) -> String {
    name.to_lowercase().replace(['_', ' '], "-")
}

impl Grid {
    /// A grid with every default.
    pub(super) fn new(folder: Option<&Path>, objects: StudyObjects) -> Result<Self> {
        Ok(Self {
            layouts: Layout::symmetric(),
            agents: objects.players("greedy")?,
            rivals: objects.players("random")?,
            objects: Arc::new(objects),
            folder: folder.map(Path::to_owned),
            ..Self::default()
        })
    }

    /// Applies entries to the grid. If they are its `own`, rather than defaults for all grids, each
    /// must apply to its measure.
    pub(super) fn with_entries(
        mut self,
        entries: &[(Key, TomlEntry<'_>)],
        own: bool,
    ) -> Result<Self> {
        for (key, entry) in entries {
            entry.locate(self.apply(*key, entry))?;
        }
        match entries.iter().find(|(key, _)| own && !key.applies_to(self.measure)) {
            Some((_, entry)) => {
                let (word, measure) = (entry.word, self.measure);
                entry.locate(Err(error!(Setting, "{word} does not apply to the measure {measure}")))
            }
            None => Ok(self),
        }
    }

    fn apply(&mut self, key: Key, entry: &TomlEntry<'_>) -> Result<()> {
        match key {
            Key::Name => self.name = name(&entry.text()?)?,
            Key::Title => self.title = Some(entry.text()?),
            Key::Measure => {
                self.measure = text::pick("measure", &entry.text()?, &StudyMeasure::NAMED)?
            }
            Key::Layouts => {
                let layouts = entry.each(|word| self.layouts_of(word))?.concat();
                self.layouts = distinct(layouts, |layout| layout.name().to_owned());
            }
            Key::Agents => self.agents = self.players_of(entry)?,
            Key::Rivals => self.rivals = self.players_of(entry)?,
            Key::Orders if entry.is_numbers() => self.orders = vec![entry.text()?.parse()?],
            Key::Orders => self.orders = distinct(entry.each(str::parse)?, ToString::to_string),
            Key::Games => self.games = Some(games(entry)?),
            Key::PlacementGames => self.placement_games = Some(games(entry)?),
            Key::Placements => match entry.count()? {
                count if (1..=limits::PLACEMENTS as u64).contains(&count) => {
                    self.placements = Some(count as usize);
                }
                _ => bail!(Setting, "placements must be from 1 to {}", limits::PLACEMENTS),
            },
            Key::Tolerance => {
                let tolerance = crate::stats::parse_tolerance(&entry.text()?)?;
                self.tolerance = settings::check(1, tolerance).map(|()| Some(tolerance))?;
            }
            Key::Rounds => self.rounds = rounds(entry)?,
            Key::Rules => self.set_axis("rules", self.rules_of(entry)?),
            Key::Setting(key @ ("deck" | "capitals")) if entry.is_numbers() => {
                self.set_axis(key, vec![self.checked(Change::Set(key, entry.text()?))?]);
            }
            Key::Setting(key) => {
                let change = |value: &str| self.checked(Change::Set(key, value.into()));
                if let Ok(list) = entry.text()
                    && text::has_digit_groups(&list)
                    && change(&list).is_ok()
                    && list.contains(',')
                    && list.split(',').all(|piece| change(piece).is_ok())
                {
                    let (one, many) = (list.replace(',', ""), list.replace(',', ", "));
                    bail!(Syntax, "{list} is ambiguous; write {one} or [{many}]");
                }
                self.set_axis(key, entry.each(change)?);
            }
            Key::Settings => bail!(Setting, "{} takes a table, as in {{ joker = 50 }}", entry.word),
            Key::Format | Key::Seed | Key::Grid => {
                bail!(Setting, "{} belongs above the first [[grid]]", entry.word)
            }
        }
        Ok(())
    }

    /// Adds an axis, in place of any that the grid has for this key.
    fn set_axis(&mut self, key: &'static str, choices: Vec<Vec<Change>>) {
        self.axes.retain(|axis| axis.key != key);
        self.axes.insert(if key == "rules" { 0 } else { self.axes.len() }, Axis { key, choices });
    }

    /// A change is tried at once, so that a mistake in it has a line and a column.
    fn checked(&self, change: Change) -> Result<Vec<Change>> {
        self.changed(Rules::default(), &[&change]).map(|_| vec![change])
    }

    fn players_of(&self, entry: &TomlEntry<'_>) -> Result<Vec<Player>> {
        let players = entry.each(|word| self.objects.players(word))?.concat();
        Ok(distinct(players, |player| (matches!(player, Player::Own(..)), player.to_string())))
    }

    fn layouts_of(&self, word: &str) -> Result<Vec<Layout>> {
        if let Some(layout) = self.objects.layout(word) {
            return Ok(vec![layout.clone()]);
        }
        if word.trim().eq_ignore_ascii_case("symmetric") {
            return Ok(Layout::symmetric());
        }
        let layout = Layout::builtin(word).or_else(|unknown| {
            Ok::<_, crate::Error>(Layout::load(self.file(word).ok_or(unknown)?)?.with_name(word))
        });
        Ok(vec![layout?])
    }

    /// Each item is `default`, a rules file or name, or a table of settings.
    fn rules_of(&self, entry: &TomlEntry<'_>) -> Result<Vec<Vec<Change>>> {
        let names: Vec<_> = Rules::builtin_names().chain(["default"]).map(|n| (n, n)).collect();
        let named = |word: &str| match text::pick("rules file or name", word, &names) {
            Ok("default") => Ok(Vec::new()),
            Ok(name) => self.checked(Change::File(name.into())),
            Err(unknown) => self.checked(Change::File(self.file(word).ok_or(unknown)?)),
        };
        let setting = |(key, entry): (Key, TomlEntry<'_>)| {
            entry.locate(match key {
                Key::Setting(key) => entry.text().and_then(|to| self.checked(Change::Set(key, to))),
                _ => Err(text::unknown("setting", entry.word, rules::keys())),
            })
        };
        let mut choices = Vec::new();
        for item in entry.items()? {
            if item.is_table() {
                let changes = resolve(item.children())?.into_iter().map(setting);
                choices.push(changes.collect::<Result<Vec<_>>>()?.concat());
            } else {
                choices.extend(item.each(named)?);
            }
        }
        Ok(choices)
    }

    /// The file beside the study, or else in the working folder. `None` if a name was meant.
    fn file(&self, word: &str) -> Option<PathBuf> {
        let (beside, path) = (self.folder.as_ref()?.join(word.trim()), Path::new(word.trim()));
        match (beside.exists(), path.exists()) {
            (false, true) => Some(path.to_owned()),
            (false, false) if text::is_only_a_name(path) => None,
            _ => Some(beside),
        }
    }
}

/// Checks a grid's name, which is also used for its files.
fn name(text: &str) -> Result<String> {
    let name = text.trim();
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c));
    if !is_plain || !name.starts_with(char::is_alphanumeric) || name.chars().count() > 40 {
        let name = text::quoted(name);
        bail!(Setting, "{name} cannot name a grid: use up to 40 letters, digits, spaces, - and _");
    }
    Ok(name.to_owned())
}

fn games(entry: &TomlEntry<'_>) -> Result<u64> {
    entry.count().and_then(|games| settings::check(games, 0.0).map(|()| games))
}

fn rounds(entry: &TomlEntry<'_>) -> Result<Vec<u64>> {
    let numbers = |text: &str| {
        let words = text.split([',', ';', ' ', '\t', '[', ']']).filter(|word| !word.is_empty());
        words.map(text::count).collect::<Result<Vec<_>>>()
    };
    let mut rounds = entry.each(numbers)?.concat();
    rounds.sort_unstable();
    rounds.dedup();
    if rounds.len() > limits::STUDY_ROUNDS {
        bail!(Limit, "the list of rounds is limited to {} items", limits::STUDY_ROUNDS);
    }
    Ok(rounds)
}

/// The items without duplicates, in their order.
fn distinct<T, K: Ord>(mut items: Vec<T>, name: impl Fn(&T) -> K) -> Vec<T> {
    let mut seen = std::collections::BTreeSet::new();
    items.retain(|item| seen.insert(name(item)));
    items
}
