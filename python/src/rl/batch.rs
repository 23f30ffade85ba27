//! The games of a batch as NumPy's arrays. `digit_kings/rl.py` gives it its public form.

use digit_kings::game::Policy;
use digit_kings::rl::{BatchGames, StepArrays};
use digit_kings::{Agent, Dealer, Greedy, Random, Result, Rng};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::Encoding;
use super::arrays::{Rows, rows};
use crate::convert::{Count, TurnOrder};
use crate::errors::{Outcome, bad_input};
use crate::layout::Layout;
use crate::play::policy;
use crate::rules::Rules;

#[pyclass(module = "digit_kings._native")]
pub struct Batch {
    batch: BatchGames,
    rng: Rng,
}

type List<'py, T> = Bound<'py, PyArray1<T>>;
type Arrays<'py> =
    (Rows<'py, i16>, Rows<'py, bool>, List<'py, i64>, Rows<'py, f32>, List<'py, bool>);

#[pymethods]
impl Batch {
    #[new]
    fn new(
        py: Python<'_>,
        layout: &Layout,
        rules: &Rules,
        order: Option<TurnOrder>,
        seed: Count,
        games: Count,
    ) -> Outcome<Self> {
        if games.0 == 0 {
            return Err(bad_input("games must be at least 1"));
        }
        let order = order.map_or_else(|| layout.0.own_order(), |order| order.0);
        let dealer = Dealer::new(&layout.0, &rules.0, &order, seed.0)?;
        let mut batch = BatchGames::new(dealer, games.size())?;
        for _ in 0..games.0 {
            // Thousands of maps take a while to draw.
            py.check_signals()?;
            batch.add()?;
        }
        Ok(Self { batch, rng: Rng::new(seed.0) })
    }

    fn encoding(&self) -> Encoding {
        Encoding(self.batch.encoding())
    }

    fn numbers<'py>(&self, py: Python<'py>) -> List<'py, u64> {
        PyArray1::from_iter(py, self.batch.numbers())
    }

    fn deal_next(&mut self, py: Python<'_>) -> Outcome<()> {
        Ok(py.detach(|| self.batch.deal_next())?)
    }

    fn observe<'py>(&self, py: Python<'py>) -> Arrays<'py> {
        arrays(py, py.detach(|| self.batch.observe()))
    }

    fn step<'py>(&mut self, actions: PyReadonlyArray1<'py, i64>) -> Outcome<Arrays<'py>> {
        // Another thread may write to the array once the lock is released.
        let (py, actions) = (actions.py(), actions.as_array().to_vec());
        Ok(arrays(py, py.detach(|| self.batch.step(&actions))?))
    }

    fn baseline<'py>(&mut self, py: Python<'py>, name: &str) -> Outcome<List<'py, i64>> {
        let mut agent: Box<dyn Agent> =
            if policy(name)? == Policy::Greedy { Box::new(Greedy) } else { Box::new(Random) };
        let (encoding, views) = (self.batch.encoding(), self.batch.views());
        let choose =
            |view| Ok(encoding.to_action(&view, agent.choose(&view, &mut self.rng)?)? as i64);
        Ok(py.detach(|| views.map(choose).collect::<Result<Vec<_>>>())?.into_pyarray(py))
    }
}

fn arrays(py: Python<'_>, columns: StepArrays) -> Arrays<'_> {
    let StepArrays { observations, masks, movers, rewards, ended, .. } = columns;
    let games = movers.len();
    let (observations, masks) = (rows(py, games, observations), rows(py, games, masks));
    (observations, masks, movers.into_pyarray(py), rows(py, games, rewards), ended.into_pyarray(py))
}
