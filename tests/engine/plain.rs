//! The rules and `greedy` once more, on plain arrays and as literally as they are written.
//!
//! Nothing is cached, and nothing comes from the engine but the names of moves and settings.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use digit_kings::rules::{Cards, Conquest, Contest, Passing, Sequence, Sides, Winner};
use digit_kings::strength::Measure;
use digit_kings::{Cell, Move, Rules, Seat};
use num_bigint::BigUint;

/// Squares are numbered in reading order, holes included, and seats from 0.
#[derive(Clone, Debug)]
pub struct Plain {
    pub rules: Rules,
    pub width: usize,
    /// `None` is a hole.
    pub values: Vec<Option<u16>>,
    pub owners: Vec<Option<usize>>,
    pub capitals: Vec<usize>,
    pub order: Vec<usize>,
    /// The mover's place in this round.
    turn: usize,
    /// The seats that have passed since the last other move.
    pub passed: BTreeSet<usize>,
    pub rounds: u64,
}

#[derive(Clone, Debug)]
pub struct Fraction(pub BigUint, pub BigUint);

impl Fraction {
    pub fn new(numerator: u64, denominator: u64) -> Self {
        Self(numerator.into(), denominator.into())
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        (&self.0 * &other.1).cmp(&(&other.0 * &self.1))
    }

    fn mean(all: impl ExactSizeIterator<Item = Self>) -> Self {
        let count = all.len();
        let add = |a: Self, b: Self| Self(&a.0 * &b.1 + &b.0 * &a.1, a.1 * b.1);
        let sum = all.fold(Self::new(0, 1), add);
        Self(sum.0, sum.1 * count)
    }
}

pub fn seat(index: usize) -> Seat {
    Seat::new(index + 1).unwrap()
}

impl Plain {
    pub fn new(
        rules: Rules,
        width: usize,
        values: Vec<Option<u16>>,
        capitals: Vec<usize>,
        order: Vec<usize>,
    ) -> Self {
        let owners = (0..values.len()).map(|at| capitals.iter().position(|&c| c == at)).collect();
        Self {
            rules,
            width,
            values,
            owners,
            capitals,
            order,
            turn: 0,
            passed: BTreeSet::new(),
            rounds: 0,
        }
    }

    pub fn cell(&self, square: usize) -> Cell {
        Cell::new(square / self.width, square % self.width)
    }

    fn square(&self, cell: Cell) -> usize {
        cell.row() * self.width + cell.column()
    }

    fn seats(&self) -> std::ops::Range<usize> {
        0..self.capitals.len()
    }

    pub fn empire(&self, seat: usize) -> impl Iterator<Item = usize> {
        (0..self.owners.len()).filter(move |&at| self.owners[at] == Some(seat))
    }

    pub fn neutral(&self) -> impl Iterator<Item = usize> {
        (0..self.owners.len()).filter(|&at| self.values[at].is_some() && self.owners[at].is_none())
    }

    pub fn points(&self, seat: usize) -> u64 {
        self.empire(seat).map(|at| u64::from(self.values[at].unwrap())).sum()
    }

    pub fn strength(&self, points: u64) -> Fraction {
        let base = u64::from(self.rules.base);
        let rests =
            std::iter::successors(Some(points), |rest| (*rest >= base).then(|| rest / base));
        let digits: Vec<u64> = rests.map(|rest| rest % base).collect();
        let (s, d, l) = (digits.iter().sum(), digits.len() as u64, digits[digits.len() - 1]);
        match &self.rules.strength {
            Measure::Actual => Fraction::new(s, (base - 1) * d.max(2)),
            Measure::Absolute => Fraction::new(s, 1),
            Measure::Leading if points == 0 => Fraction::new(0, 1),
            Measure::Leading => Fraction::new(s, l + (base - 1) * (d - 1)),
            own => own.of(points).map(|s| Fraction::new(s.numerator(), s.denominator())).unwrap(),
        }
    }

    /// `Greater` if the first beats the second.
    fn contest(&self, first: &Fraction, second: &Fraction) -> Ordering {
        let order = first.compare(second);
        if self.rules.contest == Contest::Weakness { order.reverse() } else { order }
    }

    fn beats(&self, points: u64, other: u64) -> bool {
        self.contest(&self.strength(points), &self.strength(other)).is_gt()
    }

    pub fn side(&self, seat: usize) -> usize {
        if self.rules.sides == Sides::Pairs { seat % 2 } else { seat }
    }

    pub fn is_in(&self, seat: usize) -> bool {
        self.owners[self.capitals[seat]] == Some(seat)
    }

    fn seats_in(&self) -> Vec<usize> {
        self.seats().filter(|&seat| self.is_in(seat)).collect()
    }

    pub fn touches(&self, square: usize, seat: usize) -> bool {
        let (row, column) = (square / self.width, square % self.width);
        let rows = row.saturating_sub(1)..=row + 1;
        let columns = column.saturating_sub(1)..=(column + 1).min(self.width - 1);
        rows.flat_map(|r| columns.clone().map(move |c| (r, c))).any(|(r, c)| {
            let steps = r.abs_diff(row) + c.abs_diff(column);
            (steps == 1 || (steps == 2 && self.rules.neighbours == 8))
                && self.owners.get(r * self.width + c) == Some(&Some(seat))
        })
    }

    /// Every seat, in the order of the present round.
    fn round(&self) -> Vec<usize> {
        let mut seats = self.order.clone();
        match self.rules.sequence {
            Sequence::Snake if self.rounds % 2 == 1 => seats.reverse(),
            Sequence::Rotate => seats.rotate_left(self.rounds as usize % self.order.len()),
            _ => {}
        }
        seats
    }

    pub fn may_attack(&self, seat: usize, other: usize) -> bool {
        self.side(seat) != self.side(other)
            && self.empire(other).any(|at| self.touches(at, seat))
            && match self.rules.equal_attacks {
                false => self.beats(self.points(seat), self.points(other)),
                true => !self.beats(self.points(other), self.points(seat)),
            }
    }

    pub fn is_over(&self) -> bool {
        let left = self.seats_in();
        let default = (self.rules.conquest == Conquest::Border).then_some(100);
        left.iter().all(|&seat| self.side(seat) == self.side(left[0]))
            || left.iter().all(|seat| self.passed.contains(seat))
            || self.rules.round_limit.or(default).is_some_and(|limit| self.rounds >= limit.into())
    }

    pub fn to_move(&self) -> Option<usize> {
        (!self.is_over()).then(|| self.round()[self.turn])
    }

    /// In the order of [`Move`].
    pub fn legal(&self) -> Vec<Move> {
        let Some(mover) = self.to_move() else { return Vec::new() };
        let near = |&at: &usize| self.touches(at, mover);
        let mut moves: Vec<Move> =
            self.neutral().filter(near).map(|at| Move::Annex(self.cell(at))).collect();
        for rival in self.seats().filter(|&other| self.may_attack(mover, other)) {
            if self.rules.conquest == Conquest::Whole {
                moves.push(Move::Attack(seat(rival)));
            } else {
                let cells = self.empire(rival).filter(near);
                moves.extend(cells.map(|at| Move::AttackCell(self.cell(at))));
            }
        }
        if moves.is_empty() || self.rules.pass == Passing::Free {
            moves.push(Move::Pass);
        }
        let left = self.seats_in();
        for &other in left.iter().filter(|_| self.rules.treaties && left.len() >= 3) {
            let is_allowed =
                self.rules.sides == Sides::Solo || self.side(other) == self.side(mover);
            let (mine, theirs) = (self.points(mover), self.points(other));
            for at in self.empire(mover).filter(|_| other != mover && is_allowed) {
                let value = u64::from(self.values[at].unwrap());
                if at != self.capitals[mover]
                    && self.touches(at, other)
                    && self.beats(mine - value, mine)
                    && self.beats(theirs + value, theirs)
                {
                    moves.push(Move::Give(seat(other), self.cell(at)));
                }
            }
        }
        moves.sort();
        moves
    }

    /// Plays a legal move.
    pub fn play(&mut self, chosen: Move) {
        let mover = self.round()[self.turn];
        let (squares, taker): (Vec<usize>, _) = match chosen {
            Move::Annex(cell) => (vec![self.square(cell)], mover),
            Move::Attack(rival) => (self.empire(rival.index()).collect(), mover),
            Move::AttackCell(cell) => {
                let at = self.square(cell);
                let rival = self.owners[at].unwrap();
                let falls = self.capitals[rival] == at;
                (if falls { self.empire(rival).collect() } else { vec![at] }, mover)
            }
            Move::Give(other, cell) => (vec![self.square(cell)], other.index()),
            _ => (Vec::new(), mover),
        };
        squares.into_iter().for_each(|at| self.owners[at] = Some(taker));
        match chosen {
            Move::Pass => _ = self.passed.insert(mover),
            _ => self.passed.clear(),
        }
        loop {
            self.turn = (self.turn + 1) % self.order.len();
            self.rounds += u64::from(self.turn == 0);
            if self.is_in(self.round()[self.turn]) {
                break;
            }
        }
    }

    fn side_cells(&self, side: usize) -> usize {
        self.owners.iter().flatten().filter(|&&owner| self.side(owner) == side).count()
    }

    /// `Greater` if the first side wins against the second. Both are still in.
    fn compare_sides(&self, first: usize, second: usize) -> Ordering {
        let points = |side| {
            let seats = self.seats_in().into_iter().filter(move |&seat| self.side(seat) == side);
            seats.map(|seat| self.points(seat))
        };
        let best = |side| points(side).map(|p| self.strength(p)).max_by(|a, b| self.contest(a, b));
        match self.rules.winner {
            Winner::Points => points(first).sum::<u64>().cmp(&points(second).sum()),
            Winner::Strength => self.contest(&best(first).unwrap(), &best(second).unwrap()),
            _ => self.side_cells(first).cmp(&self.side_cells(second)),
        }
    }

    /// The sides that no other wins against, once the game is over.
    pub fn winners(&self) -> Vec<usize> {
        let sides = || self.seats().filter(|&side| self.side_cells(side) > 0);
        let wins = |&side: &usize| sides().all(|other| self.compare_sides(side, other).is_ge());
        if self.is_over() { sides().filter(wins).collect() } else { Vec::new() }
    }

    /// Share, safety, cells and strength.
    fn criteria(&self, mover: usize) -> [Fraction; 4] {
        let (winners, side) = (self.winners(), self.side(mover));
        let is_safe = !self.seats().any(|other| self.may_attack(other, mover));
        [
            Fraction::new(winners.contains(&side).into(), winners.len().max(1) as u64),
            Fraction::new(is_safe.into(), 1),
            Fraction::new(self.side_cells(side) as u64, 1),
            self.strength(self.points(mover)),
        ]
    }

    /// The criteria after a move; for a face-down card, their means over all that it could be.
    fn expected_criteria(&self, chosen: Move) -> [Fraction; 4] {
        let after = |swap: Option<(usize, usize)>| {
            let mut game = self.clone();
            swap.into_iter().for_each(|(at, other)| game.values.swap(at, other));
            game.play(chosen);
            game.criteria(self.round()[self.turn])
        };
        let (Move::Annex(cell), Cards::Hidden) = (chosen, self.rules.cards) else {
            return after(None);
        };
        let all: Vec<_> = self.neutral().map(|at| after(Some((self.square(cell), at)))).collect();
        [0, 1, 2, 3]
            .map(|criterion| Fraction::mean(all.iter().map(|criteria| criteria[criterion].clone())))
    }

    /// All the moves that tie for best.
    pub fn greedy(&self) -> Vec<Move> {
        let compare = |a: &[Fraction; 4], b: &[Fraction; 4]| {
            let first = (0..3)
                .map(|criterion| a[criterion].compare(&b[criterion]))
                .find(|order| order.is_ne());
            first.unwrap_or_else(|| self.contest(&a[3], &b[3]))
        };
        let rated: Vec<_> =
            self.legal().into_iter().map(|m| (m, self.expected_criteria(m))).collect();
        let Some(best) = rated.iter().map(|(_, criteria)| criteria).max_by(|a, b| compare(a, b))
        else {
            return Vec::new();
        };
        rated.iter().filter(|(_, criteria)| compare(criteria, best).is_eq()).map(|r| r.0).collect()
    }
}
