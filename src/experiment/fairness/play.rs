//! Playing the games of a fairness job.
//!
//! With K placements, the runner's game `n` is game `n / K` of placement `n % K`. A run that is
//! stopped, extended or cut into shards therefore treats all placements alike.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::{Value, json};

use super::job::{FairnessJob, PlacementDealer};
use super::{FairnessResult, Tallies};
use crate::agents::Solver;
use crate::error::Result;
use crate::experiment::entrant::Entrant;
use crate::experiment::envelope::Extent;
use crate::experiment::forfeits::{self_play_winners, winners_by_forfeit};
use crate::experiment::options::FIRST_LOOK;
use crate::experiment::referee::{FailedGame, Players, Seated};
use crate::experiment::runner::{Job, JobSize, Worker};
use crate::game::{Game, Move, Policy};
use crate::lanes::Lanes;
use crate::play::Match;
use crate::rng::Rng;
use crate::stop;

impl Job for FairnessJob {
    /// By placement.
    type Tally = BTreeMap<usize, Tallies>;
    type Output = FairnessResult;

    fn config(&self) -> Value {
        json!(self.config)
    }

    fn entrants(&self) -> &[Entrant] {
        std::slice::from_ref(&self.agent)
    }

    fn size(&self) -> JobSize {
        let (grain, cells) = (self.placements.len() as u64, self.scenario.dealer.cells());
        let first_look = self.config.until_decided.then_some(FIRST_LOOK);
        JobSize { games: self.games() * grain, grain, first_look, kind: "fairness", cells }
    }

    /// Vector lanes fill up and drain once for each placement.
    fn startups(&self) -> u64 {
        self.placements.len() as u64
    }

    fn is_decided(&self, tally: &Self::Tally) -> Result<bool> {
        Ok(self.config.is_decided(&self.by_placement(tally)))
    }

    fn result(&self, tally: &Self::Tally, extent: Extent) -> Result<FairnessResult> {
        Ok(self.config.result(self.by_placement(tally), extent))
    }

    fn is_tally_of(&self, tally: &Self::Tally, games: Range<u64>) -> bool {
        let count = self.size().grain;
        let matches = |(placement, source): (usize, &PlacementDealer)| {
            let before = |game: u64| game.saturating_sub(placement as u64).div_ceil(count);
            let expected = (source.game.sides(), before(games.end) - before(games.start));
            tally.get(&placement).map_or(
                expected.1 == 0,
                |all @ Tallies { sides, turns, .. }| {
                    all.events_fit(self.config.explain)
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
        if let Some(solver) = &self.agent.solver {
            return batch.into_iter().try_for_each(|number| {
                let (placement, game) = (number % count, number / count);
                let solved = self.solve(solver, placement as usize, game, tally);
                solved.map_err(|error| error.context(self.locate(placement, game)))
            });
        }
        let Some(policy) = self.agent.policy else {
            let locate =
                |(game, error): FailedGame| error.context(self.locate(game % count, game / count));
            return self.play_by_agent(batch, tally, worker).map_err(locate);
        };
        let (mut end, mut failure) = (batch.end, None);
        for first in batch.take(count as usize) {
            let placement = first % count;
            let games = first / count..end.saturating_sub(placement).div_ceil(count);
            let source = &self.placements[placement as usize];
            let mut tallies = Tallies::new(&source.game, self.config.explain);
            let played = match self.config.explain || source.compares(games.start) {
                false => play_by_policy(source, policy, games, &mut tallies),
                true => step_by_policy(source, policy, games, &mut tallies),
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
                Entry::Occupied(tallies) => {
                    let tallies = tallies.into_mut();
                    tallies.merge(&more)?;
                    if let Some(last) = tallies.distinct.last_needed() {
                        let end = last.saturating_add(1);
                        self.placements[placement].compared_until.fetch_min(end, Relaxed);
                    }
                }
                Entry::Vacant(place) => drop(place.insert(more)),
            }
        }
        Ok(())
    }
}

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

/// As [`play_by_policy`], but a move at a time, so that each game's moves can be examined.
fn step_by_policy(
    source: &PlacementDealer,
    policy: Policy,
    games: Range<u64>,
    tallies: &mut Tallies,
) -> Result<(), FailedGame> {
    let (mut game, mut moves) = (source.game.clone(), Vec::new());
    for (number, keys) in games.clone().zip(source.dealer.keys(games.start)) {
        source.dealer.redeal(&keys, &mut game).map_err(|error| (number, error))?;
        let start = tallies.events.is_some().then(|| game.clone());
        moves.clear();
        while let Some(chosen) =
            game.policy_move(policy, Rng::for_move(keys.play, game.moves_played()).word())
        {
            stop::check().map_err(|error| (number, error))?;
            game.play_unchecked(chosen);
            moves.push(chosen);
        }
        source.count(tallies, number, Played { start, moves: &moves, end: &game }, &game.winners());
    }
    Ok(())
}

/// A finished game with its moves.
struct Played<'a> {
    /// Only in a run that explains.
    start: Option<Game>,
    moves: &'a [Move],
    end: &'a Game,
}

impl PlacementDealer {
    /// Whether game `number` is compared with the others, to find repeats.
    fn compares(&self, number: u64) -> bool {
        number < self.compared_until.load(Relaxed)
    }

    fn count(&self, tallies: &mut Tallies, number: u64, game: Played, winners: &[usize]) {
        if let Some((events, start)) = tallies.events.as_mut().zip(game.start) {
            events.count(start, game.moves, winners);
        }
        if self.compares(number) {
            tallies.distinct.count(number, game.end, game.moves, &[]);
        }
        tallies.count(number, game.end, winners);
    }
}

impl FairnessJob {
    /// The tallies of every placement, even of those without games.
    fn by_placement(&self, tally: &BTreeMap<usize, Tallies>) -> Vec<Tallies> {
        let tallies = |(index, placement): (usize, &PlacementDealer)| {
            let none = || Tallies::new(&placement.game, self.config.explain);
            tally.get(&index).cloned().unwrap_or_else(none)
        };
        self.placements.iter().enumerate().map(tallies).collect()
    }

    /// Counts a game by the proven winners of its deal. An unsolved deal counts as a tie.
    fn solve(
        &self,
        solver: &Solver,
        placement: usize,
        number: u64,
        tally: &mut BTreeMap<usize, Tallies>,
    ) -> Result<()> {
        let dealt = self.starts.as_ref().map_or(number, |starts| starts[number as usize]);
        let game = self.placements[placement].dealer.deal(dealt)?.game();
        let winners = solver.winners(&game)?;
        let tallies = tally.entry(placement).or_insert_with(|| Tallies::new(&game, false));
        tallies.unsolved += u64::from(winners.is_none());
        let sides_in = || winners_by_forfeit(&game, |_| false);
        tallies.count(number, &game, &winners.unwrap_or_else(sides_in));
        Ok(())
    }

    /// Plays the runner's games in their order, so that a batched agent gets all placements together.
    fn play_by_agent(
        &self,
        games: Range<u64>,
        tally: &mut BTreeMap<usize, Tallies>,
        worker: &mut Worker,
    ) -> Result<(), FailedGame> {
        let count = self.size().grain;
        let start = |number| {
            let dealer = &self.placements[(number % count) as usize].dealer;
            let game = Match::new(dealer.deal(number / count)?);
            let start = self.config.explain.then(|| game.position().clone());
            Ok((Seated::self_play(game), start))
        };
        let finish = |number, live: Seated, start| {
            let placement = (number % count) as usize;
            let source = &self.placements[placement];
            let tallies = tally
                .entry(placement)
                .or_insert_with(|| Tallies::new(&source.game, self.config.explain));
            let winners = self_play_winners(&live.game, &mut tallies.forfeits);
            let moves = &live.game.moves()[source.dealer.history().len()..];
            let played = Played { start, moves, end: live.game.position() };
            source.count(tallies, number / count, played, &winners);
            Ok(())
        };
        let players = Players { entrants: std::slice::from_ref(&self.agent), clocks: &mut [] };
        worker.referee.play(games, players, start, finish)
    }

    fn locate(&self, placement: u64, game: u64) -> String {
        self.scenario.locate(match self.scenario.dealer.has_placements() {
            true => format!("placement {placement}, game {game}"),
            false => format!("game {game}"),
        })
    }
}
