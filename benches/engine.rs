//! The cost of single operations. `benches/compare` sets whole jobs beside their yardsticks.

use std::hint::black_box;
use std::time::Instant;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use digit_kings::agents::Spec;
use digit_kings::experiment::Fairness;
use digit_kings::game::Policy;
use digit_kings::setup::{Dealer, Layout, Order};
use digit_kings::{AgentFactory, Game, Greedy, Random, Rng, Rules, strength};

fn dealer(layout: &str) -> Dealer {
    Dealer::new(&Layout::builtin(layout).unwrap(), &Rules::default(), &Order::Fixed, 1).unwrap()
}

/// A position in which empires have met.
fn middle_game() -> Game {
    let (mut game, mut rng) = (dealer("8x8").deal(0).unwrap().game(), Rng::new(1));
    for _ in 0..24 {
        game.play(*rng.pick(&game.legal_moves()).unwrap()).unwrap();
    }
    game
}

fn positions(criterion: &mut Criterion) {
    let game = middle_game();
    criterion.bench_function("strength", |bench| {
        bench.iter(|| strength::actual(black_box(199)) > strength::actual(black_box(87)));
    });
    criterion.bench_function("legal moves", |bench| bench.iter(|| black_box(&game).legal_moves()));
    criterion.bench_function("perft 6", |bench| bench.iter(|| black_box(&game).perft(6)));
}

/// Nanoseconds for each of the `count` operations of `work`: the least of many tries.
fn nanoseconds(count: usize, mut work: impl FnMut()) -> f64 {
    let repeats = 20_000usize.div_ceil(count);
    let once = |_| {
        let start = Instant::now();
        (0..repeats).for_each(|_| work());
        start.elapsed().as_secs_f64() * 1e9 / (repeats * count) as f64
    };
    (0..20).map(once).fold(f64::INFINITY, f64::min)
}

/// Prints what a key costs beside a move. The moves replay one game, so their branches are well
/// predicted, which favours them. It times both itself, since Criterion gives no ratios.
fn keys(_: &mut Criterion) {
    for (layout, cards) in
        [("8x8", "open"), ("8x8", "hidden"), ("empires", "open"), ("empires", "hidden")]
    {
        let mut rules = Rules::default();
        rules.set("cards", cards).unwrap();
        let dealer = Dealer::new(&Layout::builtin(layout).unwrap(), &rules, &Order::Fixed, 1);
        let (start, mut rng) = (dealer.unwrap().deal(0).unwrap().game(), Rng::new(1));
        let (mut game, mut moves, mut positions) = (start.clone(), Vec::new(), Vec::new());
        while let Some(&chosen) = rng.pick(&game.legal_moves()) {
            positions.push(game.clone());
            game.play(chosen).unwrap();
            moves.push(chosen);
        }
        let sample: Vec<Game> = positions.into_iter().step_by(moves.len().div_ceil(64)).collect();
        let checked = nanoseconds(moves.len(), || {
            game.clone_from(&start);
            moves.iter().for_each(|&chosen| black_box(&mut game).play(chosen).unwrap());
        });
        let unchecked = nanoseconds(moves.len(), || {
            game.clone_from(&start);
            moves.iter().for_each(|&chosen| black_box(&mut game).play_unchecked(chosen));
        });
        let key = nanoseconds(sample.len(), || {
            sample.iter().for_each(|game| _ = black_box(black_box(game).key()));
        });
        let seen = nanoseconds(sample.len(), || {
            sample.iter().for_each(|game| _ = black_box(black_box(game).view(&[]).key()));
        });
        println!(
            "key/{layout}/{cards}: move {checked:.1} ns, unchecked {unchecked:.1} ns; key {key:.1} \
             ns = {:.2} moves; view's key {seen:.1} ns = {:.2} moves",
            key / checked,
            seen / checked
        );
    }
}

fn playouts(criterion: &mut Criterion) {
    for layout in ["8x8", "empires"] {
        let start = dealer(layout).deal(0).unwrap().game();
        for policy in [Policy::Random, Policy::Greedy] {
            let (mut game, mut rng) = (start.clone(), Rng::new(1));
            criterion.bench_function(&format!("playout/{layout}/{policy:?}"), |bench| {
                bench.iter(|| {
                    game.clone_from(&start);
                    game.playout(policy, &mut rng);
                    game.moves_played()
                });
            });
        }
    }
}

fn fairness(criterion: &mut Criterion) {
    let games = 20_000;
    let run = || Fairness::new(Layout::builtin("8x8").unwrap()).games(games).threads(1);
    let mut group = criterion.benchmark_group("fairness");
    group.throughput(Throughput::Elements(games));
    for (name, run) in [("random", run().agent(Random)), ("greedy", run().agent(Greedy))] {
        group.bench_function(name, |bench| bench.iter(|| run.run().unwrap()));
    }
}

fn searches(criterion: &mut Criterion) {
    let game = middle_game();
    for kind in ["uct", "flat", "mcts"] {
        let spec: Spec = kind.parse().unwrap();
        criterion.bench_function(&format!("think/{kind}"), |bench| {
            bench.iter(|| spec.spawn().unwrap().choose(&game.view(&[]), &mut Rng::new(1)).unwrap());
        });
    }
}

criterion_group!(benches, keys, positions, playouts, fairness, searches);
criterion_main!(benches);
