//! What the network sees of a position and of a move.
//!
//! Every feature is a category, such as "the mover's best annexation has level 12", and selects one
//! row of weights. Seats are described in the order of their next turns. No feature depends on a
//! cell's number, a seat's number or a face-down card, so the network prefers no direction. It sees
//! strengths only as percentiles, so one network serves every formula, base and contest.
//!
//! Any change here changes the moves of `expert`, and so needs a new version and new weights.

mod moves;
mod position;
#[cfg(test)]
mod tests;

pub(crate) use self::moves::{MOVE_ROWS, MoveRows};
pub(crate) use self::position::{POSITION_ROWS, ROWS_BEFORE_PAIRS, STAGE_ROWS};
use crate::agents::local_game::{LocalGame, SEATS};
use crate::game::{Context, Large, Set, Small, Step, Territory, Window};
use crate::grid::Bits;
use crate::rules::Cards;

/// The rows that a position selects.
pub(crate) type PositionRows = Rows<72>;

/// A list of up to `N` rows, written one feature at a time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rows<const N: usize> {
    rows: [u16; N],
    len: usize,
    /// The first row of the next feature.
    next: usize,
}

impl<const N: usize> Rows<N> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { rows: [0; N], len: 0, next: 0 }
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[u16] {
        &self.rows[..self.len]
    }

    /// Adds a feature that has `categories` rows.
    #[inline(always)]
    fn put(&mut self, category: impl Into<usize>, categories: usize) {
        let category = category.into();
        debug_assert!(category < categories);
        self.rows[self.len] = (self.next + category) as u16;
        self.len += 1;
        self.next += categories;
    }

    /// Adds a feature that may be absent.
    #[inline(always)]
    fn put_some(&mut self, category: Option<usize>, categories: usize) {
        match category {
            Some(category) => self.put(category, categories),
            None => self.next += categories,
        }
    }
}

/// What the features of the moves need from those of their position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    /// The seats in the order of their next turns. Only the first `count` matter.
    pub(crate) seats: [u16; SEATS],
    pub(crate) count: u8,
    /// Each seat's rank after its best annexation.
    best: [u32; SEATS],
    /// Masks, by place in `seats`: those that border the mover, and that share frontier with it.
    bordering: u8,
    near: u8,
}

/// Turns the positions and moves of one search into rows.
#[derive(Clone, Copy)]
pub(crate) struct Encoder<'a> {
    pub(crate) cx: Context<'a>,
    pub(crate) totals: &'a Totals,
    pub(crate) local: LocalGame,
}

impl Encoder<'_> {
    #[inline(always)]
    pub(crate) fn is_hidden(&self) -> bool {
        self.cx.rules.cards == Cards::Hidden
    }

    /// The face-down cell that a move turns up, if it does.
    #[inline(always)]
    pub(crate) fn turned_up(&self, step: Step) -> Option<usize> {
        match step {
            Step::Annex(cell) if self.is_hidden() => Some(cell as usize),
            _ => None,
        }
    }
}

/// 0, 1 or 2 as `a` is below, equal to or above `b`.
#[inline(always)]
fn compare(a: u32, b: u32) -> usize {
    usize::from(a >= b) + usize::from(a > b)
}

/// A bit for each place that passes a test.
#[inline(always)]
fn mask(test: impl Fn(usize) -> bool) -> u8 {
    u8::from(test(0)) | u8::from(test(1)) << 1 | u8::from(test(2)) << 2 | u8::from(test(3)) << 3
}

/// Cells of a frontier that the features of a position do not tell apart.
pub(crate) struct FrontierGroup {
    value: u32,
    /// The mask of the places whose seats they touch.
    touched: u8,
    cells: usize,
}

/// Questions about the neutral cells between empires. Bitboards answer them without a loop.
pub(crate) trait Geometry: Territory {
    /// The cells of `seat`'s frontier, and which of `seats` they touch.
    #[inline(always)]
    fn frontier_groups(
        &self,
        cx: Context,
        seat: usize,
        seats: &[usize; SEATS],
    ) -> impl Iterator<Item = FrontierGroup> {
        self.frontier(cx, seat).map(move |cell| FrontierGroup {
            value: self.value(cell),
            touched: mask(|place| self.touches(cx, cell, seats[place])),
            cells: 1,
        })
    }

    /// The values on `seat`'s frontier, leaving out one cell. A value may or may not repeat.
    fn frontier_values(
        &self,
        cx: Context,
        seat: usize,
        except: Option<usize>,
    ) -> impl Iterator<Item = u32> {
        self.frontier(cx, seat).filter(move |&at| Some(at) != except).map(|at| self.value(at))
    }

    /// The cells that would join `seat`'s frontier if it took `cell`.
    fn opened(&self, cx: Context, cell: usize, seat: usize) -> impl Set {
        neutral_neighbours(self, cx, cell).filter(move |&near| !self.touches(cx, near, seat))
    }

    /// Whether `cell` neighbours `seat`'s frontier.
    fn approaches(&self, cx: Context, cell: usize, seat: usize) -> bool {
        neutral_neighbours(self, cx, cell).any(|near| self.touches(cx, near, seat))
    }

    /// Whether a cell of one seat's frontier neighbours the other's frontier.
    fn frontiers_touch(&self, cx: Context, seat: usize, other: usize) -> bool {
        self.frontier(cx, seat).any(|cell| self.approaches(cx, cell, other))
    }
}

fn neutral_neighbours(land: &impl Territory, cx: Context, cell: usize) -> impl Set {
    let neighbours = cx.shared.board.near(cell).iter().map(|&near| near as usize);
    neighbours.filter(|&near| land.owner(near).is_none())
}

impl Geometry for Large {}

impl Geometry for Window<'_> {
    #[inline(always)]
    fn frontier_groups(
        &self,
        _: Context,
        seat: usize,
        seats: &[usize; SEATS],
    ) -> impl Iterator<Item = FrontierGroup> {
        let marks = seats.map(|seat| self.mark_of(seat));
        self.groups(seat).iter().map(move |group| FrontierGroup {
            value: group.value.into(),
            touched: mask(|place| u32::from(group.marks) & marks[place] != 0),
            cells: group.cells as usize,
        })
    }

    #[inline(always)]
    fn frontier_values(
        &self,
        _: Context,
        seat: usize,
        except: Option<usize>,
    ) -> impl Iterator<Item = u32> {
        let alone = except.map(|cell| (self.value(cell) as u16, self.marks(cell) as u16, 1));
        let groups = self.groups(seat).iter();
        groups
            .filter(move |at| Some((at.value, at.marks, at.cells)) != alone)
            .map(|at| at.value.into())
    }

    #[inline(always)]
    fn opened(&self, cx: Context, cell: usize, seat: usize) -> impl Set {
        let mark = self.mark_of(seat);
        neutral_neighbours(self, cx, cell).filter(move |&near| self.marks(near) & mark == 0)
    }

    #[inline(always)]
    fn approaches(&self, cx: Context, cell: usize, seat: usize) -> bool {
        let around = cx.board.near(cell).iter().map(|&near| self.marks(near as usize));
        around.fold(0, |all, marks| all | marks) & self.mark_of(seat) != 0
    }
}

impl Geometry for Small {
    #[inline(always)]
    fn frontier_values(
        &self,
        _: Context,
        seat: usize,
        except: Option<usize>,
    ) -> impl Iterator<Item = u32> {
        let cells = self.reach[seat] & self.neutral & !except.map_or(0, |cell| 1 << cell);
        Bits::of(cells).map(|cell| self.value(cell))
    }

    #[inline(always)]
    fn opened(&self, cx: Context, cell: usize, seat: usize) -> impl Set {
        Bits::of(cx.masks.near[cell] & self.neutral & !self.reach[seat])
    }

    #[inline(always)]
    fn approaches(&self, cx: Context, cell: usize, seat: usize) -> bool {
        cx.masks.near[cell] & self.neutral & self.reach[seat] != 0
    }

    #[inline(always)]
    fn frontiers_touch(&self, cx: Context, seat: usize, other: usize) -> bool {
        cx.masks.around(self.reach[seat] & self.neutral) & self.reach[other] & self.neutral != 0
    }
}

/// The number of values of [`Total::level`], [`Total::prospect`] and [`Total::to_peak`].
const LEVELS: usize = 16;
const PROSPECTS: usize = 36;
const PEAK_WINDOW: usize = 40;

/// Percentiles are taken among the totals below this, where most of a game of cards is played.
const USUAL_TOTALS: usize = 250;

/// What the network knows about a total of points.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub(crate) struct Total {
    /// The engine's exact rank of the strength.
    pub(crate) rank: u32,
    /// Its percentile among the usual totals, in 256ths. Ties count half.
    percentile: u8,
    /// The percentile in coarse steps, which are finer at the top.
    level: u8,
    /// The mean percentiles of the next 10 totals and of the 20 after them, in six steps each.
    prospect: u8,
    /// The points that it lacks to the strongest total within reach, such as 7 from 92 to 99.
    to_peak: u8,
}

/// A [`Total`] for each number of points, from 0.
#[derive(Debug, Default)]
pub(crate) struct Totals(Vec<Total>);

impl Totals {
    pub(crate) fn new(ranks: &[u32]) -> Self {
        let mut usual = ranks[..ranks.len().min(USUAL_TOTALS)].to_vec();
        usual.sort_unstable();
        let percentile = |&rank: &u32| {
            let below = usual.partition_point(|&other| other < rank);
            let up_to = usual.partition_point(|&other| other <= rank);
            ((below + up_to) * 128 / usual.len()).min(255)
        };
        let percentiles: Vec<usize> = ranks.iter().map(percentile).collect();
        let mean_in_sixths = |from: usize, count: usize| {
            let totals = (from..from + count).map(|points| points.min(ranks.len() - 1));
            totals.map(|points| percentiles[points]).sum::<usize>() * 6 / (256 * count)
        };
        let total = |(points, &percentile): (usize, &usize)| {
            let within_reach = ranks[points..].iter().take(PEAK_WINDOW).enumerate();
            let peak = within_reach.min_by_key(|&(_, &rank)| !rank).unwrap_or((0, &0));
            Total {
                rank: ranks[points],
                percentile: percentile as u8,
                level: ((percentile * percentile / 256 + percentile) * LEVELS / 512) as u8,
                prospect: (6 * mean_in_sixths(points + 1, 10) + mean_in_sixths(points + 11, 20))
                    as u8,
                to_peak: peak.0 as u8,
            }
        };
        Self(percentiles.iter().enumerate().map(total).collect())
    }

    /// Whether this is the table of these ranks.
    pub(crate) fn is_of(&self, ranks: &[u32]) -> bool {
        self.0.iter().map(|total| &total.rank).eq(ranks)
    }

    /// Features look ahead to totals that may not exist. Those count as the highest that does.
    #[inline(always)]
    pub(crate) fn of(&self, points: u32) -> Total {
        self.0[(points as usize).min(self.0.len() - 1)]
    }
}
