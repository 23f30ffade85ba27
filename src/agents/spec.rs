//! Agents by name, as on a command line.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::appraisal::Appraise;
use super::kinds::{KINDS, Parsed};
use super::{Agent, AgentFactory, Analysis};
use crate::error::{Error, Result, bail, error};
use crate::game::View;
use crate::rng::Rng;
use crate::stop;
use crate::text::{pick, quoted, stored_as_text};

/// A built-in agent or an external bot, written `[NAME=]KIND[:OPTIONS]`.
///
/// `docs/agents.md` lists the kinds and their options.
///
/// ```
/// use digit_kings::agents::Spec;
///
/// let big: Spec = "big=mcts:c=0.7,sims=10k".parse()?;
/// assert_eq!((big.name(), big.spec().as_str()), ("big", "mcts:version=2,sims=10000,c=0.7"));
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Spec {
    name: Option<String>,
    /// For an agent of a sweep that has no name: the kind, followed by its values.
    label: Option<String>,
    kind: &'static str,
    parsed: Parsed,
}

impl Spec {
    /// The name that was given, or else the kind. In a [sweep](Self::sweep) the values follow.
    pub fn name(&self) -> &str {
        self.name.as_deref().or(self.label.as_deref()).unwrap_or(self.kind)
    }

    /// Lengthens what it is called. An agent without a name stays without one.
    pub(super) fn with_suffix(self, suffix: &str) -> Self {
        let longer = Some(format!("{}{suffix}", self.name()));
        if self.is_named() { Self { name: longer, ..self } } else { Self { label: longer, ..self } }
    }

    /// Whether a name was given.
    pub fn is_named(&self) -> bool {
        self.name.is_some()
    }

    /// The kind and its options, without the name. Equal agents have the same text, and it reads
    /// back as the same agent. The exception is a network of `expert`'s: this names it by its hash,
    /// and `Display` by its file.
    pub fn spec(&self) -> String {
        match &self.parsed {
            Parsed::BuiltIn(agent) => agent.spec(),
            Parsed::Bot(bot) => bot.spec(),
        }
    }

    /// As [`Agent::is_reproducible`].
    pub fn is_reproducible(&self) -> bool {
        matches!(&self.parsed, Parsed::BuiltIn(agent) if agent.is_reproducible())
    }

    /// Whether it is `exec`, and so starts another program.
    pub fn is_bot(&self) -> bool {
        matches!(self.parsed, Parsed::Bot(_))
    }

    /// Sets an external bot's deadline for each move. Other agents have none.
    #[must_use]
    pub fn move_timeout(self, timeout: Duration) -> Self {
        let Parsed::Bot(bot) = self.parsed else { return self };
        Self { parsed: Parsed::Bot(bot.timeout(timeout)), ..self }
    }

    /// Sets an external bot's [time to start and to finish](super::Bot::start_timeout).
    #[must_use]
    pub fn start_timeout(self, timeout: Duration) -> Self {
        let Parsed::Bot(bot) = self.parsed else { return self };
        Self { parsed: Parsed::Bot(bot.start_timeout(timeout)), ..self }
    }

    /// The move that a new agent would choose, with its candidates.
    ///
    /// # Errors
    /// If the game is over, or the agent fails as in [`Agent::choose`].
    pub fn analyse(&self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        let analysis = self.spawn()?.analyse(view, rng);
        stop::check().and(analysis)
    }

    /// The agent as a judge of given moves.
    pub(crate) fn appraiser(&self) -> Result<&dyn Appraise> {
        if let Parsed::BuiltIn(agent) = &self.parsed
            && let Some(appraiser) = agent.appraiser()
        {
            return Ok(appraiser);
        }
        bail!(
            Setting,
            "{} cannot value a given move; expert, mcts, solver, uct and flat can",
            self.kind
        )
    }
}

impl AgentFactory for Spec {
    fn spawn(&self) -> Result<Box<dyn Agent>> {
        match &self.parsed {
            Parsed::BuiltIn(agent) => agent.spawn(),
            Parsed::Bot(bot) => bot.spawn(),
        }
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (head, options) = text.split_once(':').unwrap_or((text, ""));
        let (name, kind) = match head.split_once('=') {
            Some((name, kind)) => (Some(checked_name(name)?), kind),
            None => (None, head),
        };
        if kind.trim().eq_ignore_ascii_case("human") {
            bail!(Setting, "a human can only take a seat in `kings play`");
        }
        let choices: Vec<_> = KINDS.iter().map(|row| (row.0, row)).collect();
        let &(kind, _, parse) = pick("agent", kind, &choices)?;
        let parsed = parse(options).map_err(|error| match with_list(text) {
            Some(_) => error!(Setting, "a list makes several agents, but only one is taken here"),
            None => error,
        })?;
        Ok(Self { name, label: None, kind, parsed })
    }
}

/// The text before and after a spec's colon, if one of its options begins a list.
pub(super) fn with_list(text: &str) -> Option<(&str, &str)> {
    let (head, options) = text.split_once(':')?;
    let is_command = head.rsplit('=').next()?.trim().eq_ignore_ascii_case("exec");
    let has_list = options.split('=').skip(1).any(|value| value.trim_start().starts_with('['));
    (has_list && !is_command).then_some((head, options))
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
        let source = match &self.parsed {
            Parsed::BuiltIn(agent) => agent.source(),
            Parsed::Bot(bot) => bot.spec(),
        };
        match &self.name {
            Some(name) => f.pad(&format!("{name}={source}")),
            None => f.pad(&source),
        }
    }
}
