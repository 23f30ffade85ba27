//! How much of a result is due to placement, turn order, deal and play.
//!
//! A result is the vector of the sides' shares. By the law of total variance, its mean squared
//! distance from par splits into four parts: what the placement explains, what the order adds to
//! that, what the deal adds to both, and what is left to the players' own choices.
//!
//! For two games that share the first few causes and are otherwise independent, the mean inner product
//! of their results is the squared length of all that those causes explain. The parts are differences
//! between such means, so they are unbiased however few games share a deal. A *family* is a nested
//! design with pairs of every kind: on one placement it draws two orders, for each of them eight
//! deals, and plays each deal twice. Families are independent, which gives the bounds.

use super::tally::SelfPlayTally;
use crate::error::Result;
use crate::experiment::entrant::Entrant;
use crate::experiment::forfeits::self_play_winners;
use crate::experiment::referee::Referee;
use crate::experiment::study::figures::FigureList;
use crate::rng::Keys;
use crate::setup::Dealer;

/// How many consecutive games share a deal, an order and a placement.
const GROUPS: [usize; 3] = [2, 16, 32];
pub(super) const FAMILY: usize = GROUPS[2];
/// An inner product of 1, in fixed point. Ties of up to four sides divide it exactly.
const ONE: f64 = 144.0 * 7.0 * 65_536.0;

/// Plays one family of games, and counts it as one observation.
pub(super) fn play(
    dealer: &Dealer,
    agent: &Entrant,
    family: u64,
    tally: &mut SelfPlayTally,
    referee: &mut Referee,
) -> Result<()> {
    let dealer = dealer.placement(family)?;
    let keys: Vec<Keys> = dealer.keys(family * FAMILY as u64).take(FAMILY).collect();
    let (mut game, mut results) = (dealer.deal(0)?.game(), Vec::with_capacity(FAMILY));
    for (member, own) in keys.iter().enumerate() {
        let first_of = |group: usize| keys[member - member % group];
        let shared =
            Keys { deal: first_of(GROUPS[0]).deal, order: first_of(GROUPS[1]).order, ..*own };
        results.push(if let Some(policy) = agent.policy {
            dealer.redeal(&shared, &mut game)?;
            game.playout_with_key(policy, own.play);
            crate::stop::check()?;
            game.winners()
        } else {
            let played = referee.self_play(agent, &dealer.deal_with(&shared)?)?;
            self_play_winners(&played, &mut tally.forfeits)
        });
    }
    let products = mean_products(&results, game.sides());
    tally.moments.add(&products.map(|product| (product * ONE).round() as u64));
    Ok(())
}

/// The mean inner product of a game's result with itself, with the others of its deal, with the rest
/// of its order, with the rest of its family, and with par. Each game is given by its winners.
fn mean_products(games: &[Vec<usize>], sides: usize) -> [f64; 5] {
    // The inner products of all pairs within a group sum to the squared length of its total.
    let within = |group: usize| {
        let square = |games: &[Vec<usize>]| {
            let mut total = vec![0.0; sides];
            for winners in games {
                winners.iter().for_each(|&side| total[side] += 1.0 / winners.len() as f64);
            }
            total.iter().map(|share| share * share).sum::<f64>()
        };
        games.chunks(group).map(square).sum::<f64>()
    };
    let between = |inner: usize, outer: usize| {
        (within(outer) - within(inner)) / (FAMILY * (outer - inner)) as f64
    };
    let [deal, order, family] = GROUPS;
    let (itself, par) = (within(1) / FAMILY as f64, 1.0 / sides as f64);
    [itself, between(1, deal), between(deal, order), between(order, family), par]
}

pub(super) fn add_figures(tally: &SelfPlayTally, figures: &mut FigureList) {
    let difference = |a: usize, b: usize| [(a, 1.0), (b, -1.0)];
    for (name, level) in [("placement", 3), ("order", 2), ("deal", 1), ("play", 0)] {
        let (part, whole) = (difference(level, level + 1), difference(0, 4));
        let bounds = |confidence| tally.moments.fraction(&part, &whole, confidence);
        figures.bounded(&format!("due_to_{name}"), 4, bounds);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;
    use crate::stats::{Confidence, Moments};

    /// Each cause names a side, and one of the causes, drawn by these chances, has its way. Knowing
    /// a cause with chance `p` explains `p²` of the result, and what is not explained is play.
    #[test]
    fn the_bounds_cover_the_parts_of_a_game_whose_parts_are_known() {
        let (mut rng, truth, mut misses) = (Rng::new(1), [0.7, 0.04, 0.01, 0.25], 0);
        for _ in 0..200 {
            let mut moments = Moments::default();
            for _ in 0..200 {
                let named = [(); 3].map(|()| [(); FAMILY].map(|()| rng.below(4)));
                let winner = |game: usize| match rng.below(10) {
                    0..5 => named[0][0],
                    5 => named[1][game / GROUPS[1]],
                    6..8 => named[2][game / GROUPS[0]],
                    _ => rng.below(4),
                };
                let games: Vec<_> = (0..FAMILY).map(winner).map(|side| vec![side]).collect();
                moments
                    .add(&mean_products(&games, 4).map(|product| (product * ONE).round() as u64));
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
