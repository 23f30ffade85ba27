//! The solver as a player, which falls back on `mcts`.

use super::prover::{after, mover};
use super::{DEFAULT_SIMS, Solver, VERSION, open_game, sides_in, two_sides, value};
use crate::agents::agent::BuiltIn;
use crate::agents::analysis::{Appraisal, Appraise};
use crate::agents::{Agent, Analysis, Candidate, Mcts, options};
use crate::error::Result;
use crate::game::{Move, Step, View};
use crate::rng::Rng;

impl Agent for Solver {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        Ok(self.analyse(view, rng)?.chosen())
    }

    /// The move has the solver's figures if it is solved, and otherwise the fallback's. A
    /// [note](Analysis::note) says so whenever some move is not solved.
    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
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
        prover.value_moves(&game, mover(&game), &mut moves, |_| false);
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
            return Analysis::from_ranked(moves, prover.search.nodes);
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
        Ok(Analysis::from_ranked(moves, spent)?.with_note(note))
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
            Err(_) if self.falls_back => {
                Mcts::new().sims(self.sims).puct().appraise(view, step, rng)
            }
            result => result,
        }
    }
}

impl BuiltIn for Solver {
    fn appraiser(&self) -> Option<Box<dyn Appraise + '_>> {
        Some(Box::new(self.clone()))
    }

    fn parse(text: &str) -> Result<Self> {
        Self::new().with_options("solver", text, "nodes memory fallback sims version")
    }
}
