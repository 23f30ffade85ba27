//! Opponent modelling, the option `habits`: detects rivals that play as `greedy` does.
//!
//! A search that assumes every rival finds the best reply avoids lines that would beat a weak one,
//! and avoids more of them the deeper it looks. So each rival is judged by its moves so far.

use crate::agents::scope::{MAX_SLOTS, SearchScope};
use crate::game::{Game, Move, Territory, on_state};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OpponentModel {
    /// For each side's slot, the probability that a simulation has it make a greedy move.
    pub(super) greedy_chance: [f32; MAX_SLOTS],
}

impl OpponentModel {
    /// Replays the game and compares each rival's moves with greedy's. One mismatch rules a rival
    /// out for the rest of the game. `None` if `history` is not the whole game.
    pub(super) fn infer(now: &Game, scope: &SearchScope, history: &[Move]) -> Option<Self> {
        let own = now.side(now.to_move()?);
        if history.is_empty() || history.len() as u64 != now.moves_played() {
            return None;
        }
        // By slot, the greedy moves made when a non-greedy one was legal. `None` once ruled out.
        let (mut matches, mut game) = ([Some(0u32); MAX_SLOTS], starting_position(now));
        for &played in history {
            crate::stop::check().ok()?;
            let side = game.side(game.to_move()?);
            let slot = scope.sides().binary_search(&side).ok().filter(|_| side != own);
            if let Some(matches) =
                slot.map(|slot| &mut matches[slot]).filter(|matches| matches.is_some())
            {
                let best = game.view(&[]).greedy_moves();
                let is_evidence = best.len() < game.legal_moves().len();
                *matches = matches
                    .filter(|_| best.contains(&played))
                    .map(|count| count + u32::from(is_evidence));
            }
            game.play(played).ok()?;
        }
        // Rivals tend to be alike, so the evidence is pooled: the chance rises towards 1 with all
        // their matches, and more slowly for each rival that is ruled out.
        let evidence = matches.iter().flatten().sum::<u32>() as f32;
        let ruled_out = matches.iter().filter(|matches| matches.is_none()).count() as f32;
        let chance =
            evidence * evidence / (evidence * evidence + 3.0 + 12.0 * ruled_out * ruled_out);
        let mut model = Self::default();
        for (slot, &side) in scope.sides().iter().enumerate() {
            if side != own && on_state!(&now, |state, cx| state.side_cells(cx, side)) > 0 {
                model.greedy_chance[slot] = matches[slot].map_or(0.0, |_| chance);
            }
        }
        Some(model)
    }

    /// Whether some rival is more likely than not to play greedily, and so to miss a forced win.
    pub(super) fn expects_greedy(&self) -> bool {
        self.greedy_chance.iter().any(|&chance| chance > 0.5)
    }
}

/// The first position of a game. Cards never move, so it can be rebuilt from a later one.
fn starting_position(now: &Game) -> Game {
    let (values, capitals): (Vec<_>, Vec<_>) = on_state!(&now, |state, cx| (
        (0..cx.board.cells().len()).map(|cell| state.land.value(cell) as u16).collect(),
        (0..state.seats()).map(|seat| state.empire(seat).capital).collect(),
    ));
    let mut start = now.clone();
    start.restart(&values, &capitals, now.order());
    start
}
