//! A record's JSON, read but not yet understood.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Ending, Notes};
use crate::limits;
use crate::rules::Entries;

/// The keys of a record, in any letter case. A null is a key left out.
#[derive(Default)]
pub(super) struct Document {
    pub(super) format: Option<u64>,
    pub(super) rules: Option<Entries>,
    pub(super) order: Option<List<{ limits::SEATS }>>,
    pub(super) grid: Option<List<{ limits::SIDE }>>,
    pub(super) terrain: Option<List<{ limits::SIDE }>>,
    pub(super) moves: Option<List<{ limits::MOVES }>>,
    pub(super) ending: Option<Ours<Ending>>,
    pub(super) notes: Option<Ours<Notes>>,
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
                _ => map.next_value::<IgnoredAny>().map(|_| false)?,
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

/// An object under a key that other programs may use for remarks of their own, which are ignored.
pub(super) struct Ours<T>(pub(super) Option<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Ours<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OursVisitor(PhantomData)).map(Self)
    }
}

struct OursVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for OursVisitor<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a remark")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Option<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(Some)
    }

    fn visit_str<E>(self, _: &str) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Option<T>, A::Error> {
        IgnoredAny.visit_seq(list).map(|_| None)
    }
}
