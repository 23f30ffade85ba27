//! The solver's fast path: two seats are left on bitboards, and an attack ends the game.
//!
//! Once the empires touch, each move must keep the mover at least as strong as its rival, so few
//! moves are possible and the *race* that follows is short. Races are played out on the spot, and
//! the search sees only the positions before them.

use std::sync::Arc;

use super::estimate::{Estimator, Weights};
use super::position::{DuelBoard, Empire, NO_LIMIT, Position, rotated};
use super::search::{Child, GameTree, ProofSearch, Question};
use super::table::{Costs, Table};
use crate::cpu;
use crate::game::{Game, Shared, Step, Store};
use crate::grid::Bits;
use crate::rng::mix;
use crate::rules::Passing;

/// The most moves to try in a race, before it is left to the search.
const RACE_MOVES: u16 = 100;
/// The number of positions whose children are kept, since the search often comes back to one.
const RECENT: usize = 1024;

/// The tables of one deal, and the question that is being asked of it.
#[derive(Debug)]
pub(super) struct Duel {
    shared: Arc<Shared>,
    pub board: DuelBoard,
    /// At `points * ranks + rank`, the cells that would bring so many points to that rank or more.
    cells_reaching: Vec<u64>,
    ranks: usize,
    pub estimator: Estimator,
    recent: Vec<(Option<u64>, Vec<Child>)>,
    /// Makes the keys of each deal and question its own.
    salt: u64,
    asker_accepts_tie: bool,
    /// Whether running out of moves is a failure for the asker, and not the end of the game.
    has_deadline: bool,
    /// Whether the search has met a tie.
    pub met_tie: bool,
}

impl Duel {
    /// Sets the tables in `kept` for a question, and gives the position on the fast path, if it has
    /// one. Tables of other cards are made anew.
    pub fn pose<'a>(
        kept: &'a mut Option<Self>,
        weights: &'static Weights,
        game: &Game,
        question: Question,
    ) -> Option<(&'a mut Self, Position)> {
        let Store::Small(state) = &game.state else { return None };
        if !game.shared.fast.duel || state.progress.seats_in != 2 || game.is_over() {
            return None;
        }
        let values = state.land.values;
        if kept.as_ref().is_none_or(|duel| duel.board.values != values) {
            *kept = Self::new(&game.shared, values, weights);
        }
        let duel = kept.as_mut()?;
        let mut position = Position::of(state, &game.shared, &duel.board);
        let to_deadline = question.deadline.saturating_sub(game.moves_played());
        duel.has_deadline = to_deadline < position.moves_left.into();
        position.moves_left = to_deadline.min(position.moves_left.into()) as u16;
        position.is_askers_turn = question.is_askers_turn(game);
        duel.asker_accepts_tie = question.most_winners > 1;
        let words = values.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        let salt = question.salt() ^ u64::from(duel.has_deadline);
        duel.salt = words.fold(salt, |salt, word| mix(salt ^ word));
        Some((duel, position))
    }

    /// [`ProofSearch::wins`], compiled for each instruction set.
    #[inline(never)]
    pub fn mover_wins(&mut self, search: &mut ProofSearch, root: Position) -> Option<bool> {
        cpu::dispatch(
            #[inline(always)]
            |_| search.wins(self, root),
        )
    }

    /// `None` if strengths are so varied that the table of cells would be too large.
    fn new(shared: &Arc<Shared>, values: [u8; 64], weights: &'static Weights) -> Option<Self> {
        let (totals, cells) = (shared.ranks.all(), Bits::of(shared.masks.all));
        let ranks = *totals.iter().max()? as usize + 2;
        if totals.len() * ranks > 1 << 17 {
            return None;
        }
        let mut cells_reaching = vec![0; totals.len() * ranks];
        for (points, row) in (0..).zip(cells_reaching.chunks_mut(ranks)) {
            let after = shared.ranks.starting_at(points);
            cells.for_each(|cell| row[after[usize::from(values[cell])] as usize] |= 1 << cell);
            (1..ranks).rev().for_each(|rank| row[rank - 1] |= row[rank]);
        }
        Some(Self {
            estimator: Estimator::new(totals, weights),
            recent: vec![(None, Vec::new()); RECENT],
            shared: Arc::clone(shared),
            board: DuelBoard::new(&shared.masks, values),
            cells_reaching,
            ranks,
            salt: 0,
            asker_accepts_tie: false,
            has_deadline: false,
            met_tie: false,
        })
    }

    #[inline(always)]
    fn rank(&self, points: u32) -> u32 {
        self.shared.ranks.of(points)
    }

    #[inline(always)]
    fn may_attack(&self, attacker: u32, defender: u32) -> bool {
        self.shared.may_attack(self.rank(attacker), self.rank(defender))
    }

    #[inline(always)]
    fn cells_reaching(&self, points: u32, rank: u32) -> u64 {
        self.cells_reaching[points as usize * self.ranks + rank as usize]
    }

    /// The cells after which an empire of so many `points` cannot be attacked by its rival.
    #[inline(always)]
    fn safe_cells(&self, points: u32, rival_points: u32) -> u64 {
        self.cells_reaching(points, self.shared.safe_rank(self.rank(rival_points)))
    }

    /// The annexations that do not lose to an attack on the next move.
    #[inline(always)]
    fn sound_annexations(&self, position: &Position) -> u64 {
        let Position { mover, waiter, .. } = position;
        let frontier = mover.reach & position.neutral;
        if position.distance > 1 || position.keeps_turn() || position.moves_left < 2 {
            return frontier;
        }
        let out_of_reach = if position.distance == 0 { 0 } else { !waiter.reach };
        frontier & (out_of_reach | self.safe_cells(mover.points, waiter.points))
    }

    #[inline(always)]
    fn may_pass(&self, position: &Position) -> bool {
        self.shared.rules.pass == Passing::Free || position.mover.reach & position.neutral == 0
    }

    /// Whether the mover wins, if the game is over or a race decides it.
    #[inline(always)]
    fn outcome(&mut self, position: &Position) -> Option<bool> {
        if position.passed == 0b11 || position.moves_left == 0 {
            return Some(self.ending(position));
        }
        let Position { mover, waiter, neutral, distance, double_moves, .. } = *position;
        if distance == 0 && self.may_attack(mover.points, waiter.points) {
            return Some(true);
        }
        // A race must be over before the last move, and looks up to three beyond those it tries.
        if distance > 1 || position.moves_left < 4 {
            return None;
        }
        let mut tries = RACE_MOVES.min(position.moves_left - 4);
        let frontier = mover.reach & neutral;
        let touching = if distance == 0 { frontier } else { frontier & waiter.reach };
        let (reach, points) = ([mover.reach, waiter.reach], [mover.points, waiter.points]);
        let wins =
            self.race(Race { reach, points, neutral, double_moves }, touching, &mut tries)?;
        // Before the empires touch, a mover that would lose the race may stay out of it.
        (wins || distance == 0 || touching == frontier && !self.may_pass(position)).then_some(wins)
    }

    /// Whether the mover, who cannot attack yet, wins by annexing one of `cells`. After any of them
    /// the empires touch. `None` if the race is too long, or a seat can sit it out.
    #[inline(always)]
    fn race(&self, race: Race, cells: u64, tries: &mut u16) -> Option<bool> {
        let [points, rival_points] = race.points;
        if race.double_moves & 1 == 1 {
            let beating = self.rank(rival_points) + u32::from(!self.shared.rules.equal_attacks);
            return (cells & self.cells_reaching(points, beating) != 0).then_some(true);
        }
        let safe = cells & self.safe_cells(points, rival_points);
        if safe != 0 && self.any_wins(race, safe, tries)? {
            return Some(true);
        }
        let may_pass = cells == 0 || self.shared.rules.pass == Passing::Free;
        (!may_pass || self.may_attack(rival_points, points)).then_some(false)
    }

    /// Whether one of these safe annexations wins the race. The strongest leaves the fewest replies.
    fn any_wins(&self, race: Race, mut safe: u64, tries: &mut u16) -> Option<bool> {
        let (ranks, mut all_lose) = (self.shared.ranks.starting_at(race.points[0]), true);
        let rank = |cell: usize| ranks[usize::from(self.board.values[cell % 64]) % 64] as usize;
        while let Some(best) = Bits::of(safe).map(|cell| rank(cell) * 64 + cell).max() {
            let cell = best % 64;
            (safe, *tries) = (safe ^ 1 << cell, tries.checked_sub(1)?);
            let next = Race {
                reach: [race.reach[1], race.reach[0] | self.shared.masks.near[cell]],
                points: [race.points[1], race.points[0] + u32::from(self.board.values[cell])],
                neutral: race.neutral ^ 1 << cell,
                double_moves: rotated(race.double_moves),
            };
            match self.race(next, next.reach[0] & next.neutral, tries) {
                Some(false) => return Some(true),
                Some(true) => {}
                None => all_lose = false,
            }
        }
        all_lose.then_some(false)
    }

    /// Whether the mover has what it wants when the moves have run out or both seats have passed.
    #[cold]
    fn ending(&mut self, position: &Position) -> bool {
        if self.has_deadline && position.passed != 0b11 {
            return !position.is_askers_turn;
        }
        let holdings = |side| match [position.mover, position.waiter].get(side) {
            Some(&Empire { cells, points, .. }) => (cells.count_ones(), points),
            None => (0, 0),
        };
        let leaders = self.shared.leaders(2, holdings).fold(0, |set, side| set | 1 << side);
        self.met_tie |= leaders == 0b11;
        leaders == 0b01 || leaders == 0b11 && position.is_askers_turn == self.asker_accepts_tie
    }
}

/// What a race needs of a [`Position`]. Index 0 is the mover.
#[derive(Clone, Copy)]
struct Race {
    reach: [u64; 2],
    points: [u32; 2],
    neutral: u64,
    double_moves: u32,
}

impl GameTree for Duel {
    type Position = Position;

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        let turn = u64::from(position.double_moves) << 32
            | u64::from(position.moves_left) << 16
            | u64::from(position.passed) << 1
            | u64::from(position.is_askers_turn);
        let cells = mix(mix(position.mover.cells ^ self.salt).wrapping_add(position.waiter.cells));
        cells ^ turn.wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    #[inline(always)]
    fn play(&self, position: &Position, step: Step) -> Position {
        let mut next = *position;
        if let Step::Annex(cell) = step {
            let cell = cell as usize % 64;
            let is_closer =
                self.board.within[usize::from(next.distance)][cell] & next.waiter.cells != 0;
            next.distance -= u8::from(is_closer & (next.distance > 0));
            next.mover.cells |= 1 << cell;
            next.mover.reach |= self.shared.masks.near[cell];
            next.mover.points += u32::from(self.board.values[cell]);
            (next.neutral, next.passed) = (next.neutral ^ 1 << cell, 0);
        } else {
            next.passed |= 1;
        }
        next.moves_left -= u16::from(next.moves_left != NO_LIMIT);
        next.double_moves = rotated(next.double_moves);
        if !position.keeps_turn() {
            (next.mover, next.waiter) = (next.waiter, next.mover);
            next.passed = next.passed >> 1 | (next.passed & 1) << 1;
            next.is_askers_turn ^= true;
        }
        next
    }

    #[inline(always)]
    fn expand(&mut self, position: &Position, table: &Table, into: &mut Vec<Child>) -> u64 {
        let (first, keeps_turn) = (into.len(), position.keeps_turn());
        let Position { mover, waiter, distance, .. } = position;
        let mut has_won = *distance == 0 && self.may_attack(mover.points, waiter.points);
        let annexations = Bits::of(self.sound_annexations(position));
        let mut steps = annexations
            .map(|cell| Step::Annex(cell as u32))
            .chain(self.may_pass(position).then_some(Step::Pass));
        let own_key = self.key(position);
        let (recent_key, children) = &self.recent[own_key as usize % RECENT];
        let is_recent = *recent_key == Some(own_key);
        into.extend_from_slice(if is_recent { children } else { &[] });
        // The three passes go from cheap to dear, and each may find a win that spares the rest.
        while !(has_won || is_recent)
            && let Some(step) = steps.next()
        {
            let next = self.play(position, step);
            match self.outcome(&next) {
                Some(wins) => has_won = wins == keeps_turn,
                None => {
                    let key = self.key(&next);
                    table.prefetch(key);
                    into.push(Child { step, key, costs: Costs::default(), keeps_turn });
                }
            }
        }
        for child in &mut into[first..] {
            if !has_won && let Some(costs) = table.get(child.key) {
                child.costs = costs.seen_by(keeps_turn);
                has_won = child.costs.win == 0.0;
            }
        }
        if has_won {
            into.truncate(first);
            into.push(Child::WINNING);
            return 1;
        }
        for child in &mut into[first..] {
            if child.costs == Costs::default() {
                let next = self.play(position, child.step);
                child.costs = self.estimator.costs(&self.board, &next).seen_by(keeps_turn);
            }
        }
        let (recent_key, children) = &mut self.recent[own_key as usize % RECENT];
        *recent_key = Some(own_key);
        into[first..].clone_into(children);
        1
    }

    fn bytes(&self) -> usize {
        1024
    }
}
