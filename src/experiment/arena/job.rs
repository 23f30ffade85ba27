//! An arena, checked and with every default filled in, and its result.

use super::schedule::Schedule;
use super::{AgentResult, Arena, ArenaResult, ArenaTallies};
use crate::error::{Result, bail};
use crate::experiment::entrant::Entrant;
use crate::experiment::identity::deal_fingerprint;
use crate::experiment::scenario::Scenario;
use crate::experiment::settings::JobSettings;
use crate::experiment::stored;
use crate::experiment::verdict::{Withheld, nobody_can_move};
use crate::stats::default_tolerance;
use crate::{limits, text};

pub(in crate::experiment) struct ArenaJob {
    pub scenario: Scenario,
    pub settings: JobSettings,
    pub(super) entrants: Vec<Entrant>,
    /// Each entrant's name, which no other has.
    pub(super) names: Vec<String>,
    pub(super) schedule: Schedule,
    /// The name for each side, if a lineup was given.
    lineup: Option<Vec<String>>,
    no_moves: bool,
    first_deal: String,
}

impl ArenaJob {
    pub fn new(arena: &Arena) -> Result<Self> {
        // This checks the number of agents.
        ArenaTallies::new(arena.agents.len())?;
        let Arena { layout, rules, order, settings, .. } = arena;
        let mut scenario = Scenario::new(layout, rules, order, settings.seed)?;
        let mut settings = settings.resolve(2_000, default_tolerance(scenario.dealer.sides()))?;
        let entrants = arena.agents.iter().map(|(_, factory)| factory.entrant());
        let entrants = entrants.collect::<Result<Vec<_>>>()?;
        let names = unique_names(arena, &entrants, &mut scenario.notes);
        scenario.note_unless_reproducible(entrants.iter().all(|entrant| entrant.reproducible));

        let sides = (!scenario.dealer.seats_vary()).then(|| scenario.dealer.sides());
        let given = arena.lineup.as_ref().map(|given| lineup(given, &names, sides)).transpose()?;
        let lineup =
            given.as_ref().map(|given| given.iter().map(|&at| names[at].clone()).collect());
        let schedule = match given {
            Some(lineup) => Schedule::Rotating(vec![lineup]),
            None => Schedule::new(entrants.len(), sides, layout.is_empires())?,
        };
        let (asked, cycle) = (settings.games, schedule.cycle());
        settings.games = asked.next_multiple_of(cycle);
        if settings.games != asked {
            scenario.notes.push(format!(
                "games rounded up from {asked} to {}, a multiple of {cycle}, to balance the \
                 agents' seats",
                settings.games
            ));
        }
        let first = scenario.dealer.deal(0)?;
        let no_moves = !scenario.dealer.has_placements() && nobody_can_move(&first.game());
        let first_deal = deal_fingerprint(&first);
        Ok(Self { scenario, settings, entrants, names, schedule, lineup, no_moves, first_deal })
    }

    pub(super) fn result_of(&self, tallies: ArenaTallies, partial: bool) -> ArenaResult {
        let Self { scenario, settings, .. } = self;
        let row = |(name, entrant): (&String, &Entrant)| AgentResult {
            name: name.clone(),
            spec: entrant.spec.clone(),
            ..AgentResult::default()
        };
        let named = |lineup: &Vec<usize>| lineup.iter().map(|&at| self.names[at].clone()).collect();
        let mut result = ArenaResult {
            format: stored::FORMAT,
            kind: "arena".into(),
            version: stored::VERSION.into(),
            seed: settings.seed,
            layout: scenario.layout.clone(),
            from_record: scenario.from_record,
            order: scenario.order.clone(),
            rules: scenario.dealer.rules().clone(),
            agents: self.names.iter().zip(&self.entrants).map(row).collect(),
            tolerance: settings.tolerance,
            lineup: self.lineup.clone(),
            lineups: self.schedule.lineups().iter().map(named).collect(),
            block: self.schedule.block(),
            cycle: self.schedule.cycle(),
            games_asked: settings.games,
            until_decided: settings.until_decided,
            reproducible: self.entrants.iter().all(|entrant| entrant.reproducible),
            partial,
            shard: settings.shard,
            notes: scenario.notes.clone(),
            first_deal: self.first_deal.clone(),
            tallies,
            withheld: self.no_moves.then_some(Withheld::NoMoves),
            // The rest is computed from the tallies.
            is_final: false,
            games: 0,
            deals: 0,
            head_to_head: Vec::new(),
            decided: false,
            mean_moves: 0.0,
            tie_rate: 0.0,
        };
        result.compute_figures();
        result
    }
}

/// Each agent's given name, or else its kind. A name that is taken gets a number, and a note.
fn unique_names(arena: &Arena, entrants: &[Entrant], notes: &mut Vec<String>) -> Vec<String> {
    let kind = |entrant: &Entrant| entrant.spec.split(':').next().unwrap_or_default().to_owned();
    let mut names: Vec<String> = (arena.agents.iter().zip(entrants))
        .map(|((name, _), entrant)| name.clone().unwrap_or_else(|| kind(entrant)))
        .collect();
    for at in 0..names.len() {
        let name = names[at].clone();
        if names[..at].contains(&name) {
            let mut numbered = (2..).map(|number| format!("{name}-{number}"));
            names[at] = numbered.find(|name| !names.contains(name)).unwrap_or_default();
            let (taken, given) = (text::quoted(&name), text::quoted(&names[at]));
            notes.push(format!("the name {taken} is taken, so agent {} is {given}", at + 1));
        }
    }
    names
}

/// The indices of the agents that a lineup names.
fn lineup(names: &[String], agents: &[String], sides: Option<usize>) -> Result<Vec<usize>> {
    let Some(sides) = sides else {
        bail!(Setting, "maps differ in their number of sides; for a lineup set players");
    };
    if names.len() != sides {
        bail!(Setting, "the lineup names {} agents for {sides} sides", names.len());
    }
    if sides > limits::LINEUP_SIDES {
        bail!(Limit, "a lineup is limited to {} sides", limits::LINEUP_SIDES);
    }
    let known: Vec<(&str, usize)> = agents.iter().map(String::as_str).zip(0..).collect();
    let index = |name: &String| match known.iter().find(|(known, _)| known == name) {
        Some(&(_, index)) => Ok(index),
        None => text::pick("agent", name, &known).map_err(|error| error.context("lineup")),
    };
    let lineup = names.iter().map(index).collect::<Result<Vec<_>>>()?;
    if let Some((idle, _)) = known.iter().find(|(_, index)| !lineup.contains(index)) {
        bail!(Setting, "the lineup leaves out the agent {}", text::quoted(idle));
    }
    Ok(lineup)
}
