//! An arena, checked and with every default settled.

use super::schedule::Schedule;
use super::{AgentResult, Arena, ArenaResult, ArenaTallies};
use crate::error::{Result, bail};
use crate::experiment::roster::Source;
use crate::experiment::settings::{self, NOT_REPRODUCIBLE, deal_fingerprint};
use crate::experiment::stored;
use crate::limits;
use crate::setup::Dealer;
use crate::stats::default_tolerance;
use crate::text;

/// A job for the runner.
pub(crate) struct Plan {
    pub dealer: Dealer,
    pub sources: Vec<Source>,
    pub(super) schedule: Schedule,
    /// The result of no games.
    pub blank: ArenaResult,
}

impl Plan {
    pub(crate) fn new(arena: &Arena) -> Result<Self> {
        let tallies = ArenaTallies::new(arena.agents.len())?;
        let dealer = Dealer::new(&arena.layout, &arena.rules, &arena.order, arena.seed)?;
        let asked = arena.games.unwrap_or(2_000);
        let tolerance = arena.tolerance.unwrap_or(default_tolerance(dealer.sides()));
        settings::check(asked, tolerance)?;

        let mut notes = arena.layout.warnings(&arena.rules);
        let (agents, reproducible) = rows(arena, &mut notes)?;
        notes.extend((!reproducible).then(|| NOT_REPRODUCIBLE.into()));
        let sides = (!dealer.seats_vary()).then(|| dealer.sides());
        let lineup =
            arena.lineup.as_ref().map(|names| lineup(names, &agents, sides)).transpose()?;
        let names =
            |lineup: &Vec<usize>| lineup.iter().map(|&at| agents[at].name.clone()).collect();
        let names = lineup.as_ref().map(names);
        let schedule = match lineup {
            Some(lineup) => Schedule::Rotating(vec![lineup]),
            None => Schedule::new(agents.len(), sides, arena.layout.is_empires())?,
        };
        let (block, cycle) = (schedule.block(), schedule.cycle());
        let games = asked.next_multiple_of(cycle);
        if games != asked {
            notes.push(format!(
                "games rounded up from {asked} to {games}, a multiple of {cycle}, to balance the \
                 agents' seats"
            ));
        }
        let blank = ArenaResult {
            format: stored::FORMAT,
            kind: "arena".into(),
            version: stored::VERSION.into(),
            seed: arena.seed,
            layout: arena.layout.name().into(),
            from_record: arena.layout.is_record(),
            order: arena.order.to_string(),
            rules: dealer.rules().clone(),
            games: 0,
            deals: 0,
            agents,
            head_to_head: Vec::new(),
            tolerance,
            decided: false,
            mean_moves: 0.0,
            tie_rate: 0.0,
            lineup: names,
            block,
            cycle,
            games_asked: games,
            until_decided: arena.until_decided,
            reproducible,
            partial: false,
            shard: arena.runner.shard,
            notes,
            first_deal: deal_fingerprint(&dealer.deal(0)?),
            tallies,
        };
        let sources = arena.agents.iter().map(|(_, source)| source.clone()).collect();
        Ok(Self { dealer, sources, schedule, blank })
    }
}

/// A row for each agent under a name of its own, and whether all are reproducible.
fn rows(arena: &Arena, notes: &mut Vec<String>) -> Result<(Vec<AgentResult>, bool)> {
    let (mut rows, mut reproducible) = (Vec::new(), true);
    for (name, source) in &arena.agents {
        let agent = source.describe()?;
        reproducible &= agent.reproducible;
        let kind = || agent.spec.split(':').next().unwrap_or_default().to_owned();
        let name = name.clone().unwrap_or_else(kind);
        rows.push(AgentResult { name, spec: agent.spec, ..AgentResult::default() });
    }
    for at in 0..rows.len() {
        let name = rows[at].name.clone();
        if rows[..at].iter().any(|row| row.name == name) {
            let is_free = |name: &String| rows.iter().all(|row| row.name != *name);
            let free = (2..).map(|number| format!("{name}-{number}")).find(is_free);
            rows[at].name = free.unwrap_or_default();
            let (taken, given) = (text::quoted(&name), text::quoted(&rows[at].name));
            notes.push(format!("the name {taken} is taken, so agent {} is {given}", at + 1));
        }
    }
    Ok((rows, reproducible))
}

/// The places of the agents that a lineup names.
fn lineup(names: &[String], agents: &[AgentResult], sides: Option<usize>) -> Result<Vec<usize>> {
    let Some(sides) = sides else {
        bail!(Setting, "maps differ in their number of sides; for a lineup set players");
    };
    if names.len() != sides {
        bail!(Setting, "the lineup names {} agents for {sides} sides", names.len());
    }
    if sides > limits::LINEUP_SIDES {
        bail!(Limit, "a lineup is limited to {} sides", limits::LINEUP_SIDES);
    }
    let known: Vec<(&str, usize)> = agents.iter().map(|row| row.name.as_str()).zip(0..).collect();
    let place = |name: &String| match known.iter().find(|(known, _)| known == name) {
        Some(&(_, place)) => Ok(place),
        None => text::pick("agent", name, &known).map_err(|error| error.context("lineup")),
    };
    let lineup = names.iter().map(place).collect::<Result<Vec<_>>>()?;
    if let Some((idle, _)) = known.iter().find(|(_, place)| !lineup.contains(place)) {
        bail!(Setting, "the lineup leaves out the agent {}", text::quoted(idle));
    }
    Ok(lineup)
}
