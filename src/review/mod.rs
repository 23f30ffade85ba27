//! Learning from a game: each side's chance through it, and each move's value beside the best.
//!
//! ```
//! use digit_kings::Record;
//! use digit_kings::review::Reviewer;
//!
//! // With the 1, seat 1 has 20 points, which are weaker than 19.
//! let game = r#"{"grid": ["19@1 1 19@2", "9 # 0"], "moves": ["annex b1", "attack 1"]}"#;
//! let review = Reviewer::new(&Record::parse(game)?).run()?;
//! let worst = review.mistakes()[0];
//! assert_eq!((worst.number, worst.best), (1, "annex a2".parse()?));
//! assert!(worst.value < 0.01 && worst.best_value > 0.99);
//! assert_eq!(worst.line, ["annex b1".parse()?, "attack 1".parse()?]);
//! assert_eq!(review.accuracy, [Some(0.0), Some(1.0)]);
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod plan;
mod result;
mod work;

use crate::agents::Spec;
use crate::error::Result;
use crate::game::{Move, Seat, View};
use crate::record::Record;

pub use result::{MoveReview, Review};
pub use work::Reviewing;

/// The solver's budget for one position, unless another is set. It lasts under two seconds.
const NODES: u64 = 1_000_000;

/// Reviews the moves of a record.
///
/// For each move the agent searches the position. Its three favourites and the move that was played
/// then get a whole search each, with the same random numbers. On a board of more than 200 cells
/// only people's moves get all that. For the others the first search gives the alternative, which
/// gets one of its own if the move looks like a mistake.
///
/// Once two sides are left with every card face up, the solver proves the positions instead, from
/// the last one back until one exceeds its budget. Of the earlier ones it tries those around each
/// seeming mistake. No thread is started and no clock is read.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reviewer<'a> {
    record: &'a Record,
    agent: Option<Spec>,
    seed: u64,
    seats: Vec<Seat>,
    first_move: usize,
    refuted: Option<Move>,
    nodes: u64,
}

impl<'a> Reviewer<'a> {
    /// A review of every seat by `expert`, with the seed 1.
    ///
    /// It has 1,000 simulations a search. On a board of more than 200 cells it has fewer, down to
    /// 20, except for the moves of [people](Record::people).
    pub fn new(record: &'a Record) -> Self {
        let (agent, seats, refuted) = (None, Vec::new(), None);
        Self { record, agent, seed: 1, seats, first_move: 1, refuted, nodes: NODES }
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

    /// Reviews only the moves from this one on, counted from 1.
    pub fn first_move(self, first_move: usize) -> Self {
        Self { first_move, ..self }
    }

    /// Leaves a move out of the alternatives to the [first move](Reviewer::first_move), unless the
    /// solver proves it best. It is for retrying a mistake that only later moves exposed, which a
    /// search might otherwise recommend.
    pub fn except(self, refuted: Move) -> Self {
        Self { refuted: Some(refuted), ..self }
    }

    /// Sets the solver's budget for one position, by default a million. With 0 it proves nothing.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Reviews the game.
    ///
    /// # Errors
    /// If the game lacks one of the seats, or the agent is no built-in search or fails.
    pub fn run(&self) -> Result<Review> {
        let mut reviewing = self.start()?;
        while reviewing.step()? {}
        Ok(reviewing.review())
    }

    /// Starts a review that goes on a step at a time, so that its progress can be shown.
    ///
    /// # Errors
    /// If the game lacks one of the seats, or the agent is no built-in search.
    pub fn start(&self) -> Result<Reviewing> {
        Reviewing::new(self)
    }
}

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
    let spec = if is_open_duel(view) { format!("solver:nodes={NODES}") } else { "mcts".into() };
    spec.parse().expect("it is a built-in agent")
}

/// Whether just two sides are in, and no card lies face down.
fn is_open_duel(view: &View<'_>) -> bool {
    (view.sides() == 2 || view.seats_in() == 2) && view.unseen().is_empty()
}

impl Record {
    /// The seats that people played: those that the notes give to `human` or to `NAME=human`.
    pub fn people(&self) -> Vec<Seat> {
        let is_human = |agent: &str| {
            let kind = agent.split_once('=').map_or(agent, |(_, kind)| kind);
            !agent.contains(':') && kind.trim().eq_ignore_ascii_case("human")
        };
        let seats = (0..self.position().seats()).map(Seat::at);
        seats.filter(|&seat| self.agent(seat).is_some_and(is_human)).collect()
    }
}
