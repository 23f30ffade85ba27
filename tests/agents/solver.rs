//! The solver against plain minimax, and the search's proofs against the solver.

use digit_kings::agents::Solver;
use digit_kings::{ErrorKind, Game, Move, Rng};
use serde_json::json;

use crate::{agent, dealer, position, random_grid, spec};

fn after(game: &Game, chosen: Move) -> Game {
    let mut game = game.clone();
    game.play(chosen).unwrap();
    game
}

/// The share that `side` can force, by trying every line.
fn minimax(game: &Game, side: usize) -> f64 {
    let Some(mover) = game.to_move() else { return game.shares().unwrap()[side] };
    let values = game.legal_moves().into_iter().map(|chosen| minimax(&after(game, chosen), side));
    values.reduce(if game.side(mover) == side { f64::max } else { f64::min }).unwrap()
}

/// Small games under many rules. Some have values that take them off the bitboard path.
fn small_games(count: usize) -> impl Iterator<Item = Game> {
    let mut rng = Rng::new(1);
    let kinds = [
        (json!({}), 2, 3),
        (json!({}), 3, 3),
        (json!({"contest": "weakness", "treaties": false}), 3, 3),
        (json!({"sides": "pairs"}), 4, 3),
        (json!({"pass": "free", "round_limit": 4}), 2, 3),
        (json!({"conquest": "border", "round_limit": 4}), 2, 2),
        (json!({"round_limit": 2}), 4, 3),
    ];
    (0..count).map(move |index| {
        let (rules, seats, height) = &kinds[index % kinds.len()];
        let grid = random_grid(4, *height, *seats, if index % 5 == 0 { 90 } else { 18 }, &mut rng);
        position(json!({"rules": rules, "grid": grid}))
    })
}

#[test]
fn the_solver_agrees_with_plain_minimax_on_every_move() {
    let mut values = Vec::new();
    for game in small_games(140) {
        let side = game.side(game.to_move().unwrap());
        let solved = Solver::new().nodes(10_000_000).solve(&game.view(&[])).unwrap();
        for candidate in solved.candidates() {
            assert_eq!(candidate.value, Some(minimax(&after(&game, candidate.action), side)));
            values.extend(candidate.value);
        }
        let chosen = agent("solver:nodes=1e7").choose(&game.view(&[]), &mut Rng::new(1)).unwrap();
        assert_eq!(Some(minimax(&after(&game, chosen), side)), solved.candidates()[0].value);
    }
    assert!([0.0, 0.5, 1.0].iter().all(|value| values.contains(value)));
}

#[test]
fn what_the_search_proves_between_two_sides_is_true() {
    let mut proofs = [0, 0];
    for game in small_games(210).filter(|game| game.sides() == 2) {
        let side = game.side(game.to_move().unwrap());
        let analysis = spec("mcts:sims=2000").analyse(&game.view(&[]), &mut Rng::new(1)).unwrap();
        for candidate in analysis.candidates().iter().filter(|candidate| candidate.proven) {
            assert_eq!(candidate.value, Some(minimax(&after(&game, candidate.action), side)));
            proofs[usize::from(candidate.value == Some(1.0))] += 1;
        }
    }
    assert!(proofs.iter().all(|&proofs| proofs > 20), "{proofs:?}");
}

#[test]
fn beyond_its_reach_the_solver_falls_back_or_refuses() {
    let endless = json!({"rules": {"conquest": "border", "round_limit": 1_000_000_000, "pass": "free"},
        "grid": random_grid(30, 30, 2, 18, &mut Rng::new(1))});
    for (game, kind) in [
        (dealer("8x8").deal(0).unwrap().game(), ErrorKind::Limit),
        (position(endless), ErrorKind::Limit),
        (dealer("8x8 cards=hidden").deal(0).unwrap().game(), ErrorKind::Setting),
    ] {
        let choose = |text| agent(text).choose(&game.view(&[]), &mut Rng::new(1));
        assert_eq!(choose("solver:nodes=20k,fallback=none").unwrap_err().kind(), kind);
        assert_eq!(choose("solver:nodes=1").unwrap(), choose("mcts").unwrap());
    }
}

#[test]
fn past_its_budget_the_solver_shows_one_search_and_says_which() {
    let (mut fallbacks, mut partial, mut whole) = (0, 0, 0);
    for game in small_games(40) {
        let analyse = |text: &str| spec(text).analyse(&game.view(&[]), &mut Rng::new(1)).unwrap();
        for nodes in [1, 30, 300] {
            let analysis = analyse(&format!("solver:nodes={nodes},sims=10"));
            let mut candidates = analysis.candidates().iter();
            match analysis.note() {
                Some(note) if note.contains("figures of mcts") => {
                    let search = analyse("mcts:sims=10");
                    assert_eq!(analysis.simulations(), search.simulations());
                    assert!(candidates.all(|candidate| search.candidates().contains(candidate)));
                    fallbacks += 1;
                }
                Some(_) => {
                    assert!(
                        candidates.all(|candidate| candidate.proven == candidate.value.is_some())
                    );
                    partial += 1;
                }
                None => {
                    assert!(candidates.all(|candidate| candidate.proven));
                    whole += 1;
                }
            }
        }
    }
    assert!(fallbacks > 0 && partial > 0 && whole > 0, "{fallbacks} {partial} {whole}");
}
