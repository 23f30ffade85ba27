//! Sums that are exact, and too large for 64 bits.

use std::ops::AddAssign;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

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
