//! What the searches must find, and the parts of `mcts` that a user can change.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use digit_kings::agents::{Expert, Mcts};
use digit_kings::{Agent, Arena, ErrorKind, Game, Greedy, Layout, Match, Move, Rng, Seat, View};
use serde_json::json;

use crate::{agent, dealer, position, spec};

const SEARCHES: [&str; 4] = ["mcts:sims=300", "uct", "flat:sims=300", "solver"];

fn with_options(options: &str) -> Mcts {
    Mcts::new().options(options).unwrap()
}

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
            assert!(analysis.candidates()[0].value.unwrap() > 0.99);
        }
    }
}

#[test]
fn a_small_search_beats_three_greedy_agents() {
    let arena = Arena::new(Layout::builtin("8x8").unwrap()).agent(Mcts::new().sims(50));
    let arena = arena.lineup(["mcts", "greedy", "greedy", "greedy"]);
    let result = arena.agent(Greedy).games(120).run().unwrap();
    assert!(result.agents[0].low > 0.4, "{:?}", result.agents[0]);
}

#[test]
fn a_small_search_beats_three_flat_searches() {
    let arena = Arena::new(Layout::builtin("8x8").unwrap()).agent(spec("mcts:sims=40"));
    let arena = arena.lineup(["mcts", "flat", "flat", "flat"]);
    let result = arena.agent(spec("flat:sims=20")).games(60).run().unwrap();
    assert!(result.agents[0].low > 0.3, "{:?}", result.agents[0]);
}

#[test]
fn with_the_same_simulations_it_is_expert() {
    for variation in ["8x8", "8x8 hidden", "8x8 pairs", "empires width=12 height=8 players=7"] {
        let mut game = dealer(variation).deal(0).unwrap().game();
        for seed in 0..12 {
            let [mcts, expert] = ["mcts:sims=30", "expert:sims=30"]
                .map(|text| spec(text).analyse(&game.view(&[]), &mut Rng::new(seed)).unwrap());
            assert_eq!(mcts, expert, "{variation}");
            game.play(mcts.chosen()).unwrap();
        }
    }
}

#[test]
fn every_option_changes_the_search() {
    let game = dealer("8x8").deal(0).unwrap().game();
    let analyse = |options| {
        let mut agent = Mcts::new().sims(40).options(options).unwrap();
        agent.analyse(&game.view(&[]), &mut Rng::new(1)).unwrap()
    };
    let options = [
        "",
        "c=2",
        "caution=0.5",
        "softness=3",
        "priors=false",
        "evaluator=cells",
        "playout=greedy",
        "playout=random",
        "playout=random,horizon=2",
        "playout=random,blend=0.5",
    ];
    let analyses = options.map(analyse);
    for (at, analysis) in analyses.iter().enumerate() {
        assert!(!analyses[..at].contains(analysis), "{}", options[at]);
    }
}

#[test]
fn a_search_that_fills_its_memory_stops_and_says_so() {
    let game = dealer("8x8").deal(0).unwrap().game();
    let [capped, free] = ["mcts:sims=1e9,memory=1", "mcts:sims=100,memory=1"]
        .map(|text| spec(text).analyse(&game.view(&[]), &mut Rng::new(1)).unwrap());
    assert!((1000..10_000).contains(&capped.simulations()), "{capped:?}");
    assert_eq!(capped.note(), Some("the search stopped when its tree filled 1 MB"));
    assert_eq!(free.note(), None);
}

#[test]
fn an_evaluator_sees_the_cards_that_are_still_face_down() {
    // A value of 90 takes the game off the bitboard path.
    for highest in [18, 90] {
        let grid = [format!("19@1 4 9 {highest}"), "2 0 7 3".into(), "11 5 6 19@2".into()];
        let game = position(json!({"rules": {"cards": "hidden"}, "grid": grid}));
        let cards = |view: &View<'_>| {
            let seen = view.board().cells().iter().filter_map(|&cell| view.value(cell));
            let mut cards: Vec<_> = seen.chain(view.unseen()).collect();
            cards.sort_unstable();
            cards
        };
        let all = cards(&game.view(&[]));
        let agent = Mcts::new().sims(30).options("playout=random,horizon=2,blend=0.5").unwrap();
        let mut agent = agent.evaluator("counting", move |view, _| {
            assert_eq!(cards(view), all);
            0.5
        });
        assert_eq!(agent.analyse(&game.view(&[]), &mut Rng::new(1)).unwrap().simulations(), 30);
    }
}

#[test]
fn a_playout_may_run_a_search_of_its_own() {
    let game = dealer("8x8").deal(0).unwrap().game();
    let by_expert = |view: &View<'_>, rng: &mut Rng| Expert::new().choose(view, rng).unwrap();
    let mut agent = with_options("sims=5,horizon=3").playout("expert", by_expert);
    assert_eq!(agent.analyse(&game.view(&[]), &mut Rng::new(1)).unwrap().simulations(), 5);
}

#[test]
fn a_simulation_on_a_crowded_map_costs_a_few_moves_by_a_few_seats() {
    let game = dealer("empires width=128 height=128 players=2000").deal(0).unwrap().game();
    let (moves, movers) = (
        Arc::new(AtomicU64::new(0)),
        Arc::new(std::sync::Mutex::new(std::collections::BTreeSet::new())),
    );
    let (counted, seen) = (moves.clone(), movers.clone());
    let mut agent = with_options("sims=30,horizon=20").playout("counting", move |view, _| {
        counted.fetch_add(1, Relaxed);
        seen.lock().unwrap().insert(view.seat());
        Greedy::best_moves(view)[0]
    });
    agent.choose(&game.view(&[]), &mut Rng::new(1)).unwrap();
    assert!((30..=30 * 20).contains(&moves.load(Relaxed)));
    assert!((2..=4).contains(&movers.lock().unwrap().len()));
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
        (with_options("horizon=9").playout("idle", |_, _| Move::Pass), "broke the rules"),
        (Mcts::new().evaluator("broken", |_, _| f64::NAN), "not from 0 to 1"),
    ] {
        let error = agent.choose(&game.view(&[]), &mut Rng::new(1)).unwrap_err();
        assert!(error.kind() == ErrorKind::Agent && error.to_string().contains(part), "{error}");
    }
}
