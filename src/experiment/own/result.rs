//! How fair a game of your own is, as plain data.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::error::Result;
use crate::experiment::identity::Identity;
use crate::experiment::runner::JobResult;
use crate::experiment::settings::JobSettings;
use crate::experiment::shard::Shard;
use crate::experiment::stored::{self, ResultFile, check_games};
use crate::experiment::verdict::{Evidence, Judgement, Withheld};
use crate::stats::{Confidence, Interval, Tally, Verdict};

/// How fair a game of your own is.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OwnGameResult {
    format: u64,
    kind: String,
    /// The version of this crate that played the games.
    pub version: String,
    /// The seed.
    pub seed: u64,
    /// The game's name.
    pub name: String,
    /// The games played.
    pub games: u64,
    /// Each side's share.
    pub sides: Vec<Interval>,
    /// The largest share less the smallest.
    pub gap: Interval,
    /// The largest gap that is fair.
    pub tolerance: f64,
    /// The verdict on the gap.
    pub verdict: Verdict,
    /// Why the games can carry no verdict, if that is so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
    /// About how many games in all would settle an inconclusive verdict, if any number would. It
    /// is for a run with `until_decided`: only that keeps the error rate when games are added.
    pub games_to_settle: Option<u64>,
    /// The fraction of the games that no side won alone.
    pub tie_rate: f64,
    /// The games that the whole run was to play.
    pub games_asked: u64,
    /// Whether the run was free to stop early, so that its bounds are anytime-valid.
    pub until_decided: bool,
    /// Whether the run was stopped before its end.
    pub partial: bool,
    /// The part of a run that this is.
    pub shard: Option<Shard>,
    /// The counts behind the figures.
    pub tally: Tally,
    /// Whether more games would be of no use.
    #[serde(skip)]
    is_final: bool,
}

impl OwnGameResult {
    /// The result as JSON, which [`Results`](crate::experiment::Results) reads back.
    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    /// Computes every figure from a tally.
    pub(super) fn new(name: String, settings: JobSettings, tally: Tally, partial: bool) -> Self {
        let JobSettings { games, seed, tolerance, until_decided, shard } = settings;
        let confidence = Confidence::default().anytime(until_decided);
        let gap = tally.gap(confidence);
        let evidence =
            Evidence { games: tally.games(), all_ties: tally.is_all_ties(), ..Evidence::default() };
        let Judgement { conclusion: verdict, withheld, is_final } = evidence.judge(gap, tolerance);
        let needs_games = verdict == Verdict::Inconclusive && withheld.is_none();
        Self {
            format: stored::FORMAT,
            kind: "own_game".into(),
            version: stored::VERSION.into(),
            seed,
            name,
            games: tally.games(),
            sides: tally.shares(confidence),
            gap,
            tolerance,
            verdict,
            withheld,
            games_to_settle: needs_games
                .then(|| tally.games_to_settle(tolerance, confidence.anytime(true)))
                .flatten(),
            tie_rate: tally.tie_rate(),
            games_asked: games,
            until_decided,
            partial,
            shard,
            tally,
            is_final,
        }
    }
}

impl JobResult for OwnGameResult {
    fn identity(&self) -> Identity {
        Identity::of(
            self,
            json!({"kind": self.kind, "name": self.name, "sides": self.tally.sides()}),
        )
    }

    fn is_decided(&self) -> bool {
        self.is_final
    }
}

impl ResultFile for OwnGameResult {
    fn identities(&self) -> Vec<Identity> {
        vec![self.identity()]
    }

    fn status(&self) -> (&str, Option<Shard>, bool) {
        (&self.version, self.shard, self.partial)
    }

    fn withheld_count(&self) -> usize {
        self.withheld.iter().count()
    }

    fn check(&self) -> Result<()> {
        let expected = Shard::games(self.shard, self.games_asked, 1);
        check_games(self.tally.games(), expected, self.partial || self.until_decided)
    }

    fn merge(&mut self, others: &[&Self]) -> Result<()> {
        let Self { games_asked, seed, tolerance, until_decided, .. } = *self;
        let Self { name, version, mut tally, .. } = self.clone();
        others.iter().try_for_each(|other| tally.merge(&other.tally))?;
        let whole = JobSettings { games: games_asked, seed, tolerance, until_decided, shard: None };
        *self = Self { version, ..Self::new(name, whole, tally, self.partial) };
        Ok(())
    }
}
