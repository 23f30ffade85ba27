//! Playing the games of a plan.
//!
//! With K placements, the runner's game `n` is game `n / K` of placement `n % K`. A run that is
//! stopped, extended or cut into shards therefore treats all placements alike.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use super::plan::Table;
use super::{Plan, Tallies};
use crate::error::{Error, Result};
use crate::experiment::runner::{Job, Worker};
use crate::experiment::settings::FIRST_LOOK;
use crate::game::Policy;
use crate::lanes::Lanes;
use crate::stats::{Confidence, Verdict};

impl Job for Plan {
    /// By placement.
    type Tally = BTreeMap<usize, Tallies>;

    fn settings(&self) -> serde_json::Value {
        self.blank.settings()
    }

    fn games_asked(&self) -> u64 {
        self.blank.games_asked * self.grain()
    }

    fn grain(&self) -> u64 {
        self.tables.len() as u64
    }

    /// Vector lanes fill up and drain once for each placement.
    fn starts(&self) -> u64 {
        self.grain()
    }

    fn first_look(&self) -> Option<u64> {
        self.blank.until_decided.then_some(FIRST_LOOK)
    }

    fn is_decided(&self, tally: &Self::Tally) -> Result<bool> {
        let gap = self.blank.gap_of(tally.values(), Confidence::default());
        Ok(Verdict::of(gap, self.blank.tolerance) != Verdict::Inconclusive)
    }

    fn fits(&self, tally: &Self::Tally, games: Range<u64>) -> bool {
        let fits = |(placement, table): (usize, &Table)| {
            let before = |game: u64| game.saturating_sub(placement as u64).div_ceil(self.grain());
            let due = (table.game.sides(), before(games.end) - before(games.start));
            tally.get(&placement).map_or(due.1 == 0, |Tallies { sides, turns, .. }| {
                (sides.sides(), sides.games()) == due && (turns.sides(), turns.games()) == due
            })
        };
        tally.keys().all(|&placement| placement < self.tables.len())
            && self.tables.iter().enumerate().all(fits)
    }

    fn play(&self, batch: Range<u64>, tally: &mut Self::Tally, worker: &mut Worker) -> Result<()> {
        let count = self.grain();
        let (mut end, mut failure) = (batch.end, None);
        for first in batch.take(count as usize) {
            let placement = first % count;
            let games = first / count..end.saturating_sub(placement).div_ceil(count);
            let table = &self.tables[placement as usize];
            let mut tallies = Tallies::new(table.game.sides());
            let played = match self.policy {
                Some(policy) => play_by_policy(table, policy, games, &mut tallies),
                None => self.play_by_agents(table, games, &mut tallies, worker),
            };
            // A later placement may still fail in a game that comes before this one.
            if let Err((game, error)) = played {
                end = game * count + placement;
                failure = Some(error.context(self.name(placement, game)));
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
type Failure = (u64, Error);

/// Plays games of `random` or `greedy` inside the engine. A game allocates nothing.
fn play_by_policy(
    table: &Table,
    policy: Policy,
    games: Range<u64>,
    tallies: &mut Tallies,
) -> Result<(), Failure> {
    let is_long = games.end.saturating_sub(games.start) >= Lanes::FEWEST_GAMES;
    if is_long && let Some(lanes) = Lanes::new(&table.dealer, policy) {
        lanes.play(games, &mut |finish| tallies.count_finish(finish));
        return Ok(());
    }
    let (mut game, mut winners) = (table.game.clone(), Vec::new());
    for (number, keys) in games.clone().zip(table.dealer.keys(games.start)) {
        table.dealer.redeal(&keys, &mut game).map_err(|error| (number, error))?;
        game.play_out(policy, keys.play);
        winners.clear();
        game.each_winner(|side| winners.push(side));
        tallies.count(number, &game, &winners);
    }
    Ok(())
}

impl Plan {
    fn play_by_agents(
        &self,
        table: &Table,
        games: Range<u64>,
        tallies: &mut Tallies,
        worker: &mut Worker,
    ) -> Result<(), Failure> {
        let (mut game, mut history) = (table.game.clone(), Vec::new());
        for (number, keys) in games.clone().zip(table.dealer.keys(games.start)) {
            table.dealer.history().clone_into(&mut history);
            let (agent, forfeits) = (&self.agent, &mut tallies.forfeits);
            let winners = (table.dealer.redeal(&keys, &mut game))
                .and_then(|()| {
                    worker.play_every_side(agent, &mut game, &mut history, keys.play, forfeits)
                })
                .map_err(|error| (number, error))?;
            tallies.count(number, &game, &winners);
        }
        Ok(())
    }

    /// All that it takes to play a game again.
    fn name(&self, placement: u64, game: u64) -> String {
        let result = &self.blank;
        let placement = result.placements.map(|_| format!(", placement {placement}"));
        let (placement, seed) = (placement.unwrap_or_default(), result.seed);
        format!("{}, order {}, seed {seed}{placement}, game {game}", result.layout, result.order)
    }
}
