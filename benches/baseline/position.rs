//! The default rules on `8x8`. Bit `8 * row + column` is a square, and seats count from 0.

pub const BOARD: u64 = 0xE7FF_FF7E_7EFF_FFE7;
pub const CAPITALS: [u64; 4] = [1, 1 << 7, 1 << 63, 1 << 56];
pub const KING: u8 = 19;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;
const ALL_POINTS: usize = 400;

/// What stays the same through a game.
pub struct Table {
    pub values: [u8; 64],
    /// Strength by points, in 54ths: the common denominator of two and three digits.
    ranks: [u8; ALL_POINTS + 1],
}

impl Table {
    pub fn new() -> Self {
        let ranks = std::array::from_fn(|points| {
            let digit_sum = points / 100 + points / 10 % 10 + points % 10;
            (digit_sum * if points < 100 { 3 } else { 2 }) as u8
        });
        Self { values: [0; 64], ranks }
    }
}

#[derive(Clone, Copy)]
pub enum Move {
    Annex(u8),
    Attack(u8),
    /// A seat and a cell.
    Give(u8, u8),
    Pass,
}

/// The legal moves as sets: of cells to annex, of seats to attack, of cells to give to each seat.
pub struct Moves {
    pub annex: u64,
    pub attack: u64,
    pub give: [u64; 4],
}

impl Moves {
    #[inline(always)]
    pub fn may_pass(&self) -> bool {
        self.annex | self.attack == 0
    }
}

#[derive(Clone, Copy)]
pub struct Position {
    /// Empty for a seat that is out.
    empires: [u64; 4],
    neutral: u64,
    points: [u16; 4],
    mover: u8,
    seats_in: u8,
    passes: u8,
}

impl Position {
    pub const START: Self = Self {
        empires: CAPITALS,
        neutral: BOARD ^ CAPITALS[0] ^ CAPITALS[1] ^ CAPITALS[2] ^ CAPITALS[3],
        points: [KING as u16; 4],
        mover: 0,
        seats_in: 4,
        passes: 0,
    };

    #[inline(always)]
    pub fn mover(&self) -> usize {
        usize::from(self.mover & 3)
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.seats_in == 1 || self.passes >= self.seats_in
    }

    #[inline(always)]
    pub fn moves(&self, table: &Table) -> Moves {
        let mover = self.mover();
        let own = self.empires[mover];
        let reach = neighbours(own);
        let mut moves = Moves { annex: reach & self.neutral, attack: 0, give: [0; 4] };
        let points = usize::from(self.points[mover]);
        let rank = table.ranks[points];
        for seat in 0..4 {
            if seat == mover || reach & self.empires[seat] == 0 {
                continue;
            }
            let their_points = usize::from(self.points[seat]);
            let their_rank = table.ranks[their_points];
            moves.attack |= u64::from(rank > their_rank) << seat;
            if self.seats_in >= 3 {
                for cell in bits(own & !CAPITALS[mover] & neighbours(self.empires[seat])) {
                    let value = usize::from(table.values[cell]);
                    let both_gain = (table.ranks[points - value] > rank)
                        & (table.ranks[their_points + value] > their_rank);
                    moves.give[seat] |= u64::from(both_gain) << cell;
                }
            }
        }
        moves
    }

    #[inline(always)]
    pub fn play(&mut self, chosen: Move, table: &Table) {
        let mover = self.mover();
        self.passes = if matches!(chosen, Move::Pass) { self.passes + 1 } else { 0 };
        match chosen {
            Move::Annex(cell) => {
                self.neutral ^= 1 << cell;
                self.empires[mover] |= 1 << cell;
                self.points[mover] += u16::from(table.values[usize::from(cell)]);
            }
            Move::Attack(seat) => {
                self.empires[mover] |= std::mem::take(&mut self.empires[usize::from(seat)]);
                self.points[mover] += std::mem::take(&mut self.points[usize::from(seat)]);
                self.seats_in -= 1;
            }
            Move::Give(seat, cell) => {
                let value = u16::from(table.values[usize::from(cell)]);
                self.empires[mover] ^= 1 << cell;
                self.empires[usize::from(seat)] |= 1 << cell;
                self.points[mover] -= value;
                self.points[usize::from(seat)] += value;
            }
            Move::Pass => {}
        }
        loop {
            self.mover = (self.mover + 1) & 3;
            if self.empires[self.mover()] != 0 {
                break;
            }
        }
    }

    /// The set of seats with the most cells.
    #[inline(always)]
    pub fn winners(&self) -> u64 {
        let cells = self.empires.map(u64::count_ones);
        let most = cells[0].max(cells[1]).max(cells[2]).max(cells[3]);
        let mut winners = 0;
        for (seat, count) in cells.into_iter().enumerate() {
            winners |= u64::from(count == most) << seat;
        }
        winners
    }

    /// Greedy's share, safety, cells and strength for `seat`, a byte each.
    #[inline(always)]
    pub fn score(&self, seat: usize, table: &Table) -> u32 {
        let winners = if self.is_over() { self.winners() } else { 0 };
        let share = if winners >> seat & 1 == 1 { 12 / winners.count_ones() } else { 0 };
        let rank = table.ranks[usize::from(self.points[seat])];
        let reach = neighbours(self.empires[seat]);
        let mut safe = true;
        for rival in 0..4 {
            let stronger = table.ranks[usize::from(self.points[rival])] > rank;
            safe &= !(stronger & (reach & self.empires[rival] != 0));
        }
        share << 24 | u32::from(safe) << 16 | self.empires[seat].count_ones() << 8 | u32::from(rank)
    }
}

#[inline(always)]
fn neighbours(set: u64) -> u64 {
    (set << 1 & !FIRST_COLUMN) | (set >> 1 & !LAST_COLUMN) | set << 8 | set >> 8
}

/// The members of a set, from the lowest.
#[inline(always)]
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
