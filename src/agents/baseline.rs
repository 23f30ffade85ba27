//! The two yardsticks. Their behaviour never changes.

use std::any::Any;

use super::Agent;
use crate::error::{Error, Result, error};
use crate::game::{Move, Policy, View};
use crate::rng::Rng;

/// Draws uniformly from all legal moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Random;

/// Looks one move ahead, and draws uniformly from the best moves.
///
/// It compares the positions after them by these, an earlier one always outranking a later one:
///
/// 1. its side's share if the game is over, else 0;
/// 2. safety: no rival that borders it has a strength that beats its own;
/// 3. the number of its side's cells;
/// 4. its strength.
///
/// For a face-down card each is its mean over the unseen cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Greedy;

impl Greedy {
    /// The moves that tie for best, in order.
    pub fn best_moves(view: &View<'_>) -> Vec<Move> {
        view.greedy_moves()
    }
}

macro_rules! follows_policy {
    ($agent:ident, $spec:literal) => {
        impl Agent for $agent {
            fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
                view.policy_move(Policy::$agent, rng.word()).ok_or_else(game_over)
            }

            fn reset(&mut self) -> bool {
                true
            }

            fn spec(&self) -> String {
                $spec.to_owned()
            }
        }
    };
}

follows_policy!(Random, "random");
follows_policy!(Greedy, "greedy");

/// The error of an agent that is asked for a move too late.
pub(super) fn game_over() -> Error {
    error!(IllegalMove, "the game is over, so there is no move to choose")
}

/// The policy with which the engine can play this agent's games by itself.
pub(crate) fn policy_of(agent: &dyn Agent) -> Option<Policy> {
    let agent: &dyn Any = agent;
    let random = agent.is::<Random>().then_some(Policy::Random);
    random.or(agent.is::<Greedy>().then_some(Policy::Greedy))
}
