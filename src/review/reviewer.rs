//! Which moves are reviewed, and how each is judged.

use std::collections::BTreeSet;

use super::result::{MISTAKE, MoveReview, Review};
use crate::agents::{Appraisal, Spec};
use crate::error::{Error, Result, bail};
use crate::game::{Game, Move, Seat, View};
use crate::record::Record;
use crate::rng::Rng;
use crate::stats::rounded;
use crate::stop;

/// The agent's own favourites that are searched beside the move that was played.
const ALTERNATIVES: usize = 3;
/// The default agent's simulations for each search of a move, summed over all reviewed moves.
const TOTAL_SIMS: usize = 200_000;
/// The least and the most of them that one move gets.
const SIMS: [usize; 2] = [20, 1000];
/// On a board of more cells a simulation costs more, so the total shrinks in proportion.
const USUAL_CELLS: usize = 2048;

/// The agent that gives hints unless another is named: `solver` once two sides are left and every
/// card lies face up, so that values are proven where its budget allows, and otherwise `mcts`.
///
/// ```
/// use digit_kings::{Record, Rng, review};
///
/// let game = Record::parse(r#"{"grid": ["19@1 1 19@2", "9 # 0"]}"#)?.game();
/// let hint = review::adviser(&game.view(&[])).analyse(&game.view(&[]), &mut Rng::new(1))?;
/// assert!(hint.chosen() == "annex a2".parse()? && hint.candidates()[0].proven);
/// # Ok::<(), digit_kings::Error>(())
/// ```
pub fn adviser(view: &View<'_>) -> Spec {
    let name = if is_open_duel(view) { "solver" } else { "mcts" };
    name.parse().expect("it is a built-in agent")
}

/// Whether just two sides are in, and no card lies face down.
fn is_open_duel(view: &View<'_>) -> bool {
    let seats_in = view.order().iter().filter(|&&seat| view.is_in(seat));
    let sides: BTreeSet<usize> = seats_in.map(|&seat| view.side(seat)).collect();
    sides.len() == 2 && view.unseen().is_empty()
}

/// Reviews the moves of a record.
///
/// For each move the agent searches the position. Its three favourites and the move that was played
/// then get a whole search each, with the same random numbers. A move's figures depend only on the
/// agent, the seed and what the mover saw. No thread is started and no clock is read.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reviewer<'a> {
    record: &'a Record,
    agent: Option<Spec>,
    seed: u64,
    seats: Vec<Seat>,
}

impl<'a> Reviewer<'a> {
    /// A review of every seat by `expert`, with the seed 1.
    ///
    /// It has 1,000 simulations a search for up to 200 moves, and fewer for more, so that the whole
    /// review of a map has no more simulations than that.
    pub fn new(record: &'a Record) -> Self {
        Self { record, agent: None, seed: 1, seats: Vec::new() }
    }

    /// Has another built-in search judge the moves, with its own budget for each search.
    pub fn agent(self, agent: Spec) -> Self {
        Self { agent: Some(agent), ..self }
    }

    /// Sets the seed of the searches.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Reviews only the moves of these seats, or of all if there are none.
    pub fn seats(self, seats: impl IntoIterator<Item = Seat>) -> Self {
        Self { seats: seats.into_iter().collect(), ..self }
    }

    /// The numbers of the moves that [`run`](Self::run) reviews, from 1.
    ///
    /// Of more than 10,000 moves, evenly spaced ones are taken. Above 2,048 cells that limit falls
    /// in proportion to the board's size.
    pub fn move_numbers(&self) -> Vec<usize> {
        let mut numbers: Vec<usize> = (1..=self.record.moves().len()).collect();
        if !self.seats.is_empty() {
            let mut game = self.record.deal().game();
            numbers.retain(|&number| {
                let is_wanted = game.to_move().is_some_and(|seat| self.seats.contains(&seat));
                game.play(self.record.moves()[number - 1]).is_ok() && is_wanted
            });
        }
        let (all, most) = (numbers.len() as u64, (self.total_sims() / SIMS[0]) as u64);
        if all <= most {
            return numbers;
        }
        (1..=most).map(|step| numbers[(step * all / most - 1) as usize]).collect()
    }

    /// Reviews the game.
    ///
    /// # Errors
    /// If the game lacks one of the seats, or the agent is no built-in search or fails.
    pub fn run(&self) -> Result<Review> {
        self.run_with_progress(|_| ())
    }

    /// As [`run`](Self::run), and shows each move to `progress` as soon as it is reviewed.
    ///
    /// # Errors
    /// As `run`.
    pub fn run_with_progress(&self, mut progress: impl FnMut(&MoveReview)) -> Result<Review> {
        let (numbers, mut game) = (self.move_numbers(), self.record.deal().game());
        let agent = self.checked_agent(numbers.len())?;
        let review_move = |number: usize| {
            for &skipped in &self.record.moves()[game.moves_played() as usize..number - 1] {
                game.play(skipped)?;
            }
            self.judge(&agent, &game, number).inspect(&mut progress)
        };
        Ok(Review {
            moves: numbers.into_iter().map(review_move).collect::<Result<_>>()?,
            agent: agent.spec(),
            reproducible: agent.is_reproducible(),
            seed: self.seed,
            record: self.record.clone(),
        })
    }

    /// Reviews the move with this number, from 1, with the same figures as [`run`](Self::run).
    ///
    /// # Errors
    /// If the game has no such move, and as `run`.
    pub fn review_move(&self, number: usize) -> Result<MoveReview> {
        let moves = self.record.moves().len();
        if !(1..=moves).contains(&number) {
            bail!(Setting, "there is no move {number} to review: the game has {moves}");
        }
        let agent = self.checked_agent(self.move_numbers().len())?;
        self.judge(&agent, &self.record.after_moves(number - 1), number)
    }

    fn total_sims(&self) -> usize {
        TOTAL_SIMS * USUAL_CELLS / self.record.deal().board().cells().len().max(USUAL_CELLS)
    }

    /// Checks the settings, and gives the agent for a review of this many moves.
    fn checked_agent(&self, moves: usize) -> Result<Spec> {
        let seats = self.record.position().seats();
        if let Some(seat) = self.seats.iter().find(|seat| seat.number() > seats) {
            bail!(Setting, "there is no seat {seat} to review: the game has {seats} seats");
        }
        let sims = (self.total_sims() / moves.max(1)).clamp(SIMS[0], SIMS[1]);
        let agent = self.agent.clone().map_or_else(|| format!("expert:sims={sims}").parse(), Ok)?;
        agent.appraiser()?;
        Ok(agent)
    }

    /// `game` is the position before the move. The agent gets only a view of it, and no history,
    /// from which it might learn to count on a rival's habits.
    fn judge(&self, agent: &Spec, game: &Game, number: usize) -> Result<MoveReview> {
        let (view, played) = (game.view(&[]), self.record.moves()[number - 1]);
        let rng = || Rng::for_move(Rng::new(self.seed).word(), number as u64);
        let appraise = |chosen: Move| -> Result<Appraisal> {
            let appraisal = agent.appraiser()?.appraise(&view, game.check(chosen)?, &mut rng());
            stop::check().and(appraisal)
        };
        let at_move = |cause: Error| cause.context(format_args!("move {number}"));
        let own = appraise(played).map_err(at_move)?;
        let (mut best, mut top) = (played, own.clone());
        if view.legal_moves().len() > 1 {
            let analysis = agent.analyse(&view, &mut rng()).map_err(at_move)?;
            let favourites = analysis.candidates().iter().take(ALTERNATIVES);
            for other in favourites.map(|each| each.action).filter(|&other| other != played) {
                let appraisal = appraise(other).map_err(at_move)?;
                if appraisal.value > top.value {
                    (best, top) = (other, appraisal);
                }
            }
        }
        let loss = rounded(top.value - own.value);
        Ok(MoveReview {
            number,
            round: game.round() + 1,
            seat: view.seat(),
            played,
            value: rounded(own.value),
            best,
            best_value: rounded(top.value),
            loss,
            mistake: loss >= MISTAKE,
            proven: own.is_proven && top.is_proven,
            local: own.is_local,
            chances_before: top.shares.into_iter().map(rounded).collect(),
            chances_after: own.shares.into_iter().map(rounded).collect(),
        })
    }
}
