//! Games of a search against itself, as training data.

use std::collections::VecDeque;
use std::ops::Range;

use super::samples::{Episode, Samples};
use super::{Encoding, Search};
use crate::agents::Agent;
use crate::error::{Result, bail};
use crate::game::{Game, Move};
use crate::limits;
use crate::rng::Rng;
use crate::setup::Dealer;

/// Plays a [`Search`] against itself, and gives every position with its training targets.
///
/// Game `i` is the dealer's game `i`, and depends only on its seed and on the search. Memory does
/// not grow with the number of games: they are played a [batch](Search::with_batch_size) at a time, as the
/// chunks are asked for.
///
/// ```
/// use digit_kings::rl::{Encoding, Evaluation, Search, SelfPlay};
/// use digit_kings::{Dealer, Layout, Order, Rules, View};
///
/// let dealer = Dealer::new(&Layout::builtin("8x8")?, &Rules::default(), &Order::Fixed, 1)?;
/// let actions = Encoding::of_dealer(&dealer)?.action_count();
/// let search = Search::new(move |views: &[View<'_>]| {
///     Ok(Evaluation::new(vec![1.0; views.len() * actions], vec![0.25; views.len() * 4]))
/// });
/// for samples in SelfPlay::new(dealer, search.sims(8)).games(4).chunks()? {
///     let samples = samples?;
///     assert_eq!(samples.policies.len(), samples.games.len() * actions);
/// }
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SelfPlay {
    dealer: Dealer,
    search: Search,
    /// The games that are still to be played.
    games: Range<u64>,
    temperature: f64,
}

/// A game under way.
struct Table {
    game: Game,
    history: Vec<Move>,
    play_key: u64,
    episode: Episode,
}

impl SelfPlay {
    /// 1,000 games at temperature 1.
    pub fn new(dealer: Dealer, search: Search) -> Self {
        Self { dealer, search, games: 0..1000, temperature: 1.0 }
    }

    /// The number of games, from 1 to a billion.
    #[must_use]
    pub fn games(self, games: u64) -> Self {
        Self { games: 0..games, ..self }
    }

    /// How much the moves vary, from 0 to 100. It scales the Gumbel noise at the root: at 1 a move
    /// is about as likely as in the improved policy, and at 0 it is the move that the agent plays.
    #[must_use]
    pub fn temperature(self, temperature: f64) -> Self {
        Self { temperature, ..self }
    }

    /// The positions, in chunks of at most 60 MB. A chunk may end within a game.
    ///
    /// # Errors
    /// If an option is out of range, or as [`Encoding::of_dealer`]. If the evaluator fails, that
    /// error is the last item.
    pub fn chunks(mut self) -> Result<impl Iterator<Item = Result<Samples>> + Send + Sync> {
        let (games, most) = (self.games.end, limits::TRAINING_GAMES);
        if !(1..=most).contains(&games) {
            bail!(Setting, "games must be from 1 to {most}, not {games}");
        }
        if !(0.0..=100.0).contains(&self.temperature) {
            bail!(Setting, "temperature must be from 0 to 100, not {}", self.temperature);
        }
        let rows = Encoding::of_dealer(&self.dealer)?.rows_per_chunk();
        let mut finished = VecDeque::new();
        Ok(std::iter::from_fn(move || self.next_chunk(&mut finished, rows).transpose()))
    }

    fn next_chunk(
        &mut self,
        finished: &mut VecDeque<Episode>,
        rows: usize,
    ) -> Result<Option<Samples>> {
        if finished.is_empty() && !self.games.is_empty() {
            *finished = self.play_batch().inspect_err(|_| self.games = 0..0)?;
        }
        let mut samples = Samples::default();
        while let Some(episode) = finished.front_mut().filter(|_| samples.games.len() < rows) {
            episode.drain_into(&mut samples, rows);
            if episode.turns.is_empty() {
                finished.pop_front();
            }
        }
        Ok((!samples.games.is_empty()).then_some(samples))
    }

    /// Plays the next batch of games to their ends.
    fn play_batch(&mut self) -> Result<VecDeque<Episode>> {
        let numbers = self.games.by_ref().take(self.search.batch_size());
        let mut tables =
            numbers.map(|number| Table::new(&self.dealer, number)).collect::<Result<Vec<_>>>()?;
        let mut playing: Vec<_> = tables.iter_mut().collect();
        while !playing.is_empty() {
            let views: Vec<_> =
                playing.iter().map(|table| table.game.view(&table.history)).collect();
            let rng = |table: &&mut Table| Rng::for_move(table.play_key, table.game.moves_played());
            let mut rngs: Vec<_> = playing.iter().map(rng).collect();
            let turns =
                self.search.search_all(&views, &mut rngs, self.temperature, |_, done| {
                    (done.best(), done.policy())
                })?;
            for (table, (step, policy)) in playing.iter_mut().zip(turns) {
                let chosen = step.to_move(table.game.board());
                table.game.play(chosen)?;
                table.history.push(chosen);
                table.episode.turns.push_back((step, policy));
            }
            playing.retain(|table| !table.game.is_over());
        }
        Ok(tables.into_iter().map(Table::into_episode).collect())
    }
}

impl Table {
    fn new(dealer: &Dealer, number: u64) -> Result<Self> {
        let deal = dealer.deal(number)?;
        let episode =
            Episode { number, game: deal.game(), turns: VecDeque::new(), shares: Vec::new() };
        Ok(Self {
            game: deal.game(),
            history: deal.history().to_vec(),
            play_key: deal.play_key(),
            episode,
        })
    }

    fn into_episode(self) -> Episode {
        Episode { shares: self.game.shares().unwrap_or_default(), ..self.episode }
    }
}
