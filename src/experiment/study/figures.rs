//! A row's figures, computed from its tallies alone.

use serde::{Deserialize, Serialize};

use crate::experiment::{ArenaResult, FairnessResult};
use crate::stats::{Confidence, Interval, rounded};

/// The most sides whose shares are listed one by one.
const MAX_LISTED_SIDES: usize = 9;

/// One thing that was measured in a [`StudyRow`](super::StudyRow).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StudyFigure {
    /// Such as `gap`, `turn_1` or `lead_changes`.
    pub name: String,
    /// The estimate.
    pub value: f64,
    /// Its 95% bounds, if it has any.
    pub bounds: Option<Interval>,
    /// Wider bounds, which with 95% confidence hold for this figure in all rows of the grid at once.
    pub joint: Option<Interval>,
    /// What the joint bounds say, as the word of a gap's [`Verdict`](crate::stats::Verdict) or of
    /// an edge's [`Standing`](crate::stats::Standing).
    pub verdict: Option<String>,
}

/// Collects the figures of one row.
pub(super) struct FigureList {
    /// The rows of its grid, among which the error rate of joint bounds is divided.
    rows: usize,
    pub list: Vec<StudyFigure>,
}

impl FigureList {
    pub(super) fn new(rows: usize) -> Self {
        Self { rows, list: Vec::new() }
    }

    /// Adds a figure without bounds.
    pub(super) fn plain(&mut self, name: &str, value: f64) {
        let (name, value) = (name.to_owned(), rounded(value));
        self.list.push(StudyFigure { name, value, bounds: None, joint: None, verdict: None });
    }

    /// Adds one of a `family` of figures that are read together, such as the shares of four seats,
    /// if there are enough games for its bounds.
    pub(super) fn bounded(
        &mut self,
        name: &str,
        family: usize,
        bounds: impl Fn(Confidence) -> Option<Interval>,
    ) {
        if let Some(alone) = bounds(Confidence::default()) {
            self.push(name, alone, bounds(self.joint().among(family)), None);
        }
    }

    fn push(
        &mut self,
        name: &str,
        alone: Interval,
        joint: Option<Interval>,
        verdict: Option<String>,
    ) {
        let (name, value) = (name.to_owned(), alone.value);
        self.list.push(StudyFigure { name, value, bounds: Some(alone), joint, verdict });
    }

    /// The error rate of bounds that hold in all rows at once.
    fn joint(&self) -> Confidence {
        Confidence::default().among(self.rows)
    }

    pub(super) fn add_fairness(&mut self, result: &FairnessResult) {
        let (alone, joint) = (result.at(Confidence::default()), result.at(self.joint()));
        let [verdict, turn_verdict] = [joint.verdict, joint.turn_verdict].map(|it| it.to_string());
        self.push("gap", alone.gap, Some(joint.gap), Some(verdict));
        self.push("turn_gap", alone.turn_gap, Some(joint.turn_gap), Some(turn_verdict));
        if result.sides.len() <= MAX_LISTED_SIDES {
            let joint = result.at(self.joint().among(result.sides.len()));
            for (name, alone, joint) in
                [("side", &result.sides, joint.sides), ("turn", &result.turns, joint.turns)]
            {
                for ((alone, joint), place) in alone.iter().zip(joint).zip(1..) {
                    let name = format!("{name}_{place}");
                    self.push(&name, alone.interval(), Some(joint.interval()), None);
                }
            }
            let (moments, sides) = (result.shares_by_distance(), result.sides.len());
            for place in 0..sides {
                let share = |at| moments.as_ref()?.mean(place, FairnessResult::SHARE, at);
                self.bounded(&format!("far_{}", place + 1), sides, share);
            }
        }
        if let Some(placements) = result.placements {
            let mut gaps: Vec<f64> = result.by_placement.iter().map(|one| one.gap.value).collect();
            gaps.sort_by(f64::total_cmp);
            let last = gaps.len() - 1;
            self.plain("least_gap", gaps[0]);
            self.plain("median_gap", (gaps[last / 2] + gaps[last.div_ceil(2)]) / 2.0);
            self.plain("most_gap", gaps[last]);
            self.plain("fair_placements", placements.fair);
            self.plain("unfair_placements", placements.unfair);
        }
        // A solved deal is not played out, so it has no length.
        match result.unsolved {
            Some(deals) => self.plain("unsolved", deals as f64),
            None => self.plain("moves", result.mean_moves),
        }
        self.plain("tie_rate", result.tie_rate);
    }

    pub(super) fn add_arena(&mut self, result: &ArenaResult) {
        let meetings = &result.tallies.meetings;
        let edge = |confidence| meetings.lead(0, 1, confidence);
        if let Some((alone, joint)) = edge(Confidence::default()).zip(edge(self.joint())) {
            let standing = result.config().judge_lead(&result.tallies, 0, 1, joint).conclusion;
            self.push("edge", alone, Some(joint), Some(standing.to_string()));
        }
        self.bounded("share", 1, |confidence| Some(meetings.share(0, confidence)));
        self.plain("par", meetings.par(0));
        self.plain("moves", result.mean_moves);
        self.plain("tie_rate", result.tie_rate);
    }
}
