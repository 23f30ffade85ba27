//! What a leaf is worth: an evaluation, a playout that an evaluation may cut short, or a blend.

use super::network::Network;
use super::settings::{Evaluation, Playout, Settings};
use super::table::{SIDES, Table, Values, shared_by};
use crate::agents::store::Searchable;
use crate::error::{Result, bail, error};
use crate::game::{Context, Game, State, Step};
use crate::rng::Rng;

pub(super) struct Leaf<'a> {
    settings: &'a Settings,
    table: &'a Table,
    /// Holds a state while a user's code looks at it.
    shell: Option<Game>,
    root: &'a Game,
}

impl<'a> Leaf<'a> {
    pub(super) fn new(settings: &'a Settings, table: &'a Table, root: &'a Game) -> Self {
        Self { settings, table, shell: None, root }
    }

    pub(super) fn values<T: Searchable>(
        &mut self,
        cx: Context,
        state: &mut State<T>,
        rng: &mut Rng,
    ) -> Result<Values> {
        let Settings { playout, blend, .. } = self.settings;
        let Some(playout) = playout.as_ref().filter(|_| !state.progress.is_over) else {
            return self.evaluate(cx, state);
        };
        let now = if *blend < 1.0 { self.evaluate(cx, state)? } else { [0.0; SIDES] };
        self.play_on(cx, state, playout, rng)?;
        let later = self.evaluate(cx, state)?;
        Ok(std::array::from_fn(|side| now[side] + blend * (later[side] - now[side])))
    }

    fn play_on<T: Searchable>(
        &mut self,
        cx: Context,
        state: &mut State<T>,
        playout: &Playout,
        rng: &mut Rng,
    ) -> Result<()> {
        for _ in 0..self.settings.horizon {
            if state.progress.is_over {
                break;
            }
            let step = match playout {
                Playout::Greedy => greedy_step(cx, state, rng),
                Playout::Random => state.random_step(cx, rng.word()),
                Playout::Own(policy) => self
                    .lend(state, |game| game.check((policy.call)(&game.view(&[]), rng)))
                    .map_err(|reason| {
                        error!(Agent, "the playout policy broke the rules: {reason}")
                    })?,
            };
            self.table.play(cx, state, step, rng);
        }
        Ok(())
    }

    fn evaluate<T: Searchable>(&mut self, cx: Context, state: &mut State<T>) -> Result<Values> {
        if state.progress.is_over {
            return Ok(shared_by(self.table.hopes(cx, state)));
        }
        let (mut values, sides) = ([0.0; SIDES], self.table.sides());
        match &self.settings.evaluation {
            Evaluation::Network => values = Network::learned().values(cx, state, self.table),
            Evaluation::Cells => {
                let all: u32 = sides.iter().map(|&side| state.side_cells(cx, side)).sum();
                for (value, &side) in values.iter_mut().zip(sides) {
                    *value = state.side_cells(cx, side) as f32 / all as f32;
                }
            }
            Evaluation::Own(evaluator) => self.lend(state, |game| {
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

    /// Shows a state as a game, without copying a map.
    fn lend<T: Searchable, R>(&mut self, state: &mut State<T>, look: impl FnOnce(&Game) -> R) -> R {
        let shell = self.shell.get_or_insert_with(|| self.root.clone());
        T::swap(state, &mut shell.state);
        let seen = look(shell);
        T::swap(state, &mut shell.state);
        seen
    }
}

/// Greedy's code is long, so the search has one copy of it.
#[inline(never)]
pub(super) fn greedy_step<T: Searchable>(cx: Context, state: &State<T>, rng: &mut Rng) -> Step {
    state.greedy_step(cx, rng.word())
}
