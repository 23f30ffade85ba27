//! The kinds of agent that a [`Spec`](super::Spec) can name.

use std::sync::Arc;

#[cfg(feature = "bots")]
use super::Bot;
use super::agent::BuiltIn;
use super::exploit::Exploit;
use super::textbook::Ucb1Search;
use super::{Expert, Greedy, Mcts, Perfect, Random, Solver};
use crate::error::{Result, error};
use crate::text::pick;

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
    ("exploit", "a best response to another agent, as in exploit:greedy", built_in::<Exploit>),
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

/// The name and the parser of a kind.
pub(super) fn find(kind: &str) -> Result<(&'static str, Parser)> {
    let choices: Vec<_> = KINDS.iter().map(|&(name, _, parse)| (name, (name, parse))).collect();
    pick("agent", kind, &choices)
}

/// `exploit` is read here, because its options name another kind.
impl BuiltIn for Exploit {
    fn parse(text: &str) -> Result<Self> {
        Self::new(text, |model| {
            let (kind, options) = model.split_once(':').unwrap_or((model, ""));
            let (kind, parse) = find(kind)?;
            if !["exploit", "exec"].contains(&kind)
                && let Parsed::BuiltIn(agent) = parse(options)?
            {
                return Ok(agent);
            }
            Err(error!(Setting, "exploit takes a built-in agent other than itself, not {kind}"))
        })
    }

    fn typed_spec(&self) -> String {
        self.spec_with(|model| model.typed_spec())
    }
}
