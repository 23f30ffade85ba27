//! The same verdicts for a game with other rules: a race to 30 with one die.

use digit_kings::experiment::OwnGame;
use digit_kings::{Result, Rng};

const PLAYERS: usize = 3;
const GOAL: usize = 30;

/// Each player's share of one race. With `equal_turns` the last round is played out, and all who
/// arrive in it share the win.
fn race(rng: &mut Rng, equal_turns: bool) -> [f64; PLAYERS] {
    let mut positions = [0; PLAYERS];
    while positions.iter().all(|&position| position < GOAL) {
        for position in &mut positions {
            *position += 1 + rng.below(6);
            if *position >= GOAL && !equal_turns {
                break;
            }
        }
    }
    let winners = positions.iter().filter(|&&position| position >= GOAL).count();
    positions.map(|position| if position >= GOAL { 1.0 / winners as f64 } else { 0.0 })
}

#[test]
fn main() -> Result<()> {
    for (name, equal_turns) in [("first home wins", false), ("equal turns", true)] {
        let game = OwnGame::new(name, PLAYERS, |rng| race(rng, equal_turns));
        let result = game.games(1_000_000).until_decided(true).run()?;
        let (verdict, games, gap) = (result.verdict, result.games, result.gap);
        println!("{name}: {verdict} after {games} games, gap {:.3} to {:.3}", gap.low, gap.high);
    }
    Ok(())
}
