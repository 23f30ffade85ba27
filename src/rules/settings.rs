//! Reading, listing and checking the settings by their keys.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Deserializer, de};
use serde_json::{Value, json};

use super::{Conquest, Rules, SETTINGS};
use crate::cards::{Card, Rank, SuitOrder};
use crate::error::{Result, bail, error};
use crate::limits;
use crate::strength::{Measure, Strength, Table};
use crate::text::{self, Loose, LooseMap, quoted};

const FORMULAS: [&str; 3] = ["actual", "absolute", "leading"];

/// What a setting shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The moves and the outcome, so it also applies to a record.
    Play,
    /// Only the start of a game, so a record ignores it.
    Deal,
}

/// One row of [`SETTINGS`], for a program that lists the settings.
#[derive(Debug)]
pub struct Setting {
    /// Its name in files and on the command line.
    pub key: &'static str,
    /// What it means, on one line.
    pub help: &'static str,
    /// Whether it shapes play or the deal.
    pub scope: Scope,
    /// Some values other than the default, as text.
    pub examples: &'static [&'static str],
    pub(super) kind: Kind,
    pub(super) get: fn(&Rules) -> Value,
    pub(super) set: fn(&mut Rules, Value) -> serde_json::Result<()>,
}

impl Setting {
    /// Every value as text, if they are few enough to choose from a list, and otherwise none.
    pub fn choices(&self) -> Vec<String> {
        self.kind.choices()
    }

    /// The setting that a user's spelling of a key stands for.
    fn find(key: &str) -> Result<&'static Self> {
        Ok(&SETTINGS[text::position("setting", key, &keys())?])
    }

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

/// The values that a setting takes.
#[derive(Debug)]
pub(super) enum Kind {
    Word(&'static [&'static str]),
    Flag,
    /// A whole number, with its least and its greatest value.
    Whole(usize, usize),
    OneOf(&'static [u64]),
    /// A list of cells' values, with its greatest length.
    List(usize),
    /// A fraction above 0 and up to 1.
    Part,
    Suits,
    /// The name of a strength formula, or `table:FILE`.
    Formula,
    /// The word that stands for `None`, and the kind of any other value.
    Optional(&'static str, &'static Kind),
}

impl Kind {
    /// Reads text into the JSON of the setting's field.
    fn read(&self, key: &str, text: &str) -> Result<Value> {
        let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        Ok(match self {
            Self::Word(words) => json!(words[text::position(key, text, words)?]),
            Self::Flag if is_any(&["true", "yes", "on", "1"]) => json!(true),
            Self::Flag if is_any(&["false", "no", "off", "0"]) => json!(false),
            Self::Flag => Err(text::unknown(&format!("value of {key}"), text, &["true", "false"]))?,
            Self::Whole(..) | Self::OneOf(_) => {
                text::refuse_plus(text).map_err(|error| error.context(key))?;
                let not_whole =
                    |_| error!(Setting, "{key} must be a whole number, not {}", quoted(text));
                let number = text::count(text).map_err(not_whole)?;
                self.check(key, number).map(|()| json!(number))?
            }
            &Self::List(most) => {
                // Where semicolons or tabs separate the values, a comma is a decimal comma.
                let commas = !text.contains([';', '\t']) || text.contains(", ");
                let is_gap = |c: char| c.is_whitespace() || "[];".contains(c) || commas && c == ',';
                let items = text.split(is_gap).map(text::unquoted).filter(|item| !item.is_empty());
                if items.clone().nth(most).is_some() {
                    bail!(Limit, "{key} has more values than the limit of {most}");
                }
                let what = format!("each value of {key}");
                let value = |item| Self::Whole(0, limits::VALUE.into()).read(&what, item);
                items.map(value).collect::<Result<_>>()?
            }
            Self::Part => match text::fraction(text).map_err(|error| error.context(key))? {
                part if part > 0.0 && part <= 1.0 => json!(part),
                part => bail!(
                    Setting,
                    "{key} must be above 0 and at most 1, as in 0.6 or 60%, not {part}"
                ),
            },
            Self::Suits => json!(text.parse::<SuitOrder>()?),
            Self::Formula if is_any(&FORMULAS) => json!(text.to_lowercase()),
            Self::Formula => {
                Err(text::unknown(key, text, &[&FORMULAS[..], &["table:FILE"]].concat()))?
            }
            Self::Optional(unset, _) if is_any(&[unset, "none", "null"]) => Value::Null,
            Self::Optional(_, kind) => kind.read(key, text)?,
        })
    }

    fn check(&self, key: &str, number: u64) -> Result<()> {
        match *self {
            Self::Whole(least, most) if !(least as u64..=most as u64).contains(&number) => {
                bail!(Setting, "{key} must be from {least} to {most}, not {number}")
            }
            Self::OneOf(known) if !known.contains(&number) => {
                let nearest = known.iter().min_by_key(|it| it.abs_diff(number)).unwrap_or(&0);
                let known = self.choices().join(" or ");
                bail!(Setting, "{key} must be {known}, not {number}; did you mean {nearest}?")
            }
            Self::Optional(_, kind) => kind.check(key, number),
            _ => Ok(()),
        }
    }

    fn choices(&self) -> Vec<String> {
        match self {
            Self::Word(words) => words.iter().map(ToString::to_string).collect(),
            Self::OneOf(numbers) => numbers.iter().map(ToString::to_string).collect(),
            Self::Flag => Self::Word(&["true", "false"]).choices(),
            Self::Formula => Self::Word(&FORMULAS).choices(),
            Self::Optional(unset, kind @ Self::OneOf(_)) => {
                [vec![unset.to_string()], kind.choices()].concat()
            }
            _ => Vec::new(),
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
        let (width, height, most) = (self.width, self.height, limits::AREA);
        if width * height > most {
            bail!(
                Limit,
                setting = "width",
                "{width} by {height} is above the limit of {most} squares"
            );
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
