//! The agent that plays only proven moves.

use std::sync::Arc;

use super::prover::{Prover, mover};
use super::{Solver, two_sides};
use crate::agents::agent::BuiltIn;
use crate::agents::analysis::{Appraise, game_over};
use crate::agents::{Agent, Analysis, options};
use crate::error::{Error, ErrorKind, Forfeit, Result};
use crate::game::{Move, View};
use crate::rng::Rng;
use crate::stop;

const DEFAULT_NODES: u64 = 30_000_000;

/// Perfect play between two sides with open cards. It proves its moves, and never guesses.
///
/// [`Fairness`](crate::Fairness) solves each deal once with it, and counts those that exceed the
/// budget as unsolved. In a game against others it forfeits such a position, and in a lost one it
/// resists as long as it can.
///
/// ```
/// use digit_kings::agents::Perfect;
/// use digit_kings::{Agent, Record, Rng};
///
/// let game = Record::parse(r#"{"grid": ["19@1 9 1 19@2", "1 # # 1"]}"#)?.game();
/// let chosen = Perfect::new().choose(&game.view(&[]), &mut Rng::new(1))?;
/// assert_eq!(chosen.to_string(), "annex b1");
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Debug)]
pub struct Perfect {
    solver: Solver,
    /// The proofs of earlier moves in this game, so that a win once proven stays proven.
    prover: Option<Prover>,
}

impl Perfect {
    /// The agent with 30 million nodes a position and 256 MB. A spec can set other budgets.
    pub fn new() -> Self {
        Self::with(Solver::new().nodes(DEFAULT_NODES))
    }

    fn with(solver: Solver) -> Self {
        Self { solver: Solver { falls_back: false, ..solver }, prover: None }
    }
}

impl Default for Perfect {
    fn default() -> Self {
        Self::new()
    }
}

/// A copy has played no game.
impl Clone for Perfect {
    fn clone(&self) -> Self {
        Self::with(self.solver.clone())
    }
}

impl Agent for Perfect {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        Ok(self.analyse(view, rng)?.chosen())
    }

    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        let game = view.sample(rng);
        let sides = two_sides(&game)?;
        if game.is_over() {
            return Err(game_over());
        }
        self.prover.take_if(|prover| !Arc::ptr_eq(&prover.shared, &game.shared));
        let prover = self.prover.get_or_insert_with(|| self.solver.prover(&game));
        (prover.search.nodes, prover.search.budget) = (0, self.solver.nodes);
        let moves = prover.best_first(&game);
        stop::check()?;
        let Some(mut moves) = moves else {
            let cause = format!(
                "perfect could not solve the position with nodes={}; give it more, or use solver, \
                 which then guesses",
                self.solver.nodes
            );
            return Err(Error::new(ErrorKind::Forfeit(Forfeit::Timeout), cause));
        };
        if moves[0].value == Some(0.0) {
            let winner = sides[usize::from(sides[0] == mover(&game))];
            let stubborn = prover.most_stubborn(&game, winner);
            moves.iter_mut().for_each(|lost| (lost.value, lost.proven) = (Some(0.0), true));
            moves.sort_by_key(|lost| Some(lost.action) != stubborn);
        }
        Analysis::from_ranked(moves, prover.search.nodes)
    }

    fn reset(&mut self) -> bool {
        self.prover = None;
        true
    }

    fn spec(&self) -> String {
        let Solver { nodes, megabytes, .. } = self.solver;
        let mut spec = format!("perfect:nodes={nodes}");
        options::write_unless_default(&mut spec, "memory", megabytes, options::DEFAULT_MEGABYTES);
        spec
    }

    fn prefers_no_direction(&self) -> bool {
        true
    }

    fn solver(&self) -> Option<&Solver> {
        Some(&self.solver)
    }
}

impl BuiltIn for Perfect {
    fn appraiser(&self) -> Option<Box<dyn Appraise + '_>> {
        Some(Box::new(self.solver.clone()))
    }

    fn parse(text: &str) -> Result<Self> {
        Self::new().solver.with_options("perfect", text, "nodes memory").map(Self::with)
    }
}
