//! Each copy of the rules against the rules themselves. The lanes have such a test of their own.

use std::sync::Arc;

use super::FastPaths;
use crate::game::{Game, Policy, Seat, Shared, ValuePool, on_state};
use crate::grid::Board;
use crate::rng::Rng;
use crate::rules::{Rules, SETTINGS, Scope, Sides};

/// Any shape, often in pieces, with a few settings changed. Few values make ties, treaties and
/// passes common. More than four seats take the large store.
fn any_start(seed: u64, adjust: fn(&mut Shared)) -> Game {
    let (rng, mut rules) = (&mut Rng::new(seed), Rules::default());
    for setting in SETTINGS.iter().filter(|setting| setting.scope == Scope::Play) {
        if rng.below(3) == 0 {
            rules.set(setting.key, rng.pick(setting.examples).unwrap()).unwrap();
        }
    }
    rules.round_limit = rules.round_limit.or([None, None, Some(66)][rng.below(3)]);
    let seats = if rules.sides == Sides::Pairs { 4 } else { 2 + rng.below(5) };
    let (width, height) = (seats.max(4 + rng.below(5)), 1 + rng.below(8));
    let holes = (rng.word() & rng.word() & rng.word()) << seats;
    let board = Board::new(width, height, |at| holes >> (8 * at.row() + at.column()) & 1 == 0);
    let (board, most) = (Arc::new(board.unwrap()), 1 + rng.below(64));
    let values: Vec<u16> = board.cells().iter().map(|_| rng.below(most) as u16).collect();
    let mut capitals: Vec<u32> = (0..values.len() as u32).collect();
    let mut order: Vec<Seat> = (0..seats).map(Seat::at).collect();
    rng.shuffle(&mut capitals);
    rng.shuffle(&mut order);
    let (capitals, pool) = (&capitals[..seats], ValuePool::Shuffled);
    let mut game = Game::new(board, &rules, &values, capitals, &order, pool).unwrap();
    adjust(Arc::get_mut(&mut game.shared).unwrap());
    game.restart(&values, capitals, &order);
    game
}

fn summary(game: &Game) -> String {
    let owners: Vec<_> = game.board().cells().iter().map(|&cell| game.owner(cell)).collect();
    let empires = on_state!(&game, |state, _| state.empires[..game.seats()].to_vec());
    format!("{owners:?} {empires:?} {:?}", on_state!(&game, |state, _| state.progress))
}

/// A playout from every position of a game ends as the game does move by move, with `close` applied.
fn assert_same_games(policy: Policy, close: fn(&mut Shared)) {
    for seed in 0..600 {
        let (mut fast, mut plain) = (any_start(seed, |_| {}), any_start(seed, close));
        let mut ends = Vec::new();
        let word = |game: &Game| Rng::for_move(seed, game.moves_played()).word();
        while let Some(chosen) = plain.policy_move(policy, word(&plain)) {
            if plain.moves_played() < 64 {
                let mut rest = fast.clone();
                rest.playout_with_key(policy, seed);
                ends.push(summary(&rest));
            }
            plain.play(chosen).unwrap();
            fast.play(chosen).unwrap();
        }
        ends.dedup();
        assert_eq!(ends, [summary(&plain)], "{:?}", plain.rules().changes());
    }
}

#[test]
fn the_copies_of_the_rules_are_these() {
    let files = std::fs::read_dir("src/game/fast").unwrap().map(|file| file.unwrap().file_name());
    let mut copies: Vec<_> = files.map(|name| name.into_string().unwrap()).collect();
    copies.retain(|name| !["mod.rs", "move_sets.rs", "tests.rs"].contains(&name.as_str()));
    copies.sort();
    assert_eq!(copies, ["gate.rs", "greedy.rs", "random.rs"]);
    let FastPaths { bitboards, random_playout, greedy_move, random_lanes, greedy_lanes, duel } =
        FastPaths::for_rules(&Rules::default());
    assert!(bitboards && random_playout && greedy_move && random_lanes && greedy_lanes && duel);
}

#[test]
fn random_playouts_and_the_treaty_table_follow_the_rules() {
    assert_same_games(Policy::Random, |shared| shared.is_small = false);
}

#[test]
fn greedy_shortcuts_are_the_moves_of_scoring_them_all() {
    assert_same_games(Policy::Greedy, |shared| shared.fast.greedy_move = false);
}
