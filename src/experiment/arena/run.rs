//! Playing an arena's games: as one job, with saved games, or as a league.

use super::{Arena, ArenaJob, ArenaResult};
use crate::error::Result;
#[cfg(feature = "files")]
use crate::experiment::files::{League, run_saving_games};
use crate::experiment::runner::Job;
use crate::play::Match;
use crate::record::Record;

impl Arena {
    /// Plays the games.
    ///
    /// # Errors
    /// If a setting, the lineup, the checkpoint or the league is invalid, a file cannot be written,
    /// or an agent fails in a way that is no forfeit. The error names the first such game.
    pub fn run(&self) -> Result<ArenaResult> {
        let runner = &self.options.runner;
        match (&self.league, &self.games_file) {
            #[cfg(feature = "files")]
            (Some(folder), _) => League::new(self)?.run(folder, runner),
            #[cfg(feature = "files")]
            (_, Some(path)) => run_saving_games(runner, ArenaJob::new(self)?, path),
            _ => Ok(runner.run(&[ArenaJob::new(self)?])?.remove(0)),
        }
    }

    /// The start of game `game` of the run, from 0, and for each side the index of its agent
    /// among those added.
    ///
    /// # Errors
    /// If a setting or the lineup is invalid, or an agent cannot start.
    pub fn game(&self, game: u64) -> Result<(Match, Vec<usize>)> {
        let (job, game) = match self.league {
            #[cfg(feature = "files")]
            Some(_) => League::new(self)?.find_game(game),
            _ => (ArenaJob::new(self)?, game),
        };
        let (deal, seating) = job.deal(game / job.schedule.block())?;
        let (mut start, lineup) = job.game(game, &deal, &seating);
        *start.notes_mut() = job.notes(game, &lineup);
        // A league has its agents in an order of its own.
        let added = |agent: usize| {
            let factory = &job.entrants()[agent].factory;
            self.agents.iter().position(|entry| entry.factory == *factory).unwrap_or(agent)
        };
        Ok((start, lineup.into_iter().map(added).collect()))
    }

    /// Plays [one game](Self::game) of the run alone.
    ///
    /// # Errors
    /// As [`Self::game`], or if an agent fails in a way that is no forfeit.
    pub fn replay(&self, game: u64) -> Result<Record> {
        let (start, lineup) = self.game(game)?;
        let agents = lineup.iter().map(|&agent| self.agents[agent].factory.spawn());
        start.finish(&mut agents.collect::<Result<Vec<_>>>()?)
    }
}
