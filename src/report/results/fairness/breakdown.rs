//! A result's shares either by seat or by place in the turn order.

use crate::experiment::{BoardResult, FairnessResult, SideShare};
use crate::report::results::shares::{self, side_label};
use crate::report::results::{advantage::advantage, withheld};
use crate::report::svg::plot::Row;
use crate::report::words::{listed, numbered, ordinal};
use crate::stats::{Confidence, Interval, Verdict};

pub(super) fn is_by_lot(result: &FairnessResult) -> bool {
    result.order == "lot"
}

#[derive(Clone, Copy)]
pub(super) struct Breakdown<'a> {
    pub result: &'a FairnessResult,
    /// `seat` or `turn`.
    pub by: &'static str,
    pub shares: &'a [SideShare],
    pub gap: Interval,
    pub verdict: Verdict,
}

impl<'a> Breakdown<'a> {
    /// By seat and by turn, for the whole of a result or one of its placements.
    pub fn both(result: &'a FairnessResult, board: &'a BoardResult) -> [Self; 2] {
        let BoardResult { gap, verdict, turn_gap, turn_verdict, .. } = *board;
        [
            Self { result, by: "seat", shares: &board.sides, gap, verdict },
            Self { result, by: "turn", shares: &board.turns, gap: turn_gap, verdict: turn_verdict },
        ]
    }

    pub fn by_seat(result: &'a FairnessResult) -> Self {
        Self::both(result, result)[0]
    }

    pub fn by_turn(result: &'a FairnessResult) -> Self {
        Self::both(result, result)[1]
    }

    /// Those whose gaps are shown. Unless lots are drawn, the turns are the seats again.
    pub fn gaps(result: &'a FairnessResult) -> impl Iterator<Item = Self> {
        Self::both(result, result).into_iter().take(1 + usize::from(is_by_lot(result)))
    }

    /// Those whose shares are shown. A mean over placements hides what a seat's place is worth.
    pub fn shown(result: &'a FairnessResult) -> impl Iterator<Item = Self> {
        let (is_sample, is_farthest) = (result.placements.is_some(), result.order == "farthest");
        let has_turns = (is_sample || is_farthest || is_by_lot(result)) && result.has_one_par();
        let seats = (!is_sample).then(|| Self::by_seat(result));
        seats.into_iter().chain(has_turns.then(|| Self::by_turn(result)))
    }

    /// `seat 1`, `seats 1+3` or `1st`, for each share.
    pub fn headings(self) -> Vec<String> {
        let heading = |side: &SideShare| {
            let noun = if side.seats.len() > 1 { "seats" } else { "seat" };
            side.turn.map_or_else(|| format!("{noun} {}", side_label(side)), ordinal)
        };
        self.shares.iter().map(heading).collect()
    }

    /// `seats 1 and 2`, `the pair 1+3` or `the 1st and 2nd to move`.
    pub fn names(self, places: &[usize]) -> String {
        let sides = places.iter().filter_map(|&place| self.shares.get(place));
        if self.by == "turn" && places.len() <= 4 {
            return format!("the {} to move", listed(sides.filter_map(|it| it.turn).map(ordinal)));
        }
        let has_pairs = self.shares.iter().any(|side| side.seats.len() > 1);
        let noun = if has_pairs { "the pair" } else { self.by };
        numbered(noun, &Vec::from_iter(sides.map(side_label)))
    }

    /// The shares, with bounds that hold for all of them in so many results at once. There are none
    /// if maps differ in their number of sides.
    pub fn joint_shares(self, results: usize) -> Vec<Interval> {
        let joint = self.result.at(Confidence::default().among(results).among(self.shares.len()));
        let shares = if self.by == "turn" { joint.turns } else { joint.sides };
        shares.iter().filter(|_| self.result.has_one_par()).map(SideShare::interval).collect()
    }

    /// Who is surely favoured, in words.
    pub fn advantage(self) -> Option<String> {
        advantage(&self.joint_shares(1), |places| self.names(places))
    }

    pub fn verdict_word(&self) -> String {
        withheld::or_verdict(self.result.withheld, self.verdict)
    }

    pub fn rows(self) -> Vec<Row> {
        shares::rows(self.shares, &self.result.capitals)
    }

    pub fn gap_row(self, label: &str) -> Row {
        let label = &withheld::label(label, self.result.withheld);
        let dotted = shares::placements_row(label, self.result, Some(self.gap));
        dotted.filter(|_| self.by == "seat").unwrap_or(Row::gap(label, self.gap, self.verdict))
    }
}
