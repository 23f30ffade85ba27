//! Carrying the tree from one move to the next.

use std::sync::Arc;

use super::table::Table;
use super::tree::Tree;
use crate::game::{Game, Move, Territory, on_state};

/// The position at the root of the last search.
#[derive(Clone, Debug)]
pub(super) struct Kept {
    pub(super) game: Game,
    pub(super) table: Table,
    /// Proofs that count on a rival to take its wins must not mix with those that do not.
    pub(super) habits_were_settled: bool,
}

impl Kept {
    /// The node of `now`, if the moves at the end of `history` lead there through the tree. After
    /// an undo or in another game they do not.
    pub(super) fn find(
        self,
        tree: &Tree,
        now: &Game,
        table: &Table,
        history: &[Move],
    ) -> Option<usize> {
        let Self { mut game, table: before, .. } = self;
        if !table.is_exact() || before.sides() != table.sides() {
            return None;
        }
        let played = usize::try_from(now.moves_played().checked_sub(game.moves_played())?).ok()?;
        let mut node = Tree::ROOT;
        for &chosen in &history[history.len().checked_sub(played)?..] {
            node = tree.child(node, game.check(chosen).ok()?)?;
            game.play(chosen).ok()?;
        }
        (played > 0 && !tree.children(node).is_empty() && is_same(&game, now)).then_some(node)
    }
}

fn is_same(one: &Game, other: &Game) -> bool {
    let progress = |game: &Game| {
        on_state!(&game, |state, _| (state.mover(), state.progress.passes, state.progress.rounds))
    };
    let square = |game: &Game, cell| {
        on_state!(&game, |state, _| (state.land.owner(cell), state.land.value(cell)))
    };
    (Arc::ptr_eq(&one.shared, &other.shared)
        || (one.rules() == other.rules() && one.board() == other.board()))
        && (one.order(), progress(one)) == (other.order(), progress(other))
        && one.order().iter().all(|&seat| one.capital(seat) == other.capital(seat))
        && (0..one.board().cells().len()).all(|cell| square(one, cell) == square(other, cell))
}
