//! The rival in the duels of `conversion`.

use crate::agents::{Agent, Solver};
use crate::error::{Result, error};
use crate::game::{Game, Move, Policy, View};
use crate::limits;
use crate::rng::Rng;

/// How many of the winner's moves the defence looks ahead.
const HORIZON: u64 = 5;
const PLAYOUTS: usize = 32;

/// Plays perfectly. While it is lost, it puts off the end longest, as far as the [`HORIZON`], and
/// breaks ties by greedy playouts.
///
/// The solver has no budget here, and is asked only for facts of the game. So no change to its
/// search can change who wins.
#[derive(Clone)]
pub(super) struct Defence;

impl Agent for Defence {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        let solver = Solver::new().nodes(limits::SIMULATIONS);
        let best = solver.best(view)?;
        if best.value != Some(0.0) {
            return Ok(best.action);
        }
        let (game, winner) = (view.sample(&mut Rng::new(0)), 1 - view.side(view.seat()));
        let after = |chosen| {
            let mut next = game.clone();
            next.play_unchecked(chosen);
            (chosen, next)
        };
        let mut longest: Vec<(Move, Game)> = view.legal_moves().into_iter().map(after).collect();
        for winners_moves in 1..=HORIZON {
            let mut survivors = Vec::new();
            for (chosen, next) in &longest {
                let is_lost = solver.wins_within(next, winner, 2 * winners_moves - 1)?;
                if !is_lost.ok_or_else(|| error!(Limit, "the defence could not solve its move"))? {
                    survivors.push((*chosen, next.clone()));
                }
            }
            match survivors[..] {
                [] => break,
                [(only, _)] => return Ok(only),
                _ => longest = survivors,
            }
        }
        let playouts_lost = |(_, next): &(Move, Game)| {
            let is_lost = |_: &usize| {
                let mut end = next.clone();
                end.playout(Policy::Greedy, rng);
                end.winners() == [winner]
            };
            (0..PLAYOUTS).filter(is_lost).count()
        };
        longest.sort_by_cached_key(playouts_lost);
        Ok(longest[0].0)
    }

    fn reset(&mut self) -> bool {
        true
    }

    fn is_lightweight(&self) -> bool {
        true
    }
}
