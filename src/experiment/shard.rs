//! One part of a run.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::error::{Error, Result, bail};
use crate::text;

/// Part K of N of a run's games, written `K/N` with K from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    part: u64,
    parts: u64,
}

impl Shard {
    /// Part `part`, from 1, of `parts`.
    ///
    /// # Errors
    /// If `part` is not from 1 to `parts`.
    pub fn new(part: u64, parts: u64) -> Result<Self> {
        if !(1..=parts).contains(&part) {
            bail!(Setting, "there is no shard {part}/{parts}: in K/N, K goes from 1 to N");
        }
        Ok(Self { part, parts })
    }

    /// Which part this is, from 1.
    pub fn part(self) -> u64 {
        self.part
    }

    /// The number of parts.
    pub fn parts(self) -> u64 {
        self.parts
    }

    /// The games of a shard, or all of them, cut between multiples of `grain`.
    pub(crate) fn games(shard: Option<Self>, games: u64, grain: u64) -> Range<u64> {
        let Self { part, parts } = shard.unwrap_or(Self { part: 1, parts: 1 });
        let grains = u128::from(games / grain.max(1));
        let cut = |part: u64| (grains * u128::from(part)).div_ceil(parts.into()) as u64 * grain;
        cut(part - 1)..cut(part)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse().ok();
        match text.split_once('/').and_then(|(part, parts)| number(part).zip(number(parts))) {
            Some((part, parts)) => Self::new(part, parts),
            None => bail!(Setting, "a shard is written K/N, as in 2/8, not {}", text::quoted(text)),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

text::stored_as_text!(Shard);
