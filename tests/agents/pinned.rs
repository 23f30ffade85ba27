//! A spec keeps its moves: an agent that comes to play differently must print a new spec.
//!
//! `tests/data/moves.txt` is a snapshot of each agent's games. A row may change only together with
//! its spec, and a failure prints the rows as they are now.

use digit_kings::Match;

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
    let pinned: Vec<_> = PINNED.lines().filter(|row| row.starts_with(kind)).collect();
    assert!(pinned.len() > 20, "{kind} is not pinned in every variation");
    let played_again = |row: &&str| {
        let [spec, variation, game, _] = row.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("a row has four fields: {row}");
        };
        let digest = digest(variation, spec, game.parse().unwrap());
        format!("{} | {variation} | {game} | {digest}", agent(spec).spec())
    };
    let now: Vec<_> = pinned.iter().map(played_again).collect();
    assert!(now == pinned, "the rows of {kind} are now:\n{}\n", now.join("\n"));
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
