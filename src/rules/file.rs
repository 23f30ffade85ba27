//! Rules files: TOML, and the named ones that are compiled in.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use toml::Spanned;

use super::{Rules, loose_to_toml};
use crate::error::{Result, error};
use crate::strength::Measure;
use crate::text::{self, Loose};

const FORMAT: u64 = 1;

const NAMED: &[(&str, &str)] = text::data_files!("rules/", ".toml":
    "weakness" "pairs" "two-kings-each" "one-king-each" "joker-0" "joker-25" "joker-50" "hidden" "border"
);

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
        text::load("the rules file", name_or_path.as_ref(), NAMED, |_, toml, folder| {
            self.read(toml, folder)
        })
    }

    /// As [`Rules::apply`], from a file's text.
    ///
    /// # Errors
    /// As [`Rules::apply`]. No file is read, so `table:FILE` is an error too.
    pub fn apply_toml(&mut self, toml: &str) -> Result<()> {
        self.read(toml, None)
    }

    /// The contents of a rules file of this name, with every setting that differs from its default:
    /// for `.csv` a row for each, or else TOML.
    ///
    /// # Errors
    /// `Setting` for a strength function, and for a strength table in CSV.
    pub fn file_contents(&self, name: impl AsRef<Path>) -> Result<String> {
        let (name, changes) = (name.as_ref(), self.changes());
        let refusal = |cause: &dyn Display| error!(Setting, "{cause}").in_file(name);
        if !text::has_extension(name, "csv") {
            let all = serde_json::to_value(self).map_err(|cause| refusal(&cause))?;
            let changed = BTreeMap::from_iter(changes.iter().map(|&(key, _)| (key, &all[key])));
            let toml = toml::to_string(&changed).map_err(|cause| refusal(&cause))?;
            return Ok(format!("format = {FORMAT}\n{toml}"));
        }
        if matches!(self.strength, Measure::Table(_) | Measure::Function(_)) {
            return Err(refusal(&"CSV cannot hold a strength table; name the file FILE.toml"));
        }
        // A value is a word, a number or a list of numbers, so it has no quotes of its own.
        let rows: String =
            changes.iter().map(|(key, value)| format!("{key},\"{value}\"\n")).collect();
        Ok(format!("setting,value\nformat,{FORMAT}\n{rows}"))
    }

    fn read(&mut self, toml: &str, folder: Option<&Path>) -> Result<()> {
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
                false => changed.enter(key.get_ref(), value, folder, &mut seen),
            };
            outcome.map_err(|error| error.at_offset(&toml, key.span().start))?;
        }
        *self = changed;
        Ok(())
    }
}
