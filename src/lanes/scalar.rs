//! Scalar code for any move in one lane.

use super::LaneOutcome;
use super::batch::{LaneBatch, LaneDetails, others};
use super::tables::{LaneTables, PackedRank};
use crate::cpu::Cpu;
use crate::game::move_sets::{BestMoves, MoveSets, Picked, best_cells, greedy_score, only_if};
use crate::grid::Bits;
use crate::rng::{MOVE_STEP, Rng};

struct Lane<'a> {
    batch: &'a mut LaneBatch,
    tables: &'a LaneTables<'a>,
    cpu: Cpu,
    lane: usize,
    mover: usize,
}

impl LaneBatch {
    /// Makes the mover's move, and tells whether it ended the game. The draw for all lanes has already
    /// advanced the key.
    #[inline(always)]
    pub(super) fn play_scalar<const GREEDY: bool>(
        &mut self,
        tables: &LaneTables,
        cpu: Cpu,
        lane: usize,
        row: usize,
        may_give: bool,
    ) -> bool {
        let word = Rng::new(self.keys[lane].wrapping_sub(MOVE_STEP)).word();
        let mut lane = Lane { batch: self, tables, cpu, lane, mover: row & 3 };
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
    fn cells(&self, row: usize) -> u64 {
        self.batch.cells[row & 3][self.lane]
    }

    #[inline(always)]
    fn reach(&self, row: usize) -> u64 {
        self.batch.reach[row & 3][self.lane]
    }

    #[inline(always)]
    fn packed_rank(&self, row: usize) -> PackedRank {
        self.batch.packed_ranks[row & 3][self.lane]
    }

    #[inline(always)]
    fn seat(&self, row: usize) -> usize {
        usize::from(self.batch.details[self.lane].seats[row & 3]) & 3
    }

    #[inline(always)]
    fn row(&self, seat: usize) -> usize {
        usize::from(self.batch.details[self.lane].rows[seat & 3]) & 3
    }

    #[inline(always)]
    fn value(&self, cell: usize) -> usize {
        self.tables.value(self.batch.kinds[self.lane][cell % 64])
    }

    /// Whether a row other than the mover's is not its partner's.
    #[inline(always)]
    fn is_rival(&self, row: usize) -> bool {
        self.batch.to_partner[self.lane] != (self.mover ^ row) as u64
    }

    #[inline(always)]
    fn rivals_in(&self) -> usize {
        let partner = self.mover ^ self.batch.to_partner[self.lane] as usize;
        let has_partner = (partner != self.mover) & (self.cells(partner) != 0);
        usize::from(self.batch.details[self.lane].seats_in) - 1 - usize::from(has_partner)
    }

    #[inline(always)]
    fn legal(&self, may_give: bool) -> MoveSets {
        let (own, packed_rank) = (self.cells(self.mover), self.packed_rank(self.mover));
        let annex = self.reach(self.mover) & self.batch.neutral[self.lane];
        let mut moves = MoveSets { annex, ..MoveSets::default() };
        for other in others(self.mover) {
            let is_target = (own & self.reach(other) != 0)
                & self.is_rival(other)
                & self.tables.may_attack(packed_rank, self.packed_rank(other));
            moves.attack |= u64::from(is_target) << self.seat(other);
        }
        if may_give {
            let giveable = own & !(1 << self.tables.capitals[self.seat(self.mover)]);
            for other in others(self.mover) {
                let is_allowed = self.batch.to_partner[self.lane] == 0 || !self.is_rival(other);
                let (cells, kinds) = (
                    only_if(is_allowed, giveable & self.reach(other)),
                    &self.batch.kinds[self.lane],
                );
                let wanted = packed_rank.losses() & self.packed_rank(other).gains();
                moves.give[self.seat(other)] = self.cpu.with_kinds(cells, kinds, wanted);
            }
        }
        moves.pass = self.tables.passes_freely | (moves.annex | moves.attack == 0);
        moves
    }

    /// Makes the move that `word` picks, and tells whether it ended the game.
    #[inline(always)]
    fn play_one_of(&mut self, moves: MoveSets, word: u64) -> bool {
        let picked = moves.pick(self.cpu, word);
        self.batch.details[self.lane].other_moves += u32::from(!matches!(picked, Picked::Annex(_)));
        match picked {
            Picked::Annex(cell) => {
                self.batch.neutral[self.lane] ^= 1 << cell;
                self.batch.gain(self.tables, self.lane, self.mover, cell);
            }
            Picked::Attack(seat) => return self.conquer(self.row(seat)),
            Picked::Give { seat, cell } => self.give(self.row(seat), cell),
            Picked::Pass => {
                let ends = self.would_pass_end();
                self.batch.details[self.lane].passed = self.passed_with_mover();
                self.batch.passing |= 1 << self.lane;
                return ends;
            }
        }
        false
    }

    #[inline(always)]
    fn conquer(&mut self, loser: usize) -> bool {
        let points = self.packed_rank(self.mover).points() + self.packed_rank(loser).points();
        let (batch, lane, mover) = (&mut *self.batch, self.lane, self.mover);
        batch.cells[mover][lane] |= std::mem::take(&mut batch.cells[loser][lane]);
        batch.reach[mover][lane] |= std::mem::take(&mut batch.reach[loser][lane]);
        batch.packed_ranks[mover][lane] = self.tables.packed_rank(points);
        batch.packed_ranks[loser][lane] = PackedRank::OUT;
        batch.is_in[loser] &= !(1 << lane);
        batch.details[lane].seats_in -= 1;
        batch.has_treaties &= !(u64::from(batch.details[lane].seats_in < 3) << lane);
        self.rivals_in() == 0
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

    /// The rows that have passed since the last other move, and the mover's.
    #[inline(always)]
    fn passed_with_mover(&self) -> u8 {
        let follows = self.batch.after_pass >> self.lane & 1 == 1;
        1 << self.mover | if follows { self.batch.details[self.lane].passed } else { 0 }
    }

    #[inline(always)]
    fn would_pass_end(&self) -> bool {
        self.passed_with_mover().count_ones() >= self.batch.details[self.lane].seats_in.into()
    }

    /// The set of sides that win if the game is over.
    #[inline(always)]
    fn leaders(&self) -> u8 {
        let holdings = |seat| {
            let row = self.row(seat);
            (self.cells(row).count_ones(), self.packed_rank(row).points() as u32)
        };
        let leaders = self.tables.shared.leaders(self.tables.seats, holdings);
        leaders.fold(0, |sides, side| sides | 1 << side)
    }

    #[inline(always)]
    fn side(&self, row: usize) -> usize {
        self.tables.shared.side(self.seat(row))
    }

    #[inline(always)]
    fn outcome(&self) -> LaneOutcome {
        let LaneDetails { game, other_moves, turns, .. } = self.batch.details[self.lane];
        // Most games end in a conquest, which leaves one side.
        let sides = match self.batch.after_pass >> self.lane & 1 == 1 {
            true => self.leaders(),
            false => (0..4)
                .fold(0, |sides, row| sides | u8::from(self.cells(row) != 0) << self.side(row)),
        };
        let turns = (0..4).fold(0, |set, side| set | (sides >> side & 1) << turns[side]);
        let owned = (self.tables.masks.all ^ self.batch.neutral[self.lane]).count_ones();
        let annexations = owned - self.tables.seats as u32;
        LaneOutcome { game, sides, turns, moves: annexations + other_moves }
    }
}

/// Greedy's choice among moves of any kind.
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
    fn best(&self, legal: MoveSets) -> MoveSets {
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
