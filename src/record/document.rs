//! A record's JSON, before its values are checked.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::{Ending, Notes};
use crate::error::{Forfeit, Result, bail};
use crate::game::Seat;
use crate::limits;
use crate::rules::{self, Entries};
use crate::text;
use crate::text::lenient::json::{BoundedList, ObjectOrRemark, WholeNumber};

/// The most unknown keys that are looked at.
const UNKNOWN_KEYS: usize = 20;

/// The keys of a record, in any letter case. A null is a key left out.
#[derive(Default)]
pub(super) struct RecordJson {
    pub(super) format: Option<WholeNumber>,
    pub(super) rules: Option<Entries>,
    pub(super) order: Option<BoundedList<{ limits::SEATS }>>,
    pub(super) grid: Option<BoundedList<{ limits::SIDE }>>,
    pub(super) terrain: Option<BoundedList<{ limits::SIDE }>>,
    pub(super) moves: Option<BoundedList<{ limits::MOVES }>>,
    pub(super) ending: Option<ObjectOrRemark<EndingJson>>,
    pub(super) notes: Option<ObjectOrRemark<Notes>>,
    /// The first few keys that are none of these.
    pub(super) unknown_keys: Vec<String>,
}

impl RecordJson {
    /// A warning for each unknown key that seems meant to change the game.
    pub(super) fn file_warnings(&self) -> Vec<String> {
        let lacking = [
            ("rules", self.rules.is_none()),
            ("order", self.order.is_none()),
            ("moves", self.moves.is_none()),
        ];
        let warning = |key: &String| {
            let is_meant = |&&(word, lacks): &&(&str, bool)| lacks && text::is_like(key, word);
            let advice = match lacking.iter().find(is_meant) {
                Some((word, _)) => format!("did you mean \"{word}\"?"),
                None if rules::keys().contains(&key.as_str()) => {
                    "a setting belongs in \"rules\"".into()
                }
                None => return None,
            };
            Some(format!("the key {} is ignored; {advice}", text::quoted(key)))
        };
        self.unknown_keys.iter().filter_map(warning).collect()
    }
}

impl<'de> Deserialize<'de> for RecordJson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for RecordJson {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a record, which is a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let key = key.trim().to_ascii_lowercase();
            let is_duplicate = match key.as_str() {
                "format" => fill(&mut self.format, &mut map)?,
                "rules" => fill(&mut self.rules, &mut map)?,
                "order" => fill(&mut self.order, &mut map)?,
                "grid" => fill(&mut self.grid, &mut map)?,
                "terrain" => fill(&mut self.terrain, &mut map)?,
                "moves" => fill(&mut self.moves, &mut map)?,
                "ending" => fill(&mut self.ending, &mut map)?,
                "notes" => fill(&mut self.notes, &mut map)?,
                _ => {
                    self.unknown_keys
                        .extend((self.unknown_keys.len() < UNKNOWN_KEYS).then(|| key.clone()));
                    map.next_value::<IgnoredAny>().map(|_| false)?
                }
            };
            if is_duplicate {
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

/// An [`Ending`] in any letter case.
#[derive(Deserialize)]
pub(super) struct EndingJson {
    #[serde(alias = "REASON", alias = "Reason")]
    reason: Option<String>,
    #[serde(alias = "SEAT", alias = "Seat")]
    seat: Option<WholeNumber>,
    #[serde(alias = "CAUSE", alias = "Cause")]
    cause: Option<String>,
}

impl EndingJson {
    /// The ending of a game with this many seats; `None` without a reason.
    pub(super) fn ending(self, seats: usize) -> Result<Option<Ending>> {
        let Some(reason) = self.reason else { return Ok(None) };
        if !text::pick("reason", &reason, &[("forfeit", true), ("unfinished", false)])? {
            return Ok(Some(Ending::Unfinished));
        }
        let (Some(WholeNumber(number)), Some(cause)) = (self.seat, self.cause) else {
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
