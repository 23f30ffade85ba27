//! Many games, stepped together.

use digit_kings::internal::indexed::{self, Step};
use digit_kings::{Dealer, Error, ErrorKind, Game, Move, Result, Seat, View, internal};

use super::observation::BoardPlanes;
use super::shape::Shape;

pub struct BatchGames {
    dealer: Dealer,
    pub shape: Shape,
    /// The moves that every game begins with, if the layout is a record.
    history: Vec<Move>,
    /// Row `i` of `n` plays the games `i`, `i + n` and so on, however long each lasts.
    rows: Vec<Row>,
}

struct Row {
    game: Game,
    planes: BoardPlanes,
    number: u64,
}

/// The flat arrays that a step returns, with the games one after another.
pub struct StepArrays {
    pub observations: Vec<i16>,
    pub masks: Vec<bool>,
    pub movers: Vec<i64>,
    pub rewards: Vec<f32>,
    pub ended: Vec<bool>,
}

impl BatchGames {
    pub fn new(dealer: Dealer, shape: Shape, history: Vec<Move>) -> Self {
        Self { dealer, shape, history, rows: Vec::new() }
    }

    pub fn add(&mut self) -> Result<()> {
        let number = self.rows.len() as u64;
        let (game, mut planes) = (self.dealer.deal(number)?.game(), BoardPlanes::default());
        planes.rebuild(self.shape, &game.view(&self.history));
        self.rows.push(Row { game, planes, number });
        Ok(())
    }

    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.rows.iter().map(|row| row.number)
    }

    /// The views have no history.
    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        self.rows.iter().map(|row| row.game.view(&[]))
    }

    /// Abandons every game, and deals each row's next one.
    pub fn deal_next(&mut self) -> Result<()> {
        (0..self.rows.len()).try_for_each(|index| self.deal_next_in(index))
    }

    pub fn observe(&self) -> StepArrays {
        let mut arrays = StepArrays::new(self.shape, self.rows.len());
        self.write_observations(&mut arrays);
        arrays
    }

    /// Three short loops are faster than one, since the CPU can overlap their iterations.
    fn write_observations(&self, arrays: &mut StepArrays) {
        let shape = self.shape;
        arrays.movers.extend(self.views().map(|view| view.seat().index() as i64));
        for (Row { game, planes, .. }, &mover) in self.rows.iter().zip(&arrays.movers) {
            planes.write(shape, &game.view(&[]), mover as usize, &mut arrays.observations);
        }
        for (view, mask) in self.views().zip(arrays.masks.chunks_mut(shape.action_count())) {
            shape.mark_legal(&view, mask);
        }
    }

    /// All actions are checked before any is played, so that a bad one changes nothing.
    pub fn step(&mut self, actions: &[i64]) -> Result<StepArrays> {
        let (steps, shape) = (self.legal_steps(actions)?, self.shape);
        let mut arrays = StepArrays::new(shape, self.rows.len());
        for (index, step) in steps.into_iter().enumerate() {
            let Row { game, planes, .. } = &mut self.rows[index];
            let mover = game.view(&[]).seat().index();
            indexed::play(game, step);
            if game.is_over() {
                arrays.reward(index, game);
                self.deal_next_in(index)?;
            } else {
                planes.update(shape, &game.view(&[]), mover, step);
            }
        }
        self.write_observations(&mut arrays);
        Ok(arrays)
    }

    fn legal_steps(&self, actions: &[i64]) -> Result<Vec<Step>> {
        let (given, games) = (actions.len(), self.rows.len());
        if given != games {
            let cause = format_args!("there are {given} actions for {games} games");
            return Err(Error::new(ErrorKind::Setting, cause));
        }
        let mut steps = Vec::with_capacity(games);
        for (index, (Row { game, .. }, &action)) in self.rows.iter().zip(actions).enumerate() {
            match self.shape.step(&game.view(&[]), action) {
                Some(step) if indexed::allows(game, step) => steps.push(step),
                step => {
                    let chosen = step.map(|step| step.to_move(game.board()));
                    let unknown = Error::new(ErrorKind::Setting, self.shape.no_such_action(action));
                    let reason = chosen.and_then(|chosen| game.clone().play(chosen).err());
                    let reason = reason.unwrap_or(unknown);
                    return Err(reason.context(format_args!("actions[{index}]")));
                }
            }
        }
        Ok(steps)
    }

    fn deal_next_in(&mut self, index: usize) -> Result<()> {
        let games = self.rows.len() as u64;
        let Row { game, planes, number } = &mut self.rows[index];
        *number += games;
        internal::redeal(&self.dealer, *number, game)?;
        planes.rebuild(self.shape, &game.view(&self.history));
        Ok(())
    }
}

impl StepArrays {
    fn new(shape: Shape, games: usize) -> Self {
        Self {
            observations: Vec::with_capacity(games * shape.observation_size()),
            masks: vec![false; games * shape.action_count()],
            movers: Vec::with_capacity(games),
            rewards: vec![0.0; games * shape.seats],
            ended: vec![false; games],
        }
    }

    fn reward(&mut self, index: usize, game: &Game) {
        let (shares, seats) = (game.shares().unwrap_or_default(), game.seats());
        for seat in (1..=seats).filter_map(Seat::new) {
            self.rewards[index * seats + seat.index()] = shares[game.side(seat)] as f32;
        }
        self.ended[index] = true;
    }
}
