//! The agent that searches with a user's network, and what it asks of that network.

use std::fmt;
use std::sync::Arc;

use super::Encoding;
use super::gumbel::GumbelSearch;
use crate::agents::{Agent, Analysis, game_over};
use crate::error::{Result, bail, guarded};
use crate::game::{Move, View};
use crate::rng::Rng;
use crate::{limits, stop};

/// It rises whenever the same evaluator and simulations come to give other moves.
const VERSION: u32 = 2;

/// An agent that searches with your own [`Evaluator`], and plays wherever an agent does.
///
/// Each side maximises its own share. Face-down cards are drawn anew in each simulation, and the
/// evaluator sees only those that have been turned up. Given many games, as in an experiment, it
/// evaluates a leaf of each in one call, and makes the same moves as in each game alone.
///
/// ```
/// use digit_kings::rl::{Encoding, Evaluation, Search};
/// use digit_kings::{Agent, Record, Result, Rng, View};
///
/// fn network(views: &[View<'_>]) -> Result<Evaluation> {
///     let encoding = Encoding::of(&views[0]);
///     // Yours reads `encoding.observations(views)?`. This one knows nothing.
///     let priors = vec![1.0; views.len() * encoding.action_count()];
///     Ok(Evaluation::new(priors, vec![0.5; views.len() * encoding.seats()]))
/// }
///
/// let game = Record::parse(r#"{"grid": ["4 19@1 11@2 7"]}"#)?.game();
/// let chosen = Search::new(network).sims(8).choose(&game.view(&[]), &mut Rng::new(1))?;
/// assert_eq!(chosen.to_string(), "attack 2");
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone)]
pub struct Search {
    evaluator: Arc<dyn Evaluator>,
    name: Option<String>,
    sims: usize,
    batch: usize,
}

impl Search {
    /// A search of 32 simulations a move, in up to 256 games at once. Its clones share `evaluator`.
    pub fn new(evaluator: impl Evaluator + 'static) -> Self {
        Self { evaluator: Arc::new(evaluator), name: None, sims: 32, batch: 256 }
    }

    /// Runs this many simulations a move, from 1 to a million.
    #[must_use]
    pub fn sims(self, sims: u64) -> Self {
        Self { sims: sims.clamp(1, limits::EVALUATED_NODES as u64) as usize, ..self }
    }

    /// Searches up to this many games at once, from 1 to 65,536. It changes no move.
    #[must_use]
    pub fn with_batch_size(self, games: usize) -> Self {
        Self { batch: games.clamp(1, limits::BATCH), ..self }
    }

    /// Names the network, in the [spec](Agent::spec) `NAME:version=2,sims=N`. Checkpoints, shards and
    /// leagues refuse a search without a name, since they cannot tell its network from another.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Searches each view with its generator, and gives what `read` makes of each finished search.
    /// A forced move gets no simulations.
    pub(super) fn search_all<T>(
        &self,
        views: &[View<'_>],
        rngs: &mut [Rng],
        temperature: f64,
        read: impl Fn(&View<'_>, &GumbelSearch<'_>) -> T,
    ) -> Result<Vec<T>> {
        if views.len() != rngs.len() {
            bail!(Setting, "there are {} generators for {} views", rngs.len(), views.len());
        }
        let (mut found, mut rngs) = (Vec::with_capacity(views.len()), rngs.iter_mut());
        for alike in views.chunk_by(|a, b| Encoding::of(a) == Encoding::of(b)) {
            // Large boards and long searches go in smaller groups, which bounds the memory.
            let most =
                Encoding::of(&alike[0]).rows_per_chunk().min(limits::EVALUATED_NODES / self.sims);
            for group in alike.chunks(self.batch.min(most)) {
                let mut searches = Vec::with_capacity(group.len());
                for (view, rng) in group.iter().zip(&mut rngs) {
                    let mut moves = 0;
                    view.each_step(|_| moves += 1);
                    let sims = if moves > 1 { self.sims } else { 0 };
                    searches.push(GumbelSearch::new(unfinished(view)?, rng, sims, temperature));
                }
                self.finish(&mut searches)?;
                found.extend(group.iter().zip(&searches).map(|(view, done)| read(view, done)));
            }
        }
        Ok(found)
    }

    /// Runs searches side by side, with one leaf of each in every call of the evaluator.
    fn finish(&self, searches: &mut [GumbelSearch<'_>]) -> Result<()> {
        let mut waiting: Vec<_> = searches.iter_mut().collect();
        loop {
            waiting.retain_mut(|search| search.advance());
            stop::check()?;
            let leaves: Vec<_> = waiting.iter().map(|search| search.leaf()).collect();
            let Some(encoding) = leaves.first().map(Encoding::of) else { return Ok(()) };
            let answer = evaluate(&*self.evaluator, &leaves)?;
            let rows = answer
                .priors
                .chunks(encoding.action_count())
                .zip(answer.values.chunks(encoding.seats()));
            for (row, (search, (priors, values))) in waiting.iter_mut().zip(rows).enumerate() {
                search.expand(row, priors, values)?;
            }
        }
    }
}

fn unfinished<'a>(view: &View<'a>) -> Result<View<'a>> {
    if view.is_over() { Err(game_over()) } else { Ok(*view) }
}

impl Agent for Search {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        Ok(self.choose_batch(&[*view], std::slice::from_mut(rng))?[0])
    }

    fn choose_batch(&mut self, views: &[View<'_>], rngs: &mut [Rng]) -> Result<Vec<Move>> {
        self.search_all(views, rngs, 0.0, |view, done| done.best().to_move(view.board()))
    }

    fn batch_size(&self) -> usize {
        self.batch
    }

    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        let mut searches = [GumbelSearch::new(unfinished(view)?, rng, self.sims, 0.0)];
        self.finish(&mut searches)?;
        searches[0].analysis()
    }

    fn reset(&mut self) -> bool {
        true
    }

    fn spec(&self) -> String {
        format!("{}:version={VERSION},sims={}", self.name.as_deref().unwrap_or("search"), self.sims)
    }

    fn is_named(&self) -> bool {
        self.name.is_some()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Search").field(&self.spec()).finish()
    }
}

/// How far rounding may take a value outside the range from 0 to 1.
const ROUNDING: f32 = 0.01;

/// Judges many positions at once, as a policy and value network does. A closure is one too.
///
/// [`Search`] has an example.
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

/// Calls an evaluator, and checks its answer's lengths and values. The priors are checked later,
/// since only those of the legal moves are read.
fn evaluate(evaluator: &dyn Evaluator, views: &[View<'_>]) -> Result<Evaluation> {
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
