//! What a search found out about a position, or about one move.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, error};
use crate::game::{Move, Step, View};
use crate::rng::Rng;

/// An agent's move, with the alternatives that it considered.
///
/// An agent of your own makes one in [`Agent::analyse`](super::Agent::analyse):
///
/// ```
/// use digit_kings::Move;
/// use digit_kings::agents::{Analysis, Candidate};
///
/// let mut pass = Candidate::new(Move::Pass);
/// (pass.visits, pass.value) = (40, Some(0.25));
/// let analysis = Analysis::new(Move::Pass).with_candidates(vec![pass]).with_simulations(40);
/// assert_eq!(analysis.candidates()[0].value, Some(0.25));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a dict with the key \"move\"")]
pub struct Analysis {
    #[serde(rename = "move")]
    chosen: Move,
    #[serde(default)]
    simulations: u64,
    #[serde(default)]
    candidates: Vec<Candidate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

/// A legal move, as a search judges it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a candidate: a dict with the key \"move\"")]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    #[serde(rename = "move")]
    pub action: Move,
    /// The simulations that began with it. For the solver, the positions visited after it.
    #[serde(default)]
    pub visits: u64,
    /// The share that the mover's side expects after it, unless it was never tried. From an
    /// evaluator other than a network, this is a score from 0 to 1 and not a chance.
    pub value: Option<f64>,
    /// Its probability under the policy network, if the search uses priors. For `random` and
    /// `greedy`, the chance that it is played.
    pub prior: Option<f64>,
    /// Whether `value` is exact.
    #[serde(default)]
    pub proven: bool,
}

impl Candidate {
    /// A move with no visits, value or prior.
    pub fn new(action: Move) -> Self {
        Self { action, visits: 0, value: None, prior: None, proven: false }
    }
}

impl Analysis {
    /// Chooses the first of `candidates`, which are sorted best first. Without any the game is over.
    pub(crate) fn from_ranked(candidates: Vec<Candidate>, simulations: u64) -> Result<Self> {
        let chosen = candidates.first().ok_or_else(game_over)?.action;
        Ok(Self { chosen, simulations, candidates, note: None })
    }

    /// As [`Analysis::from_ranked`], where each simulation was a visit to one candidate.
    pub(crate) fn by_visits(ranked: impl Iterator<Item = Candidate>) -> Result<Self> {
        let candidates = Vec::from_iter(ranked);
        let simulations = candidates.iter().map(|candidate| candidate.visits).sum();
        Self::from_ranked(candidates, simulations)
    }

    /// A move, with no candidates.
    pub fn new(chosen: Move) -> Self {
        Self { chosen, simulations: 0, candidates: Vec::new(), note: None }
    }

    /// Sets the candidates, which should come best first.
    #[must_use]
    pub fn with_candidates(self, candidates: Vec<Candidate>) -> Self {
        Self { candidates, ..self }
    }

    /// Sets the number of simulations, or of positions visited.
    #[must_use]
    pub fn with_simulations(self, simulations: u64) -> Self {
        Self { simulations, ..self }
    }

    /// Sets the [note](Analysis::note).
    #[must_use]
    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }

    /// The move that the agent plays.
    pub fn chosen(&self) -> Move {
        self.chosen
    }

    /// The simulations run for this move. For the solver, the positions visited.
    pub fn simulations(&self) -> u64 {
        self.simulations
    }

    /// The moves considered, best first. A built-in agent lists every legal move.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// What a reader of the figures should know, such as that the solver fell back on `mcts`.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }
}

/// What the sides can expect after a move.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Appraisal {
    /// The share of the mover's side.
    pub value: f64,
    /// Every side's share, or none if the search was local.
    pub shares: Vec<f64>,
    /// Whether only the seats near the mover took part, so that `value` is a share among them.
    pub is_local: bool,
    /// Whether the figures are exact.
    pub is_proven: bool,
    /// The move and the best play after it, each with its mover's side, if the search keeps that.
    /// It ends with the first move that turns up a card.
    pub line: Vec<(usize, Move)>,
}

impl Appraisal {
    /// From pairs of a side and a part of its share. A side that is not named has none.
    pub(crate) fn new(
        view: &View<'_>,
        parts: impl IntoIterator<Item = (usize, f64)>,
        is_local: bool,
    ) -> Self {
        let mut shares = vec![0.0; view.sides()];
        parts.into_iter().for_each(|(side, part)| shares[side] += part);
        shares.iter_mut().for_each(|share| *share = share.clamp(0.0, 1.0));
        let value = shares[view.side(view.seat())];
        let shares = if is_local { Vec::new() } else { shares };
        Self { value, shares, is_local, ..Self::default() }
    }
}

/// A search that can spend its whole budget on one given move.
///
/// An ordinary search soon drops a move that looks bad, so its value for that move rests on a visit
/// or two. Holding the root to the move, as UCI's `searchmoves` does, values every move alike.
pub(crate) trait Appraise {
    /// `step` is legal in `view`.
    fn appraise(&self, view: &View<'_>, step: Step, rng: &mut Rng) -> Result<Appraisal>;

    /// The moves that one ordinary search tries, best first, if it knows their shares and lines.
    fn survey(&self, _: &View<'_>, _: &mut Rng) -> Result<Vec<Appraisal>> {
        Ok(Vec::new())
    }
}

pub(crate) fn game_over() -> Error {
    error!(IllegalMove, "the game is over, so there is no move to choose")
}
