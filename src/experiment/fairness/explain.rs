//! Turns counted events into an [`Explanation`].

use super::events::{Count, Events, SeatEvents};
use super::explanation::{Endings, Explanation, Frequency, GapPart, Role, SeatExplanation};
use crate::game::Seat;
use crate::stats::rounded;

impl Events {
    pub fn explain(&self, placement: Option<u64>) -> Explanation {
        let games = self.games().max(1) as f64;
        let frequency = |Count(times, rounds): Count| Frequency {
            rate: rounded(times as f64 / games),
            mean_round: (times > 0).then(|| rounded(rounds.float() / times as f64)),
        };
        let mut conquered = vec![Count::default(); self.seats.len()];
        for (loser, &count) in self.seats.iter().flat_map(|seat| &seat.conquers) {
            conquered.get_mut(loser.index()).into_iter().for_each(|all| all.add(count));
        }
        let seat = |(index, events): (usize, &SeatEvents)| SeatExplanation {
            seat: Seat::at(index),
            meets_rival: frequency(events.meets_rival),
            conquered: frequency(conquered[index]),
            conquers: events.conquers.iter().map(|(&seat, &n)| (seat, frequency(n))).collect(),
            annexes: events
                .annexes
                .iter()
                .map(|(&at, &n)| (at, rounded(n as f64 / games)))
                .collect(),
        };
        let [conquest, passes, round_limit, forfeit] = self.endings.map(frequency);

        let mut sides: Vec<usize> = (0..self.roles.len()).collect();
        sides.sort_by(|&a, &b| won(&self.roles[b]).total_cmp(&won(&self.roles[a])));
        let best_and_worst = [sides[0], sides[sides.len() - 1]];
        Explanation {
            placement,
            seats: self.seats.iter().enumerate().map(seat).collect(),
            endings: Endings { conquest, passes, round_limit, forfeit },
            best_and_worst,
            gap_parts: gap_parts(best_and_worst.map(|side| self.roles[side]), games),
        }
    }
}

/// The games that a side has won, over all its roles.
fn won(roles: &[Count; 4]) -> f64 {
    roles.iter().map(|count| count.1.shares()).sum()
}

/// A share is the sum over roles of how often the side has the role, times its share in that role.
/// So the difference of two shares has, for each role, a term for each of these two factors.
fn gap_parts(sides: [[Count; 4]; 2], games: f64) -> Vec<GapPart> {
    let mean_share = (won(&sides[0]) + won(&sides[1])) / (2.0 * games);
    let mut parts = Vec::new();
    for role in [Role::Conqueror, Role::Conquered, Role::Bystander, Role::NoConquest] {
        let counts = sides.map(|side| side[role as usize]);
        let rates = counts.map(|count| count.0 as f64 / games);
        let [best, worst] = counts.map(|Count(n, won)| (n > 0).then(|| won.shares() / n as f64));
        // A side that never has the role is taken to do as well in it as the other.
        let Some(shares) = best.or(worst).zip(worst.or(best)).map(<[f64; 2]>::from) else {
            continue;
        };
        let mean = |[a, b]: [f64; 2]| (a + b) / 2.0;
        let mut add = |is_share, values: [f64; 2], weight: f64| {
            let (gap, values) = (rounded((values[0] - values[1]) * weight), values.map(rounded));
            parts.extend((gap != 0.0).then_some(GapPart { role, is_share, values, gap }));
        };
        // Each side's rates sum to 1, so measuring from the mean share leaves the total as it is.
        add(false, rates, mean(shares) - mean_share);
        add(true, shares, mean(rates));
    }
    parts.sort_by(|a, b| b.gap.total_cmp(&a.gap));
    parts
}
