//! Reading, listing and checking the settings by their keys.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::kind::Kind;
use super::table::{Conquest, Rules, SETTINGS, Setting, Sides};
use crate::cards::{Card, Rank};
use crate::error::{Result, bail, error};
use crate::limits;
use crate::strength::{Measure, Strength, Table};
use crate::text::{self, Loose, LooseMap};

impl Setting {
    /// Every value as text, if they are few enough to choose from a list, and otherwise none.
    pub fn choices(&self) -> Vec<String> {
        self.kind.choices()
    }

    /// The setting that a user's spelling of a key stands for.
    fn find(key: &str) -> Result<&'static Self> {
        Ok(&SETTINGS[text::position("setting", key, &keys())?])
    }

    /// The setting's value in `rules`, as text.
    fn text(&self, rules: &Rules) -> String {
        match (&self.kind, &rules.strength) {
            (Kind::Formula, Measure::Table(_)) => return "table".into(),
            (Kind::Formula, Measure::Function(_)) => return "function".into(),
            _ => {}
        }
        match (&self.kind, (self.get)(rules)) {
            (Kind::Optional(unset, _), Value::Null) => (*unset).into(),
            (Kind::Part, part) => part.as_f64().unwrap_or_default().to_string(),
            (_, Value::String(word)) => word,
            (_, other) => other.to_string().replace(['[', ']'], ""),
        }
    }
}

impl Rules {
    /// Changes one setting, given as text.
    ///
    /// ```
    /// let mut rules = digit_kings::Rules::default();
    /// rules.set("conquest", "border")?;
    /// rules.set("deck", "1, 2, 3")?;
    /// assert!(rules.set("treaty", "false").unwrap_err().to_string().contains("treaties"));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the key or the value is not valid, the error names the nearest that is, and nothing has
    /// changed. `table:FILE` also fails if the file cannot be read.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.assign(key, value, Some(Path::new("")))
    }

    /// Every key, with its value as [`Rules::set`] takes it. A strength of your own has no such
    /// text, and is given as `table` or `function`.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let rules = self.in_force();
        SETTINGS.iter().map(|setting| (setting.key, setting.text(&rules))).collect()
    }

    /// The [settings](Rules::settings) that differ from their defaults.
    pub fn changes(&self) -> Vec<(&'static str, String)> {
        // The default round limit follows the conquest.
        let round_limit = Self { conquest: self.conquest, ..Self::default() }.last_round();
        let defaults = Self { round_limit, ..Self::default() }.settings();
        self.settings().into_iter().filter(|setting| !defaults.contains(setting)).collect()
    }

    /// What a card is worth.
    pub fn value(&self, card: Card) -> u16 {
        match card {
            Card::Number(value) => value,
            Card::Joker(_) => self.joker,
            Card::Suited(Rank::ACE, _) => self.ace,
            Card::Suited(Rank::JACK, _) => self.jack,
            Card::Suited(Rank::QUEEN, _) => self.queen,
            Card::Suited(Rank::KING, _) => self.king,
            Card::Suited(Rank(number), _) => number.into(),
        }
    }

    /// The strength of `points` in these rules' base, or `None` if a table lacks that total.
    pub fn strength_of(&self, points: u64) -> Option<Strength> {
        self.strength.in_base(points, self.base)
    }

    /// The round limit in force.
    pub(crate) fn last_round(&self) -> Option<u32> {
        self.round_limit.or((self.conquest == Conquest::Border).then_some(100))
    }

    /// The same rules, with the round limit spelled out.
    pub(super) fn in_force(&self) -> Self {
        Self { round_limit: self.last_round(), ..self.clone() }
    }

    /// Checks the ranges of the numbers, since a public field can be given any.
    pub(crate) fn check(&self) -> Result<()> {
        let is_number = |kind: &Kind| {
            matches!(kind, Kind::Whole(..) | Kind::OneOf(_) | Kind::Optional(_, Kind::Whole(..)))
        };
        for Setting { key, kind, get, .. } in SETTINGS.iter().filter(|row| is_number(&row.kind)) {
            get(self).as_u64().map_or(Ok(()), |number| kind.check(key, number))?;
        }
        Ok(())
    }

    /// Checks that so many seats make whole sides.
    pub(crate) fn check_sides(&self, seats: usize) -> Result<()> {
        if self.sides == Sides::Pairs && seats != 4 {
            bail!(Setup, setting = "sides", "pairs need four seats, and this game has {seats}");
        }
        Ok(())
    }

    /// Changes one setting. A table's file is sought in `folder`, and without one is an error.
    pub(crate) fn assign(&mut self, key: &str, value: &str, folder: Option<&Path>) -> Result<()> {
        let (Setting { key, kind, set, .. }, value) = (Setting::find(key)?, text::unquoted(value));
        match (kind, value.split_once(':')) {
            (Kind::Formula, Some((word, file))) if word.trim().eq_ignore_ascii_case("table") => {
                self.strength = Measure::Table(load_table(text::unquoted(file), folder)?);
                Ok(())
            }
            _ => {
                set(self, kind.read(key, value)?).map_err(|cause| error!(Setting, "{key}: {cause}"))
            }
        }
    }

    /// The default rules with the settings of a record or a result.
    pub(crate) fn from_map(settings: LooseMap, folder: Option<&Path>) -> Result<Self> {
        let (mut rules, mut seen) = (Self::default(), Vec::new());
        for (key, value) in settings.0 {
            rules.enter(&key, value, folder, &mut seen)?;
        }
        Ok(rules)
    }

    /// As [`Rules::assign`], with the value as JSON or TOML gives it. The key is added to those
    /// `seen` in its file, and must be new there.
    pub(crate) fn enter(
        &mut self,
        key: &str,
        value: Loose,
        folder: Option<&Path>,
        seen: &mut Vec<&str>,
    ) -> Result<()> {
        let key = Setting::find(key)?.key;
        if seen.contains(&key) {
            bail!(Setting, "{key} is set twice");
        }
        seen.push(key);
        let text = match value {
            Loose::Map(map) if key == "strength" => {
                return inline_table(map).map(|table| self.strength = Measure::Table(table));
            }
            Loose::List(_) => value.texts(limits::AREA).map(|items| items.join(" ")),
            _ => value.text(),
        };
        self.assign(key, &text.map_err(|error| error.context(key))?, folder)
    }
}

/// The keys of all settings.
pub(crate) fn keys() -> Vec<&'static str> {
    SETTINGS.iter().map(|setting| setting.key).collect()
}

fn load_table(file: &str, folder: Option<&Path>) -> Result<Table> {
    match folder {
        None => bail!(Setting, "strength names a file, but here the table itself must be given"),
        Some(_) if file.is_empty() => {
            bail!(Setting, "strength needs the name of a file after table:")
        }
        Some(folder) => Table::load(text::beside(folder, file)),
    }
}

/// Reads `{"table": {"19": "10/18"}}`.
fn inline_table(mut map: LooseMap) -> Result<Table> {
    let (Some(rows), []) = (map.take("table", Loose::map)?, &map.0[..]) else {
        bail!(Setting, r#"strength must be a name or {{"table": {{"19": "10/18", ...}}}}"#);
    };
    if rows.0.len() > limits::TABLE_ROWS {
        bail!(Limit, "the strength table has more totals than the limit of {}", limits::TABLE_ROWS);
    }
    let mut table = BTreeMap::new();
    for (points, strength) in rows.0 {
        let row = text::count(&points).and_then(|points| Ok((points, strength.text()?.parse()?)));
        let (points, strength) = row.map_err(|error| error.context("strength table"))?;
        if table.insert(points, strength).is_some() {
            bail!(Syntax, "the strength table lists {points} points twice");
        }
    }
    Ok(table.into_iter().collect())
}

/// Settings that are left out take their defaults. No file is read, so `table:FILE` is an error.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let settings = Loose::deserialize(deserializer)?.map();
        settings.and_then(|settings| Self::from_map(settings, None)).map_err(de::Error::custom)
    }
}
