//! Many games, stepped together. `digit_kings/rl.py` gives it its public form.

use digit_kings::game::Policy;
use digit_kings::{Agent, Dealer, Error, ErrorKind, Game, Greedy, Move, Random, Result, Rng, Seat};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::Encoding;
use super::shape::Shape;
use super::sight::Sight;
use crate::convert::{Count, Turns};
use crate::errors::{Outcome, bad_input};
use crate::layout::Layout;
use crate::play::policy;
use crate::rules::Rules;

#[pyclass(module = "digit_kings._native")]
pub struct Batch {
    dealer: Dealer,
    shape: Shape,
    /// The moves that every game begins with, if the layout is a record.
    history: Vec<Move>,
    /// Table `i` of `n` plays the games `i`, `i + n` and so on, however long each lasts.
    tables: Vec<Table>,
    rng: Rng,
}

struct Table {
    game: Game,
    sight: Sight,
    number: u64,
}

/// What a step gives, each a game after the other.
struct Columns {
    observations: Vec<i16>,
    masks: Vec<bool>,
    movers: Vec<i64>,
    rewards: Vec<f32>,
    ended: Vec<bool>,
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;
type Arrays<'py> =
    (Array<'py, i16>, Array<'py, bool>, Array<'py, i64>, Array<'py, f32>, Array<'py, bool>);

#[pymethods]
impl Batch {
    #[new]
    fn new(
        py: Python<'_>,
        layout: &Layout,
        rules: &Rules,
        order: Option<Turns>,
        seed: Count,
        games: Count,
    ) -> Outcome<Self> {
        if games.0 == 0 {
            return Err(bad_input("games must be at least 1"));
        }
        let order = order.map_or_else(|| layout.0.own_order(), |order| order.0);
        let dealer = Dealer::new(&layout.0, &rules.0, &order, seed.0)?;
        let (shape, history) = (Shape::of_all(&dealer, games.size())?, layout.0.moves().to_vec());
        let mut tables = Vec::with_capacity(games.size());
        for number in 0..games.0 {
            // Thousands of maps take a while to draw.
            py.check_signals()?;
            let (game, mut sight) = (dealer.deal(number)?.game(), Sight::default());
            sight.look(shape, &game.view(&history));
            tables.push(Table { game, sight, number });
        }
        Ok(Self { dealer, shape, history, tables, rng: Rng::new(seed.0) })
    }

    fn encoding(&self) -> Encoding {
        Encoding(self.shape)
    }

    fn numbers<'py>(&self, py: Python<'py>) -> Array<'py, u64> {
        PyArray1::from_iter(py, self.tables.iter().map(|table| table.number))
    }

    /// Leaves every game for the next one of its table.
    fn deal_next(&mut self, py: Python<'_>) -> Outcome<()> {
        Ok(py.detach(|| (0..self.tables.len()).try_for_each(|place| self.deal_again(place)))?)
    }

    fn observe<'py>(&self, py: Python<'py>) -> Arrays<'py> {
        let mut columns = Columns::new(self.shape, self.tables.len());
        py.detach(|| self.tables.iter().for_each(|table| columns.observe(self.shape, table)));
        columns.into_arrays(py)
    }

    fn step<'py>(&mut self, actions: PyReadonlyArray1<'py, i64>) -> Outcome<Arrays<'py>> {
        let (py, actions) = (actions.py(), actions.as_array().to_vec());
        if actions.len() != self.tables.len() {
            let (given, games) = (actions.len(), self.tables.len());
            return Err(bad_input(format_args!("there are {given} actions for {games} games")));
        }
        Ok(py.detach(|| self.play(&self.legal_moves(&actions)?))?.into_arrays(py))
    }

    fn baseline<'py>(&mut self, py: Python<'py>, name: &str) -> Outcome<Array<'py, i64>> {
        let mut agent: Box<dyn Agent> =
            if policy(name)? == Policy::Greedy { Box::new(Greedy) } else { Box::new(Random) };
        let choose = |table: &Table| {
            let view = table.game.view(&[]);
            Ok(self.shape.action(&view, agent.choose(&view, &mut self.rng)?) as i64)
        };
        let tables = self.tables.iter();
        Ok(py.detach(|| tables.map(choose).collect::<Result<Vec<_>>>())?.into_pyarray(py))
    }
}

impl Batch {
    /// All actions are checked before any is played, so that a bad one changes nothing.
    fn legal_moves(&self, actions: &[i64]) -> Result<Vec<Move>> {
        let mut moves = Vec::with_capacity(actions.len());
        for (place, (Table { game, .. }, &action)) in self.tables.iter().zip(actions).enumerate() {
            match self.shape.chosen(&game.view(&[]), action) {
                Some(chosen) if game.is_legal(chosen) => moves.push(chosen),
                chosen => {
                    let unknown = Error::new(ErrorKind::Setting, self.shape.no_such_action(action));
                    let reason = chosen.and_then(|chosen| game.clone().play(chosen).err());
                    return Err(reason
                        .unwrap_or(unknown)
                        .context(format_args!("actions[{place}]")));
                }
            }
        }
        Ok(moves)
    }

    fn play(&mut self, moves: &[Move]) -> Result<Columns> {
        let mut columns = Columns::new(self.shape, self.tables.len());
        for (place, &chosen) in moves.iter().enumerate() {
            let Table { game, sight, .. } = &mut self.tables[place];
            let mover = game.view(&[]).seat();
            game.play(chosen)?;
            if game.is_over() {
                columns.reward(place, game);
                self.deal_again(place)?;
            } else {
                sight.follow(self.shape, &game.view(&[]), mover, chosen);
            }
            columns.observe(self.shape, &self.tables[place]);
        }
        Ok(columns)
    }

    fn deal_again(&mut self, place: usize) -> Result<()> {
        let games = self.tables.len() as u64;
        let Table { game, sight, number } = &mut self.tables[place];
        *number += games;
        *game = self.dealer.deal(*number)?.game();
        sight.look(self.shape, &game.view(&self.history));
        Ok(())
    }
}

impl Columns {
    fn new(shape: Shape, games: usize) -> Self {
        Self {
            observations: Vec::with_capacity(games * shape.observation_size()),
            masks: Vec::with_capacity(games * shape.action_count()),
            movers: Vec::with_capacity(games),
            rewards: vec![0.0; games * shape.seats],
            ended: vec![false; games],
        }
    }

    fn reward(&mut self, place: usize, game: &Game) {
        let (shares, seats) = (game.shares().unwrap_or_default(), game.seats());
        for seat in (1..=seats).filter_map(Seat::new) {
            self.rewards[place * seats + seat.index()] = shares[game.side(seat)] as f32;
        }
        self.ended[place] = true;
    }

    #[inline]
    fn observe(&mut self, shape: Shape, table: &Table) {
        let view = table.game.view(&[]);
        table.sight.write(shape, &view, view.seat(), &mut self.observations);
        shape.write_mask(&view, &mut self.masks);
        self.movers.push(view.seat().index() as i64);
    }

    fn into_arrays(self, py: Python<'_>) -> Arrays<'_> {
        (
            self.observations.into_pyarray(py),
            self.masks.into_pyarray(py),
            self.movers.into_pyarray(py),
            self.rewards.into_pyarray(py),
            self.ended.into_pyarray(py),
        )
    }
}
