//! What searches need from a territory store beyond the rules.

use crate::game::{Large, Small, Territory};

pub(super) trait Searchable: Territory {
    /// Each seat's cells as a bitboard, for a transposition table. `None` for a large map.
    fn ownership_key(&self) -> Option<[u64; 4]>;
}

impl Searchable for Small {
    fn ownership_key(&self) -> Option<[u64; 4]> {
        Some(self.cells)
    }
}

impl Searchable for Large {
    fn ownership_key(&self) -> Option<[u64; 4]> {
        None
    }
}
