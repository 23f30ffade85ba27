//! What searches need of a store of territory beyond the rules.

use crate::game::{Large, Small, State, Store, Territory};

pub(super) trait Searchable: Territory {
    /// Changes places with the state of a game of the same kind.
    fn swap(state: &mut State<Self>, store: &mut Store);

    /// Who owns what, exactly, if that fits a few words.
    fn holdings(&self) -> Option<[u64; 4]>;
}

impl Searchable for Small {
    fn swap(state: &mut State<Self>, store: &mut Store) {
        if let Store::Small(other) = store {
            std::mem::swap(state, other);
        }
    }

    fn holdings(&self) -> Option<[u64; 4]> {
        Some(self.cells)
    }
}

impl Searchable for Large {
    fn swap(state: &mut State<Self>, store: &mut Store) {
        if let Store::Large(other) = store {
            std::mem::swap(state, other);
        }
    }

    fn holdings(&self) -> Option<[u64; 4]> {
        None
    }
}
