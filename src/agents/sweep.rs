//! Sweeps: a list in an option, as in `expert:sims=[10,40,160]`, stands for several agents.

use super::Spec;
use super::spec::with_list;
use crate::error::{Result, bail};
use crate::limits;
use crate::text::quoted;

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
            let agent = format!("{head}:{options}").parse::<Self>()?.with_suffix(&suffix);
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
