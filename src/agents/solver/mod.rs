//! Exact play, by proof-number search.

// `search` answers one question of yes or no about a tree, which is a `duel` or a `general` one.
// `prover` turns such answers into values and moves. `estimate` steers the search in a duel.

mod duel;
mod estimate;
mod general;
mod perfect;
mod prover;
mod search;
mod table;
#[cfg(test)]
mod training;

use std::collections::BTreeSet;

pub use self::perfect::Perfect;
use self::prover::{Prover, after, mover};
use super::agent::{BuiltIn, game_over};
use super::analysis::{Appraisal, Appraise};
use super::{Agent, Analysis, Candidate, Mcts, options};
use crate::error::{Error, Result, bail, error};
use crate::game::{Game, Move, Step, View};
use crate::rng::Rng;
use crate::text::pick;
use crate::{limits, stop};

/// Proves the share that the mover's side can force.
///
/// With two sides left, that is the game's value under perfect play. With more, it is what the side
/// gets if all the others combine against it (the paranoid bound). Its answers, and whether it
/// finds them within the budget, are the same on every CPU.
///
/// As an agent it plays a move of the best value, and [`Mcts`] breaks ties. With face-down cards
/// or beyond the budget, `Mcts` chooses alone, unless the [fallback](Solver::fallback) is off.
/// [`Perfect`] never guesses.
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
    falls_back: bool,
    /// The simulations of the search that it falls back on.
    sims: u64,
}

const DEFAULT_NODES: u64 = 100_000;
const DEFAULT_SIMS: u64 = 1000;
/// Version 1 was an alpha-beta search, which solved other positions within a budget.
const VERSION: u64 = 2;

impl Solver {
    /// A solver with a budget of 100,000 nodes a position, and 256 MB.
    pub fn new() -> Self {
        let megabytes = options::DEFAULT_MEGABYTES;
        Self { nodes: DEFAULT_NODES, megabytes, falls_back: true, sims: DEFAULT_SIMS }
    }

    /// Sets the budget of nodes, each of which takes about a microsecond.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: nodes.clamp(1, limits::SIMULATIONS), ..self }
    }

    /// Caps the memory of each search. It takes only what it needs.
    #[must_use]
    pub fn memory(self, megabytes: u64) -> Self {
        Self { megabytes: megabytes.clamp(1, limits::SEARCH_MEGABYTES), ..self }
    }

    /// Whether the agent plays on where it cannot solve. If not, it fails as [`Solver::solve`] does.
    #[must_use]
    pub fn fallback(self, falls_back: bool) -> Self {
        Self { falls_back, ..self }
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

    /// A best move with its exact value, and the nodes spent as its `visits`. This is far cheaper
    /// than to [solve](Solver::solve) every move.
    ///
    /// # Errors
    /// If the game is over, has face-down cards or exceeds the budget.
    pub fn best(&self, view: &View<'_>) -> Result<Candidate> {
        let game = open_game(view)?;
        let best = self.prover(&game).best(&game);
        stop::check()?;
        best.ok_or_else(|| self.too_large())
    }

    /// The exact value of every legal move, best first.
    ///
    /// # Errors
    /// As [`Solver::best`].
    pub fn solve(&self, view: &View<'_>) -> Result<Analysis> {
        let game = open_game(view)?;
        let mut moves: Vec<_> = game.legal_moves().into_iter().map(Candidate::new).collect();
        let mut prover = self.prover(&game);
        prover.value_moves(&game, &mut moves, |_| false);
        stop::check()?;
        if moves.iter().any(|candidate| !candidate.proven) {
            return Err(self.too_large());
        }
        moves.sort_by(|a, b| value(b).total_cmp(&value(a)));
        Analysis::from_ranked(moves, prover.search.nodes).ok_or_else(game_over)
    }

    /// The agent's move, with the solver's figures if that move is solved, and otherwise with the
    /// fallback's. A [note](Analysis::note) says so whenever some move is not solved.
    ///
    /// # Errors
    /// If the game is over. Without the fallback, as [`Solver::solve`].
    pub fn analyse(&self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        if !self.falls_back {
            return self.solve(view);
        }
        let estimate = Mcts::new().sims(self.sims).analyse(view, rng)?;
        let Ok(game) = open_game(view) else {
            let note = "the solver needs every card face up, so these are the figures of mcts";
            return Ok(estimate.with_note(note));
        };
        let mut moves: Vec<_> =
            estimate.candidates().iter().map(|guess| Candidate::new(guess.action)).collect();
        // The position comes first, so that a small budget still finds a best move.
        let mut prover = self.prover(&game);
        prover.share(&game, mover(&game));
        prover.value_moves(&game, &mut moves, |_| false);
        let is_duel = sides_in(&game).len() == 2;
        // An unsolved move ranks above a proven loss and below any proven share. Among several
        // rivals a value of 0 is no proven loss, since they need not combine. The sort is stable,
        // so ties keep the order of `Mcts`.
        let sort_key = |entry: &Candidate| match entry.proven && (is_duel || value(entry) > 0.0) {
            true => value(entry),
            false => f64::MIN_POSITIVE,
        };
        moves.sort_by(|a, b| sort_key(b).total_cmp(&sort_key(a)));
        let solved = moves.iter().filter(|entry| entry.proven).count();
        let note = format!("nodes={} solved {solved} of {} moves", self.nodes, moves.len());
        let (spent, note) = if solved == moves.len() {
            return Analysis::from_ranked(moves, prover.search.nodes).ok_or_else(game_over);
        } else if value(&moves[0]) > 0.0 {
            (prover.search.nodes, format!("{note}; the others have no value"))
        } else {
            for entry in &mut moves {
                let same_move = |other: &&Candidate| other.action == entry.action;
                *entry = estimate.candidates().iter().find(same_move).unwrap_or(entry).clone();
            }
            let last = if is_duel && solved > 0 { ", with the proven losses last" } else { "" };
            (estimate.simulations(), format!("{note}, so these are the figures of mcts{last}"))
        };
        Ok(Analysis::from_ranked(moves, spent).ok_or_else(game_over)?.with_note(note))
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

impl Appraise for Solver {
    /// Exact once two sides are left. With more, what a side can force is not what it can expect.
    fn appraise(&self, view: &View<'_>, step: Step, rng: &mut Rng) -> Result<Appraisal> {
        let exact = || {
            let game = open_game(view)?;
            two_sides(&game)?;
            let winners = self.winners(&after(&game, step.to_move(view.board())))?;
            let winners = winners.ok_or_else(|| self.too_large())?;
            let shares = winners.iter().map(|&side| (side, 1.0 / winners.len() as f64));
            Ok(Appraisal { is_proven: true, ..Appraisal::new(view, shares, false) })
        };
        match exact() {
            Err(_) if self.falls_back => Mcts::new().sims(self.sims).appraise(view, step, rng),
            result => result,
        }
    }
}

impl BuiltIn for Solver {
    fn appraiser(&self) -> Option<&dyn Appraise> {
        Some(self)
    }

    fn parse(text: &str) -> Result<Self> {
        let mut solver = Self::new();
        options::parse("solver", text, "nodes memory fallback sims version", |key, value| {
            match key {
                "nodes" => solver.nodes = options::count(value, 1..=limits::SIMULATIONS)?,
                "memory" => solver.megabytes = options::count(value, options::MEGABYTES)?,
                "sims" => solver.sims = options::count(value, 1..=limits::SIMULATIONS)?,
                "version" => drop(options::count(value, VERSION..=VERSION)?),
                _ => solver.falls_back = pick(key, value, &[("mcts", true), ("none", false)])?,
            }
            Ok(())
        })?;
        Ok(solver)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Agent for Solver {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        Ok(self.analyse(view, rng)?.chosen())
    }

    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        Self::analyse(self, view, rng)
    }

    fn reset(&mut self) -> bool {
        true
    }

    fn spec(&self) -> String {
        let fallback = if self.falls_back { "" } else { ",fallback=none" };
        let mut spec = format!("solver:version={VERSION},nodes={}{fallback}", self.nodes);
        let memory = options::DEFAULT_MEGABYTES;
        options::write_unless_default(&mut spec, "memory", self.megabytes, memory);
        options::write_unless_default(&mut spec, "sims", self.sims, DEFAULT_SIMS);
        spec
    }
}
