//! What the searches must find, and the parts of `mcts` that a user can change.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use digit_kings::agents::{Analysis, Mcts};
use digit_kings::experiment::Match;
use digit_kings::{Agent, Arena, ErrorKind, Game, Greedy, Layout, Move, Rng, Seat, View};
use serde_json::json;

use crate::{agent, dealer, position, spec};

const SEARCHES: [&str; 4] = ["mcts:sims=300", "uct", "flat:sims=300", "solver"];

/// A position from each seat in turn. `A` is the mover, and `B`, `C` and `D` follow it.
fn from_every_seat(grid: &[&str], sides: &str) -> impl Iterator<Item = (Game, [usize; 4])> {
    (0..4).map(move |first| {
        let order = [0, 1, 2, 3].map(|turn| (first + turn) % 4 + 1);
        let seated = |row: &&str| {
            let seats = ["A", "B", "C", "D"].into_iter().zip(order);
            seats.fold(row.to_string(), |row, (mark, seat)| row.replace(mark, &seat.to_string()))
        };
        let grid: Vec<_> = grid.iter().map(seated).collect();
        (
            position(
                json!({"rules": {"sides": sides, "round_limit": 1}, "grid": grid, "order": order}),
            ),
            order,
        )
    })
}

#[test]
fn a_loss_in_one_is_avoided_from_every_seat_and_side() {
    // Annexing the 1 makes 20 points, next to a king.
    let grid = ["5 19@A 1 19@B # 19@C # 19@D"];
    for sides in ["solo", "pairs"] {
        for (game, _) in from_every_seat(&grid, sides) {
            for text in SEARCHES {
                let chosen = agent(text).choose(&game.view(&[]), &mut Rng::new(1)).unwrap();
                assert_eq!(chosen.to_string(), "annex a1", "{text}, {sides}");
            }
        }
    }
}

#[test]
fn a_win_in_one_is_found_from_every_seat_and_side() {
    // After anything but the attack, the rival annexes a cell and draws level.
    let grid = ["0 19@A 1@B 0 # 19@C # 19@D", "# 0 # # # # # #"];
    for sides in ["solo", "pairs"] {
        for (game, order) in from_every_seat(&grid, sides) {
            for text in SEARCHES {
                let chosen = agent(text).choose(&game.view(&[]), &mut Rng::new(1)).unwrap();
                assert_eq!(chosen, Move::Attack(Seat::new(order[1]).unwrap()), "{text}, {sides}");
            }
            let analysis = spec("mcts").analyse(&game.view(&[]), &mut Rng::new(1)).unwrap();
            assert!(analysis.candidates()[0].proven && analysis.simulations() < 100);
        }
    }
}

#[test]
fn a_small_search_beats_three_greedy_agents() {
    let arena = Arena::new(Layout::builtin("8x8").unwrap()).agent(Mcts::new().sims(50));
    let result = arena.agent(Greedy).games(120).run().unwrap();
    assert!(result.agents[0].low > 0.4, "{:?}", result.agents[0]);
}

#[test]
fn a_small_search_beats_three_flat_searches_without_modelling_them() {
    let arena =
        Arena::new(Layout::builtin("8x8").unwrap()).agent(spec("mcts:sims=40,habits=false"));
    let result = arena.agent(spec("flat:sims=20")).games(60).run().unwrap();
    assert!(result.agents[0].low > 0.3, "{:?}", result.agents[0]);
}

#[test]
fn habits_change_the_search_only_against_rivals_that_have_them() {
    // The same position and numbers, with and without a model of the rivals.
    let differs = |rival: &str, deal| {
        let mut game = Match::new(dealer("8x8").deal(deal).unwrap());
        let mut rival = agent(rival);
        for _ in 0..12 {
            game.step(&mut *rival).unwrap();
        }
        let [with, without] = ["mcts:sims=30", "mcts:sims=30,habits=false"]
            .map(|text| spec(text).analyse(&game.view(), &mut Rng::new(1)).ok());
        with != without
    };
    assert!((0..20).all(|deal| differs("greedy", deal)));
    assert!((0..20).filter(|&deal| differs("random", deal)).count() < 8);
}

#[test]
fn training_repeats_exactly_and_moves_the_weights() {
    let dealers =
        ["8x8", "8x8 cards=hidden sides=pairs", "empires width=9 height=9 players=9"].map(dealer);
    let train = |games| digit_kings::internal::train(&dealers, games, 1).unwrap();
    assert_eq!(train(3), train(3));
    assert_ne!(train(3), train(0));
}

fn visits(analysis: &Analysis) -> u64 {
    analysis.candidates().iter().map(|candidate| candidate.visits).sum()
}

#[test]
fn the_tree_is_kept_only_for_the_game_that_it_grew_in() {
    let dealer = dealer("8x8 seats=2");
    let (start, mut rng) = (dealer.deal(0).unwrap().game(), Rng::new(1));
    let mut searched = Mcts::new().options("sims=500,habits=false").unwrap();
    let history = [searched.analyse(&start.view(&[]), &mut rng).unwrap().chosen()];
    let [next, other] = [0, 1].map(|deal| {
        let mut game = dealer.deal(deal).unwrap().game();
        game.play(history[0]).unwrap();
        game
    });
    let mut kept = |mut agent: Mcts, view: View<'_>| {
        let analysis = agent.analyse(&view, &mut rng).unwrap();
        visits(&analysis) - analysis.simulations()
    };
    assert!(kept(searched.clone(), next.view(&history)) > 100);
    assert_eq!(kept(searched.clone(), other.view(&history)), 0, "other cards");
    assert_eq!(kept(searched.clone(), next.view(&[])), 0, "no history");
    assert_eq!(kept(searched.clone(), start.view(&[])), 0, "an undo");
    searched.reset();
    assert_eq!(kept(searched, next.view(&history)), 0, "a new game");
}

#[test]
fn a_full_tree_stops_growing_and_the_search_goes_on() {
    for variation in ["8x8", "8x8 cards=hidden"] {
        let game = dealer(variation).deal(0).unwrap().game();
        let [capped, free] = ["mcts:sims=20000,memory=1", "mcts:sims=20000"]
            .map(|text| spec(text).analyse(&game.view(&[]), &mut Rng::new(1)).unwrap());
        assert_eq!(visits(&capped), 20_000);
        assert_ne!(capped, free);
    }
}

#[test]
fn a_simulation_on_a_crowded_map_costs_a_few_moves_by_a_few_seats() {
    let game = dealer("empires width=128 height=128 players=2000").deal(0).unwrap().game();
    let (moves, movers) = (
        Arc::new(AtomicU64::new(0)),
        Arc::new(std::sync::Mutex::new(std::collections::BTreeSet::new())),
    );
    let (counted, seen) = (moves.clone(), movers.clone());
    let mut agent = Mcts::new().sims(30).horizon(20).playout("counting", move |view, _| {
        counted.fetch_add(1, Relaxed);
        seen.lock().unwrap().insert(view.seat());
        Greedy::best_moves(view)[0]
    });
    agent.choose(&game.view(&[]), &mut Rng::new(1)).unwrap();
    assert!((30..=30 * 20).contains(&moves.load(Relaxed)));
    assert!((2..=8).contains(&movers.lock().unwrap().len()));
}

#[test]
fn a_search_on_a_crowded_map_may_reach_the_end_of_the_game() {
    let dealer = dealer("empires width=12 height=8 players=20 round_limit=2");
    for deal in 0..10 {
        let mut game = Match::new(dealer.deal(deal).unwrap());
        while game.step(&mut Mcts::new().sims(30)).unwrap().is_some() {}
        assert_eq!(game.position().round(), 2);
    }
}

#[test]
fn an_evaluator_of_ones_own_steers_the_search() {
    let game = dealer("8x8").deal(0).unwrap().game();
    for wanted in game.legal_moves() {
        let Move::Annex(cell) = wanted else { panic!("the first move is an annexation") };
        let evaluator = move |view: &View<'_>, side| {
            let is_first = view.cells(view.order()[0]) == 2;
            f64::from(is_first && view.owner(cell).is_some_and(|seat| view.side(seat) == side))
        };
        let mut agent = Mcts::new()
            .sims(40)
            .options("priors=false,caution=0,c=2")
            .unwrap()
            .evaluator("mine", evaluator);
        assert!(agent.spec().ends_with(",evaluator=<mine>"));
        assert_eq!(agent.choose(&game.view(&[]), &mut Rng::new(1)).unwrap(), wanted);
    }
}

#[test]
fn a_playout_or_an_evaluator_that_misbehaves_is_an_error() {
    let game = dealer("8x8").deal(0).unwrap().game();
    for (mut agent, part) in [
        (Mcts::new().horizon(9).playout("idle", |_, _| Move::Pass), "broke the rules"),
        (Mcts::new().evaluator("broken", |_, _| f64::NAN), "not from 0 to 1"),
    ] {
        let error = agent.choose(&game.view(&[]), &mut Rng::new(1)).unwrap_err();
        assert!(error.kind() == ErrorKind::Agent && error.to_string().contains(part), "{error}");
    }
}
