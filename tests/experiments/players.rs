//! Agents with a purpose in tests.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use digit_kings::{Agent, Error, ErrorKind, Forfeit, Greedy, Move, Random, Result, Rng, View};

/// Plays as another agent does, which the engine cannot tell.
#[derive(Clone)]
pub struct Disguised<A>(pub A);

impl<A: Agent> Agent for Disguised<A> {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        self.0.choose(view, rng)
    }

    fn spec(&self) -> String {
        self.0.spec()
    }
}

/// Plays at random, except that once in so many moves it does something wrong.
#[derive(Clone)]
pub struct Faulty(pub usize, pub fn() -> Result<Move>);

impl Agent for Faulty {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        if rng.below(self.0) == 0 { self.1() } else { Random.choose(view, rng) }
    }
}

pub fn time_out() -> Result<Move> {
    Err(Error::new(ErrorKind::Forfeit(Forfeit::Timeout), "too slow"))
}

/// Plays as `greedy`, and stops the run after so many moves of all its copies.
#[derive(Clone)]
pub struct Fuse {
    left: Arc<AtomicU64>,
    pub blown: Arc<AtomicBool>,
}

impl Fuse {
    pub fn new(moves: u64) -> Self {
        Self { left: Arc::new(moves.into()), blown: Arc::default() }
    }
}

impl Agent for Fuse {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        if self.left.fetch_sub(1, Ordering::Relaxed) == 0 {
            self.blown.store(true, Ordering::Relaxed);
        }
        Greedy.choose(view, rng)
    }

    fn spec(&self) -> String {
        "fuse".into()
    }
}

/// Fails if it meets a second side or a second game without being reset.
#[derive(Clone, Default)]
pub struct Loyal {
    pub resets: bool,
    last: Option<(usize, u64)>,
}

impl Loyal {
    pub fn new(resets: bool) -> Self {
        Self { resets, last: None }
    }
}

impl Agent for Loyal {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        let (side, moves) = (view.side(view.seat()), view.moves_played());
        assert_eq!(view.history().len() as u64, moves);
        assert!(self.last.is_none_or(|last| last.0 == side && last.1 < moves));
        self.last = Some((side, moves));
        Random.choose(view, rng)
    }

    fn reset(&mut self) -> bool {
        self.last.take_if(|_| self.resets);
        self.resets
    }
}
