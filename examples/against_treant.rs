//! Plays `mcts` alone against three searches by the `treant` crate, with the same time a move.
//!
//! `cargo run --release --example against_treant -- [GAMES]`

#[path = "../benches/peers/mod.rs"]
mod peers;

use std::time::Duration;

use digit_kings::agents::{Mcts, Uct};
use digit_kings::{AgentFactory, Arena, Layout, Result, text};
use peers::Treant;

fn main() -> Result<()> {
    let games = std::env::args().nth(1).map_or(Ok(400), |games| text::count(&games))?;
    let time = Duration::from_millis(1);
    play(Mcts::new().time(time), Treant::Time(time), games)?;
    // The same search with the same budget should be at par, which checks the adapter.
    play(Uct::new().sims(300), Treant::Sims(300), games)
}

fn play(agent: impl AgentFactory + 'static, rival: Treant, games: u64) -> Result<()> {
    let arena = Arena::new(Layout::builtin("8x8")?).agent(agent).agent(rival);
    for agent in arena.games(games).threads(1).run()?.agents {
        let (share, low, high) = (agent.share, agent.low, agent.high);
        let time = agent.time_per_move.unwrap_or_default();
        println!("{:16} {share:.3} ({low:.3} to {high:.3}), {time:.2?} a move", agent.spec);
    }
    Ok(())
}
