//! Playing the games of an arena.

use std::ops::Range;

use serde_json::json;

use super::ArenaResult;
use super::job::ArenaJob;
use super::tallies::{ArenaTallies, Block, RunningTallies};
use crate::error::Result;
use crate::experiment::clock::Clock;
use crate::experiment::entrant::games_at_once;
use crate::experiment::forfeits::winners_by_forfeit;
use crate::experiment::referee::{Players, Seated};
use crate::experiment::runner::{Job, JobSize, Worker};
use crate::play::Match;
use crate::record::Notes;
use crate::rng::{Rng, fingerprint};
use crate::setup::Deal;
use crate::stats::UNIT;

impl Job for ArenaJob {
    type Tally = RunningTallies;
    type Output = ArenaResult;

    fn size(&self) -> JobSize {
        self.settings.size(self.schedule.cycle(), 1)
    }

    fn games_at_once(&self) -> u64 {
        games_at_once(&self.entrants) as u64
    }

    fn cost(&self) -> (String, usize) {
        let specs: Vec<&str> = self.entrants.iter().map(|entrant| entrant.spec.as_str()).collect();
        (specs.join(" against "), self.scenario.dealer.cells())
    }

    fn result(&self, tally: &RunningTallies, partial: bool) -> Result<ArenaResult> {
        let tallies = tally.finished.clone().map_or(ArenaTallies::new(self.entrants.len()), Ok)?;
        Ok(self.result_of(tallies, &tally.clocks, partial))
    }

    fn is_tally_of(&self, tally: &RunningTallies, games: Range<u64>) -> bool {
        tally.is_tally_of(self.entrants.len(), games, self.schedule.block())
    }

    fn play(
        &self,
        games: Range<u64>,
        tally: &mut RunningTallies,
        worker: &mut Worker,
    ) -> Result<()> {
        let (block_size, agents) = (self.schedule.block(), self.entrants.len());
        let (mut clocks, mut dealt, mut block) = (vec![Clock::default(); agents], None, None);
        let start = |game: u64| {
            if game.is_multiple_of(block_size) {
                dealt = None;
            }
            let (deal, seating) = match &dealt {
                Some(dealt) => dealt,
                None => dealt.insert(self.deal(game / block_size)?),
            };
            let (deal, lineup) = self.game(game, deal, seating);
            Ok((Seated::new(Match::new(deal), lineup), seating.clone()))
        };
        let finish = |game: u64, live, seating: Vec<usize>| {
            let new_block = || Block::new(self.schedule.matchup(&seating), agents);
            let counted = block.get_or_insert_with(new_block);
            self.count(game, live, counted, &mut worker.saved_games)?;
            let is_last = (game + 1).is_multiple_of(block_size) || game + 1 == games.end;
            let complete = block.take_if(|_| is_last);
            complete.map_or(Ok(()), |block| tally.add_block(game / block_size, block, block_size))
        };
        let players = Players { entrants: &self.entrants, clocks: &mut clocks };
        let played = worker.referee.play(games.clone(), players, start, finish);
        tally.clocks = clocks;
        played.map_err(|(game, error)| error.context(self.scenario.locate(format!("game {game}"))))
    }

    fn add(&self, tally: &mut RunningTallies, more: RunningTallies) -> Result<()> {
        tally.merge(more, self.schedule.block())
    }
}

impl ArenaJob {
    /// A deal, and the agent of each side in its first game.
    pub(super) fn deal(&self, number: u64) -> Result<(Deal, Vec<usize>)> {
        let deal = self.scenario.dealer.deal(number)?;
        let mut rng = Rng::new(derived_key(&deal, u64::MAX));
        let seating = self.schedule.seating(number, deal.game().sides(), &mut rng)?;
        Ok((deal, seating))
    }

    /// The start of a game of that deal, and the agent of each side.
    ///
    /// Each game of a block has its own play key, or equal agents would repeat one game.
    pub(super) fn game(&self, game: u64, deal: &Deal, seating: &[usize]) -> (Deal, Vec<usize>) {
        let rotation = game % self.schedule.block();
        let start = deal.clone().with_play_key(derived_key(deal, rotation));
        (start, self.schedule.lineup(seating, rotation as usize))
    }

    pub(super) fn notes(&self, game: u64, lineup: &[usize]) -> Notes {
        Notes {
            layout: Some(self.scenario.layout.clone()),
            seed: Some(self.settings.seed),
            placement: None,
            game: Some(game),
            forfeit: None,
            agents: lineup.iter().map(|&agent| self.names[agent].clone()).collect(),
        }
    }

    /// Adds a game that has ended to its block, and to the saved games if there are any.
    fn count(
        &self,
        number: u64,
        live: Seated,
        block: &mut Block,
        saved_games: &mut Option<String>,
    ) -> Result<()> {
        let Seated { game: played, lineup, .. } = live;
        let (game, forfeits) = (played.position(), played.forfeits());
        let forfeiters: Vec<usize> =
            forfeits.iter().map(|forfeit| lineup[game.side(forfeit.seat)]).collect();
        let has_forfeited = |side: usize| forfeiters.contains(&lineup[side]);
        let winners =
            if game.is_over() { game.winners() } else { winners_by_forfeit(game, has_forfeited) };
        for (forfeit, &agent) in forfeits.iter().zip(&forfeiters) {
            block.events.forfeits[agent].count(forfeit.cause);
            block.events.isolated_forfeits += u64::from(self.entrants.len() > 2);
        }
        block.games += 1;
        block.events.moves += game.moves_played().into();
        block.events.ties += u64::from(winners.len() > 1);
        let share = UNIT / winners.len().max(1) as u64;
        for &side in &winners {
            if has_forfeited(side) {
                block.unclaimed += share.into();
            } else {
                block.won[lineup[side]] += share;
            }
        }

        let Some(lines) = saved_games else { return Ok(()) };
        let (mut record, played_on) = played.split_at_forfeit()?;
        let forfeit = record.notes_mut().forfeit.take();
        *record.notes_mut() = Notes { forfeit, ..self.notes(number, &lineup) };
        let mut shares = vec![0.0; lineup.len()];
        for &side in winners.iter().filter(|&&side| !has_forfeited(side)) {
            shares[side] = 1.0 / winners.len() as f64;
        }
        let mut line = json!(record);
        line["deal"] = json!(number / self.schedule.block());
        line["shares"] = json!(shares);
        if !played_on.is_empty() {
            line["played_on"] = played_on.iter().map(ToString::to_string).collect();
        }
        lines.extend([&line.to_string(), "\n"]);
        Ok(())
    }
}

/// A key of the deal's own for each `purpose`: a rotation, or `u64::MAX` for the seating.
fn derived_key(deal: &Deal, purpose: u64) -> u64 {
    fingerprint([deal.play_key(), purpose].into_iter().flat_map(u64::to_le_bytes))
}
