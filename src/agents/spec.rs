//! Agents by name, as on a command line, and sweeps such as `expert:sims=[10,40,160]`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::analysis::Appraise;
use super::kinds::{self, KINDS, Parsed};
use super::{Agent, AgentFactory, Analysis};
use crate::error::{Error, Result, bail, error};
use crate::game::View;
use crate::rng::Rng;
use crate::text::{quoted, stored_as_text};
use crate::{limits, stop};

/// A built-in agent or an external bot, written `[NAME=]KIND[:OPTIONS]`.
///
/// `docs/agents.md` lists the kinds and their options.
///
/// ```
/// use digit_kings::agents::Spec;
///
/// let big: Spec = "big=mcts:c=0.7,sims=10k".parse()?;
/// assert_eq!((big.name(), big.spec().as_str()), ("big", "mcts:version=3,sims=10000,c=0.7"));
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Spec {
    name: String,
    /// Whether the name was given, and is not just the kind.
    is_named: bool,
    parsed: Parsed,
}

impl Spec {
    /// The syntax of a spec and every kind of agent, as a paragraph of help.
    pub fn help() -> String {
        let kinds: Vec<_> =
            KINDS.iter().map(|(name, help, _)| format!("{name} ({help})")).collect();
        format!("An agent is [NAME=]KIND[:OPTIONS]. The kinds: {}.", kinds.join(", "))
    }

    /// The name that was given, or else the kind. In a [sweep](Self::sweep) the values follow.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a name was given.
    pub(crate) fn is_named(&self) -> bool {
        self.is_named
    }

    /// The kind and its options, without the name. Equal agents have the same text, and it reads
    /// back as the same agent. The exception is a network of `expert`'s: this names it by its hash,
    /// and `Display` by its file.
    pub fn spec(&self) -> String {
        match &self.parsed {
            Parsed::BuiltIn(agent) => agent.spec(),
            #[cfg(feature = "bots")]
            Parsed::Bot(bot) => bot.spec(),
        }
    }

    /// As [`Agent::is_reproducible`].
    pub fn is_reproducible(&self) -> bool {
        matches!(&self.parsed, Parsed::BuiltIn(agent) if agent.is_reproducible())
    }

    /// Whether it is `exec`, and so starts another program.
    pub fn is_bot(&self) -> bool {
        !matches!(self.parsed, Parsed::BuiltIn(_))
    }

    /// Sets an external bot's deadline for each move. Other agents have none.
    #[must_use]
    #[cfg(feature = "bots")]
    pub fn move_timeout(self, timeout: Duration) -> Self {
        let Parsed::Bot(bot) = self.parsed else { return self };
        Self { parsed: Parsed::Bot(bot.timeout(timeout)), ..self }
    }

    /// Sets an external bot's [time to start and to finish](super::Bot::start_timeout).
    #[must_use]
    #[cfg(feature = "bots")]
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

    /// A built-in agent with twice its simulations or time, if it has either, and without its name.
    pub(crate) fn with_doubled_budget(&self) -> Option<Self> {
        let Parsed::BuiltIn(agent) = &self.parsed else { return None };
        let spec = agent.typed_spec();
        let (option, key, budget) = spec.split([':', ',']).find_map(|option| {
            let (key, budget) =
                option.split_once('=').filter(|it| ["sims", "ms"].contains(&it.0))?;
            Some((option, key, budget.parse::<f64>().ok()?))
        })?;
        spec.replacen(option, &format!("{key}={}", 2.0 * budget), 1).parse().ok()
    }

    /// The agent as a judge of given moves.
    pub(crate) fn appraiser(&self) -> Result<Box<dyn Appraise + '_>> {
        if let Parsed::BuiltIn(agent) = &self.parsed
            && let Some(appraiser) = agent.appraiser()
        {
            return Ok(appraiser);
        }
        bail!(
            Setting,
            "{} cannot value a given move; expert, mcts, solver, uct and flat can",
            self.name
        )
    }
}

impl AgentFactory for Spec {
    fn spawn(&self) -> Result<Box<dyn Agent>> {
        match &self.parsed {
            Parsed::BuiltIn(agent) => agent.spawn(),
            #[cfg(feature = "bots")]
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
        let (kind, parse) = kinds::find(kind)?;
        let parsed = parse(options).map_err(|error| match with_list(text) {
            Some(_) => error!(Setting, "a list makes several agents, but only one is taken here"),
            None => error,
        })?;
        Ok(Self { is_named: name.is_some(), name: name.unwrap_or_else(|| kind.to_owned()), parsed })
    }
}

/// The text before and after a spec's colon, if one of its options begins a list.
fn with_list(text: &str) -> Option<(&str, &str)> {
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
        let typed = match &self.parsed {
            Parsed::BuiltIn(agent) => agent.typed_spec(),
            #[cfg(feature = "bots")]
            Parsed::Bot(bot) => bot.spec(),
        };
        f.pad(&if self.is_named { format!("{}={typed}", self.name) } else { typed })
    }
}

impl Spec {
    /// The agents that a spec stands for: one, unless an option has a list of values.
    ///
    /// Several lists give every combination, with the last varying fastest. Each agent's
    /// [name](Self::name) ends with its values. The command of `exec` is never a list.
    ///
    /// ```
    /// use digit_kings::agents::Spec;
    ///
    /// let agents = Spec::sweep("uct:sims=[10,40],c=0.7")?;
    /// assert_eq!((agents[1].name(), agents[1].spec().as_str()), ("uct-40", "uct:sims=40,c=0.7"));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a list is malformed or repeats an agent, a value is invalid, or there are more than 64
    /// agents.
    pub fn sweep(text: &str) -> Result<Vec<Self>> {
        // Whatever is one agent stays so, such as a command or a file with brackets in its name.
        let error = match text.parse() {
            Ok(agent) => return Ok(vec![agent]),
            Err(error) => error,
        };
        let Some((head, options)) = with_list(text) else { return Err(error) };
        // Each combination's options, and the end of its name.
        let mut combinations = vec![(String::new(), String::new())];
        for option in split_options(options) {
            let choices = choices(option)?;
            if combinations.len().saturating_mul(choices.len()) > limits::SWEEP {
                bail!(Limit, "a sweep is limited to {} agents", limits::SWEEP);
            }
            let extended = combinations.iter().flat_map(|(options, suffix)| {
                choices.iter().map(move |(option, value)| {
                    (format!("{options}{option},"), format!("{suffix}{value}"))
                })
            });
            combinations = extended.collect();
        }
        let mut agents: Vec<Self> = Vec::new();
        for (options, suffix) in combinations {
            let mut agent: Self = format!("{head}:{options}").parse()?;
            agent.name += &suffix;
            if agents.iter().any(|earlier| earlier.spec() == agent.spec()) {
                bail!(Setting, "the sweep has the agent {} twice", quoted(&agent.spec()));
            }
            agents.push(agent);
        }
        Ok(agents)
    }
}

/// Splits at the commas that are outside brackets.
fn split_options(options: &str) -> impl Iterator<Item = &str> {
    let mut is_in_list = false;
    options.split(move |c| {
        is_in_list = c == '[' || (is_in_list && c != ']');
        c == ',' && !is_in_list
    })
}

/// Each `key=value` that an option stands for, with what it adds to the agent's name.
fn choices(option: &str) -> Result<Vec<(String, String)>> {
    let list = |(key, value)| Some((key, str::trim(value).strip_prefix('[')?));
    let Some((key, list)) = option.split_once('=').and_then(list) else {
        return Ok(vec![(option.to_owned(), String::new())]);
    };
    let values = list.strip_suffix(']').unwrap_or_default().split(',').map(str::trim);
    if values.clone().any(|value| value.is_empty() || value.contains(['[', ']'])) {
        bail!(Setting, "{} is not a list such as sims=[10,40,160]", quoted(option.trim()));
    }
    let in_name = |value: &str| value.replace(|c: char| ":=".contains(c) || c.is_control(), "-");
    Ok(values.map(|value| (format!("{key}={value}"), format!("-{}", in_name(value)))).collect())
}
