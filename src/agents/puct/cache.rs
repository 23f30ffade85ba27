//! The network as an evaluator, with its answers for the positions that this thread met last.
//!
//! About half of a search lies below the move that is then played, and the next player's search
//! meets it again. So does a search that makes the same annexations in another order. The cache only
//! saves time: a look-up meets another position's 63-bit key with a chance of 1 in 2⁴⁸ at most.

use std::convert::Infallible;

use super::evaluator::{Evaluation, Evaluator, Searchable, network_output};
use super::tree::{Edge, PolicyInput};
use crate::agents::local_game::Deck;
use crate::agents::network::features::{Encoder, Summary};
use crate::agents::network::{Network, Output};
use crate::game::{Context, Game, State, Store};
use crate::rng::{Rng, mix};
use crate::rules::Cards;

/// The logits of a position with more moves than this are not kept.
const MOVES: usize = 16;
const ENTRIES_PER_SIMULATION: u64 = 16;
/// They take 5 MB.
const MOST_ENTRIES: u64 = 1 << 15;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// Odd, or 0 if the entry is empty.
    key: u64,
    answer: (Summary, Output),
    logits: Option<[f32; MOVES]>,
}

/// The answers that a thread keeps from one search to the next.
#[derive(Default)]
pub(super) struct Cache {
    entries: Vec<Entry>,
    /// Part of each key, so that raising it hides all entries.
    era: u64,
}

impl Cache {
    pub(super) fn forget(&mut self) {
        self.era += 1;
    }

    /// The network behind as many entries as suit `sims` simulations of `game`. Only positions on
    /// bitboards whose cards lie face up are cached.
    pub(super) fn in_front_of<'a>(
        &'a mut self,
        network: &'a Network,
        game: &Game,
        sims: u64,
    ) -> CachedNetwork<'a> {
        let is_cached =
            matches!(game.state, Store::Small(_)) && game.rules().cards != Cards::Hidden;
        let size = (ENTRIES_PER_SIMULATION * sims).next_power_of_two().min(MOST_ENTRIES);
        let size = if is_cached { size as usize } else { 0 };
        self.entries.resize(self.entries.len().max(size), Entry::default());
        let salt = mix(mix(self.era) ^ network.id);
        CachedNetwork { network, entries: &mut self.entries[..size], salt }
    }
}

pub(super) struct CachedNetwork<'a> {
    network: &'a Network,
    /// A power of two of them, or none if the game's positions are not cached.
    entries: &'a mut [Entry],
    /// Mixed into each key, so that the entries of other eras and networks are not found.
    salt: u64,
}

impl CachedNetwork<'_> {
    /// A position's key and its place, if it is cached.
    #[inline(always)]
    fn entry<T: Searchable>(&mut self, cx: Context, state: &State<T>) -> Option<(u64, &mut Entry)> {
        let mask = self.entries.len().checked_sub(1)?;
        let key = T::bitboards(state)?.key(cx) ^ self.salt;
        Some((key | 1, &mut self.entries[(key >> 1) as usize & mask]))
    }
}

impl Evaluator for CachedNetwork<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn evaluate<T: Searchable>(
        &mut self,
        encoder: &Encoder<'_>,
        state: &State<T>,
        deck: &Deck,
        _: &mut Rng,
    ) -> Result<Evaluation, Infallible> {
        let (network, entry) = (self.network, self.entry(encoder.cx, state));
        if let Some((key, entry)) = &entry
            && entry.key == *key
        {
            return Ok(Evaluation::of(encoder, entry.answer));
        }
        let answer = network_output(network, encoder, state, deck);
        if let Some((key, entry)) = entry {
            (entry.key, entry.answer, entry.logits) = (key, answer, None);
        }
        Ok(Evaluation::of(encoder, answer))
    }

    #[inline(always)]
    fn logits<T: Searchable>(
        &mut self,
        encoder: &Encoder<'_>,
        state: &State<T>,
        policy: &PolicyInput,
        edges: &mut [Edge],
    ) {
        let (network, entry) = (self.network, self.entry(encoder.cx, state));
        let entry = entry.filter(|(key, entry)| entry.key == *key && edges.len() <= MOVES);
        if let Some((_, Entry { logits: Some(logits), .. })) = &entry {
            return edges.iter_mut().zip(logits).for_each(|(edge, &logit)| edge.prior = logit);
        }
        policy.write_logits(network, encoder, state, edges);
        if let Some((_, entry)) = entry {
            let logits = entry.logits.insert([0.0; MOVES]);
            edges.iter().zip(logits).for_each(|(edge, logit)| *logit = edge.prior);
        }
    }
}
