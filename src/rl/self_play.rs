//! Games of a search against itself, as training data.

use std::collections::VecDeque;
use std::ops::Range;

use super::observation::BoardPlanes;
use super::{Encoding, Search};
use crate::agents::Agent;
use crate::error::{Result, bail};
use crate::game::{Game, Seat, Step, on_state};
use crate::limits;
use crate::play::Match;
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

/// Positions from [`SelfPlay`], in the order of their games and moves. Each array
/// is flat, with a row for every position.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Samples {
    /// What the seat to move saw.
    pub observations: Vec<i16>,
    /// Which actions were legal.
    pub masks: Vec<bool>,
    /// The target for the priors: the search's improved policy, which sums to 1 over the legal
    /// actions.
    pub policies: Vec<f32>,
    /// The target for the values: each seat's final share, with the seat to move first.
    pub outcomes: Vec<f32>,
    /// The action that was played.
    pub actions: Vec<usize>,
    /// The number of the game, as [`Dealer::deal`](crate::Dealer::deal) takes it.
    pub games: Vec<u64>,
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
        let (mut games, mut episodes) = (Vec::new(), VecDeque::new());
        for number in self.games.by_ref().take(self.search.batch_size()) {
            let deal = self.dealer.deal(number)?;
            let (turns, shares) = (VecDeque::new(), Vec::new());
            episodes.push_back(Episode { number, game: deal.game(), turns, shares });
            games.push(Match::new(deal));
        }
        let mut playing: Vec<_> = games.into_iter().zip(&mut episodes).collect();
        while !playing.is_empty() {
            let (views, mut rngs): (Vec<_>, Vec<_>) =
                playing.iter().map(|(game, _)| (game.view(), game.rng())).unzip();
            let turns =
                self.search.search_all(&views, &mut rngs, self.temperature, |_, done| {
                    (done.best(), done.policy())
                })?;
            for ((game, episode), (step, policy)) in playing.iter_mut().zip(turns) {
                game.play(step.to_move(game.position().board()))?;
                episode.turns.push_back((step, policy));
                episode.shares = game.position().shares().unwrap_or_default();
            }
            playing.retain(|(game, _)| game.to_move().is_some());
        }
        Ok(episodes)
    }
}

/// A finished game. Its rows are far larger than its moves, so they are made only when wanted.
#[derive(Debug)]
struct Episode {
    number: u64,
    /// The position before the first of `turns`.
    game: Game,
    /// Each move, and the search's policy over the legal moves in their order.
    turns: VecDeque<(Step, Vec<f32>)>,
    /// By side.
    shares: Vec<f64>,
}

impl Episode {
    /// Replays the game into `samples`, until they have `rows` rows or no turn is left.
    fn drain_into(&mut self, samples: &mut Samples, rows: usize) {
        let (encoding, mut planes) = (Encoding::of(&self.game.view(&[])), BoardPlanes::default());
        let count = self.turns.len().min(rows - samples.games.len());
        for (step, policy) in self.turns.drain(..count) {
            let view = self.game.view(&[]);
            let (mover, start) = (view.seat().index(), samples.masks.len());
            planes.rebuild(encoding, &view);
            planes.write(encoding, &view, mover, &mut samples.observations);
            samples.masks.resize(start + encoding.action_count(), false);
            samples.policies.resize(start + encoding.action_count(), 0.0);
            let mut chances = policy.into_iter();
            view.each_step(|legal| {
                let at = start + encoding.action(mover, legal);
                (samples.masks[at], samples.policies[at]) = (true, chances.next().unwrap_or(0.0));
            });
            let seats =
                (0..encoding.seats).map(|offset| Seat::at(encoding.seat_after(mover, offset)));
            samples.outcomes.extend(seats.map(|seat| self.shares[view.side(seat)] as f32));
            samples.actions.push(encoding.action(mover, step));
            samples.games.push(self.number);
            on_state!(&mut self.game, |state, cx| state.play(cx, step));
        }
    }
}
