//! Reading, listing, checking and storing the settings by their keys.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Conquest;
use super::codec::Value;
use super::table::{Rules, SETTINGS, Setting};
use crate::cards::{Card, Rank};
use crate::error::{Result, bail};
use crate::limits;
use crate::strength::{Measure, Strength, Table};
use crate::text::{self, Loose, LooseMap};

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
    ///
    /// If the key or the value is not valid, the error names the nearest that is, and nothing has
    /// changed. `table:FILE` also fails if the file cannot be read.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut changed = self.clone();
        changed.assign(key, value, Some(Path::new("")))?;
        *self = changed;
        Ok(())
    }

    /// Every key, with its value as [`Rules::set`] takes it.
    ///
    /// A strength of your own has no such text, and is given as `table` or `function`.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        self.values().map(|(setting, value)| (setting.key, value.to_string())).collect()
    }

    /// The [settings](Rules::settings) that differ from their defaults.
    pub fn changes(&self) -> Vec<(&'static str, String)> {
        self.settings()
            .into_iter()
            .filter(|(key, value)| *value != self.default_text(key))
            .collect()
    }

    /// What a card is worth.
    pub fn value(&self, card: Card) -> u16 {
        match card {
            Card::Number(value) => value,
            Card::Joker(_) => self.joker,
            Card::Suited(Rank::Ace, _) => self.ace,
            Card::Suited(Rank::Jack, _) => self.jack,
            Card::Suited(Rank::Queen, _) => self.queen,
            Card::Suited(Rank::King, _) => self.king,
            Card::Suited(rank, _) => rank as u16,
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

    /// What a known key would be under these rules if it were left out.
    pub(crate) fn default_text(&self, key: &str) -> String {
        // The default round limit follows the conquest.
        let round_limit = Self { conquest: self.conquest, ..Self::default() }.last_round();
        let defaults = Self { round_limit, ..Self::default() };
        let setting = SETTINGS.iter().find(|setting| setting.key == key);
        setting.map(|setting| (setting.write)(&defaults).to_string()).unwrap_or_default()
    }

    /// Checks that every setting is in its range. The setup checks whether they suit a board.
    pub(crate) fn check(&self) -> Result<()> {
        SETTINGS.iter().try_for_each(|setting| (setting.check)(self))?;
        let (width, height) = (self.width, self.height);
        if width * height > limits::AREA {
            bail!(
                Limit,
                setting = "width",
                "{width} by {height} is above the limit of {} squares",
                limits::AREA
            );
        }
        Ok(())
    }

    /// Changes one setting. A table's file is sought in `folder`, if there is one.
    pub(crate) fn assign(&mut self, key: &str, value: &str, folder: Option<&Path>) -> Result<()> {
        let setting = find(key)?;
        (setting.read)(self, text::unquoted(value), folder)?;
        (setting.check)(self)
    }

    /// The default rules with the settings of a record or a result.
    pub(crate) fn from_map(settings: LooseMap, folder: Option<&Path>) -> Result<Self> {
        let (mut rules, mut seen) = (Self::default(), Vec::new());
        for (key, value) in settings.0 {
            rules.enter(once(&key, &mut seen)?, value, folder)?;
        }
        Ok(rules)
    }

    /// As [`Rules::assign`], with the value as JSON or TOML gives it.
    pub(crate) fn enter(&mut self, key: &str, value: Loose, folder: Option<&Path>) -> Result<()> {
        let text = match value {
            Loose::Map(map) if key == "strength" => {
                self.strength = Measure::Table(strength_table(map)?);
                return Ok(());
            }
            Loose::List(_) => value.texts(limits::AREA).map(|items| items.join(" ")),
            _ => value.text(),
        };
        self.assign(key, &text.map_err(|error| error.context(key))?, folder)
    }

    /// Each setting with its value, and the round limit that is in force.
    pub(super) fn values(&self) -> impl Iterator<Item = (&'static Setting, Value)> {
        let in_force = Self { round_limit: self.last_round(), ..self.clone() };
        SETTINGS.iter().map(move |setting| (setting, (setting.write)(&in_force)))
    }
}

/// The setting that a user's spelling of a key stands for.
fn find(key: &str) -> Result<&'static Setting> {
    let choices: Vec<_> = SETTINGS.iter().map(|setting| (setting.key, setting)).collect();
    text::pick("setting", key, &choices)
}

/// The proper spelling of a key, which is added to those `seen` in its file. It must be new there.
pub(super) fn once(key: &str, seen: &mut Vec<&'static str>) -> Result<&'static str> {
    let key = find(key)?.key;
    if seen.contains(&key) {
        bail!(Setting, "{key} is set twice");
    }
    seen.push(key);
    Ok(key)
}

pub(crate) fn keys() -> [&'static str; SETTINGS.len()] {
    std::array::from_fn(|row| SETTINGS[row].key)
}

/// Reads `{"table": {"19": "10/18"}}`.
fn strength_table(mut map: LooseMap) -> Result<Table> {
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

/// Every setting is spelled out, with the round limit in force and a strength table in full.
///
/// A [`Measure::Function`] cannot be stored: records and results turn it into a table first.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.values().map(|(setting, value)| (setting.key, value)))
    }
}

/// Settings that are left out take their defaults. No file is read, so `table:FILE` is an error.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let settings = Loose::deserialize(deserializer)?.map();
        settings.and_then(|settings| Self::from_map(settings, None)).map_err(de::Error::custom)
    }
}
