//! What all experiments are told alike, and the checks of it.

use crate::error::{Result, bail};
use crate::grid::Cell;
use crate::limits;
use crate::rng::fingerprint;
use crate::setup::Deal;

/// The builder methods for the fields `games`, `seed`, `tolerance`, `until_decided` and `runner`.
macro_rules! common_settings {
    (games: $games:literal, until_decided: $until_decided:literal) => {
        #[doc = $games]
        pub fn games(self, games: u64) -> Self {
            Self { games: Some(games), ..self }
        }

        /// The seed that all chance comes from; 1 by default.
        pub fn seed(self, seed: u64) -> Self {
            Self { seed, ..self }
        }

        /// The largest difference of shares that does not matter. The default is 0.02, or with
        /// more than four sides 0.08 divided by their number.
        pub fn tolerance(self, tolerance: f64) -> Self {
            Self { tolerance: Some(tolerance), ..self }
        }

        #[doc = $until_decided]
        ///
        /// The number of games becomes a cap, and all bounds are widened to allow for the looking.
        pub fn until_decided(self, until_decided: bool) -> Self {
            Self { until_decided, ..self }
        }

        /// The number of threads; all cores by default. It does not change the result.
        pub fn threads(self, threads: usize) -> Self {
            Self { runner: self.runner.threads(threads), ..self }
        }

        /// Threads, progress, stopping, a checkpoint and a shard. It replaces [`Self::threads`].
        pub fn runner(self, runner: $crate::experiment::Runner) -> Self {
            Self { runner, ..self }
        }
    };
}

pub(super) use common_settings;

/// No verdict is trusted to fewer games than this, so an early stop comes no sooner.
pub(super) const FIRST_LOOK: u64 = 100;

pub(super) const NOT_REPRODUCIBLE: &str =
    "an agent depends on the clock or on another program, so the same seed may give other figures";

pub(super) fn check(games: u64, tolerance: f64) -> Result<()> {
    if games == 0 {
        bail!(Setting, "games must be at least 1");
    }
    if games > limits::GAMES {
        bail!(Limit, "the games of a run are limited to {:e}", limits::GAMES);
    }
    if !(0.0..=1.0).contains(&tolerance) {
        bail!(Setting, "tolerance must be from 0 to 1, as in 0.02 or 2%, not {tolerance}");
    }
    Ok(())
}

/// Tells runs apart whose layouts have one name, such as a file before and after an edit.
pub(super) fn deal_fingerprint(deal: &Deal) -> String {
    let game = deal.game();
    let square = |&cell: &Cell| {
        let owner = game.owner(cell).map_or(0, |seat| seat.number());
        [cell.row(), cell.column(), game.value(cell).unwrap_or(0).into(), owner]
    };
    let squares = game.board().cells().iter().flat_map(square);
    let numbers = squares.chain(game.order().iter().map(|seat| seat.number()));
    let words = numbers.map(|number| number as u64).chain([game.moves_played(), deal.play_key()]);
    format!("{:016x}", fingerprint(words.flat_map(u64::to_le_bytes)))
}
