//! Tree reuse: the next search starts from the subtree that the moves since have led to.

use std::sync::Arc;

use super::tree::Tree;
use crate::agents::scope::SearchScope;
use crate::game::{Game, Move, Territory, on_state};

/// What the last search's tree was grown for.
#[derive(Clone, Debug)]
pub(super) struct ReusedTree {
    pub(super) game: Game,
    pub(super) scope: SearchScope,
    /// Proofs depend on `OpponentModel::expects_greedy`, so the tree is dropped if that changes.
    pub(super) expected_greedy: bool,
}

impl ReusedTree {
    /// The node of `now`, if the moves at the end of `history` lead there through the tree. After
    /// an undo or in another game they do not.
    pub(super) fn find_root(
        self,
        tree: &Tree,
        now: &Game,
        scope: &SearchScope,
        history: &[Move],
    ) -> Option<usize> {
        let Self { mut game, scope: before, .. } = self;
        if !scope.is_exact() || before.sides() != scope.sides() {
            return None;
        }
        let played = usize::try_from(now.moves_played().checked_sub(game.moves_played())?).ok()?;
        let mut node = Tree::ROOT;
        for &chosen in &history[history.len().checked_sub(played)?..] {
            node = tree.child(node, game.check(chosen).ok()?)?;
            game.play(chosen).ok()?;
        }
        (played > 0 && !tree.children(node).is_empty() && is_same_position(&game, now))
            .then_some(node)
    }
}

fn is_same_position(one: &Game, other: &Game) -> bool {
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
