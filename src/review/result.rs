//! What a review finds.

use serde::Serialize;

use crate::game::{Move, Seat};
use crate::record::Record;

/// A move that loses this much of its side's chance is a mistake. Less may be the search's error.
pub(crate) const MISTAKE: f64 = 0.05;

/// The review of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The spec of the agent that judged the moves.
    pub agent: String,
    /// Whether the same seed gives the same figures. It does unless the agent has a time budget.
    pub reproducible: bool,
    /// The seed of its searches.
    pub seed: u64,
    /// The moves that were reviewed, in the order of play.
    pub moves: Vec<MoveReview>,
    pub(super) record: Record,
}

/// A move beside the best one that was found.
///
/// A value or a chance is the share of the win that a side expects, from 0 to 1, if all play well
/// from there. It is judged by what the mover saw, so the luck of a face-down card is no part of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MoveReview {
    /// Its number in the game, from 1.
    pub number: usize,
    /// Its round, from 1.
    pub round: u64,
    /// The mover.
    pub seat: Seat,
    /// The move that was played.
    #[serde(rename = "move")]
    pub played: Move,
    /// Its value for the mover's side.
    pub value: f64,
    /// The move with the highest value. Of equals it is the one that was played.
    pub best: Move,
    /// The value of that.
    pub best_value: f64,
    /// `best_value` less `value`.
    pub loss: f64,
    /// Whether the loss is 0.05 or more.
    pub mistake: bool,
    /// Whether both values are exact.
    pub proven: bool,
    /// Whether too many seats were in to search them all. The values are then the mover's share
    /// among its nearest rivals, and there are no chances.
    pub local: bool,
    /// Each side's chance before the move, which is that with the best move.
    pub chances_before: Vec<f64>,
    /// Each side's chance with the move that was played.
    pub chances_after: Vec<f64>,
}

impl Review {
    /// The game.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The mistakes, from the one that lost most.
    pub fn mistakes(&self) -> Vec<&MoveReview> {
        let mut mistakes: Vec<_> = self.moves.iter().filter(|each| each.mistake).collect();
        mistakes.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        mistakes
    }
}
