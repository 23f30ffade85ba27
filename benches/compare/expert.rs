//! The speed of `expert` in whole games on `8x8`, by its simulations.

use digit_kings::agents::Expert;
use digit_kings::{Fairness, Layout};

use crate::race::{Work, header, race};

/// Whole games on one thread, with the agent in every seat.
fn playing(sims: u64) -> Work<'static> {
    let (mut seed, games) = (0, 4000 / sims);
    Box::new(move || {
        seed += 1;
        let run = Fairness::new(Layout::builtin("8x8").unwrap()).agent(Expert::new().sims(sims));
        run.seed(seed).games(games).threads(1).run().unwrap();
        games as f64
    })
}

pub fn run() {
    let budgets = [10, 100, 1000];
    header(&["`sims`", "games a second"]);
    for (sims, times) in budgets.into_iter().zip(race(budgets.map(playing).into())) {
        println!("| {sims} | {:.0} |", 1e9 / times.median());
    }
}
