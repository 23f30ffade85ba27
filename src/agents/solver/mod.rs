//! Exact play, for small boards and endings.

mod alphabeta;

use std::collections::BTreeSet;

use self::alphabeta::AlphaBeta;
use super::agent::{BuiltIn, game_over};
use super::appraisal::{Appraisal, Appraise};
use super::{Agent, Analysis, Candidate, Mcts, options};
use crate::error::{Result, bail};
use crate::game::{Move, Step, View, on_state};
use crate::limits;
use crate::rng::Rng;
use crate::text::pick;

/// Searches to the end of the game for the share that the mover's side can force.
///
/// With two sides left, that is the game's minimax value. With more, it is what the side gets if
/// all the others combine against it.
///
/// As an agent it plays a move of the best value, and [`Mcts`] breaks ties. With face-down cards
/// or beyond the budget, `Mcts` chooses alone, unless the [fallback](Solver::fallback) is off.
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
    falls_back: bool,
    /// The simulations of the search that it falls back on.
    sims: u64,
}

const DEFAULT_NODES: u64 = 100_000;
const DEFAULT_SIMS: u64 = 1000;

impl Solver {
    /// A solver that visits up to 100,000 positions a move.
    pub fn new() -> Self {
        Self { nodes: DEFAULT_NODES, falls_back: true, sims: DEFAULT_SIMS }
    }

    /// Sets the budget of positions. On a large board each counts once for every 64 cells.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: nodes.clamp(1, limits::SIMULATIONS), ..self }
    }

    /// Whether the agent plays on where it cannot solve. If not, it fails as [`Solver::solve`] does.
    #[must_use]
    pub fn fallback(self, falls_back: bool) -> Self {
        Self { falls_back, ..self }
    }

    /// The exact value of every legal move, best first.
    ///
    /// # Errors
    /// If the game is over, has face-down cards, exceeds the budget or may last over 400 more moves.
    pub fn solve(&self, view: &View<'_>) -> Result<Analysis> {
        if !view.unseen().is_empty() {
            bail!(Setting, "the solver needs every card face up");
        }
        let mut candidates: Vec<_> = view.legal_moves().into_iter().map(Candidate::new).collect();
        let spent = self.prove(view, &mut candidates);
        if candidates.iter().any(|candidate| !candidate.proven) {
            bail!(Limit, "the position is too large to solve with nodes={}", self.nodes);
        }
        candidates.sort_by(|a, b| value(b).total_cmp(&value(a)));
        Analysis::from_ranked(candidates, spent).ok_or_else(game_over)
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
        if !view.unseen().is_empty() {
            let note = "the solver needs every card face up, so these are the figures of mcts";
            return Ok(estimate.with_note(note.to_owned()));
        }
        let mut candidates = estimate.candidates().to_vec();
        candidates.iter_mut().for_each(|entry| (entry.visits, entry.proven) = (0, false));
        let spent = self.prove(view, &mut candidates);
        let is_duel = sides_in(view).len() == 2;
        // An unsolved move ranks above a proven loss and below any proven share. Among several
        // rivals a value of 0 is no proven loss, since they need not combine. The sort is stable,
        // so ties keep the order of `Mcts`.
        let sort_key = |entry: &Candidate| match entry.proven && (is_duel || value(entry) > 0.0) {
            true => value(entry),
            false => f64::MIN_POSITIVE,
        };
        candidates.sort_by(|a, b| sort_key(b).total_cmp(&sort_key(a)));
        let solved = candidates.iter().filter(|entry| entry.proven).count();
        if solved == candidates.len() {
            return Analysis::from_ranked(candidates, spent).ok_or_else(game_over);
        }
        let note = format!("nodes={} solved {solved} of {} moves", self.nodes, candidates.len());
        let (spent, note) = if candidates[0].proven && value(&candidates[0]) > 0.0 {
            for entry in &mut candidates {
                (entry.value, entry.prior) = (entry.value.filter(|_| entry.proven), None);
            }
            (spent, format!("{note}; the others have no value"))
        } else {
            for entry in &mut candidates {
                let same_move = |other: &&Candidate| other.action == entry.action;
                *entry = estimate.candidates().iter().find(same_move).unwrap_or(entry).clone();
            }
            let last = if is_duel && solved > 0 { ", with the proven losses last" } else { "" };
            (estimate.simulations(), format!("{note}, so these are the figures of mcts{last}"))
        };
        Ok(Analysis::from_ranked(candidates, spent).ok_or_else(game_over)?.with_note(note))
    }

    /// Solves the moves in turn for as long as the budget lasts, and returns what it spent.
    fn prove(&self, view: &View<'_>, candidates: &mut [Candidate]) -> u64 {
        // Every card lies face up, so the sample is the position.
        let game = view.sample(&mut Rng::new(0));
        on_state!(&game, |root, cx| {
            let mut search = AlphaBeta::new(cx, view.side(view.seat()), self.nodes);
            for candidate in candidates.iter_mut() {
                let (before, step) = (search.spent, Step::of(candidate.action, view.board()));
                let solved = step.and_then(|step| search.value_after(root, step));
                candidate.visits = search.spent - before;
                if solved.is_none() {
                    break;
                }
                (candidate.value, candidate.proven) = (solved, true);
            }
            search.spent
        })
    }
}

impl Appraise for Solver {
    /// Exact once two sides are left. With more, what a side can force is not what it can expect.
    fn appraise(&self, view: &View<'_>, step: Step, rng: &mut Rng) -> Result<Appraisal> {
        let (mut solved, sides) = ([Candidate::new(step.to_move(view.board()))], sides_in(view));
        if sides.len() == 2 && view.unseen().is_empty() {
            self.prove(view, &mut solved);
        }
        match solved[0].value {
            Some(value) => {
                let own = view.side(view.seat());
                let share = |side| (side, if side == own { value } else { 1.0 - value });
                let appraisal = Appraisal::new(view, sides.into_iter().map(share), false);
                Ok(Appraisal { is_proven: true, ..appraisal })
            }
            None if self.falls_back => Mcts::new().sims(self.sims).appraise(view, step, rng),
            None => bail!(
                Limit,
                "the solver values a move only between two sides, with every card face up, and \
                 within nodes={}",
                self.nodes
            ),
        }
    }
}

impl BuiltIn for Solver {
    fn appraiser(&self) -> Option<&dyn Appraise> {
        Some(self)
    }

    fn parse(text: &str) -> Result<Self> {
        let mut solver = Self::new();
        options::parse("solver", text, "nodes fallback sims", |key, value| {
            match key {
                "nodes" => solver.nodes = options::count(value, 1..=limits::SIMULATIONS)?,
                "sims" => solver.sims = options::count(value, 1..=limits::SIMULATIONS)?,
                _ => solver.falls_back = pick(key, value, &[("mcts", true), ("none", false)])?,
            }
            Ok(())
        })?;
        Ok(solver)
    }
}

fn sides_in(view: &View<'_>) -> BTreeSet<usize> {
    view.order().iter().filter(|&&seat| view.is_in(seat)).map(|&seat| view.side(seat)).collect()
}

fn value(candidate: &Candidate) -> f64 {
    candidate.value.unwrap_or(0.0)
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
        let mut spec = format!("solver:nodes={}{fallback}", self.nodes);
        options::write_unless_default(&mut spec, "sims", self.sims, DEFAULT_SIMS);
        spec
    }
}
