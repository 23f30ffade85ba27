//! The one place that decides whether games can carry a verdict.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Game, Move};
use crate::stats::Interval;

/// Why a result has no verdict, whatever its figures seem to say.
///
/// Its verdict is then [inconclusive](crate::stats::Verdict::Inconclusive), or its standing
/// [undecided](crate::stats::Standing::Undecided).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Withheld {
    /// No game was played.
    NoGames,
    /// The forfeited games could have changed the verdict, had they been played out.
    Forfeits,
    /// Nobody can do anything but pass.
    NoMoves,
    /// Every game was a tie between all sides.
    AllTies,
    /// The self-check failed: the sides of a symmetric board differ when the order is drawn by lot.
    /// The agent therefore prefers a direction, by enough to have changed the verdict.
    BiasedAgent,
    /// The deal is fixed and the games repeat, so often that the verdict could be another if each
    /// distinct game counted once.
    FewDistinctGames,
    /// The deals that the solver could not solve within its budget could change the verdict.
    Unsolved,
}

/// The reason as a clause, such as "no game was played".
impl fmt::Display for Withheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NoGames => "no game was played",
            Self::Forfeits => "forfeits could have decided it",
            Self::NoMoves => "nobody can move",
            Self::AllTies => "every game is a tie",
            Self::BiasedAgent => "the agent prefers a direction",
            Self::FewDistinctGames => "too many games are copies of others",
            Self::Unsolved => "the unsolved deals could decide it",
        })
    }
}

/// What limits the conclusions from some games, apart from chance.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    pub games: u64,
    /// How much lower and how much higher the estimate could be, had no game been forfeited.
    pub forfeit_margins: [f64; 2],
    /// The fraction of the games that are copies of earlier ones, and so no new evidence.
    pub repeats: f64,
    /// The deals that a solver gave up on. Each is counted as a tie.
    pub unsolved: u64,
    pub no_moves: bool,
    pub all_ties: bool,
    /// After a failed self-check, the largest gap that the agent itself may cause.
    pub bias: f64,
}

/// A verdict on a gap or a standing from a lead, as far as the [`Evidence`] allows one.
pub(super) struct Judgement<C> {
    pub conclusion: C,
    pub withheld: Option<Withheld>,
    /// Whether more games would be of no use, so that a run may stop.
    pub is_final: bool,
}

impl Evidence {
    /// How much lower and how much higher a gap or a lead could be, whatever the forfeited, repeated
    /// and unsolved games should have been. A single share could move half as far.
    pub fn margins(&self) -> [f64; 2] {
        self.forfeit_margins.map(|margin| margin + 2.0 * self.repeats + self.unsolved_margin())
    }

    /// An unsolved deal counts as a tie, from which a lead can move by 1. Their number is itself a
    /// sample, so it is raised by three standard errors, but at most doubled.
    fn unsolved_margin(&self) -> f64 {
        let unsolved = self.unsolved as f64;
        (unsolved + unsolved.min(3.0 * unsolved.sqrt())) / self.games.max(1) as f64
    }

    /// The largest cause of the [margins](Self::margins).
    fn cause_of_margins(&self) -> Withheld {
        let [below, above] = self.forfeit_margins;
        if self.unsolved > 0 {
            Withheld::Unsolved
        } else if 2.0 * self.repeats > below.max(above) {
            Withheld::FewDistinctGames
        } else {
            Withheld::Forfeits
        }
    }

    /// Judges a gap by `Verdict::of`, or a lead by `Standing::of`. A conclusion must hold anywhere
    /// within the [margins](Self::margins).
    pub fn judge<C: PartialEq>(
        &self,
        measured: Interval,
        tolerance: f64,
        conclude: fn(Interval, f64) -> C,
    ) -> Judgement<C> {
        let undecided = conclude(measured.widened(f64::INFINITY, f64::INFINITY), tolerance);
        let decides = |bounds| conclude(bounds, tolerance) != undecided;
        let [below, above] = self.margins();
        let bounds = measured.widened(below, above);
        let margins_matter = decides(measured) || below.max(above) > tolerance;
        let (withheld, is_final) = if self.no_moves {
            (Some(Withheld::NoMoves), true)
        } else if self.games == 0 {
            (Some(Withheld::NoGames), false)
        } else if !decides(bounds) && margins_matter {
            // More games narrow the interval, but not the margins.
            let at_best = measured.point().widened(below, above);
            (Some(self.cause_of_margins()), decides(measured) && !decides(at_best))
        } else if self.all_ties {
            (Some(Withheld::AllTies), decides(bounds))
        } else if self.bias > 0.0 && !decides(bounds.widened(self.bias, self.bias)) {
            (Some(Withheld::BiasedAgent), true)
        } else {
            (None, decides(bounds))
        };
        let conclusion = if withheld.is_some() { undecided } else { conclude(bounds, tolerance) };
        Judgement { conclusion, withheld, is_final }
    }
}

/// The most by which forfeits can have moved a difference of two shares, which lies in -1..=1.
pub(super) fn forfeit_margin(forfeits: u64, games: u64) -> f64 {
    2.0 * forfeits.min(games) as f64 / games.max(1) as f64
}

/// Whether repeats among an agent's games are evidence all the same. `random` has no habits, so its
/// games repeat only where few games are possible.
pub(super) fn repeats_are_evidence(spec: &str) -> bool {
    spec == "random"
}

/// Whether a game ends without any seat having had a move but to pass.
pub(super) fn nobody_can_move(game: &Game) -> bool {
    let must_pass = |game: &Game| game.legal_moves() == [Move::Pass];
    let mut game = std::borrow::Cow::Borrowed(game);
    while must_pass(&game) && game.to_mut().play(Move::Pass).is_ok() {}
    game.is_over()
}
