//! How fair a game of your own is, as plain data.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::OwnGame;
use crate::error::Result;
use crate::experiment::results::{Document, check_games};
use crate::experiment::{Shard, stored};
use crate::stats::{Confidence, Interval, Tally, Verdict, default_tolerance};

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
    /// About how many games in all would settle an inconclusive verdict, if any number would.
    pub games_to_settle: Option<u64>,
    /// The part of the games that no side won alone.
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
}

impl OwnGameResult {
    /// The result as JSON, which [`Results`](crate::experiment::Results) reads back.
    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    pub(super) fn blank(game: &OwnGame<'_>) -> Self {
        let tally = Tally::new(game.sides);
        Self {
            format: stored::FORMAT,
            kind: "own_game".into(),
            version: stored::VERSION.into(),
            seed: game.seed,
            name: game.name.clone(),
            games: 0,
            sides: Vec::new(),
            gap: tally.gap(Confidence::default()),
            tolerance: game.tolerance.unwrap_or(default_tolerance(game.sides)),
            verdict: Verdict::Inconclusive,
            games_to_settle: None,
            tie_rate: 0.0,
            games_asked: game.games.unwrap_or(100_000),
            until_decided: game.until_decided,
            partial: false,
            shard: game.runner.shard,
            tally,
        }
    }

    pub(super) fn settings(&self) -> Value {
        json!({
            "kind": self.kind, "name": self.name, "sides": self.tally.sides(), "seed": self.seed,
            "tolerance": self.tolerance, "until_decided": self.until_decided,
        })
    }

    pub(super) fn add<'t>(&mut self, tallies: impl IntoIterator<Item = &'t Tally>) -> Result<()> {
        tallies.into_iter().try_for_each(|more| self.tally.merge(more))?;
        let confidence = Confidence::default().anytime(self.until_decided);
        (self.games, self.tie_rate) = (self.tally.games(), self.tally.tie_rate());
        (self.sides, self.gap) = (self.tally.shares(confidence), self.tally.gap(confidence));
        self.verdict = Verdict::of(self.gap, self.tolerance);
        self.games_to_settle = (self.verdict == Verdict::Inconclusive)
            .then(|| self.tally.games_to_settle(self.tolerance, confidence))
            .flatten();
        Ok(())
    }
}

impl Document for OwnGameResult {
    fn identity(&self) -> Value {
        stored::identity(self.settings(), self.games_asked, &self.version)
    }

    fn shard(&self) -> Option<Shard> {
        self.shard
    }

    fn is_partial(&self) -> bool {
        self.partial
    }

    fn check(&self) -> Result<()> {
        let due = Shard::games(self.shard, self.games_asked, 1);
        check_games(self.tally.games(), due, self.partial || self.until_decided)
    }

    fn join(&mut self, others: &[Self]) -> Result<()> {
        self.shard = None;
        self.add(others.iter().map(|other| &other.tally))
    }
}
