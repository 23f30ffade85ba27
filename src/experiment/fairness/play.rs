//! Playing the games of a fairness job.
//!
//! With K placements, the runner's game `n` is game `n / K` of placement `n % K`. A run that is
//! stopped, extended or cut into shards therefore treats all placements alike.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use super::job::{FairnessJob, PlacementDealer};
use super::{FairnessResult, Tallies};
use crate::error::{Error, Result};
use crate::experiment::runner::{Job, JobSize, Worker};
use crate::experiment::settings::FIRST_LOOK;
use crate::game::{Game, Move, Policy};
use crate::lanes::Lanes;
use crate::rng::Rng;
use crate::stop;

impl Job for FairnessJob {
    /// By placement.
    type Tally = BTreeMap<usize, Tallies>;
    type Output = FairnessResult;

    fn size(&self) -> JobSize {
        let count = self.placements.len() as u64;
        JobSize { games: self.settings.games * count, ..self.settings.size(count, FIRST_LOOK) }
    }

    /// Vector lanes fill up and drain once for each placement.
    fn startups(&self) -> u64 {
        self.placements.len() as u64
    }

    fn cost(&self) -> (String, usize) {
        (self.agent.spec.clone(), self.scenario.dealer.cells())
    }

    fn result(&self, tally: &Self::Tally, partial: bool) -> Result<FairnessResult> {
        let tallies = |(index, placement): (usize, &PlacementDealer)| {
            tally
                .get(&index)
                .cloned()
                .unwrap_or_else(|| Tallies::new(&placement.game, self.explain))
        };
        Ok(self.result_of(self.placements.iter().enumerate().map(tallies).collect(), partial))
    }

    fn is_tally_of(&self, tally: &Self::Tally, games: Range<u64>) -> bool {
        let count = self.size().grain;
        let matches = |(placement, source): (usize, &PlacementDealer)| {
            let before = |game: u64| game.saturating_sub(placement as u64).div_ceil(count);
            let expected = (source.game.sides(), before(games.end) - before(games.start));
            tally.get(&placement).map_or(
                expected.1 == 0,
                |all @ Tallies { sides, turns, .. }| {
                    all.events_fit(self.explain)
                        && (sides.sides(), sides.games()) == expected
                        && (turns.sides(), turns.games()) == expected
                },
            )
        };
        tally.keys().all(|&placement| placement < self.placements.len())
            && self.placements.iter().enumerate().all(matches)
    }

    fn play(&self, batch: Range<u64>, tally: &mut Self::Tally, worker: &mut Worker) -> Result<()> {
        let count = self.size().grain;
        let (mut end, mut failure) = (batch.end, None);
        for first in batch.take(count as usize) {
            let placement = first % count;
            let games = first / count..end.saturating_sub(placement).div_ceil(count);
            let source = &self.placements[placement as usize];
            let mut tallies = Tallies::new(&source.game, self.explain);
            let played = match self.agent.policy {
                Some(policy) if !self.explain => {
                    play_by_policy(source, policy, games, &mut tallies)
                }
                _ => self.play_move_by_move(source, games, &mut tallies, worker),
            };
            // A later placement may still fail in a game that comes before this one.
            if let Err((game, error)) = played {
                end = game * count + placement;
                failure = Some(error.context(self.locate(placement, game)));
            }
            tally.insert(placement as usize, tallies);
        }
        failure.map_or(Ok(()), Err)
    }

    fn add(&self, tally: &mut Self::Tally, more: Self::Tally) -> Result<()> {
        for (placement, more) in more {
            match tally.entry(placement) {
                Entry::Occupied(tallies) => tallies.into_mut().merge(&more)?,
                Entry::Vacant(place) => drop(place.insert(more)),
            }
        }
        Ok(())
    }
}

/// The number of a game that failed, and why.
type FailedGame = (u64, Error);

/// Plays games of `random` or `greedy` inside the engine. A game allocates nothing.
fn play_by_policy(
    source: &PlacementDealer,
    policy: Policy,
    games: Range<u64>,
    tallies: &mut Tallies,
) -> Result<(), FailedGame> {
    let is_long = games.end.saturating_sub(games.start) >= Lanes::FEWEST_GAMES;
    if is_long && let Some(lanes) = Lanes::new(&source.dealer, policy) {
        lanes.play(games, &mut |outcome| tallies.count_lane(outcome));
        return Ok(());
    }
    let (mut game, mut winners) = (source.game.clone(), Vec::new());
    for (number, keys) in games.clone().zip(source.dealer.keys(games.start)) {
        source.dealer.redeal(&keys, &mut game).map_err(|error| (number, error))?;
        game.playout_with_key(policy, keys.play);
        if !game.is_over() {
            return Err((number, stop::interrupted()));
        }
        winners.clear();
        game.each_winner(|side| winners.push(side));
        tallies.count(number, &game, &winners);
    }
    Ok(())
}

/// As a playout with this key, but it appends the moves to `history`. It returns the winners.
fn logged_playout(
    game: &mut Game,
    policy: Policy,
    key: u64,
    history: &mut Vec<Move>,
) -> Result<Vec<usize>> {
    while let Some(chosen) =
        game.policy_move(policy, Rng::for_move(key, game.moves_played()).word())
    {
        if stop::is_requested() {
            return Err(stop::interrupted());
        }
        game.play(chosen).map(|()| history.push(chosen))?;
    }
    Ok(game.winners())
}

impl FairnessJob {
    fn play_move_by_move(
        &self,
        source: &PlacementDealer,
        games: Range<u64>,
        tallies: &mut Tallies,
        worker: &mut Worker,
    ) -> Result<(), FailedGame> {
        let (mut game, mut history) = (source.game.clone(), Vec::new());
        for (number, keys) in games.clone().zip(source.dealer.keys(games.start)) {
            source.dealer.history().clone_into(&mut history);
            source.dealer.redeal(&keys, &mut game).map_err(|error| (number, error))?;
            let (start, known) = (self.explain.then(|| game.clone()), history.len());
            let (agent, forfeits) = (&self.agent, &mut tallies.forfeits);
            let winners = match agent.policy {
                Some(policy) => logged_playout(&mut game, policy, keys.play, &mut history),
                None => {
                    worker.referee.self_play(agent, &mut game, &mut history, keys.play, forfeits)
                }
            };
            let winners = winners.map_err(|error| (number, error))?;
            if let Some((events, start)) = tallies.events.as_mut().zip(start) {
                events.count(start, &history[known..], &winners);
            }
            tallies.count(number, &game, &winners);
        }
        Ok(())
    }

    fn locate(&self, placement: u64, game: u64) -> String {
        self.scenario.locate(match self.scenario.dealer.has_placements() {
            true => format!("placement {placement}, game {game}"),
            false => format!("game {game}"),
        })
    }
}
