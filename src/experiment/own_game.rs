//! The same runner and verdicts for a game with rules of your own.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::entrant::Entrant;
use super::envelope::{self, Envelope, Extent, check_held};
use super::options::{FIRST_LOOK, RunOptions, setters};
use super::runner::{Job, JobSize, Worker};
use super::verdict::{Evidence, Judgement};
use super::{Shard, Withheld};
use crate::error::{Result, bail, guarded};
use crate::limits;
use crate::rng::{KeyStream, Rng};
use crate::stats::{Confidence, Interval, Tally, Verdict, default_tolerance};

/// Plays one game and adds it to a tally.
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
    options: RunOptions,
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
            options: RunOptions::default(),
        }
    }

    /// The number of games; 100,000 by default.
    pub fn games(mut self, games: u64) -> Self {
        self.options.games = Some(games);
        self
    }

    setters!(seed, tolerance, until_decided, runner);

    /// Plays the games.
    ///
    /// # Errors
    /// If a setting or the checkpoint is invalid, or a game panics or returns invalid shares. The
    /// error names the first such game.
    pub fn run(&self) -> Result<OwnGameResult> {
        let (name, sides) = (self.name.clone(), self.sides);
        if !(2..=limits::SEATS).contains(&sides) {
            bail!(Setting, "a game has from 2 to {} sides, not {sides}", limits::SEATS);
        }
        let RunOptions { seed, until_decided, ref runner, .. } = self.options;
        let (games_asked, tolerance) = self.options.resolve(100_000, default_tolerance(sides))?;
        let derived = OwnGameDetails { games_asked };
        let config = OwnGameConfig { name, sides, seed, tolerance, until_decided, derived };
        Ok(runner.run(&[OwnGameJob { config, play: &*self.play }])?.remove(0))
    }

    /// The generator that game `game`, from 0, is played with.
    pub fn generator(&self, game: u64) -> Rng {
        Rng::new(KeyStream::new(self.options.seed, 0, game).draw().play)
    }
}

impl fmt::Debug for OwnGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnGame").field("name", &self.name).finish_non_exhaustive()
    }
}

/// The [configuration](Job::config) of an [`OwnGame`].
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename = "own_game")]
pub(super) struct OwnGameConfig {
    name: String,
    sides: usize,
    seed: u64,
    tolerance: f64,
    until_decided: bool,
    derived: OwnGameDetails,
}

#[derive(Serialize, Deserialize)]
struct OwnGameDetails {
    games_asked: u64,
}

struct OwnGameJob<'a> {
    config: OwnGameConfig,
    play: &'a Play<'a>,
}

impl Job for OwnGameJob<'_> {
    type Tally = Option<Tally>;
    type Output = OwnGameResult;

    fn config(&self) -> Value {
        json!(self.config)
    }

    fn entrants(&self) -> &[Entrant] {
        &[]
    }

    fn size(&self) -> JobSize {
        let first_look = self.config.until_decided.then_some(FIRST_LOOK);
        let games = self.config.derived.games_asked;
        JobSize { games, grain: 1, first_look, kind: "own_game", cells: 1 }
    }

    fn play(&self, games: Range<u64>, tally: &mut Self::Tally, _: &mut Worker) -> Result<()> {
        let OwnGameConfig { sides, seed, .. } = self.config;
        let tally = tally.insert(Tally::new(sides));
        for (game, keys) in games.clone().zip(KeyStream::new(seed, 0, games.start)) {
            guarded("the game", || (self.play)(&mut Rng::new(keys.play), tally))
                .flatten()
                .map_err(|error| error.context(format_args!("game {game}, seed {seed}")))?;
        }
        Ok(())
    }

    fn add(&self, tally: &mut Self::Tally, more: Self::Tally) -> Result<()> {
        tally.get_or_insert(self.config.or_empty(None)).merge(&self.config.or_empty(more))
    }

    fn is_tally_of(&self, tally: &Self::Tally, games: Range<u64>) -> bool {
        let tally = self.config.or_empty(tally.clone());
        (tally.sides(), tally.games()) == (self.config.sides, games.end - games.start)
    }

    fn is_decided(&self, tally: &Self::Tally) -> bool {
        tally.as_ref().is_some_and(|tally| self.config.is_decided(tally))
    }

    fn result(&self, tally: &Self::Tally, extent: Extent) -> Result<OwnGameResult> {
        Ok(self.config.result(self.config.or_empty(tally.clone()), extent))
    }
}

impl OwnGameConfig {
    pub fn or_empty(&self, tally: Option<Tally>) -> Tally {
        tally.unwrap_or_else(|| Tally::new(self.sides.clamp(2, limits::SEATS)))
    }

    fn judge(&self, tally: &Tally, confidence: Confidence) -> Judgement<Verdict> {
        let evidence =
            Evidence { games: tally.games(), all_ties: tally.is_all_ties(), ..Evidence::default() };
        evidence.judge(tally.gap(confidence), self.tolerance, Verdict::of)
    }

    /// Whether a run that may stop early would stop at this tally.
    pub fn is_decided(&self, tally: &Tally) -> bool {
        self.until_decided && self.judge(tally, Confidence::default().anytime(true)).is_final
    }

    pub fn result(&self, tally: Tally, extent: Extent) -> OwnGameResult {
        let confidence = Confidence::default().anytime(self.until_decided || extent.partial);
        let Judgement { conclusion: verdict, withheld, .. } = self.judge(&tally, confidence);
        let needs_games = verdict == Verdict::Inconclusive && withheld.is_none();
        let to_settle = || tally.games_to_settle(self.tolerance, confidence.anytime(true));
        OwnGameResult {
            envelope: Envelope::new("own_game"),
            version: extent.version,
            seed: self.seed,
            name: self.name.clone(),
            games: tally.games(),
            sides: tally.shares(confidence),
            gap: tally.gap(confidence),
            tolerance: self.tolerance,
            verdict,
            withheld,
            games_to_settle: needs_games.then(to_settle).flatten(),
            tie_rate: tally.tie_rate(),
            games_asked: self.derived.games_asked,
            until_decided: self.until_decided,
            partial: extent.partial,
            shard: extent.shard,
            tally,
        }
    }
}

/// How fair a game of your own is. Its fields mean what those of a
/// [`FairnessResult`](super::FairnessResult) do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OwnGameResult {
    #[serde(flatten)]
    envelope: Envelope,
    pub(crate) version: String,
    pub(crate) seed: u64,
    pub(crate) name: String,
    /// The games played.
    pub games: u64,
    /// Each side's share.
    pub sides: Vec<Interval>,
    /// The largest share less the smallest.
    pub gap: Interval,
    pub(crate) tolerance: f64,
    /// The verdict on the gap.
    pub verdict: Verdict,
    /// Why the games can carry no verdict, if that is so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
    pub(crate) games_to_settle: Option<u64>,
    pub(crate) tie_rate: f64,
    games_asked: u64,
    pub(crate) until_decided: bool,
    /// Whether the run was stopped before its end.
    pub partial: bool,
    pub(crate) shard: Option<Shard>,
    /// The counts behind the figures.
    pub tally: Tally,
}

impl OwnGameResult {
    /// The result as JSON, which `Results` reads back.
    pub fn to_json(&self) -> String {
        envelope::to_json(self)
    }

    pub(super) fn config(&self) -> OwnGameConfig {
        let Self { seed, tolerance, until_decided, games_asked, .. } = *self;
        let (name, sides) = (self.name.clone(), self.tally.sides());
        let derived = OwnGameDetails { games_asked };
        OwnGameConfig { name, sides, seed, tolerance, until_decided, derived }
    }

    /// Checks that a result from a file holds the games that it claims.
    pub(super) fn check(&self) -> Result<()> {
        let expected = Shard::games(self.shard, self.games_asked, 1);
        check_held(self.tally.games(), expected, self.partial || self.until_decided)
    }

    /// Computes the figures from a checked tally, as those of this shard or else of a whole run.
    pub(super) fn recompute(&mut self, shard: Option<Shard>) {
        let extent = Extent { version: self.version.clone(), shard, partial: self.partial };
        *self = self.config().result(self.tally.clone(), extent);
    }
}
