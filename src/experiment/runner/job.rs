//! The one trait of experiments.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Result;
use crate::experiment::entrant::Entrant;
use crate::experiment::envelope::Extent;
use crate::experiment::referee::Referee;

/// Numbered games, each of which depends only on the job and its number.
///
/// An experiment is a builder that turns its settings into jobs. The runner does the rest: threads,
/// progress, stopping early, checkpoints and shards. `own_game.rs` is the shortest example.
pub(in crate::experiment) trait Job: Sync {
    /// Integer counts, which add up exactly. The default is the tally of no games.
    type Tally: Clone + Default + Send + Serialize + DeserializeOwned;
    /// The figures, which are a function of the configuration and a tally.
    type Output;

    /// The configuration: a JSON object with the job's `kind`, and everything that its games and
    /// figures depend on. It is the job's identity, so a checkpoint with another one is refused.
    ///
    /// What a result merely shows goes under the key `derived`, which is stored but not compared.
    /// So does `games_asked`, since a checkpoint can be extended.
    fn config(&self) -> Value;

    /// The agents that play.
    fn entrants(&self) -> &[Entrant];

    /// How many games there are, and where they may be cut.
    fn size(&self) -> JobSize;

    /// How often [`Self::play`] pays a start-up cost. Batches are made longer in proportion.
    fn startups(&self) -> u64 {
        1
    }

    /// Plays some games into an empty tally. It fails with the error of the first game that fails.
    fn play(&self, games: Range<u64>, tally: &mut Self::Tally, worker: &mut Worker) -> Result<()>;

    /// Adds the tally of the games that come next.
    fn add(&self, tally: &mut Self::Tally, more: Self::Tally) -> Result<()>;

    /// Whether a tally from a checkpoint could be that of these games.
    fn is_tally_of(&self, tally: &Self::Tally, games: Range<u64>) -> bool;

    /// Whether more games would be of no use. It is asked at each [look](JobSize::looks).
    fn is_decided(&self, _tally: &Self::Tally) -> bool {
        false
    }

    /// Computes the figures of a tally.
    fn result(&self, tally: &Self::Tally, extent: Extent) -> Result<Self::Output>;
}

#[derive(Clone, Copy)]
pub(in crate::experiment) struct JobSize {
    /// The games asked for, a multiple of the grain.
    pub games: u64,
    /// The fewest games that make a balanced result. Shards and looks fall on its multiples.
    pub grain: u64,
    /// The grains before the first look. `None` plays all the games.
    pub first_look: Option<u64>,
    /// For estimating time: games of one `kind` and with the same agents are taken to cost in
    /// proportion to the `cells` of their boards.
    pub kind: &'static str,
    pub cells: usize,
}

impl JobSize {
    /// The game counts at which the runner asks whether to stop, each an eighth above the last.
    ///
    /// They depend neither on threads nor on the games asked for, so every run stops at the same one.
    pub fn looks(self) -> impl Iterator<Item = u64> {
        std::iter::successors(self.first_look, |&grains| grains.checked_add(grains.div_ceil(8)))
            .map_while(move |grains| grains.checked_mul(self.grain))
    }
}

/// The games of a job that have been counted, and their tally. A checkpoint stores one for each job.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::experiment) struct Counted<T> {
    pub games: Range<u64>,
    pub tally: T,
}

/// What a worker thread lends to the batch that it plays.
pub(in crate::experiment) struct Worker<'a> {
    pub referee: Referee<'a>,
    /// If games are being saved, a job appends those of the batch here as JSON Lines.
    pub saved_games: Option<String>,
}
