//! What an agent is, and how it is asked for a move.

use std::any::type_name;
use std::fmt::Debug;
use std::path::PathBuf;

use super::analysis::Appraise;
use super::{Analysis, Solver};
use crate::error::{Forfeit, Result};
use crate::game::{Move, Policy, Seat, View};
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
pub trait Agent: Send + 'static {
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

    /// Hears how its game has ended, and of the first forfeit in it. By default it does nothing.
    fn end_game(&mut self, _end: &View<'_>, _forfeit: Option<(Seat, Forfeit)>) {}

    /// What results call this agent, with its options, such as `expert:sims=100`. By default it is
    /// the name of its type.
    ///
    /// Checkpoints, shards and leagues tell agents apart by their specs and [files](Agent::files),
    /// so an agent that plays differently needs another spec.
    fn spec(&self) -> String {
        short_type_name::<Self>().to_owned()
    }

    /// Whether the spec says which player this is. Checkpoints, shards and leagues refuse an agent
    /// for which it does not, unless its arena [names](crate::Arena::named) it.
    ///
    /// By default it does if the agent has a [`spec`](Agent::spec) of its own, or no fields.
    fn is_named(&self) -> bool {
        size_of_val(self) == 0 || self.spec() != short_type_name::<Self>()
    }

    /// The files that decide how it plays, such as its weights. Stored games of this agent are not
    /// continued once one of them has changed.
    fn files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Whether the same view and generator always give the same move. It is false for an agent with
    /// a time budget, and results report that.
    fn is_reproducible(&self) -> bool {
        true
    }

    /// Whether the agent is known to play alike on every rotation and reflection of a board. A
    /// symmetric layout is then fair by lot as a matter of proof, and needs no games to check it.
    fn prefers_no_direction(&self) -> bool {
        false
    }

    /// The engine's playout policy that makes the very same moves, if there is one. A run may then
    /// play its games inside the engine, without calling it.
    fn policy(&self) -> Option<Policy> {
        None
    }

    /// The solver that says how its games against itself end, if it plays perfectly. A fairness run
    /// then solves each deal once, in place of playing it.
    fn solver(&self) -> Option<&Solver> {
        None
    }

    /// Whether it keeps nothing large between moves, such as a process or a search tree. Beside a
    /// batched agent, a run holds only a few of the others at once.
    fn is_lightweight(&self) -> bool {
        self.policy().is_some()
    }
}

/// A type's name without its path and parameters.
fn short_type_name<T: ?Sized>() -> &'static str {
    let path = type_name::<T>().split('<').next().unwrap_or_default();
    path.rsplit("::").next().unwrap_or_default()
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

    fn end_game(&mut self, end: &View<'_>, forfeit: Option<(Seat, Forfeit)>) {
        A::end_game(self, end, forfeit);
    }

    fn spec(&self) -> String {
        A::spec(self)
    }

    fn is_named(&self) -> bool {
        A::is_named(self)
    }

    fn files(&self) -> Vec<PathBuf> {
        A::files(self)
    }

    fn is_reproducible(&self) -> bool {
        A::is_reproducible(self)
    }

    fn prefers_no_direction(&self) -> bool {
        A::prefers_no_direction(self)
    }

    fn policy(&self) -> Option<Policy> {
        A::policy(self)
    }

    fn solver(&self) -> Option<&Solver> {
        A::solver(self)
    }

    fn is_lightweight(&self) -> bool {
        A::is_lightweight(self)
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
    fn typed_spec(&self) -> String {
        self.spec()
    }

    /// The search with which it values a given move for a review, if it has one.
    fn appraiser(&self) -> Option<Box<dyn Appraise + '_>> {
        None
    }
}
