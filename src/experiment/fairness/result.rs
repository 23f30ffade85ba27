//! How fair a layout is, as plain data.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{Explanation, Tallies};
use crate::error::{Result, bail};
use crate::experiment::entrant::FileHashes;
use crate::experiment::{Forfeits, Shard, Withheld};
use crate::game::Seat;
use crate::grid::{Board, Cell};
use crate::rules::Rules;
use crate::setup::Order;
use crate::stats::{Interval, Moments, Verdict};

/// The result of one layout in one turn order. All intervals are 95%.
///
/// It dereferences to the [`BoardResult`] of all its games, so it also has the fields `games`,
/// `sides`, `turns`, `gap` and `verdict`. It holds for this agent, under rules that are a
/// reconstruction.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FairnessResult {
    /// The layout's name.
    pub layout: String,
    /// The turn order, as `--order` takes it.
    pub order: String,
    /// The agent that played every side, with its options.
    pub agent: String,
    /// Every setting.
    pub rules: Rules,
    /// The largest gap that is fair.
    pub tolerance: f64,
    #[serde(flatten)]
    pub(super) whole: BoardResult,
    /// About how many games in all would settle an inconclusive verdict, if any number would. It
    /// is for a run with `until_decided`: only that keeps the error rate when games are added.
    pub games_to_settle: Option<u64>,
    pub(super) turn_games_to_settle: Option<u64>,
    /// How many of the games differ, if the deal is fixed and some repeat. The count stops at 1,000.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct_games: Option<u64>,
    /// Under [perfect play](crate::agents::Perfect), the deals that were not solved within the budget.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsolved: Option<u64>,
    /// The games that a side forfeited.
    pub forfeits: Forfeits,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) explanation: Option<Explanation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) placements: Option<Placements>,
    /// Each placement's own result. It is empty if the capitals have fixed cells.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_placement: Vec<BoardResult>,
    /// What else is known about the layout and the run.
    #[serde(flatten)]
    pub details: FairnessDetails,
    /// Whether the run was stopped before this result's end.
    pub partial: bool,
    pub(crate) seed: u64,
    pub(crate) until_decided: bool,
    pub(crate) shard: Option<Shard>,
    pub(super) version: String,
    #[serde(default)]
    pub(super) files: FileHashes,
    pub(super) first_deal: String,
    /// The counts behind the figures: one entry, or one for each placement.
    pub tallies: Vec<Tallies>,
}

/// The chances on one board: a layout with fixed capitals, or one placement. For a sample of
/// placements they are means, with bounds that are clustered by placement.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BoardResult {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) placement: Option<u64>,
    /// The games played; with placements, on each of them.
    pub games: u64,
    /// The shares in seat order.
    pub sides: Vec<SideShare>,
    /// The shares by place in the turn order, where a side moves when its first seat does.
    pub turns: Vec<SideShare>,
    /// The largest share less the smallest; with placements, the mean of their gaps.
    pub gap: Interval,
    /// The verdict on the gap.
    pub verdict: Verdict,
    /// Why the games can carry no verdict, if that is so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
    /// The largest of [`turns`](Self::turns) less the smallest.
    pub turn_gap: Interval,
    /// The verdict on that.
    pub turn_verdict: Verdict,
    /// The mean length of a game, passes included. Solving a deal makes no move.
    pub mean_moves: f64,
    /// The fraction of the games that no side won alone.
    pub tie_rate: f64,
    /// Each seat's capital. A sample of placements has none.
    pub capitals: Vec<Cell>,
    /// Rows of `.` for a cell and `#` for a hole. A placement on its result's board leaves them out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) grid: Option<Vec<String>>,
}

/// The chance of a side, or of a place in the turn order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideShare {
    /// The side's seats. A place in the turn order has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seats: Vec<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) turn: Option<usize>,
    /// Its mean share of a game.
    pub share: f64,
    /// The lower bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

/// What a [`FairnessResult`] says beside its settings and figures.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FairnessDetails {
    /// Whether the board's symmetries map every side onto every other, which proves that the
    /// sides are equal when the order is drawn by lot.
    pub symmetric: bool,
    /// Whether that proof needs no check, because the agent is known to prefer no direction.
    pub(crate) fair_by_lot: bool,
    /// The games that the whole run was to play; with placements, on each of them.
    pub games_asked: u64,
    /// What a reader should know about the layout and the settings.
    pub notes: Vec<String>,
    /// Whether the layout is a record, which has rules of its own.
    pub(crate) from_record: bool,
    pub(crate) own_order: bool,
    /// Whether the seats are only suits, as in settlement, so that the turns are what matters.
    pub(crate) seats_are_suits: bool,
    pub(crate) reproducible: bool,
    /// Whether the bounds are anytime-valid because the run was stopped, or asked for that.
    pub(crate) anytime: bool,
    /// Whether the deals are solved, not played.
    pub(crate) solves: bool,
    /// Whether a fixed deal is solved once in each possible turn order, so that chance has no part.
    pub(crate) exhaustive: bool,
    /// Whether nobody can do anything but pass.
    pub(crate) no_moves: bool,
    /// The bias that a failed self-check found in the same run's games by lot; 0 without one.
    pub(crate) bias_by_lot: Option<f64>,
    /// One for each placement, in a configuration. A result has them in its figures instead.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(in crate::experiment) seatings: Vec<Seating>,
}

/// Where the sides of one placement are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::experiment) struct Seating {
    /// The board's rows. Later placements on the first one's board leave them out.
    pub grid: Option<Vec<String>>,
    pub capitals: Vec<Cell>,
    /// The seats of each side.
    pub sides: Vec<Vec<Seat>>,
}

/// A sample of placements: its mean gap with bounds, and the fraction that has each verdict.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Placements {
    pub count: usize,
    pub mean_gap: f64,
    pub low: f64,
    pub high: f64,
    pub fair: f64,
    pub unfair: f64,
    pub inconclusive: f64,
    /// About how many placements would settle the verdict, each with `games_to_settle` games.
    pub count_to_settle: Option<u64>,
}

impl SideShare {
    /// The share with its bounds.
    pub fn interval(&self) -> Interval {
        Interval { value: self.share, low: self.low, high: self.high }
    }
}

impl Deref for FairnessResult {
    type Target = BoardResult;

    fn deref(&self) -> &BoardResult {
        &self.whole
    }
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
    pub fn board(&self, placement: Option<&BoardResult>) -> Result<Board> {
        let Some(rows) = placement.and_then(|one| one.grid.as_ref()).or(self.grid.as_ref()) else {
            bail!(Read, "the board is not known: the games were stored without it");
        };
        let width = rows.first().map_or(0, String::len);
        if rows.iter().any(|row| row.len() != width) {
            bail!(Syntax, "this result is damaged: the rows of its grid differ in length");
        }
        Board::new(width, rows.len(), |cell| rows[cell.row()].as_bytes()[cell.column()] == b'.')
    }

    /// Whether all placements have the same number of sides, which maps of Empires may not.
    pub(crate) fn has_one_par(&self) -> bool {
        self.by_placement.iter().all(|one| one.turns.len() == self.turns.len())
    }

    /// Over the placements, the shares from the capital farthest from the centre to the nearest, in
    /// units of [`SHARE`](Self::SHARE). Partners have no such order.
    pub(crate) fn shares_by_distance(&self) -> Option<Moments> {
        let mut moments = Moments::default();
        for one in self.by_placement.iter().filter(|one| one.games > 0) {
            let board = self.board(Some(one)).ok()?;
            let is_sound = [one.sides.len(), one.capitals.len()] == [self.sides.len(); 2]
                && one.capitals.iter().all(|&cell| board.index(cell).is_some());
            let seats = is_sound.then(|| Order::Farthest.turns(&board, &one.capitals))?;
            let share = |seat: &Seat| (one.sides[seat.index()].share * Self::SHARE) as u64;
            moments.add(&Vec::from_iter(seats.iter().map(share)));
        }
        Some(moments)
    }

    /// A share of 1, in fixed point.
    pub(crate) const SHARE: f64 = 1e9;
}
