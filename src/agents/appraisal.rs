//! The value of one given move, from a search that spends its whole budget on it.
//!
//! An ordinary search soon drops a move that looks bad, so its value for that move rests on a visit
//! or two. Holding the root to the move, as UCI's `searchmoves` does, values every move alike.

use crate::error::Result;
use crate::game::{Step, View};
use crate::rng::Rng;

/// What the sides can expect after a move.
#[derive(Clone, Debug)]
pub(crate) struct Appraisal {
    /// The share of the mover's side.
    pub value: f64,
    /// Every side's share, or none if the search was local.
    pub shares: Vec<f64>,
    /// Whether only the seats near the mover took part, so that `value` is a share among them.
    pub is_local: bool,
    /// Whether the figures are exact.
    pub is_proven: bool,
}

impl Appraisal {
    /// From pairs of a side and a part of its share. A side that is not named has none.
    pub(super) fn new(
        view: &View<'_>,
        parts: impl IntoIterator<Item = (usize, f64)>,
        is_local: bool,
    ) -> Self {
        let mut shares = vec![0.0; view.sides()];
        parts.into_iter().for_each(|(side, part)| shares[side] += part);
        shares.iter_mut().for_each(|share| *share = share.clamp(0.0, 1.0));
        let value = shares[view.side(view.seat())];
        Self {
            value,
            shares: if is_local { Vec::new() } else { shares },
            is_local,
            is_proven: false,
        }
    }
}

/// A search whose root can be held to one move.
pub(crate) trait Appraise {
    /// `step` is legal in `view`.
    fn appraise(&self, view: &View<'_>, step: Step, rng: &mut Rng) -> Result<Appraisal>;
}
