//! Alpha-beta to the end of the game, for one side against all others (paranoid search).

use std::collections::HashMap;

use crate::agents::store::Searchable;
use crate::game::{Context, State, Step};
use crate::stop;

/// The most positions in the transposition table, which then takes about 60 MB.
const MAX_ENTRIES: usize = 900_000;
/// The longest line that is followed, which bounds the stack.
const MAX_DEPTH: usize = 400;

/// Who owns what, the mover, the set of seats that have just passed, and the round if it matters.
type Key = ([u64; 4], u16, u16, u32);

pub(super) struct AlphaBeta<'a> {
    cx: Context<'a>,
    side: usize,
    /// The transposition table: a lower and an upper bound on each position's value.
    bounds: HashMap<Key, (f32, f32)>,
    /// A stack of the legal moves of each position on the current line.
    steps: Vec<Step>,
    /// The budget that one position uses. It grows with the map, as the time to copy it does.
    cost: u64,
    budget: u64,
    pub(super) spent: u64,
}

impl<'a> AlphaBeta<'a> {
    pub(super) fn new(cx: Context<'a>, side: usize, budget: u64) -> Self {
        let cost = cx.board.cells().len().div_ceil(64) as u64;
        Self { cx, side, bounds: HashMap::new(), steps: Vec::new(), cost, budget, spent: 0 }
    }

    /// The share that the side can force after a move, unless the budget runs out.
    pub(super) fn value_after<T: Searchable>(
        &mut self,
        root: &State<T>,
        step: Step,
    ) -> Option<f64> {
        // A line holds a copy of the map for each of its moves.
        let depth = MAX_DEPTH.min((1 << 18) / self.cost as usize);
        let share = self.search(root, step, (0.0, 1.0), depth)?;
        // A share is 1/n, so this removes the rounding error of `f32`.
        Some(if share > 0.0 { 1.0 / f64::from((1.0 / share).round()) } else { 0.0 })
    }

    /// The value after `step`. It is exact inside the alpha-beta `window`, and a bound outside it.
    fn search<T: Searchable>(
        &mut self,
        before: &State<T>,
        step: Step,
        window: (f32, f32),
        depth: usize,
    ) -> Option<f32> {
        if self.spent + self.cost > self.budget || depth == 0 || stop::is_requested() {
            return None;
        }
        self.spent += self.cost;
        let (cx, mut state) = (self.cx, before.clone());
        state.play(cx, step);
        if state.side_cells(cx, self.side) == 0 {
            return Some(0.0);
        }
        if state.progress.is_over {
            let wins = state.leaders(cx).any(|side| side == self.side);
            return Some(f32::from(wins) / state.leaders(cx).count() as f32);
        }
        let key = state.land.ownership_key().map(|holdings| {
            let passed = (0..state.seats()).map(|seat| u16::from(state.has_passed(seat)) << seat);
            (holdings, state.progress.mover, passed.sum(), state.round_key(cx) as u32)
        });
        let (lower, upper) =
            key.and_then(|key| self.bounds.get(&key)).copied().unwrap_or((0.0, 1.0));
        let (alpha, beta) = (window.0.max(lower), window.1.min(upper));
        if alpha >= beta {
            return Some(if upper <= window.0 { upper } else { lower });
        }
        let value = self.best_child(&state, (alpha, beta), depth)?;
        if let Some(key) = key.filter(|_| self.bounds.len() < MAX_ENTRIES) {
            let lower = if value > alpha { value } else { lower };
            self.bounds.insert(key, (lower, if value < beta { value } else { upper }));
        }
        Some(value)
    }

    /// Greedy's move goes first, since it most often causes a cutoff. Inlined, its code would
    /// enlarge every frame of the recursion.
    #[inline(never)]
    fn push_moves<T: Searchable>(&mut self, state: &State<T>) {
        let greedy = state.greedy_step(self.cx, 0);
        self.steps.push(greedy);
        state.each_step(self.cx, |step| self.steps.extend((step != greedy).then_some(step)));
    }

    fn best_child<T: Searchable>(
        &mut self,
        state: &State<T>,
        (mut alpha, mut beta): (f32, f32),
        depth: usize,
    ) -> Option<f32> {
        let (cx, first) = (self.cx, self.steps.len());
        self.push_moves(state);
        let is_own = cx.side(state.mover()) == self.side;
        let mut best: f32 = if is_own { 0.0 } else { 1.0 };
        for index in first..self.steps.len() {
            let value = self.search(state, self.steps[index], (alpha, beta), depth - 1)?;
            if is_own {
                (best, alpha) = (best.max(value), alpha.max(value));
            } else {
                (best, beta) = (best.min(value), beta.min(value));
            }
            if alpha >= beta {
                break;
            }
        }
        self.steps.truncate(first);
        Some(best)
    }
}
