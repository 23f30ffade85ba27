//! Rules files: TOML, and the named ones that are compiled in.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Spanned;

use super::codec::Value;
use super::settings::{keys, once};
use super::{Rules, SETTINGS};
use crate::error::{Result, bail, error};
use crate::limits;
use crate::strength::Measure;
use crate::text::{self, Loose};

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
    ///
    /// # Errors
    /// As [`Rules::apply`].
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let mut rules = Self::default();
        rules.apply(name_or_path)?;
        Ok(rules)
    }

    /// Changes the settings that a TOML file, or one of the [built-in](Rules::builtin_names) ones,
    /// mentions.
    ///
    /// ```
    /// use digit_kings::rules::{Contest, Rules, Sides};
    ///
    /// let mut rules = Rules::load("weakness")?;
    /// rules.apply("pairs")?;
    /// assert_eq!((rules.contest, rules.sides), (Contest::Weakness, Sides::Pairs));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    ///
    /// # Errors
    /// `Read` or `Limit` for the file, `Version` for a newer format, and `Syntax` or `Setting`,
    /// with line and column, for its contents. The rules are then unchanged.
    pub fn apply(&mut self, name_or_path: impl AsRef<Path>) -> Result<()> {
        let path = name_or_path.as_ref();
        match text::pick("rules file or name", &path.to_string_lossy(), NAMED) {
            Ok(toml) => self.apply_toml(toml),
            Err(unknown) if text::is_only_a_name(path) => Err(unknown),
            Err(_) => {
                text::note_input("the rules file", path);
                let toml = text::read_up_to(path, limits::RULES_BYTES)?;
                self.read(&toml, path.parent()).map_err(|error| error.in_file(path))
            }
        }
    }

    /// As [`Rules::apply`], from a file's text.
    ///
    /// # Errors
    /// As [`Rules::apply`]. No file is read, so `table:FILE` is an error too.
    pub fn apply_toml(&mut self, toml: &str) -> Result<()> {
        self.read(toml, None)
    }

    /// Writes a rules file; see [`Rules::file_contents`].
    ///
    /// # Errors
    /// As [`Rules::file_contents`], and `Write`, which names the file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        text::write(&path, self.file_contents(&path)?)
    }

    /// A rules file with every setting that differs from its default.
    ///
    /// # Errors
    /// `Write` for a strength function, which cannot be stored.
    pub fn to_toml(&self) -> Result<String> {
        let changes = self.changes();
        let changed =
            self.values().filter(|(row, _)| changes.iter().any(|(key, _)| *key == row.key));
        let table: BTreeMap<&str, Value> = changed.map(|(row, value)| (row.key, value)).collect();
        let toml = toml::to_string(&table)
            .map_err(|cause| error!(Write, "the rules cannot be stored: {cause}"))?;
        Ok(format!("format = {FORMAT}\n{toml}"))
    }

    /// The contents of a rules file of this name: for `.csv` a row for each setting, or else TOML.
    ///
    /// # Errors
    /// As [`Rules::to_toml`], and `Setting` for a strength table in CSV.
    pub fn file_contents(&self, name: impl AsRef<Path>) -> Result<String> {
        let name = name.as_ref();
        if !text::has_extension(name, "csv") {
            return self.to_toml();
        }
        if matches!(self.strength, Measure::Table(_) | Measure::Function(_)) {
            let cause = "CSV cannot hold rules with a strength table; name the file FILE.toml";
            return Err(error!(Setting, "{cause}").in_file(name));
        }
        // A value is a word, a number or a list of numbers, so it has no quotes of its own.
        let row = |(key, value): (&str, String)| format!("{key},\"{value}\"\n");
        let rows: String = self.changes().into_iter().map(row).collect();
        Ok(format!("setting,value\nformat,{FORMAT}\n{rows}"))
    }

    fn read(&mut self, toml: &str, folder: Option<&Path>) -> Result<()> {
        if toml.len() > limits::RULES_BYTES {
            bail!(Limit, "a rules file is limited to {} MiB", limits::RULES_BYTES >> 20);
        }
        let toml = loose_to_toml(toml, &["format"])?;
        let entries: BTreeMap<Spanned<String>, Loose> =
            toml::from_str(&toml).map_err(|cause| text::toml_error(&toml, &cause))?;
        let is_format = |key: &Spanned<String>| key.get_ref().eq_ignore_ascii_case("format");
        let mut entries: Vec<_> = entries.into_iter().collect();
        // The version comes first, since a newer one may have keys that this one does not know.
        entries.sort_by_key(|(key, _)| (!is_format(key), key.span().start));
        let (mut changed, mut seen) = (self.clone(), Vec::new());
        for (key, value) in entries {
            let outcome = match is_format(&key) {
                true => {
                    value.whole().and_then(|found| text::check_format("rules file", found, FORMAT))
                }
                false => {
                    once(key.get_ref(), &mut seen).and_then(|key| changed.enter(key, value, folder))
                }
            };
            outcome.map_err(|error| error.at_offset(&toml, key.span().start))?;
        }
        *self = changed;
        Ok(())
    }
}

/// Turns loosely typed settings into TOML. `other_keys` are those that the file has beside them.
pub(crate) fn loose_to_toml(text: &str, other_keys: &[&str]) -> Result<String> {
    let choices = SETTINGS.iter().flat_map(|setting| (setting.choices)());
    let words: Vec<String> = choices.filter(|word| word.starts_with(char::is_alphabetic)).collect();
    text::to_toml(text, &[&keys(), other_keys].concat(), &words)
}
