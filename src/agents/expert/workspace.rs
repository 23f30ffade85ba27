//! Runs a search in memory that all agents of a thread share.
//!
//! A map has an agent for each of thousands of sides, which cannot each keep a tree and a table.
//! Nothing here carries information from one search to the next: the tree starts empty, and the
//! table depends only on the ranks.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use super::features::Encoder;
use super::local_game::LocalGame;
use super::network::Network;
use super::search::{Scratch, Search};
use super::totals::Totals;
use super::tuning::Tuning;
use crate::agents::budget::Budget;
use crate::game::{Game, Shared, Step, on_cpu, on_state};
use crate::rng::Rng;

/// A tree of more bytes than this is freed after its search.
const KEPT_BYTES: usize = 4 << 20;

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

#[derive(Default)]
struct Workspace {
    scratch: Scratch,
    totals: Totals,
    /// The last game that `totals` was checked against.
    totals_for: Weak<Shared>,
}

/// How to search.
#[derive(Clone, Copy)]
pub(super) struct SearchSettings<'a> {
    pub(super) network: &'a Network,
    pub(super) budget: Budget,
    pub(super) tuning: &'static Tuning,
    /// The one move that the root is held to, if any.
    pub(super) only: Option<Step>,
}

impl SearchSettings<'_> {
    /// Searches a game that is not over, and lets `read` look at the finished search.
    pub(super) fn search<R>(
        self,
        game: &Game,
        rng: &mut Rng,
        read: impl FnOnce(Encoder<'_>, &Scratch) -> R,
    ) -> R {
        WORKSPACE.with_borrow_mut(|Workspace { scratch, totals, totals_for }| {
            if totals_for.as_ptr() != Arc::as_ptr(&game.shared) {
                let ranks = game.shared.ranks.all();
                if !totals.is_of(ranks) {
                    *totals = Totals::new(ranks);
                }
                *totals_for = Arc::downgrade(&game.shared);
            }
            let encoder = on_state!(&game, |root, cx| {
                Encoder { cx, totals, local: LocalGame::new(cx, root, rng) }
            });
            self.grow_tree(game, encoder, scratch, rng);
            let answer = read(encoder, scratch);
            if scratch.tree.size() > KEPT_BYTES {
                *scratch = Scratch::default();
            }
            answer
        })
    }

    /// Not generic, so that the search is compiled just once for each store and instruction set.
    #[inline(never)]
    fn grow_tree(self, game: &Game, encoder: Encoder<'_>, scratch: &mut Scratch, rng: &mut Rng) {
        let Self { network, budget, tuning, only } = self;
        let meter = budget.start(&game.view(&[]));
        on_cpu!(&game, |root, cx| {
            let encoder = Encoder { cx, ..encoder };
            Search { encoder, network, scratch, rng, tuning }.run(root, meter, only);
        });
    }
}
