//! Reviews of records.

use digit_kings::agents::Solver;
use digit_kings::review::{MoveReview, Reviewer};
use digit_kings::{ErrorKind, Record, Rng, Seat};
use serde_json::json;

use crate::{dealer, random_grid, spec};

const JUDGES: [&str; 5] =
    ["expert:sims=30", "mcts:sims=30", "solver:nodes=50,sims=30", "uct:sims=30", "flat:sims=10"];

/// The record with up to this many random moves added.
fn played_on(mut record: Record, moves: usize, rng: &mut Rng) -> Record {
    for _ in 0..moves {
        let Some(&chosen) = rng.pick(&record.position().legal_moves()) else { break };
        record.push(chosen).unwrap();
    }
    record
}

fn game_of(variation: &str, moves: usize) -> Record {
    played_on(Record::new(dealer(variation).deal(0).unwrap()), moves, &mut Rng::new(1))
}

fn record(json: serde_json::Value) -> Record {
    Record::parse(&json.to_string()).unwrap()
}

fn reviewed(record: &Record, agent: &str) -> Vec<MoveReview> {
    Reviewer::new(record).agent(spec(agent)).run().unwrap().moves
}

/// Random duels on 4 by 3 cells, with each move's exact value and that of the best move.
fn solved_duels(games: usize) -> Vec<(Record, Vec<(f64, f64)>)> {
    let mut rng = Rng::new(5);
    let duel = |_| {
        let start = record(json!({"grid": random_grid(4, 3, 2, 18, &mut rng)}));
        let game = played_on(start, 100, &mut rng);
        let exact = |(before, played)| {
            let position = game.after_moves(before);
            let solved = Solver::new().nodes(10_000_000).solve(&position.view(&[])).unwrap();
            let own = solved.candidates().iter().find(|each| each.action == played).unwrap();
            (own.value.unwrap(), solved.candidates()[0].value.unwrap())
        };
        let values = game.moves().iter().copied().enumerate().map(exact).collect();
        (game, values)
    };
    (0..games).map(duel).collect()
}

#[test]
fn by_the_solver_every_value_of_a_duel_is_exact() {
    for (game, exact) in solved_duels(10) {
        let moves = reviewed(&game, "solver:nodes=10M,sims=10");
        assert_eq!(
            moves.iter().map(|each| (each.value, each.best_value)).collect::<Vec<_>>(),
            exact
        );
        assert!(moves.iter().all(|each| each.proven));
        assert_eq!(Some(&moves.last().unwrap().chances_after), game.position().shares().as_ref());
    }
}

#[test]
fn the_default_review_finds_the_blunders_that_the_solver_finds() {
    let (mut moves, mut error, mut blunders, mut found, mut false_alarms) = (0.0, 0.0, 0, 0, 0);
    for (game, exact) in solved_duels(40) {
        for (each, (value, best)) in Reviewer::new(&game).run().unwrap().moves.iter().zip(exact) {
            (moves, error) = (moves + 1.0, error + (each.value - value).abs());
            blunders += usize::from(value < best);
            found += usize::from(value < best && each.mistake);
            false_alarms += usize::from(value == best && each.mistake);
        }
    }
    let figures =
        format!("{error} over {moves} moves; {found} of {blunders}; {false_alarms} false");
    assert!(error / moves < 0.05 && blunders >= 20, "{figures}");
    assert!(found * 10 >= blunders * 9 && false_alarms * 10 <= blunders, "{figures}");
}

#[test]
fn every_judge_gives_consistent_figures_in_every_variation() {
    for variation in ["8x8", "8x8 pairs", "8x8 border", "8x8 hidden", "9x6-duel weakness"] {
        let game = game_of(variation, 6);
        for agent in JUDGES {
            let moves = reviewed(&game, agent);
            assert!(moves.iter().map(|each| each.played).eq(game.moves().iter().copied()));
            for each in moves {
                let (before, side) =
                    (game.after_moves(each.number - 1), game.position().side(each.seat));
                let case = format!("{variation}, {agent}: {each:?}");
                assert!(
                    before.to_move() == Some(each.seat) && before.is_legal(each.best),
                    "{case}"
                );
                assert_eq!(each.chances_after[side], each.value, "{case}");
                assert_eq!(each.chances_before[side], each.best_value, "{case}");
                assert!((each.chances_after.iter().sum::<f64>() - 1.0).abs() < 1e-3, "{case}");
                assert!(
                    each.loss >= 0.0 && (each.loss == 0.0 || each.best != each.played),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn a_move_has_the_same_figures_alone_and_whatever_followed_it() {
    let game = game_of("8x8 hidden", 8);
    let reviewer = |record| Reviewer::new(record).agent(spec("expert:sims=30")).seed(7);
    let all = reviewer(&game).run().unwrap().moves;
    let mut shorter = game.clone();
    shorter.truncate(6);
    assert_eq!(reviewer(&shorter).review_move(6).unwrap(), all[5]);
    let second = reviewer(&game).seats(Seat::new(2)).run().unwrap().moves;
    assert_eq!(second, [all[1].clone(), all[5].clone()]);
    assert_ne!(reviewer(&game).seed(8).run().unwrap().moves, all);
}

#[test]
fn no_face_down_card_counts_not_even_the_one_that_the_move_turns_up() {
    let figures = |grid: [&str; 2], cards: &str, agent| {
        let moves = ["annex b1", "annex c2"];
        reviewed(&record(json!({"rules": {"cards": cards}, "grid": grid, "moves": moves})), agent)
    };
    let (one, other) = (["19@1 4 9 7", "8 0 1 19@2"], ["19@1 4 1 0", "7 8 9 19@2"]);
    for agent in JUDGES {
        assert_eq!(figures(one, "hidden", agent), figures(other, "hidden", agent), "{agent}");
    }
    assert_ne!(figures(one, "open", JUDGES[0]), figures(other, "open", JUDGES[0]));
}

#[test]
fn on_a_crowded_map_values_are_local_and_the_work_is_bounded() {
    let game = game_of("empires", 3);
    for each in reviewed(&game, "expert:sims=10") {
        assert!(each.local && each.chances_after.is_empty() && (0.0..=1.0).contains(&each.value));
    }
    // Ten times the usual cells leave a tenth of the 10,000 moves.
    let long = game_of("empires width=160 height=128", 3000);
    let numbers = Reviewer::new(&long).move_numbers();
    assert_eq!((numbers.len(), numbers[0], numbers[999]), (1000, 3, 3000));
}

#[test]
fn what_cannot_be_reviewed_is_refused() {
    let game = game_of("8x8", 2);
    let refusals = [
        (Reviewer::new(&game).agent(spec("greedy")).run().err(), "greedy cannot value"),
        (Reviewer::new(&game).seats(Seat::new(5)).run().err(), "no seat 5"),
        (Reviewer::new(&game).review_move(0).err(), "no move 0"),
        (Reviewer::new(&game).review_move(3).err(), "no move 3"),
    ];
    for (error, words) in refusals {
        let error = error.expect(words);
        assert!(error.kind() == ErrorKind::Setting && error.to_string().contains(words), "{error}");
    }
}
