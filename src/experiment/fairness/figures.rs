//! A result's figures, which are a function of its configuration and its tallies. Whole, resumed
//! and merged runs therefore give the same bytes.

use super::config::{FairnessConfig, Seating};
use super::tallies::per_game;
use super::{FairnessResult, PlacementResult, Placements, SideShare, Tallies, TurnShare};
use crate::error::{Result, bail};
use crate::experiment::envelope::{Extent, check_held};
use crate::experiment::verdict::{Evidence, Judgement, forfeit_margin, repeats_are_evidence};
use crate::experiment::{Forfeits, Shard, Withheld};
use crate::game::Seat;
use crate::limits;
use crate::stats::{self, Confidence, Interval, Tally, Verdict, rounded};

/// The self-check is made on every run, so it must fail by chance this many times less than 5%.
const SELF_CHECK_STRICTNESS: usize = 200;

/// The games of a job or of one of its placements, with all that it takes to judge them.
#[derive(Clone, Copy)]
struct Games<'a> {
    tallies: &'a [Tallies],
    /// Whether the tallies are those of a sample of placements.
    is_sample: bool,
    agent: &'a str,
    tolerance: f64,
    is_anytime: bool,
    no_moves: bool,
    /// Whether the deals were solved, not played.
    is_solved: bool,
    /// Whether the games are every possible start, so that chance has no part in the figures.
    is_exact: bool,
    /// Whether the sides are equal by proof, so that a gap shows a bias of the agent.
    is_self_check: bool,
    bias_by_lot: f64,
}

impl Games<'_> {
    fn evidence(&self) -> Evidence {
        let sum = |count: fn(&Tallies) -> u64| {
            self.tallies.iter().map(count).fold(0, u64::saturating_add)
        };
        let games = sum(|tallies| tallies.turns.games());
        let repeated = |tallies: &Tallies| {
            let games = tallies.turns.games();
            tallies.distinct.repeat_rate(games) * games as f64
        };
        let counts_repeats = repeats_are_evidence(self.agent);
        Evidence {
            games,
            repeats: if counts_repeats { 0.0 } else { per_game(self.tallies, repeated) },
            forfeit_margins: [forfeit_margin(sum(|tallies| tallies.forfeits.total()), games); 2],
            no_moves: self.no_moves,
            unsolved: sum(|tallies| tallies.unsolved),
            // A proven tie is the value of a deal, not a game without a contest.
            all_ties: !self.is_solved
                && self.tallies.iter().all(|tallies| tallies.turns.is_all_ties()),
            ..Evidence::default()
        }
    }

    fn each<T>(&self, part: impl Fn(&Tallies) -> T) -> Vec<T> {
        self.tallies.iter().map(part).collect()
    }

    /// An estimate from one board, without its bounds if it is exact.
    fn unless_exact(&self, estimate: Interval) -> Interval {
        if self.is_exact { estimate.point() } else { estimate }
    }

    /// The gap with bounds that allow for chance, but for none of the evidence's margins.
    fn measured_gap(&self, confidence: Confidence) -> Interval {
        let confidence = confidence.anytime(self.is_anytime);
        match self.is_sample {
            true => stats::mean_gap(&self.each(|tallies| tallies.sides.clone()), confidence),
            false => self.unless_exact(self.tallies[0].sides.whole().gap(confidence)),
        }
    }

    fn measured_turn_gap(&self, confidence: Confidence) -> Interval {
        let confidence = confidence.anytime(self.is_anytime);
        match self.is_sample {
            true => stats::pooled_gap(&self.each(|tallies| tallies.turns.clone()), confidence),
            false => self.unless_exact(self.tallies[0].turns.gap(confidence)),
        }
    }

    fn gap(&self, confidence: Confidence) -> Interval {
        self.measured_gap(confidence).widened_fraction(self.evidence().margins()[0])
    }

    fn turn_gap(&self, confidence: Confidence) -> Interval {
        self.measured_turn_gap(confidence).widened_fraction(self.evidence().margins()[0])
    }

    /// The shares by side and by turn.
    fn shares(&self, confidence: Confidence) -> [Vec<Interval>; 2] {
        let confidence = confidence.anytime(self.is_anytime);
        // A forfeit or a repeat can move one share half as far as a difference of two.
        let margin = self.evidence().margins()[0] / 2.0;
        let sides = self.each(|tallies| tallies.sides.whole());
        [sides, self.each(|tallies| tallies.turns.clone())].map(|tallies| {
            let shares = match self.is_sample {
                true => stats::pooled_shares(&tallies, confidence),
                false => tallies[0].shares(confidence),
            };
            shares
                .into_iter()
                .map(|share| self.unless_exact(share).widened_fraction(margin))
                .collect()
        })
    }

    fn judge_gap(&self, confidence: Confidence) -> Judgement<Verdict> {
        let bias = self.own_bias().unwrap_or(self.bias_by_lot);
        Evidence { bias, ..self.evidence() }.judge(self.measured_gap(confidence), self.tolerance)
    }

    fn judge_turn_gap(&self, confidence: Confidence) -> Verdict {
        self.evidence().judge(self.measured_turn_gap(confidence), self.tolerance).conclusion
    }

    /// If the sides are equal by proof and these games say otherwise, the gap's upper bound.
    fn own_bias(&self) -> Option<f64> {
        let gap = self.is_self_check.then(|| self.gap(Confidence::default()))?;
        let has_failed = match Verdict::of(gap, self.tolerance) {
            Verdict::Fair => false,
            Verdict::Unfair => true,
            Verdict::Inconclusive => {
                self.gap(Confidence::default().among(SELF_CHECK_STRICTNESS)).low > 0.0
            }
        };
        has_failed.then_some(gap.high)
    }

    /// The figures that a job and each of its placements have alike.
    fn figures(&self, placement: u64, seating: &Seating) -> PlacementResult {
        let usual = Confidence::default();
        let ([sides, turns], judged) = (self.shares(usual), self.judge_gap(usual));
        let side = |(seats, Interval { value, low, high }): (&Vec<Seat>, _)| SideShare {
            seats: seats.clone(),
            share: value,
            low,
            high,
        };
        let turn =
            |(turn, Interval { value, low, high })| TurnShare { turn, share: value, low, high };
        PlacementResult {
            placement,
            capitals: seating.capitals.clone(),
            grid: seating.grid.clone(),
            games: self.tallies.iter().map(|tallies| tallies.turns.games()).min().unwrap_or(0),
            sides: seating.sides.iter().zip(sides).map(side).collect(),
            turns: (1..).zip(turns).map(turn).collect(),
            gap: self.gap(usual),
            verdict: judged.conclusion,
            withheld: judged.withheld,
            turn_gap: self.turn_gap(usual),
            turn_verdict: self.judge_turn_gap(usual),
            mean_moves: per_game(self.tallies, |tallies| tallies.moves.float()),
            tie_rate: per_game(self.tallies, |tallies| {
                tallies.turns.tied_games().saturating_sub(tallies.unsolved) as f64
            }),
        }
    }
}

impl FairnessConfig {
    fn games<'a>(&'a self, tallies: &'a [Tallies], partial: bool) -> Games<'a> {
        let is_sample = self.placements.is_some();
        Games {
            tallies,
            is_sample,
            agent: &self.agent,
            tolerance: self.tolerance,
            is_anytime: self.until_decided || self.derived.anytime || partial,
            no_moves: self.derived.no_moves,
            is_solved: self.derived.solves,
            is_exact: self.derived.is_exhaustive && holds(tallies, self.derived.games_asked),
            is_self_check: !self.derived.solves
                && self.derived.symmetric
                && self.order == "lot"
                && !is_sample,
            bias_by_lot: self.derived.bias_by_lot,
        }
    }

    /// Whether a run that may stop early would stop at these tallies.
    pub fn is_decided(&self, tallies: &[Tallies]) -> bool {
        self.until_decided && self.games(tallies, false).judge_gap(Confidence::default()).is_final
    }

    /// Checks that tallies from a file are of these placements and sides.
    pub fn check(&self, tallies: &[Tallies]) -> Result<()> {
        let fits = |(seating, all): (&Seating, &Tallies)| {
            let Tallies { sides, turns, .. } = all;
            (sides.sides(), sides.games()) == (turns.sides(), turns.games())
                && turns.sides() == seating.sides.len().max(2)
                && seating.sides.iter().filter(|seats| !seats.is_empty()).count() == turns.sides()
                && all.events_fit(self.explain)
        };
        let (count, seatings) = (self.placements.unwrap_or(1), &self.derived.seatings);
        let is_complete = count > 0 && (seatings.len(), tallies.len()) == (count, count);
        if !is_complete || !seatings.iter().zip(tallies).all(fits) {
            bail!(Syntax, "this result is damaged: its tallies do not match its sides");
        }
        Ok(())
    }

    /// Computes every figure, from one entry of tallies for each placement.
    pub fn result(&self, tallies: Vec<Tallies>, extent: Extent) -> FairnessResult {
        let (games, details) = (self.games(&tallies, extent.partial), &self.derived);
        let of_placement = |(placement, (seating, tallies))| {
            let tallies = std::slice::from_ref(tallies);
            Games { tallies, is_sample: false, bias_by_lot: 0.0, ..games }
                .figures(placement, seating)
        };
        let listed = (0..).zip(details.seatings.iter().zip(&tallies)).filter(|_| games.is_sample);
        let by_placement: Vec<PlacementResult> = listed.map(of_placement).collect();
        let largest = details.seatings.iter().max_by_key(|seating| seating.sides.len());
        let whole = games.figures(0, largest.unwrap_or(&Seating::default()));

        let to_settle = |tally: &Tally, verdict| {
            let needs_games = verdict == Verdict::Inconclusive && whole.withheld.is_none();
            let anytime = Confidence::default().anytime(true);
            (needs_games && !games.is_sample)
                .then(|| tally.games_to_settle(self.tolerance, anytime))?
        };
        let larger = games.is_sample.then(|| self.sample_to_settle(&whole)).flatten();
        let games_to_settle = to_settle(&tallies[0].sides.whole(), whole.verdict);
        // With placements, the explanation is that of the most unequal one.
        let most_unequal = by_placement.iter().min_by(|a, b| b.gap.value.total_cmp(&a.gap.value));
        let explained = most_unequal.map(|one| one.placement);
        let events = tallies[explained.unwrap_or(0) as usize].events.as_ref();
        let distinct = games.each(|tallies| tallies.distinct.if_repeated(tallies.turns.games()));
        let mut forfeits = Forfeits::default();
        tallies.iter().for_each(|tallies| forfeits.add(&tallies.forfeits));
        FairnessResult {
            layout: self.layout.clone(),
            from_record: details.from_record,
            order: self.order.clone(),
            agent: self.agent.clone(),
            files: self.files.clone(),
            games: whole.games,
            distinct_games: distinct.into_iter().flatten().min(),
            unsolved: details.solves.then(|| games.evidence().unsolved),
            exhaustive: details.is_exhaustive,
            rules: self.rules.clone(),
            gap: whole.gap,
            tolerance: self.tolerance,
            verdict: whole.verdict,
            withheld: whole.withheld,
            games_to_settle: larger.map(|larger| larger.games).or(games_to_settle),
            turn_gap: whole.turn_gap,
            turn_verdict: whole.turn_verdict,
            turn_games_to_settle: to_settle(&tallies[0].turns, whole.turn_verdict),
            mean_moves: whole.mean_moves,
            tie_rate: whole.tie_rate,
            forfeits,
            explanation: events.map(|events| events.explain(explained)),
            placements: games.is_sample.then(|| summarise(&by_placement, whole.gap, larger)),
            by_placement,
            grid: details.grid.clone(),
            capitals: if games.is_sample { Vec::new() } else { whole.capitals },
            sides: whole.sides,
            turns: whole.turns,
            symmetric: details.symmetric,
            fair_by_lot: details.fair_by_lot,
            own_order: details.own_order,
            seats_are_suits: details.seats_are_suits,
            seed: self.seed,
            games_asked: details.games_asked,
            until_decided: self.until_decided,
            anytime: details.anytime || extent.partial,
            reproducible: details.reproducible,
            partial: extent.partial,
            shard: extent.shard,
            notes: details.notes.clone(),
            version: extent.version,
            first_deal: self.first_deal.clone(),
            bias_by_lot: Some(details.bias_by_lot),
            tallies,
        }
    }

    /// About the sample that would settle an inconclusive verdict on placements, if any would.
    fn sample_to_settle(&self, whole: &PlacementResult) -> Option<SampleSize> {
        let (count, Interval { value, low, high }) = (self.derived.seatings.len(), whole.gap);
        // Multiplying both games and placements by k divides the interval's width by the root of k.
        let margin = if value > self.tolerance { value - low } else { high - value };
        let excess = margin / (value - self.tolerance);
        let grown = |number: u64| (number as f64 * excess * excess).ceil() as u64;
        let can_extrapolate = count > 1 && !stats::is_noise(whole.games, whole.sides.len());
        (whole.verdict == Verdict::Inconclusive && whole.withheld.is_none() && can_extrapolate)
            .then(|| SampleSize { placements: grown(count as u64), games: grown(whole.games) })
            .filter(|size| size.games.saturating_mul(size.placements) <= limits::GAMES)
    }
}

/// Whether every placement has so many games.
fn holds(tallies: &[Tallies], games: u64) -> bool {
    tallies.iter().all(|tallies| tallies.turns.games() == games)
}

/// A number of placements, and of games on each.
#[derive(Clone, Copy)]
struct SampleSize {
    placements: u64,
    games: u64,
}

fn summarise(all: &[PlacementResult], gap: Interval, to_settle: Option<SampleSize>) -> Placements {
    let fraction = |verdict| {
        let judged = all.iter().filter(|placement| placement.verdict == verdict);
        rounded(judged.count() as f64 / all.len() as f64)
    };
    Placements {
        count: all.len(),
        mean_gap: gap.value,
        low: gap.low,
        high: gap.high,
        fair: fraction(Verdict::Fair),
        unfair: fraction(Verdict::Unfair),
        inconclusive: fraction(Verdict::Inconclusive),
        count_to_settle: to_settle.map(|size| size.placements),
    }
}

impl FairnessResult {
    /// The [`gap`](Self::gap) at another error rate, such as one shared by many comparisons.
    /// It stays anytime-valid if the run was.
    pub fn gap_at(&self, confidence: Confidence) -> Interval {
        self.judged().gap(confidence)
    }

    /// The [`turn_gap`](Self::turn_gap) at another error rate.
    pub fn turn_gap_at(&self, confidence: Confidence) -> Interval {
        self.judged().turn_gap(confidence)
    }

    /// The figures of the whole result, in the form that each placement has.
    #[cfg(feature = "report")]
    pub(crate) fn as_placement(&self) -> PlacementResult {
        let sides = self.sides.iter().map(|side| side.seats.clone()).collect();
        self.judged().figures(0, &Seating { sides, ..Seating::default() })
    }

    /// The shares by side and by turn at some error rate.
    pub(crate) fn shares_at(&self, confidence: Confidence) -> [Vec<Interval>; 2] {
        self.judged().shares(confidence)
    }

    /// The verdict on the gap at some error rate.
    pub(in crate::experiment) fn judge_gap(&self, confidence: Confidence) -> Judgement<Verdict> {
        self.judged().judge_gap(confidence)
    }

    /// The verdict on the gap between places in the turn order.
    pub(in crate::experiment) fn judge_turn_gap(&self, confidence: Confidence) -> Verdict {
        self.judged().judge_turn_gap(confidence)
    }

    fn judged(&self) -> Games<'_> {
        let is_sample = self.placements.is_some();
        Games {
            tallies: &self.tallies,
            is_sample,
            agent: &self.agent,
            tolerance: self.tolerance,
            is_anytime: self.until_decided || self.anytime,
            no_moves: self.withheld == Some(Withheld::NoMoves),
            is_solved: self.unsolved.is_some(),
            is_exact: self.exhaustive && holds(&self.tallies, self.games_asked),
            is_self_check: self.unsolved.is_none()
                && self.symmetric
                && self.order == "lot"
                && !is_sample,
            bias_by_lot: self.known_bias(),
        }
    }

    /// Checks that a result from a file is consistent, and holds the games that it claims.
    pub(in crate::experiment) fn check(&self) -> Result<()> {
        self.config().check(&self.tallies)?;
        let expected = Shard::games(self.shard, self.games_asked, 1);
        let may_be_fewer = self.partial || self.until_decided;
        let check = |all: &Tallies| check_held(all.turns.games(), expected.clone(), may_be_fewer);
        self.tallies.iter().try_for_each(check)
    }

    /// Adds the tallies of the other shards, and computes the figures of the whole run.
    pub(in crate::experiment) fn merge(&mut self, others: &[&Self]) -> Result<()> {
        let (mut config, mut tallies) = (self.config(), self.tallies.clone());
        for other in others {
            let mut pairs = tallies.iter_mut().zip(&other.tallies);
            pairs.try_for_each(|(tallies, more)| tallies.merge(more))?;
            config.derived.anytime |= other.anytime;
        }
        if self.shard.is_some() {
            // The self-check is made again, on all the games.
            config.derived.bias_by_lot = 0.0;
        }
        *self = config.result(tallies, Extent { shard: None, ..self.extent() });
        Ok(())
    }

    fn extent(&self) -> Extent {
        Extent { version: self.version.clone(), shard: self.shard, partial: self.partial }
    }
}

/// Lets each failed self-check count against the other orders of its layout, rules and agent.
pub(in crate::experiment) fn share_self_checks(mut results: Vec<&mut FairnessResult>) {
    for checked in 0..results.len() {
        let Some(bias) = results[checked].judged().own_bias() else { continue };
        let FairnessConfig { layout, rules, agent, .. } = results[checked].config();
        for result in &mut results {
            if (&result.layout, &result.agent, &result.rules) == (&layout, &agent, &rules) {
                let mut config = result.config();
                config.derived.bias_by_lot = bias;
                **result = config.result(result.tallies.clone(), result.extent());
            }
        }
    }
}
