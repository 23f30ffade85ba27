//! Exact play, by proof-number search.

// `search` answers one question of yes or no about a tree, which is a `duel` or a `general` one.
// `prover` turns such answers into values and moves. `estimate` steers the search in a duel.

mod agent;
mod duel;
mod estimate;
mod general;
mod perfect;
mod position;
mod prover;
mod search;
mod table;
#[cfg(test)]
mod training;

use std::collections::BTreeSet;

pub use self::perfect::Perfect;
use self::prover::{Prover, mover, unvalued_moves};
use self::search::Question;
use super::analysis::{Appraisal, game_over};
use super::{Analysis, Candidate, options};
use crate::error::{Error, Result, bail, error};
use crate::game::{Game, View};
use crate::rng::Rng;
use crate::text::pick;
use crate::{limits, stop};

/// Proves the share that the mover's side can force.
///
/// With two sides left, that is the game's value under perfect play. With more, it is what the side
/// gets if all the others combine against it (the paranoid bound). Its answers, and whether it
/// finds them within the budget, are the same on every CPU.
///
/// As an agent it plays a move of the best value, and [`Mcts`](super::Mcts) breaks ties. With
/// face-down cards or beyond the budget, `Mcts` chooses alone, or with the option `fallback=none`
/// the agent fails. [`Perfect`] never guesses.
///
/// ```
/// use digit_kings::Record;
/// use digit_kings::agents::Solver;
///
/// let game = Record::parse(r#"{"grid": ["19@1 4 1", "7 0 19@2"]}"#)?.game();
/// let solved = Solver::new().solve(&game.view(&[]))?;
/// assert!(solved.candidates().iter().all(|candidate| candidate.proven));
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    nodes: u64,
    megabytes: u64,
    /// Whether the agent plays on where it cannot solve.
    falls_back: bool,
    /// The simulations of the search that it falls back on.
    sims: u64,
}

/// The version of the agent `solver`. It rises with any change to its moves or its fallback's.
const VERSION: u64 = 3;
const DEFAULT_NODES: u64 = 100_000;
const DEFAULT_SIMS: u64 = 1000;

impl Solver {
    /// A solver with a budget of 100,000 nodes a position, and 256 MB.
    pub fn new() -> Self {
        let megabytes = options::DEFAULT_MEGABYTES;
        Self { nodes: DEFAULT_NODES, megabytes, falls_back: true, sims: DEFAULT_SIMS }
    }

    /// Sets the budget of nodes, each of which takes a few microseconds at most.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: nodes.clamp(1, limits::SIMULATIONS), ..self }
    }

    /// Caps the memory of each search. It takes only what it needs.
    #[must_use]
    pub fn memory(self, megabytes: u64) -> Self {
        Self { megabytes: megabytes.clamp(1, limits::SEARCH_MEGABYTES), ..self }
    }

    /// The sides that win under perfect play, which are both in a tie. `None` if the budget runs out.
    ///
    /// ```
    /// let game = digit_kings::Record::parse(r#"{"grid": ["19@1 8 19@2"]}"#)?.game();
    /// assert_eq!(digit_kings::agents::Solver::new().winners(&game)?, Some(vec![1]));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    ///
    /// # Errors
    /// If more than two sides are left, or cards are face down.
    pub fn winners(&self, game: &Game) -> Result<Option<Vec<usize>>> {
        if game.is_over() {
            return Ok(Some(game.winners()));
        }
        let sides = two_sides(game)?;
        let share = self.prover(game).share(game, sides[0]);
        stop::check()?;
        Ok(share.map(|share| sides[usize::from(share == 0.0)..=usize::from(share < 1.0)].to_vec()))
    }

    /// Whether a side can force the game to end in its sole win within so many moves, those of all
    /// sides counted. `None` if the budget runs out.
    ///
    /// ```
    /// let game = digit_kings::Record::parse(r#"{"grid": ["19@1 8 19@2"]}"#)?.game();
    /// let wins = |moves| digit_kings::agents::Solver::new().wins_within(&game, 1, moves);
    /// assert_eq!((wins(1)?, wins(2)?), (Some(false), Some(true)));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Solver::winners`], or if the game has no such side. Sides count from 0.
    pub fn wins_within(&self, game: &Game, side: usize, moves: u64) -> Result<Option<bool>> {
        two_sides(game)?;
        if side >= game.sides() {
            bail!(Setting, "there is no side {side}, only 0 to {}", game.sides() - 1);
        }
        let deadline = game.moves_played().saturating_add(moves);
        let wins =
            self.prover(game).answer(game, Question { deadline, ..Question::sole_win(side) });
        stop::check().map(|()| wins)
    }

    /// A best move with its exact value, and the nodes spent as its `visits`. This is far cheaper
    /// than to [solve](Solver::solve) every move.
    ///
    /// # Errors
    /// If the game is over, has face-down cards or exceeds the budget.
    pub fn best(&self, view: &View<'_>) -> Result<Candidate> {
        let game = open_game(view)?;
        let mut prover = self.prover(&game);
        let moves = prover.best_first(&game);
        stop::check()?;
        let best = moves.ok_or_else(|| self.too_large())?.swap_remove(0);
        Ok(Candidate { visits: prover.search.nodes, ..best })
    }

    /// The exact value of every legal move, best first.
    ///
    /// # Errors
    /// As [`Solver::best`].
    pub fn solve(&self, view: &View<'_>) -> Result<Analysis> {
        let game = open_game(view)?;
        let mut moves = unvalued_moves(&game);
        let mut prover = self.prover(&game);
        prover.value_moves(&game, mover(&game), &mut moves, |_| false);
        stop::check()?;
        if moves.iter().any(|candidate| !candidate.proven) {
            return Err(self.too_large());
        }
        moves.sort_by(|a, b| value(b).total_cmp(&value(a)));
        Analysis::from_ranked(moves, prover.search.nodes)
    }

    /// The exact shares of a duel that is not over, with up to `moves` moves of perfect play, which
    /// get a budget of their own. `None` if a budget runs out before the first.
    pub(crate) fn prove(&self, game: &Game, moves: usize) -> Result<Option<Appraisal>> {
        let (side, sides, mut prover) = (mover(game), two_sides(game)?, self.prover(game));
        let Some(share) = prover.share(game, side) else { return stop::check().map(|()| None) };
        prover.search.budget = prover.search.nodes + self.nodes;
        let (mut end, mut line) = (game.clone(), Vec::new());
        while line.len() < moves
            && let Some(chosen) = prover.next_in_proof(&end, side, share)
        {
            line.push((mover(&end), chosen));
            end.play_unchecked(chosen);
        }
        stop::check()?;
        let shares = sides.into_iter().map(|it| (it, if it == side { share } else { 1.0 - share }));
        let appraisal = Appraisal::new(&game.view(&[]), shares, false);
        Ok((!line.is_empty()).then_some(Appraisal { is_proven: true, line, ..appraisal }))
    }

    /// Reads the options of the agent `kind`, which takes only those in `keys`.
    fn with_options(mut self, kind: &str, text: &str, keys: &str) -> Result<Self> {
        options::parse(kind, text, keys, |key, value| {
            match key {
                "nodes" => self.nodes = options::count(value, 1..=limits::SIMULATIONS)?,
                "memory" => self.megabytes = options::count(value, options::MEGABYTES)?,
                "sims" => self.sims = options::count(value, 1..=limits::SIMULATIONS)?,
                "version" => options::check_version(value, VERSION)?,
                _ => self.falls_back = pick(key, value, &[("mcts", true), ("none", false)])?,
            }
            Ok(())
        })?;
        Ok(self)
    }

    fn prover(&self, game: &Game) -> Prover {
        Prover::new(game, self.nodes, self.megabytes)
    }

    fn too_large(&self) -> Error {
        error!(Limit, "the position is too large to solve with nodes={}", self.nodes)
    }
}

/// The position that a view shows, if it shows all of it and there is a move to choose.
fn open_game(view: &View<'_>) -> Result<Game> {
    if !view.unseen().is_empty() {
        bail!(Setting, "the solver needs every card face up");
    }
    let game = view.sample(&mut Rng::new(0));
    if game.is_over() { Err(game_over()) } else { Ok(game) }
}

fn sides_in(game: &Game) -> Vec<usize> {
    let seats = game.order().iter().filter(|&&seat| game.is_in(seat));
    seats.map(|&seat| game.side(seat)).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The sides that are left, if perfect play is defined for the game.
pub(crate) fn two_sides(game: &Game) -> Result<Vec<usize>> {
    let sides = sides_in(game);
    if sides.len() > 2 {
        bail!(
            Setting,
            "perfect play needs two sides, and this game has {}; try the setting seats=2, or the \
             agent expert",
            sides.len()
        );
    }
    if !game.view(&[]).unseen().is_empty() {
        bail!(
            Setting,
            "perfect play needs every card face up; try cards=open, or the agent expert"
        );
    }
    Ok(sides)
}

fn value(candidate: &Candidate) -> f64 {
    candidate.value.unwrap_or(0.0)
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
