//! The two baseline agents. Their behaviour never changes.

use super::agent::BuiltIn;
use super::analysis::game_over;
use super::{Agent, Analysis, Candidate, options};
use crate::error::Result;
use crate::game::{Move, Policy, View};
use crate::rng::Rng;

/// Draws uniformly from all legal moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Random;

/// Looks one move ahead, and draws uniformly from the best moves.
///
/// It compares the resulting positions by these keys, in order:
///
/// 1. its side's share if the game is over, else 0;
/// 2. safety: no rival that borders it has a strength that beats its own;
/// 3. the number of its side's cells;
/// 4. its strength.
///
/// For a face-down card, each key is averaged over the unseen cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Greedy;

impl Greedy {
    /// The moves that tie for best, in order.
    pub fn best_moves(view: &View<'_>) -> Vec<Move> {
        view.greedy_moves()
    }
}

/// The analysis of an agent that drew `chosen` uniformly from `pool`, which is sorted.
fn uniform_analysis(view: &View<'_>, chosen: Move, pool: &[Move]) -> Analysis {
    let is_in_pool = |action: &Move| pool.binary_search(action).is_ok();
    let mut moves = view.legal_moves();
    moves.sort_by_key(|action| (*action != chosen, !is_in_pool(action)));
    let chance = |action| if is_in_pool(&action) { 1.0 / pool.len() as f64 } else { 0.0 };
    let candidate = |action| Candidate { prior: Some(chance(action)), ..Candidate::new(action) };
    Analysis::new(chosen).with_candidates(moves.into_iter().map(candidate).collect())
}

macro_rules! policy_agent {
    ($agent:ident, $spec:literal, $pool:path) => {
        impl Agent for $agent {
            fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
                view.policy_move(Policy::$agent, rng.word()).ok_or_else(game_over)
            }

            fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
                Ok(uniform_analysis(view, self.choose(view, rng)?, &$pool(view)))
            }

            fn reset(&mut self) -> bool {
                true
            }

            fn spec(&self) -> String {
                $spec.to_owned()
            }

            fn policy(&self) -> Option<Policy> {
                Some(Policy::$agent)
            }
        }

        impl BuiltIn for $agent {
            fn parse(text: &str) -> Result<Self> {
                options::parse($spec, text, "", |_, _| Ok(())).map(|()| Self)
            }
        }
    };
}

policy_agent!(Random, "random", View::legal_moves);
policy_agent!(Greedy, "greedy", Greedy::best_moves);
