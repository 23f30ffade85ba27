//! Who won how often, in integers that add up exactly.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::interval::Sample;
use super::{Confidence, Interval, rounded};
use crate::error::{Error, Result, bail};
use crate::limits;

/// How far the shares of a game may be from summing to 1: enough for single-precision floats.
const SLACK: f64 = 1e-6;

/// The outcomes of games between a fixed number of sides.
///
/// It counts each side's wins by the size of the tie, so tallies merge exactly in any order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredTally")]
pub struct Tally {
    games: u64,
    /// By side, the games won alone.
    wins: Vec<u64>,
    /// By the number of winners and then by side, the games tied.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    ties: BTreeMap<usize, Vec<u64>>,
    /// By side, the sums of shares and of their squares, from games that were split unequally.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    splits: Vec<[Wide; 2]>,
}

impl Tally {
    /// No games yet.
    pub fn new(sides: usize) -> Self {
        Self { games: 0, wins: vec![0; sides], ties: BTreeMap::new(), splits: Vec::new() }
    }

    /// The number of sides.
    pub fn sides(&self) -> usize {
        self.wins.len()
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The games in which a side, from 0, was one of exactly `winners` equal winners.
    pub fn wins(&self, side: usize, winners: usize) -> u64 {
        let row = if winners == 1 { Some(&self.wins) } else { self.ties.get(&winners) };
        row.and_then(|row| row.get(side)).copied().unwrap_or(0)
    }

    /// Counts a game from its sides' shares.
    ///
    /// # Errors
    /// Unless there is one share for each side, none is negative, and they sum to 1.
    pub fn add(&mut self, shares: &[f64]) -> Result<()> {
        if shares.len() != self.sides() {
            bail!(Agent, "there are {} shares for {} sides", shares.len(), self.sides());
        }
        if let Some(share) = shares.iter().find(|share| !(0.0..=1.0 + SLACK).contains(*share)) {
            bail!(Agent, "a share must be from 0 to 1, not {share}");
        }
        let sum: f64 = shares.iter().sum();
        if (sum - 1.0).abs() > SLACK {
            bail!(Agent, "the shares must sum to 1, not {sum}");
        }
        let best = shares.iter().copied().fold(0.0, f64::max);
        let winners = (0..shares.len()).filter(|&side| shares[side] > 0.0);
        if winners.clone().all(|side| shares[side] == best) {
            self.add_winners(winners.clone().count(), winners);
            return Ok(());
        }
        self.games += 1;
        self.splits.resize(shares.len(), Default::default());
        for ([total, squares], share) in self.splits.iter_mut().zip(shares) {
            let share = (share / sum * UNIT as f64).round() as u64;
            *total += share.into();
            *squares += (share * share).into();
        }
        Ok(())
    }

    /// Counts a game with `count` equal winners. It allocates only at the first tie of a size.
    #[inline]
    pub(crate) fn add_winners(&mut self, count: usize, winners: impl IntoIterator<Item = usize>) {
        self.games += 1;
        let sides = self.sides();
        let row = match count {
            1 => &mut self.wins,
            _ => self.ties.entry(count).or_insert_with(|| vec![0; sides]),
        };
        winners.into_iter().for_each(|side| row[side] += 1);
    }

    /// Adds the games of another tally.
    ///
    /// # Errors
    /// If the numbers of sides differ, or the number of games overflows.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if other.sides() != self.sides() {
            bail!(Setup, "tallies of {} and {} sides do not add up", self.sides(), other.sides());
        }
        let Some(games) = self.games.checked_add(other.games) else {
            bail!(Limit, "there are too many games to count");
        };
        self.games = games;
        let add = |row: &mut Vec<u64>, more: &[u64]| {
            row.resize(more.len(), 0);
            row.iter_mut().zip(more).for_each(|(count, more)| *count += more);
        };
        add(&mut self.wins, &other.wins);
        for (&size, more) in &other.ties {
            add(self.ties.entry(size).or_default(), more);
        }
        self.splits.resize(self.splits.len().max(other.splits.len()), Default::default());
        for (sum, &more) in self.splits.iter_mut().flatten().zip(other.splits.iter().flatten()) {
            *sum += more;
        }
        Ok(())
    }

    /// The fraction of the games that no side won alone.
    pub fn tie_rate(&self) -> f64 {
        rounded(self.tied_games() as f64 / self.games.max(1) as f64)
    }

    /// Whether all sides shared every game equally.
    pub(crate) fn is_all_ties(&self) -> bool {
        self.wins(0, self.sides()) == self.games
    }

    pub(crate) fn tied_games(&self) -> u64 {
        self.games - self.wins.iter().sum::<u64>()
    }

    /// Each side's share. Each interval holds by itself; see [`Confidence::among`].
    pub fn shares(&self, confidence: Confidence) -> Vec<Interval> {
        self.samples().into_iter().map(|side| side.interval(0.0, 1.0, confidence)).collect()
    }

    pub(super) fn samples(&self) -> Vec<Sample> {
        let sample = |side: usize| {
            let [total, squares] = self.splits.get(side).copied().unwrap_or_default();
            let wins = self.wins[side] as f64;
            let (mut total, mut squares) = (wins + total.shares(), wins + squares.products());
            for (&size, row) in &self.ties {
                let shares = row[side] as f64 / size as f64;
                total += shares;
                squares += shares / size as f64;
            }
            Sample::from_sums(self.games as f64, total, squares)
        };
        (0..self.sides()).map(sample).collect()
    }
}

/// A tally as a file gives it.
#[derive(Deserialize)]
struct StoredTally {
    games: u64,
    wins: Vec<u64>,
    #[serde(default)]
    ties: BTreeMap<String, Vec<u64>>,
    #[serde(default)]
    splits: Vec<[Wide; 2]>,
}

impl TryFrom<StoredTally> for Tally {
    type Error = Error;

    fn try_from(StoredTally { games, wins, ties, splits }: StoredTally) -> Result<Self> {
        let sum = |row: &[u64]| row.iter().map(|&count| u128::from(count)).sum::<u128>();
        let sides = wins.len();
        let mut counted = sum(&wins);
        let mut is_consistent = sides <= limits::SEATS && [0, sides].contains(&splits.len());
        let mut rows = BTreeMap::new();
        for (size, row) in ties {
            let size = size.parse().unwrap_or(0).max(1);
            let tied = sum(&row) / size as u128;
            is_consistent &= size > 1 && row.len() == sides && tied * size as u128 == sum(&row);
            is_consistent &= row.iter().all(|&count| u128::from(count) <= tied);
            is_consistent &= rows.insert(size, row).is_none();
            counted += tied;
        }
        let split: f64 = splits.iter().map(|[total, _]| total.shares()).sum();
        let rest = u128::from(games).checked_sub(counted);
        if !is_consistent || rest.is_none_or(|rest| (rest as f64 - split).abs() > split * 1e-4) {
            bail!(Syntax, "a tally is damaged: its wins and ties do not make {games} games");
        }
        Ok(Self { games, wins, ties: rows, splits })
    }
}

/// A whole share in fixed point. Ties of up to 16 sides divide it exactly.
pub(crate) const UNIT: u64 = 720_720 * 1_000;

/// A 128-bit sum. Past 64 bits it is stored as a string, which every JSON reader keeps exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wide(pub u128);

impl Wide {
    pub(crate) fn float(self) -> f64 {
        self.0 as f64
    }

    /// A sum of shares, out of fixed point.
    pub(crate) fn shares(self) -> f64 {
        self.float() / UNIT as f64
    }

    /// A sum of products of two shares, out of fixed point.
    pub(crate) fn products(self) -> f64 {
        self.shares() / UNIT as f64
    }
}

/// It saturates. No run comes near the limit, but a damaged file might.
impl AddAssign for Wide {
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.saturating_add(other.0);
    }
}

impl From<u64> for Wide {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl Serialize for Wide {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match u64::try_from(self.0) {
            Ok(narrow) => serializer.serialize_u64(narrow),
            Err(_) => serializer.collect_str(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Wide {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a whole number, or its digits as a string")]
        enum Stored {
            Number(u64),
            Digits(String),
        }
        match Stored::deserialize(deserializer)? {
            Stored::Number(number) => Ok(number.into()),
            Stored::Digits(digits) => digits.parse().map(Self).map_err(de::Error::custom),
        }
    }
}
