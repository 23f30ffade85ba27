//! The symmetries that a designer can require of a layout.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text;

/// A symmetry of a layout's cells and capitals, whatever the seats' numbers.
///
/// It parses from and prints as `left-right`, `top-bottom`, `both`, `half-turn` or `quarter-turn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Symmetry {
    /// The left half mirrors the right half.
    LeftRight,
    /// The top half mirrors the bottom half.
    TopBottom,
    /// Both of these.
    Both,
    /// A rotation by 180 degrees changes nothing.
    HalfTurn,
    /// A rotation by 90 degrees changes nothing.
    QuarterTurn,
}

const NAMES: [(&str, Symmetry); 5] = [
    ("left-right", Symmetry::LeftRight),
    ("top-bottom", Symmetry::TopBottom),
    ("both", Symmetry::Both),
    ("half-turn", Symmetry::HalfTurn),
    ("quarter-turn", Symmetry::QuarterTurn),
];

impl Symmetry {
    /// Its transformations other than the identity, as indices for `Shape::symmetry`.
    pub(super) fn transformations(self) -> &'static [u8] {
        match self {
            Self::LeftRight => &[2],
            Self::TopBottom => &[1],
            Self::Both => &[1, 2, 3],
            Self::HalfTurn => &[3],
            Self::QuarterTurn => &[5, 3, 6],
        }
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        text::pick("symmetry", name, &NAMES)
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}
