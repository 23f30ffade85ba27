//! The positions of `tests/data/games.jsonl`, which a separate program worked out.

use digit_kings::{Greedy, Move, Record, Seat};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    name: String,
    record: Record,
    state: State,
    perft: Vec<u64>,
    greedy: Vec<Move>,
}

#[derive(Deserialize)]
struct State {
    over: bool,
    to_move: Option<Seat>,
    legal: Vec<Move>,
    points: Vec<u64>,
    cells: Vec<usize>,
    shares: Option<Vec<f64>>,
}

fn cases() -> Vec<Case> {
    let lines = include_str!("../data/games.jsonl").lines();
    let cases: Vec<Case> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 121);
    cases
}

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort();
    moves
}

#[test]
fn every_state_agrees() {
    for Case { name, record, state, .. } in cases() {
        let game = record.game();
        let seats = || (1..=game.seats()).filter_map(Seat::new);
        assert_eq!((game.is_over(), game.to_move()), (state.over, state.to_move), "{name}");
        assert_eq!(game.legal_moves(), sorted(state.legal), "{name}");
        assert!(seats().map(|seat| game.points(seat)).eq(state.points), "{name}");
        assert!(seats().map(|seat| game.cells(seat)).eq(state.cells), "{name}");
        let (shares, expected) =
            (game.shares().unwrap_or_default(), state.shares.unwrap_or_default());
        assert_eq!(shares.len(), expected.len(), "{name}");
        assert!(shares.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{name}");
    }
}

#[test]
fn every_perft_count_agrees() {
    for Case { name, record, perft, .. } in cases() {
        let game = record.game();
        assert_eq!(game.perft(0), 1, "{name}");
        for (depth, count) in (1..).zip(perft) {
            assert_eq!(game.perft(depth), count, "{name}, depth {depth}");
        }
    }
}

#[test]
fn greedy_has_the_same_best_moves() {
    for Case { name, record, greedy, .. } in cases() {
        let best = Greedy::best_moves(&record.position().view(record.moves()));
        assert_eq!(best, sorted(greedy), "{name}");
    }
}

#[test]
fn every_record_is_written_and_read_back() {
    for Case { name, record, .. } in cases() {
        for json in [record.to_json(), record.to_json_line()] {
            let again = Record::parse(&json).unwrap();
            assert_eq!(again, record, "{name}");
            assert_eq!(again.game().legal_moves(), record.game().legal_moves(), "{name}");
        }
    }
}
