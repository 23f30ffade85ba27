//! A result's figures, worked out from its tallies alone. Runs, checkpoints and shards therefore
//! end in the same bytes.

use serde_json::{Value, json};

use super::tallies::per_game;
use super::{FairnessResult, PlacementResult, Placements, SideShare, Tallies, TurnShare};
use crate::error::{Result, bail};
use crate::experiment::results::check_games;
use crate::experiment::{Forfeits, Shard};
use crate::limits;
use crate::stats::{self, Confidence, Halves, Interval, Tally, Verdict, rounded};

impl FairnessResult {
    /// The [`gap`](Self::gap) at another error rate, such as one shared by many comparisons.
    /// It stays anytime-valid if the run was.
    pub fn gap_at(&self, confidence: Confidence) -> Interval {
        self.gap_of(self.tallies.iter(), confidence)
    }

    /// The [`turn_gap`](Self::turn_gap) at another error rate.
    pub fn turn_gap_at(&self, confidence: Confidence) -> Interval {
        let confidence = confidence.anytime(self.until_decided);
        match &self.each(|tallies| tallies.turns.clone())[..] {
            [only] if self.placements.is_none() => only.gap(confidence),
            turns => stats::pooled_gap(turns, confidence),
        }
    }

    pub(super) fn gap_of<'t>(
        &self,
        tallies: impl Iterator<Item = &'t Tallies>,
        confidence: Confidence,
    ) -> Interval {
        let confidence = confidence.anytime(self.until_decided);
        let halves: Vec<Halves> = tallies.map(|tallies| tallies.sides.clone()).collect();
        match &halves[..] {
            [only] if self.placements.is_none() => only.whole().gap(confidence),
            halves => stats::mean_gap(halves, confidence),
        }
    }

    /// All that the games and the figures depend on, except how many games there are.
    pub(crate) fn settings(&self) -> Value {
        json!({
            "kind": "fairness", "layout": self.layout, "seed": self.seed, "order": self.order,
            "agent": self.agent, "rules": self.rules,
            "placements": self.placements.map(|placements| placements.count),
            "tolerance": self.tolerance, "until_decided": self.until_decided,
            "first_deal": self.first_deal,
        })
    }

    /// Adds tallies by placement, and works out every figure anew.
    pub(crate) fn add<'t>(
        &mut self,
        more: impl IntoIterator<Item = (usize, &'t Tallies)>,
    ) -> Result<()> {
        for (placement, more) in more {
            let Some(tallies) = self.tallies.get_mut(placement) else {
                bail!(Setup, "there is no placement {placement} to add games to");
            };
            tallies.merge(more)?;
        }
        let confidence = Confidence::default().anytime(self.until_decided);
        let sides = self.each(|tallies| tallies.sides.whole());
        let turns = self.each(|tallies| tallies.turns.clone());
        self.games = turns.iter().map(Tally::games).min().unwrap_or(0);
        (self.gap, self.turn_gap) = (self.gap_at(confidence), self.turn_gap_at(confidence));
        self.verdict = Verdict::of(self.gap, self.tolerance);
        self.turn_verdict = Verdict::of(self.turn_gap, self.tolerance);
        (self.mean_moves, self.tie_rate) = lengths_and_ties(&self.tallies);
        self.forfeits = Forfeits::default();
        self.tallies.iter().for_each(|tallies| self.forfeits.add(&tallies.forfeits));
        if self.placements.is_some() {
            fill(&mut self.sides, stats::pooled_shares(&sides, confidence));
            self.turns = by_turn(stats::pooled_shares(&turns, confidence));
            self.judge_placements(confidence);
        } else {
            fill(&mut self.sides, sides[0].shares(confidence));
            self.turns = by_turn(turns[0].shares(confidence));
            let to_settle = |tally: &Tally, verdict| match verdict {
                Verdict::Inconclusive => tally.games_to_settle(self.tolerance, confidence),
                _ => None,
            };
            self.games_to_settle = to_settle(&sides[0], self.verdict);
            self.turn_games_to_settle = to_settle(&turns[0], self.turn_verdict);
        }
        Ok(())
    }

    fn judge_placements(&mut self, confidence: Confidence) {
        for (placement, tallies) in self.by_placement.iter_mut().zip(&self.tallies) {
            placement.judge(tallies, self.tolerance, confidence);
        }
        let (count, Interval { value, low, high }) = (self.by_placement.len(), self.gap);
        let part = |verdict| {
            let judged = self.by_placement.iter().filter(|placement| placement.verdict == verdict);
            rounded(judged.count() as f64 / count as f64)
        };
        // With both numbers raised by one factor, every part of the width falls by its root.
        let reach = if value > self.tolerance { value - low } else { high - value };
        let excess = reach / (value - self.tolerance);
        let grown = |number: u64| (number as f64 * excess * excess).ceil() as u64;
        let is_guide = count > 1 && !stats::is_noise(self.games, self.sides.len());
        let enough = (self.verdict == Verdict::Inconclusive && is_guide)
            .then(|| (grown(self.games), grown(count as u64)))
            .filter(|&(games, count)| games.saturating_mul(count) <= limits::GAMES);
        self.games_to_settle = enough.map(|(games, _)| games);
        self.placements = Some(Placements {
            count,
            mean_gap: value,
            low,
            high,
            fair: part(Verdict::Fair),
            unfair: part(Verdict::Unfair),
            inconclusive: part(Verdict::Inconclusive),
            count_to_settle: enough.map(|(_, count)| count),
        });
    }

    /// Checks that a result from a file hangs together.
    pub(crate) fn check(&self) -> Result<()> {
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
        let sound = (self.by_placement.len(), self.tallies.len()) == (count, count.max(1))
            && self.placements.is_some() == (count > 0)
            && self.tallies.iter().all(agree)
            && fits(&self.sides, &self.turns, sides.iter().copied().max().unwrap_or(0))
            && self.by_placement.iter().zip(sides).all(|(p, n)| fits(&p.sides, &p.turns, n));
        if !sound {
            bail!(Syntax, "this result is damaged: its tallies do not match its sides");
        }
        let due = Shard::games(self.shard, self.games_asked, 1);
        let may_be_fewer = self.partial || self.until_decided;
        let check =
            |tallies: &Tallies| check_games(tallies.turns.games(), due.clone(), may_be_fewer);
        self.tallies.iter().try_for_each(check)
    }

    fn each<T>(&self, part: impl Fn(&Tallies) -> T) -> Vec<T> {
        self.tallies.iter().map(part).collect()
    }
}

impl PlacementResult {
    fn judge(&mut self, tallies: &Tallies, tolerance: f64, confidence: Confidence) {
        let sides = tallies.sides.whole();
        self.games = sides.games();
        fill(&mut self.sides, sides.shares(confidence));
        self.turns = by_turn(tallies.turns.shares(confidence));
        (self.gap, self.turn_gap) = (sides.gap(confidence), tallies.turns.gap(confidence));
        self.verdict = Verdict::of(self.gap, tolerance);
        self.turn_verdict = Verdict::of(self.turn_gap, tolerance);
        (self.mean_moves, self.tie_rate) = lengths_and_ties(std::slice::from_ref(tallies));
    }
}

fn lengths_and_ties(tallies: &[Tallies]) -> (f64, f64) {
    let moves = per_game(tallies, |tallies| tallies.moves.float());
    (moves, per_game(tallies, |tallies| tallies.turns.tied_games() as f64))
}

fn fill(sides: &mut [SideShare], shares: Vec<Interval>) {
    for (side, Interval { value, low, high }) in sides.iter_mut().zip(shares) {
        (side.share, side.low, side.high) = (value, low, high);
    }
}

fn by_turn(shares: Vec<Interval>) -> Vec<TurnShare> {
    let share = |(Interval { value, low, high }, turn)| TurnShare { turn, share: value, low, high };
    shares.into_iter().zip(1..).map(share).collect()
}
