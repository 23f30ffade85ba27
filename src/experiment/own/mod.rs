//! The same runner and verdicts for a game with rules of your own.

mod result;

pub use result::OwnGameResult;

use std::fmt;
use std::ops::Range;

use super::runner::{Job, JobSize, Runner, Worker};
use super::settings::{FIRST_LOOK, JobSettings, RunSettings};
use crate::error::{Result, bail, guarded};
use crate::limits;
use crate::rng::{KeyStream, Rng};
use crate::stats::{Tally, default_tolerance};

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
    settings: RunSettings,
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
            settings: RunSettings::default(),
        }
    }

    /// The number of games; 100,000 by default.
    pub fn games(self, games: u64) -> Self {
        Self { settings: RunSettings { games: Some(games), ..self.settings }, ..self }
    }

    /// The seed that all chance comes from; 1 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { settings: RunSettings { seed, ..self.settings }, ..self }
    }

    /// The largest difference of shares that does not matter: by default 0.02, or with more than
    /// four sides 0.08 divided by their number.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { settings: RunSettings { tolerance: Some(tolerance), ..self.settings }, ..self }
    }

    /// Whether to stop as soon as the verdict is settled.
    /// The number of games becomes a cap, and the bounds become anytime-valid, which is wider.
    pub fn until_decided(self, until_decided: bool) -> Self {
        Self { settings: RunSettings { until_decided, ..self.settings }, ..self }
    }

    /// The number of threads; all cores by default. It does not change the result.
    pub fn threads(self, threads: usize) -> Self {
        Self {
            settings: RunSettings {
                runner: self.settings.runner.threads(threads),
                ..self.settings
            },
            ..self
        }
    }

    /// Threads, progress, stopping, a checkpoint and a shard. It replaces [`Self::threads`].
    ///
    /// # Errors
    /// If a setting or the checkpoint is invalid, or a game panics or returns invalid shares. The
    /// error names the first such game.
    pub fn runner(self, runner: Runner) -> Self {
        Self { settings: RunSettings { runner, ..self.settings }, ..self }
    }

    /// Plays the games.
    pub fn run(&self) -> Result<OwnGameResult> {
        if !(2..=limits::SEATS).contains(&self.sides) {
            bail!(Setting, "a game has from 2 to {} sides, not {}", limits::SEATS, self.sides);
        }
        let settings = self.settings.resolve(100_000, default_tolerance(self.sides))?;
        Ok(self.settings.runner.run(&[OwnGameJob { game: self, settings }], None)?.remove(0))
    }

    /// The generator that game `game`, from 0, is played with.
    pub fn generator(&self, game: u64) -> Rng {
        Rng::new(KeyStream::new(self.settings.seed, 0, game).draw().play)
    }
}

impl fmt::Debug for OwnGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnGame").field("name", &self.name).finish_non_exhaustive()
    }
}

struct OwnGameJob<'j, 'a> {
    game: &'j OwnGame<'a>,
    settings: JobSettings,
}

impl Job for OwnGameJob<'_, '_> {
    type Tally = Option<Tally>;
    type Output = OwnGameResult;

    fn size(&self) -> JobSize {
        self.settings.size(1, FIRST_LOOK)
    }

    fn result(&self, tally: &Self::Tally, partial: bool) -> Result<OwnGameResult> {
        let tally = tally.clone().unwrap_or_else(|| Tally::new(self.game.sides));
        Ok(OwnGameResult::new(self.game.name.clone(), self.settings, tally, partial))
    }

    fn is_tally_of(&self, tally: &Self::Tally, games: Range<u64>) -> bool {
        let expected = (self.game.sides, games.end - games.start);
        tally.as_ref().map_or(games.is_empty(), |tally| (tally.sides(), tally.games()) == expected)
    }

    fn play(&self, games: Range<u64>, tally: &mut Self::Tally, _: &mut Worker) -> Result<()> {
        let (OwnGame { sides, play, .. }, seed) = (self.game, self.settings.seed);
        let tally = tally.insert(Tally::new(*sides));
        for (game, keys) in games.clone().zip(KeyStream::new(seed, 0, games.start)) {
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
