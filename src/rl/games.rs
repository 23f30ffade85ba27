//! Many games, stepped together, for Python's `BatchEnv`.

use super::Encoding;
use super::observation::BoardPlanes;
use super::shape::Shape;
use crate::error::{Result, bail};
use crate::game::{Game, Seat, Step, View, on_state};
use crate::setup::Dealer;

/// Games that each make a move in every step, and are dealt anew when they end.
#[derive(Debug)]
pub struct BatchGames {
    dealer: Dealer,
    shape: Shape,
    /// Row `i` of `n` plays the games `i`, `i + n` and so on, however long each lasts.
    rows: Vec<Row>,
}

#[derive(Debug)]
struct Row {
    game: Game,
    planes: BoardPlanes,
    number: u64,
}

/// The flat arrays that a step returns, with the games one after another.
#[derive(Debug)]
#[allow(missing_docs, reason = "they are those of Python's `Step`")]
pub struct StepArrays {
    pub observations: Vec<i16>,
    pub masks: Vec<bool>,
    pub movers: Vec<i64>,
    pub rewards: Vec<f32>,
    pub ended: Vec<bool>,
}

impl BatchGames {
    /// An empty batch that is to hold so many `games`.
    pub fn new(dealer: Dealer, games: usize) -> Result<Self> {
        let encoding = Encoding::of_dealer(&dealer)?;
        encoding.check_rows(games)?;
        Ok(Self { dealer, shape: encoding.0, rows: Vec::new() })
    }

    /// What the arrays mean.
    pub fn encoding(&self) -> Encoding {
        Encoding(self.shape)
    }

    /// Deals the first game of one more row.
    pub fn add(&mut self) -> Result<()> {
        let number = self.rows.len() as u64;
        let (game, mut planes) = (self.dealer.deal(number)?.game(), BoardPlanes::default());
        planes.rebuild(self.shape, &game.view(&[]));
        self.rows.push(Row { game, planes, number });
        Ok(())
    }

    /// Each row's game.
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

    /// The arrays of the games as they stand.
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
            on_state!(&mut game, |state, cx| state.play(cx, step));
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
            bail!(Setting, "there are {given} actions for {games} games");
        }
        let mut steps = Vec::with_capacity(games);
        for (index, (Row { game, .. }, &action)) in self.rows.iter().zip(actions).enumerate() {
            let step =
                usize::try_from(action).ok().and_then(|at| self.shape.step(&game.view(&[]), at));
            let legal = match step {
                Some(step) if on_state!(&game, |state, cx| state.allows(cx, step)) => Ok(step),
                Some(step) => game.check(step.to_move(game.board())),
                None => Err(self.shape.no_such_action(action)),
            };
            steps.push(legal.map_err(|reason| reason.context(format_args!("actions[{index}]")))?);
        }
        Ok(steps)
    }

    fn deal_next_in(&mut self, index: usize) -> Result<()> {
        let games = self.rows.len() as u64;
        let Row { game, planes, number } = &mut self.rows[index];
        *number += games;
        self.dealer.redeal(&self.dealer.keys(*number).draw(), game)?;
        planes.rebuild(self.shape, &game.view(&[]));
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
