//! Random play on bitboards, tuned. Its plain form is [`State::random_step`].
//!
//! Nine moves in ten are annexations, and between two other moves the same seats stay in. So their
//! empires are taken out in turn order, and a loop that is written out for each number of seats
//! plays a whole run of annexations. Other moves are only counted there.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Context, Improvements, Small, State, Step};
use crate::rng::{MOVE_STEP, Rng, move_key};

#[derive(Clone, Copy, Default)]
struct Realm {
    seat: usize,
    cells: u64,
    reach: u64,
    capital: u64,
    points: u32,
    rank: u32,
}

/// A run of annexations by `N` seats, the first of which was to move when it began.
struct Run<'a, const N: usize> {
    cx: Context<'a>,
    values: &'a [u8; 64],
    ranks: &'a [u32],
    improvements: &'a [Improvements],
    realms: [Realm; N],
    neutral: u64,
    /// The state of the generator for the next move.
    key: u64,
}

/// A draw that fell on no annexation.
struct Stop {
    /// The seats that the mover may attack.
    prey: u64,
    /// The draw's place among the moves that follow the annexations.
    index: u32,
}

impl State<Small> {
    /// See [`Territory::coast`](super::Territory::coast).
    #[inline(always)]
    pub(super) fn coast(&mut self, cx: Context, play_key: u64) -> Option<Step> {
        // No run is longer than the board has cells.
        if !cx.rules.is_plain() || cx.last_round - self.progress.rounds <= 64 {
            return None;
        }
        let Stop { prey, index } = match self.progress.seats_in {
            2 => self.annex_on::<2>(cx, play_key),
            3 => self.annex_on::<3>(cx, play_key),
            _ => self.annex_on::<4>(cx, play_key),
        };
        (index < prey.count_ones()).then(|| Step::Attack(cx.cpu.nth_bit(prey, index)))
    }

    #[inline(always)]
    fn annex_on<const N: usize>(&mut self, cx: Context, play_key: u64) -> Stop {
        let (land, mut seat) = (&self.land, self.mover() % 4);
        let mut realms = [Realm::default(); N];
        for realm in &mut realms {
            let (empire, cells, reach) = (&self.empires[seat], land.cells[seat], land.reach[seat]);
            let (capital, points, rank) = (1 << empire.capital, empire.points, empire.rank);
            *realm = Realm { seat, cells, reach, capital, points, rank };
            seat = usize::from(empire.next) % 4;
        }
        let (values, neutral, ranks) = (&land.values, land.neutral, cx.ranks.all());
        let improvements = &cx.improvements[..ranks.len()];
        let key = move_key(play_key, self.progress.moves);
        let mut run = Run { cx, values, ranks, improvements, realms, neutral, key };
        let stop = loop {
            if let Break(stop) = run.round() {
                break stop;
            }
        };
        self.catch_up(run.realms, run.neutral);
        stop
    }

    /// Takes in the annexations of a run.
    #[inline(always)]
    fn catch_up<const N: usize>(&mut self, realms: [Realm; N], neutral: u64) {
        let played = (std::mem::replace(&mut self.land.neutral, neutral) ^ neutral).count_ones();
        for Realm { seat, cells, reach, points, rank, .. } in realms {
            (self.land.cells[seat], self.land.reach[seat]) = (cells, reach);
            let empire = &mut self.empires[seat];
            (empire.cells, empire.points, empire.rank) = (cells.count_ones(), points, rank);
        }
        // Indexing `realms` by a variable would keep them all out of the registers.
        let seats = realms.iter().rfold(0, |seats, realm| seats << 2 | realm.seat);
        let mover = (seats >> (2 * (played as usize % N))) % 4;
        let wraps = self.empires[mover].turn < self.empires[realms[0].seat].turn;
        let progress = &mut self.progress;
        progress.mover = mover as u16;
        progress.passes *= u16::from(played == 0);
        progress.rounds += u64::from(played / N as u32) + u64::from(wraps);
        progress.moves += u64::from(played);
    }
}

impl<const N: usize> Run<'_, N> {
    #[inline(always)]
    fn round(&mut self) -> ControlFlow<Stop> {
        self.turn(0)?;
        self.turn(1)?;
        if N > 2 {
            self.turn(2)?;
        }
        if N > 3 { self.turn(3) } else { Continue(()) }
    }

    #[inline(always)]
    fn turn(&mut self, mover: usize) -> ControlFlow<Stop> {
        let (own, cpu) = (self.realms[mover], self.cx.cpu);
        let frontier = own.reach & self.neutral;
        let (mut moves, mut prey) = (frontier.count_ones(), 0);
        // Borders last, so the branches on them are well predicted. Those on strength would not be.
        if N == 2 || own.reach & !own.cells & !self.neutral != 0 {
            for later in 1..N {
                let theirs = &self.realms[(mover + later) % N];
                let facing = own.cells & theirs.reach;
                let is_prey = (facing != 0) & (own.rank > theirs.rank);
                moves += u32::from(is_prey);
                prey |= u64::from(is_prey) << theirs.seat;
                if N > 2 && facing != 0 {
                    let wanted = self.improvements[own.points as usize].losses
                        & self.improvements[theirs.points as usize].gains;
                    let gifts = cpu.with_values(facing & !own.capital, self.values, wanted);
                    moves += gifts.count_ones();
                }
            }
        }
        let index = Rng::new(self.key).below(moves as usize) as u32;
        if let Some(index) = index.checked_sub(frontier.count_ones()) {
            return Break(Stop { prey, index });
        }
        let (cell, own) = (cpu.nth_bit(frontier, index) as usize % 64, &mut self.realms[mover]);
        self.neutral ^= 1 << cell;
        own.cells |= 1 << cell;
        own.reach |= self.cx.masks.near[cell];
        own.points += u32::from(self.values[cell]);
        own.rank = self.ranks[own.points as usize];
        self.key = self.key.wrapping_add(MOVE_STEP);
        Continue(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::game::{Game, Policy, Seat, on_state};
    use crate::grid::Board;
    use crate::rules::Rules;

    /// Any shape, often in pieces. Few values make ties, treaties and passes common.
    fn any_start(rng: &mut Rng, seats: usize) -> Game {
        let (width, height) = (seats.max(4 + rng.below(5)), 1 + rng.below(8));
        let holes = (rng.word() & rng.word() & rng.word()) << seats;
        let board = Board::new(width, height, |at| holes >> (8 * at.row() + at.column()) & 1 == 0);
        let (board, most) = (board.unwrap(), 1 + rng.below(64));
        let values: Vec<u16> = board.cells().iter().map(|_| rng.below(most) as u16).collect();
        let (mut cells, mut order) = (board.cells().to_vec(), [0, 1, 2, 3, 4, 5].map(Seat::at));
        rng.shuffle(&mut cells);
        rng.shuffle(&mut order[..seats]);
        let round_limit = *rng.pick(&[None, None, Some(5), Some(66), Some(1000)]).unwrap();
        let rules = Rules { treaties: rng.below(4) > 0, round_limit, ..Rules::default() };
        Game::new(Arc::new(board), &rules, &values, &cells[..seats], &order[..seats]).unwrap()
    }

    fn state(game: &Game) -> String {
        on_state!(&game, |state, _| format!("{state:?}"))
    }

    #[test]
    fn a_playout_from_any_position_ends_as_single_moves_do() {
        let mut rng = Rng::new(1);
        // More than four seats take the large store, which has a shortcut of its own.
        for seats in (2..=6).cycle().take(1500) {
            let (mut game, key) = (any_start(&mut rng, seats), rng.word());
            let mut playouts = Vec::new();
            let word = |game: &Game| Rng::for_move(key, game.moves_played()).word();
            while let Some(chosen) = game.policy_move(Policy::Random, word(&game)) {
                let mut rest = game.clone();
                rest.play_out(Policy::Random, key);
                playouts.push(state(&rest));
                game.play(chosen).unwrap();
            }
            playouts.dedup();
            assert_eq!(playouts, [state(&game)]);
        }
    }
}
