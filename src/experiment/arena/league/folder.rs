//! A league on disk: `league.json` says what is played and by whom, and each lineup has a file.
//!
//! Every file is replaced atomically and is valid on its own, so a run may be killed at any moment.

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::member::Member;
use crate::error::{Error, ErrorKind, Result, bail, error};
use crate::experiment::arena::{ArenaJob, RunningTallies};
use crate::experiment::clock::Clock;
use crate::experiment::identity::difference;
use crate::experiment::runner::{Counted, Job, sealed};
use crate::{limits, text};

#[derive(Serialize, Deserialize)]
struct LeagueState {
    /// What all its games depend on, apart from the agents.
    settings: Value,
    /// A hash of the settings as they were first written. Its lineups repeat it.
    id: String,
    /// Every agent that has ever taken part.
    agents: Vec<Member>,
}

#[derive(Serialize, Deserialize)]
struct LineupState {
    league: String,
    /// The agents' names, with one that has several sides repeated.
    lineup: Vec<String>,
    agents: Vec<Member>,
    seed: u64,
    /// In ascending order of games.
    stages: Vec<Stage>,
}

/// The tallies of a lineup's first so many games. Those of fewer cannot be recovered from them.
#[derive(Clone, Serialize, Deserialize)]
struct Stage {
    games: u64,
    /// Whether a run asked for just so many, rather than being stopped here.
    asked: bool,
    tally: RunningTallies,
    clocks: Vec<Clock>,
}

/// A league's folder, which this run has to itself.
pub(super) struct Folder {
    path: PathBuf,
    state: LeagueState,
    has_new_members: bool,
    _lock: File,
}

/// A lineup's file, with the stages that it keeps besides the one that is being played.
pub(super) struct LineupFile {
    path: PathBuf,
    state: LineupState,
    /// The games of the stage that is being played, when it was last saved.
    saved: u64,
}

impl Folder {
    /// Makes the folder if it is missing, and checks that it is for these settings and agents.
    pub fn open(folder: &Path, settings: Value, members: &[Member]) -> Result<Self> {
        if folder.as_os_str().is_empty() || (folder.exists() && !folder.is_dir()) {
            return Err(error!(Setting, "a league needs a folder").in_file(folder));
        }
        text::make_folder(folder)?;
        let path = folder.join("league.json");
        let lock = sealed::lock(&path)?;
        let same_settings = |state: &Value| {
            let Some(difference) = difference("settings", &state["settings"], &settings) else {
                return Ok(());
            };
            bail!(Setting, "this league has other settings: {difference}; use another folder")
        };
        let advice = "if you delete it, the same command writes it again and keeps the games";
        let mut state = match path.exists() {
            true => sealed::read(&path, "league", same_settings).map_err(advise(&path, advice))?,
            false => LeagueState { id: sealed::checksum(&settings), settings, agents: Vec::new() },
        };
        let known = state.agents.len();
        for member in members {
            match state.agents.iter().find(|stored| stored.name == member.name) {
                Some(stored) => member.check_unchanged(stored).map_err(|e| e.in_file(&path))?,
                None => state.agents.push(member.clone()),
            }
        }
        Ok(Self { has_new_members: state.agents.len() > known, path, state, _lock: lock })
    }

    /// Records the agents that are new. Call it once nothing is left to refuse.
    pub fn admit_members(&self) -> Result<()> {
        match self.has_new_members {
            true => sealed::write(&self.path, "league", json!(self.state)),
            false => Ok(()),
        }
    }

    /// A lineup's file, and the most games in it that `job` can go on from.
    pub fn lineup(
        &self,
        lineup: Vec<String>,
        agents: Vec<Member>,
        job: &ArenaJob,
    ) -> Result<(LineupFile, Counted<RunningTallies>)> {
        let name = format!("lineup-{}.json", sealed::checksum(&json!(lineup)));
        let (path, league) = (self.path.with_file_name(name), self.state.id.clone());
        let seed = job.settings.seed;
        let mut state = LineupState { league, lineup, agents, seed, stages: Vec::new() };
        if path.exists() {
            let advice = "if you delete it, only this lineup is played again";
            state.stages = state.read_stages(&path, job).map_err(advise(&path, advice))?;
        }
        let mut counted = Counted { games: 0..0, tally: RunningTallies::default() };
        if let Some(at) = state.stages.iter().rposition(|stage| stage.games <= job.settings.games) {
            let Stage { games, asked, tally, clocks } = state.stages[at].clone();
            counted = Counted { games: 0..games, tally };
            counted.tally.clocks = clocks;
            if !asked {
                state.stages.remove(at);
            }
        }
        // This leaves room for the stage that is being played.
        state.stages.drain(..state.stages.len().saturating_sub(limits::LEAGUE_STAGES - 1));
        Ok((LineupFile { path, state, saved: counted.games.end }, counted))
    }
}

impl LineupState {
    /// The stages in a file, which must be about this very lineup.
    fn read_stages(&self, path: &Path, job: &ArenaJob) -> Result<Vec<Stage>> {
        let stored: Self = sealed::read(path, "lineup", |_| Ok(()))?;
        if (&stored.league, &stored.lineup, stored.seed, stored.agents.len())
            != (&self.league, &self.lineup, self.seed, self.agents.len())
        {
            bail!(Setting, "this file is from another lineup, or a league with other settings");
        }
        let mut pairs = self.agents.iter().zip(&stored.agents);
        pairs.try_for_each(|(member, stored)| member.check_unchanged(stored))?;
        let is_sound = |stage: &Stage| {
            job.is_tally_of(&stage.tally, 0..stage.games) && stage.clocks.len() == self.agents.len()
        };
        let is_ordered = stored.stages.is_sorted_by(|a, b| a.games < b.games);
        if !is_ordered || !stored.stages.iter().all(is_sound) {
            bail!(Syntax, "this lineup is damaged: its tallies are not those of its games");
        }
        Ok(stored.stages)
    }
}

impl LineupFile {
    /// Writes the file, if games have been added. `asked` is the number that the run asks for.
    pub fn save(&mut self, counted: &Counted<RunningTallies>, asked: u64) -> Result<()> {
        let (games, tally) = (counted.games.end, &counted.tally);
        if games == self.saved {
            return Ok(());
        }
        let (tally, clocks) = (tally.clone(), tally.clocks.clone());
        let at = self.state.stages.partition_point(|stage| stage.games < games);
        self.state.stages.insert(at, Stage { games, asked: games == asked, tally, clocks });
        let state = json!(self.state);
        self.state.stages.remove(at);
        sealed::write(&self.path, "lineup", state).map(|()| self.saved = games)
    }
}

/// Names the file at fault, and if it is damaged says what to do.
fn advise(path: &Path, advice: &str) -> impl FnOnce(Error) -> Error {
    move |error| match error.kind() {
        ErrorKind::Syntax => error!(Syntax, source = error, "{error}; {advice}").in_file(path),
        _ => error.in_file(path),
    }
}
