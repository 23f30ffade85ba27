//! A tree search that a user's network guides.
//!
//! It is the search of Gumbel AlphaZero (Danihelka and others, "Policy improvement by planning with
//! Gumbel", 2022), which improves on the priors even with a few simulations. `halving.rs` chooses
//! at the root, and `tree.rs` below it.

mod halving;
mod searcher;
mod tree;

use std::fmt;
use std::sync::Arc;

use self::searcher::Searcher;
use super::evaluator::evaluate;
use super::{Encoding, Evaluator};
use crate::agents::{Agent, Analysis, game_over};
use crate::error::{Result, bail};
use crate::game::{Move, View};
use crate::rng::Rng;
use crate::{limits, stop};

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
    name: String,
    sims: usize,
    batch: usize,
}

impl Search {
    /// A search of 32 simulations a move, in up to 256 games at once. Its clones share `evaluator`.
    pub fn new(evaluator: impl Evaluator + 'static) -> Self {
        Self { evaluator: Arc::new(evaluator), name: "search".to_owned(), sims: 32, batch: 256 }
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

    /// Makes the [spec](Agent::spec) `NAME:sims=N`. Give each network a name of its own, since
    /// checkpoints and leagues know an agent by its spec alone.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Searches each view with its generator, and gives what `read` makes of each finished search.
    /// A forced move gets no simulations.
    pub(super) fn search_all<T>(
        &self,
        views: &[View<'_>],
        rngs: &mut [Rng],
        temperature: f64,
        read: impl Fn(&View<'_>, &Searcher<'_>) -> T,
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
                let mut searchers = Vec::with_capacity(group.len());
                for (view, rng) in group.iter().zip(&mut rngs) {
                    let mut moves = 0;
                    view.each_step(|_| moves += 1);
                    let sims = if moves > 1 { self.sims } else { 0 };
                    searchers.push(Searcher::new(unfinished(view)?, rng, sims, temperature));
                }
                self.finish(&mut searchers)?;
                found.extend(group.iter().zip(&searchers).map(|(view, done)| read(view, done)));
            }
        }
        Ok(found)
    }

    /// Runs searches side by side, with one leaf of each in every call of the evaluator.
    fn finish(&self, searchers: &mut [Searcher<'_>]) -> Result<()> {
        let mut waiting: Vec<_> = searchers.iter_mut().collect();
        loop {
            waiting.retain_mut(|searcher| searcher.advance());
            stop::check()?;
            let leaves: Vec<_> = waiting.iter().map(|searcher| searcher.leaf()).collect();
            let Some(encoding) = leaves.first().map(Encoding::of) else { return Ok(()) };
            let answer = evaluate(&*self.evaluator, &leaves)?;
            let rows = answer
                .priors
                .chunks(encoding.action_count())
                .zip(answer.values.chunks(encoding.seats()));
            for (row, (searcher, (priors, values))) in waiting.iter_mut().zip(rows).enumerate() {
                searcher.expand(row, priors, values)?;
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
        let mut searchers = [Searcher::new(unfinished(view)?, rng, self.sims, 0.0)];
        self.finish(&mut searchers)?;
        Ok(searchers[0].analysis())
    }

    fn reset(&mut self) -> bool {
        true
    }

    fn spec(&self) -> String {
        format!("{}:sims={}", self.name, self.sims)
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Search").field(&self.spec()).finish()
    }
}
