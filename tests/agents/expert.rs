//! The agent `expert`: its skill, its symmetry, its versions and its networks.

use std::sync::Arc;

use digit_kings::agents::training::{Start, Trainer};
use digit_kings::agents::{Expert, Solver, Spec};
use digit_kings::cpu::{self, InstructionSet};
use digit_kings::{Agent, Arena, ErrorKind, Greedy, Layout, Match, Move, Rng};
use serde_json::json;

use crate::{agent, dealer, position, spec};

fn moves(text: &str, variation: &str, game: u64) -> Vec<Move> {
    let deal = dealer(variation).deal(game).unwrap();
    let mut agents: Vec<_> = (0..deal.game().sides()).map(|_| agent(text)).collect();
    Match::new(deal).finish(&mut agents).unwrap().moves().to_vec()
}

/// A trainer on a small board, so that a batch is quick.
fn trainer(games: u64, seed: u64) -> Trainer {
    let dealer = dealer("empires width=4 height=3 land=1 players=2");
    Trainer::new(vec![dealer], games, seed, Start::BuiltIn).unwrap()
}

fn finished(mut trainer: Trainer, games: u64) -> String {
    while trainer.games_done() < games {
        trainer.train_batch(&Arc::default(), || ()).unwrap();
    }
    trainer.network_json()
}

#[test]
fn a_spec_states_the_version_and_refuses_another() {
    assert_eq!(spec("expert").spec(), "expert:version=2,sims=10");
    assert_eq!(spec("expert:sims=2k,version=2").spec(), "expert:version=2,sims=2000");
    for other in ["expert:version=1", "expert:version=3"] {
        assert_eq!(other.parse::<Spec>().unwrap_err().kind(), ErrorKind::Version);
    }
    assert!(!spec("expert:ms=1").is_reproducible());
}

#[test]
fn it_surely_beats_greedy() {
    let arena = Arena::new(Layout::builtin("8x8").unwrap()).agent(Expert::new()).agent(Greedy);
    let arena = arena.lineup(["expert", "greedy", "greedy", "greedy"]);
    let expert = &arena.games(200).seed(5).run().unwrap().agents[0];
    assert!(expert.low > 0.35, "{expert:?}");
}

#[test]
fn it_avoids_the_cell_that_loses_at_once() {
    // b1 makes 20 next to the other 19. a2 makes 28, which touches nobody.
    let game = position(json!({"grid": ["19@1 1 19@2", "9 0 0", "0 0 0"]}));
    let analysis = Expert::new().sims(200).analyse(&game.view(&[]), &mut Rng::new(1)).unwrap();
    assert_eq!(analysis.chosen().to_string(), "annex a2");
    assert_eq!(analysis.candidates().len(), 2);
}

#[test]
fn it_chooses_mirrored_moves_equally_often() {
    let mut five_seats = vec!["19@1 5 5 5 19@3", "5 5 5 5 5", "5 5 19@2 5 5", "5 5 5 5 5"];
    five_seats.push("19@4 5 5 5 19@5");
    let four_seats = vec!["19@1 5 7 19@2", "5 3 2 7", "7 2 3 5", "19@3 7 5 19@4"];
    // The boards are their own mirror images about the diagonal through seat 1, but for the order of
    // the turns. With two seats that is symmetric too.
    let two_seats = vec!["19@1 5 7", "5 3 2", "7 2 19@2"];
    for (grid, cards) in [
        (&two_seats, "open"),
        (&two_seats, "hidden"),
        (&four_seats, "hidden"),
        (&five_seats, "open"),
    ] {
        let game = position(json!({"grid": grid, "rules": {"cards": cards}}));
        let transposed: Vec<String> = (0..grid.len())
            .map(|column| {
                grid.iter()
                    .map(|row| row.split(' ').nth(column).unwrap())
                    .collect::<Vec<_>>()
                    .join(" ")
            })
            .collect();
        let mirror = position(json!({"grid": transposed, "rules": {"cards": cards}}));
        let count = |game: &digit_kings::Game, cell: &str| {
            let choose =
                |seed| Expert::new().sims(3).choose(&game.view(&[]), &mut Rng::new(seed)).unwrap();
            (0..400).filter(|&seed| choose(seed).to_string() == cell).count()
        };
        // Four standard deviations of the difference. A fixed tie-break would give up to 400.
        let (right, down) = (count(&game, "annex b1"), count(&mirror, "annex a2"));
        assert!(right.abs_diff(down) < 57, "{right} against {down} on {grid:?}, {cards}");
    }
}

#[test]
fn bitboards_and_the_large_store_give_the_same_search() {
    // A cell that nobody can reach, with a value too high for a bitboard, forces the large store.
    let grid = |far: [u32; 2]| {
        let last = format!("{} {} # #", far[0], far[1]);
        json!({"grid": ["19@1 3 8 19@2", "7 11 2 6", "1 15 9 4", "19@3 5 10 0", "# # # #", last]})
    };
    let (mut small, mut large) = (position(grid([50, 50])), position(grid([100, 0])));
    let mut rng = Rng::new(1);
    while !small.is_over() {
        let analyse = |game: &digit_kings::Game| {
            Expert::new().sims(30).analyse(&game.view(&[]), &mut rng.clone()).unwrap()
        };
        let analysis = analyse(&small);
        assert_eq!(analysis, analyse(&large));
        small.play(analysis.chosen()).unwrap();
        large.play(analysis.chosen()).unwrap();
        rng.word();
    }
    assert!(small.moves_played() > 4);
}

#[test]
fn a_move_does_not_depend_on_what_the_thread_searched_before() {
    let fresh = std::thread::spawn(|| moves("expert", "8x8", 0)).join().unwrap();
    moves("expert:sims=3", "8x8 contest=weakness", 1);
    assert_eq!(moves("expert", "8x8", 0), fresh);
}

#[test]
fn what_a_race_proves_the_solver_confirms() {
    let variations = ["", " pass=free", " equal_attacks=true", " contest=weakness", " sides=pairs"];
    let mut beyond_one_move = 0;
    for (variation, deal) in
        variations.iter().flat_map(|rules| (0..12).map(move |deal| (rules, deal)))
    {
        let mut game = dealer(&format!("8x8{variation}")).deal(deal).unwrap().game();
        let mut rng = Rng::new(deal);
        while !game.is_over() {
            let analysis = Expert::new().analyse(&game.view(&[]), &mut rng).unwrap();
            for candidate in analysis.candidates().iter().filter(|candidate| candidate.proven) {
                let (mut next, side) = (game.clone(), game.side(game.to_move().unwrap()));
                next.play(candidate.action).unwrap();
                if !next.is_over() && (next.seats_in() == 2 || next.sides() == 2) {
                    let winners = Solver::new().winners(&next).unwrap().unwrap();
                    assert_eq!(candidate.value, Some(f64::from(winners == [side])), "{next}");
                    beyond_one_move += 1;
                }
            }
            game.play(analysis.chosen()).unwrap();
        }
    }
    assert!(beyond_one_move > 100, "{beyond_one_move}");
}

#[test]
fn the_cache_changes_no_search() {
    // A new thread has an empty cache.
    let mut game = dealer("8x8 sequence=snake pass=free").deal(3).unwrap().game();
    while !game.is_over() {
        let analyse = || Expert::new().sims(60).analyse(&game.view(&[]), &mut Rng::new(1)).unwrap();
        let analysis = analyse();
        assert_eq!(analysis, std::thread::scope(|scope| scope.spawn(analyse).join().unwrap()));
        game.play(analysis.chosen()).unwrap();
    }
}

#[test]
fn training_gives_the_same_network_on_any_threads_and_instructions_and_when_resumed() {
    let whole = finished(trainer(200, 1).threads(1).unwrap(), 200);
    assert_ne!(whole, trainer(200, 1).network_json());
    for set in InstructionSet::available() {
        cpu::force(set).unwrap();
        assert_eq!(finished(trainer(200, 1).threads(3).unwrap(), 200), whole, "{set:?}");
    }

    let folder = tempfile::tempdir().unwrap();
    let (path, mut first) = (folder.path().join("checkpoint.json"), trainer(200, 1));
    first.train_batch(&Arc::default(), || ()).unwrap();
    std::fs::write(&path, first.checkpoint().unwrap()).unwrap();
    let mut second = trainer(200, 1);
    second.resume(&path).unwrap();
    assert_eq!(second.games_done(), 128);
    assert_eq!(finished(second, 200), whole);
    for mut other in [trainer(200, 2), trainer(150, 1)] {
        assert_eq!(other.resume(&path).unwrap_err().kind(), ErrorKind::Setting);
    }
}

#[test]
fn a_network_is_named_by_its_hash_and_refused_when_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let load = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        format!("expert:net={}", path.display()).parse::<Spec>()
    };
    let (built_in, trained) = (trainer(1, 1).network_json(), finished(trainer(200, 1), 200));
    let first = load("a.json", &built_in).unwrap();
    assert_eq!(moves(&first.to_string(), "9x6", 0), moves("expert", "9x6", 0));
    assert_eq!(load("b.json", &built_in).unwrap().spec(), first.spec());
    assert_ne!(load("a.json", &trained).unwrap().spec(), first.spec());
    assert!(first.spec().parse::<Spec>().unwrap_err().to_string().contains("is the hash of"));

    let mut damaged = built_in.clone().into_bytes();
    damaged[1000] = if damaged[1000] == b'A' { b'B' } else { b'A' };
    for (text, cause) in [
        (String::from_utf8(damaged).unwrap(), "damaged"),
        (built_in[..5000].to_owned(), "cut short"),
        (built_in.replace("\"version\": 1", "\"version\": 2"), "version 2"),
        (built_in.replace("\"format\": 1", "\"format\": 2"), "newer version"),
        (trainer(1, 1).checkpoint().unwrap(), "not a network"),
        (r#"{"grid": ["19@1 19@2"]}"#.to_owned(), "not a network"),
    ] {
        let message = load("bad.json", &text).unwrap_err().to_string();
        assert!(message.contains("bad.json") && message.contains(cause), "{message}");
    }
}
