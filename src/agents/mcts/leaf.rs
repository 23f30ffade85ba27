//! A leaf's value: its evaluation, the evaluation after a playout, or a blend of the two.

use super::network::Network;
use super::settings::{Evaluation, Playout, Settings};
use crate::agents::scope::{MAX_SLOTS, SearchScope, SideValues, equal_shares};
use crate::agents::store::Searchable;
use crate::error::{Result, bail, error};
use crate::game::{Context, Game, State, Step};
use crate::rng::Rng;
use crate::stop;

pub(super) struct LeafEvaluator<'a> {
    settings: &'a Settings,
    scope: &'a SearchScope,
    /// A game that a state is swapped into, so that a user's function can have a `View` of it.
    scratch: Option<Game>,
    root: &'a Game,
}

impl<'a> LeafEvaluator<'a> {
    pub(super) fn new(settings: &'a Settings, scope: &'a SearchScope, root: &'a Game) -> Self {
        Self { settings, scope, scratch: None, root }
    }

    pub(super) fn values<T: Searchable>(
        &mut self,
        cx: Context,
        state: &mut State<T>,
        rng: &mut Rng,
    ) -> Result<SideValues> {
        let Settings { playout, blend, .. } = self.settings;
        if matches!(playout, Playout::None) || state.progress.is_over {
            return self.evaluate(cx, state);
        }
        let before = if *blend < 1.0 { self.evaluate(cx, state)? } else { [0.0; MAX_SLOTS] };
        self.playout(cx, state, rng)?;
        let after = self.evaluate(cx, state)?;
        Ok(std::array::from_fn(|side| before[side] + blend * (after[side] - before[side])))
    }

    fn playout<T: Searchable>(
        &mut self,
        cx: Context,
        state: &mut State<T>,
        rng: &mut Rng,
    ) -> Result<()> {
        for _ in 0..self.settings.horizon {
            if state.progress.is_over || stop::is_requested() {
                break;
            }
            let step = match &self.settings.playout {
                Playout::None => break,
                Playout::Greedy => greedy_step(cx, state, rng),
                Playout::Random => state.random_step(cx, rng.word()),
                Playout::User(policy) => self
                    .as_game(state, |game| game.check((policy.call)(&game.view(&[]), rng)))
                    .map_err(|reason| {
                        error!(Agent, "the playout policy broke the rules: {reason}")
                    })?,
            };
            self.scope.play(cx, state, step, rng);
        }
        Ok(())
    }

    fn evaluate<T: Searchable>(&mut self, cx: Context, state: &mut State<T>) -> Result<SideValues> {
        if state.progress.is_over {
            return Ok(equal_shares(self.scope.possible_winners(cx, state)));
        }
        let (mut values, sides) = ([0.0; MAX_SLOTS], self.scope.sides());
        match &self.settings.evaluation {
            Evaluation::Network => values = Network::built_in().values(cx, state, self.scope),
            Evaluation::Cells => {
                let all: u32 = sides.iter().map(|&side| state.side_cells(cx, side)).sum();
                for (value, &side) in values.iter_mut().zip(sides) {
                    *value = state.side_cells(cx, side) as f32 / all as f32;
                }
            }
            Evaluation::User(evaluator) => self.as_game(state, |game| {
                for (value, &side) in values.iter_mut().zip(sides) {
                    let given = (evaluator.call)(&game.view(&[]), side);
                    if !(0.0..=1.0).contains(&given) {
                        bail!(Agent, "the evaluator gave {given}, which is not from 0 to 1");
                    }
                    *value = given as f32;
                }
                Ok(())
            })?,
        }
        Ok(values)
    }

    /// Calls `look` with the state as a `Game`. It swaps instead of copying, since maps are large.
    fn as_game<T: Searchable, R>(
        &mut self,
        state: &mut State<T>,
        look: impl FnOnce(&Game) -> R,
    ) -> R {
        let scratch = self.scratch.get_or_insert_with(|| self.root.clone());
        T::swap(state, &mut scratch.state);
        let seen = look(scratch);
        T::swap(state, &mut scratch.state);
        seen
    }
}

/// Not inlined, since greedy's code is long and has several callers.
#[inline(never)]
pub(super) fn greedy_step<T: Searchable>(cx: Context, state: &State<T>, rng: &mut Rng) -> Step {
    state.greedy_step(cx, rng.word())
}
