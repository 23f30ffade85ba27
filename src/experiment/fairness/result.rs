//! How fair a layout is, as plain data.

use serde::{Deserialize, Serialize};

use super::{Explanation, Tallies};
use crate::error::{Result, bail};
use crate::experiment::entrant::FileHashes;
use crate::experiment::{Forfeits, Shard, Withheld};
use crate::game::Seat;
use crate::grid::{Board, Cell};
use crate::rules::Rules;
use crate::stats::{Interval, Verdict};

/// The result of one layout in one turn order. All intervals are 95%.
///
/// It holds for this agent, under rules that are a reconstruction.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FairnessResult {
    /// The layout's name.
    pub layout: String,
    /// Whether the layout is a record, which has rules of its own.
    #[serde(default)]
    pub from_record: bool,
    /// The turn order, as `--order` takes it.
    pub order: String,
    /// The agent that played every side, with its options.
    pub agent: String,
    /// A hash of each of the agent's [files](crate::Agent::files).
    #[serde(default)]
    pub(crate) files: FileHashes,
    /// The games played; with placements, on each of them.
    pub games: u64,
    /// How many of the games differ, if the deal is fixed and some repeat. The count stops at 1,000.
    /// Unless the agent is `random`, all bounds allow for any outcome in place of the repeats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distinct_games: Option<u64>,
    /// Under [perfect play](crate::agents::Perfect), the deals that were not solved within the budget.
    /// Each counts as half a win for both sides, and all bounds allow for any outcome of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unsolved: Option<u64>,
    /// Whether the run solves a fixed deal once in each possible turn order. Its games are then no
    /// sample, so once all are solved the figures are exact.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exhaustive: bool,
    /// Every setting.
    pub rules: Rules,
    /// The shares in seat order. With placements they are means, clustered by placement.
    pub sides: Vec<SideShare>,
    /// The shares by place in the turn order, likewise.
    pub turns: Vec<TurnShare>,
    /// The largest share less the smallest; with placements, the mean of their gaps.
    pub gap: Interval,
    /// The largest gap that is fair.
    pub tolerance: f64,
    /// The verdict on [`gap`](Self::gap).
    pub verdict: Verdict,
    /// Why the games can carry no verdict, if that is so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
    /// About how many games in all would settle an inconclusive verdict, if any number would. It
    /// is for a run with `until_decided`: only that keeps the error rate when games are added.
    pub games_to_settle: Option<u64>,
    /// The largest of [`turns`](Self::turns) less the smallest.
    pub turn_gap: Interval,
    /// The verdict on [`turn_gap`](Self::turn_gap).
    pub turn_verdict: Verdict,
    /// As `games_to_settle`, for the turns of a run without placements.
    pub(crate) turn_games_to_settle: Option<u64>,
    /// The mean length of a game, passes included. Solving a deal makes no move.
    pub mean_moves: f64,
    /// The fraction of the games that no side won alone.
    pub tie_rate: f64,
    /// The games that a side forfeited. All bounds allow for any outcome that they might have had.
    pub forfeits: Forfeits,
    /// What happens in the games, if the run was asked to [explain](super::Fairness::explain).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) explanation: Option<Explanation>,
    /// The summary over placements, where the capitals have no fixed cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub placements: Option<Placements>,
    /// Each placement's own result.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_placement: Vec<PlacementResult>,
    /// The board's rows, with `.` for a cell and `#` for a hole; with placements, the first one's.
    pub(crate) grid: Vec<String>,
    /// Each seat's capital; empty with placements.
    pub capitals: Vec<Cell>,
    /// Whether the board's symmetries map every side onto every other, which proves that the
    /// sides are equal when the order is drawn by lot.
    pub symmetric: bool,
    /// Whether that proof holds without a check, because the agent is known to
    /// [prefer no direction](crate::Agent::prefers_no_direction).
    #[serde(default)]
    pub fair_by_lot: bool,
    /// Whether the order is the layout's own.
    pub own_order: bool,
    /// Whether the seats are only suits, as in settlement, so that the turns are what matters.
    pub seats_are_suits: bool,
    /// The seed.
    pub seed: u64,
    /// The games that the whole run was to play; with placements, on each of them.
    pub games_asked: u64,
    /// Whether the run was free to stop early, so that its bounds are anytime-valid.
    pub until_decided: bool,
    /// Whether the bounds are anytime-valid because the run was stopped, or
    /// [asked for that](super::Fairness::anytime).
    #[serde(default)]
    pub anytime: bool,
    /// Whether the same arguments give the same result.
    pub reproducible: bool,
    /// Whether the run was stopped before this result's end.
    pub partial: bool,
    /// The part of a run that this is.
    pub shard: Option<Shard>,
    /// What a reader should know about the layout and the settings.
    pub notes: Vec<String>,
    /// The version of this crate that played the games.
    pub version: String,
    pub(super) first_deal: String,
    /// The counts behind the figures: one entry, or one for each placement.
    pub tallies: Vec<Tallies>,
    /// The bias that a failed self-check found in the same run's games by lot; 0 without one.
    pub(super) bias_by_lot: Option<f64>,
}

/// A side's chance.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SideShare {
    /// The side's seats.
    pub seats: Vec<Seat>,
    /// Its mean share of a game.
    pub share: f64,
    /// The lower bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

impl SideShare {
    /// The share with its bounds.
    pub fn interval(&self) -> Interval {
        Interval { value: self.share, low: self.low, high: self.high }
    }
}

/// The chance of the side in some place of the turn order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TurnShare {
    /// The place, from 1. Sides are ranked by their first seat to move.
    pub turn: usize,
    /// Its mean share of a game.
    pub share: f64,
    /// The lower bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

impl TurnShare {
    /// The share with its bounds.
    pub fn interval(&self) -> Interval {
        Interval { value: self.share, low: self.low, high: self.high }
    }
}

/// The gaps of a sample of placements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placements {
    /// The number of placements.
    pub count: usize,
    /// The mean of their gaps. Noise makes it too high, the more so with few games.
    pub mean_gap: f64,
    /// The lower bound of the true mean, which allows for that.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
    /// The fraction of them that is fair.
    pub fair: f64,
    /// The fraction that is unfair.
    pub unfair: f64,
    /// The fraction that is inconclusive.
    pub inconclusive: f64,
    /// About how many placements would settle an inconclusive verdict, each with
    /// [`FairnessResult::games_to_settle`] games, and under a new seed.
    pub(crate) count_to_settle: Option<u64>,
}

/// The result of one placement. Its fields mean what those of [`FairnessResult`] do.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlacementResult {
    /// Its number, from 0.
    pub placement: u64,
    /// Each seat's capital.
    pub capitals: Vec<Cell>,
    /// The board's rows, unless they are those of the result's `grid`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) grid: Option<Vec<String>>,
    /// The games played.
    pub games: u64,
    /// The shares in seat order.
    pub sides: Vec<SideShare>,
    /// The shares by place in the turn order.
    pub turns: Vec<TurnShare>,
    /// The largest share less the smallest.
    pub gap: Interval,
    /// The verdict on the gap.
    pub verdict: Verdict,
    /// Why the games can carry no verdict, if that is so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
    /// The gap between places in the turn order.
    pub turn_gap: Interval,
    /// The verdict on that.
    pub turn_verdict: Verdict,
    /// The mean length of a game.
    pub mean_moves: f64,
    /// The fraction of the games that no side won alone.
    pub tie_rate: f64,
}

impl FairnessResult {
    /// Whether the layout is fair.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The largest share less the smallest; with placements, the mean of their gaps.
    pub fn gap(&self) -> Interval {
        self.gap
    }

    /// The board to draw: the layout's, or that of one of [`by_placement`](Self::by_placement).
    ///
    /// # Errors
    /// If the result was read from a file whose grid is damaged or missing.
    pub fn board(&self, placement: Option<&PlacementResult>) -> Result<Board> {
        let rows = placement.and_then(|placement| placement.grid.as_ref()).unwrap_or(&self.grid);
        if rows.is_empty() {
            bail!(Read, "the board is not known: the games were stored without it");
        }
        let width = rows.first().map_or(0, String::len);
        if rows.iter().any(|row| row.len() != width) {
            bail!(Syntax, "this result is damaged: the rows of its grid differ in length");
        }
        Board::new(width, rows.len(), |cell| rows[cell.row()].as_bytes()[cell.column()] == b'.')
    }
}

/// A board as a result's `grid` holds it.
pub(super) fn grid_rows(board: &Board) -> Vec<String> {
    let square =
        |row, column| if board.index(Cell::new(row, column)).is_some() { '.' } else { '#' };
    let row = |row| (0..board.width()).map(|column| square(row, column)).collect();
    (0..board.height()).map(row).collect()
}
