//! `expert` beside the reference search, `mcts:sims=100,habits=false`.

use digit_kings::agents::{Expert, Spec};
use digit_kings::experiment::{ArenaResult, Runner};
use digit_kings::{AgentFactory, Arena, Fairness, Layout, Rules};

use crate::race::{Work, header, race};

/// Neither training nor tuning used this seed.
const SEED: u64 = 2027;

fn reference() -> Spec {
    "mcts:sims=100,habits=false".parse().unwrap()
}

/// Whole games on one thread, with the agent in every seat.
fn playing(agent: impl AgentFactory + Clone + 'static, games: u64) -> Work<'static> {
    let mut seed = SEED;
    Box::new(move || {
        seed += 1;
        let run = Fairness::new(Layout::builtin("8x8").unwrap()).agent(agent.clone()).seed(seed);
        run.games(games).runner(Runner::new().threads(1)).run().unwrap();
        games as f64
    })
}

fn arena(variation: &str, expert: Expert, lineup: &[&str], games: u64) -> ArenaResult {
    let (layout, setting) = variation.split_once(' ').unwrap_or((variation, ""));
    let mut rules = Rules::default();
    if let Some((key, value)) = setting.split_once('=') {
        rules.set(key, value).unwrap();
    }
    let arena = Arena::new(Layout::builtin(layout).unwrap()).rules(rules);
    let arena = arena.named("E", expert).named("R", reference());
    let arena = if lineup.is_empty() { arena } else { arena.lineup(lineup.iter().copied()) };
    arena.games(games).seed(SEED).run().unwrap()
}

/// `expert`'s time a move, over the reference's.
fn time_ratio(result: &ArenaResult) -> f64 {
    let time = |agent: usize| result.agents[agent].time_per_move.unwrap().as_secs_f64();
    time(0) / time(1)
}

fn print_row(what: &str, result: &ArenaResult) {
    let (expert, ratio) = (&result.agents[0], time_ratio(result));
    let [share, low, high, par] =
        [expert.share, expert.low, expert.high, expert.par].map(|x| 100.0 * x);
    let (spec, games) = (&expert.spec, result.games);
    println!(
        "| {what} | `{spec}` | {games} | {share:.1} ({low:.1} to {high:.1}) | {par:.0} | {ratio:.2} |"
    );
}

const COLUMNS: [&str; 6] = ["match", "agent", "games", "share, %", "par", "time over R's"];

/// A match at the number of simulations that takes the reference's time. A short match finds it.
fn at_equal_time(variation: &str, games: u64) {
    let trial = arena(variation, Expert::new().sims(200), &[], 200);
    let sims = (0.97 * 200.0 / time_ratio(&trial)) as u64;
    print_row(variation, &arena(variation, Expert::new().sims(sims), &[], games));
}

pub fn run() {
    let times = race(vec![playing(Expert::new(), 400), playing(reference(), 25)]);
    let [expert, reference] = [0, 1].map(|work| 1e9 / times[work].median());
    header(&["`expert`, games a second", "R", "ratio"]);
    println!("| {expert:.0} | {reference:.0} | {} |\n", times[1].over(&times[0]));

    header(&COLUMNS);
    print_row("one against three", &arena("8x8", Expert::new(), &["E", "R", "R", "R"], 3000));
    print_row("three against one", &arena("8x8", Expert::new(), &["E", "E", "E", "R"], 3000));
    at_equal_time("8x8", 4000);
}

pub fn variations() {
    header(&COLUMNS);
    for variation in ["9x6", "9x9-sides", "settlement", "8x8 contest=weakness", "8x8 sides=pairs"] {
        at_equal_time(variation, 1200);
    }
    at_equal_time("8x8 cards=hidden", 1200);
}
