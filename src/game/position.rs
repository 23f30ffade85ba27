//! The public position: how it starts, how a move is made, and how generic code reaches its store.

use std::fmt;
use std::sync::Arc;

use super::{Large, Move, Seat, Shared, Small, State, Step, ValuePool};
use crate::error::{Result, bail};
use crate::grid::Board;
use crate::rules::Rules;

/// A position, with its board and rules.
///
/// A game of up to 64 cells and four seats is a few bitboards, and copying it with `clone_from`
/// allocates nothing. Positions [compare](#impl-PartialEq-for-Game) and hash, and have a
/// [key](Game::key) for transposition tables.
///
/// ```
/// let mut game = digit_kings::Game::deal("8x8", 1)?;
/// println!("{game}");
/// while let Some(&first) = game.legal_moves().first() {
///     game.play(first)?;
/// }
/// assert!(game.is_over() && !game.winning_seats().is_empty());
/// # Ok::<(), digit_kings::Error>(())
/// ```
pub struct Game {
    pub(crate) shared: Arc<Shared>,
    pub(crate) state: Store,
}

#[allow(clippy::large_enum_variant, reason = "a small game must not need the heap")]
pub(crate) enum Store {
    Small(State<Small>),
    Large(Box<State<Large>>),
}

/// Runs generic code on a game's state: `on_state!(&game, |state, cx| ...)`, or with `&mut`.
macro_rules! on_state {
    (&mut $game:expr, $($body:tt)+) => { on_state!(@ &mut $game.state, $game, $crate::cpu::Cpu::PORTABLE, $($body)+) };
    (&$game:expr, $($body:tt)+) => { on_state!(@ &$game.state, $game, $crate::cpu::Cpu::PORTABLE, $($body)+) };
    (@ $store:expr, $game:expr, $cpu:expr, |$state:ident, $cx:pat_param| $body:expr) => {{
        let $cx = $crate::game::Context { shared: &$game.shared, cpu: $cpu };
        match $store {
            $crate::game::Store::Small($state) => $body,
            $crate::game::Store::Large($state) => $body,
        }
    }};
}

/// As `on_state!` without `&mut`, compiled for each instruction set; see [`crate::cpu::dispatch`].
macro_rules! on_cpu {
    (&$game:expr, |$state:ident, $cx:pat_param| $body:expr) => {{
        let shared = &*$game.shared;
        match &$game.state {
            $crate::game::Store::Small($state) => on_cpu!(@@ shared, $cx, $body),
            $crate::game::Store::Large($state) => on_cpu!(@@ shared, $cx, $body),
        }
    }};
    (@@ $shared:ident, $cx:pat_param, $body:expr) => {
        $crate::cpu::dispatch(#[inline(always)] |cpu| {
            let $cx = $crate::game::Context { shared: $shared, cpu };
            $body
        })
    };
}

/// As `on_cpu!`, for a search in which only `seats` move. A large store is seen through a window.
macro_rules! on_window {
    (&$game:expr, $seats:expr, |$state:ident, $cx:pat_param| $body:expr) => {{
        let shared = &*$game.shared;
        match &$game.state {
            $crate::game::Store::Small($state) => $crate::game::on_cpu!(@@ shared, $cx, $body),
            $crate::game::Store::Large(whole) => {
                let $state = &whole.window($seats);
                $crate::game::on_cpu!(@@ shared, $cx, $body)
            }
        }
    }};
}

pub(crate) use {on_cpu, on_state, on_window};

impl Game {
    /// Makes a move for the seat whose turn it is.
    ///
    /// ```
    /// let mut game = digit_kings::Record::parse(r#"{"grid": ["19@1 8 19@2"]}"#)?.game();
    /// assert!(game.play("attack 2".parse()?).is_err()); // they do not border yet
    /// game.play("annex b1".parse()?)?; // 27 points are weaker than 19
    /// game.play("attack 1".parse()?)?;
    /// assert_eq!(game.winning_seats(), ["2".parse()?]);
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the move is illegal, the error says why and nothing has changed.
    pub fn play(&mut self, chosen: Move) -> Result<()> {
        let step = self.check(chosen)?;
        on_state!(&mut self, |state, cx| state.play(cx, step));
        Ok(())
    }

    /// As [`Game::play`], for a move that is known to be legal, such as one of
    /// [`Game::legal_moves`].
    ///
    /// # Panics
    ///
    /// A debug build panics on an illegal move. A release build may panic, then or later, or go on
    /// with a meaningless position, but it stays memory safe.
    #[inline]
    pub fn play_unchecked(&mut self, chosen: Move) {
        debug_assert!(self.is_legal(chosen), "{}", self.refusal(chosen));
        let step = Step::of(chosen, self.board()).expect("a legal move names a cell of the board");
        on_state!(&mut self, |state, cx| state.play(cx, step));
    }

    /// The engine's form of a legal move, or the reason why it is not legal.
    pub(crate) fn check(&self, chosen: Move) -> Result<Step> {
        Step::of(chosen, self.board())
            .filter(|&step| on_state!(&self, |state, cx| state.allows(cx, step)))
            .ok_or_else(|| self.refusal(chosen))
    }

    /// A game with `values` by cell index, and `capitals` as distinct cell indices by seat. It may
    /// [restart](Game::restart) with other values from `pool`.
    pub(crate) fn new(
        board: Arc<Board>,
        rules: &Rules,
        values: &[u16],
        capitals: &[u32],
        order: &[Seat],
        pool: ValuePool,
    ) -> Result<Self> {
        rules.check_sides(capitals.len())?;
        check_order(capitals.len(), order)?;
        let shared = Arc::new(Shared::new(board, rules, values, capitals, pool)?);
        let mut game = Self { shared, state: Store::Small(State::default()) };
        game.restart(values, capitals, order);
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
            state.land.tracker.add_seats(capitals, order);
        }
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        let state = match &self.state {
            Store::Small(state) => Store::Small(state.clone()),
            Store::Large(state) => Store::Large(state.clone()),
        };
        Self { shared: Arc::clone(&self.shared), state }
    }

    /// Leaves the reference count alone if it can, since threads would contend for it.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let same_shared = Arc::ptr_eq(&self.shared, &source.shared);
        match (&mut self.state, &source.state) {
            (Store::Small(own), Store::Small(theirs)) if same_shared => own.clone_from(theirs),
            (Store::Large(own), Store::Large(theirs)) if same_shared => own.clone_from(theirs),
            _ => *self = source.clone(),
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("board", self.board())
            .field("seats", &self.seats())
            .field("moves_played", &self.moves_played())
            .field("to_move", &self.to_move())
            .finish_non_exhaustive()
    }
}

/// Checks that `order` names each seat once.
fn check_order(seats: usize, order: &[Seat]) -> Result<()> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hot_types_stay_small() {
        assert_eq!([size_of::<Step>(), size_of::<Move>()], [8, 8]);
        assert!(size_of::<Game>() <= 296);
    }
}
