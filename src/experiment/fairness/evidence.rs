//! What a fairness result's games are evidence of, and the self-check on symmetric boards.

use super::tallies::per_game;
use super::{FairnessResult, Tallies};
use crate::experiment::verdict::{
    Evidence, Judgement, Withheld, forfeit_margin, repeats_are_evidence,
};
use crate::stats::{Confidence, Verdict};

/// The self-check is made on every run, so it must fail by chance this many times less than 5%.
const SELF_CHECK_STRICTNESS: usize = 200;

/// The evidence of one placement's tallies, or of all.
pub(super) fn of_tallies(all: &[Tallies], agent: &str) -> Evidence {
    let sum = |count: fn(&Tallies) -> u64| all.iter().map(count).fold(0, u64::saturating_add);
    let games = sum(|tallies| tallies.turns.games());
    let repeated = |tallies: &Tallies| {
        let games = tallies.turns.games();
        tallies.distinct.repeat_rate(games) * games as f64
    };
    Evidence {
        games,
        repeats: if repeats_are_evidence(agent) { 0.0 } else { per_game(all, repeated) },
        forfeit_margins: [forfeit_margin(sum(|tallies| tallies.forfeits.total()), games); 2],
        all_ties: all.iter().all(|tallies| tallies.turns.is_all_ties()),
        ..Evidence::default()
    }
}

impl FairnessResult {
    pub(super) fn evidence(&self) -> Evidence {
        // Tallies do not show that nobody can move, so that stays as the job found it.
        let no_moves = self.withheld == Some(Withheld::NoMoves);
        Evidence { no_moves, ..of_tallies(&self.tallies, &self.agent) }
    }

    /// The verdict on the gap at some error rate.
    pub(in crate::experiment) fn judge_gap(&self, confidence: Confidence) -> Judgement<Verdict> {
        let bias = self.own_bias().unwrap_or(self.bias_by_lot);
        Evidence { bias, ..self.evidence() }.judge(self.measured_gap(confidence), self.tolerance)
    }

    /// The verdict on the gap between places in the turn order.
    pub(in crate::experiment) fn judge_turn_gap(&self, confidence: Confidence) -> Verdict {
        self.evidence().judge(self.measured_turn_gap(confidence), self.tolerance).conclusion
    }

    /// If the sides are equal by proof and these games say otherwise, the gap's upper bound.
    fn own_bias(&self) -> Option<f64> {
        if !self.symmetric || self.order != "lot" || self.placements.is_some() {
            return None;
        }
        let gap = self.gap_at(Confidence::default());
        let has_failed = match Verdict::of(gap, self.tolerance) {
            Verdict::Fair => false,
            Verdict::Unfair => true,
            Verdict::Inconclusive => {
                self.gap_at(Confidence::default().among(SELF_CHECK_STRICTNESS)).low > 0.0
            }
        };
        has_failed.then_some(gap.high)
    }
}

/// Lets each failed self-check count against the other orders of its layout, rules and agent.
pub(in crate::experiment) fn share_self_checks(mut results: Vec<&mut FairnessResult>) {
    for checked in 0..results.len() {
        let Some(bias) = results[checked].own_bias() else { continue };
        let FairnessResult { layout, rules, agent, .. } = results[checked].clone();
        for result in &mut results {
            if (&result.layout, &result.agent, &result.rules) == (&layout, &agent, &rules) {
                result.bias_by_lot = bias;
                result.compute_figures();
            }
        }
    }
}
