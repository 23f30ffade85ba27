//! Each setting by its key, as text.

use std::path::Path;

use super::{Cards, Conquest, Contest, Passing, Placement, Rules, Sides, Values};
use crate::cards::Suit;
use crate::error::{Result, bail, error};
use crate::limits;
use crate::strength::{Measure, Table};
use crate::text::{self, quoted};

type Words<T> = &'static [(&'static str, T)];

const STRENGTH: Words<Measure> =
    &[("actual", Measure::Actual), ("absolute", Measure::Absolute), ("leading", Measure::Leading)];
const CONTEST: Words<Contest> = &[("strength", Contest::Strength), ("weakness", Contest::Weakness)];
const CONQUEST: Words<Conquest> = &[("whole", Conquest::Whole), ("border", Conquest::Border)];
const PASS: Words<Passing> = &[("forced", Passing::Forced), ("free", Passing::Free)];
const SIDES: Words<Sides> = &[("solo", Sides::Solo), ("pairs", Sides::Pairs)];
const CARDS: Words<Cards> = &[("open", Cards::Open), ("hidden", Cards::Hidden)];
const PLACEMENT: Words<Placement> = &[("marked", Placement::Marked), ("random", Placement::Random)];
const VALUES: Words<Values> = &[("deck", Values::Deck), ("uniform", Values::Uniform)];

/// A setting's value in the type that a file gives it.
#[derive(PartialEq)]
pub(super) enum Value<'a> {
    /// Nothing is set; the word says what that means.
    Unset(&'static str),
    Flag(bool),
    Whole(u64),
    Part(f64),
    Word(String),
    List(&'a [u16]),
    Table(&'a Table),
    Function,
}

impl Rules {
    /// Changes one setting, given as text. An unknown key or value names the nearest valid one.
    ///
    /// ```
    /// let mut rules = digit_kings::Rules::default();
    /// rules.set("conquest", "border")?;
    /// rules.set("deck", "1, 2, 3")?;
    /// assert!(rules.set("treaty", "false").unwrap_err().to_string().contains("treaties"));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut changed = self.clone();
        changed.assign(known_key(key)?, value, Some(Path::new("")))?;
        *self = changed;
        Ok(())
    }

    /// Every key, with its value as [`Rules::set`] takes it.
    ///
    /// A strength of your own has no such text, and is given as `table` or `function`.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        self.values().into_iter().map(|(key, value)| (key, value.text())).collect()
    }

    /// The [settings](Rules::settings) that differ from their defaults.
    pub fn changes(&self) -> Vec<(&'static str, String)> {
        // The default round limit follows the conquest.
        let round_limit = Self { conquest: self.conquest, ..Self::default() }.last_round();
        let defaults = Self { round_limit, ..Self::default() }.settings();
        self.settings().into_iter().filter(|setting| !defaults.contains(setting)).collect()
    }

    pub(super) fn values(&self) -> [(&'static str, Value<'_>); 22] {
        let whole = |number: usize| Value::Whole(number as u64);
        let strength = match &self.strength {
            Measure::Table(table) => Value::Table(table),
            Measure::Function(_) => Value::Function,
            formula => word(STRENGTH, formula),
        };
        let rounds = self.last_round().map(|rounds| Value::Whole(rounds.into()));
        let suits = self.suit_order.iter().map(|suit| suit.letter().to_ascii_lowercase());
        [
            ("strength", strength),
            ("contest", word(CONTEST, &self.contest)),
            ("conquest", word(CONQUEST, &self.conquest)),
            ("treaties", Value::Flag(self.treaties)),
            ("pass", word(PASS, &self.pass)),
            ("round_limit", rounds.unwrap_or(Value::Unset("none"))),
            ("sides", word(SIDES, &self.sides)),
            ("cards", word(CARDS, &self.cards)),
            ("joker", whole(self.joker.into())),
            ("ace", whole(self.ace.into())),
            ("jack", whole(self.jack.into())),
            ("queen", whole(self.queen.into())),
            ("king", whole(self.king.into())),
            ("placement", word(PLACEMENT, &self.placement)),
            ("values", word(VALUES, &self.values)),
            ("deck", self.deck.as_deref().map_or(Value::Unset("cards"), Value::List)),
            ("seats", self.seats.map_or(Value::Unset("all"), whole)),
            ("suit_order", Value::Word(suits.collect())),
            ("width", whole(self.width)),
            ("height", whole(self.height)),
            ("land", Value::Part(self.land)),
            ("players", self.players.map_or(Value::Unset("all"), whole)),
        ]
    }

    /// Changes the setting of a known key. A table's file is sought in `folder`, if there is one.
    pub(crate) fn assign(&mut self, key: &str, value: &str, folder: Option<&Path>) -> Result<()> {
        let value = text::unquoted(value);
        match key {
            "strength" => self.strength = measure(value, folder)?,
            "contest" => self.contest = text::pick(key, value, CONTEST)?,
            "conquest" => self.conquest = text::pick(key, value, CONQUEST)?,
            "treaties" => self.treaties = flag(key, value)?,
            "pass" => self.pass = text::pick(key, value, PASS)?,
            "round_limit" => self.round_limit = optional(value, "none", || rounds(value))?,
            "sides" => self.sides = text::pick(key, value, SIDES)?,
            "cards" => self.cards = text::pick(key, value, CARDS)?,
            "joker" => self.joker = whole(key, value)?,
            "ace" => self.ace = whole(key, value)?,
            "jack" => self.jack = whole(key, value)?,
            "queen" => self.queen = whole(key, value)?,
            "king" => self.king = whole(key, value)?,
            "placement" => self.placement = text::pick(key, value, PLACEMENT)?,
            "values" => self.values = text::pick("kind of values", value, VALUES)?,
            "deck" => self.deck = optional(value, "cards", || deck(value))?,
            "seats" => self.seats = optional(value, "all", || whole(key, value))?,
            "suit_order" => self.suit_order = suit_order(value)?,
            "width" => self.width = whole(key, value)?,
            "height" => self.height = whole(key, value)?,
            "land" => self.land = text::fraction(value).map_err(|error| error.context(key))?,
            "players" => self.players = optional(value, "all", || whole(key, value))?,
            _ => bail!(Setting, "unknown setting {}", quoted(key)),
        }
        self.check_each()
    }
}

impl Value<'_> {
    fn text(self) -> String {
        match self {
            Self::Unset(word) => word.to_owned(),
            Self::Flag(flag) => flag.to_string(),
            Self::Whole(number) => number.to_string(),
            Self::Part(part) => part.to_string(),
            Self::Word(word) => word,
            Self::List(list) => list.iter().map(u16::to_string).collect::<Vec<_>>().join(","),
            Self::Table(_) => "table".to_owned(),
            Self::Function => "function".to_owned(),
        }
    }
}

/// The key that a user's spelling stands for.
pub(super) fn known_key(key: &str) -> Result<&'static str> {
    text::pick("setting", key, &keys().map(|key| (key, key)))
}

pub(crate) fn keys() -> [&'static str; 22] {
    Rules::default().values().map(|(key, _)| key)
}

fn word<T: PartialEq>(words: Words<T>, value: &T) -> Value<'static> {
    let name = words.iter().find(|(_, known)| known == value).map(|(name, _)| *name);
    Value::Word(name.unwrap_or_default().to_owned())
}

fn measure(value: &str, folder: Option<&Path>) -> Result<Measure> {
    let file = value.split_once(':').filter(|(kind, _)| kind.trim().eq_ignore_ascii_case("table"));
    let Some((_, file)) = file else {
        let names = STRENGTH.iter().map(|(name, _)| *name).chain(["table:FILE"]);
        return text::pick("strength", value, STRENGTH)
            .map_err(|_| text::unknown("strength", value, names));
    };
    let Some(folder) = folder else {
        bail!(Setting, "strength names a file, but here the table itself must be given");
    };
    let file = Path::new(text::unquoted(file));
    if file.as_os_str().is_empty() {
        bail!(Setting, "strength needs the name of a file after table:");
    }
    let beside = folder.join(file);
    Table::load(if !beside.exists() && file.exists() { file } else { &beside }).map(Measure::Table)
}

fn flag(key: &str, value: &str) -> Result<bool> {
    match value.to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(text::unknown(&format!("value of {key}"), value, ["true", "false"])),
    }
}

fn whole<T: TryFrom<u64>>(key: &str, value: &str) -> Result<T> {
    let number = text::count(value)
        .map_err(|_| error!(Setting, "{key} must be a whole number, not {}", quoted(value)))?;
    T::try_from(number).map_err(|_| error!(Setting, "{number} is too large for {key}"))
}

fn rounds(value: &str) -> Result<u32> {
    let rounds: u64 = whole("round_limit", value)?;
    let refusal = |_| error!(Setting, "round_limit must be from 1 to {}, not {rounds}", u32::MAX);
    u32::try_from(rounds).map_err(refusal)
}

/// `None` for "none" or for the setting's own word for that.
fn optional<T>(value: &str, unset: &str, read: impl Fn() -> Result<T>) -> Result<Option<T>> {
    let is_unset = [unset, "none", "null"].iter().any(|word| word.eq_ignore_ascii_case(value));
    if is_unset { Ok(None) } else { read().map(Some) }
}

fn deck(list: &str) -> Result<Vec<u16>> {
    // Where semicolons or tabs separate the values, a comma is a decimal comma.
    let commas = !list.contains([';', '\t']) || list.contains(", ");
    let is_gap = |c: char| c.is_whitespace() || "[];".contains(c) || (commas && c == ',');
    let values = list.split(is_gap).map(text::unquoted).filter(|value| !value.is_empty());
    if values.clone().nth(limits::AREA).is_some() {
        bail!(Limit, "deck has more values than the limit of {}", limits::AREA);
    }
    values.map(|value| whole("a value of deck", value)).collect()
}

fn suit_order(value: &str) -> Result<[Suit; 4]> {
    let words = value.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let letters: String = match words.clone().count() {
        4 => words.filter_map(|word| word.chars().next()).collect(),
        _ => value.to_owned(),
    };
    let suits: Option<Vec<Suit>> = letters.chars().map(Suit::from_letter).collect();
    suits.and_then(|suits| suits.try_into().ok()).ok_or_else(|| {
        error!(Setting, "suit_order must be an order of the letters shdc, not {}", quoted(value))
    })
}
