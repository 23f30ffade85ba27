//! The store for any board: an owner for each cell, and ordered borders for each seat.
//!
//! A move costs what the mover's border does, whatever the area. A set of cells for each seat
//! would make memory grow with the square of the area.

use super::borders::{Borders, Contact};
use super::{Context, Empire, Seat, Set, State, Step, Territory};
use crate::rng::Rng;

const NEUTRAL: u16 = u16::MAX;

#[derive(Debug, Default)]
pub(crate) struct Large {
    squares: Vec<Square>,
    /// By seat, the seat that owns the cells with its label now.
    heirs: Vec<u16>,
    /// By seat, the next in a ring of the labels that have one heir.
    rings: Vec<u16>,
    /// By seat.
    borders: Vec<Borders>,
    /// By value, the number of neutral cells.
    unseen: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Square {
    value: u16,
    /// The seat that last took this cell by itself. A conquest changes heirs, not cells.
    label: u16,
}

impl Clone for Large {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.squares.clone_from(&source.squares);
        self.heirs.clone_from(&source.heirs);
        self.rings.clone_from(&source.rings);
        self.borders.clone_from(&source.borders);
        self.unseen.clone_from(&source.unseen);
    }
}

impl Large {
    #[inline(always)]
    fn contact(&self, cell: usize, other: usize) -> Contact {
        Contact::new(other, cell, self.squares[cell].value)
    }

    /// Takes `cell`, which already has its new label, out of the borders of `former`.
    fn detach(&mut self, cx: Context<'_>, cell: usize, former: usize) {
        for near in cx.board.near(cell).iter().map(|&near| near as usize) {
            let still_touches = self.touches(cx, near, former);
            match self.owner(near) {
                None if !still_touches => self.borders[former].frontier.remove(near as u32),
                Some(other) if other != former => {
                    let (own, theirs) = (self.contact(cell, other), self.contact(near, former));
                    self.borders[former].contacts.remove(own);
                    if !still_touches {
                        self.borders[other].contacts.remove(theirs);
                    }
                }
                _ => {}
            }
        }
    }
}

#[inline(always)]
fn both_gain(cx: Context<'_>, gift: Contact, giver: &Empire, taker: &Empire) -> bool {
    let ranks = &cx.shared.ranks;
    (ranks.of(giver.points - gift.value()) > giver.rank)
        & (ranks.of(taker.points + gift.value()) > taker.rank)
        & (gift.cell() != giver.capital as usize)
}

impl Territory for Large {
    type Empires = Vec<Empire>;
    type Cells = std::vec::IntoIter<usize>;
    type Order = Vec<Seat>;

    fn restart(&mut self, cx: Context<'_>, values: &[u16], capitals: &[u32]) {
        self.squares.clear();
        self.squares.extend(values.iter().map(|&value| Square { value, label: NEUTRAL }));
        self.heirs.clear();
        self.heirs.extend(0..capitals.len() as u16);
        self.rings.clone_from(&self.heirs);
        self.borders.resize_with(capitals.len(), Borders::default);
        self.borders.iter_mut().for_each(Borders::clear);
        self.unseen.clear();
        self.unseen.resize(values.iter().max().map_or(0, |&most| usize::from(most) + 1), 0);
        values.iter().for_each(|&value| self.unseen[usize::from(value)] += 1);
        for (seat, &capital) in capitals.iter().enumerate() {
            self.transfer(cx, capital as usize, None, seat);
        }
    }

    #[inline(always)]
    fn value(&self, cell: usize) -> u32 {
        self.squares[cell].value.into()
    }

    #[inline(always)]
    fn revalue(&mut self, cell: usize, value: u32) {
        self.squares[cell].value = value as u16;
    }

    #[inline(always)]
    fn owner(&self, cell: usize) -> Option<usize> {
        self.heirs.get(usize::from(self.squares[cell].label)).map(|&heir| heir.into())
    }

    fn neutral(&self) -> impl Set {
        (0..self.squares.len()).filter(|&cell| self.squares[cell].label == NEUTRAL)
    }

    fn unseen(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        (0..).zip(self.unseen.iter().copied()).filter(|&(_, cells)| cells > 0)
    }

    #[inline(always)]
    fn frontier(&self, _: Context<'_>, seat: usize) -> impl Set {
        self.borders[seat].frontier()
    }

    #[inline(always)]
    fn highest(
        &self,
        cx: Context<'_>,
        seat: usize,
        score: impl Fn(usize) -> u32,
    ) -> (Self::Cells, u32) {
        let top = self.frontier(cx, seat).map(&score).max().unwrap_or(0);
        let best: Vec<usize> = self.frontier(cx, seat).filter(|&cell| score(cell) == top).collect();
        (best.into_iter(), top)
    }

    #[inline(always)]
    fn beyond(
        &self,
        cx: Context<'_>,
        cells: Self::Cells,
        test: impl Fn(usize) -> bool + Clone,
    ) -> impl Set {
        cells.filter(move |&cell| !self.around(cx, cell).any(&test))
    }

    #[inline(always)]
    fn bordering(&self, seat: usize, test: impl Fn(usize) -> bool + Clone) -> impl Set {
        self.borders[seat].others().filter(move |&other| test(other))
    }

    #[inline(always)]
    fn around(&self, cx: Context<'_>, cell: usize) -> impl Set {
        cx.shared.board.near(cell).iter().filter_map(|&near| self.owner(near as usize))
    }

    #[inline(always)]
    fn facing(&self, seat: usize, other: usize) -> impl Set {
        self.borders[seat].with(other).iter().map(|contact| contact.cell())
    }

    fn exposed(&self, _: Context<'_>, seat: usize, others: impl Set) -> impl Set {
        let mut cells: Vec<usize> = others.flat_map(|other| self.facing(other, seat)).collect();
        cells.sort_unstable();
        cells.into_iter()
    }

    #[inline(always)]
    fn profitable(
        &self,
        cx: Context<'_>,
        (giver, own): (usize, Empire),
        (taker, theirs): (usize, Empire),
    ) -> impl Set {
        let contacts = self.borders[giver].with(taker).iter();
        contacts.filter(move |&&gift| both_gain(cx, gift, &own, &theirs)).map(|gift| gift.cell())
    }

    fn transfer(&mut self, cx: Context<'_>, cell: usize, owner: Option<usize>, seat: usize) {
        self.squares[cell].label = seat as u16;
        match owner {
            Some(former) => self.detach(cx, cell, former),
            None => {
                self.unseen[usize::from(self.squares[cell].value)] -= 1;
                self.borders[seat].frontier.remove(cell as u32);
            }
        }
        let mut last = seat;
        for near in cx.board.near(cell).iter().map(|&near| near as usize) {
            let Some(other) = self.owner(near) else {
                self.borders[seat].frontier.insert(near as u32);
                continue;
            };
            if other == seat {
                continue;
            }
            let (own, theirs) = (self.contact(cell, other), self.contact(near, seat));
            self.borders[other].contacts.insert(theirs);
            // Neighbours often share an owner, and once is enough.
            if std::mem::replace(&mut last, other) != other {
                self.borders[seat].contacts.insert(own);
                if owner.is_none() {
                    self.borders[other].frontier.remove(cell as u32);
                }
            }
        }
    }

    fn absorb(&mut self, winner: usize, loser: usize) {
        let mut lost = std::mem::take(&mut self.borders[loser]);
        for other in lost.others().filter(|&other| other != winner) {
            self.borders[other].rename(loser, winner);
        }
        self.borders[winner].join(winner, &lost, loser);
        // Its room is kept for the next deal.
        lost.clear();
        self.borders[loser] = lost;
        let mut label = loser;
        while usize::from(self.heirs[label]) == loser {
            self.heirs[label] = winner as u16;
            label = self.rings[label].into();
        }
        self.rings.swap(winner, loser);
    }

    /// Counts attacks and treaties in one pass over the border, and finds only annexations.
    #[inline(always)]
    fn coast(state: &mut State<Self>, cx: Context<'_>, play_key: u64) -> Option<Step> {
        let (own, borders) = (state.empire(state.mover()), &state.land.borders[state.mover()]);
        let mut moves = borders.frontier().count();
        if !cx.rules.is_plain() || moves == 0 {
            return None;
        }
        let (may_give, mut last) = (state.allows_treaties(cx), usize::MAX);
        for &contact in borders.contacts() {
            let theirs = state.empire(contact.other());
            moves += usize::from((contact.other() != last) & (own.rank > theirs.rank));
            moves += usize::from(may_give & both_gain(cx, contact, own, theirs));
            last = contact.other();
        }
        let index = Rng::for_move(play_key, state.progress.moves).below(moves);
        borders.frontier().nth(index).map(|cell| Step::Annex(cell as u32))
    }
}
