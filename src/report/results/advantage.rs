//! Who is surely above par, and who below.

use super::shares::side_label;
use crate::experiment::{FairnessResult, SideShare};
use crate::report::words::{MAX_LISTED, listed, numbered, ordinal};
use crate::stats::{Confidence, Interval, Tally};

/// The sides, from 0, that differ from par by simultaneous bounds. The intervals that a table
/// shows hold one at a time, so among many sides one of them would exclude par by chance.
pub(super) struct Advantage {
    /// The best first.
    pub above: Vec<usize>,
    /// The worst first.
    pub below: Vec<usize>,
    /// The side that is surely ahead of all others.
    best: Option<usize>,
}

impl Advantage {
    pub(super) fn of(tally: &Tally, anytime: bool) -> Self {
        Self::from_shares(
            &tally.shares(Confidence::default().anytime(anytime).among(tally.sides())),
        )
    }

    /// Of a result without placements.
    pub(super) fn of_sides(result: &FairnessResult) -> Self {
        Self::from_shares(&side_shares(result, Confidence::default().among(result.sides.len())))
    }

    pub(super) fn of_turns(result: &FairnessResult) -> Self {
        Self::from_shares(&turn_shares(result, Confidence::default().among(result.turns.len())))
    }

    fn from_shares(shares: &[Interval]) -> Self {
        let par = 1.0 / shares.len() as f64;
        let mut ranked: Vec<usize> = (0..shares.len()).collect();
        ranked.sort_by(|&a, &b| shares[b].value.total_cmp(&shares[a].value));
        let leads =
            |&best: &usize| ranked[1..].iter().all(|&other| shares[other].high < shares[best].low);
        Self {
            above: ranked.iter().copied().filter(|&side| shares[side].low > par).collect(),
            below: ranked.iter().copied().rev().filter(|&side| shares[side].high < par).collect(),
            best: ranked.first().copied().filter(leads),
        }
    }

    /// `favours seats 1 and 2 (seat 1 most) over seat 4`, where `name` gives `seats 1 and 2`.
    pub(super) fn words(&self, name: impl Fn(&[usize]) -> String) -> Option<String> {
        // A short list reads best in its own order. Of a long one only the first are named.
        let list = |sides: &[usize]| {
            let mut sides = sides.to_vec();
            if sides.len() <= MAX_LISTED {
                sides.sort_unstable();
            }
            name(&sides)
        };
        let best = self.best.filter(|_| self.above.len() > 1);
        let best = best.map(|best| format!(" ({} most)", name(&[best]))).unwrap_or_default();
        match (&self.above[..], &self.below[..]) {
            ([], []) => None,
            ([], below) => Some(format!("works against {}", list(below))),
            (above, []) => Some(format!("favours {}{best}", list(above))),
            (above, below) => Some(format!("favours {}{best} over {}", list(above), list(below))),
        }
    }
}

/// The sides' shares at another confidence.
pub(super) fn side_shares(result: &FairnessResult, confidence: Confidence) -> Vec<Interval> {
    let [sides, _] = result.shares_at(confidence);
    sides
}

/// The shares by place in the turn order. There are none if maps differ in their number of sides.
pub(super) fn turn_shares(result: &FairnessResult, confidence: Confidence) -> Vec<Interval> {
    let [_, turns] = result.shares_at(confidence);
    let are_alike = result.tallies.iter().all(|each| each.turns.sides() == turns.len());
    if are_alike { turns } else { Vec::new() }
}

/// `seats 1 and 2`, or of partners `the pair 1+3`.
pub(super) fn side_names(all: &[SideShare], sides: &[usize]) -> String {
    let labels: Vec<String> =
        sides.iter().filter_map(|&side| all.get(side)).map(side_label).collect();
    numbered(if all.iter().any(|side| side.seats.len() > 1) { "the pair" } else { "seat" }, &labels)
}

/// `the 1st and 2nd to move`.
pub(super) fn turn_names(turns: &[usize]) -> String {
    match turns.len() {
        0..=4 => format!("the {} to move", listed(turns.iter().map(|turn| ordinal(turn + 1)))),
        _ => numbered("turn", &turns.iter().map(|turn| turn + 1).collect::<Vec<_>>()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    fn words(wins: &[u64]) -> Option<String> {
        let mut tally = Tally::new(wins.len());
        for (side, &wins) in wins.iter().enumerate() {
            let shares: Vec<f64> =
                (0..tally.sides()).map(|other| f64::from(other == side)).collect();
            (0..wins).for_each(|_| tally.add(&shares).unwrap());
        }
        Advantage::of(&tally, false).words(turn_names)
    }

    #[test]
    fn only_a_sure_lead_is_named() {
        assert_eq!(words(&[30, 25, 25, 20]), None);
        assert_eq!(
            words(&[3000, 2500, 2500, 2000]).unwrap(),
            "favours the 1st to move over the 4th to move"
        );
        assert!(!words(&[3010, 2990, 2000, 2000]).unwrap().contains("most"));
        assert!(words(&[2800, 3200, 2000, 2000]).unwrap().contains("(the 2nd to move most)"));
    }

    #[test]
    fn among_many_equal_sides_chance_seldom_favours_one() {
        let mut rng = Rng::new(1);
        let mut run = || {
            let mut wins = [0; 30];
            (0..3000).for_each(|_| wins[rng.below(30)] += 1);
            words(&wins)
        };
        assert!((0..100).filter(|_| run().is_some()).count() <= 8);
    }
}
