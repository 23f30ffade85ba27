//! Rules files: TOML, and the named ones that are compiled in.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Spanned;

use super::Rules;
use super::repair::repaired;
use super::stored::Entry;
use crate::error::{Result, bail};
use crate::{limits, text};

const FORMAT: u64 = 1;

macro_rules! named {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../data/rules/", $name, ".toml")))),*]
    };
}

const NAMED: &[(&str, &str)] = named![
    "weakness",
    "pairs",
    "two-kings-each",
    "one-king-each",
    "joker-0",
    "joker-25",
    "joker-50",
    "hidden",
    "border"
];

impl Rules {
    /// The names of the rules files that are built in.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name)
    }

    /// The default rules, changed by a rules file or a built-in name; see [`Rules::apply`].
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let mut rules = Self::default();
        rules.apply(name_or_path)?;
        Ok(rules)
    }

    /// Changes the settings that a TOML file, or one of the [built-in](Rules::builtin_names) ones,
    /// mentions. After an error nothing has changed.
    ///
    /// ```
    /// use digit_kings::rules::{Contest, Rules, Sides};
    ///
    /// let mut rules = Rules::load("weakness")?;
    /// rules.apply("pairs")?;
    /// assert_eq!((rules.contest, rules.sides), (Contest::Weakness, Sides::Pairs));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn apply(&mut self, name_or_path: impl AsRef<Path>) -> Result<()> {
        let path = name_or_path.as_ref();
        match text::pick("rules file or name", &path.to_string_lossy(), NAMED) {
            Ok(toml) => self.apply_toml(toml),
            Err(unknown) if text::is_only_a_name(path) => Err(unknown),
            Err(_) => {
                let toml = text::read_up_to(path, limits::RULES_BYTES)?;
                self.read(&toml, path.parent()).map_err(|error| error.in_file(path))
            }
        }
    }

    /// As [`Rules::apply`], from a file's text. No file is read, so `table:FILE` is an error.
    pub fn apply_toml(&mut self, toml: &str) -> Result<()> {
        self.read(&text::tidy(toml), None)
    }

    fn read(&mut self, toml: &str, folder: Option<&Path>) -> Result<()> {
        let (mut changed, mut seen) = (self.clone(), Vec::new());
        let mut entries = entries(toml)?;
        // The version comes first, since a newer one may have keys that this one does not know.
        entries.sort_by_key(|(key, _, _)| !key.eq_ignore_ascii_case("format"));
        for (key, entry, (line, column)) in entries {
            let outcome = match &entry {
                Entry::Text(format) if key.eq_ignore_ascii_case("format") => text::count(format)
                    .and_then(|format| text::check_format("rules file", format, FORMAT)),
                _ => changed.enter(&key, &entry, folder, &mut seen),
            };
            // An error in a strength table has its own place.
            outcome.map_err(|e| if e.file().is_some() { e } else { e.at(line, column) })?;
        }
        *self = changed;
        Ok(())
    }
}

type Placed = (String, Entry, (usize, usize));

/// The keys in the file's order, each with its value, line and column.
fn entries(toml: &str) -> Result<Vec<Placed>> {
    if toml.len() > limits::RULES_BYTES {
        bail!(Limit, "a rules file is limited to {} MiB", limits::RULES_BYTES >> 20);
    }
    let toml = repaired(toml, &[]);
    let entries: BTreeMap<Spanned<String>, Entry> =
        toml::from_str(&toml).map_err(|cause| text::toml_error(&toml, &cause))?;
    let mut entries: Vec<_> = entries.into_iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    // Among any more keys than this, one of the first is unknown or doubled.
    let place = |(key, entry): (Spanned<String>, _)| {
        let place = text::position(&toml, key.span().start);
        (key.into_inner(), entry, place)
    };
    Ok(entries.into_iter().take(100).map(place).collect())
}
