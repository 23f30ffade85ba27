//! A game by the indices of its cells and seats, for the Python package's batches of games.
//!
//! A step must name a cell of the board. Nothing here shows a face-down card.

pub use super::moves::Step;
use super::{Game, View, on_state};

/// What a seat holds.
#[derive(Clone, Copy, Debug)]
pub struct Holdings {
    /// 0 once the seat is out.
    pub cells: u32,
    /// The sum of their values.
    pub points: u32,
    /// Of two seats that are in, the one with the higher rank beats the other.
    pub rank: u32,
    /// Its place in the turn order.
    pub turn: u16,
}

/// Each seat's holdings, by its index.
#[inline(always)]
pub fn holdings(view: &View<'_>) -> impl Fn(usize) -> Holdings {
    let empires = view.empires();
    move |seat| {
        let super::Empire { cells, points, rank, turn, .. } = empires[seat];
        Holdings { cells, points, rank, turn }
    }
}

/// As [`View::each_legal_move`].
#[inline(always)]
pub fn each_step(view: &View<'_>, visit: impl FnMut(Step)) {
    view.each_step(visit);
}

/// As [`Game::is_legal`].
#[inline(always)]
pub fn allows(game: &Game, step: Step) -> bool {
    on_state!(&game, |state, cx| state.allows(cx, step))
}

/// As [`Game::play`], for a step that is known to be legal.
#[inline(always)]
pub fn play(game: &mut Game, step: Step) {
    on_state!(&mut game, |state, cx| state.play(cx, step));
}
