//! The random policy's shortcuts. Its plain form is [`State::random_step`].
//!
//! Nine moves in ten are annexations, and between two other moves the same seats stay in. So on
//! bitboards their empires are copied to locals in turn order, and a loop that is unrolled for each
//! number of seats plays a whole run of annexations. Other moves are only counted there.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::game::{Context, Improvements, Large, Small, State, Step};
use crate::rng::{MOVE_STEP, Rng, move_key};
use crate::rules::Sequence;

/// An empire with its bitboards, in a form that fits the registers.
#[derive(Clone, Copy, Default)]
struct RunEmpire {
    seat: usize,
    cells: u64,
    reach: u64,
    capital: u64,
    points: u32,
    rank: u32,
}

/// A run of annexations by `N` seats, the first of which was to move when it began.
struct AnnexationRun<'a, const N: usize> {
    cx: Context<'a>,
    values: &'a [u8; 64],
    ranks: &'a [u32],
    improvements: &'a [Improvements],
    empires: [RunEmpire; N],
    neutral: u64,
    /// The state of the generator for the next move.
    key: u64,
}

/// A draw that fell on no annexation.
struct OtherMove {
    /// The seats that the mover may attack.
    targets: u64,
    /// The draw's place among the moves that follow the annexations.
    index: u32,
}

impl State<Small> {
    /// Plays on until the draw falls on another kind of move, and returns that if it is an attack.
    #[inline(always)]
    pub(super) fn play_annexations(&mut self, cx: Context, play_key: u64) -> Option<Step> {
        // A run has at most 64 moves, so further from the round limit it cannot reach it.
        if cx.last_round - self.progress.rounds <= 64 {
            return None;
        }
        let OtherMove { targets, index } = match (self.progress.seats_in, cx.rules.sequence) {
            (2, Sequence::Cycle) => self.run_annexations::<2, true>(cx, play_key),
            (3, Sequence::Cycle) => self.run_annexations::<3, true>(cx, play_key),
            (_, Sequence::Cycle) => self.run_annexations::<4, true>(cx, play_key),
            // In the other sequences the order changes between rounds, so a run starts with one.
            _ if !self.is_first_of_round(cx) => return None,
            (2, _) => self.run_annexations::<2, false>(cx, play_key),
            (3, _) => self.run_annexations::<3, false>(cx, play_key),
            _ => self.run_annexations::<4, false>(cx, play_key),
        };
        (index < targets.count_ones()).then(|| Step::Attack(cx.cpu.nth_bit(targets, index)))
    }

    #[inline(always)]
    fn is_first_of_round(&self, cx: Context) -> bool {
        let place = |seat| self.place_in_round(cx, seat, self.progress.rounds);
        (0..self.seats())
            .all(|seat| self.empires[seat].cells == 0 || place(seat) >= place(self.mover()))
    }

    #[inline(always)]
    fn run_annexations<const N: usize, const CYCLE: bool>(
        &mut self,
        cx: Context,
        play_key: u64,
    ) -> OtherMove {
        let (land, mut seat) = (&self.land, self.mover() % 4);
        let (mut round, is_snake) = (self.progress.rounds, cx.rules.sequence == Sequence::Snake);
        let is_backwards = !CYCLE && is_snake && round % 2 == 1;
        let mut empires = [RunEmpire::default(); N];
        for slot in &mut empires {
            let (empire, cells, reach) = (&self.empires[seat], land.cells[seat], land.reach[seat]);
            let (capital, points, rank) = (1 << empire.capital, empire.points, empire.rank);
            *slot = RunEmpire { seat, cells, reach, capital, points, rank };
            seat = usize::from(if is_backwards { empire.previous } else { empire.next }) % 4;
        }
        let (values, neutral, ranks) = (&land.values, land.neutral, cx.ranks.all());
        let improvements = &cx.improvements[..ranks.len()];
        let key = move_key(play_key, self.progress.moves);
        let mut run = AnnexationRun { cx, values, ranks, improvements, empires, neutral, key };
        let other_move = loop {
            if let Break(other_move) = run.round() {
                break other_move;
            }
            if !CYCLE {
                if is_snake {
                    run.empires.reverse();
                } else if self.place_in_round(cx, run.empires[0].seat, round) == 0 {
                    run.empires = std::array::from_fn(|slot| run.empires[(slot + 1) % N]);
                }
                round += 1;
            }
        };
        self.write_back::<N, CYCLE>(run.empires, run.neutral);
        other_move
    }

    /// Copies the result of a run back into the position.
    #[inline(always)]
    fn write_back<const N: usize, const CYCLE: bool>(
        &mut self,
        empires: [RunEmpire; N],
        neutral: u64,
    ) {
        let played = (std::mem::replace(&mut self.land.neutral, neutral) ^ neutral).count_ones();
        for RunEmpire { seat, cells, reach, points, rank, .. } in empires {
            (self.land.cells[seat], self.land.reach[seat]) = (cells, reach);
            let empire = &mut self.empires[seat];
            (empire.cells, empire.points, empire.rank) = (cells.count_ones(), points, rank);
        }
        // Indexing `empires` by a variable would keep them all out of the registers.
        let seats = empires.iter().rfold(0, |seats, slot| seats << 2 | slot.seat);
        let mover = (seats >> (2 * (played as usize % N))) % 4;
        let wraps = CYCLE && self.empires[mover].turn < self.empires[empires[0].seat].turn;
        let progress = &mut self.progress;
        progress.mover = mover as u16;
        progress.passes *= u16::from(played == 0);
        progress.rounds += u64::from(played / N as u32) + u64::from(wraps);
        progress.moves += u64::from(played);
    }
}

impl<const N: usize> AnnexationRun<'_, N> {
    #[inline(always)]
    fn round(&mut self) -> ControlFlow<OtherMove> {
        self.turn(0)?;
        self.turn(1)?;
        if N > 2 {
            self.turn(2)?;
        }
        if N > 3 { self.turn(3) } else { Continue(()) }
    }

    #[inline(always)]
    fn turn(&mut self, mover: usize) -> ControlFlow<OtherMove> {
        let (own, cpu) = (self.empires[mover], self.cx.cpu);
        let frontier = own.reach & self.neutral;
        let (mut moves, mut targets) = (frontier.count_ones(), 0);
        // Borders seldom change, so branches on them predict well. Those on strength would not.
        if N == 2 || own.reach & !own.cells & !self.neutral != 0 {
            for later in 1..N {
                let theirs = &self.empires[(mover + later) % N];
                let facing = own.cells & theirs.reach;
                let is_target = (facing != 0) & self.cx.may_attack(own.rank, theirs.rank);
                moves += u32::from(is_target);
                targets |= u64::from(is_target) << theirs.seat;
                if N > 2 && facing != 0 {
                    let wanted =
                        Improvements::for_both(self.improvements, own.points, theirs.points);
                    let gifts = cpu.with_values(facing & !own.capital, self.values, wanted);
                    moves += gifts.count_ones();
                }
            }
        }
        let index = Rng::new(self.key).below(moves as usize) as u32;
        if let Some(index) = index.checked_sub(frontier.count_ones()) {
            return Break(OtherMove { targets, index });
        }
        let (cell, own) = (cpu.nth_bit(frontier, index) as usize % 64, &mut self.empires[mover]);
        self.neutral ^= 1 << cell;
        own.cells |= 1 << cell;
        own.reach |= self.cx.masks.near[cell];
        own.points += u32::from(self.values[cell]);
        own.rank = self.ranks[own.points as usize];
        self.key = self.key.wrapping_add(MOVE_STEP);
        Continue(())
    }
}

impl State<Large> {
    /// Counts the attacks and treaties in one pass over the border. `None` if the draw falls on one.
    #[inline(always)]
    pub(super) fn random_annexation(&self, cx: Context, play_key: u64) -> Option<Step> {
        let (own, mut frontier) = (self.empire(self.mover()), self.annexable_cells(cx));
        let mut moves = frontier.clone().count();
        if moves == 0 {
            return None;
        }
        let (has_treaties, mut last) = (self.allows_treaties(cx), usize::MAX);
        // The last two seats have the longest border, but no treaty and only one attack.
        let counted = if self.progress.seats_in == 2 { 1 } else { usize::MAX };
        for &contact in self.land.borders[self.mover()].contacts().iter().take(counted) {
            let (theirs, cell) = (self.empire(contact.other()), contact.cell());
            moves += usize::from((contact.other() != last) & cx.may_attack(own.rank, theirs.rank));
            moves += usize::from(has_treaties & cx.may_give(own, theirs, cell, contact.value()));
            last = contact.other();
        }
        let index = Rng::for_move(play_key, self.progress.moves).below(moves);
        frontier.nth(index).map(|cell| Step::Annex(cell as u32))
    }
}
