//! The verdict on two agents.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Interval;

/// How an agent stands against a rival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// Its lead is surely above zero.
    Ahead,
    /// Its lead is surely below zero.
    Behind,
    /// Neither, and the lead is surely within the tolerance.
    Level,
    /// More games are needed.
    Undecided,
}

impl Standing {
    /// What the bounds of a lead say.
    pub fn of(lead: Interval, tolerance: f64) -> Self {
        if lead.low > 0.0 {
            Self::Ahead
        } else if lead.high < 0.0 {
            Self::Behind
        } else if lead.high.max(-lead.low) <= tolerance {
            Self::Level
        } else {
            Self::Undecided
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ahead => "ahead",
            Self::Behind => "behind",
            Self::Level => "level",
            Self::Undecided => "undecided",
        })
    }
}
