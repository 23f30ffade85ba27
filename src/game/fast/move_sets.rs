//! Some of a position's moves as bitboards, and the best of them by a score.

use crate::cpu::Cpu;
use crate::grid::Bits;
use crate::rng::scale;

/// Some moves, each kind as a set.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveSets {
    pub(crate) annex: u64,
    /// Seats, or with border conquest cells.
    pub(crate) attack: u64,
    /// By the partner's seat.
    pub(crate) give: [u64; 4],
    pub(crate) pass: bool,
}

/// A member of [`MoveSets`].
pub(crate) enum Picked {
    Annex(usize),
    Attack(usize),
    Give { seat: usize, cell: usize },
    Pass,
}

impl MoveSets {
    /// The move that `word` picks, counting them in the order of the legal moves.
    #[inline(always)]
    pub(crate) fn pick(&self, cpu: Cpu, word: u64) -> Picked {
        let (annexes, attacks) = (self.annex.count_ones(), self.attack.count_ones());
        let gifts = self.give.into_iter().fold(0, |gifts, set| gifts + set.count_ones());
        let all = annexes + attacks + gifts + u32::from(self.pass);
        let mut index = scale(word, all as usize).0 as u32;
        if index < annexes {
            return Picked::Annex(cpu.nth_bit(self.annex, index) as usize);
        }
        index -= annexes;
        if index < attacks {
            return Picked::Attack(cpu.nth_bit(self.attack, index) as usize);
        }
        index -= attacks;
        for (seat, gifts) in self.give.into_iter().enumerate() {
            if index < gifts.count_ones() {
                return Picked::Give { seat, cell: cpu.nth_bit(gifts, index) as usize };
            }
            index -= gifts.count_ones();
        }
        Picked::Pass
    }
}

/// The moves that tie for the highest score so far.
#[derive(Default)]
pub(crate) struct BestMoves {
    pub(crate) score: u32,
    pub(crate) moves: MoveSets,
}

impl BestMoves {
    /// Calls `add` if moves of this score are among the best.
    #[inline(always)]
    pub(crate) fn offer(&mut self, score: u32, add: impl FnOnce(&mut MoveSets)) {
        if score > self.score {
            *self = Self { score, moves: MoveSets::default() };
        }
        if score == self.score {
            add(&mut self.moves);
        }
    }
}

/// Those of `cells` that have the highest score, and that score.
#[inline(always)]
pub(crate) fn best_cells(cells: u64, score: impl Fn(usize) -> u32) -> (u64, u32) {
    let (mut best, mut top) = (0, 0);
    for cell in Bits::of(cells) {
        let score = score(cell);
        best = only_if(score <= top, best) | u64::from(score >= top) << cell;
        top = top.max(score);
    }
    (best, top)
}

/// `set` or nothing, without a branch.
#[inline(always)]
pub(crate) fn only_if(holds: bool, set: u64) -> u64 {
    std::hint::select_unpredictable(holds, set, 0)
}

/// Greedy's safety (below 128), cells and rank in one number. Its highest bit is left for a share.
#[inline(always)]
pub(crate) fn greedy_score(safety: u32, cells: u32, rank: u32) -> u32 {
    safety << 24 | cells << 16 | rank
}
