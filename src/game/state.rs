//! A position: its start, what a move does to it, and its end.

use super::territory::Seats;
use super::{Context, Seat, Set, Step, Territory};

/// A seat's holdings and its place in the turn order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Empire {
    /// 0 once the seat is out.
    pub(crate) cells: u32,
    pub(crate) points: u32,
    pub(crate) rank: u32,
    pub(crate) capital: u32,
    pub(crate) turn: u16,
    /// The seats that are still in form a ring.
    pub(crate) next: u16,
    previous: u16,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub(crate) seats: u16,
    pub(crate) seats_in: u16,
    pub(crate) mover: u16,
    /// The passes since the last other move.
    pub(crate) passes: u16,
    pub(crate) is_over: bool,
    /// Complete rounds.
    pub(crate) rounds: u64,
    pub(crate) moves: u64,
}

#[derive(Debug)]
pub(crate) struct State<T: Territory> {
    pub(crate) land: T,
    pub(super) empires: T::Empires,
    order: T::Order,
    pub(crate) progress: Progress,
}

impl<T: Territory> Default for State<T> {
    fn default() -> Self {
        let (empires, order) = (Seats::filled(Empire::default()), Seats::filled(Seat::at(0)));
        Self { land: T::default(), empires, order, progress: Progress::default() }
    }
}

impl<T: Territory> Clone for State<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        let (empires, order) = (self.empires.clone(), self.order.clone());
        Self { land: self.land.clone(), empires, order, progress: self.progress }
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        self.land.clone_from(&source.land);
        self.empires.clone_from(&source.empires);
        self.order.clone_from(&source.order);
        self.progress = source.progress;
    }
}

impl<T: Territory> State<T> {
    #[inline(always)]
    pub(crate) fn restart(
        &mut self,
        cx: Context,
        values: &[u16],
        capitals: &[u32],
        order: &[Seat],
    ) {
        let seats = order.len();
        self.land.restart(cx, values, capitals);
        self.empires.refill(seats, Empire::default());
        self.order.refill(seats, order[0]);
        let mut previous = order[seats - 1].index();
        for (turn, &seat) in order.iter().enumerate() {
            self.order.as_mut()[turn] = seat;
            let (seat, empires) = (seat.index(), self.empires.as_mut());
            empires[seat].capital = capitals[seat];
            empires[seat].turn = turn as u16;
            (empires[seat].previous, empires[previous].next) = (previous as u16, seat as u16);
            self.resize(cx, seat, 1, values[capitals[seat] as usize].into());
            previous = seat;
        }
        let (seats, mover) = (seats as u16, order[0].index() as u16);
        self.progress = Progress { seats, seats_in: seats, mover, ..Progress::default() };
    }

    #[inline(always)]
    pub(crate) fn mover(&self) -> usize {
        self.progress.mover.into()
    }

    #[inline(always)]
    pub(crate) fn seats(&self) -> usize {
        self.progress.seats.into()
    }

    #[inline(always)]
    pub(crate) fn empire(&self, seat: usize) -> &Empire {
        &self.empires.as_ref()[seat]
    }

    pub(crate) fn order(&self) -> &[Seat] {
        &self.order.as_ref()[..self.seats()]
    }

    /// Makes a legal move.
    #[inline(always)]
    pub(crate) fn play(&mut self, cx: Context, step: Step) {
        let mover = self.mover();
        match step {
            Step::Annex(cell) => self.hand_over(cx, cell as usize, None, mover),
            Step::Give(taker, cell) => self.hand_over(cx, cell as usize, Some(mover), taker.into()),
            Step::Attack(_) | Step::AttackCell(_) => match (self.loser(step), step) {
                (Some(loser), _) => self.conquer(cx, loser),
                (None, Step::AttackCell(cell)) => {
                    self.hand_over(cx, cell as usize, self.land.owner(cell as usize), mover);
                }
                _ => {}
            },
            Step::Pass => {}
        }
        let next = usize::from(self.empire(mover).next);
        let closes_round = self.empire(next).turn <= self.empire(mover).turn;
        let progress = &mut self.progress;
        progress.passes = if step == Step::Pass { progress.passes + 1 } else { 0 };
        progress.rounds += u64::from(closes_round);
        progress.moves += 1;
        progress.mover = next as u16;
        progress.is_over = ((progress.seats_in <= 2) & (cx.side(next) == cx.side(mover)))
            | (progress.passes >= progress.seats_in)
            | (progress.rounds >= cx.last_round);
    }

    /// Whether a legal move would end the game, found without making it.
    #[inline(always)]
    pub(crate) fn would_end(&self, cx: Context, step: Step) -> bool {
        let (mover, loser, progress) = (self.mover(), self.loser(step), &self.progress);
        let mut next = usize::from(self.empire(mover).next);
        if loser == Some(next) {
            next = self.empire(next).next.into();
        }
        let seats_in = progress.seats_in - u16::from(loser.is_some());
        let closes_round = self.empire(next).turn <= self.empire(mover).turn;
        (seats_in <= 2 && cx.side(next) == cx.side(mover))
            || (step == Step::Pass && progress.passes + 1 >= seats_in)
            || (progress.rounds + 1 >= cx.last_round && closes_round)
    }

    /// The seat that a legal move would put out.
    #[inline(always)]
    pub(crate) fn loser(&self, step: Step) -> Option<usize> {
        match step {
            Step::Attack(seat) => Some(seat as usize),
            Step::AttackCell(cell) => {
                self.land.owner(cell as usize).filter(|&owner| self.empire(owner).capital == cell)
            }
            _ => None,
        }
    }

    /// The cells of a side.
    #[inline(always)]
    pub(crate) fn side_cells(&self, cx: Context, side: usize) -> u32 {
        self.empire(side).cells + cx.partner(side).map_or(0, |partner| self.empire(partner).cells)
    }

    /// The sides with the most cells, who win if the game is over.
    #[inline(always)]
    pub(crate) fn leaders(&self, cx: Context) -> impl Set {
        let sides = 0..cx.sides(self.seats());
        let most = sides.clone().fold(0, |most, side| self.side_cells(cx, side).max(most));
        sides.filter(move |&side| self.side_cells(cx, side) == most)
    }

    #[inline(always)]
    fn hand_over(&mut self, cx: Context, cell: usize, owner: Option<usize>, seat: usize) {
        let value = self.land.value(cell) as i32;
        self.land.transfer(cx, cell, owner, seat);
        self.resize(cx, seat, 1, value);
        if let Some(owner) = owner {
            self.resize(cx, owner, -1, -value);
        }
    }

    #[inline(always)]
    fn conquer(&mut self, cx: Context, loser: usize) {
        let (winner, empires) = (self.mover(), self.empires.as_mut());
        let Empire { cells, points, next, previous, .. } = empires[loser];
        (empires[loser].cells, empires[loser].points) = (0, 0);
        empires[usize::from(previous)].next = next;
        empires[usize::from(next)].previous = previous;
        self.progress.seats_in -= 1;
        self.land.absorb(winner, loser);
        self.resize(cx, winner, cells as i32, points as i32);
    }

    #[inline(always)]
    fn resize(&mut self, cx: Context, seat: usize, cells: i32, points: i32) {
        let empire = &mut self.empires.as_mut()[seat];
        empire.cells = empire.cells.wrapping_add_signed(cells);
        empire.points = empire.points.wrapping_add_signed(points);
        empire.rank = cx.ranks.of(empire.points);
    }
}
