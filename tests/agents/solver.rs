//! The solver and `perfect`, against plain minimax and deals that another program has solved.

use std::collections::HashMap;

use digit_kings::agents::{Perfect, Solver};
use digit_kings::{Agent, ErrorKind, Forfeit, Game, Move, Rng};
use serde_json::{Value, json};

use crate::{agent, dealer, position, random_grid, spec};

fn after(game: &Game, chosen: Move) -> Game {
    let mut game = game.clone();
    game.play(chosen).unwrap();
    game
}

fn mover(game: &Game) -> usize {
    game.side(game.to_move().unwrap())
}

/// The share that `side` can force, by trying every line.
fn minimax(game: &Game, side: usize, known: &mut HashMap<Game, f64>) -> f64 {
    if let Some(value) = game.shares().map(|shares| shares[side]).or(known.get(game).copied()) {
        return value;
    }
    let moves = game.legal_moves().into_iter();
    let values = moves.map(|chosen| minimax(&after(game, chosen), side, known));
    let value = values.reduce(if mover(game) == side { f64::max } else { f64::min }).unwrap();
    known.insert(game.clone(), value);
    value
}

/// Small games under random settings, a few random moves in. Some have walls, some have lost a seat,
/// and some have values that take them off the bitboards.
fn small_games(count: usize) -> impl Iterator<Item = Game> {
    let mut rng = Rng::new(1);
    let choices = json!({
        "strength": ["actual", "absolute", "leading"],
        "contest": ["strength", "weakness"],
        "conquest": ["whole", "whole", "whole", "whole", "border"],
        "treaties": [true, false],
        "pass": ["forced", "forced", "free"],
        "round_limit": ["none", "none", "none", 2, 3, 5],
        "neighbours": [4, 4, 4, 8],
        "equal_attacks": [false, false, true],
        "base": [10, 10, 2, 7],
        "winner": ["cells", "cells", "points", "strength"],
        "sequence": ["cycle", "cycle", "snake", "rotate"],
    });
    let games = std::iter::repeat_with(move || {
        let mut rules = choices.clone();
        for value in rules.as_object_mut().unwrap().values_mut() {
            *value = rng.pick(value.as_array().unwrap()).unwrap().clone();
        }
        let seats = [2, 2, 2, 2, 3, 4][rng.below(6)];
        let is_border = rules["conquest"] == "border";
        if is_border {
            rules["round_limit"] = json!(3);
        }
        if seats == 4 && rng.below(2) == 0 {
            rules["sides"] = json!("pairs");
        }
        let (width, height) =
            if is_border { (4, 2) } else { [(4, 3), (5, 2), (9, 1)][rng.below(3)] };
        let highest = [0, 3, 18, 18, 18, 90][rng.below(6)];
        let mut grid = random_grid(width, height, seats, highest, &mut rng);
        if rng.below(4) == 0 {
            grid[0] = grid[0].replacen(" 0 ", " # ", 1);
        }
        let mut game = position(json!({"rules": rules, "grid": grid}));
        for _ in 0..rng.below(2 * seats) {
            game =
                rng.pick(&game.legal_moves()).map_or(game.clone(), |&chosen| after(&game, chosen));
        }
        game
    });
    games.filter(|game| !game.is_over()).take(count)
}

#[test]
fn the_solver_agrees_with_plain_minimax_on_every_move_under_random_settings() {
    let (solver, mut values) = (Solver::new().nodes(10_000_000), Vec::new());
    for game in small_games(1000) {
        let (view, mut known) = (game.view(&[]), HashMap::new());
        let mut value = |chosen| Some(minimax(&after(&game, chosen), mover(&game), &mut known));
        let solved = solver.solve(&view).unwrap();
        for candidate in solved.candidates() {
            assert_eq!(candidate.value, value(candidate.action), "{:?}\n{game}", game.rules());
            values.extend(candidate.value);
        }
        let (best, highest) = (solver.best(&view).unwrap(), solved.candidates()[0].value);
        assert_eq!([best.value, value(best.action)], [highest; 2]);
        let chosen = agent("solver:nodes=1e7,sims=1").choose(&view, &mut Rng::new(1)).unwrap();
        assert_eq!(value(chosen), highest);
    }
    assert!([0.0, 1.0 / 3.0, 0.5, 1.0].iter().all(|value| values.contains(value)));
}

/// The deals of a file, with the winners that a plain proof-number search found within `nodes`.
fn solved_deals(name: &str, nodes: u64) -> Vec<(Game, Vec<usize>)> {
    let path = format!("{}/tests/data/duels/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let lines = std::fs::read_to_string(path).unwrap();
    let deals = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let easy = deals.filter(|deal| deal["nodes"].as_u64().unwrap() <= nodes);
    easy.map(|deal| {
        let winners = match deal["winner"].as_u64().unwrap() {
            0 => vec![0, 1],
            seat => vec![seat as usize - 1],
        };
        (position(json!({"rules": deal["rules"], "grid": deal["grid"]})), winners)
    })
    .collect()
}

/// `cargo bench --bench compare solver` checks the harder deals too.
#[test]
fn the_winners_of_solved_deals_are_found_again() {
    for (name, at_least) in [("small", 200), ("strength", 20), ("weakness", 5)] {
        let deals = solved_deals(name, 120_000);
        assert!(deals.len() >= at_least);
        for (game, winners) in deals {
            assert_eq!(Solver::new().nodes(1 << 24).winners(&game).unwrap(), Some(winners));
        }
    }
}

#[test]
fn a_full_table_and_the_instruction_set_change_no_answer() {
    let (game, winners) = solved_deals("strength", 1 << 20).swap_remove(3);
    let cramped = Solver::new().nodes(1 << 24).memory(1);
    assert_eq!(cramped.winners(&game).unwrap(), Some(winners));
    let (game, _) = solved_deals("strength", 70_000).swap_remove(0);
    let best = || cramped.best(&game.view(&[])).unwrap();
    let expected = best();
    for set in digit_kings::cpu::InstructionSet::available() {
        digit_kings::cpu::force(set).unwrap();
        assert_eq!(best(), expected);
    }
}

#[test]
fn a_line_may_be_as_long_as_the_game() {
    let half = "1 ".repeat(300);
    let game = position(json!({"grid": [format!("19@1 1 {half}# {half}19@2")]}));
    assert_eq!(Solver::new().winners(&game).unwrap(), Some(vec![0]));
}

#[test]
fn the_solver_refuses_a_side_that_the_game_lacks() {
    // A value of 90 takes the game off the bitboards.
    for grid in ["19@1 8 19@2", "19@1 90 19@2"] {
        let game = position(json!({"grid": [grid]}));
        for side in [2, 100] {
            let error = Solver::new().wins_within(&game, side, 5).unwrap_err();
            assert_eq!(error.to_string(), format!("there is no side {side}, only 0 to 1"));
        }
    }
}

fn play_out(mut game: Game, players: &mut [Box<dyn Agent>; 2]) -> Game {
    let (mut history, mut rng) = (Vec::new(), Rng::new(1));
    while !game.is_over() {
        history.push(players[mover(&game)].choose(&game.view(&history), &mut rng).unwrap());
        game.play(history[history.len() - 1]).unwrap();
    }
    game
}

#[test]
fn perfect_wins_every_won_game_against_every_agent() {
    let rivals = "random greedy flat:sims=20 uct:sims=20 expert mcts:sims=30 solver:sims=5 perfect";
    let (small, large) = (solved_deals("small", u64::MAX), solved_deals("strength", 50_000));
    for (index, rival) in rivals.split(' ').enumerate() {
        for (game, winners) in small.iter().skip(index).step_by(8).chain(large.get(index)) {
            let mut players = [agent(rival), agent(rival)];
            players[winners[0]] = agent("perfect");
            let end = play_out(game.clone(), &mut players);
            assert!(end.shares().unwrap()[winners[0]] >= 1.0 / winners.len() as f64, "{rival}");
        }
    }
}

/// The moves that a game lasts if `winner` hurries and its rival delays. `None` if it is not won.
fn length(game: &Game, winner: usize, known: &mut HashMap<Game, Option<u32>>) -> Option<u32> {
    if game.is_over() {
        return (game.winners() == [winner]).then_some(0);
    }
    if let Some(&length) = known.get(game) {
        return length;
    }
    let moves = game.legal_moves().into_iter();
    let lengths: Vec<_> = moves.map(|chosen| length(&after(game, chosen), winner, known)).collect();
    let rest = match mover(game) == winner {
        true => lengths.into_iter().flatten().min(),
        false => lengths.into_iter().try_fold(0, |longest, length| Some(length?.max(longest))),
    };
    *known.entry(game.clone()).or_insert(rest.map(|rest| rest + 1))
}

#[test]
fn in_a_lost_game_perfect_puts_off_the_end_as_long_as_possible() {
    let mut choices = 0;
    for game in small_games(600).filter(|game| game.sides() == 2) {
        let (winner, mut known) = (1 - mover(&game), HashMap::new());
        let Some(longest) = length(&game, winner, &mut known) else { continue };
        let mut length_after = |chosen| length(&after(&game, chosen), winner, &mut known).unwrap();
        let chosen = Perfect::new().choose(&game.view(&[]), &mut Rng::new(1)).unwrap();
        assert_eq!(length_after(chosen) + 1, longest, "{:?}\n{game}", game.rules());
        let mut moves = game.legal_moves().into_iter();
        choices += usize::from(moves.any(|other| length_after(other) + 1 < longest));
    }
    assert!(choices > 20, "{choices}");
}

#[test]
fn perfect_never_guesses() {
    for (variation, nodes, kind, cause) in [
        ("8x8", "1M", ErrorKind::Setting, "needs two sides, and this game has 4"),
        ("9x6-duel cards=hidden", "1M", ErrorKind::Setting, "needs every card face up"),
        ("9x6-duel", "50", ErrorKind::Forfeit(Forfeit::Timeout), "could not solve"),
    ] {
        let game = dealer(variation).deal(0).unwrap().game();
        let mut perfect = agent(&format!("perfect:nodes={nodes}"));
        let error = perfect.choose(&game.view(&[]), &mut Rng::new(1)).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error}");
        let winners = perfect.solver().unwrap().winners(&game);
        assert_eq!(winners.ok(), (kind != ErrorKind::Setting).then_some(None));
    }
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
    for game in small_games(100) {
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
