//! A record's JSON, read but not yet understood.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Ending, Notes};
use crate::error::{Forfeit, Result, bail};
use crate::game::Seat;
use crate::limits;
use crate::rules::{self, Entries};
use crate::text::{self, Whole};

/// The most unknown keys that are looked at.
const OTHERS: usize = 20;

/// The keys of a record, in any letter case. A null is a key left out.
#[derive(Default)]
pub(super) struct Document {
    pub(super) format: Option<Whole>,
    pub(super) rules: Option<Entries>,
    pub(super) order: Option<List<{ limits::SEATS }>>,
    pub(super) grid: Option<List<{ limits::SIDE }>>,
    pub(super) terrain: Option<List<{ limits::SIDE }>>,
    pub(super) moves: Option<List<{ limits::MOVES }>>,
    pub(super) ending: Option<Ours<Stop>>,
    pub(super) notes: Option<Ours<Notes>>,
    /// The first few keys that are none of these.
    pub(super) others: Vec<String>,
}

impl Document {
    /// Other keys are ignored, but not in silence if they seem meant to change the game.
    pub(super) fn doubts(&self) -> Vec<String> {
        let lacking = [
            ("rules", self.rules.is_none()),
            ("order", self.order.is_none()),
            ("moves", self.moves.is_none()),
        ];
        let doubt = |key: &String| {
            let is_meant = |&&(word, lacks): &&(&str, bool)| lacks && text::is_like(key, word);
            let cure = match lacking.iter().find(is_meant) {
                Some((word, _)) => format!("did you mean \"{word}\"?"),
                None if rules::keys().contains(&key.as_str()) => {
                    "a setting belongs in \"rules\"".into()
                }
                None => return None,
            };
            Some(format!("the key {} is ignored; {cure}", text::quoted(key)))
        };
        self.others.iter().filter_map(doubt).collect()
    }
}

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Document {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a record, which is a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let key = key.trim().to_ascii_lowercase();
            let is_second = match key.as_str() {
                "format" => fill(&mut self.format, &mut map)?,
                "rules" => fill(&mut self.rules, &mut map)?,
                "order" => fill(&mut self.order, &mut map)?,
                "grid" => fill(&mut self.grid, &mut map)?,
                "terrain" => fill(&mut self.terrain, &mut map)?,
                "moves" => fill(&mut self.moves, &mut map)?,
                "ending" => fill(&mut self.ending, &mut map)?,
                "notes" => fill(&mut self.notes, &mut map)?,
                _ => {
                    self.others.extend((self.others.len() < OTHERS).then(|| key.clone()));
                    map.next_value::<IgnoredAny>().map(|_| false)?
                }
            };
            if is_second {
                return Err(de::Error::custom(format_args!("the record has \"{key}\" twice")));
            }
        }
        Ok(self)
    }
}

/// Reads a value into `slot`, and says whether it held one already.
fn fill<'de, T: Deserialize<'de>, A: MapAccess<'de>>(
    slot: &mut Option<T>,
    map: &mut A,
) -> Result<bool, A::Error> {
    Ok(std::mem::replace(slot, map.next_value()?).is_some())
}

/// A list of strings or numbers, as text; `None` if it has more than `MOST`, which are not kept.
pub(super) struct List<const MOST: usize>(pub(super) Option<Vec<String>>);

impl<'de, const MOST: usize> Deserialize<'de> for List<MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(None))
    }
}

impl<'de, const MOST: usize> Visitor<'de> for List<MOST> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list in square brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        let mut items = Vec::new();
        while let Some(Item(item)) = list.next_element()? {
            if items.len() == MOST {
                return IgnoredAny.visit_seq(list).map(|_| Self(None));
            }
            items.push(item);
        }
        Ok(Self(Some(items)))
    }
}

struct Item(String);

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(String::new()))
    }
}

impl Visitor<'_> for Item {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row or a move in quotes, or a seat's number")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.to_owned()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self, E> {
        Ok(Self(number.to_string()))
    }
}

/// An [`Ending`] in any letter case.
#[derive(Deserialize)]
pub(super) struct Stop {
    #[serde(alias = "REASON", alias = "Reason")]
    reason: Option<String>,
    #[serde(alias = "SEAT", alias = "Seat")]
    seat: Option<Whole>,
    #[serde(alias = "CAUSE", alias = "Cause")]
    cause: Option<String>,
}

impl Stop {
    /// The ending of a game with so many seats; `None` without a reason.
    pub(super) fn ending(self, seats: usize) -> Result<Option<Ending>> {
        let Some(reason) = self.reason else { return Ok(None) };
        if !text::pick("reason", &reason, &[("forfeit", true), ("unfinished", false)])? {
            return Ok(Some(Ending::Unfinished));
        }
        let (Some(Whole(number)), Some(cause)) = (self.seat, self.cause) else {
            bail!(Syntax, "a forfeit has a seat and a cause");
        };
        let Some(seat) = Seat::new(number as usize).filter(|_| number <= seats as u64) else {
            bail!(Setup, "there is no seat {number}");
        };
        use Forfeit::{Crash, Illegal, Timeout};
        let causes = [("timeout", Timeout), ("crash", Crash), ("illegal", Illegal)];
        Ok(Some(Ending::Forfeit { seat, cause: text::pick("cause", &cause, &causes)? }))
    }
}

/// Reads a number of the [`Notes`].
pub(super) fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|Whole(number)| number))
}

/// An object under a key that other programs may use for remarks of their own, which are ignored.
pub(super) struct Ours<T>(pub(super) Option<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Ours<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OursVisitor(PhantomData)).map(Self)
    }
}

struct OursVisitor<T>(PhantomData<T>);

macro_rules! ignored {
    ($($visit:ident: $type:ty),*) => {$(
        fn $visit<E>(self, _: $type) -> Result<Self::Value, E> {
            Ok(None)
        }
    )*};
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for OursVisitor<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a remark")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Option<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(Some)
    }

    ignored!(visit_str: &str, visit_bool: bool, visit_u64: u64, visit_i64: i64, visit_f64: f64);

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Option<T>, A::Error> {
        IgnoredAny.visit_seq(list).map(|_| None)
    }
}
