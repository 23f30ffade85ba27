//! A result's figures, computed from its tallies alone. Whole, resumed and merged runs therefore
//! give the same bytes.

use serde_json::json;

use super::evidence;
use super::tallies::per_game;
use super::{FairnessResult, PlacementResult, Placements, SideShare, Tallies, TurnShare};
use crate::error::{Result, bail};
use crate::experiment::identity::Identity;
use crate::experiment::runner::JobResult;
use crate::experiment::stored::check_games;
use crate::experiment::verdict::{Evidence, Judgement};
use crate::experiment::{Forfeits, Shard};
use crate::limits;
use crate::stats::{self, Confidence, Interval, Tally, Verdict, rounded};

impl JobResult for FairnessResult {
    fn identity(&self) -> Identity {
        let placements = self.placements.map(|placements| placements.count);
        let mut own = json!({"kind": "fairness", "placements": placements});
        if self.explanation.is_some() {
            own["explain"] = true.into();
        }
        Identity::of(self, own)
    }

    fn is_decided(&self) -> bool {
        self.is_final
    }
}

impl FairnessResult {
    /// The [`gap`](Self::gap) at another error rate, such as one shared by many comparisons.
    /// It stays anytime-valid if the run was.
    pub fn gap_at(&self, confidence: Confidence) -> Interval {
        self.measured_gap(confidence).widened_fraction(self.evidence().margins()[0])
    }

    /// The [`turn_gap`](Self::turn_gap) at another error rate.
    pub fn turn_gap_at(&self, confidence: Confidence) -> Interval {
        self.measured_turn_gap(confidence).widened_fraction(self.evidence().margins()[0])
    }

    fn is_anytime(&self) -> bool {
        self.until_decided || self.anytime
    }

    /// The shares by side and by turn at some error rate.
    pub(crate) fn shares_at(&self, confidence: Confidence) -> [Vec<Interval>; 2] {
        let (confidence, evidence) = (confidence.anytime(self.is_anytime()), self.evidence());
        let sides = self.each(|tallies| tallies.sides.whole());
        [sides, self.each(|tallies| tallies.turns.clone())].map(|tallies| match self.placements {
            Some(_) => widened_shares(stats::pooled_shares(&tallies, confidence), &evidence),
            None => widened_shares(tallies[0].shares(confidence), &evidence),
        })
    }

    /// The gap with bounds that allow for chance, but not for forfeits or repeats.
    pub(super) fn measured_gap(&self, confidence: Confidence) -> Interval {
        let confidence = confidence.anytime(self.is_anytime());
        match &self.each(|tallies| tallies.sides.clone())[..] {
            [only] if self.placements.is_none() => only.whole().gap(confidence),
            halves => stats::mean_gap(halves, confidence),
        }
    }

    pub(super) fn measured_turn_gap(&self, confidence: Confidence) -> Interval {
        let confidence = confidence.anytime(self.is_anytime());
        match &self.each(|tallies| tallies.turns.clone())[..] {
            [only] if self.placements.is_none() => only.gap(confidence),
            turns => stats::pooled_gap(turns, confidence),
        }
    }

    /// Adds the tallies of the other shards, and recomputes the figures as those of a whole run.
    pub(in crate::experiment) fn merge(&mut self, others: &[&Self]) -> Result<()> {
        for other in others {
            let mut pairs = self.tallies.iter_mut().zip(&other.tallies);
            pairs.try_for_each(|(tallies, more)| tallies.merge(more))?;
            self.anytime |= other.anytime;
        }
        self.shard = None;
        self.compute_figures();
        Ok(())
    }

    pub(super) fn compute_figures(&mut self) {
        let confidence = Confidence::default().anytime(self.is_anytime());
        self.games = self.each(|tallies| tallies.turns.games()).into_iter().min().unwrap_or(0);
        let distinct = self.each(|tallies| tallies.distinct.if_repeated(tallies.turns.games()));
        self.distinct_games = distinct.into_iter().flatten().min();
        (self.gap, self.turn_gap) = (self.gap_at(confidence), self.turn_gap_at(confidence));
        let Judgement { conclusion, withheld, is_final } = self.judge_gap(confidence);
        (self.verdict, self.withheld, self.is_final) = (conclusion, withheld, is_final);
        self.turn_verdict = self.judge_turn_gap(confidence);
        (self.mean_moves, self.tie_rate) = lengths_and_ties(&self.tallies);
        self.forfeits = Forfeits::default();
        self.tallies.iter().for_each(|tallies| self.forfeits.add(&tallies.forfeits));
        let [sides, turns] = self.shares_at(confidence);
        set_shares(&mut self.sides, sides);
        self.turns = by_turn(turns);
        if self.placements.is_some() {
            return self.judge_placements(confidence);
        }
        self.explanation = self.tallies[0].events.as_ref().map(|events| events.explain(None));
        let to_settle = |tally: &Tally, verdict| {
            let needs_games = verdict == Verdict::Inconclusive && withheld.is_none();
            needs_games.then(|| tally.games_to_settle(self.tolerance, confidence.anytime(true)))?
        };
        self.games_to_settle = to_settle(&self.tallies[0].sides.whole(), self.verdict);
        self.turn_games_to_settle = to_settle(&self.tallies[0].turns, self.turn_verdict);
    }

    fn judge_placements(&mut self, confidence: Confidence) {
        let no_moves = self.evidence().no_moves;
        for (placement, tallies) in self.by_placement.iter_mut().zip(&self.tallies) {
            let evidence = evidence::of_tallies(std::slice::from_ref(tallies), &self.agent);
            placement.judge(tallies, Evidence { no_moves, ..evidence }, self.tolerance, confidence);
        }
        let placements = self.by_placement.iter().zip(&self.tallies);
        let most_unequal = placements.min_by(|a, b| b.0.gap.value.total_cmp(&a.0.gap.value));
        self.explanation = most_unequal
            .and_then(|(one, tallies)| Some(tallies.events.as_ref()?.explain(Some(one.placement))));
        let (count, Interval { value, low, high }) = (self.by_placement.len(), self.gap);
        let fraction = |verdict| {
            let judged = self.by_placement.iter().filter(|placement| placement.verdict == verdict);
            rounded(judged.count() as f64 / count as f64)
        };
        // Multiplying both games and placements by k divides the interval's width by the root of k.
        let margin = if value > self.tolerance { value - low } else { high - value };
        let excess = margin / (value - self.tolerance);
        let grown = |number: u64| (number as f64 * excess * excess).ceil() as u64;
        let can_extrapolate = count > 1 && !stats::is_noise(self.games, self.sides.len());
        let enough =
            (self.verdict == Verdict::Inconclusive && self.withheld.is_none() && can_extrapolate)
                .then(|| (grown(self.games), grown(count as u64)))
                .filter(|&(games, count)| games.saturating_mul(count) <= limits::GAMES);
        self.games_to_settle = enough.map(|(games, _)| games);
        self.placements = Some(Placements {
            count,
            mean_gap: value,
            low,
            high,
            fair: fraction(Verdict::Fair),
            unfair: fraction(Verdict::Unfair),
            inconclusive: fraction(Verdict::Inconclusive),
            count_to_settle: enough.map(|(_, count)| count),
        });
    }

    /// Checks that a result from a file is consistent.
    pub(in crate::experiment) fn check(&self) -> Result<()> {
        let count = self.placements.map_or(0, |placements| placements.count);
        let sides = self.each(|tallies| tallies.sides.sides());
        let agree = |tallies: &Tallies| {
            let Tallies { sides, turns, .. } = tallies;
            turns.sides() >= 2 && (sides.sides(), sides.games()) == (turns.sides(), turns.games())
        };
        let fits = |shares: &[SideShare], turns: &[TurnShare], sides: usize| {
            let seated = shares.iter().all(|side| !side.seats.is_empty());
            seated && shares.len() == sides && turns.len() == sides
        };
        let is_consistent = (self.by_placement.len(), self.tallies.len()) == (count, count.max(1))
            && self.placements.is_some() == (count > 0)
            && self.tallies.iter().all(agree)
            && self.tallies.iter().all(|tallies| tallies.events_fit(self.explanation.is_some()))
            && fits(&self.sides, &self.turns, sides.iter().copied().max().unwrap_or(0))
            && self.by_placement.iter().zip(sides).all(|(p, n)| fits(&p.sides, &p.turns, n));
        if !is_consistent {
            bail!(Syntax, "this result is damaged: its tallies do not match its sides");
        }
        let expected = Shard::games(self.shard, self.games_asked, 1);
        let may_be_fewer = self.partial || self.until_decided;
        let check =
            |tallies: &Tallies| check_games(tallies.turns.games(), expected.clone(), may_be_fewer);
        self.tallies.iter().try_for_each(check)
    }

    fn each<T>(&self, part: impl Fn(&Tallies) -> T) -> Vec<T> {
        self.tallies.iter().map(part).collect()
    }
}

impl PlacementResult {
    fn judge(
        &mut self,
        tallies: &Tallies,
        evidence: Evidence,
        tolerance: f64,
        confidence: Confidence,
    ) {
        let sides = tallies.sides.whole();
        self.games = sides.games();
        set_shares(&mut self.sides, widened_shares(sides.shares(confidence), &evidence));
        self.turns = by_turn(widened_shares(tallies.turns.shares(confidence), &evidence));
        let gaps = [sides.gap(confidence), tallies.turns.gap(confidence)];
        [self.gap, self.turn_gap] = gaps.map(|gap| gap.widened_fraction(evidence.margins()[0]));
        let [of_sides, of_turns] = gaps.map(|gap| evidence.judge(gap, tolerance));
        (self.verdict, self.withheld) = (of_sides.conclusion, of_sides.withheld);
        self.turn_verdict = of_turns.conclusion;
        (self.mean_moves, self.tie_rate) = lengths_and_ties(std::slice::from_ref(tallies));
    }
}

/// A forfeit or a repeat can move one share half as far as a difference of two.
fn widened_shares(shares: Vec<Interval>, evidence: &Evidence) -> Vec<Interval> {
    let margin = evidence.margins()[0] / 2.0;
    shares.into_iter().map(|share| share.widened_fraction(margin)).collect()
}

fn lengths_and_ties(tallies: &[Tallies]) -> (f64, f64) {
    let moves = per_game(tallies, |tallies| tallies.moves.float());
    (moves, per_game(tallies, |tallies| tallies.turns.tied_games() as f64))
}

fn set_shares(sides: &mut [SideShare], shares: Vec<Interval>) {
    for (side, Interval { value, low, high }) in sides.iter_mut().zip(shares) {
        (side.share, side.low, side.high) = (value, low, high);
    }
}

fn by_turn(shares: Vec<Interval>) -> Vec<TurnShare> {
    let share = |(Interval { value, low, high }, turn)| TurnShare { turn, share: value, low, high };
    shares.into_iter().zip(1..).map(share).collect()
}
