//! Any move in one lane. Seats are named by their turns here.

use super::Finish;
use super::batch::{Batch, Notes, others, skip};
use super::tables::{Standing, Tables};
use crate::cpu::Cpu;
use crate::rng::{MOVE_STEP, Rng, scale};

/// Some moves, each kind as a set. Rivals are listed by seat, as the order of moves requires.
#[derive(Clone, Copy, Default)]
pub(super) struct Moves {
    pub(super) annex: u64,
    pub(super) attack: u64,
    pub(super) give: [u64; 4],
    pub(super) pass: bool,
}

pub(super) struct Lane<'a> {
    pub(super) batch: &'a mut Batch,
    pub(super) tables: &'a Tables,
    cpu: Cpu,
    pub(super) lane: usize,
    pub(super) mover: usize,
}

impl Batch {
    /// Makes the mover's move, for which the plan has already advanced the key, and tells whether
    /// it ended the game.
    #[inline(always)]
    pub(super) fn move_alone<const GREEDY: bool>(
        &mut self,
        tables: &Tables,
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
    pub(super) fn finish(&mut self, tables: &Tables, cpu: Cpu, lane: usize) -> Finish {
        Lane { batch: self, tables, cpu, lane, mover: 0 }.finish()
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
    pub(super) fn standing(&self, turn: usize) -> Standing {
        self.batch.standings[turn & 3][self.lane]
    }

    #[inline(always)]
    fn seat(&self, turn: usize) -> usize {
        usize::from(self.batch.notes[self.lane].seats[turn & 3]) & 3
    }

    #[inline(always)]
    pub(super) fn turn(&self, seat: usize) -> usize {
        usize::from(self.batch.notes[self.lane].turns[seat & 3]) & 3
    }

    #[inline(always)]
    pub(super) fn value(&self, cell: usize) -> usize {
        self.tables.value(self.batch.kinds[self.lane][cell % 64])
    }

    #[inline(always)]
    fn legal(&self, may_give: bool) -> Moves {
        let (own, standing) = (self.cells(self.mover), self.standing(self.mover));
        let annex = self.reach(self.mover) & self.batch.neutral[self.lane];
        let mut moves = Moves { annex, ..Moves::default() };
        for other in others(self.mover) {
            let is_prey = (own & self.reach(other) != 0) & standing.beats(self.standing(other));
            moves.attack |= u64::from(is_prey) << self.seat(other);
        }
        if may_give {
            let spare = own & !(1 << self.tables.capitals[self.seat(self.mover)]);
            for other in others(self.mover) {
                let (cells, kinds) = (spare & self.reach(other), &self.batch.kinds[self.lane]);
                let wanted = standing.losses() & self.standing(other).gains();
                moves.give[self.seat(other)] = self.cpu.with_kinds(cells, kinds, wanted);
            }
        }
        moves.pass = moves.annex | moves.attack == 0;
        moves
    }

    /// Makes the move that `word` picks, and tells whether it ended the game.
    #[inline(always)]
    fn play_one_of(&mut self, moves: Moves, word: u64) -> bool {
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
        self.batch.notes[self.lane].other_moves += 1;
        let mut index = index - annexes;
        if index < attacks {
            let seat = skip::<2>(moves.attack, index.into()).trailing_zeros();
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
        let notes = &mut self.batch.notes[self.lane];
        (notes.passes, notes.key_after_pass) = (passes, self.batch.keys[self.lane]);
        passes >= notes.seats_in
    }

    #[inline(always)]
    fn conquer(&mut self, loser: usize) -> bool {
        let points = self.standing(self.mover).points() + self.standing(loser).points();
        let (batch, lane, mover) = (&mut *self.batch, self.lane, self.mover);
        batch.cells[mover][lane] |= std::mem::take(&mut batch.cells[loser][lane]);
        batch.reach[mover][lane] |= std::mem::take(&mut batch.reach[loser][lane]);
        batch.standings[mover][lane] = self.tables.standing(points);
        batch.is_in[loser] &= !(1 << lane);
        batch.notes[lane].seats_in -= 1;
        batch.has_treaties &= !(u64::from(batch.notes[lane].seats_in < 3) << lane);
        batch.notes[lane].seats_in == 1
    }

    #[inline(always)]
    fn give(&mut self, taker: usize, cell: usize) {
        let points = self.standing(self.mover).points() - self.value(cell);
        let (batch, lane, mover) = (&mut *self.batch, self.lane, self.mover);
        batch.cells[mover][lane] ^= 1 << cell;
        batch.reach[mover][lane] = self.tables.masks.around(batch.cells[mover][lane]);
        batch.standings[mover][lane] = self.tables.standing(points);
        batch.gain(self.tables, lane, taker, cell);
    }

    /// The passes in a row if this move is one. Annexations keep no count, but move the key on.
    #[inline(always)]
    pub(super) fn passes_with_this(&self) -> u8 {
        let notes = &self.batch.notes[self.lane];
        let follows = notes.key_after_pass.wrapping_add(MOVE_STEP) == self.batch.keys[self.lane];
        1 + if follows { notes.passes } else { 0 }
    }

    /// The set of turns with the most cells.
    #[inline(always)]
    pub(super) fn leaders(&self) -> u8 {
        let count = |turn| self.cells(turn).count_ones();
        let most = count(0).max(count(1)).max(count(2)).max(count(3));
        (0..4).fold(0, |leaders, turn| leaders | u8::from(count(turn) == most) << turn)
    }

    #[inline(always)]
    fn finish(&self) -> Finish {
        let turns = self.leaders();
        let seats = (0..4).fold(0, |seats, turn| seats | (turns >> turn & 1) << self.seat(turn));
        let owned = (self.tables.masks.all ^ self.batch.neutral[self.lane]).count_ones();
        let annexations = owned - self.tables.seats as u32;
        let Notes { game, other_moves, .. } = self.batch.notes[self.lane];
        Finish { game, seats, turns, moves: annexations + other_moves }
    }
}
