//! The rules of play, each written once for any store: which moves are allowed, what they do, who
//! moves next, and how the game ends.
//!
//! A rule is assumed unless it is marked as stated in Alex Hart's article. The copies that speed
//! needs are listed in [`super::fast`].

use super::{Context, Empire, Improvements, Progress, Set, Shared, State, Step, Territory};
use crate::rules::{Conquest, Passing, Sequence, Winner};

impl Shared {
    /// The lowest rank that an empire of rank `attacker` may not attack: its own, since the
    /// attacker's strength must beat the defender's (stated), or with equal attacks the next.
    #[inline(always)]
    pub(crate) fn safe_rank(&self, attacker: u32) -> u32 {
        attacker + u32::from(self.rules.equal_attacks)
    }

    /// Whether an empire of rank `attacker` is strong enough to attack one of rank `defender`.
    #[inline(always)]
    pub(crate) fn may_attack(&self, attacker: u32, defender: u32) -> bool {
        defender < self.safe_rank(attacker)
    }

    /// Whether a treaty may hand over a cell of the giver's: it is not the capital, and each
    /// empire's new strength beats its old one. Assumed.
    #[inline(always)]
    pub(crate) fn may_give(
        &self,
        giver: &Empire,
        partner: &Empire,
        cell: usize,
        value: u32,
    ) -> bool {
        (self.ranks.of(giver.points - value) > giver.rank)
            & (self.ranks.of(partner.points + value) > partner.rank)
            & (cell != giver.capital as usize)
    }

    /// The sides that would win if each seat had the cells and points of `holdings(seat)`.
    #[inline(always)]
    pub(crate) fn leaders(
        &self,
        seats: usize,
        holdings: impl Fn(usize) -> (u32, u32) + Copy,
    ) -> impl Set {
        let sides = 0..self.sides(seats);
        let best = sides.clone().fold(0, |best, side| self.final_score(side, holdings).max(best));
        sides.filter(move |&side| self.final_score(side, holdings) == best)
    }

    #[inline(always)]
    fn final_score(&self, side: usize, holdings: impl Fn(usize) -> (u32, u32)) -> u32 {
        let (own, partner) = (holdings(side), self.partner(side).map_or((0, 0), &holdings));
        let cells = own.0 + partner.0;
        let rank = |(cells, points)| if cells > 0 { 1 + self.ranks.of(points) } else { 0 };
        match self.rules.winner {
            Winner::Cells => cells,
            Winner::Points => u32::from(cells > 0) + own.1 + partner.1,
            Winner::Strength => rank(own).max(rank(partner)),
        }
    }
}

/// Which moves are allowed.
impl<T: Territory> State<T> {
    /// The cells to annex: neutral ones that neighbour the mover's. Assumed.
    #[inline(always)]
    pub(crate) fn annexable_cells(&self, cx: Context) -> impl Set {
        self.land.frontier(cx, self.mover())
    }

    /// The seats to attack: rivals that border the mover (assumed) and that it is strong enough
    /// for. With border conquest, each of their cells on that border is a move.
    #[inline(always)]
    pub(crate) fn attackable_seats(&self, cx: Context) -> impl Set {
        let (mover, rank) = (self.mover(), self.empire(self.mover()).rank);
        self.land.bordering(mover, move |other| {
            cx.are_rivals(mover, other) & cx.may_attack(rank, self.empire(other).rank)
        })
    }

    /// Whether treaties can be made: not once only two seats are in. Stated.
    #[inline(always)]
    pub(crate) fn allows_treaties(&self, cx: Context) -> bool {
        cx.rules.treaties & (self.progress.seats_in >= 3)
    }

    /// The seats to make a treaty with: in pairs only the partner. Stated.
    #[inline(always)]
    pub(crate) fn treaty_partners(&self, cx: Context) -> impl Set {
        let allowed = self.allows_treaties(cx);
        let teammate = cx.partner(self.mover());
        self.land
            .bordering(self.mover(), move |other| allowed & teammate.is_none_or(|p| p == other))
    }

    /// The cells to give to `partner`: those on their border that [`Shared::may_give`] allows.
    #[inline(always)]
    pub(crate) fn treaty_cells(&self, cx: Context, partner: usize) -> impl Set {
        let mover = self.mover();
        let (own, theirs) = (*self.empire(mover), *self.empire(partner));
        self.land.facing_where(
            cx,
            (mover, partner),
            move |cell, value| cx.may_give(&own, &theirs, cell, value),
            move || {
                (
                    !(1 << own.capital),
                    Improvements::for_both(&cx.improvements, own.points, theirs.points),
                )
            },
        )
    }

    /// Whether the mover may pass: if it can neither annex nor attack, or always. Assumed.
    #[inline(always)]
    pub(crate) fn may_pass(&self, cx: Context) -> bool {
        cx.rules.pass == Passing::Free
            || (self.annexable_cells(cx).next().is_none()
                && self.attackable_seats(cx).next().is_none())
    }

    /// Visits each attack in order.
    #[inline(always)]
    pub(crate) fn each_attack(&self, cx: Context, mut visit: impl FnMut(Step)) {
        if cx.rules.conquest == Conquest::Whole {
            for seat in self.attackable_seats(cx) {
                visit(Step::Attack(seat as u32));
            }
        } else {
            for cell in self.land.cells_touching(cx, self.mover(), self.attackable_seats(cx)) {
                visit(Step::AttackCell(cell as u32));
            }
        }
    }

    /// Visits each treaty in order.
    #[inline(always)]
    pub(crate) fn each_treaty(&self, cx: Context, mut visit: impl FnMut(Step)) {
        for partner in self.treaty_partners(cx) {
            for cell in self.treaty_cells(cx, partner) {
                visit(Step::Give(partner as u16, cell as u32));
            }
        }
    }

    /// Visits each legal move in order. A game that is over has none.
    #[inline(always)]
    pub(crate) fn each_step(&self, cx: Context, mut visit: impl FnMut(Step)) {
        if self.progress.is_over {
            return;
        }
        for cell in self.annexable_cells(cx) {
            visit(Step::Annex(cell as u32));
        }
        self.each_attack(cx, &mut visit);
        self.each_treaty(cx, &mut visit);
        if self.may_pass(cx) {
            visit(Step::Pass);
        }
    }

    /// Whether a move is legal. It may name any seat, but only a cell of the board.
    #[inline(always)]
    pub(crate) fn allows(&self, cx: Context, step: Step) -> bool {
        let touches = |cell| self.land.touches(cx, cell, self.mover());
        let is_target = |seat| self.attackable_seats(cx).any(|target| target == seat);
        let is_whole = cx.rules.conquest == Conquest::Whole;
        let allowed = match step {
            Step::Annex(cell) => self.land.owner(cell as usize).is_none() && touches(cell as usize),
            Step::Attack(seat) => is_whole && is_target(seat as usize),
            Step::AttackCell(cell) => {
                let cell = cell as usize;
                !is_whole && touches(cell) && self.land.owner(cell).is_some_and(is_target)
            }
            Step::Give(partner, cell) => {
                self.treaty_partners(cx).any(|seat| seat == usize::from(partner))
                    && self.treaty_cells(cx, partner.into()).any(|gift| gift == cell as usize)
            }
            Step::Pass => self.may_pass(cx),
        };
        allowed && !self.progress.is_over
    }
}

/// What changes hands in a move.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    /// One cell goes to a seat, from its owner if it has one.
    Cell {
        cell: usize,
        from: Option<usize>,
        to: usize,
    },
    /// All of a seat's cells go to the mover, and that seat is out.
    Conquest {
        loser: usize,
    },
    Nothing,
}

/// What a move does.
impl<T: Territory> State<T> {
    /// What a legal move would do.
    #[inline(always)]
    pub(super) fn effect(&self, step: Step) -> Effect {
        let mover = self.mover();
        match step {
            Step::Annex(cell) => Effect::Cell { cell: cell as usize, from: None, to: mover },
            Step::Attack(seat) => Effect::Conquest { loser: seat as usize },
            Step::AttackCell(cell) => match self.land.owner(cell as usize) {
                Some(loser) if self.empire(loser).capital == cell => Effect::Conquest { loser },
                from => Effect::Cell { cell: cell as usize, from, to: mover },
            },
            Step::Give(partner, cell) => {
                Effect::Cell { cell: cell as usize, from: Some(mover), to: partner.into() }
            }
            Step::Pass => Effect::Nothing,
        }
    }

    /// The seat that a legal move would put out.
    #[inline(always)]
    pub(crate) fn loser(&self, step: Step) -> Option<usize> {
        if let Effect::Conquest { loser } = self.effect(step) { Some(loser) } else { None }
    }

    /// Makes a legal move.
    #[inline(always)]
    pub(crate) fn play(&mut self, cx: Context, step: Step) {
        // An annexation has an arm of its own, so that it is compiled without the test for an owner.
        match self.effect(step) {
            Effect::Cell { cell, from: None, to } => {
                self.hand_over(cx, cell, None, to);
                self.progress = self.progress_after(cx, false, None);
            }
            Effect::Cell { cell, from, to } => {
                self.hand_over(cx, cell, from, to);
                self.progress = self.progress_after(cx, false, None);
            }
            Effect::Conquest { loser } => {
                let progress = self.progress_after(cx, false, Some(loser));
                self.conquer(cx, loser);
                self.progress = progress;
            }
            Effect::Nothing => {
                let mover = self.mover();
                self.progress = self.progress_after(cx, true, None);
                self.empires[mover].last_pass_run = self.progress.pass_runs;
            }
        }
    }
}

impl Sequence {
    /// The turn, which is a place in the first round, that comes at `place` in a later round.
    #[inline(always)]
    pub(crate) fn turn_at(self, place: usize, round: usize, seats: usize) -> usize {
        match self {
            Self::Snake if round % 2 == 1 => seats - 1 - place,
            Self::Cycle | Self::Snake => place,
            Self::Rotate => (place + round) % seats,
        }
    }
}

/// Who moves next. A round gives each seat that is still in one turn.
impl<T: Territory> State<T> {
    /// A seat's place in a round, from 0, counting the seats that are out.
    #[inline(always)]
    pub(super) fn place_in_round(&self, cx: Context, seat: usize, round: u64) -> usize {
        let (turn, seats) = (usize::from(self.empire(seat).turn), self.seats());
        match cx.rules.sequence {
            Sequence::Snake if round % 2 == 1 => seats - 1 - turn,
            Sequence::Cycle | Sequence::Snake => turn,
            Sequence::Rotate => {
                let first = (round % seats as u64) as usize;
                if turn >= first { turn - first } else { turn + seats - first }
            }
        }
    }

    /// The seat that follows the mover, and whether its turn starts a new round. `loser` is a seat
    /// to count as out already.
    #[inline(always)]
    fn next_turn(&self, cx: Context, loser: Option<usize>) -> (usize, bool) {
        let (mover, round, sequence) = (self.mover(), self.progress.rounds, cx.rules.sequence);
        if sequence == Sequence::Cycle {
            let next = self.seat_after(mover, false, loser);
            return (next, self.empire(next).turn <= self.empire(mover).turn);
        }
        let is_backwards = sequence == Sequence::Snake && round % 2 == 1;
        let next = self.seat_after(mover, is_backwards, loser);
        let place = self.place_in_round(cx, next, round);
        let starts_round = place <= self.place_in_round(cx, mover, round);
        let next = match sequence {
            Sequence::Snake if starts_round => mover,
            // The first place of this round is the last of the next.
            Sequence::Rotate if place == 0 => self.seat_after(next, false, loser),
            _ => next,
        };
        (next, starts_round)
    }

    /// The next seat round the table that is in and is not `loser`.
    #[inline(always)]
    fn seat_after(&self, seat: usize, is_backwards: bool, loser: Option<usize>) -> usize {
        let after = |seat| {
            let empire = self.empire(seat);
            usize::from(if is_backwards { empire.previous } else { empire.next })
        };
        if loser == Some(after(seat)) { after(after(seat)) } else { after(seat) }
    }

    /// When a seat's next turn comes: its place in this round, or `seats` more than that in the next.
    pub(crate) fn next_turn_of(&self, cx: Context, seat: usize) -> usize {
        let round = self.progress.rounds;
        match self.place_in_round(cx, seat, round) {
            place if place >= self.place_in_round(cx, self.mover(), round) => place,
            _ => self.seats() + self.place_in_round(cx, seat, round + 1),
        }
    }

    /// The round, as far as the rest of the game depends on it.
    pub(crate) fn round_key(&self, cx: Context) -> u64 {
        match cx.rules.sequence {
            _ if cx.last_round != u64::MAX => self.progress.rounds,
            Sequence::Cycle => 0,
            Sequence::Snake => self.progress.rounds % 2,
            Sequence::Rotate => self.progress.rounds % self.seats() as u64,
        }
    }
}

/// When the game ends, and who wins.
impl<T: Territory> State<T> {
    /// The progress once the mover's turn is over. `loser` is a seat to count as out already.
    #[inline(always)]
    fn progress_after(&self, cx: Context, is_pass: bool, loser: Option<usize>) -> Progress {
        let (mover, mut progress) = (self.mover(), self.progress);
        let (next, starts_round) = self.next_turn(cx, loser);
        progress.rounds += u64::from(starts_round);
        progress.moves += 1;
        progress.mover = next as u16;
        progress.is_over = progress.rounds >= cx.last_round;
        if is_pass {
            // Only in the other sequences can a seat move twice before another has moved once.
            let is_repeat = cx.rules.sequence != Sequence::Cycle && self.has_passed(mover);
            progress.pass_runs = progress.pass_runs.wrapping_add((progress.passes == 0).into());
            progress.passes += u16::from(!is_repeat);
            progress.is_over |= progress.passes >= progress.seats_in;
        } else {
            progress.passes = 0;
        }
        if loser.is_some() {
            progress.seats_in -= 1;
            let other = self.seat_after(mover, false, loser);
            progress.is_over |= (progress.seats_in <= 2) & !cx.are_rivals(mover, other);
        }
        progress
    }

    /// Whether a seat has passed since the last other move.
    #[inline(always)]
    pub(crate) fn has_passed(&self, seat: usize) -> bool {
        self.progress.passes > 0 && self.empire(seat).last_pass_run == self.progress.pass_runs
    }

    /// Whether a legal move would end the game, found without making it.
    #[inline(always)]
    pub(crate) fn would_end(&self, cx: Context, step: Step) -> bool {
        self.progress_after(cx, step == Step::Pass, self.loser(step)).is_over
    }

    /// What decides the game for a side: the highest score wins. A side that is out has 0.
    #[inline(always)]
    pub(crate) fn final_score(&self, cx: Context, side: usize) -> u32 {
        cx.final_score(side, |seat| (self.empire(seat).cells, self.empire(seat).points))
    }

    /// The sides that win if the game is over.
    #[inline(always)]
    pub(crate) fn leaders(&self, cx: Context) -> impl Set {
        let holdings = move |seat| (self.empire(seat).cells, self.empire(seat).points);
        cx.shared.leaders(self.seats(), holdings)
    }
}
