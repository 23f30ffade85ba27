//! A league: an arena whose tallies are kept by lineup, so that only missing games are played.
//!
//! Each lineup is an arena of its own. Its seed comes from the league's and from its agents' names,
//! so its games depend on no other agent, and no two lineups share a deal.

mod folder;
mod member;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use serde_json::json;

use super::job::ArenaJob;
use super::{Arena, ArenaResult, ArenaTallies, RunningTallies};
use crate::error::{Result, bail};
use crate::experiment::clock::Clock;
use crate::experiment::runner::{Counted, Runner};
use crate::rng::fingerprint;
use crate::text::quoted;
use folder::Folder;
use member::Member;

pub(super) struct League {
    /// All the agents and lineups. It plays nothing, but makes the result.
    whole: ArenaJob,
    /// In the order of their names, as are the agents of `whole`.
    members: Vec<Member>,
    /// What the result calls the agents that were given no name.
    unnamed: Vec<String>,
}

impl League {
    pub fn new(arena: &Arena) -> Result<Self> {
        refuse_options(arena)?;
        let mut agents = Vec::new();
        for (entry, entrant) in arena.agents.iter().zip(arena.entrants()?) {
            agents.push((Member::new(entry.name.as_deref(), &entrant)?, &entry.name, entrant));
        }
        agents.sort_by(|a, b| a.0.name.cmp(&b.0.name));
        if let Some(pair) = agents.windows(2).find(|pair| pair[0].0.name == pair[1].0.name) {
            let name = quoted(&pair[0].0.name);
            bail!(Setting, "two agents are {name}; in a league each needs a name of its own");
        }
        let nameless = agents.iter().filter(|agent| agent.1.is_none());
        let nameless: Vec<_> = nameless.map(|(_, _, entrant)| entrant).collect();
        let names = agents.iter().map(|(_, name, entrant)| {
            Option::clone(name).unwrap_or_else(|| member::label(entrant, &nameless))
        });
        let entrants = agents.iter().map(|(_, _, entrant)| entrant.clone()).collect();
        let whole = ArenaJob::between(arena, entrants, names.collect())?;
        let unnamed = agents.iter().zip(&whole.names).filter(|(agent, _)| agent.1.is_none());
        let unnamed = unnamed.map(|(_, name)| name.clone()).collect();
        Ok(Self { whole, members: agents.into_iter().map(|agent| agent.0).collect(), unnamed })
    }

    /// Plays the games that the folder lacks.
    pub fn run(&self, folder: &Path, runner: &Runner) -> Result<ArenaResult> {
        let lineups = self.whole.schedule.lineups();
        let jobs: Vec<ArenaJob> = lineups.iter().map(|lineup| self.job(lineup)).collect();
        runner.check(&jobs)?;
        let ArenaResult { layout, seed, order, rules, first_deal, .. } =
            self.whole.result_of(ArenaTallies::new(self.members.len())?, &[], true);
        let settings = json!({
            "layout": layout, "seed": seed, "order": order, "rules": rules, "first_deal": first_deal,
        });
        let folder = Folder::open(folder, settings, &self.members)?;
        let open = |(lineup, job): (&Vec<usize>, _)| {
            let members = agents_of(lineup).into_iter().map(|agent| self.members[agent].clone());
            folder.lineup(self.names(lineup), members.collect(), job)
        };
        let (files, stored): (Vec<_>, Vec<_>) =
            lineups.iter().zip(&jobs).map(open).collect::<Result<_>>()?;
        folder.admit_members()?;

        let files = Mutex::new(files);
        let counted = runner.run_from(&jobs, stored, &|counted| {
            let mut files = files.lock().unwrap_or_else(PoisonError::into_inner);
            let mut pairs = files.iter_mut().zip(counted);
            pairs.try_for_each(|(file, counted)| file.save(counted, self.games_per_lineup()))
        })?;
        self.result(&counted)
    }

    /// The job that plays game `game` of the league, and the game's number there. As in any arena,
    /// the lineups take turns block by block.
    pub fn find_game(&self, game: u64) -> (ArenaJob, u64) {
        let (lineups, block) = (self.whole.schedule.lineups(), self.whole.schedule.block());
        let job = self.job(&lineups[(game / block % lineups.len() as u64) as usize]);
        (job, game / self.whole.schedule.cycle() * block + game % block)
    }

    fn games_per_lineup(&self) -> u64 {
        self.whole.settings.games / self.whole.schedule.lineups().len() as u64
    }

    fn names(&self, lineup: &[usize]) -> Vec<String> {
        lineup.iter().map(|&agent| self.members[agent].name.clone()).collect()
    }

    fn job(&self, lineup: &[usize]) -> ArenaJob {
        let key = json!([self.whole.settings.seed, self.names(lineup)]).to_string();
        // 53 bits survive any reader of JSON.
        let seed = fingerprint(key.bytes()) >> 11;
        self.whole.of_lineup(lineup, &agents_of(lineup), seed, self.games_per_lineup())
    }

    /// Adds up the lineups' tallies.
    fn result(&self, counted: &[Counted<RunningTallies>]) -> Result<ArenaResult> {
        let mut tallies = ArenaTallies::new(self.members.len())?;
        let mut clocks = vec![Clock::default(); self.members.len()];
        for (lineup, Counted { tally, .. }) in self.whole.schedule.lineups().iter().zip(counted) {
            let agents = agents_of(lineup);
            agents.iter().zip(&tally.clocks).for_each(|(&agent, clock)| clocks[agent].add(clock));
            if let Some(finished) = &tally.finished {
                tallies.merge(&finished.renumbered(&agents, self.members.len()))?;
            }
        }
        let partial = counted.iter().any(|counted| counted.games.end < self.games_per_lineup());
        Ok(ArenaResult {
            games_per_lineup: Some(self.games_per_lineup()),
            unnamed: self.unnamed.clone(),
            ..self.whole.result_of(tallies, &clocks, partial)
        })
    }
}

/// The different agents of a league's lineup, which is in ascending order.
fn agents_of(lineup: &[usize]) -> Vec<usize> {
    let mut agents = lineup.to_vec();
    agents.dedup();
    agents
}

fn refuse_options(Arena { settings, log, .. }: &Arena) -> Result<()> {
    let refusals = [
        (settings.runner.checkpoint.is_some(), "takes no checkpoint: its folder is one"),
        (settings.runner.shard.is_some(), "has no shards: one run at a time uses its folder"),
        (log.is_some(), "cannot save its games: it keeps their tallies, and plays only new ones"),
        (settings.until_decided, "cannot play until decided: every lineup has the same games"),
    ];
    match refusals.iter().find(|(applies, _)| *applies) {
        Some((_, reason)) => bail!(Setting, "a league {reason}"),
        None => Ok(()),
    }
}
