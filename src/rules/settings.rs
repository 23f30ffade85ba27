//! Reading, listing and checking the settings by their keys.

use std::path::Path;

use super::choices::Conquest;
use super::codec::Value;
use super::row::{Setting, Stored};
use super::table::{Rules, SETTINGS};
use crate::cards::{Card, Rank};
use crate::error::{Result, bail};
use crate::strength::Strength;
use crate::{limits, text};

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
        self.values().map(|(setting, value)| (setting.key, text_of(value))).collect()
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
        setting.map(|setting| text_of((setting.write)(&defaults))).unwrap_or_default()
    }

    /// Checks that every setting is in its range. The setup checks whether they suit a board.
    pub(crate) fn check(&self) -> Result<()> {
        SETTINGS.iter().try_for_each(|setting| (setting.check)(self))?;
        let (width, height) = (self.width, self.height);
        if width * height > limits::AREA {
            bail!(Limit, "{width} by {height} is above the limit of {} squares", limits::AREA);
        }
        Ok(())
    }

    /// Changes one setting. A table's file is sought in `folder`, if there is one.
    pub(crate) fn assign(&mut self, key: &str, value: &str, folder: Option<&Path>) -> Result<()> {
        let setting = find(key)?;
        (setting.read)(self, text::unquoted(value), folder)?;
        (setting.check)(self)
    }

    /// Each setting with its value, and the round limit that is in force.
    pub(super) fn values(&self) -> impl Iterator<Item = (&'static Setting<Self>, Value)> {
        let in_force = Self { round_limit: self.last_round(), ..self.clone() };
        SETTINGS.iter().map(move |setting| (setting, (setting.write)(&in_force)))
    }
}

/// The setting that a user's spelling of a key stands for.
pub(super) fn find(key: &str) -> Result<&'static Setting<Rules>> {
    let choices: Vec<_> = SETTINGS.iter().map(|setting| (setting.key, setting)).collect();
    text::pick("setting", key, &choices)
}

pub(crate) fn keys() -> [&'static str; SETTINGS.len()] {
    std::array::from_fn(|row| SETTINGS[row].key)
}

/// Turns loosely typed settings into TOML. `other_keys` are those that the file has beside them.
///
/// A title such as `Base game` must stay a title, so a word that resembles a key newer than
/// format 1 counts as that key only with a value that could be its own.
pub(crate) fn loose_to_toml(text: &str, other_keys: &[&str]) -> String {
    let (old, new): (Vec<_>, Vec<_>) =
        SETTINGS.iter().partition(|row| row.stored == Stored::Always);
    let known: Vec<&str> =
        old.iter().map(|row| row.key).chain(other_keys.iter().copied()).collect();
    text::lenient::to_toml(text, &known, &|key, value| {
        let (key, value) = (key.to_lowercase(), value.to_lowercase());
        new.iter().filter(|row| text::is_like(&key, row.key) && !value.is_empty()).any(|row| {
            (row.read)(&mut Rules::default(), &value, None).is_ok()
                || row.examples.iter().any(|example| text::is_like(&value, example))
        })
    })
}

fn text_of(value: Value) -> String {
    match value {
        Value::Unset(word) => word.to_owned(),
        Value::Flag(flag) => flag.to_string(),
        Value::Whole(number) => number.to_string(),
        Value::Part(part) => part.to_string(),
        Value::Word(word) => word,
        Value::List(list) => list.iter().map(u16::to_string).collect::<Vec<_>>().join(","),
        Value::Table(_) => "table".to_owned(),
        Value::Function => "function".to_owned(),
    }
}
