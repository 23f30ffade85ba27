//! The agents of an experiment, where a spec with a list stands for several.

use digit_kings::Arena;
use digit_kings::agents::Spec;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::experiments::Keywords;
use crate::caller::Caller;
use crate::errors::Outcome;
use crate::play::AnyAgent;

/// The agents that some arguments stand for, with the timeouts of `options`.
pub(super) fn players<'py>(
    agents: &[Bound<'py, PyAny>],
    options: &Keywords<'py>,
    caller: &Caller<'py>,
) -> Outcome<Vec<AnyAgent>> {
    let mut players = Vec::new();
    for agent in agents {
        match sweep(agent)? {
            Some(specs) => players.extend(specs.into_iter().map(AnyAgent::Builtin)),
            None => players.push(AnyAgent::new(agent, options.timeouts()?, caller)?),
        }
    }
    Ok(players)
}

/// Adds what an argument stands for to an arena. `name` replaces any name in a spec.
pub(super) fn enter<'py>(
    arena: Arena,
    (name, agent): (Option<String>, Bound<'py, PyAny>),
    options: &Keywords<'py>,
    caller: &Caller<'py>,
) -> Outcome<Arena> {
    let Some(specs) = sweep(&agent)? else {
        let player = AnyAgent::new(&agent, options.timeouts()?, caller)?;
        return Ok(match name.or_else(|| player.name()) {
            Some(name) => arena.named(name, player),
            None => arena.agent(player),
        });
    };
    let Some(name) = name else { return Ok(arena.specs(specs)) };
    // The sweep's own names start with the name or else the kind in its text, and end with values.
    let text = agent.extract::<String>()?;
    let stem = text.split([':', '=']).next().unwrap_or_default().trim();
    Ok(specs.into_iter().fold(arena, |arena, spec| {
        arena.named(format!("{name}{}", spec.name().get(stem.len()..).unwrap_or_default()), spec)
    }))
}

/// The agents of a spec that has a list. No bot is among them.
fn sweep(agent: &Bound<'_, PyAny>) -> Outcome<Option<Vec<Spec>>> {
    let Ok(text) = agent.cast::<PyString>() else { return Ok(None) };
    let text = text.to_cow()?;
    Ok(text.parse::<Spec>().is_err().then(|| Spec::sweep(&text)).transpose()?)
}
