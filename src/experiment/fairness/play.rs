//! Playing the games of a fairness job.
//!
//! With K placements, the runner's game `n` is game `n / K` of placement `n % K`. A run that is
//! stopped, extended or cut into shards therefore treats all placements alike.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::{Value, json};

use super::explanation::Events;
use super::job::{FairnessJob, PlacementDealer};
use super::{FairnessResult, Tallies};
use crate::agents::Solver;
use crate::error::Result;
use crate::experiment::character::Aspect;
use crate::experiment::entrant::Entrant;
use crate::experiment::envelope::Extent;
use crate::experiment::forfeits::{self_play_winners, winners_by_forfeit};
use crate::experiment::options::FIRST_LOOK;
use crate::experiment::referee::{FailedGame, Players, Seated};
use crate::experiment::runner::{Job, JobSize, Worker};
use crate::game::{Game, Move, Policy};
use crate::lanes::Lanes;
use crate::rng::Rng;
use crate::setup::Deal;
use crate::stop;

/// The games of each placement from which a run that explains takes the aspects that are slow to
/// measure: skill and kingmakers.
const SLOW_GAMES: u64 = 4_000;

type ByPlacement = BTreeMap<usize, Tallies>;

impl Job for FairnessJob {
    type Tally = ByPlacement;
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

    fn is_decided(&self, tally: &Self::Tally) -> bool {
        self.config.is_decided(&self.by_placement(tally))
    }

    fn result(&self, tally: &Self::Tally, extent: Extent) -> Result<FairnessResult> {
        Ok(self.config.clone().result(self.by_placement(tally), extent))
    }

    fn is_tally_of(&self, tally: &Self::Tally, games: Range<u64>) -> bool {
        let count = self.size().grain;
        let matches = |(placement, source): (usize, &PlacementDealer)| {
            let before = |game: u64| game.saturating_sub(placement as u64).div_ceil(count);
            let found = tally.get(&placement);
            found.map_or(0, Tallies::games) == before(games.end) - before(games.start)
                && found.is_none_or(|it| it.fit(source.game.sides(), self.config.explain))
        };
        tally.keys().all(|&placement| placement < self.placements.len())
            && self.placements.iter().enumerate().all(matches)
    }

    fn play(&self, batch: Range<u64>, tally: &mut Self::Tally, worker: &mut Worker) -> Result<()> {
        let count = self.size().grain;
        let locate = |(number, error): FailedGame| {
            let (placement, game) = (number % count, number / count);
            error.context(self.scenario.locate(match self.config.placements {
                Some(_) => format!("placement {placement}, game {game}"),
                None => format!("game {game}"),
            }))
        };
        // If a game against a worse player fails, an earlier deal may still fail first.
        let mismatched = self.play_mismatched(batch.clone(), tally, worker);
        let games = batch.start..mismatched.as_ref().err().map_or(batch.end, |&(number, _)| number);
        let played = match (&self.agent.solver, self.agent.policy) {
            (Some(solver), _) => games.into_iter().try_for_each(|number| {
                self.solve(solver, number, tally).map_err(|error| (number, error))
            }),
            (None, Some(policy)) => self.play_in_engine(policy, games, tally),
            (None, None) => self.play_by_agent(games, tally, worker),
        };
        played.and(mismatched).map_err(locate)
    }

    fn add(&self, tally: &mut Self::Tally, more: Self::Tally) -> Result<()> {
        for (placement, more) in more {
            let (source, tallies) = self.placement_of(placement as u64, tally);
            tallies.merge(&more)?;
            if let Some(last) = tallies.distinct.last_needed() {
                source.compared_until.fetch_min(last.saturating_add(1), Relaxed);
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
        let examined = source.examine(tallies, number, start, &moves, &game, &game.winners());
        examined.map_err(|error| (number, error))?;
    }
    Ok(())
}

impl PlacementDealer {
    /// Whether game `number` is compared with the others, to find repeats.
    fn compares(&self, number: u64) -> bool {
        number < self.compared_until.load(Relaxed)
    }

    /// Counts a game whose moves are known. Only a run that explains has kept its `start`.
    fn examine(
        &self,
        tallies: &mut Tallies,
        number: u64,
        start: Option<Game>,
        moves: &[Move],
        end: &Game,
        winners: &[usize],
    ) -> Result<()> {
        if let Some((events, start)) = tallies.events.as_mut().zip(start) {
            events.character.count(&start, moves, winners, number < SLOW_GAMES)?;
            events.count(start, moves, winners);
        }
        if self.compares(number) {
            tallies.distinct.count(number, end, moves, &[]);
        }
        tallies.count(number, end, winners);
        Ok(())
    }
}

impl FairnessJob {
    /// The placement of one of the runner's games, and its tallies.
    fn placement_of<'t>(
        &self,
        number: u64,
        tally: &'t mut ByPlacement,
    ) -> (&PlacementDealer, &'t mut Tallies) {
        let at = (number % self.placements.len() as u64) as usize;
        let source @ PlacementDealer { game, .. } = &self.placements[at];
        let none = || Tallies::new(game.sides(), self.config.explain.then(|| Events::new(game)));
        (source, tally.entry(at).or_insert_with(none))
    }

    /// The deal of one of the runner's games.
    fn deal(&self, number: u64) -> Result<Deal> {
        let count = self.placements.len() as u64;
        self.placements[(number % count) as usize].dealer.deal(number / count)
    }

    /// The tallies of every placement, even of those without games.
    fn by_placement(&self, tally: &ByPlacement) -> Vec<Tallies> {
        let mut tally = tally.clone();
        (0..self.size().grain).for_each(|placement| _ = self.placement_of(placement, &mut tally));
        tally.into_values().collect()
    }

    /// Counts a game by the proven winners of its deal. An unsolved deal counts as a tie.
    fn solve(&self, solver: &Solver, number: u64, tally: &mut ByPlacement) -> Result<()> {
        let (source, tallies) = self.placement_of(number, tally);
        let number = number / self.size().grain;
        let dealt = self.starts.as_ref().map_or(number, |starts| starts[number as usize]);
        let game = source.dealer.deal(dealt)?.game();
        let winners = solver.winners(&game)?;
        tallies.unsolved += u64::from(winners.is_none());
        let sides_in = || winners_by_forfeit(&game, |_| false);
        tallies.count(number, &game, &winners.unwrap_or_else(sides_in));
        Ok(())
    }

    /// In a run that explains, plays these deals with one better player, to see whether skill tells.
    fn play_mismatched(
        &self,
        games: Range<u64>,
        tally: &mut ByPlacement,
        worker: &mut Worker,
    ) -> Result<(), FailedGame> {
        let (Some(mismatch), count) = (&self.mismatch, self.size().grain) else { return Ok(()) };
        let games = games.start..games.end.min(SLOW_GAMES * count);
        let note = |number, won: bool| {
            if let Some(events) = &mut self.placement_of(number, tally).1.events {
                events.character.add(Aspect::Skill, &[won.into()]);
            }
        };
        mismatch.play(games, &mut worker.referee, |number| self.deal(number), note)
    }

    /// Plays the runner's games of `random` or `greedy`, one placement after another.
    fn play_in_engine(
        &self,
        policy: Policy,
        batch: Range<u64>,
        tally: &mut ByPlacement,
    ) -> Result<(), FailedGame> {
        let (count, mut end, mut outcome) = (self.size().grain, batch.end, Ok(()));
        for first in batch.take(count as usize) {
            let (source, tallies) = self.placement_of(first, tally);
            let games = first / count..end.saturating_sub(first % count).div_ceil(count);
            let played = match self.config.explain || source.compares(games.start) {
                false => play_by_policy(source, policy, games, tallies),
                true => step_by_policy(source, policy, games, tallies),
            };
            // A later placement may still fail in a game that comes before this one.
            if let Err((game, error)) = played {
                end = game * count + first % count;
                outcome = Err((end, error));
            }
        }
        outcome
    }

    /// Plays the runner's games in their order, so that a batched agent gets all placements together.
    fn play_by_agent(
        &self,
        games: Range<u64>,
        tally: &mut ByPlacement,
        worker: &mut Worker,
    ) -> Result<(), FailedGame> {
        let count = self.size().grain;
        let start = |number| self.deal(number).map(Seated::self_play);
        let finish = |number, Seated { game, .. }| {
            let start = if self.config.explain { Some(self.deal(number)?.game()) } else { None };
            let (source, tallies) = self.placement_of(number, tally);
            let winners = self_play_winners(&game, &mut tallies.forfeits);
            let moves = &game.moves()[source.dealer.history().len()..];
            source.examine(tallies, number / count, start, moves, game.position(), &winners)
        };
        let players = Players { entrants: self.entrants(), clocks: &mut [] };
        worker.referee.play(games, players, start, finish)
    }
}
