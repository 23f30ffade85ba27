//! A game's first position, checked.

use std::sync::Arc;

use super::{Game, Seat, Shared, Small, State, Store, ValuePool, on_state};
use crate::error::{Result, bail, error};
use crate::grid::{Board, Cell};
use crate::limits;
use crate::rules::{Rules, Sides};

impl Game {
    /// A game with `values` by cell index and `capitals` by seat.
    pub(crate) fn new(
        board: Arc<Board>,
        rules: &Rules,
        values: &[u16],
        capitals: &[Cell],
        order: &[Seat],
    ) -> Result<Self> {
        Self::with_pool(board, rules, values, capitals, order, ValuePool::Shuffled)
    }

    /// As [`Game::new`], for a game that will [restart](Game::restart) with values from `pool`.
    pub(crate) fn with_pool(
        board: Arc<Board>,
        rules: &Rules,
        values: &[u16],
        capitals: &[Cell],
        order: &[Seat],
        pool: ValuePool,
    ) -> Result<Self> {
        rules.check()?;
        check_order(rules, capitals.len(), order)?;
        if values.len() != board.cells().len() {
            bail!(Setup, "{} values do not fit {} cells", values.len(), board.cells().len());
        }
        let capitals = capital_indices(&board, capitals)?;
        let shared = Arc::new(Shared::new(board, rules, values, &capitals, pool)?);
        let mut game = Self { shared, state: Store::Small(State::default()) };
        game.restart(values, &capitals, order);
        Ok(game)
    }

    /// Starts again on the same board, unchecked. `capitals` are cell indices by seat.
    #[inline]
    pub(crate) fn restart(&mut self, values: &[u16], capitals: &[u32], order: &[Seat]) {
        match (&self.state, self.shared.is_small && capitals.len() <= Small::SEATS) {
            (Store::Small(_), false) => self.state = Store::Large(Box::default()),
            (Store::Large(_), true) => self.state = Store::Small(State::default()),
            _ => {}
        }
        on_state!(&mut self, |state, cx| state.restart(cx, values, capitals, order));
        if let Store::Large(state) = &mut self.state {
            state.land.zobrist.add_seats(capitals, order);
        }
    }
}

/// Refuses a number of seats with which there is no game.
pub(crate) fn check_seats(seats: usize) -> Result<()> {
    if seats < 2 {
        bail!(Setup, "a game needs at least two seats, and there is {}", ["none", "one"][seats]);
    }
    if seats > limits::SEATS {
        bail!(Limit, "{seats} seats are more than the limit of {}", limits::SEATS);
    }
    Ok(())
}

/// Checks that a number of seats suits the rules, and that `order` names each once.
fn check_order(rules: &Rules, seats: usize, order: &[Seat]) -> Result<()> {
    check_seats(seats)?;
    if rules.sides == Sides::Pairs && seats != 4 {
        bail!(Setup, "pairs need four seats, and this game has {seats}");
    }
    let mut is_named = vec![false; seats];
    for seat in order {
        match is_named.get_mut(seat.index()) {
            None => bail!(Setup, "the turn order names seat {seat}, but there are {seats} seats"),
            Some(true) => bail!(Setup, "the turn order names seat {seat} twice"),
            Some(is_named) => *is_named = true,
        }
    }
    if let Some(missing) = is_named.iter().position(|is_named| !is_named) {
        bail!(Setup, "the turn order leaves out seat {}", Seat::at(missing));
    }
    Ok(())
}

fn capital_indices(board: &Board, capitals: &[Cell]) -> Result<Vec<u32>> {
    let mut is_taken = vec![false; board.cells().len()];
    let index = |&cell| {
        let index = board.index(cell).ok_or_else(|| error!(Setup, "capital {cell} is no cell"))?;
        if std::mem::replace(&mut is_taken[index], true) {
            bail!(Setup, "two capitals stand on {cell}");
        }
        Ok(index as u32)
    };
    capitals.iter().map(index).collect()
}
