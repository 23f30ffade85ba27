//! What an agent is, and how it is asked for a move.

use std::any::{Any, type_name};
use std::fmt::Debug;

use super::Analysis;
use super::appraisal::Appraise;
use crate::error::{Error, Result, error};
use crate::game::{Move, View};
use crate::rng::Rng;

/// A player. One agent plays one side through one game, unless it is [batched](Agent::batch_size).
///
/// ```
/// use digit_kings::{Agent, Move, Result, Rng, View};
///
/// /// Attacks whenever it can.
/// #[derive(Clone)]
/// struct Hawk;
///
/// impl Agent for Hawk {
///     fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
///         let moves = view.legal_moves();
///         let attack = moves.iter().find(|chosen| matches!(chosen, Move::Attack(_)));
///         Ok(attack.or(rng.pick(&moves)).copied().unwrap_or(Move::Pass))
///     }
/// }
/// ```
pub trait Agent: Any + Send {
    /// A legal move. Runs are reproducible as long as all randomness comes from `rng`.
    ///
    /// # Errors
    /// An error of the kind [`Forfeit`](crate::ErrorKind::Forfeit) loses this game, and any other
    /// ends the run. The built-in agents fail if the game is over.
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move>;

    /// A legal move for each view, drawn with the generator in the same place. Runs call it in place
    /// of `choose` once [`batch_size`](Agent::batch_size) is above 1. By default it calls `choose`.
    ///
    /// The views have the same rules, and as many cells and seats. If each move depends only on its
    /// own view and generator, the games are the same for any batch size.
    ///
    /// # Errors
    /// As [`Agent::choose`]. A run then asks about each view alone, to find the game at fault.
    fn choose_batch(&mut self, views: &[View<'_>], rngs: &mut [Rng]) -> Result<Vec<Move>> {
        views.iter().zip(rngs).map(|(view, rng)| self.choose(view, rng)).collect()
    }

    /// The most views for one call of [`choose_batch`](Agent::choose_batch). A run takes any number
    /// above 65,536 as that.
    ///
    /// Above the default of 1, one agent on each thread moves for all its sides in many games at
    /// once, and is never [reset](Agent::reset). It must keep nothing about any one game.
    fn batch_size(&self) -> usize {
        1
    }

    /// The move that [`choose`](Agent::choose) would give, with the alternatives that the agent
    /// considered. By default it lists none.
    ///
    /// # Errors
    /// As [`Agent::choose`].
    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        self.choose(view, rng).map(Analysis::new)
    }

    /// Forgets the last game. If this returns `false`, the next game gets a new agent instead.
    fn reset(&mut self) -> bool {
        false
    }

    /// What results call this agent, with its options, such as `mcts:sims=1000`. Checkpoints and
    /// shards tell agents apart by it.
    fn spec(&self) -> String {
        let path = type_name::<Self>().split('<').next().unwrap_or_default();
        path.rsplit("::").next().unwrap_or_default().to_owned()
    }

    /// Whether the same view and generator always give the same move. It is false for an agent with
    /// a time budget, and results report that.
    fn is_reproducible(&self) -> bool {
        true
    }
}

impl<A: Agent + ?Sized> Agent for Box<A> {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        A::choose(self, view, rng)
    }

    fn choose_batch(&mut self, views: &[View<'_>], rngs: &mut [Rng]) -> Result<Vec<Move>> {
        A::choose_batch(self, views, rngs)
    }

    fn batch_size(&self) -> usize {
        A::batch_size(self)
    }

    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        A::analyse(self, view, rng)
    }

    fn reset(&mut self) -> bool {
        A::reset(self)
    }

    fn spec(&self) -> String {
        A::spec(self)
    }

    fn is_reproducible(&self) -> bool {
        A::is_reproducible(self)
    }
}

/// A source of fresh agents for many games on many threads. Any agent that is `Clone` and `Sync`
/// is one.
pub trait AgentFactory: Send + Sync {
    /// A new agent that has played no game.
    ///
    /// # Errors
    /// If the agent cannot be made, as when a bot's program is missing.
    fn spawn(&self) -> Result<Box<dyn Agent>>;
}

impl<A: Agent + Clone + Sync> AgentFactory for A {
    fn spawn(&self) -> Result<Box<dyn Agent>> {
        Ok(Box::new(self.clone()))
    }
}

/// An agent that a [`Spec`](super::Spec) can name. `kinds.rs` lists them.
pub(super) trait BuiltIn: Agent + AgentFactory + Debug {
    /// Reads the options, which are the text after the colon in a spec.
    fn parse(options: &str) -> Result<Self>
    where
        Self: Sized;

    /// The spec as it is typed. It differs from [`Agent::spec`] only where that names a file by the
    /// hash of its contents.
    fn source(&self) -> String {
        self.spec()
    }

    /// The agent as a judge of given moves, if it searches.
    fn appraiser(&self) -> Option<&dyn Appraise> {
        None
    }
}

pub(crate) fn game_over() -> Error {
    error!(IllegalMove, "the game is over, so there is no move to choose")
}
