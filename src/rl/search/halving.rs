//! Sequential halving, which shares the simulations out among the root's moves.
//!
//! The likeliest moves each get as many visits. Then the worse half is dropped, and so on.

use super::tree::Tree;
use crate::rng::Rng;

/// The moves that a search considers, if it has as many simulations. A long one considers more.
const WIDTH: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Halving {
    /// Each edge of the root with its logit and its noise. Those still in the race come first.
    ranking: Vec<(usize, f32)>,
    in_race: usize,
    sims_per_phase: usize,
    left_in_phase: usize,
}

impl Halving {
    /// Gumbel noise, times `temperature`, makes the moves in the race a sample from the priors.
    pub(super) fn new(tree: &Tree, sims: usize, temperature: f64, rng: &mut Rng) -> Self {
        let logits = tree.edges_of(0).iter().map(|edge| libm::logf(edge.prior));
        let mut ranking: Vec<_> = logits.enumerate().collect();
        // Ties then go to no particular direction.
        rng.shuffle(&mut ranking);
        if temperature > 0.0 {
            ranking.iter_mut().for_each(|(_, score)| *score += (temperature * gumbel(rng)) as f32);
        }
        let in_race = WIDTH.max(sims / 8).min(sims).min(ranking.len()).max(1);
        let phases = in_race.next_power_of_two().ilog2().max(1) as usize;
        let mut halving =
            Self { ranking, in_race, sims_per_phase: sims / phases, left_in_phase: 0 };
        halving.ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        halving.start_phase();
        halving
    }

    /// The edge that the next simulation takes.
    pub(super) fn next_edge(&mut self, tree: &Tree) -> usize {
        if self.left_in_phase == 0 {
            self.rank(tree);
            self.in_race = (self.in_race / 2).max(2).min(self.in_race);
            self.start_phase();
        }
        self.left_in_phase -= 1;
        self.ranking[self.in_race - 1 - self.left_in_phase % self.in_race].0
    }

    /// Orders the moves that are still in the race by what the search has found.
    pub(super) fn rank(&mut self, tree: &Tree) {
        let values = tree.completed_values(0);
        let score = |&(edge, start): &(usize, f32)| start + values.bonus(&tree.edges[edge]);
        self.ranking[..self.in_race].sort_by(|a, b| score(b).total_cmp(&score(a)));
    }

    /// The root's edges, best first as of the last [ranking](Halving::rank).
    pub(super) fn ranked(&self) -> impl Iterator<Item = usize> {
        self.ranking.iter().map(|&(edge, _)| edge)
    }

    fn start_phase(&mut self) {
        self.left_in_phase = (self.sims_per_phase / self.in_race).max(1) * self.in_race;
    }
}

fn gumbel(rng: &mut Rng) -> f64 {
    -libm::log(-libm::log(rng.unit().max(f64::MIN_POSITIVE)))
}
