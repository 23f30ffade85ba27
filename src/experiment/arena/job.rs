//! An arena, checked and with every default filled in, and its result.

use super::schedule::{Schedule, sorted};
use super::{AgentResult, Arena, ArenaResult, ArenaTallies};
use crate::error::{Result, bail};
use crate::experiment::clock::Clock;
use crate::experiment::entrant::Entrant;
use crate::experiment::identity::deal_fingerprint;
use crate::experiment::scenario::Scenario;
use crate::experiment::settings::{self, JobSettings};
use crate::experiment::stored;
use crate::experiment::verdict::{Withheld, nobody_can_move};
use crate::stats::default_tolerance;
use crate::{limits, text};

pub(in crate::experiment) struct ArenaJob {
    pub scenario: Scenario,
    pub settings: JobSettings,
    pub entrants: Vec<Entrant>,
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
        let entrants = arena.entrants()?;
        let name = |(entry, entrant): (&super::Entry, &Entrant)| {
            entry.name.as_deref().or(entry.label.as_deref()).unwrap_or(entrant.kind()).to_owned()
        };
        let names = arena.agents.iter().zip(&entrants).map(name).collect();
        Self::between(arena, entrants, names)
    }

    /// The arena with these agents in place of its own.
    pub(super) fn between(
        arena: &Arena,
        entrants: Vec<Entrant>,
        names: Vec<String>,
    ) -> Result<Self> {
        let Arena { layout, rules, order, settings, .. } = arena;
        let mut scenario = Scenario::new(layout, rules, order, settings.seed)?;
        let mut settings = settings.resolve(2_000, default_tolerance(scenario.dealer.sides()))?;
        let names = unique_names(names, &mut scenario.notes);
        scenario.note_unless_reproducible(entrants.iter().all(|entrant| entrant.reproducible));

        let sides = (!scenario.dealer.seats_vary()).then(|| scenario.dealer.sides());
        let given = arena.lineup.as_ref().map(|given| lineup(given, &names, sides)).transpose()?;
        let is_league = arena.league.is_some();
        let given = if is_league { given.map(sorted) } else { given };
        let lineup =
            given.as_ref().map(|given| given.iter().map(|&at| names[at].clone()).collect());
        let schedule = match given {
            Some(lineup) => Schedule::Rotating(vec![lineup]),
            None if is_league => Schedule::league(entrants.len(), sides, layout.is_empires())?,
            None => Schedule::new(entrants.len(), sides, layout.is_empires())?,
        };
        // A league's games count for each lineup.
        let cycle = if is_league { schedule.block() } else { schedule.cycle() };
        let asked = settings.games;
        settings.games = asked.next_multiple_of(cycle);
        if settings.games != asked {
            scenario.notes.push(format!(
                "games rounded up from {asked} to {}, a multiple of {cycle}, to balance the \
                 agents' seats",
                settings.games
            ));
        }
        if is_league {
            settings.games = settings.games.saturating_mul(schedule.lineups().len() as u64);
            settings::check(settings.games, settings.tolerance)?;
        }
        let first = scenario.dealer.deal(0)?;
        let no_moves = !scenario.dealer.has_placements() && nobody_can_move(&first.game());
        let first_deal = deal_fingerprint(&first);
        Ok(Self { scenario, settings, entrants, names, schedule, lineup, no_moves, first_deal })
    }

    /// One of a league's lineups as an arena of its own. `agents` are the different ones in it.
    pub(super) fn of_lineup(
        &self,
        lineup: &[usize],
        agents: &[usize],
        seed: u64,
        games: u64,
    ) -> Self {
        let dealer = &self.scenario.dealer;
        let schedule = if !dealer.seats_vary() && lineup.len() == dealer.sides() {
            let place = |agent| agents.partition_point(|other| other < agent);
            Schedule::Rotating(vec![lineup.iter().map(place).collect()])
        } else {
            Schedule::Even(agents.len())
        };
        let names: Vec<&str> = lineup.iter().map(|&agent| self.names[agent].as_str()).collect();
        Self {
            scenario: self.scenario.of_lineup(names.join(","), seed),
            settings: JobSettings { seed, games, ..self.settings },
            entrants: agents.iter().map(|&agent| self.entrants[agent].clone()).collect(),
            names: agents.iter().map(|&agent| self.names[agent].clone()).collect(),
            schedule,
            lineup: None,
            no_moves: self.no_moves,
            first_deal: String::new(),
        }
    }

    /// `clocks` is by agent, or empty.
    pub(super) fn result_of(
        &self,
        tallies: ArenaTallies,
        clocks: &[Clock],
        partial: bool,
    ) -> ArenaResult {
        let Self { scenario, settings, .. } = self;
        let row = |(at, entrant): (usize, &Entrant)| AgentResult {
            name: self.names[at].clone(),
            spec: entrant.spec.clone(),
            time_per_move: clocks.get(at).and_then(Clock::wall_per_move),
            cpu_time_per_move: (clocks.get(at).and_then(Clock::cpu_per_move))
                .filter(|_| entrant.bot_command().is_none()),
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
            agents: self.entrants.iter().enumerate().map(row).collect(),
            tolerance: settings.tolerance,
            lineup: self.lineup.clone(),
            lineups: self.schedule.lineups().iter().map(named).collect(),
            block: self.schedule.block(),
            cycle: self.schedule.cycle(),
            games_asked: settings.games,
            games_per_lineup: None,
            unnamed: Vec::new(),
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

impl Entrant {
    /// Its spec without the options.
    pub(super) fn kind(&self) -> &str {
        self.spec.split(':').next().unwrap_or_default()
    }

    /// Its command, if it is an external bot.
    pub(super) fn bot_command(&self) -> Option<&str> {
        self.spec.strip_prefix("exec:")
    }
}

/// A name that is taken gets a number, and a note.
fn unique_names(mut names: Vec<String>, notes: &mut Vec<String>) -> Vec<String> {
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
