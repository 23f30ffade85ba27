//! What the search asks about a new position, and the network's answer.

use super::tree::{Edge, PolicyInput};
use crate::agents::local_game::{Deck, SEATS, Shares};
use crate::agents::network::features::{Encoder, Geometry, PositionRows, Summary};
use crate::agents::network::{Network, Output};
use crate::game::{Game, Large, Small, State, Step, Store, Window};
use crate::rng::Rng;

/// Gives the values and priors that guide a search.
pub(super) trait Evaluator {
    type Error;

    /// Judges a position whose local game is not over. Its face-down cards are those of `deck`,
    /// whatever values their cells hold.
    fn evaluate<T: Searchable>(
        &mut self,
        encoder: &Encoder<'_>,
        state: &State<T>,
        deck: &Deck,
        rng: &mut Rng,
    ) -> Result<Evaluation, Self::Error>;

    /// Sets the prior of each legal move to its logit, in a position whose evaluation gave `policy`.
    fn logits<T: Searchable>(
        &mut self,
        encoder: &Encoder<'_>,
        state: &State<T>,
        policy: &PolicyInput,
        edges: &mut [Edge],
    );

    /// Whether the rivals' moves come from [`Evaluator::predict`], and are not searched for.
    fn models_rivals(&self) -> bool {
        false
    }

    /// A move that the model of the rivals makes, if there is a model.
    fn predict<T: Searchable>(
        &mut self,
        _state: &State<T>,
        _deck: &Deck,
        _rng: &mut Rng,
    ) -> Result<Option<Step>, Self::Error> {
        Ok(None)
    }
}

/// What an evaluator makes of a position.
pub(super) struct Evaluation {
    pub shares: Shares,
    /// The error that it expects of the mover's share. It is above 0.
    pub error: f32,
    pub policy: PolicyInput,
}

impl PolicyInput {
    /// Sets the prior of each legal move to its logit.
    #[inline(always)]
    pub(super) fn write_logits<T: Searchable>(
        &self,
        network: &Network,
        encoder: &Encoder<'_>,
        state: &State<T>,
        edges: &mut [Edge],
    ) {
        for edge in edges {
            let rows = encoder.move_rows(state, &self.summary, edge.step);
            edge.prior = network.move_logit(&self.context, &rows);
        }
    }
}

/// What the network makes of a position, whoever searches it.
#[inline(always)]
pub(super) fn network_output<T: Searchable>(
    network: &Network,
    encoder: &Encoder<'_>,
    state: &State<T>,
    deck: &Deck,
) -> (Summary, Output) {
    let mut rows = PositionRows::new();
    let summary = encoder.position_rows(state, deck, &mut rows);
    (summary, network.output(rows.as_slice(), summary.count.into(), encoder.is_hidden()))
}

impl Evaluation {
    #[inline(always)]
    pub(super) fn of(encoder: &Encoder<'_>, (summary, output): (Summary, Output)) -> Self {
        let mut shares = [0.0; SEATS];
        for (seat, chance) in summary.seats.into_iter().zip(output.chances) {
            shares[encoder.local.slot(encoder.cx, seat.into())] += chance;
        }
        let policy = PolicyInput { summary, context: output.policy_context };
        Self { shares, error: output.error, policy }
    }
}

/// A store of territory that the search can run on.
pub(super) trait Searchable: Geometry {
    /// The position, if it is on bitboards.
    fn bitboards(_state: &State<Self>) -> Option<&State<Small>> {
        None
    }

    /// A game's state, if the game has this store.
    fn state_in(_game: &mut Game) -> Option<&mut State<Self>> {
        None
    }
}

impl Searchable for Window<'_> {}

impl Searchable for Small {
    #[inline(always)]
    fn bitboards(state: &State<Self>) -> Option<&State<Small>> {
        Some(state)
    }

    fn state_in(game: &mut Game) -> Option<&mut State<Self>> {
        if let Store::Small(state) = &mut game.state { Some(state) } else { None }
    }
}

impl Searchable for Large {
    fn state_in(game: &mut Game) -> Option<&mut State<Self>> {
        if let Store::Large(state) = &mut game.state { Some(state) } else { None }
    }
}
