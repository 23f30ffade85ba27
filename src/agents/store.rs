//! What searches need from a territory store beyond the rules.

use crate::game::{Large, Small, State, Store, Territory};

pub(super) trait Searchable: Territory {
    /// Swaps `state` with the one in a game's `store`, which must be of the same type.
    fn swap(state: &mut State<Self>, store: &mut Store);

    /// Each seat's cells as a bitboard, for a transposition table. `None` for a large map.
    fn ownership_key(&self) -> Option<[u64; 4]>;
}

impl Searchable for Small {
    fn swap(state: &mut State<Self>, store: &mut Store) {
        if let Store::Small(other) = store {
            std::mem::swap(state, other);
        }
    }

    fn ownership_key(&self) -> Option<[u64; 4]> {
        Some(self.cells)
    }
}

impl Searchable for Large {
    fn swap(state: &mut State<Self>, store: &mut Store) {
        if let Store::Large(other) = store {
            std::mem::swap(state, other);
        }
    }

    fn ownership_key(&self) -> Option<[u64; 4]> {
        None
    }
}
