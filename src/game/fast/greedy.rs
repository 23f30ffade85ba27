//! The greedy policy's shortcuts. Its plain form is in `game/greedy.rs`.
//!
//! On bitboards they serve every setting. The mover is safe if none of its cells lies in the reach
//! of a rival that is strong enough to attack it, so one set of cells answers that for all the
//! moves that lead to the same rank. On a large board they find the usual move, an annexation.

use super::move_sets::{BestMoves, MoveSets, Picked, best_cells, greedy_score, only_if};
use crate::game::{Context, Large, Progress, Small, State, Step, Territory};
use crate::grid::Bits;
use crate::rng::scale;
use crate::rules::{Cards, Conquest};

/// A position, and what greedy's scores have in common there.
struct Scorer<'a> {
    cx: Context<'a>,
    state: &'a State<Small>,
    mover: usize,
    own: u64,
    points: u32,
    /// By seat, the lowest rank that it may not attack; 0 unless it is a rival.
    safe_ranks: [u32; 4],
    /// The safety of a move that is sure to be safe: 1, or the number of face-down cards.
    safe: u32,
}

impl State<Small> {
    /// The move that `word` picks. `None` where shares or mean strengths must be compared.
    #[inline(always)]
    pub(super) fn greedy_on_bitboards(&self, cx: Context, word: u64) -> Option<Step> {
        let Progress { rounds, passes, seats_in, .. } = self.progress;
        if rounds + 1 >= cx.last_round || (passes + 1 >= seats_in && self.may_pass(cx)) {
            return None;
        }
        let (scorer, is_hidden) = (Scorer::new(cx, self), cx.rules.cards == Cards::Hidden);
        let (annex, score) =
            if is_hidden { scorer.face_down_annexations() } else { scorer.open_annexations() };
        let targets = scorer.targets();
        // A treaty or a pass gains no cell, so it cannot beat a safe move that does.
        let safe_gain = greedy_score(scorer.safe, scorer.own.count_ones() + 1, 0);
        if targets == 0 && score >= safe_gain {
            let (index, _) = scale(word, annex.count_ones() as usize);
            return Some(Step::Annex(cx.cpu.nth_bit(annex, index as u32)));
        }

        let mut best = BestMoves { score, moves: MoveSets { annex, ..MoveSets::default() } };
        let is_whole = cx.rules.conquest == Conquest::Whole;
        for seat in Bits::of(targets) {
            let (seat, capital) = (seat % 4, self.empire(seat % 4).capital);
            let (conquest, member) = match is_whole {
                true => (Step::Attack(seat as u32), 1 << seat),
                false => (Step::AttackCell(capital), 1 << capital),
            };
            let can_conquer = is_whole || self.land.touches(cx, capital as usize, scorer.mover);
            if can_conquer && self.would_end(cx, conquest) {
                return Some(conquest);
            } else if can_conquer {
                best.offer(scorer.conquest(seat), |moves| moves.attack |= member);
            }
            if !is_whole {
                scorer.border_attacks(seat, &mut best);
            }
        }
        // An attack that ties with an annexation but for strength is compared with a mean.
        if is_hidden && annex != 0 && best.moves.attack != 0 && best.score >> 16 == score >> 16 {
            return None;
        }
        if best.score < safe_gain {
            scorer.treaties_and_pass(&mut best);
        }
        Some(match best.moves.pick(cx.cpu, word) {
            Picked::Annex(cell) => Step::Annex(cell as u32),
            Picked::Attack(seat) if is_whole => Step::Attack(seat as u32),
            Picked::Attack(cell) => Step::AttackCell(cell as u32),
            Picked::Give { seat, cell } => Step::Give(seat as u16, cell as u32),
            Picked::Pass => Step::Pass,
        })
    }
}

impl<'a> Scorer<'a> {
    #[inline(always)]
    fn new(cx: Context<'a>, state: &'a State<Small>) -> Self {
        let mover = state.mover() % 4;
        let safe_rank =
            |seat| cx.safe_rank(state.empire(seat).rank) * u32::from(cx.are_rivals(seat, mover));
        let safe = match cx.rules.cards {
            Cards::Open => 1,
            Cards::Hidden => state.land.neutral.count_ones().max(1),
        };
        let (own, points) = (state.land.cells[mover], state.empire(mover).points);
        let safe_ranks = [safe_rank(0), safe_rank(1), safe_rank(2), safe_rank(3)];
        Self { cx, state, mover, own, points, safe_ranks, safe }
    }

    #[inline(always)]
    fn frontier(&self) -> u64 {
        self.state.land.reach[self.mover] & self.state.land.neutral
    }

    /// The seats that the mover may attack.
    #[inline(always)]
    fn targets(&self) -> u64 {
        self.state.attackable_seats(self.cx).fold(0, |seats, seat| seats | 1 << seat)
    }

    /// The cells in the reach of the seats that pass `test`.
    #[inline(always)]
    fn reach_of(&self, test: impl Fn(usize) -> bool) -> u64 {
        let reach = |seat| only_if(test(seat), self.state.land.reach[seat]);
        reach(0) | reach(1) | reach(2) | reach(3)
    }

    /// The cells where a rival other than `except` could attack a mover of this rank.
    #[inline(always)]
    fn danger(&self, rank: u32, except: usize) -> u64 {
        self.reach_of(|seat| (rank < self.safe_ranks[seat]) & (seat != except))
    }

    /// The lowest rank with which `cells` are safe from every rival other than `except`.
    #[inline(always)]
    fn threat(&self, cells: u64, except: usize) -> u32 {
        let reaches = |seat: usize| (self.state.land.reach[seat] & cells != 0) & (seat != except);
        let rank = |seat| u32::from(reaches(seat)) * self.safe_ranks[seat];
        rank(0).max(rank(1)).max(rank(2)).max(rank(3))
    }

    /// The best cells to annex, and their score, which is 0 if there are none.
    #[inline(always)]
    fn open_annexations(&self) -> (u64, u32) {
        let rank_after = |cell| self.cx.ranks.of(self.points + self.state.land.value(cell));
        let (mut left, cells_after) = (self.frontier(), self.own.count_ones() + 1);
        let mut unsafe_best = (0, 0);
        // A weaker mover is in danger on the same cells and more, so those need no second look.
        while left != 0 {
            let (cells, rank) = best_cells(left, rank_after);
            let danger = self.danger(rank, usize::MAX);
            left = only_if(self.own & danger == 0, left & !danger);
            if cells & left != 0 {
                return (cells & left, greedy_score(1, cells_after, rank));
            } else if unsafe_best.0 == 0 {
                unsafe_best = (cells, greedy_score(0, cells_after, rank));
            }
        }
        unsafe_best
    }

    /// As [`Self::open_annexations`]. All have the same mean strength, so they differ only in how
    /// many of the unseen cards would leave the mover safe from the rivals that it then borders.
    #[inline(always)]
    fn face_down_annexations(&self) -> (u64, u32) {
        let (land, frontier) = (&self.state.land, self.frontier());
        if frontier == 0 {
            return (0, 0);
        }
        let (mut safe_cards, mut safety) = ([self.safe; 4], self.safe);
        for seat in (0..4).filter(|&seat| self.safe_ranks[seat] > 0) {
            if land.reach[seat] & (self.own | frontier) != 0 {
                let (ranks, least) =
                    (self.cx.ranks.starting_at(self.points), self.safe_ranks[seat]);
                let cards = self.cx.cpu.with_ranks(land.neutral, &land.values, ranks, least);
                safe_cards[seat] = cards.count_ones();
                if land.reach[seat] & self.own != 0 {
                    safety = safety.min(safe_cards[seat]);
                }
            }
        }
        loop {
            let cells = frontier & !self.reach_of(|seat| safe_cards[seat] < safety);
            if cells != 0 {
                return (cells, greedy_score(safety, self.own.count_ones() + 1, 0));
            }
            safety = safe_cards.into_iter().filter(|&cards| cards < safety).max().unwrap_or(0);
        }
    }

    #[inline(always)]
    fn conquest(&self, loser: usize) -> u32 {
        let rank = self.cx.ranks.of(self.points + self.state.empire(loser).points);
        let cells = self.own | self.state.land.cells[loser];
        self.score(cells & self.danger(rank, loser) == 0, cells.count_ones(), rank)
    }

    /// Offers the cells that a border conquest can take from `seat`, other than its capital.
    #[inline(always)]
    fn border_attacks(&self, seat: usize, best: &mut BestMoves) {
        let (cx, land, defender) = (self.cx, &self.state.land, self.state.empire(seat));
        let (theirs, reach) = (land.cells[seat], land.reach[self.mover]);
        let (ranks, count) = (cx.ranks.starting_at(self.points), self.own.count_ones() + 1);
        let score = |cell: usize, threat: u32| {
            let value = land.value(cell) % 64;
            let still_borders = (reach | cx.masks.near[cell]) & (theirs ^ 1 << cell) != 0;
            let safe_rank = cx.safe_rank(cx.ranks.of(defender.points - value));
            let rank = ranks[value as usize];
            self.score(rank >= threat.max(u32::from(still_borders) * safe_rank), count, rank)
        };
        // Few cells bring the mover a stronger third rival than it has already.
        let (cells, threat) =
            (theirs & reach & !(1 << defender.capital), self.threat(self.own, seat));
        let exposed = cells & self.danger(threat, seat);
        let (tied, top) = best_cells(
            cells ^ exposed,
            #[inline(always)]
            |cell| score(cell, threat),
        );
        best.offer(top, |moves| moves.attack |= tied);
        for cell in Bits::of(exposed) {
            best.offer(score(cell, self.threat(1 << cell, seat)), |moves| {
                moves.attack |= 1 << cell
            });
        }
    }

    #[inline(always)]
    fn treaties_and_pass(&self, best: &mut BestMoves) {
        let (cx, state, land) = (self.cx, self.state, &self.state.land);
        for seat in state.treaty_partners(cx) {
            let is_rival = cx.are_rivals(seat, self.mover);
            for cell in state.treaty_cells(cx, seat) {
                let (cells, value) = (self.own ^ 1 << cell, land.value(cell));
                let rank = cx.ranks.of(self.points - value);
                let theirs = cx.ranks.of(state.empire(seat).points + value);
                let reach = land.reach[seat] | cx.masks.near[cell];
                let danger = self.danger(rank, seat)
                    | only_if(is_rival & cx.may_attack(theirs, rank), reach);
                // A cell that goes to a partner stays with the side.
                let kept = self.own.count_ones() - u32::from(is_rival);
                let score = self.score(cells & danger == 0, kept, rank);
                best.offer(score, |moves| moves.give[seat] |= 1 << cell);
            }
        }
        if state.may_pass(cx) {
            let rank = state.empire(self.mover).rank;
            let is_safe = self.own & self.danger(rank, usize::MAX) == 0;
            best.offer(self.score(is_safe, self.own.count_ones(), rank), |moves| moves.pass = true);
        }
    }

    #[inline(always)]
    fn score(&self, is_safe: bool, cells: u32, rank: u32) -> u32 {
        greedy_score(u32::from(is_safe) * self.safe, cells, rank)
    }
}

impl State<Large> {
    /// The move that `word` picks, if no attack is possible, no move ends the game, and
    /// one of the annexations that leave the mover strongest is as safe as any move.
    #[inline(always)]
    pub(super) fn greedy_annexation(&self, cx: Context, word: u64) -> Option<Step> {
        let Progress { rounds, passes, seats_in, .. } = self.progress;
        let may_end = (rounds + 1 >= cx.last_round) | (passes + 1 >= seats_in);
        let is_hidden = cx.rules.cards == Cards::Hidden;
        if may_end || is_hidden || self.attackable_seats(cx).next().is_some() {
            return None;
        }
        let (mover, points) = (self.mover(), self.empire(self.mover()).points);
        let (mut top, mut strongest) = (0, Vec::with_capacity(16));
        for cell in self.annexable_cells(cx) {
            let rank = cx.ranks.of(points + self.land.value(cell));
            if rank > top {
                top = rank;
                strongest.clear();
            }
            if rank == top {
                strongest.push(cell);
            }
        }
        let is_threat =
            |seat| cx.are_rivals(seat, mover) & cx.may_attack(self.empire(seat).rank, top);
        if self.land.bordering(mover, is_threat).next().is_some() {
            let may_escape = self.may_pass(cx)
                || self
                    .treaty_partners(cx)
                    .any(|partner| self.treaty_cells(cx, partner).next().is_some());
            return pick(&strongest, word).filter(|_| !may_escape);
        }
        strongest.retain(|&cell| !self.land.around(cx, cell).any(is_threat));
        pick(&strongest, word)
    }
}

/// The annexation of the cell that `word` picks, if there are any.
#[inline(always)]
fn pick(cells: &[usize], word: u64) -> Option<Step> {
    let (index, _) = scale(word, cells.len());
    cells.get(index).map(|&cell| Step::Annex(cell as u32))
}
