//! An agent's spec keeps its moves for good.
//!
//! `tests/data/moves.txt` holds games from when each agent was new, and says how to read it. Add
//! rows for a new agent, and never change one.

use digit_kings::experiment::Match;

use crate::{agent, dealer};

const PINNED: &str = include_str!("../data/moves.txt");

/// The number of moves in a game, and the 32-bit FNV-1a hash of their text, joined by commas.
fn digest(variation: &str, spec: &str, game: u64) -> String {
    let dealer = dealer(variation);
    let mut agents: Vec<_> =
        [spec, "greedy"].into_iter().cycle().take(dealer.sides()).map(agent).collect();
    let record = Match::new(dealer.deal(game).unwrap()).finish(&mut agents).unwrap();
    let moves: Vec<_> = record.moves().iter().map(ToString::to_string).collect();
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{} {:08x}", moves.len(), moves.join(",").bytes().fold(0x811c_9dc5, mix))
}

fn check(kind: &str) {
    let rows = PINNED.lines().filter(|row| row.starts_with(kind));
    assert!(rows.clone().count() > 20, "{kind} is not pinned in every variation");
    for row in rows {
        let [spec, variation, game, expected] = row.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("a row has four fields: {row}");
        };
        assert_eq!(digest(variation, spec, game.parse().unwrap()), expected, "{row}");
    }
}

macro_rules! keep_their_moves {
    ($($kind:ident),*) => {$(
        #[test]
        fn $kind() {
            check(stringify!($kind));
        }
    )*};
}

keep_their_moves!(random, greedy, flat, uct, mcts, solver, expert);
