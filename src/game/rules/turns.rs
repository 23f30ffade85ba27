//! Who moves next. A round gives each seat that is still in one turn. All of it is assumed.

use crate::game::{Context, State, Territory};
use crate::rules::Sequence;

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

impl<T: Territory> State<T> {
    /// A seat's place in a round, from 0, counting the seats that are out.
    #[inline(always)]
    pub(in crate::game) fn place_in_round(&self, cx: Context, seat: usize, round: u64) -> usize {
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
    pub(super) fn next_turn(&self, cx: Context, loser: Option<usize>) -> (usize, bool) {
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
    pub(super) fn seat_after(
        &self,
        seat: usize,
        is_backwards: bool,
        loser: Option<usize>,
    ) -> usize {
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
