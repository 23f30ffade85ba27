//! Makes `data/proof-costs.bin`, the weights of `estimate.rs`, in about six CPU-minutes:
//!
//! `cargo test --release --lib train_the_estimates -- --ignored --nocapture`
//!
//! Each round searches new deals with the last round's weights, and fits new ones to all positions
//! solved so far. Untrained weights solve only late positions, so the rounds start ever earlier.

use std::collections::HashSet;

use super::duel::Duel;
use super::estimate::{INPUTS, MOST_SET, OUTPUTS, SCALE, UNITS, Weights, exp2};
use super::general::Question;
use super::position::Position;
use super::prover::{Prover, after, mover, search_duel};
use super::search::{Search, Tree};
use super::table::{Costs, Table};
use crate::game::Game;
use crate::rng::Rng;
use crate::rules::Rules;
use crate::setup::{Dealer, Layout, Order};

/// No benchmark or finding uses this seed.
const SEED: u64 = 90_210;
const EPOCHS: usize = 4;
const LEARNING_RATE: f32 = 0.008;

/// A layout and its settings. The weakness game is the hardest, so it gets more deals.
const VARIATIONS: [&str; 10] = [
    "9x6-duel",
    "9x6-duel contest=weakness",
    "8x8 seats=2",
    "9x6-duel",
    "9x6-duel contest=weakness",
    "9x9-corners seats=2",
    "9x6-duel sequence=snake",
    "10x6 seats=2",
    "9x6-duel contest=weakness",
    "9x9-sides seats=2",
];

struct Round {
    deals: u64,
    /// The random moves before a search, at least.
    opening: u64,
    nodes: u64,
}

const ROUNDS: [Round; 5] = [
    Round { deals: 1500, opening: 20, nodes: 1000 },
    Round { deals: 1500, opening: 12, nodes: 2000 },
    Round { deals: 800, opening: 6, nodes: 8000 },
    Round { deals: 600, opening: 2, nodes: 20_000 },
    Round { deals: 500, opening: 0, nodes: 80_000 },
];

/// A solved position.
struct Sample {
    inputs: Box<[u16]>,
    wins: bool,
    log_nodes: f32,
}

#[test]
#[ignore = "takes minutes, and rewrites the weights"]
fn train_the_estimates() {
    let (mut samples, mut rng) = (Vec::new(), Rng::new(SEED));
    let mut weights: &Weights = Box::leak(Box::new(Weights([0; _])));
    let dealers = VARIATIONS.map(dealer);
    let mut deals = (0..).zip(dealers.iter().cycle()).map(|(game, dealer)| dealer.deal(game));
    for round in ROUNDS {
        for deal in deals.by_ref().take(round.deals as usize) {
            let game = opened(deal.unwrap().game(), round.opening + rng.below(5) as u64, &mut rng);
            let mut prover = Prover::new(&game, round.nodes, 256);
            prover.weights = weights;
            let question = Question::sole_win(mover(&game));
            let root = prover.as_duel(&game, question).expect("it is a duel").1;
            let duel = prover.duel.as_mut().expect("it is a duel");
            search_duel(&mut prover.search, duel, root);
            collect(&mut prover.search, duel, root, &mut rng, &mut samples);
        }
        let (fitted, loss) = fit(&samples, &mut rng);
        println!("{} positions, {loss:.3} bits of error about the winner", samples.len());
        assert!(loss < 0.8, "the network has not learnt");
        weights = Box::leak(Box::new(fitted));
    }
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/data/proof-costs.bin"), weights.0)
        .unwrap();
}

fn dealer(variation: &str) -> Dealer {
    let (mut words, mut rules) = (variation.split(' '), Rules::default());
    let layout = Layout::builtin(words.next().unwrap()).unwrap();
    for (key, value) in words.filter_map(|word| word.split_once('=')) {
        rules.set(key, value).unwrap();
    }
    Dealer::new(&layout, &rules, &Order::Fixed, SEED).unwrap()
}

/// The game after random moves, which stop before the empires touch.
fn opened(mut game: Game, moves: u64, rng: &mut Rng) -> Game {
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
///
/// A search solves every move of a loser but only one move of a winner. So that the network sees
/// the winner's mistakes too, all moves of a few positions are solved afterwards.
fn collect(
    search: &mut Search,
    duel: &mut Duel,
    root: Position,
    rng: &mut Rng,
    into: &mut Vec<Sample>,
) {
    let mut keep = |search: &Search, duel: &Duel, position: &Position| {
        let key = duel.key(position);
        let Some(wins) = search.table.get(key).and_then(Costs::wins) else { return };
        let mut set = [0; MOST_SET];
        let count = duel.estimator.inputs(&duel.map, position, &mut set);
        let log_nodes = libm::log2f(search.table.work(key));
        into.push(Sample { inputs: set[..count].into(), wins, log_nodes });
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
            let unsettled = children.drain(..).filter(|child| child.costs.wins().is_none());
            let first = open.len();
            open.extend(unsettled.map(|child| duel.play(&position, child.step)));
            if (rng.below(4096) as f32) < work.min(64.0) {
                others.extend_from_slice(&open[first..]);
            }
        }
    }
    for position in others {
        search.budget = search.nodes + 500;
        search_duel(search, duel, position);
        keep(search, duel, &position);
    }
}

/// Stochastic gradient descent from random weights. Also returns the cross-entropy of the winner
/// over the last epoch.
fn fit(samples: &[Sample], rng: &mut Rng) -> (Weights, f64) {
    let mut draw = |size: f32| [0; UNITS].map(|_| size * (rng.below(2001) as f32 / 1000.0 - 1.0));
    let mut rows: Vec<_> =
        (0..INPUTS + OUTPUTS).map(|row| draw(if row < INPUTS { 0.03 } else { 0.2 })).collect();
    let (steps, mut loss) = (EPOCHS * samples.len(), 0.0);
    for step in 0..steps {
        let sample = &samples[rng.below(samples.len())];
        let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
        let (mut units, mut gradient) = ([0.0f32; UNITS], [0.0; UNITS]);
        for &input in &sample.inputs {
            (0..UNITS).for_each(|unit| units[unit] += rows[usize::from(input)][unit]);
        }
        for output in [0, if sample.wins { 1 } else { 2 }] {
            let row = &mut rows[INPUTS + output];
            let guess: f32 = (0..UNITS).map(|unit| units[unit].max(0.0) * row[unit]).sum();
            let error = match output {
                0 => 1.0 / (1.0 + exp2(-guess.clamp(-20.0, 20.0))) - f32::from(sample.wins),
                _ => 0.1 * (guess - sample.log_nodes),
            };
            if output == 0 && steps - step <= samples.len() {
                loss -= libm::log2(1.0 - f64::from(error.abs())) / samples.len() as f64;
            }
            for unit in (0..UNITS).filter(|&unit| units[unit] > 0.0) {
                gradient[unit] += rate * error * row[unit];
                row[unit] = storable(row[unit] - rate * error * units[unit]);
            }
        }
        for &input in &sample.inputs {
            let row = &mut rows[usize::from(input)];
            (0..UNITS).for_each(|unit| row[unit] = storable(row[unit] - gradient[unit]));
        }
    }
    let byte = |index: usize| (rows[index / UNITS][index % UNITS] * SCALE).round() as i8 as u8;
    (Weights(std::array::from_fn(byte)), loss)
}

fn storable(weight: f32) -> f32 {
    weight.clamp(-127.0 / SCALE, 127.0 / SCALE)
}
