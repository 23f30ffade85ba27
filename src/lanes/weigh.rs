//! Greedy's choice in one lane, among moves of any kind.

use super::alone::{Lane, Moves};
use super::batch::{only_if, others};
use super::tables::Standing;
use crate::grid::Bits;

impl Lane<'_> {
    /// The cells that a rival who beats `standing` reaches, leaving out the rival `except`.
    #[inline(always)]
    fn risky(&self, standing: Standing, except: usize) -> u64 {
        let mut risky = 0;
        for other in others(self.mover) {
            let is_stronger = self.standing(other).beats(standing) & (other != except);
            risky |= only_if(is_stronger, self.reach(other));
        }
        risky
    }

    /// The legal moves that tie for best for greedy.
    #[inline(always)]
    pub(super) fn best(&self, legal: Moves) -> Moves {
        let (mover, own) = (self.mover, self.cells(self.mover));
        let points = self.standing(mover).points();
        if legal.attack != 0 && self.batch.notes[self.lane].seats_in == 2 {
            return Moves { attack: legal.attack, ..Moves::default() };
        }
        let mut best = Best::default();
        for seat in Bits::of(legal.attack) {
            let loser = self.turn(seat);
            let after = self.tables.standing(points + self.standing(loser).points());
            let cells = own | self.cells(loser);
            let is_safe = cells & self.risky(after, loser) == 0;
            best.offer(score(is_safe, cells, after), |moves| moves.attack |= 1 << seat);
        }
        // A safe conquest of several cells is better than any annexation.
        if best.score < score(true, 0, Standing::OUT) + ((own.count_ones() + 2) << 8) {
            let (mut top, mut annex) = (0, 0);
            for cell in Bits::of(legal.annex) {
                let after = self.tables.standing(points + self.value(cell));
                let cells = own | 1 << cell;
                let score = score(cells & self.risky(after, mover) == 0, cells, after);
                annex = only_if(score <= top, annex) | u64::from(score >= top) << cell;
                top = top.max(score);
            }
            best.offer(top, |moves| moves.annex = annex);
        }
        if legal.give != [0; 4] || legal.pass {
            self.weigh_the_rest(legal, &mut best);
        }
        best.moves
    }

    #[cold]
    fn weigh_the_rest(&self, legal: Moves, best: &mut Best) {
        let (own, standing) = (self.cells(self.mover), self.standing(self.mover));
        for (seat, gifts) in legal.give.into_iter().enumerate() {
            for cell in Bits::of(gifts) {
                let (taker, cells) = (self.turn(seat), own ^ 1 << cell);
                let after = self.tables.standing(standing.points() - self.value(cell));
                let theirs = self.tables.standing(self.standing(taker).points() + self.value(cell));
                let reach = self.reach(taker) | self.tables.masks.near[cell];
                let risky = self.risky(after, taker) | only_if(theirs.beats(after), reach);
                let score = score(cells & risky == 0, cells, after);
                best.offer(score, |moves| moves.give[seat] |= 1 << cell);
            }
        }
        if legal.pass {
            // No other move here ends the game, so the size of a share does not matter.
            let ends = self.passes_with_this() >= self.batch.notes[self.lane].seats_in;
            let share = u32::from(ends && self.leaders() >> self.mover & 1 == 1) << 24;
            let score = score(own & self.risky(standing, self.mover) == 0, own, standing);
            best.offer(share | score, |moves| moves.pass = true);
        }
    }
}

/// Greedy's safety, cells and strength, a byte each.
#[inline(always)]
fn score(is_safe: bool, cells: u64, standing: Standing) -> u32 {
    u32::from(is_safe) << 16 | cells.count_ones() << 8 | standing.rank()
}

#[derive(Default)]
struct Best {
    score: u32,
    moves: Moves,
}

impl Best {
    #[inline(always)]
    fn offer(&mut self, score: u32, add: impl FnOnce(&mut Moves)) {
        if score > self.score {
            *self = Self { score, moves: Moves::default() };
        }
        if score == self.score {
            add(&mut self.moves);
        }
    }
}
