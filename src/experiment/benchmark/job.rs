//! The games of the benchmark's three parts, and what the agent scores in each.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::defence::Defence;
use super::suite::{BENCHMARK_VERSION, SUITE, SolvedPosition, dealer};
use crate::agents::Spec;
use crate::error::Result;
use crate::experiment::Forfeits;
use crate::experiment::clock::Clock;
use crate::experiment::entrant::{Entrant, SharedFactory};
use crate::experiment::envelope::Extent;
use crate::experiment::referee::{Players, Seated};
use crate::experiment::runner::{Job, JobSize, Worker};
use crate::play::Match;
use crate::rng::Rng;
use crate::setup::Dealer;

/// Agents whose moves never change. Each deal has three of them.
const POOL: [&str; 4] = ["greedy", "flat:sims=20", "flat:sims=100", "uct:sims=300"];
const POOL_DEALS: u64 = 1_500;
/// The score of a win, which any number of winners can share.
pub(super) const WIN: u32 = 12;
/// The index of the rated agent among a job's entrants.
const RATED: usize = 0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    /// A game is one move in a position of the suite.
    Accuracy,
    /// A game is a duel from such a position to its end.
    Conversion,
    /// Each deal is played four times, with the agent in each seat.
    Pool,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Accuracy, Self::Conversion, Self::Pool];

    pub fn name(self) -> &'static str {
        ["accuracy", "conversion", "pool"][self as usize]
    }

    pub fn games(self) -> u64 {
        if self == Self::Pool { 4 * POOL_DEALS } else { SUITE.len() as u64 }
    }

    /// The number of a game's deal. The games of one deal follow each other.
    pub(super) fn deal(self, game: u64) -> u64 {
        self.position(game).map_or(game / 4, |position| position.deal)
    }

    fn position(self, game: u64) -> Option<&'static SolvedPosition> {
        (self != Self::Pool).then(|| &SUITE[game as usize])
    }
}

/// What the agent has done in the first so many games of a part.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::experiment) struct Scores {
    /// A hexadecimal digit for each game, from 0 to [`WIN`].
    pub scores: String,
    pub forfeits: Forfeits,
    pub clock: Clock,
}

pub(super) struct PartJob {
    part: Part,
    games: u64,
    dealer: Dealer,
    /// The rated agent, and then its rivals.
    entrants: Vec<Entrant>,
}

impl PartJob {
    pub fn new(part: Part, agent: &Entrant, games: u64) -> Result<Self> {
        let mut entrants = vec![agent.clone()];
        if part == Part::Pool {
            for spec in POOL {
                entrants.push(SharedFactory::new(spec.parse::<Spec>()?).entrant()?);
            }
        } else {
            entrants.push(SharedFactory::new(Defence).entrant()?);
        }
        let dealer = dealer(if part == Part::Pool { 4 } else { 2 })?;
        Ok(Self { part, games, dealer, entrants })
    }

    fn start(&self, number: u64) -> Result<Seated> {
        let deal = self.dealer.deal(self.part.deal(number))?;
        // The games of a deal share their rivals, but not their random draws.
        let mut rng = Rng::new(deal.play_key());
        let play_key = Rng::for_move(deal.play_key(), number).word();
        let mut game = Match::new(deal.with_play_key(play_key));
        let Some(position) = self.part.position(number) else {
            let mut lineup = Vec::from_iter(1..=POOL.len());
            rng.shuffle(&mut lineup);
            lineup[0] = RATED;
            lineup.rotate_right(number as usize % 4);
            return Ok(Seated::new(game, lineup));
        };
        position.moves.iter().try_for_each(|&chosen| game.play(chosen))?;
        let played = position.moves.len();
        let seated = Seated::new(game, vec![played % 2, 1 - played % 2]);
        Ok(if self.part == Part::Accuracy { seated.until(played + 1) } else { seated })
    }

    /// The rated agent's score in a game that it has not forfeited.
    fn score(&self, number: u64, Seated { game, lineup, .. }: &Seated) -> u32 {
        if self.part == Part::Accuracy {
            let is_winning = |chosen| SUITE[number as usize].winning.contains(chosen);
            return WIN * u32::from(game.moves().last().is_some_and(is_winning));
        }
        let winners = game.position().winners();
        let is_enough = self.part == Part::Pool || winners.len() == 1;
        let has_won = is_enough && winners.iter().any(|&side| lineup[side] == RATED);
        if has_won { WIN / winners.len() as u32 } else { 0 }
    }
}

impl Job for PartJob {
    type Tally = Scores;
    type Output = Scores;

    fn config(&self) -> Value {
        let Entrant { spec, files, reproducible, .. } = &self.entrants[RATED];
        json!({
            "kind": "rate",
            "benchmark": BENCHMARK_VERSION,
            "agent": spec,
            "files": files,
            "derived": {"reproducible": reproducible},
        })
    }

    fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    fn size(&self) -> JobSize {
        let (kind, cells) = (self.part.name(), self.dealer.cells());
        JobSize { games: self.games, grain: 1, first_look: None, kind, cells }
    }

    fn play(&self, games: Range<u64>, tally: &mut Scores, worker: &mut Worker) -> Result<()> {
        let mut clocks = vec![Clock::default(); self.entrants.len()];
        let players = Players { entrants: &self.entrants, clocks: &mut clocks };
        let finish = |number, ended: Seated| {
            // Its rivals never forfeit.
            let forfeit =
                ended.game.forfeits().first().inspect(|it| tally.forfeits.count(it.cause));
            let score = forfeit.map_or_else(|| self.score(number, &ended), |_| 0);
            tally.scores.extend(char::from_digit(score, 16));
            Ok(())
        };
        let played = worker.referee.play(games, players, |number| self.start(number), finish);
        tally.clock = clocks[RATED];
        played.map_err(|(game, error)| {
            let seats = self.dealer.seats();
            error.context(format_args!("{} ({seats} seats), game {game}", self.part.name()))
        })
    }

    fn add(&self, tally: &mut Scores, more: Scores) -> Result<()> {
        tally.scores += &more.scores;
        tally.forfeits.add(&more.forfeits);
        tally.clock.add(&more.clock);
        Ok(())
    }

    fn is_tally_of(&self, tally: &Scores, games: Range<u64>) -> bool {
        tally.scores.len() as u64 == games.end && are_scores(&tally.scores)
    }

    fn result(&self, tally: &Scores, _: Extent) -> Result<Scores> {
        Ok(tally.clone())
    }
}

pub(super) fn are_scores(digits: &str) -> bool {
    digits.chars().all(|digit| digit.is_digit(WIN + 1))
}
