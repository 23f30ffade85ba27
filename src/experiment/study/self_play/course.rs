//! How games go: their length, ties, changes of lead, and the empires that are left.

use std::collections::BTreeMap;

use super::tally::SelfPlayTally;
use crate::error::Result;
use crate::experiment::entrant::Entrant;
use crate::experiment::forfeits::self_play_winners;
use crate::experiment::referee::Referee;
use crate::experiment::study::figures::FigureList;
use crate::game::{Game, Seat};
use crate::setup::Dealer;
use crate::stats::Moments;

/// The numbers that are observed in each game, in their stored order.
const MEANS: [&str; 3] = ["moves", "rounds", "lead_changes"];
/// The yes-or-no observations, which are stored after those.
const RATES: [&str; 2] = ["tie_rate", "conquest_rate"];

/// Plays game `number`, and then replays it to count the empires after each of `rounds`.
pub(super) fn play(
    dealer: &Dealer,
    agent: &Entrant,
    number: u64,
    rounds: &[u64],
    tally: &mut SelfPlayTally,
    referee: &mut Referee,
) -> Result<()> {
    let deal = dealer.deal(number)?;
    let played = referee.self_play(agent, &deal)?;
    let winners = self_play_winners(&played, &mut tally.forfeits);
    let (mut game, mut lead) = (deal.game(), LeadChanges::default());
    let mut remaining = rounds.iter().copied().peekable();
    let mut count_empires = |game: &Game, up_to: u64| {
        while let Some(round) = remaining.next_if(|&round| round <= up_to) {
            let left = game.order().iter().filter(|&&seat| game.is_in(seat)).count();
            *tally.empires.entry(round).or_default().entry(left as u64).or_default() += 1;
        }
    };
    count_empires(&game, game.round());
    lead.update(&game);
    for &chosen in &played.moves()[dealer.history().len()..] {
        let round = game.round();
        game.play(chosen)?;
        if game.round() > round || game.is_over() {
            count_empires(&game, game.round());
            lead.update(&game);
        }
    }
    // A game that has ended keeps the empires that it ended with.
    count_empires(&game, u64::MAX);
    let is_conquered = cells_by_side(&game).iter().filter(|&&cells| cells > 0).count() == 1;
    let (tied, conquered) = (u64::from(winners.len() > 1), u64::from(is_conquered));
    tally.moments.add(&[game.moves_played(), game.round(), lead.changes, tied, conquered]);
    Ok(())
}

/// The side that last had the most cells alone, and how often that has become another one.
///
/// It looks only between rounds and at the end: within a round, whoever has moved is a cell ahead.
#[derive(Default)]
struct LeadChanges {
    side: Option<usize>,
    changes: u64,
}

impl LeadChanges {
    fn update(&mut self, game: &Game) {
        let cells = cells_by_side(game);
        let most = cells.iter().max();
        let mut leaders = (0..cells.len()).filter(|&side| Some(&cells[side]) == most);
        if let (Some(leader), None) = (leaders.next(), leaders.next()) {
            self.changes += u64::from(self.side.replace(leader).is_some_and(|last| last != leader));
        }
    }
}

fn cells_by_side(game: &Game) -> Vec<usize> {
    let mut cells = vec![0; game.sides()];
    (0..game.seats()).map(Seat::at).for_each(|seat| cells[game.side(seat)] += game.cells(seat));
    cells
}

pub(super) fn add_figures(tally: &SelfPlayTally, figures: &mut FigureList) {
    let moments = &tally.moments;
    for (place, name) in MEANS.into_iter().enumerate() {
        figures.bounded(name, 1, |confidence| moments.mean(place, 1.0, confidence));
    }
    for (place, name) in (MEANS.len()..).zip(RATES) {
        figures.bounded(name, 1, |confidence| moments.rate(place, confidence));
    }
    for (round, histogram) in &tally.empires {
        let (name, moments) = (format!("empires_after_{round}"), Moments::of_counts(histogram));
        let rounds = tally.empires.len();
        figures.bounded(&name, rounds, |confidence| moments.mean(0, 1.0, confidence));
        for (suffix, part) in [("p5", 0.05), ("median", 0.5), ("p95", 0.95)] {
            figures.plain(&format!("{name}_{suffix}"), quantile(histogram, part) as f64);
        }
    }
}

/// The least value that `part` of the games do not exceed.
fn quantile(histogram: &BTreeMap<u64, u64>, part: f64) -> u64 {
    let mut remaining = part * histogram.values().map(|&games| games as f64).sum::<f64>();
    let reached = histogram.iter().find(|&(_, &games)| {
        remaining -= games as f64;
        remaining <= 0.0
    });
    reached.map_or(0, |(&figure, _)| figure)
}
