//! Settlement's question: does moving first make up for standing far from the centre?
//!
//! The question assumes that standing far out is a disadvantage. Only games by lot can test that.

use crate::experiment::FairnessResult;
use crate::report::percent::Percent;
use crate::stats::{Confidence, Interval};

/// The answer from results in any order. It is empty unless the farthest moves first in some.
pub(super) fn sentences(results: &[&FairnessResult], confidence: Confidence) -> Vec<String> {
    let in_order = |order| results.iter().filter(move |result| result.order == order);
    let first = |result: &&FairnessResult| {
        let turns = result.has_one_par().then(|| result.at(confidence).turns)?;
        Some((turns.first()?.interval(), 1.0 / turns.len() as f64))
    };
    let (shares, pars): (Vec<Interval>, Vec<f64>) = in_order("farthest").filter_map(first).unzip();
    let Some(&par) = pars.first().filter(|&par| pars.iter().all(|other| other == par)) else {
        return Vec::new();
    };
    let lead_of_farthest = |lot: &&FairnessResult| {
        let ends = [0, lot.sides.len().checked_sub(1)?];
        lot.shares_by_distance()?.lead(ends, FairnessResult::SHARE, confidence)
    };
    let leads = Vec::from_iter(in_order("lot").filter_map(lead_of_farthest));
    let (is_advantage, is_above_par) =
        (is_surely_above(&leads, 0.0), is_surely_above(&shares, par));
    let standing = match is_advantage {
        Some(true) => "Standing far out is itself the advantage",
        Some(false) => "Standing far out is a disadvantage",
        None if leads.iter().all(|lead| lead.value > 0.0) => {
            "As measured, standing far out is itself the advantage, though the placements are too \
             few to be sure"
        }
        None => "Whether standing far out is an advantage is inconclusive",
    };
    let lead = "by lot, the farthest seat's lead over the nearest is";
    let by_lot = (!leads.is_empty())
        .then(|| format!("{standing}: {lead} {} percentage points.", written(&leads)));
    let conclusion = match (is_advantage, is_above_par) {
        (Some(false), Some(true)) => ", so moving first more than makes up for it",
        (Some(false), Some(false)) => ", so moving first does not make up for it",
        (_, Some(true)) => ", which is surely more",
        (_, Some(false)) => ", which is surely less",
        (_, None) => "",
    };
    let (share, par) =
        (written(&shares), Percent::for_intervals(shares.iter().copied()).value(par));
    let moving_first = format!(
        "When the farthest moves first it takes {share} percent against a par of {par}{conclusion}."
    );
    let unknown = "Without games by lot, its position and its turn cannot be told apart.";
    let unknown = in_order("lot").next().is_none().then(|| unknown.to_owned());
    by_lot.into_iter().chain([moving_first]).chain(unknown).collect()
}

/// `Some` if all the intervals lie on the same side of `level`.
fn is_surely_above(intervals: &[Interval], level: f64) -> Option<bool> {
    let is_above = intervals.first()?.value > level;
    let agrees = |at: &Interval| if is_above { at.low > level } else { at.high < level };
    intervals.iter().all(agrees).then_some(is_above)
}

/// One estimate with its bounds, or the range of several.
fn written(intervals: &[Interval]) -> String {
    let percent = Percent::for_intervals(intervals.iter().copied());
    match intervals {
        [only] => percent.with_bounds(*only),
        _ => percent.range(intervals.iter().map(|at| at.value)),
    }
}
