//! Whole games on `8x8`, dealing included, beside the frozen baseline.

use digit_kings::agents::Spec;
use digit_kings::cpu::{self, InstructionSet};
use digit_kings::experiment::Fairness;
use digit_kings::setup::Layout;

use crate::baseline::{self, Tally};
use crate::race::{Work, cycles, header, race};

pub fn run() {
    let widest = InstructionSet::in_use();
    header(&["work", "ns a move", "cycles a move", "million games a second", "times the baseline"]);
    compare("random", baseline::random, 60_000);
    compare("greedy", baseline::greedy, 30_000);
    cpu::force(widest).unwrap();

    let threads = |threads| -> Work {
        Box::new(move || moves(&fairness("random", 400_000).threads(threads)))
    };
    let times = race(vec![threads(1), threads(2)]);
    println!("\nTwo threads against one: {}", times[0].over(&times[1]));
}

fn compare(agent: &str, baseline: fn(u64, u64) -> Tally, games: u64) {
    let mut names = vec!["baseline".to_owned()];
    let mut works: Vec<Work> = vec![Box::new(|| baseline(games, 1).moves as f64)];
    for path in InstructionSet::available() {
        names.push(format!("`fairness`, {path}"));
        works.push(Box::new(move || {
            cpu::force(path).unwrap();
            moves(&fairness(agent, games).threads(1))
        }));
    }
    // The lanes leave any round limit to the engine, and this one is never reached.
    let mut rules = digit_kings::Rules::default();
    rules.round_limit = Some(1000);
    names.push("one game at a time".to_owned());
    works.push(Box::new(move || moves(&fairness(agent, games).rules(rules.clone()).threads(1))));
    works.push(cycles());

    let times = race(works);
    let length = baseline(games, 1).moves as f64 / games as f64;
    for (name, time) in names.iter().zip(&times) {
        println!(
            "| {agent}, {name} | {:.1} | {:.0} | {:.2} | {} |",
            time.median(),
            time.over(&times[names.len()]).median(),
            1e3 / (time.median() * length),
            times[0].over(time)
        );
    }
}

fn fairness(agent: &str, games: u64) -> Fairness {
    let agent: Spec = agent.parse().unwrap();
    Fairness::new(Layout::builtin("8x8").unwrap()).agent(agent).games(games)
}

/// Runs the games, and counts their moves.
pub fn moves(run: &Fairness) -> f64 {
    let result = run.run().unwrap();
    // `games` counts for each placement.
    result.mean_moves * result.games as f64 * result.by_placement.len().max(1) as f64
}
