//! The same runner and verdicts for a game with rules of your own.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::results::{Document, check_games};
use super::runner::{Job, Worker};
use super::settings::{self, FIRST_LOOK, common_settings};
use super::{Runner, Shard, stored};
use crate::error::{Result, bail, guarded};
use crate::limits;
use crate::rng::{KeyStream, Rng};
use crate::stats::{Confidence, Interval, Tally, Verdict, default_tolerance};

type Play<'a> = dyn Fn(&mut Rng, &mut Tally) -> Result<()> + Send + Sync + 'a;

/// Measures the fairness of any game that is a function from a generator to the sides' shares.
///
/// ```
/// use digit_kings::experiment::OwnGame;
/// use digit_kings::stats::Verdict;
///
/// // Two dice, and the first player wins a draw.
/// let dice = OwnGame::new("dice", 2, |rng| {
///     if rng.below(6) >= rng.below(6) { [1.0, 0.0] } else { [0.0, 1.0] }
/// });
/// assert_eq!(dice.games(10_000).run()?.verdict, Verdict::Unfair);
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[must_use]
pub struct OwnGame<'a> {
    name: String,
    sides: usize,
    play: Box<Play<'a>>,
    games: Option<u64>,
    seed: u64,
    tolerance: Option<f64>,
    until_decided: bool,
    runner: Runner,
}

impl<'a> OwnGame<'a> {
    /// A game that returns a share for each of `sides` sides: at least 0, and 1 in all.
    ///
    /// Checkpoints and shards can tell games apart only by `name`, so change it with the rules.
    pub fn new<S: AsRef<[f64]>>(
        name: impl Into<String>,
        sides: usize,
        play: impl Fn(&mut Rng) -> S + Send + Sync + 'a,
    ) -> Self {
        Self {
            name: name.into(),
            sides,
            play: Box::new(move |rng, tally| tally.add(play(rng).as_ref())),
            games: None,
            seed: 1,
            tolerance: None,
            until_decided: false,
            runner: Runner::new(),
        }
    }

    common_settings! {
        games: "The number of games; 100,000 by default.",
        until_decided: "Whether to stop as soon as the verdict is settled."
    }

    /// Plays the games. Invalid shares or a panic is an error that names the first such game.
    pub fn run(&self) -> Result<OwnGameResult> {
        if !(2..=limits::SEATS).contains(&self.sides) {
            bail!(Setting, "a game has from 2 to {} sides, not {}", limits::SEATS, self.sides);
        }
        let mut result = self.blank();
        settings::check(result.games_asked, result.tolerance)?;
        for counted in self.runner.run(&[Plan { game: self, blank: result.clone() }], None)? {
            result.partial = counted.partial;
            result.add(&counted.tally)?;
        }
        Ok(result)
    }

    /// The generator that game `game`, from 0, is played with.
    pub fn generator(&self, game: u64) -> Rng {
        Rng::new(KeyStream::new(self.seed, 0, game).draw().play)
    }

    fn blank(&self) -> OwnGameResult {
        let tally = Tally::new(self.sides);
        OwnGameResult {
            format: stored::FORMAT,
            kind: "own_game".into(),
            version: stored::VERSION.into(),
            seed: self.seed,
            name: self.name.clone(),
            games: 0,
            sides: Vec::new(),
            gap: tally.gap(Confidence::default()),
            tolerance: self.tolerance.unwrap_or(default_tolerance(self.sides)),
            verdict: Verdict::Inconclusive,
            games_to_settle: None,
            tie_rate: 0.0,
            games_asked: self.games.unwrap_or(100_000),
            until_decided: self.until_decided,
            partial: false,
            shard: self.runner.shard,
            tally,
        }
    }
}

impl fmt::Debug for OwnGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnGame").field("name", &self.name).finish_non_exhaustive()
    }
}

struct Plan<'p, 'a> {
    game: &'p OwnGame<'a>,
    blank: OwnGameResult,
}

impl Job for Plan<'_, '_> {
    type Tally = Option<Tally>;

    fn settings(&self) -> Value {
        self.blank.settings()
    }

    fn games_asked(&self) -> u64 {
        self.blank.games_asked
    }

    fn first_look(&self) -> Option<u64> {
        self.blank.until_decided.then_some(FIRST_LOOK)
    }

    fn is_decided(&self, tally: &Self::Tally) -> Result<bool> {
        let mut result = self.blank.clone();
        result.add(tally).map(|()| result.verdict != Verdict::Inconclusive)
    }

    fn fits(&self, tally: &Self::Tally, games: Range<u64>) -> bool {
        let due = (self.game.sides, games.end - games.start);
        tally.as_ref().map_or(games.is_empty(), |tally| (tally.sides(), tally.games()) == due)
    }

    fn play(&self, games: Range<u64>, tally: &mut Self::Tally, _: &mut Worker) -> Result<()> {
        let OwnGame { sides, seed, play, .. } = self.game;
        let tally = tally.insert(Tally::new(*sides));
        for (game, keys) in games.clone().zip(KeyStream::new(*seed, 0, games.start)) {
            guarded("the game", || play(&mut Rng::new(keys.play), tally))
                .flatten()
                .map_err(|error| error.context(format_args!("game {game}, seed {seed}")))?;
        }
        Ok(())
    }

    fn add(&self, tally: &mut Self::Tally, more: Self::Tally) -> Result<()> {
        let tally = tally.get_or_insert_with(|| Tally::new(self.game.sides));
        more.iter().try_for_each(|more| tally.merge(more))
    }
}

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
    /// The result as JSON, which [`Results`](super::Results) reads back.
    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    fn settings(&self) -> Value {
        json!({
            "kind": self.kind, "name": self.name, "sides": self.tally.sides(), "seed": self.seed,
            "tolerance": self.tolerance, "until_decided": self.until_decided,
        })
    }

    fn add<'t>(&mut self, tallies: impl IntoIterator<Item = &'t Tally>) -> Result<()> {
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
        json!({"run": self.settings(), "games": self.games_asked, "version": self.version})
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
