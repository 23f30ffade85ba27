//! Agents of your own in the arena: one from scratch, and `mcts` with your own evaluator.

use digit_kings::agents::Mcts;
use digit_kings::{Agent, Arena, Game, Greedy, Layout, Move, Result, Rng, Seat, View};

/// Plays the move after which the others' greedy replies leave it best off.
#[derive(Clone)]
struct Lookahead;

impl Agent for Lookahead {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        // A sample is the position itself, or with face-down cards a guess at it.
        let (position, seat) = (view.sample(rng), view.seat());
        let mut best = (f64::MIN, Move::Pass);
        for chosen in view.legal_moves() {
            let mut game = position.clone();
            game.play(chosen)?;
            play_until(&mut game, seat, rng)?;
            let value = evaluate(&game.view(&[]), view.side(seat));
            if value > best.0 {
                best = (value, chosen);
            }
        }
        Ok(best.1)
    }
}

/// Plays greedy moves for the others until it is `seat`'s turn again or it is out.
fn play_until(game: &mut Game, seat: Seat, rng: &mut Rng) -> Result<()> {
    while game.is_in(seat) && game.to_move().is_some_and(|mover| mover != seat) {
        let reply = Greedy.choose(&game.view(&[]), rng)?;
        game.play(reply)?;
    }
    Ok(())
}

/// From 0 to 1: the mean of a side's fraction of the board and the strength of its strongest empire.
fn evaluate(view: &View<'_>, side: usize) -> f64 {
    if let Some(shares) = view.shares() {
        return shares[side];
    }
    let seats = view.order().iter().copied().filter(|&seat| view.side(seat) == side);
    let cells: usize = seats.clone().map(|seat| view.cells(seat)).sum();
    let strength = seats.map(|seat| view.strength(seat).to_f64()).fold(0.0, f64::max);
    0.5 * cells as f64 / view.board().cells().len() as f64 + 0.5 * strength.min(1.0)
}

#[test]
fn main() -> Result<()> {
    let result = Arena::new(Layout::builtin("8x8")?)
        .named("lookahead", Lookahead)
        .named("searching", Mcts::new().sims(200).evaluator("evaluate", evaluate))
        .agent(Greedy)
        .games(240)
        .run()?;
    for agent in &result.agents {
        println!("{:10} {:.2} ({:.2} to {:.2})", agent.name, agent.share, agent.low, agent.high);
    }
    Ok(())
}
