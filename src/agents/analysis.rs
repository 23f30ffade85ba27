//! What a search found out about a position.

use serde::Serialize;

use crate::game::Move;

/// An agent's move, with the alternatives that it considered.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Analysis {
    #[serde(rename = "move")]
    chosen: Move,
    simulations: u64,
    candidates: Vec<Candidate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

/// A legal move, as a search judges it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    #[serde(rename = "move")]
    pub action: Move,
    /// The simulations that began with it. For the solver, the positions visited after it.
    pub visits: u64,
    /// The share that the mover's side expects after it, unless it was never tried. Where playouts
    /// are cut short, this is a score from 0 to 1 and not a chance.
    pub value: Option<f64>,
    /// Its probability under the policy network, if the search uses priors.
    pub prior: Option<f64>,
    /// Whether `value` is exact.
    pub proven: bool,
}

impl Analysis {
    /// Chooses the first of `candidates`, which are sorted best first. `None` if there are none.
    pub(super) fn from_ranked(candidates: Vec<Candidate>, simulations: u64) -> Option<Self> {
        Some(Self { chosen: candidates.first()?.action, simulations, candidates, note: None })
    }

    /// The analysis of an agent that does not search.
    pub(super) fn move_only(chosen: Move) -> Self {
        Self { chosen, simulations: 0, candidates: Vec::new(), note: None }
    }

    pub(super) fn with_note(self, note: String) -> Self {
        Self { note: Some(note), ..self }
    }

    /// The move that the agent plays.
    pub fn chosen(&self) -> Move {
        self.chosen
    }

    /// The simulations run for this move. For the solver, the positions visited.
    pub fn simulations(&self) -> u64 {
        self.simulations
    }

    /// Every legal move, best first, or none if the agent does not search.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// What a reader of the figures should know, such as that the solver fell back on `mcts`.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }
}
