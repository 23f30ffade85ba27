//! The solved positions, as puzzles for a person.

use std::cmp::Reverse;
use std::fmt;

use super::defence::Defence;
use super::suite::{SUITE, SolvedPosition, dealer};
use crate::agents::Agent;
use crate::error::Result;
use crate::play::Match;

/// A position of the [`Benchmark`](super::Benchmark), which the mover wins by only a few of its
/// moves. It prints as its task.
///
/// ```
/// use digit_kings::agents::Perfect;
/// use digit_kings::experiment::Puzzle;
///
/// let mut game = Puzzle::all()[0].start()?;
/// let seat = game.view().seat();
/// while game.step(&mut Perfect::new())?.is_some() {
///     game.step(&mut Puzzle::defence())?;
/// }
/// assert_eq!(game.position().winning_seats(), [seat]);
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Puzzle(&'static SolvedPosition);

impl Puzzle {
    /// From easy to hard: by the length of the fastest win, and then by how few moves win.
    pub fn all() -> Vec<Self> {
        let mut all: Vec<Self> = SUITE.iter().map(Self).collect();
        all.sort_by_key(|Self(position)| (position.win_in, Reverse(position.winning.len())));
        all
    }

    /// `easy`, `medium` or `hard`.
    pub fn difficulty(self) -> &'static str {
        self.0.groups()[0]
    }

    /// The game up to the position.
    ///
    /// # Errors
    /// Only if the engine refuses a move that leads there.
    pub fn start(self) -> Result<Match> {
        let mut game = Match::new(dealer(2)?.deal(self.0.deal)?);
        self.0.moves.iter().try_for_each(|&chosen| game.play(chosen)).map(|()| game)
    }

    /// The benchmark's rival. It plays perfectly, and while it is lost puts off the end longest.
    pub fn defence() -> impl Agent {
        Defence
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SolvedPosition { moves, winning, win_in, .. } = self.0;
        let (seat, more) = (moves.len() % 2 + 1, if *win_in == 9 { " or more" } else { "" });
        write!(f, "You are seat {seat}, and can force a win in {win_in} moves{more}. ")?;
        match winning.len() {
            1 => write!(f, "Only one first move wins."),
            count => write!(f, "Only {count} first moves win."),
        }
    }
}
