//! Noticing rivals that play as `greedy` does.
//!
//! A search that credits every rival with the best reply gives up positions that a weak one would
//! spoil, and gives up more of them the deeper it looks. So rivals are judged by their moves.

use super::table::{SIDES, Table};
use crate::game::{Game, Move, Territory, on_state};

/// How far each rival is expected to play greedily.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Habits {
    /// The chance of a greedy move, by the place of a side at the table.
    pub(super) greed: [f32; SIDES],
}

impl Habits {
    /// Replays the game. One move that greedy would not make clears a side for good. `None` if
    /// `history` is not the whole game.
    pub(super) fn of(now: &Game, table: &Table, history: &[Move]) -> Option<Self> {
        let own = now.side(now.to_move()?);
        if history.is_empty() || history.len() as u64 != now.moves_played() {
            return None;
        }
        // By place, the greedy moves that could have been otherwise, until there is one that is not.
        let (mut agreed, mut game) = ([Some(0u32); SIDES], start_of(now));
        for &played in history {
            let side = game.side(game.to_move()?);
            let place = table.sides().binary_search(&side).ok().filter(|_| side != own);
            if let Some(agreed) =
                place.map(|place| &mut agreed[place]).filter(|agreed| agreed.is_some())
            {
                let best = game.view(&[]).greedy_moves();
                let is_telling = best.len() < game.legal_moves().len();
                *agreed = agreed
                    .filter(|_| best.contains(&played))
                    .map(|count| count + u32::from(is_telling));
            }
            game.play(played).ok()?;
        }
        // Rivals tend to be of a kind, so the evidence is pooled.
        let evidence = agreed.iter().flatten().sum::<u32>() as f32;
        let cleared = agreed.iter().filter(|agreed| agreed.is_none()).count() as f32;
        let chance = evidence * evidence / (evidence * evidence + 3.0 + 12.0 * cleared * cleared);
        let mut habits = Self::default();
        for (place, &side) in table.sides().iter().enumerate() {
            if side != own && on_state!(&now, |state, cx| state.side_cells(cx, side)) > 0 {
                habits.greed[place] = agreed[place].map_or(0.0, |_| chance);
            }
        }
        Some(habits)
    }

    /// Whether some rival is more likely than not to play greedily, and so to miss a forced win.
    pub(super) fn are_settled(&self) -> bool {
        self.greed.iter().any(|&chance| chance > 0.5)
    }
}

/// The first position of a game. No card changes its place, so a later one tells it.
fn start_of(now: &Game) -> Game {
    let (values, capitals): (Vec<_>, Vec<_>) = on_state!(&now, |state, cx| (
        (0..cx.board.cells().len()).map(|cell| state.land.value(cell) as u16).collect(),
        (0..state.seats()).map(|seat| state.empire(seat).capital).collect(),
    ));
    let mut start = now.clone();
    start.restart(&values, &capitals, now.order());
    start
}
