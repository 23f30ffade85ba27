//! What an arena plays and how it is judged, as plain data, and what it calls its agents.

use serde::{Deserialize, Serialize};

use super::ArenaTallies;
use super::schedule::Schedule;
use crate::error::Result;
use crate::experiment::entrant::FileHashes;
use crate::rules::Rules;
use crate::stats::default_tolerance;
use crate::text::{pick, quoted};

/// The [configuration](crate::experiment::runner::Job::config) of an arena.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename = "arena")]
pub(in crate::experiment) struct ArenaConfig {
    pub layout: String,
    pub seed: u64,
    pub order: String,
    pub rules: Rules,
    pub first_deal: String,
    pub agents: Vec<Contestant>,
    /// The name for each side, if a lineup was given.
    pub lineup: Option<Vec<String>>,
    pub tolerance: f64,
    pub until_decided: bool,
    #[serde(default)]
    pub derived: ArenaDetails,
}

/// What an [`ArenaResult`](super::ArenaResult) says beside its settings and figures.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ArenaDetails {
    /// The agent whose rating is fixed at 0, if one was [named](super::Arena::anchor).
    pub(crate) anchor: Option<String>,
    /// Every lineup that is played. It is empty where the agents share the sides evenly.
    pub lineups: Vec<Vec<String>>,
    /// The games that share a deal.
    pub(crate) block: u64,
    /// The fewest games in which every lineup has had its block.
    pub(crate) cycle: u64,
    /// The games that the whole run was to play, rounded up to whole cycles.
    pub(crate) games_asked: u64,
    /// In a league, the games that each lineup was to play.
    pub(crate) games_per_lineup: Option<u64>,
    /// Whether the same arguments give the same result.
    pub reproducible: bool,
    /// What a reader should know about the settings.
    pub notes: Vec<String>,
    /// Whether the layout is a record, which has rules of its own.
    pub(crate) from_record: bool,
    /// Whether nobody can do anything but pass.
    pub(crate) no_moves: bool,
}

/// An agent of an arena.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::experiment) struct Contestant {
    pub name: String,
    #[serde(rename = "agent")]
    pub spec: String,
    #[serde(default)]
    pub files: FileHashes,
    /// Whether the arena made up its name.
    #[serde(default)]
    pub unnamed: bool,
}

impl Contestant {
    pub(super) fn is_bot(&self) -> bool {
        self.spec.starts_with("exec:")
    }

    /// Its spec without the options.
    fn kind(&self) -> &str {
        self.spec.split(':').next().unwrap_or_default()
    }

    /// The key and the value of each option in its spec. A bot's command has none.
    fn options(&self) -> Vec<(&str, &str)> {
        let options = self.spec.split_once(':').filter(|_| !self.is_bot());
        let options = options.into_iter().flat_map(|(_, options)| options.split(','));
        options.map(|option| option.rsplit_once('=').unwrap_or(("", option))).collect()
    }

    /// Its kind, and the options that tell it from the other unnamed agents of that kind: `uct-100`
    /// as in a sweep, or `uct-100-c2` if not all of them have the option `c`.
    fn label(&self, all: &[Self]) -> String {
        let kin = all.iter().filter(|other| other.unnamed && other.kind() == self.kind());
        let kin: Vec<_> = kin.map(Self::options).collect();
        let mut label = self.kind().to_owned();
        for (key, value) in self.options() {
            if !kin.iter().all(|options| options.contains(&(key, value))) {
                let is_common = kin.iter().all(|options| options.iter().any(|it| it.0 == key));
                label += &format!("-{}{value}", if is_common { "" } else { key });
            }
        }
        label
    }
}

/// The index of the agent that a `setting` names.
pub(super) fn find_agent(setting: &str, name: &str, names: &[String]) -> Result<usize> {
    let known: Vec<(&str, usize)> = names.iter().map(String::as_str).zip(0..).collect();
    let exact = names.iter().position(|known| known == name);
    exact.map_or_else(|| pick("agent", name, &known).map_err(|error| error.context(setting)), Ok)
}

/// Names the unnamed agents, and then numbers each name that is taken, with a note.
pub(super) fn give_names(agents: &mut [Contestant], notes: &mut Vec<String>) {
    for at in 0..agents.len() {
        if agents[at].unnamed {
            agents[at].name = agents[at].label(agents);
        }
    }
    for at in 0..agents.len() {
        let is_taken = |name: &String, by: &[Contestant]| by.iter().any(|it| it.name == *name);
        let name = agents[at].name.clone();
        if is_taken(&name, &agents[..at]) {
            // `expert-2` would read as the value of an option, as it does in a sweep.
            let sign = if agents[at].options().is_empty() { '-' } else { '#' };
            let mut numbered = (2..).map(|number| format!("{name}{sign}{number}"));
            agents[at].name = numbered.find(|name| !is_taken(name, agents)).unwrap_or_default();
            let (taken, given) = (quoted(&name), quoted(&agents[at].name));
            notes.push(format!("the name {taken} is taken, so agent {} is {given}", at + 1));
        }
    }
}

/// Rebuilds the [`ArenaDetails`] from the tallies, for files that do not store them.
impl ArenaConfig {
    /// Completes the configuration in a checkpoint of 0.1.0.
    pub fn with_details_from(self, tallies: &ArenaTallies) -> Result<Self> {
        let (block, seating) = tallies.meetings.first_block();
        // Lineups are rotated through the sides, so their blocks have a game for each side.
        let sides = (seating.len() as u64 == block).then_some(seating.len());
        let schedule = match self.lineup {
            Some(_) => Schedule::Rotating(vec![seating]),
            None => Schedule::new(self.agents.len(), sides, false)?,
        };
        let mut derived = self.details(schedule.lineups(), block, tallies.meetings.games());
        derived.lineups = self.lineup.clone().map_or(derived.lineups, |given| vec![given]);
        Ok(Self { derived, ..self })
    }

    /// Completes the settings and agents of a league's folder, whose lineups have these tallies
    /// in all, and at most `most` games each.
    pub fn of_stored_league(
        mut self,
        lineups: &[Vec<usize>],
        all: &ArenaTallies,
        most: u64,
    ) -> Self {
        give_names(&mut self.agents, &mut Vec::new());
        let (block, seating) = all.meetings.first_block();
        let mut derived = self.details(lineups, block, all.meetings.games());
        derived.games_per_lineup = Some(most);
        // A single lineup was given, unless it is the pair that a league has by default.
        let lineup = match lineups {
            [only] if !only.iter().eq(&[0, 1]) && !only.iter().eq(&[0, 0, 1, 1]) => {
                derived.lineups.first().cloned()
            }
            _ => None,
        };
        Self { tolerance: default_tolerance(seating.len()), lineup, derived, ..self }
    }

    fn details(&self, lineups: &[Vec<usize>], block: u64, games_asked: u64) -> ArenaDetails {
        let names = |all: &Vec<usize>| all.iter().map(|&at| self.agents[at].name.clone()).collect();
        let is_timed = |agent: &Contestant| agent.options().iter().any(|(key, _)| *key == "ms");
        ArenaDetails {
            reproducible: !self.agents.iter().any(|agent| agent.is_bot() || is_timed(agent)),
            lineups: lineups.iter().map(names).collect(),
            block,
            cycle: block.saturating_mul(lineups.len().max(1) as u64),
            games_asked,
            ..ArenaDetails::default()
        }
    }
}
