//! The standard benchmark: its data, its figures, and that it stays what it is.

use digit_kings::agents::{Perfect, Solver};
use digit_kings::experiment::{BenchmarkResult, Puzzle, Results, Runner, Shard};
use digit_kings::{Agent, Benchmark, Dealer, Greedy, Move, Order, Random, Result, Rng, View};
use serde_json::{Value, json};

use crate::players::{Faulty, Fuse, Loyal, time_out};
use crate::{assert_refused, layout, rules};

/// The whole benchmark for `greedy`.
const STORED: &str = include_str!("../data/formats/rate-1.json");
const SUITE: &str = include_str!("../../data/suite-1.txt");

fn deals() -> impl Iterator<Item = &'static str> {
    SUITE.lines().filter(|line| !line.starts_with('#'))
}

fn stored() -> BenchmarkResult {
    serde_json::from_str(STORED).unwrap()
}

fn scores(result: &BenchmarkResult) -> [String; 3] {
    serde_json::from_value(json!(result)["scores"].take()).unwrap()
}

#[test]
fn every_score_is_what_it_was_in_this_version() {
    let accuracy = Benchmark::new(Greedy).only("accuracy").run().unwrap();
    let now = Benchmark::new(Greedy).max_games(48).run().unwrap();
    let advice = "the benchmark has changed: undo that, or raise BENCHMARK_VERSION";
    assert_eq!(scores(&accuracy)[0], scores(&stored())[0], "{advice}");
    assert_eq!(scores(&now), scores(&stored()).map(|scores| scores[..48].to_owned()), "{advice}");
    assert_eq!((now.benchmark, now.partial, accuracy.pool), (stored().benchmark, true, None));
}

#[test]
fn the_solver_confirms_the_positions_and_their_difficulty() {
    let dealer = Dealer::new(&layout("8x8"), &rules("seats=2"), &Order::Fixed, 25).unwrap();
    let (solver, mut checked) = (Solver::new(), 0);
    for line in deals().step_by(5) {
        let mut words = line.split(' ');
        let mut game = dealer.deal(words.next().unwrap().parse().unwrap()).unwrap().game();
        let annex = |cell: &str| Move::Annex(cell.parse().unwrap());
        for word in words {
            let Some((cells, win_in)) = word.split_once('#') else {
                game.play(annex(word)).unwrap();
                continue;
            };
            let (win_in, side) = (win_in.parse::<u64>().unwrap(), game.moves_played() as usize % 2);
            if game.moves_played() >= 14 && win_in <= 4 {
                let solved = solver.solve(&game.view(&[])).unwrap();
                let winning = solved.candidates().iter().filter(|it| it.value == Some(1.0));
                let listed = cells.split(',').map(annex);
                assert!(winning.map(|it| it.action).eq(listed), "{line}");
                let wins = |own_moves| solver.wins_within(&game, side, 2 * own_moves - 1).unwrap();
                assert_eq!((wins(win_in - 1), wins(win_in)), (Some(false), Some(true)), "{line}");
                checked += 1;
            }
        }
    }
    assert!(checked >= 10, "{checked}");
}

#[test]
fn perfect_play_scores_full_marks_and_cannot_play_the_pool() {
    let benchmark = Benchmark::new(Perfect::new()).max_games(6);
    let duels = benchmark.clone().only("accuracy").only("conversion").run().unwrap();
    assert_eq!(scores(&duels), ["cccccc", "cccccc", ""]);
    assert_refused(benchmark.only("pool").run(), "pool (4 seats), game 0");
}

#[test]
fn an_interval_takes_the_positions_of_a_deal_as_one_observation() {
    // Every other deal is all right, and the rest are all wrong.
    let sizes: Vec<usize> = deals().map(|line| line.matches('#').count()).collect();
    let digits = ["c", "0"].into_iter().cycle();
    let scores: String = digits.zip(&sizes).map(|(digit, &size)| digit.repeat(size)).collect();
    let mut file: Value = serde_json::from_str(STORED).unwrap();
    file["scores"][0] = scores.into();
    let read = json!(Results::parse(&file.to_string()).unwrap());
    let margin =
        read["accuracy"]["high"].as_f64().unwrap() - read["accuracy"]["value"].as_f64().unwrap();
    let squares: usize = sizes.iter().map(|size| size * size).sum();
    let expected = 1.96 * 0.5 * (squares as f64).sqrt() / sizes.iter().sum::<usize>() as f64;
    assert!((margin / expected - 1.0).abs() < 0.05, "{margin} against {expected}");
}

#[test]
fn a_forfeit_counts_as_a_loss() {
    let result = Benchmark::new(Faulty(1, time_out)).max_games(16).run().unwrap();
    assert_eq!(scores(&result), [(); 3].map(|()| "0".repeat(16)));
    assert_eq!((result.forfeits.timeout, result.pool.unwrap().value), (48, 0.0));
    assert_refused(Benchmark::new(Faulty(1, || Ok(Move::Pass))).run(), "broke the rules");
}

#[derive(Clone)]
struct BatchedRandom;

impl Agent for BatchedRandom {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        Random.choose(view, rng)
    }

    fn batch_size(&self) -> usize {
        5
    }
}

#[test]
fn batches_threads_and_an_agents_memory_change_no_score() {
    let played = |benchmark: Benchmark| scores(&benchmark.max_games(16).run().unwrap());
    let plain = played(Benchmark::new(Random).threads(1));
    assert_eq!(played(Benchmark::new(BatchedRandom).threads(3)), plain);
    assert_eq!(played(Benchmark::new(Loyal::new(true))), plain);
}

#[test]
fn a_stopped_run_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let run = |fuse: Fuse| {
        let runner = Runner::new().threads(1).checkpoint(&path).stop_on(fuse.blown.clone());
        Benchmark::new(fuse).max_games(16).runner(runner).run().unwrap()
    };
    let stopped = run(Fuse::new(30));
    assert!((1..48).contains(&scores(&stopped).concat().len()));
    assert_eq!(Results::load(&path).unwrap().to_json(), stopped.to_json());
    assert_eq!(scores(&run(Fuse::new(u64::MAX))), scores(&stored()).map(|it| it[..16].to_owned()));
    let other = Benchmark::new(Random).runner(Runner::new().checkpoint(&path));
    assert_refused(other.run(), "agent is \"fuse\" there and \"random\" here");
}

#[test]
fn a_stored_result_reads_back_and_a_damaged_one_is_refused() {
    let file: Value = serde_json::from_str(STORED).unwrap();
    let read = json!(Results::parse(STORED).unwrap());
    for key in ["agent", "accuracy", "conversion", "pool", "groups", "partial", "scores"] {
        assert_eq!(read[key], file[key], "{key}");
    }
    for (key, value, words) in [
        ("benchmark", json!(99), "benchmark 99"),
        ("scores", json!(["", "d", ""]), "the scores of conversion"),
        ("scores", json!(["0".repeat(9_999), "", ""]), "the scores of accuracy"),
    ] {
        let mut damaged = file.clone();
        damaged[key] = value;
        assert_refused(Results::parse(&damaged.to_string()), words);
    }
}

#[test]
fn bad_settings_are_refused() {
    let benchmark = || Benchmark::new(Greedy);
    assert_refused(benchmark().only("pol").run(), "pool");
    assert_refused(benchmark().max_games(0).run(), "at least 1");
    let shard = Runner::new().shard(Shard::new(1, 2).unwrap());
    assert_refused(benchmark().runner(shard).run(), "no shards");
}

/// The app stores which puzzles are solved by their index.
#[test]
fn the_puzzles_keep_their_order() {
    let moves = |puzzle: Puzzle| puzzle.start().unwrap().moves().to_vec();
    let text: String = Puzzle::all().into_iter().flat_map(moves).map(|it| it.to_string()).collect();
    let hash = text.bytes().fold(0, |hash, byte| Rng::new(hash ^ u64::from(byte)).word());
    assert_eq!((Puzzle::all().len(), hash), (934, 16_026_509_761_188_517_243));
}
