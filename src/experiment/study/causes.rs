//! How much of a result is due to placement, turn order, deal and play.
//!
//! A result is the vector of the sides' shares. Its mean squared distance from par splits into four
//! parts by the law of total variance: what the placement foretells, what the order adds to that,
//! what the deal adds to both, and what is left to the players' own choices.
//!
//! The *likeness* of two games is the inner product of their results. For two games that share the
//! first few causes and are otherwise independent, its mean is the squared length of all that those
//! causes foretell. So the parts are differences between mean likenesses, which have no bias however
//! few games share a deal. A *family* has pairs of every kind: on one placement it draws two orders,
//! for each of them eight deals, and plays each deal twice. Families are independent, which gives
//! the bounds.

use super::figures::Figures;
use super::survey::{Counts, Plan, Survey};
use crate::error::Result;
use crate::experiment::runner::Worker;
use crate::rng::Keys;

/// The games that share a deal, an order and a placement.
const NESTS: [usize; 3] = [2, 16, 32];
pub(super) const FAMILY: usize = NESTS[2];
/// A likeness of 1, in fixed point. Ties of up to four sides divide it exactly.
const ONE: f64 = 144.0 * 7.0 * 65_536.0;

impl Plan {
    pub(super) fn play_family(
        &self,
        family: u64,
        counts: &mut Counts,
        worker: &mut Worker,
    ) -> Result<()> {
        let dealer = self.dealer.placement(family)?;
        let keys: Vec<Keys> = dealer.keys(family * FAMILY as u64).take(FAMILY).collect();
        let (mut game, mut results) = (dealer.deal(0)?.game(), Vec::with_capacity(FAMILY));
        for (member, own) in keys.iter().enumerate() {
            let eldest = |nest: usize| keys[member - member % nest];
            let shared =
                Keys { deal: eldest(NESTS[0]).deal, order: eldest(NESTS[1]).order, ..*own };
            dealer.redeal(&shared, &mut game)?;
            results.push(match self.policy {
                Some(policy) => {
                    game.play_out(policy, own.play);
                    game.winners()
                }
                None => self.finish(&mut game, own.play, counts, worker)?.1,
            });
        }
        let likenesses = likenesses(&results, game.sides());
        counts.moments.add(&likenesses.map(|likeness| (likeness * ONE).round() as u64));
        Ok(())
    }
}

/// The mean likeness of a game to itself, to the others of its deal, to the rest of its order, to
/// the rest of its family, and to par. Each game is given by its winners.
fn likenesses(games: &[Vec<usize>], sides: usize) -> [f64; 5] {
    // The likenesses of all pairs within a nest sum to the squared length of its total.
    let within = |nest: usize| {
        let square = |games: &[Vec<usize>]| {
            let mut total = vec![0.0; sides];
            for winners in games {
                winners.iter().for_each(|&side| total[side] += 1.0 / winners.len() as f64);
            }
            total.iter().map(|share| share * share).sum::<f64>()
        };
        games.chunks(nest).map(square).sum::<f64>()
    };
    let between = |inner: usize, outer: usize| {
        (within(outer) - within(inner)) / (FAMILY * (outer - inner)) as f64
    };
    let [deal, order, family] = NESTS;
    let (itself, par) = (within(1) / FAMILY as f64, 1.0 / sides as f64);
    [itself, between(1, deal), between(deal, order), between(order, family), par]
}

impl Figures {
    pub(super) fn of_causes(&mut self, survey: &Survey) {
        let less = |a: usize, b: usize| [(a, 1.0), (b, -1.0)];
        for (name, level) in [("placement", 3), ("order", 2), ("deal", 1), ("play", 0)] {
            let (part, whole) = (less(level, level + 1), less(0, 4));
            let moments = &survey.counts.moments;
            let name = format!("due_to_{name}");
            self.bounded(&name, 4, |confidence| moments.fraction(&part, &whole, confidence));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;
    use crate::stats::{Confidence, Moments};

    /// Each cause names a side, and one of the causes, drawn by these chances, has its way. Knowing
    /// a cause with chance `p` foretells `p²` of the result, and what is not foretold is play.
    #[test]
    fn the_bounds_cover_the_parts_of_a_game_whose_parts_are_known() {
        let (mut rng, truth, mut misses) = (Rng::new(1), [0.7, 0.04, 0.01, 0.25], 0);
        for _ in 0..200 {
            let mut moments = Moments::default();
            for _ in 0..200 {
                let named = [(); 3].map(|()| [(); FAMILY].map(|()| rng.below(4)));
                let winner = |game: usize| match rng.below(10) {
                    0..5 => named[0][0],
                    5 => named[1][game / NESTS[1]],
                    6..8 => named[2][game / NESTS[0]],
                    _ => rng.below(4),
                };
                let games: Vec<_> = (0..FAMILY).map(winner).map(|side| vec![side]).collect();
                moments.add(&likenesses(&games, 4).map(|likeness| (likeness * ONE).round() as u64));
            }
            for (level, truth) in truth.into_iter().enumerate() {
                let (part, whole) = ([(level, 1.0), (level + 1, -1.0)], [(0, 1.0), (4, -1.0)]);
                let found = moments.fraction(&part, &whole, Confidence::default()).unwrap();
                assert!(found.high - found.low < 0.08, "{found:?}");
                misses += usize::from(!found.contains(truth));
            }
        }
        assert!(misses <= 50, "{misses} of 800");
    }
}
