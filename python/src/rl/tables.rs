//! Many games, stepped together.

use digit_kings::internal::bare::{self, Step};
use digit_kings::{Dealer, Error, ErrorKind, Game, Move, Result, Seat, View, internal};

use super::shape::Shape;
use super::sight::Sight;

pub struct Tables {
    dealer: Dealer,
    pub shape: Shape,
    /// The moves that every game begins with, if the layout is a record.
    history: Vec<Move>,
    /// Table `i` of `n` plays the games `i`, `i + n` and so on, however long each lasts.
    tables: Vec<Table>,
}

struct Table {
    game: Game,
    sight: Sight,
    number: u64,
}

/// What a step gives, each a game after the other.
pub struct Columns {
    pub observations: Vec<i16>,
    pub masks: Vec<bool>,
    pub movers: Vec<i64>,
    pub rewards: Vec<f32>,
    pub ended: Vec<bool>,
}

impl Tables {
    /// No table yet.
    pub fn new(dealer: Dealer, shape: Shape, history: Vec<Move>) -> Self {
        Self { dealer, shape, history, tables: Vec::new() }
    }

    pub fn add(&mut self) -> Result<()> {
        let number = self.tables.len() as u64;
        let (game, mut sight) = (self.dealer.deal(number)?.game(), Sight::default());
        sight.look(self.shape, &game.view(&self.history));
        self.tables.push(Table { game, sight, number });
        Ok(())
    }

    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.tables.iter().map(|table| table.number)
    }

    /// Without their histories.
    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        self.tables.iter().map(|table| table.game.view(&[]))
    }

    /// Leaves every game for the next one of its table.
    pub fn deal_next(&mut self) -> Result<()> {
        (0..self.tables.len()).try_for_each(|place| self.deal_again(place))
    }

    pub fn observe(&self) -> Columns {
        let mut columns = Columns::new(self.shape, self.tables.len());
        self.show(&mut columns);
        columns
    }

    /// Short loops let the processor work on several games at once.
    fn show(&self, columns: &mut Columns) {
        let shape = self.shape;
        columns.movers.extend(self.views().map(|view| view.seat().index() as i64));
        for (Table { game, sight, .. }, &mover) in self.tables.iter().zip(&columns.movers) {
            sight.write(shape, &game.view(&[]), mover as usize, &mut columns.observations);
        }
        for (view, mask) in self.views().zip(columns.masks.chunks_mut(shape.action_count())) {
            shape.mark_legal(&view, mask);
        }
    }

    /// All actions are checked before any is played, so that a bad one changes nothing.
    pub fn step(&mut self, actions: &[i64]) -> Result<Columns> {
        let (steps, shape) = (self.legal_steps(actions)?, self.shape);
        let mut columns = Columns::new(shape, self.tables.len());
        for (place, step) in steps.into_iter().enumerate() {
            let Table { game, sight, .. } = &mut self.tables[place];
            let mover = game.view(&[]).seat().index();
            bare::play(game, step);
            if game.is_over() {
                columns.reward(place, game);
                self.deal_again(place)?;
            } else {
                sight.follow(shape, &game.view(&[]), mover, step);
            }
        }
        self.show(&mut columns);
        Ok(columns)
    }

    fn legal_steps(&self, actions: &[i64]) -> Result<Vec<Step>> {
        let (given, games) = (actions.len(), self.tables.len());
        if given != games {
            let cause = format_args!("there are {given} actions for {games} games");
            return Err(Error::new(ErrorKind::Setting, cause));
        }
        let mut steps = Vec::with_capacity(games);
        for (place, (Table { game, .. }, &action)) in self.tables.iter().zip(actions).enumerate() {
            match self.shape.step(&game.view(&[]), action) {
                Some(step) if bare::allows(game, step) => steps.push(step),
                step => {
                    let chosen = step.map(|step| step.to_move(game.board()));
                    let unknown = Error::new(ErrorKind::Setting, self.shape.no_such_action(action));
                    let reason = chosen.and_then(|chosen| game.clone().play(chosen).err());
                    let reason = reason.unwrap_or(unknown);
                    return Err(reason.context(format_args!("actions[{place}]")));
                }
            }
        }
        Ok(steps)
    }

    fn deal_again(&mut self, place: usize) -> Result<()> {
        let games = self.tables.len() as u64;
        let Table { game, sight, number } = &mut self.tables[place];
        *number += games;
        internal::redeal(&self.dealer, *number, game)?;
        sight.look(self.shape, &game.view(&self.history));
        Ok(())
    }
}

impl Columns {
    fn new(shape: Shape, games: usize) -> Self {
        Self {
            observations: Vec::with_capacity(games * shape.observation_size()),
            masks: vec![false; games * shape.action_count()],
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
}
