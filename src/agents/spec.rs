//! Agents by name, as on a command line.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::{Agent, AgentFactory, Analysis, Bot, Flat, Greedy, Mcts, Random, Solver, Uct, options};
use crate::error::{Error, Result, bail};
use crate::game::View;
use crate::rng::Rng;
use crate::text::{pick, quoted, stored_as_text};

/// A built-in agent or an external bot, written `[NAME=]KIND[:OPTIONS]`.
///
/// The kinds are `random`, `greedy`, `mcts`, `uct`, `flat`, `solver` and `exec`.
///
/// ```
/// use digit_kings::agents::Spec;
///
/// let big: Spec = "big=mcts:c=0.7,sims=10k".parse()?;
/// assert_eq!((big.name(), big.spec().as_str()), ("big", "mcts:sims=10000,c=0.7"));
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Spec {
    name: Option<String>,
    word: &'static str,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Random,
    Greedy,
    Mcts(Box<Mcts>),
    Uct(Uct),
    Flat(Flat),
    Solver(Solver),
    Bot(Bot),
}

type Reader = fn(&str) -> Result<Kind>;

const KINDS: [(&str, Reader); 7] = [
    ("random", |text| options::each("random", text, &[], |_, _| Ok(())).map(|()| Kind::Random)),
    ("greedy", |text| options::each("greedy", text, &[], |_, _| Ok(())).map(|()| Kind::Greedy)),
    ("mcts", |text| Ok(Kind::Mcts(Box::new(Mcts::new().options(text)?)))),
    ("uct", |text| Uct::parse(text).map(Kind::Uct)),
    ("flat", |text| Flat::parse(text).map(Kind::Flat)),
    ("solver", |text| Solver::parse(text).map(Kind::Solver)),
    ("exec", |text| Bot::parse(text).map(Kind::Bot)),
];

impl Spec {
    /// The name that was given, or else the kind.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.word)
    }

    /// Whether a name was given.
    pub fn is_named(&self) -> bool {
        self.name.is_some()
    }

    /// The kind and its options, without the name. Equal agents have the same text, and it reads
    /// back as the same agent.
    pub fn spec(&self) -> String {
        match &self.kind {
            Kind::Random | Kind::Greedy => self.word.to_owned(),
            Kind::Mcts(agent) => agent.spec(),
            Kind::Uct(agent) => agent.spec(),
            Kind::Flat(agent) => agent.spec(),
            Kind::Solver(agent) => agent.spec(),
            Kind::Bot(bot) => bot.spec(),
        }
    }

    /// As [`Agent::is_reproducible`].
    pub fn is_reproducible(&self) -> bool {
        match &self.kind {
            Kind::Random | Kind::Greedy | Kind::Solver(_) => true,
            Kind::Mcts(agent) => agent.is_reproducible(),
            Kind::Uct(agent) => agent.is_reproducible(),
            Kind::Flat(agent) => agent.is_reproducible(),
            Kind::Bot(_) => false,
        }
    }

    /// Whether it is `exec`, and so starts another program.
    pub fn is_bot(&self) -> bool {
        matches!(self.kind, Kind::Bot(_))
    }

    /// Sets an external bot's deadline for each move. Other agents have none.
    #[must_use]
    pub fn move_timeout(self, timeout: Duration) -> Self {
        match self.kind {
            Kind::Bot(bot) => Self { kind: Kind::Bot(bot.timeout(timeout)), ..self },
            _ => self,
        }
    }

    /// The move that a new agent would choose, with the candidates if it searches.
    pub fn analyse(&self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        match &self.kind {
            Kind::Mcts(agent) => agent.clone().analyse(view, rng),
            Kind::Uct(agent) => agent.clone().analyse(view, rng),
            Kind::Flat(agent) => agent.clone().analyse(view, rng),
            Kind::Solver(agent) => agent.analyse(view, rng),
            _ => self.spawn()?.choose(view, rng).map(Analysis::bare),
        }
    }
}

impl AgentFactory for Spec {
    fn spawn(&self) -> Result<Box<dyn Agent>> {
        match &self.kind {
            Kind::Random => Random.spawn(),
            Kind::Greedy => Greedy.spawn(),
            Kind::Mcts(agent) => Mcts::spawn(agent),
            Kind::Uct(agent) => agent.spawn(),
            Kind::Flat(agent) => agent.spawn(),
            Kind::Solver(agent) => agent.spawn(),
            Kind::Bot(bot) => bot.spawn(),
        }
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (head, options) = text.split_once(':').unwrap_or((text, ""));
        let (name, word) = match head.split_once('=') {
            Some((name, word)) => (Some(checked_name(name)?), word),
            None => (None, head),
        };
        if word.trim().eq_ignore_ascii_case("human") {
            bail!(Setting, "a human can only take a seat in `kings play`");
        }
        let (word, read) = pick("agent", word, &KINDS.map(|kind| (kind.0, kind)))?;
        Ok(Self { name, word, kind: read(options)? })
    }
}

fn checked_name(name: &str) -> Result<String> {
    let name = name.trim();
    if name.is_empty() || name.contains(|c: char| c.is_control() || c == ',') {
        bail!(
            Setting,
            "{} cannot name an agent: write NAME=KIND:OPTIONS, with a name that is not empty and \
             has no comma or control character",
            quoted(name)
        );
    }
    Ok(name.to_owned())
}

stored_as_text!(Spec);

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => f.pad(&format!("{name}={}", self.spec())),
            None => f.pad(&self.spec()),
        }
    }
}
