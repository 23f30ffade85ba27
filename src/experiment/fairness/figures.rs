//! A result is a function of its configuration and its tallies. Whole, resumed and merged runs
//! therefore give the same bytes.

use serde::{Deserialize, Serialize};

use super::result::{FairnessDetails, Placements, Seating};
use super::{BoardResult, FairnessResult, SideShare, Tallies};
use crate::error::{Result, bail};
use crate::experiment::entrant::FileHashes;
use crate::experiment::envelope::{Extent, check_held};
use crate::experiment::verdict::{Evidence, Judgement, forfeit_margin, repeats_are_evidence};
use crate::experiment::{Shard, Withheld};
use crate::limits;
use crate::rules::Rules;
use crate::stats::{self, Confidence, Interval, Tally, Verdict, rounded};

/// The self-check is made on every run, so it must fail by chance this many times less than 5%.
const SELF_CHECK_STRICTNESS: usize = 200;

/// The [configuration](crate::experiment::runner::Job::config) of one layout in one order.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename = "fairness")]
pub(in crate::experiment) struct FairnessConfig {
    pub layout: String,
    pub seed: u64,
    pub order: String,
    pub agent: String,
    #[serde(default)]
    pub files: FileHashes,
    pub rules: Rules,
    /// Their number, where the capitals have no fixed cells.
    pub placements: Option<usize>,
    pub tolerance: f64,
    pub until_decided: bool,
    #[serde(default)]
    pub explain: bool,
    pub first_deal: String,
    #[serde(default)]
    pub derived: FairnessDetails,
}

/// The games of a job, or of one of its placements.
struct Games<'a> {
    config: &'a FairnessConfig,
    tallies: &'a [Tallies],
    /// Whether the tallies are those of a sample of placements.
    is_sample: bool,
}

impl Games<'_> {
    fn each<T>(&self, part: impl Fn(&Tallies) -> T) -> Vec<T> {
        self.tallies.iter().map(part).collect()
    }

    fn sum(&self, count: impl Fn(&Tallies) -> u64) -> u64 {
        self.tallies.iter().map(count).fold(0, u64::saturating_add)
    }

    fn per_game(&self, sum: impl Fn(&Tallies) -> f64) -> f64 {
        rounded(self.tallies.iter().map(sum).sum::<f64>() / self.sum(Tallies::games).max(1) as f64)
    }

    fn evidence(&self) -> Evidence {
        let (games, details) = (self.sum(Tallies::games), &self.config.derived);
        let repeats = self.per_game(|it| it.distinct.repeat_rate(it.games()) * it.games() as f64);
        Evidence {
            games,
            repeats: if repeats_are_evidence(&self.config.agent) { 0.0 } else { repeats },
            forfeit_margins: [forfeit_margin(self.sum(|it| it.forfeits.total()), games); 2],
            no_moves: details.no_moves,
            unsolved: self.sum(|it| it.unsolved),
            // A proven tie is the value of a deal, not a game without a contest.
            all_ties: !details.solves && self.tallies.iter().all(|it| it.turns.is_all_ties()),
            bias: 0.0,
        }
    }

    /// Makes an error rate anytime-valid, if this run needs that.
    fn at(&self, confidence: Confidence) -> Confidence {
        confidence.anytime(self.config.until_decided || self.config.derived.anytime)
    }

    /// Drops the bounds once every possible start has been solved.
    fn unless_exact(&self, estimate: Interval) -> Interval {
        let FairnessDetails { exhaustive, games_asked, .. } = self.config.derived;
        if exhaustive && self.tallies[0].games() == games_asked {
            estimate.point()
        } else {
            estimate
        }
    }

    /// The gap with bounds that allow for chance, but for none of the evidence's margins.
    fn measured_gap(&self, confidence: Confidence) -> Interval {
        match self.is_sample {
            true => stats::mean_gap(&self.each(|it| it.sides.clone()), self.at(confidence)),
            false => self.unless_exact(self.tallies[0].sides.whole().gap(self.at(confidence))),
        }
    }

    fn gap(&self, confidence: Confidence) -> Interval {
        self.measured_gap(confidence).widened_fraction(self.evidence().margins()[0])
    }

    fn judge_gap(&self, confidence: Confidence) -> Judgement<Verdict> {
        // The self-check applies to a whole result, and not to one of its placements.
        let is_whole = self.is_sample == self.config.placements.is_some();
        let bias = self.own_bias().or(self.config.derived.bias_by_lot).filter(|_| is_whole);
        let evidence = Evidence { bias: bias.unwrap_or(0.0), ..self.evidence() };
        evidence.judge(self.measured_gap(confidence), self.config.tolerance, Verdict::of)
    }

    /// If the sides are equal by proof and these games say otherwise, the gap's upper bound.
    fn own_bias(&self) -> Option<f64> {
        let FairnessConfig { derived, order, placements, tolerance, .. } = self.config;
        let is_self_check =
            derived.symmetric && !derived.solves && order == "lot" && placements.is_none();
        let gap = is_self_check.then(|| self.gap(Confidence::default()))?;
        let is_real = || self.gap(Confidence::default().among(SELF_CHECK_STRICTNESS)).low > 0.0;
        let verdict = Verdict::of(gap, *tolerance);
        (verdict == Verdict::Unfair || verdict != Verdict::Fair && is_real()).then_some(gap.high)
    }

    fn figures(&self, seating: Seating, confidence: Confidence) -> BoardResult {
        let (evidence, judged) = (self.evidence(), self.judge_gap(confidence));
        let (margin, confidence) = (evidence.margins()[0], self.at(confidence));
        let shares = |tallies: &[Tally]| {
            let shares = match self.is_sample {
                true => stats::pooled_shares(tallies, confidence),
                false => tallies[0].shares(confidence),
            };
            // A forfeit or a repeat can move one share half as far as a difference of two.
            shares.into_iter().map(|share| self.unless_exact(share).widened_fraction(margin / 2.0))
        };
        let share = |seats, turn, Interval { value: share, low, high }| SideShare {
            seats,
            turn,
            share,
            low,
            high,
        };
        let (sides, turns) = (self.each(|it| it.sides.whole()), self.each(|it| it.turns.clone()));
        let turn_gap = match self.is_sample {
            true => stats::pooled_gap(&turns, confidence),
            false => self.unless_exact(turns[0].gap(confidence)),
        };
        let sides = shares(&sides).zip(seating.sides).map(|(it, seats)| share(seats, None, it));
        BoardResult {
            placement: None,
            games: self.tallies.iter().map(Tallies::games).min().unwrap_or(0),
            sides: sides.collect(),
            turns: shares(&turns).zip(1..).map(|(it, at)| share(vec![], Some(at), it)).collect(),
            gap: self.gap(confidence),
            verdict: judged.conclusion,
            withheld: judged.withheld,
            turn_gap: turn_gap.widened_fraction(margin),
            turn_verdict: evidence.judge(turn_gap, self.config.tolerance, Verdict::of).conclusion,
            mean_moves: self.per_game(|it| it.moves.float()),
            tie_rate: self.per_game(|it| it.turns.tied_games().saturating_sub(it.unsolved) as f64),
            capitals: seating.capitals,
            grid: seating.grid,
        }
    }
}

impl FairnessConfig {
    fn games<'a>(&'a self, tallies: &'a [Tallies]) -> Games<'a> {
        Games { config: self, tallies, is_sample: self.placements.is_some() }
    }

    /// Whether a run that may stop early would stop at these tallies.
    pub fn is_decided(&self, tallies: &[Tallies]) -> bool {
        self.until_decided && self.games(tallies).judge_gap(Confidence::default()).is_final
    }

    /// Checks that tallies from a file are of these placements and sides.
    pub fn check(&self, tallies: &[Tallies]) -> Result<()> {
        let fits = |(Seating { sides, .. }, all): (&Seating, &Tallies)| {
            sides.len() > 1 && !sides.contains(&vec![]) && all.fit(sides.len(), self.explain)
        };
        let (count, seatings) = (self.placements.unwrap_or(1), &self.derived.seatings);
        let is_complete = count > 0 && (seatings.len(), tallies.len()) == (count, count);
        if !is_complete || !seatings.iter().zip(tallies).all(fits) {
            bail!(Syntax, "this result is damaged: its tallies do not match its sides");
        }
        Ok(())
    }

    /// Computes every figure, from one entry of tallies for each placement.
    pub fn result(mut self, tallies: Vec<Tallies>, extent: Extent) -> FairnessResult {
        self.derived.anytime |= extent.partial;
        let mut seatings = std::mem::take(&mut self.derived.seatings);
        let (games, usual) = (self.games(&tallies), Confidence::default());
        let mut by_placement = Vec::new();
        let whole = if games.is_sample {
            let most_sides = seatings.iter().map(|it| &it.sides).max_by_key(|sides| sides.len());
            let (sides, grid) = (most_sides.cloned().unwrap_or_default(), seatings[0].grid.take());
            for ((seating, tallies), number) in seatings.into_iter().zip(tallies.chunks(1)).zip(0..)
            {
                let one = Games { tallies, is_sample: false, ..games }.figures(seating, usual);
                by_placement.push(BoardResult { placement: Some(number), ..one });
            }
            games.figures(Seating { grid, capitals: Vec::new(), sides }, usual)
        } else {
            games.figures(seatings.remove(0), usual)
        };
        let is_open = |verdict| verdict == Verdict::Inconclusive && whole.withheld.is_none();
        let to_settle = |tally: &Tally, verdict| {
            (is_open(verdict) && !games.is_sample)
                .then(|| tally.games_to_settle(self.tolerance, usual.anytime(true)))?
        };
        let larger = self.sample_to_settle(&whole).filter(|_| is_open(whole.verdict));
        let (count_to_settle, games_each) = larger.unzip();
        let placements = self.placements.map(|count| {
            let [fair, unfair, inconclusive] =
                [Verdict::Fair, Verdict::Unfair, Verdict::Inconclusive]
                    .map(|verdict| by_placement.iter().filter(|one| one.verdict == verdict).count())
                    .map(|judged| rounded(judged as f64 / count as f64));
            let Interval { value: mean_gap, low, high } = whole.gap;
            Placements { count, mean_gap, low, high, fair, unfair, inconclusive, count_to_settle }
        });
        // With placements, the explanation is that of the most unequal one.
        let most_unequal = by_placement.iter().min_by(|a, b| b.gap.value.total_cmp(&a.gap.value));
        let explained = most_unequal.and_then(|one| one.placement);
        let events = tallies[explained.unwrap_or(0) as usize].events.as_ref();
        let distinct = tallies.iter().filter_map(|it| it.distinct.if_repeated(it.games()));
        FairnessResult {
            games_to_settle: games_each.or(to_settle(&tallies[0].sides.whole(), whole.verdict)),
            turn_games_to_settle: to_settle(&tallies[0].turns, whole.turn_verdict),
            distinct_games: distinct.min(),
            unsolved: self.derived.solves.then(|| games.sum(|it| it.unsolved)),
            forfeits: tallies.iter().map(|it| it.forfeits).sum(),
            explanation: events
                .map(|events| events.explain(explained, tallies.len(), games.at(usual))),
            whole,
            placements,
            by_placement,
            layout: self.layout,
            order: self.order,
            agent: self.agent,
            files: self.files,
            rules: self.rules,
            seed: self.seed,
            tolerance: self.tolerance,
            until_decided: self.until_decided,
            first_deal: self.first_deal,
            details: self.derived,
            partial: extent.partial,
            shard: extent.shard,
            version: extent.version,
            tallies,
        }
    }

    /// About the placements, and the games on each, that would settle the verdict on a sample.
    fn sample_to_settle(&self, whole: &BoardResult) -> Option<(u64, u64)> {
        let count = self.placements.filter(|&count| count > 1)? as u64;
        let Interval { value, low, high } = whole.gap;
        // Multiplying both games and placements by k divides the interval's width by the root of k.
        let margin = if value > self.tolerance { value - low } else { high - value };
        let excess = margin / (value - self.tolerance);
        let [count, games] =
            [count, whole.games].map(|it| (it as f64 * excess * excess).ceil() as u64);
        let is_noise = stats::is_noise(whole.games, whole.sides.len());
        (!is_noise && games.saturating_mul(count) <= limits::GAMES).then_some((count, games))
    }
}

impl BoardResult {
    fn seating(&self) -> Seating {
        let sides = self.sides.iter().map(|side| side.seats.clone()).collect();
        Seating { grid: self.grid.clone(), capitals: self.capitals.clone(), sides }
    }
}

impl FairnessResult {
    /// The gap at another error rate, such as one shared by many comparisons. It stays
    /// anytime-valid if the run was.
    pub fn gap_at(&self, confidence: Confidence) -> Interval {
        self.config().games(&self.tallies).gap(confidence)
    }

    /// All the shares, gaps and verdicts at another error rate, as in [`Self::gap_at`].
    pub fn at(&self, confidence: Confidence) -> BoardResult {
        self.config().games(&self.tallies).figures(self.seating(), confidence)
    }

    pub(in crate::experiment) fn config(&self) -> FairnessConfig {
        let mut derived = self.details.clone();
        derived.seatings = match self.placements {
            Some(_) => self.by_placement.iter().map(BoardResult::seating).collect(),
            None => vec![self.seating()],
        };
        derived.seatings.iter_mut().take(1).for_each(|first| first.grid.clone_from(&self.grid));
        // Files of 0.1.0 lack `no_moves` and `bias_by_lot`. What they withheld stays withheld.
        derived.no_moves |= self.withheld == Some(Withheld::NoMoves);
        derived.bias_by_lot.get_or_insert(f64::from(self.withheld == Some(Withheld::BiasedAgent)));
        FairnessConfig {
            layout: self.layout.clone(),
            seed: self.seed,
            order: self.order.clone(),
            agent: self.agent.clone(),
            files: self.files.clone(),
            rules: self.rules.clone(),
            placements: self.placements.map(|placements| placements.count),
            tolerance: self.tolerance,
            until_decided: self.until_decided,
            explain: self.explanation.is_some(),
            first_deal: self.first_deal.clone(),
            derived,
        }
    }

    /// Checks that a result from a file is consistent, and holds the games that it claims.
    pub(in crate::experiment) fn check(&self) -> Result<()> {
        self.config().check(&self.tallies)?;
        let expected = Shard::games(self.shard, self.details.games_asked, 1);
        let may_be_fewer = self.partial || self.until_decided;
        self.tallies
            .iter()
            .try_for_each(|it| check_held(it.games(), expected.clone(), may_be_fewer))
    }

    /// Adds the tallies of another shard. The figures are stale until they are recomputed.
    pub(in crate::experiment) fn add(&mut self, other: &Self) -> Result<()> {
        self.details.anytime |= other.details.anytime;
        self.tallies.iter_mut().zip(&other.tallies).try_for_each(|(sum, more)| sum.merge(more))
    }

    /// Computes the figures from checked tallies, as those of this shard or else of a whole run.
    pub(in crate::experiment) fn recompute(&mut self, shard: Option<Shard>) {
        if shard != self.shard {
            // The self-check is made again, on all the games.
            self.details.bias_by_lot = Some(0.0);
        }
        let extent = Extent { version: self.version.clone(), shard, partial: self.partial };
        *self = self.config().result(std::mem::take(&mut self.tallies), extent);
    }
}

/// Lets each failed self-check count against the other orders of its layout, rules and agent.
pub(in crate::experiment) fn share_self_checks(mut results: Vec<&mut FairnessResult>) {
    for at in 0..results.len() {
        let checked = results[at].config();
        let Some(bias) = checked.games(&results[at].tallies).own_bias() else { continue };
        for result in &mut results {
            let FairnessResult { layout, agent, rules, .. } = &**result;
            if (layout, agent, rules) == (&checked.layout, &checked.agent, &checked.rules) {
                result.details.bias_by_lot = Some(bias);
                result.recompute(result.shard);
            }
        }
    }
}
