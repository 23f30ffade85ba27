//! Makes `data/proof-costs.bin`, the weights of `estimate.rs`, in about two CPU-minutes:
//!
//! `cargo test --release --lib train_the_estimates -- --ignored --nocapture`
//!
//! Each round searches new deals with the last round's weights, and fits them to what it found. An
//! unsolved position teaches the costs that the search backed up to it (fitted value iteration):
//! solved ones alone would make hard positions look easy. The rounds start ever earlier in the game.

use std::collections::HashSet;

use super::duel::Duel;
use super::estimate::{INPUTS, MOST_SET, OUTPUTS, SCALE, UNITS, Weights, exp2};
use super::position::Position;
use super::prover::{after, mover};
use super::search::{Child, GameTree, ProofSearch, Question};
use super::table::{Costs, Table};
use crate::game::Game;
use crate::rng::Rng;
use crate::rules::Rules;
use crate::setup::{Dealer, Layout, Order};

/// No benchmark or finding uses this seed.
const SEED: u64 = 90_210;
const EPOCHS: usize = 3;
const LEARNING_RATE: f32 = 0.005;
/// The nodes that an unsolved position must have taken to be learnt from.
const LEAST_WORK: f32 = 8.0;

/// The settings of two seats on each of the layouts that follow them.
const VARIATIONS: [(&str, &str); 4] = [
    ("seats=2", "9x6 9x6 8x8 10x6 10x6 9x7 9x7-54"),
    ("seats=2", "9x9-corners 9x9-sides 9x9-shifted"),
    ("seats=2 contest=weakness", "9x6 9x6 9x6"),
    ("seats=2 sequence=snake", "9x6"),
];

/// Each round's deals, the least number of random moves before a search, and its nodes.
const ROUNDS: [(usize, usize, u64); 5] =
    [(2000, 16, 300), (2000, 8, 1000), (2000, 0, 2000), (2000, 0, 5000), (2500, 0, 15_000)];

type Rows = Vec<[f32; UNITS]>;

/// What a search found out about a position.
struct Sample {
    inputs: Box<[u16]>,
    costs: Costs,
    work: f32,
}

#[test]
#[ignore = "takes minutes, and rewrites the weights"]
fn train_the_estimates() {
    let mut rng = Rng::new(SEED);
    let mut draw = |size: f32| [0; UNITS].map(|_| size * (rng.below(2001) as f32 / 1000.0 - 1.0));
    let mut rows: Rows =
        (0..INPUTS + OUTPUTS).map(|row| draw(if row < INPUTS { 0.03 } else { 0.2 })).collect();
    let dealers: Vec<_> = (VARIATIONS.iter())
        .flat_map(|(settings, layouts)| layouts.split(' ').map(|name| dealer(name, settings)))
        .collect();
    let mut deals = (0..).zip(dealers.iter().cycle()).map(|(game, dealer)| dealer.deal(game));
    for (count, opening, nodes) in ROUNDS {
        let (weights, mut samples) = (&*Box::leak(Box::new(stored(&rows))), Vec::new());
        for deal in deals.by_ref().take(count) {
            let game = opened(deal.unwrap().game(), opening + rng.below(18), &mut rng);
            let (mut search, mut kept) = (ProofSearch::new(nodes, 256 << 20), None);
            let question = Question::sole_win(mover(&game));
            let (duel, root) = Duel::pose(&mut kept, weights, &game, question).unwrap();
            duel.mover_wins(&mut search, root);
            collect(&mut search, duel, root, &mut rng, &mut samples);
        }
        let error = fit(&mut rows, &samples, &mut rng);
        println!("{} positions, mean error of {error:.3} in the mover's chance", samples.len());
        assert!(error < 0.3, "the network has not learnt");
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/data/proof-costs.bin");
    std::fs::write(path, stored(&rows).0).unwrap();
}

fn dealer(layout: &str, settings: &str) -> Dealer {
    let mut rules = Rules::default();
    for (key, value) in settings.split(' ').filter_map(|word| word.split_once('=')) {
        rules.set(key, value).unwrap();
    }
    Dealer::new(&Layout::builtin(layout).unwrap(), &rules, &Order::Fixed, SEED).unwrap()
}

/// The game after random moves, which stop before the empires touch.
fn opened(mut game: Game, moves: usize, rng: &mut Rng) -> Game {
    for _ in 0..moves {
        let next = after(&game, *rng.pick(&game.legal_moves()).unwrap());
        if next.is_over() || next.borders(next.order()[0], next.order()[1]) {
            break;
        }
        game = next;
    }
    game
}

/// Draws samples from the positions of a search, favouring those that took much work.
/// A search solves every move of a loser but only one move of a winner. So that the network sees
/// the winner's mistakes too, all moves of a few positions are searched afterwards.
fn collect(
    search: &mut ProofSearch,
    duel: &mut Duel,
    root: Position,
    rng: &mut Rng,
    into: &mut Vec<Sample>,
) {
    let mut keep = |search: &ProofSearch, duel: &Duel, position: &Position| {
        let key = duel.key(position);
        let (costs, work) = (search.table.get(key), search.table.work(key));
        if let Some(costs) = costs.filter(|costs| costs.wins().is_some() || work >= LEAST_WORK) {
            let mut set = [0; MOST_SET];
            let count = duel.estimator.inputs(&duel.board, position, &mut set);
            into.push(Sample { inputs: set[..count].into(), costs, work });
        }
    };
    let (mut open, mut seen, mut others) = (vec![root], HashSet::new(), Vec::new());
    let (empty, mut children) = (Table::new(0), Vec::new());
    while let Some(position) = open.pop() {
        let key = duel.key(&position);
        let work = search.table.work(key);
        if work == 0.0 || !seen.insert(key) {
            continue;
        }
        if (rng.below(32) as f32) < work {
            keep(search, duel, &position);
        }
        if work > 1.0 {
            duel.expand(&position, &empty, &mut children);
            let moves = children.drain(..).filter(|child| child.key != Child::WINNING.key);
            let first = open.len();
            open.extend(moves.map(|child| duel.play(&position, child.step)));
            if (rng.below(8192) as f32) < work.min(64.0) {
                others.extend_from_slice(&open[first..]);
            }
        }
    }
    for position in others {
        search.budget = search.nodes + 200;
        duel.mover_wins(search, position);
        keep(search, duel, &position);
    }
}

/// Stochastic gradient descent. Returns the mean error in the mover's chance.
fn fit(rows: &mut Rows, samples: &[Sample], rng: &mut Rng) -> f64 {
    let (steps, mut errors) = (EPOCHS * samples.len(), 0.0);
    for step in 0..steps {
        let Sample { inputs, costs, work } = &samples[rng.below(samples.len())];
        let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
        let (mut units, mut gradient) = ([0.0f32; UNITS], [0.0; UNITS]);
        for &input in inputs {
            (0..UNITS).for_each(|unit| units[unit] += rows[usize::from(input)][unit]);
        }
        // The cheaper result is the likelier. Its cost times its chance is the work that is left.
        let chance = 1.0 / (1.0 + costs.win / costs.loss);
        let log_nodes = libm::log2f(work + 1.0 / (1.0 / costs.win + 1.0 / costs.loss));
        for (output, weight) in [1.0, 0.1 * chance, 0.1 * (1.0 - chance)].into_iter().enumerate() {
            let row = &mut rows[INPUTS + output];
            let guess: f32 = (0..UNITS).map(|unit| units[unit].max(0.0) * row[unit]).sum();
            let error = match output {
                0 => 1.0 / (1.0 + exp2(-guess.clamp(-20.0, 20.0))) - chance,
                _ => guess - log_nodes,
            };
            errors += if output == 0 { f64::from(error.abs()) } else { 0.0 };
            for unit in 0..UNITS {
                let change = if units[unit] > 0.0 { rate * weight * error } else { 0.0 };
                gradient[unit] += change * row[unit];
                row[unit] = storable(row[unit] - change * units[unit]);
            }
        }
        for &input in inputs {
            let row = &mut rows[usize::from(input)];
            (0..UNITS).for_each(|unit| row[unit] = storable(row[unit] - gradient[unit]));
        }
    }
    errors / steps as f64
}

fn stored(rows: &Rows) -> Weights {
    let byte = |index: usize| (rows[index / UNITS][index % UNITS] * SCALE).round() as i8 as u8;
    Weights(std::array::from_fn(byte))
}

fn storable(weight: f32) -> f32 {
    weight.clamp(-127.0 / SCALE, 127.0 / SCALE)
}
