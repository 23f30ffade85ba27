//! How games go: their length, ties, changes of lead, and the empires that are left.

use std::collections::BTreeMap;

use super::figures::Figures;
use super::survey::{Counts, Plan, Survey};
use crate::error::Result;
use crate::experiment::runner::Worker;
use crate::game::{Game, Seat};
use crate::stats::Moments;

/// What is observed in a game, in the order in which it is stored.
const MEANS: [&str; 3] = ["moves", "rounds", "lead_changes"];
/// Likewise, after those: what does or does not happen.
const RATES: [&str; 2] = ["tie_rate", "conquest_rate"];

impl Plan {
    /// Plays game `number`, and goes through it again round by round.
    pub(super) fn follow(
        &self,
        number: u64,
        counts: &mut Counts,
        worker: &mut Worker,
    ) -> Result<()> {
        let deal = self.dealer.deal(number)?;
        let (moves, winners) = self.finish(&mut deal.game(), deal.play_key(), counts, worker)?;
        let (mut game, mut lead) = (deal.game(), Lead::default());
        let mut due = self.blank.rounds.iter().copied().peekable();
        let mut census = |game: &Game, up_to: u64| {
            while let Some(round) = due.next_if(|&round| round <= up_to) {
                let left = game.order().iter().filter(|&&seat| game.is_in(seat)).count();
                *counts.empires.entry(round).or_default().entry(left as u64).or_default() += 1;
            }
        };
        census(&game, game.round());
        lead.watch(&game);
        for chosen in moves {
            let round = game.round();
            game.play(chosen)?;
            if game.round() > round || game.is_over() {
                census(&game, game.round());
                lead.watch(&game);
            }
        }
        // A game that has ended keeps the empires that it ended with.
        census(&game, u64::MAX);
        let is_conquered = cells_by_side(&game).iter().filter(|&&cells| cells > 0).count() == 1;
        let (tied, conquered) = (u64::from(winners.len() > 1), u64::from(is_conquered));
        counts.moments.add(&[game.moves_played(), game.round(), lead.changes, tied, conquered]);
        Ok(())
    }
}

/// The side that last had the most cells alone, and how often that has become another one.
///
/// It looks only between rounds and at the end: within a round, whoever has moved is a cell ahead.
#[derive(Default)]
struct Lead {
    side: Option<usize>,
    changes: u64,
}

impl Lead {
    fn watch(&mut self, game: &Game) {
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

impl Figures {
    pub(super) fn of_course(&mut self, survey: &Survey) {
        let moments = &survey.counts.moments;
        for (place, name) in MEANS.into_iter().enumerate() {
            self.bounded(name, 1, |confidence| moments.mean(place, 1.0, confidence));
        }
        for (place, name) in (MEANS.len()..).zip(RATES) {
            self.bounded(name, 1, |confidence| moments.rate(place, confidence));
        }
        for (round, spread) in &survey.counts.empires {
            let (name, moments) = (format!("empires_after_{round}"), Moments::of_counts(spread));
            let rounds = survey.counts.empires.len();
            self.bounded(&name, rounds, |confidence| moments.mean(0, 1.0, confidence));
            for (suffix, part) in [("p5", 0.05), ("median", 0.5), ("p95", 0.95)] {
                self.plain(&format!("{name}_{suffix}"), quantile(spread, part) as f64);
            }
        }
    }
}

/// The least figure that `part` of the games do not exceed.
fn quantile(spread: &BTreeMap<u64, u64>, part: f64) -> u64 {
    let mut due = part * spread.values().map(|&games| games as f64).sum::<f64>();
    let reached = spread.iter().find(|&(_, &games)| {
        due -= games as f64;
        due <= 0.0
    });
    reached.map_or(0, |(&figure, _)| figure)
}
