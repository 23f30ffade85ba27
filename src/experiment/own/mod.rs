//! The same runner and verdicts for a game with rules of your own.

mod result;

pub use result::OwnGameResult;

use std::fmt;
use std::ops::Range;

use serde_json::Value;

use super::Runner;
use super::runner::{Job, Worker};
use super::settings::{self, FIRST_LOOK, common_settings};
use crate::error::{Result, bail, guarded};
use crate::limits;
use crate::rng::{KeyStream, Rng};
use crate::stats::{Tally, Verdict};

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
        let mut result = OwnGameResult::blank(self);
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
