//! Makes the benchmark's solved positions:
//! `cargo run --release --example make_suite > suite.txt`. An argument is the number of deals.
//!
//! Two `flat` agents play duels, and the solver alone decides which of their positions are kept.

use std::fmt::Write;

use digit_kings::agents::{Solver, Spec};
use digit_kings::{AgentFactory, Dealer, Game, Layout, Move, Order, Result, Rules};
use rayon::prelude::*;

const HEAD: &str = "\
# Solved positions of the duel on 8x8: `kings deal 8x8 --set seats=2 --seed 25 --game GAME`.
# A line has GAME, and then the cells that are annexed in turn. A word such as b2,a3#5 is no move:
# it says that the seat to move wins only by b2 or a3, at best with its fifth move from here.
# 9 stands for 9 or more.";
const DEALS: u64 = 300;
/// Earlier positions take too long to solve, for the benchmark's defence too.
const FIRST_MOVES: u64 = 8;
/// A position that takes more nodes is left out.
const NODES: u64 = 300_000;
const LONGEST_WIN: u64 = 9;

/// The word for a position, if the mover wins, but by fewer than half of the moves that look safe.
fn solved(game: &Game) -> Option<String> {
    let (solver, seat) = (Solver::new().nodes(NODES), game.to_move()?);
    let (side, moves) = (game.side(seat), game.legal_moves());
    let can_attack = moves.iter().any(|chosen| matches!(chosen, Move::Attack(_)));
    if can_attack || solver.winners(game).ok()?? != [side] {
        return None;
    }
    let is_safe = |&&chosen: &&Move| {
        let mut next = game.clone();
        next.play(chosen).is_ok() && next.attackers(seat).is_empty()
    };
    let all = solver.solve(&game.view(&[])).ok()?;
    let winning = all.candidates().iter().filter(|candidate| candidate.value == Some(1.0));
    let cells: Vec<_> = winning.filter_map(|it| Some(it.action.cell()?.to_string())).collect();
    if 2 * cells.len() >= moves.iter().filter(is_safe).count() {
        return None;
    }
    let mut win_in = 2;
    while win_in < LONGEST_WIN && !solver.wins_within(game, side, 2 * win_in - 1).ok()?? {
        win_in += 1;
    }
    Some(format!("{}#{win_in}", cells.join(",")))
}

/// A deal's line, up to its last solved position. It is empty if there is none.
fn line(dealer: &Dealer, number: u64) -> Result<String> {
    let mut flat = "flat:sims=100".parse::<Spec>()?.spawn()?;
    let (mut game, mut line, mut end) = (dealer.start(None, number)?, number.to_string(), 0);
    loop {
        let position = Some(game.position()).filter(|it| it.moves_played() >= FIRST_MOVES);
        if let Some(word) = position.and_then(solved) {
            _ = write!(line, " {word}");
            end = line.len();
        }
        let Some(Move::Annex(cell)) = game.step(&mut *flat)? else { break };
        _ = write!(line, " {cell}");
    }
    line.truncate(end);
    Ok(line)
}

fn main() -> Result<()> {
    let deals = std::env::args().nth(1).map_or(Ok(DEALS), |it| digit_kings::text::count(&it))?;
    let mut rules = Rules::default();
    rules.set("seats", "2")?;
    let dealer = Dealer::new(&Layout::builtin("8x8")?, &rules, &Order::Fixed, 25)?;
    let lines = (0..deals).into_par_iter().map(|number| line(&dealer, number));
    let lines: Vec<String> = lines.collect::<Result<_>>()?;
    println!("{HEAD}");
    lines.iter().filter(|line| !line.is_empty()).for_each(|line| println!("{line}"));
    Ok(())
}
