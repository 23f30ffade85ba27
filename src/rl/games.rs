//! Many games, stepped together: a vectorised environment.

use super::Encoding;
use super::observation::BoardPlanes;
use crate::error::{Result, bail};
use crate::game::{Game, Seat, Step, View, on_state};
use crate::setup::Dealer;

/// Games that each make a move in every step, and are dealt anew when they end. Python's `BatchEnv`
/// is one.
#[derive(Debug)]
pub struct BatchGames {
    dealer: Dealer,
    encoding: Encoding,
    /// Row `i` of `n` plays the games `i`, `i + n` and so on, however long each lasts.
    rows: Vec<RunningGame>,
}

#[derive(Debug)]
struct RunningGame {
    game: Game,
    planes: BoardPlanes,
    number: u64,
}

/// The flat arrays that a step returns, with the games one after another.
#[derive(Debug)]
#[non_exhaustive]
pub struct StepArrays {
    /// What each game's mover sees.
    pub observations: Vec<i16>,
    /// Which actions are legal.
    pub masks: Vec<bool>,
    /// The index of each game's mover, from 0.
    pub movers: Vec<i64>,
    /// Each seat's share in a game that has just ended, and 0 in any other.
    pub rewards: Vec<f32>,
    /// Whether the game has just ended. The first three arrays then show the row's next game.
    pub ended: Vec<bool>,
}

impl BatchGames {
    /// An empty batch that is to hold so many `games`, which [`add`](Self::add) deals.
    ///
    /// # Errors
    /// As [`Encoding::of_dealer`], or if the arrays would be above the limit.
    pub fn new(dealer: Dealer, games: usize) -> Result<Self> {
        let encoding = Encoding::of_dealer(&dealer)?;
        encoding.check_rows(games)?;
        Ok(Self { dealer, encoding, rows: Vec::new() })
    }

    /// What the arrays mean.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Deals the first game of one more row.
    pub fn add(&mut self) -> Result<()> {
        let number = self.rows.len() as u64;
        let (game, mut planes) = (self.dealer.deal(number)?.game(), BoardPlanes::default());
        planes.rebuild(self.encoding, &game.view(&[]));
        self.rows.push(RunningGame { game, planes, number });
        Ok(())
    }

    /// The number of each row's game, as [`Dealer::deal`] takes it.
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.rows.iter().map(|row| row.number)
    }

    /// A view of each row's game, with no history.
    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        self.rows.iter().map(|row| row.game.view(&[]))
    }

    /// Abandons every game, and deals each row's next one.
    pub fn deal_next(&mut self) -> Result<()> {
        (0..self.rows.len()).try_for_each(|index| self.deal_next_in(index))
    }

    /// The arrays of the games as they stand.
    pub fn observe(&self) -> StepArrays {
        let mut arrays = StepArrays::new(self.encoding, self.rows.len());
        self.write_observations(&mut arrays);
        arrays
    }

    /// Three short loops are faster than one, since the CPU can overlap their iterations.
    fn write_observations(&self, arrays: &mut StepArrays) {
        let encoding = self.encoding;
        arrays.movers.extend(self.views().map(|view| view.seat().index() as i64));
        for (RunningGame { game, planes, .. }, &mover) in self.rows.iter().zip(&arrays.movers) {
            planes.write(encoding, &game.view(&[]), mover as usize, &mut arrays.observations);
        }
        for (view, mask) in self.views().zip(arrays.masks.chunks_mut(encoding.action_count())) {
            encoding.mark_legal(&view, mask);
        }
    }

    /// Plays an action in each game.
    ///
    /// # Errors
    /// If an action is missing or illegal. No game has then changed.
    pub fn step(&mut self, actions: &[i64]) -> Result<StepArrays> {
        let (steps, encoding) = (self.legal_steps(actions)?, self.encoding);
        let mut arrays = StepArrays::new(encoding, self.rows.len());
        for (index, step) in steps.into_iter().enumerate() {
            let RunningGame { game, planes, .. } = &mut self.rows[index];
            let mover = game.view(&[]).seat().index();
            on_state!(&mut game, |state, cx| state.play(cx, step));
            if game.is_over() {
                arrays.reward(index, game);
                self.deal_next_in(index)?;
            } else {
                planes.update(encoding, &game.view(&[]), mover, step);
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
        for (index, (row, &action)) in self.rows.iter().zip(actions).enumerate() {
            let (game, number) = (&row.game, usize::try_from(action).ok());
            let step = number.and_then(|at| self.encoding.step(&game.view(&[]), at));
            let legal = match step {
                Some(step) if on_state!(&game, |state, cx| state.allows(cx, step)) => Ok(step),
                Some(step) => game.check(step.to_move(game.board())),
                None => Err(self.encoding.no_such_action(action)),
            };
            steps.push(legal.map_err(|reason| reason.context(format_args!("actions[{index}]")))?);
        }
        Ok(steps)
    }

    fn deal_next_in(&mut self, index: usize) -> Result<()> {
        let games = self.rows.len() as u64;
        let RunningGame { game, planes, number } = &mut self.rows[index];
        *number += games;
        self.dealer.redeal(&self.dealer.keys(*number).draw(), game)?;
        planes.rebuild(self.encoding, &game.view(&[]));
        Ok(())
    }
}

impl StepArrays {
    fn new(encoding: Encoding, games: usize) -> Self {
        Self {
            observations: Vec::with_capacity(games * encoding.observation_size()),
            masks: vec![false; games * encoding.action_count()],
            movers: Vec::with_capacity(games),
            rewards: vec![0.0; games * encoding.seats],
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
