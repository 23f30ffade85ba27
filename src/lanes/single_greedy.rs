//! Greedy's choice in one lane, among moves of any kind.

use super::batch::{only_if, others};
use super::single::{Lane, MoveSets};
use super::tables::PackedRank;
use crate::grid::Bits;

impl Lane<'_> {
    /// The cells that a rival who beats `packed_rank` reaches, leaving out the rival `except`.
    #[inline(always)]
    fn attackable_cells(&self, packed_rank: PackedRank, except: usize) -> u64 {
        let mut attackable_cells = 0;
        for other in others(self.mover) {
            let is_stronger = self.packed_rank(other).beats(packed_rank) & (other != except);
            attackable_cells |= only_if(is_stronger, self.reach(other));
        }
        attackable_cells
    }

    /// The legal moves that tie for best for greedy.
    #[inline(always)]
    pub(super) fn best(&self, legal: MoveSets) -> MoveSets {
        let (mover, own) = (self.mover, self.cells(self.mover));
        let points = self.packed_rank(mover).points();
        if legal.attack != 0 && self.batch.details[self.lane].seats_in == 2 {
            return MoveSets { attack: legal.attack, ..MoveSets::default() };
        }
        let mut best = BestMoves::default();
        for seat in Bits::of(legal.attack) {
            let loser = self.turn(seat);
            let after = self.tables.packed_rank(points + self.packed_rank(loser).points());
            let cells = own | self.cells(loser);
            let is_safe = cells & self.attackable_cells(after, loser) == 0;
            best.offer(score(is_safe, cells, after), |moves| moves.attack |= 1 << seat);
        }
        // A safe conquest of several cells is better than any annexation.
        if best.score < score(true, 0, PackedRank::OUT) + ((own.count_ones() + 2) << 8) {
            let (mut top, mut annex) = (0, 0);
            for cell in Bits::of(legal.annex) {
                let after = self.tables.packed_rank(points + self.value(cell));
                let cells = own | 1 << cell;
                let score = score(cells & self.attackable_cells(after, mover) == 0, cells, after);
                annex = only_if(score <= top, annex) | u64::from(score >= top) << cell;
                top = top.max(score);
            }
            best.offer(top, |moves| moves.annex = annex);
        }
        if legal.give != [0; 4] || legal.pass {
            self.score_treaties_and_pass(legal, &mut best);
        }
        best.moves
    }

    #[cold]
    fn score_treaties_and_pass(&self, legal: MoveSets, best: &mut BestMoves) {
        let (own, packed_rank) = (self.cells(self.mover), self.packed_rank(self.mover));
        for (seat, gifts) in legal.give.into_iter().enumerate() {
            for cell in Bits::of(gifts) {
                let (partner, cells) = (self.turn(seat), own ^ 1 << cell);
                let after = self.tables.packed_rank(packed_rank.points() - self.value(cell));
                let theirs =
                    self.tables.packed_rank(self.packed_rank(partner).points() + self.value(cell));
                let reach = self.reach(partner) | self.tables.masks.near[cell];
                let attackable_cells =
                    self.attackable_cells(after, partner) | only_if(theirs.beats(after), reach);
                let score = score(cells & attackable_cells == 0, cells, after);
                best.offer(score, |moves| moves.give[seat] |= 1 << cell);
            }
        }
        if legal.pass {
            // No other move here ends the game, so the size of a share does not matter.
            let ends = self.passes_with_this() >= self.batch.details[self.lane].seats_in;
            let share = u32::from(ends && self.leaders() >> self.mover & 1 == 1) << 24;
            let score =
                score(own & self.attackable_cells(packed_rank, self.mover) == 0, own, packed_rank);
            best.offer(share | score, |moves| moves.pass = true);
        }
    }
}

/// Greedy's safety, cells and strength, a byte each.
#[inline(always)]
fn score(is_safe: bool, cells: u64, packed_rank: PackedRank) -> u32 {
    u32::from(is_safe) << 16 | cells.count_ones() << 8 | packed_rank.rank()
}

#[derive(Default)]
struct BestMoves {
    score: u32,
    moves: MoveSets,
}

impl BestMoves {
    #[inline(always)]
    fn offer(&mut self, score: u32, add: impl FnOnce(&mut MoveSets)) {
        if score > self.score {
            *self = Self { score, moves: MoveSets::default() };
        }
        if score == self.score {
            add(&mut self.moves);
        }
    }
}
