//! Scalar code for any move in one lane. A `turn` is a seat's place in the turn order.

use super::LaneOutcome;
use super::batch::{LaneBatch, LaneDetails, drop_lowest, others};
use super::tables::{LaneTables, PackedRank};
use crate::cpu::Cpu;
use crate::rng::{MOVE_STEP, Rng, scale};

/// Some moves, each kind as a set. Rivals are listed by seat, as the order of moves requires.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveSets {
    pub(super) annex: u64,
    pub(super) attack: u64,
    pub(super) give: [u64; 4],
    pub(super) pass: bool,
}

pub(super) struct Lane<'a> {
    pub(super) batch: &'a mut LaneBatch,
    pub(super) tables: &'a LaneTables,
    cpu: Cpu,
    pub(super) lane: usize,
    pub(super) mover: usize,
}

impl LaneBatch {
    /// Makes the mover's move, and tells whether it ended the game. The vector loop has already
    /// advanced the key.
    #[inline(always)]
    pub(super) fn play_scalar<const GREEDY: bool>(
        &mut self,
        tables: &LaneTables,
        cpu: Cpu,
        lane: usize,
        turn: usize,
        may_give: bool,
    ) -> bool {
        let word = Rng::new(self.keys[lane].wrapping_sub(MOVE_STEP)).word();
        let mut lane = Lane { batch: self, tables, cpu, lane, mover: turn & 3 };
        let legal = lane.legal(may_give);
        let moves = if GREEDY { lane.best(legal) } else { legal };
        lane.play_one_of(moves, word)
    }

    /// The outcome of a game that has ended.
    #[inline(always)]
    pub(super) fn outcome(&mut self, tables: &LaneTables, cpu: Cpu, lane: usize) -> LaneOutcome {
        Lane { batch: self, tables, cpu, lane, mover: 0 }.outcome()
    }
}

impl Lane<'_> {
    #[inline(always)]
    pub(super) fn cells(&self, turn: usize) -> u64 {
        self.batch.cells[turn & 3][self.lane]
    }

    #[inline(always)]
    pub(super) fn reach(&self, turn: usize) -> u64 {
        self.batch.reach[turn & 3][self.lane]
    }

    #[inline(always)]
    pub(super) fn packed_rank(&self, turn: usize) -> PackedRank {
        self.batch.packed_ranks[turn & 3][self.lane]
    }

    #[inline(always)]
    fn seat(&self, turn: usize) -> usize {
        usize::from(self.batch.details[self.lane].seats[turn & 3]) & 3
    }

    #[inline(always)]
    pub(super) fn turn(&self, seat: usize) -> usize {
        usize::from(self.batch.details[self.lane].turns[seat & 3]) & 3
    }

    #[inline(always)]
    pub(super) fn value(&self, cell: usize) -> usize {
        self.tables.value(self.batch.kinds[self.lane][cell % 64])
    }

    #[inline(always)]
    fn legal(&self, may_give: bool) -> MoveSets {
        let (own, packed_rank) = (self.cells(self.mover), self.packed_rank(self.mover));
        let annex = self.reach(self.mover) & self.batch.neutral[self.lane];
        let mut moves = MoveSets { annex, ..MoveSets::default() };
        for other in others(self.mover) {
            let is_target =
                (own & self.reach(other) != 0) & packed_rank.beats(self.packed_rank(other));
            moves.attack |= u64::from(is_target) << self.seat(other);
        }
        if may_give {
            let giveable = own & !(1 << self.tables.capitals[self.seat(self.mover)]);
            for other in others(self.mover) {
                let (cells, kinds) = (giveable & self.reach(other), &self.batch.kinds[self.lane]);
                let wanted = packed_rank.losses() & self.packed_rank(other).gains();
                moves.give[self.seat(other)] = self.cpu.with_kinds(cells, kinds, wanted);
            }
        }
        moves.pass = moves.annex | moves.attack == 0;
        moves
    }

    /// Makes the move that `word` picks, and tells whether it ended the game.
    #[inline(always)]
    fn play_one_of(&mut self, moves: MoveSets, word: u64) -> bool {
        let (annexes, attacks) = (moves.annex.count_ones(), moves.attack.count_ones());
        let gifts = moves.give.into_iter().fold(0, |gifts, set| gifts + set.count_ones());
        let all = annexes + attacks + gifts + u32::from(moves.pass);
        let index = scale(word, all as usize).0 as u32;
        if index < annexes {
            let cell = self.cpu.nth_bit(moves.annex, index) as usize;
            self.batch.neutral[self.lane] ^= 1 << cell;
            self.batch.gain(self.tables, self.lane, self.mover, cell);
            return false;
        }
        self.batch.details[self.lane].other_moves += 1;
        let mut index = index - annexes;
        if index < attacks {
            let seat = drop_lowest::<2>(moves.attack, index.into()).trailing_zeros();
            return self.conquer(self.turn(seat as usize));
        }
        index -= attacks;
        for (seat, gifts) in moves.give.into_iter().enumerate() {
            if index < gifts.count_ones() {
                self.give(self.turn(seat), self.cpu.nth_bit(gifts, index) as usize);
                return false;
            }
            index -= gifts.count_ones();
        }
        let passes = self.passes_with_this();
        let details = &mut self.batch.details[self.lane];
        (details.passes, details.key_after_pass) = (passes, self.batch.keys[self.lane]);
        passes >= details.seats_in
    }

    #[inline(always)]
    fn conquer(&mut self, loser: usize) -> bool {
        let points = self.packed_rank(self.mover).points() + self.packed_rank(loser).points();
        let (batch, lane, mover) = (&mut *self.batch, self.lane, self.mover);
        batch.cells[mover][lane] |= std::mem::take(&mut batch.cells[loser][lane]);
        batch.reach[mover][lane] |= std::mem::take(&mut batch.reach[loser][lane]);
        batch.packed_ranks[mover][lane] = self.tables.packed_rank(points);
        batch.is_in[loser] &= !(1 << lane);
        batch.details[lane].seats_in -= 1;
        batch.has_treaties &= !(u64::from(batch.details[lane].seats_in < 3) << lane);
        batch.details[lane].seats_in == 1
    }

    #[inline(always)]
    fn give(&mut self, partner: usize, cell: usize) {
        let points = self.packed_rank(self.mover).points() - self.value(cell);
        let (batch, lane, mover) = (&mut *self.batch, self.lane, self.mover);
        batch.cells[mover][lane] ^= 1 << cell;
        batch.reach[mover][lane] = self.tables.masks.around(batch.cells[mover][lane]);
        batch.packed_ranks[mover][lane] = self.tables.packed_rank(points);
        batch.gain(self.tables, lane, partner, cell);
    }

    /// The passes in a row if this move is one. Annexations do not reset the count, so the key
    /// tells whether the last pass was the move before.
    #[inline(always)]
    pub(super) fn passes_with_this(&self) -> u8 {
        let details = &self.batch.details[self.lane];
        let follows = details.key_after_pass.wrapping_add(MOVE_STEP) == self.batch.keys[self.lane];
        1 + if follows { details.passes } else { 0 }
    }

    /// The set of turns with the most cells.
    #[inline(always)]
    pub(super) fn leaders(&self) -> u8 {
        let count = |turn| self.cells(turn).count_ones();
        let most = count(0).max(count(1)).max(count(2)).max(count(3));
        (0..4).fold(0, |leaders, turn| leaders | u8::from(count(turn) == most) << turn)
    }

    #[inline(always)]
    fn outcome(&self) -> LaneOutcome {
        let turns = self.leaders();
        let seats = (0..4).fold(0, |seats, turn| seats | (turns >> turn & 1) << self.seat(turn));
        let owned = (self.tables.masks.all ^ self.batch.neutral[self.lane]).count_ones();
        let annexations = owned - self.tables.seats as u32;
        let LaneDetails { game, other_moves, .. } = self.batch.details[self.lane];
        LaneOutcome { game, seats, turns, moves: annexations + other_moves }
    }
}
