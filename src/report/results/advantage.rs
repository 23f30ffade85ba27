//! The words for a verdict on one board: who is favoured, and what would settle it.

use crate::report::words::{MAX_LISTED, counted};
use crate::stats::{Interval, is_noise};

/// `favours seats 1 and 2 (seat 1 most) over seat 4`, where `name` gives `seats 1 and 2`.
///
/// The bounds of the shares must hold for all at once. Those that a table shows hold one at a time,
/// so among many sides one of them would exclude par by chance.
pub(super) fn advantage(shares: &[Interval], name: impl Fn(&[usize]) -> String) -> Option<String> {
    let par = 1.0 / shares.len() as f64;
    let mut ranked: Vec<usize> = (0..shares.len()).collect();
    ranked.sort_by(|&a, &b| shares[b].value.total_cmp(&shares[a].value));
    let above = Vec::from_iter(ranked.iter().copied().filter(|&side| shares[side].low > par));
    let below = Vec::from_iter(ranked.iter().copied().rev().filter(|&it| shares[it].high < par));
    let has_best = above.len() > 1
        && ranked[1..].iter().all(|&other| shares[other].high < shares[ranked[0]].low);
    let best = if has_best { format!(" ({} most)", name(&ranked[..1])) } else { String::new() };
    // A short list reads best in its own order. Of a long one only the first are named.
    let [above, below] = [above, below].map(|mut sides| {
        if sides.len() <= MAX_LISTED {
            sides.sort_unstable();
        }
        (!sides.is_empty()).then(|| name(&sides))
    });
    match (above, below) {
        (None, below) => below.map(|below| format!("works against {below}")),
        (Some(above), None) => Some(format!("favours {above}{best}")),
        (Some(above), Some(below)) => Some(format!("favours {above}{best} over {below}")),
    }
}

/// How a verdict that is inconclusive after `played` games could be settled.
pub(super) fn games_to_settle(games: Option<u64>, played: u64, sides: usize) -> String {
    let Some(games) = games.map(|games| counted(games, "game")) else {
        return "the gap is too near the tolerance to say how many games would settle it".into();
    };
    let doubt = " if the gap were as measured, but so few games are mostly noise, and it may take \
                 far more";
    format!("about {games} would settle it{}", if is_noise(played, sides) { doubt } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::words::numbered;
    use crate::rng::Rng;
    use crate::stats::{Confidence, Tally};

    fn words(wins: &[u64]) -> Option<String> {
        let mut tally = Tally::new(wins.len());
        for (side, &wins) in wins.iter().enumerate() {
            (0..wins).for_each(|_| tally.add_winners(1, [side]));
        }
        let name = |at: &[usize]| numbered("seat", &Vec::from_iter(at.iter().map(|at| at + 1)));
        advantage(&tally.shares(Confidence::default().among(wins.len())), name)
    }

    #[test]
    fn only_a_sure_lead_is_named() {
        assert_eq!(words(&[30, 25, 25, 20]), None);
        assert_eq!(words(&[3000, 2500, 2500, 2000]).unwrap(), "favours seat 1 over seat 4");
        assert!(!words(&[3010, 2990, 2000, 2000]).unwrap().contains("most"));
        assert!(words(&[2800, 3200, 2000, 2000]).unwrap().contains("(seat 2 most)"));
    }

    #[test]
    fn among_many_equal_sides_chance_seldom_favours_one() {
        let mut rng = Rng::new(1);
        let mut run = || {
            let mut wins = [0; 30];
            (0..3000).for_each(|_| wins[rng.below(30)] += 1);
            words(&wins)
        };
        assert!((0..100).filter(|_| run().is_some()).count() <= 8);
    }
}
