//! Greedy's choice in one lane, among moves of any kind.

use super::batch::others;
use super::single::Lane;
use super::tables::PackedRank;
use crate::game::move_sets::{BestMoves, MoveSets, best_cells, greedy_score, only_if};
use crate::grid::Bits;

impl Lane<'_> {
    /// The cells that a rival who may attack `packed_rank` reaches, leaving out the rival `except`.
    #[inline(always)]
    fn attackable_cells(&self, packed_rank: PackedRank, except: usize) -> u64 {
        let mut attackable_cells = 0;
        for other in others(self.mover) {
            let is_stronger = self.tables.may_attack(self.packed_rank(other), packed_rank)
                & self.is_rival(other)
                & (other != except);
            attackable_cells |= only_if(is_stronger, self.reach(other));
        }
        attackable_cells
    }

    /// The legal moves that tie for best for greedy.
    #[inline(always)]
    pub(super) fn best(&self, legal: MoveSets) -> MoveSets {
        let (mover, own) = (self.mover, self.cells(self.mover));
        let points = self.packed_rank(mover).points();
        if legal.attack != 0 && self.rivals_in() == 1 {
            return MoveSets { attack: legal.attack, ..MoveSets::default() };
        }
        let mut best = BestMoves::default();
        for seat in Bits::of(legal.attack) {
            let loser = self.row(seat);
            let after = self.tables.packed_rank(points + self.packed_rank(loser).points());
            let cells = own | self.cells(loser);
            let is_safe = cells & self.attackable_cells(after, loser) == 0;
            best.offer(score(is_safe, cells, after), |moves| moves.attack |= 1 << seat);
        }
        // A safe conquest of several cells is better than any annexation.
        if best.score < greedy_score(1, own.count_ones() + 2, 0) {
            let (annex, top) = best_cells(
                legal.annex,
                #[inline(always)]
                |cell| {
                    let after = self.tables.packed_rank(points + self.value(cell));
                    let cells = own | 1 << cell;
                    score(cells & self.attackable_cells(after, mover) == 0, cells, after)
                },
            );
            best.offer(top, |moves| moves.annex = annex);
        }
        if legal.give != [0; 4] || legal.pass {
            self.score_treaties_and_pass(legal, &mut best);
        }
        best.moves
    }

    #[inline(always)]
    fn score_treaties_and_pass(&self, legal: MoveSets, best: &mut BestMoves) {
        let (own, packed_rank) = (self.cells(self.mover), self.packed_rank(self.mover));
        for (seat, gifts) in legal.give.into_iter().enumerate() {
            for cell in Bits::of(gifts) {
                let (partner, cells) = (self.row(seat), own ^ 1 << cell);
                let after = self.tables.packed_rank(packed_rank.points() - self.value(cell));
                let theirs =
                    self.tables.packed_rank(self.packed_rank(partner).points() + self.value(cell));
                let is_rival = self.is_rival(partner);
                let reach = self.reach(partner) | self.tables.masks.near[cell];
                let attackable_cells = self.attackable_cells(after, partner)
                    | only_if(is_rival & self.tables.may_attack(theirs, after), reach);
                // A cell that goes to a partner stays with the side.
                let kept = if is_rival { cells } else { own };
                let score = score(cells & attackable_cells == 0, kept, after);
                best.offer(score, |moves| moves.give[seat] |= 1 << cell);
            }
        }
        if legal.pass {
            // No other move here ends the game, so the size of a share does not matter.
            let wins = self.would_pass_end() && self.leaders() >> self.side(self.mover) & 1 == 1;
            let share = u32::from(wins) << 31;
            let score =
                score(own & self.attackable_cells(packed_rank, self.mover) == 0, own, packed_rank);
            best.offer(share | score, |moves| moves.pass = true);
        }
    }
}

#[inline(always)]
fn score(is_safe: bool, cells: u64, packed_rank: PackedRank) -> u32 {
    greedy_score(is_safe.into(), cells.count_ones(), packed_rank.rank())
}
