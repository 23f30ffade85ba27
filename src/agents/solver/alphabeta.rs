//! Alpha-beta to the end of the game, for one side against all others.

use std::collections::HashMap;

use crate::agents::store::Searchable;
use crate::game::{Context, State, Step};

/// Past this many positions the table takes no more. It then holds about 60 MB.
const REMEMBERED: usize = 900_000;
/// The longest line that is followed, which bounds the stack.
const DEPTH: usize = 400;

/// Who owns what, the mover, the passes, and the round if it matters.
type Key = ([u64; 4], u16, u16, u32);

pub(super) struct AlphaBeta<'a> {
    cx: Context<'a>,
    side: usize,
    /// The least and the most that each position is known to be worth.
    bounds: HashMap<Key, (f32, f32)>,
    /// The moves of each position on the present line, end to end.
    steps: Vec<Step>,
    /// What a position costs. Copying one of a large map takes as long as many of a small board.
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
        let depth = DEPTH.min((1 << 18) / self.cost as usize);
        let share = self.after(root, step, (0.0, 1.0), depth)?;
        Some(if share > 0.0 { 1.0 / f64::from((1.0 / share).round()) } else { 0.0 })
    }

    /// A value that is exact inside `window`, and outside it a bound.
    fn after<T: Searchable>(
        &mut self,
        before: &State<T>,
        step: Step,
        window: (f32, f32),
        depth: usize,
    ) -> Option<f32> {
        if self.spent + self.cost > self.budget || depth == 0 {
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
        let key = state.land.holdings().map(|holdings| {
            let round = if cx.last_round == u64::MAX { 0 } else { state.progress.rounds as u32 };
            (holdings, state.progress.mover, state.progress.passes, round)
        });
        let (least, most) =
            key.and_then(|key| self.bounds.get(&key)).copied().unwrap_or((0.0, 1.0));
        let (low, high) = (window.0.max(least), window.1.min(most));
        if low >= high {
            return Some(if most <= window.0 { most } else { least });
        }
        let value = self.best(&state, (low, high), depth)?;
        if let Some(key) = key.filter(|_| self.bounds.len() < REMEMBERED) {
            let least = if value > low { value } else { least };
            self.bounds.insert(key, (least, if value < high { value } else { most }));
        }
        Some(value)
    }

    fn best<T: Searchable>(
        &mut self,
        state: &State<T>,
        (mut low, mut high): (f32, f32),
        depth: usize,
    ) -> Option<f32> {
        let (cx, first) = (self.cx, self.steps.len());
        // Greedy's move most often refutes a line by itself.
        let likeliest = state.greedy_step(cx, 0);
        self.steps.push(likeliest);
        state.each_step(cx, |step| self.steps.extend((step != likeliest).then_some(step)));
        let is_own = cx.side(state.mover()) == self.side;
        let mut best: f32 = if is_own { 0.0 } else { 1.0 };
        for index in first..self.steps.len() {
            let value = self.after(state, self.steps[index], (low, high), depth - 1)?;
            if is_own {
                (best, low) = (best.max(value), low.max(value));
            } else {
                (best, high) = (best.min(value), high.min(value));
            }
            if low >= high {
                break;
            }
        }
        self.steps.truncate(first);
        Some(best)
    }
}
