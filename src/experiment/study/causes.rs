//! How much of a result is due to placement, turn order, deal and play.
//!
//! A result is the vector of the sides' shares. For two games that share the first few causes, the
//! mean inner product of their results, less that of par, is the variance that those causes explain.
//! The parts are differences between such means, so they are unbiased however few games share a deal.
//!
//! A nearly deterministic agent plays one game twice on one deal, which says nothing of luck. So an
//! agent plays each deal once, a *peer* of like skill plays it again, and only the products of one's
//! games with the other's are counted: a cause gets what carries over between them. Without a peer
//! the deal's part cannot be told from the agent's habits, and is reported as `repeated`.
//!
//! A *family* has pairs of games of every kind: on one placement it draws two orders, and for each
//! of them eight deals. Families are independent, which gives the bounds.

use super::figures::FigureList;
use crate::stats::Moments;

/// How many consecutive games share a deal, an order and a placement.
pub(super) const GROUPS: [usize; 3] = [2, 16, 32];
pub(super) const FAMILY: usize = GROUPS[2];
/// An inner product of 1, in fixed point. Ties of up to four sides divide it exactly.
const ONE: f64 = 144.0 * 7.0 * 65_536.0;

/// Counts the mean inner product of a game's result with itself, with the other game of its deal,
/// with the rest of its order, with the rest of its family, and with par.
pub(super) fn count_family(
    moments: &mut Moments,
    winners: &[Vec<usize>],
    sides: usize,
    has_peer: bool,
) {
    // The inner products of all pairs of games sum to the squared length of their total.
    let square = |games: &[Vec<usize>], step: usize| {
        let mut total = vec![0.0; sides];
        for winners in games.iter().step_by(step) {
            winners.iter().for_each(|&side| total[side] += 1.0 / winners.len() as f64);
        }
        total.iter().map(|share| share * share).sum::<f64>()
    };
    // The summed products within groups of a size, and the number of pairs that each game is in.
    let within = |size: usize| {
        let by_one_player = |games: &[Vec<usize>]| square(games, 2) + square(&games[1..], 2);
        let left_out = |games| if has_peer { by_one_player(games) } else { 0.0 };
        let sum: f64 = winners.chunks(size).map(|games| square(games, 1) - left_out(games)).sum();
        (sum, if has_peer { size / 2 } else { size })
    };
    let between = |inner: usize, outer: usize| {
        let ((inner_sum, inner_pairs), (sum, pairs)) = (within(inner), within(outer));
        (sum - inner_sum) / (FAMILY * (pairs - inner_pairs)) as f64
    };
    let itself = winners.chunks(1).map(|game| square(game, 1)).sum::<f64>() / FAMILY as f64;
    let ([deal, order, family], par) = (GROUPS, 1.0 / sides as f64);
    let products = [itself, between(1, deal), between(deal, order), between(order, family), par];
    moments.add(&products.map(|product| (product * ONE).round() as u64));
}

pub(super) fn add_figures(moments: &Moments, has_peer: bool, figures: &mut FigureList) {
    let names: &[&str] = match has_peer {
        true => &["due_to_placement", "due_to_order", "due_to_deal", "due_to_play"],
        false => &["due_to_placement", "due_to_order", "repeated"],
    };
    let difference = |a: usize, b: usize| [(a, 1.0), (b, -1.0)];
    for (name, level) in names.iter().zip([3, 2, 1, 0]) {
        let (part, whole) = (difference(level, level + 1), difference(0, 4));
        figures.bounded(name, 4, |confidence| moments.fraction(&part, &whole, confidence));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    /// Each cause names a side, and one of the causes, drawn by these chances, has its way. A cause
    /// with chance `p` explains `p²` of the result. A player's habits name sides too, by placement
    /// and by deal, and must count as play unless one player has all the games.
    #[test]
    fn the_bounds_cover_known_parts_and_a_players_habits_are_not_luck() {
        let mut rng = Rng::new(1);
        for (players, truth) in [(2, &[0.09, 0.01, 0.04, 0.86][..]), (1, &[0.10, 0.01, 0.13])] {
            let mut misses = 0;
            for _ in 0..100 {
                let (mut moments, mut figures) = (Moments::default(), FigureList::new(1));
                for _ in 0..200 {
                    let named = [(); 5].map(|()| [(); FAMILY].map(|()| rng.below(4)));
                    let winner = |game: usize| match rng.below(10) {
                        0..3 => named[0][0],
                        3 => named[1][game / GROUPS[1]],
                        4..6 => named[2][game / GROUPS[0]],
                        6 => named[3][game % players],
                        _ => named[4][game - game % 2 + game % players],
                    };
                    let games: Vec<_> = (0..FAMILY).map(winner).map(|side| vec![side]).collect();
                    count_family(&mut moments, &games, 4, players == 2);
                }
                add_figures(&moments, players == 2, &mut figures);
                assert_eq!(figures.list.len(), truth.len());
                for (figure, &truth) in figures.list.iter().zip(truth) {
                    let found = figure.bounds.unwrap();
                    assert!(found.high - found.low < 0.08, "{found:?}");
                    misses += usize::from(!found.contains(truth));
                }
            }
            assert!(misses <= 8 * truth.len(), "{misses} of {}00", truth.len());
        }
    }
}
