//! What the search asks of a network.

use super::Encoding;
use crate::error::{Result, bail, guarded};
use crate::game::View;

/// How far rounding may take a value outside the range from 0 to 1.
const ROUNDING: f32 = 0.01;

/// Judges many positions at once, as a policy and value network does. A closure is one too.
///
/// [`Search`](super::Search) has an example.
pub trait Evaluator: Send + Sync {
    /// The priors and values of `views`. There is at least one, none is over, and all have the same
    /// [`Encoding`]. Runs are reproducible as long as each row depends on its own view alone.
    ///
    /// # Errors
    /// Any error ends the search, and is passed on to its caller.
    fn evaluate(&self, views: &[View<'_>]) -> Result<Evaluation>;
}

impl<F: Fn(&[View<'_>]) -> Result<Evaluation> + Send + Sync> Evaluator for F {
    fn evaluate(&self, views: &[View<'_>]) -> Result<Evaluation> {
        self(views)
    }
}

/// An [`Evaluator`]'s answer: two flat arrays, each with a row for every position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// For each action, a weight of 0 or more, such as a softmax gives. The search ignores those of
    /// illegal actions, and scales the others to a sum of 1.
    pub priors: Vec<f32>,
    /// For each seat, the share that its side can expect, from 0 to 1. As in an observation, the
    /// seat to move is first.
    pub values: Vec<f32>,
}

impl Evaluation {
    /// The search checks the lengths and the numbers.
    pub fn new(priors: Vec<f32>, values: Vec<f32>) -> Self {
        Self { priors, values }
    }
}

/// Calls an evaluator, and checks its answer's lengths and values. Priors are checked by
/// [`checked_prior`] as they are read, since only a few of them are.
pub(super) fn evaluate(evaluator: &dyn Evaluator, views: &[View<'_>]) -> Result<Evaluation> {
    let answer = guarded("the evaluator", || evaluator.evaluate(views))??;
    let (rows, encoding) = (views.len(), Encoding::of(&views[0]));
    for (name, found, width, columns) in [
        ("priors", answer.priors.len(), encoding.action_count(), "actions"),
        ("values", answer.values.len(), encoding.seats(), "seats"),
    ] {
        if found != rows * width {
            bail!(
                Agent,
                "the evaluator gave {found} {name}, not {} for {rows} positions of {width} {columns}",
                rows * width
            );
        }
    }
    let shares = -ROUNDING..=1.0 + ROUNDING;
    if let Some(at) = answer.values.iter().position(|value| !shares.contains(value)) {
        let (row, seat, value) = (at / encoding.seats(), at % encoding.seats(), answer.values[at]);
        bail!(Agent, "the evaluator's values[{row}, {seat}] is {value}, not a share from 0 to 1");
    }
    Ok(answer)
}

/// The prior of an action, from row `row` of the priors.
#[inline(always)]
pub(super) fn checked_prior(priors: &[f32], row: usize, action: usize) -> Result<f32> {
    match priors[action] {
        prior @ 0.0..=f32::MAX => Ok(prior),
        prior => bail!(
            Agent,
            "the evaluator's priors[{row}, {action}] is {prior}, not a finite number of 0 or more; \
             priors are probabilities, not logits"
        ),
    }
}
