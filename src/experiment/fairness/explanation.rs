//! Why the sides' chances differ, as plain data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::Seat;
use crate::grid::Cell;

/// What happens to each seat in the games of a [`FairnessResult`](super::FairnessResult).
///
/// These are measured frequencies without bounds. They do not prove a cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Where there are placements, the one that is explained: that with the largest gap.
    pub placement: Option<u64>,
    /// In seat order.
    pub seats: Vec<SeatExplanation>,
    /// How the games end.
    pub endings: Endings,
    /// The indices of the sides with the largest share and with the smallest.
    pub best_and_worst: [usize; 2],
    /// The difference of those two shares in parts that add up to it, the largest first.
    pub gap_parts: Vec<GapPart>,
}

/// What one seat does, and what is done to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeatExplanation {
    /// The seat.
    pub seat: Seat,
    /// It borders a rival for the first time. Round 0 is before the first move.
    pub meets_rival: Frequency,
    /// It is put out of the game.
    pub conquered: Frequency,
    /// It puts another seat out of the game.
    pub conquers: BTreeMap<Seat, Frequency>,
    /// The fraction of the games in which it is the first to take a cell.
    pub annexes: BTreeMap<Cell, f64>,
}

/// How often something happens, and when.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frequency {
    /// The fraction of the games.
    pub rate: f64,
    /// The mean round in those games, counted from 1. `None` if there are none.
    pub mean_round: Option<f64>,
}

/// How games end. Where two endings coincide, the earlier field counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Endings {
    /// Only one side is left.
    pub conquest: Frequency,
    /// Every seat has passed.
    pub passes: Frequency,
    /// The round limit is reached.
    pub round_limit: Frequency,
    /// A forfeit stops the game.
    pub forfeit: Frequency,
}

/// A side's part in the first conquest of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// It makes that conquest.
    Conqueror,
    /// It loses a seat in it.
    Conquered,
    /// The conquest is between two other sides.
    Bystander,
    /// The game has no conquest.
    NoConquest,
}

/// One term of the Kitagawa decomposition of the gap by [`Role`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GapPart {
    /// The role in which the two sides are compared.
    pub role: Role,
    /// Whether they differ in their share of the games in that role, or else in how often they
    /// have it.
    pub is_share: bool,
    /// That share or fraction, for the best side and the worst.
    pub values: [f64; 2],
    /// The part of the gap that the difference accounts for. It is negative if it narrows the gap.
    pub gap: f64,
}
