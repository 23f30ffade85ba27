//! Traits that users rely on, and that a private field could take away unnoticed. The compiler
//! makes these checks.

use std::fmt::Debug;

use digit_kings::agents::{Analysis, Bot, Mcts, Solver, Spec};
use digit_kings::experiment::{Match, OwnGame, Results, Runner};
use digit_kings::{Arena, Balance, Deal, Dealer, Error, Fairness, Game, Layout, Record};
use digit_kings::{Rng, Rules, Study, View};

const fn plain_data<T: Clone + Debug + Send + Sync + 'static>() {}
const fn shareable<T: Debug + Send + Sync>() {}
const fn error<T: std::error::Error + Send + Sync + 'static>() {}

const _: () = {
    plain_data::<(Rules, Layout, Dealer, Deal, Game, Record, Match, Rng)>();
    plain_data::<(Spec, Mcts, Solver, Bot, Analysis)>();
    plain_data::<(Fairness, Arena, Study, Balance, Runner, Results)>();
    shareable::<(View<'_>, OwnGame<'_>)>();
    error::<Error>();
};
