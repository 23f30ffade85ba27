//! Playing an arena's games, as one job or as a league.

use super::Arena;
use super::job::ArenaJob;
use super::league::League;
use super::result::ArenaResult;
use crate::error::Result;
use crate::experiment::Match;
use crate::record::Record;

impl Arena {
    /// Plays the games.
    ///
    /// # Errors
    /// If a setting, the lineup, the checkpoint or the league is invalid, a file cannot be written,
    /// or an agent fails in a way that is no forfeit. The error names the first such game.
    pub fn run(&self) -> Result<ArenaResult> {
        if let Some(folder) = &self.league {
            return League::new(self)?.run(folder, &self.settings.runner);
        }
        Ok(self.settings.runner.run(&[ArenaJob::new(self)?], self.log.as_deref())?.remove(0))
    }

    /// The start of game `game` of the run, from 0, and for each side the index of its agent
    /// among those added.
    ///
    /// # Errors
    /// If a setting or the lineup is invalid, or an agent cannot start.
    pub fn game(&self, game: u64) -> Result<(Match, Vec<usize>)> {
        let (job, game) = match self.league {
            Some(_) => League::new(self)?.find_game(game),
            None => (ArenaJob::new(self)?, game),
        };
        let (deal, seating) = job.deal(game / job.schedule.block())?;
        let (deal, lineup) = job.game(game, &deal, &seating);
        let mut start = Match::new(deal);
        *start.notes_mut() = job.notes(game, &lineup);
        // A league has its agents in an order of its own.
        let added = |agent: usize| {
            let factory = &job.entrants[agent].factory;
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
