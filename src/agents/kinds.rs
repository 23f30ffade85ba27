//! The kinds of agent that a [`Spec`](super::Spec) can name.

use std::sync::Arc;

#[cfg(feature = "bots")]
use super::Bot;
use super::agent::BuiltIn;
use super::textbook::Ucb1Search;
use super::{Expert, Greedy, Mcts, Perfect, Random, Solver};
use crate::error::Result;

/// Each kind's name, its description in the program's help, and the parser of its options. To add
/// an agent, implement [`BuiltIn`] for it and add a row.
pub(super) const KINDS: &[(&str, &str, Parser)] = &[
    ("random", "any legal move", built_in::<Random>),
    ("greedy", "looks one move ahead: for a win, safety, cells, strength", built_in::<Greedy>),
    ("expert", "the fast skilled player, as in expert:sims=200", built_in::<Expert>),
    (
        "mcts",
        "the same search, longer and with options, as in mcts:sims=10k or mcts:ms=50",
        built_in::<Mcts>,
    ),
    ("uct", "textbook tree search", built_in::<Ucb1Search>),
    ("flat", "Monte Carlo without a tree", |text| {
        Ok(Parsed::BuiltIn(Arc::new(Ucb1Search::new(true, text)?)))
    }),
    ("solver", "proven moves where it finds them, else mcts", built_in::<Solver>),
    ("perfect", "only proven moves, for two sides with open cards", built_in::<Perfect>),
    #[cfg(feature = "bots")]
    ("exec", "a bot in any language, as in exec:COMMAND", |text| Bot::parse(text).map(Parsed::Bot)),
];

type Parser = fn(&str) -> Result<Parsed>;

/// A kind with its options. It never plays: each game gets a copy, or a process.
#[derive(Clone, Debug)]
pub(super) enum Parsed {
    BuiltIn(Arc<dyn BuiltIn>),
    #[cfg(feature = "bots")]
    Bot(Bot),
}

fn built_in<A: BuiltIn>(options: &str) -> Result<Parsed> {
    Ok(Parsed::BuiltIn(Arc::new(A::parse(options)?)))
}
