//! What a leaf is worth: a playout, cut short by an evaluation if it runs long.

use super::settings::{Playout, Settings};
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

    #[inline(always)]
    pub(super) fn values<T: Searchable>(
        &mut self,
        cx: Context,
        state: &mut State<T>,
        rng: &mut Rng,
    ) -> Result<Values> {
        let mut left = self.settings.horizon;
        while left > 0 && !state.progress.is_over {
            let step = match &self.settings.playout {
                Playout::Greedy => state.greedy_step(cx, rng.word()),
                Playout::Random => state.random_step(cx, rng.word()),
                Playout::Own(policy) => self.lend(state, |game| {
                    let chosen = (policy.call)(&game.view(&[]), rng);
                    game.check(chosen).map_err(|reason| {
                        error!(Agent, "the playout policy broke the rules: {reason}")
                    })
                })?,
            };
            let step: Step = step;
            self.table.play(cx, state, step, rng);
            left -= 1;
        }
        if state.progress.is_over {
            return Ok(shared_by(self.table.hopes(cx, state)));
        }
        let (mut values, sides) = ([0.0; SIDES], self.table.sides());
        match &self.settings.evaluator {
            None => {
                let all: u32 = sides.iter().map(|&side| state.side_cells(cx, side)).sum();
                for (value, &side) in values.iter_mut().zip(sides) {
                    let cells = state.side_cells(cx, side);
                    *value = 0.5 * (f32::from(cells > 0) + cells as f32 / all as f32);
                }
            }
            Some(evaluator) => self.lend(state, |game| {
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
