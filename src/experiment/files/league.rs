//! A league: an arena whose tallies are kept by lineup, so that only missing games are played.
//!
//! Each lineup is an arena of its own. Its seed comes from the league's and from its agents' names,
//! so its games depend on no other agent, and no two lineups share a deal.
//!
//! In the folder, `league.json` says what is played and by whom, and each lineup has a file. Every
//! file is replaced atomically and is valid on its own, so a run may be killed at any moment.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::checkpoint::{Sealed, lock_beside, typed};
use super::identity::difference;
use crate::error::{Error, ErrorKind, Result, bail, error};
use crate::experiment::arena::{ArenaConfig, ArenaJob, Contestant, RunningTallies};
use crate::experiment::clock::Clock;
use crate::experiment::entrant::FileHashes;
use crate::experiment::envelope::Extent;
use crate::experiment::runner::{Counted, Job, Queue};
use crate::experiment::{Arena, ArenaResult, ArenaTallies, Runner};
use crate::rng::{fingerprint, hex_fingerprint};
use crate::rules::Rules;
use crate::text::quoted;
use crate::{limits, text};

/// The longest time between saves. They are cheap, since only lineups with new games are written.
const SAVE_INTERVAL: Duration = Duration::from_millis(250);

impl Arena {
    /// Keeps the tallies of each lineup in a folder, and plays only the games that it lacks.
    /// [`Self::games`] then counts for each lineup, and with fewer agents than sides every two meet.
    /// The bounds are anytime-valid, so games may be added until the agents are ranked.
    ///
    /// The result does not depend on what the folder held, nor on the order of the agents. An agent
    /// is known by its name, or else by its [spec](crate::Agent::spec). The run is refused if the
    /// folder is in use, damaged or from another layout, rules, order or seed, or if an agent has
    /// changed under its name. A league takes no checkpoint, shard, saved games or early stopping.
    ///
    /// ```
    /// use digit_kings::agents::Spec;
    /// use digit_kings::{Arena, Greedy, Layout, Random};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// let league = Arena::new(Layout::builtin("9x6-duel")?).league(folder.path()).games(10);
    /// let league = league.agent(Greedy).agent(Random);
    /// assert_eq!(league.run()?.games, 10);
    /// // Only the five new pairs play.
    /// assert_eq!(league.specs(Spec::sweep("flat:sims=[4,8]")?).run()?.games, 60);
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn league(mut self, folder: impl Into<PathBuf>) -> Self {
        self.league = Some(folder.into());
        self
    }
}

pub(in crate::experiment) struct League {
    /// All the agents and lineups. It plays nothing, but makes the result.
    whole: ArenaJob,
    /// In the order of their names, as are the agents of `whole`.
    members: Vec<Member>,
}

impl League {
    pub fn new(arena: &Arena) -> Result<Self> {
        refuse_options(arena)?;
        let whole = ArenaJob::new(arena)?;
        let members: Vec<Member> = whole.config.agents.iter().map(Member::new).collect();
        Ok(Self { whole, members })
    }

    /// Plays the games that the folder lacks.
    pub fn run(&self, folder: &Path, runner: &Runner) -> Result<ArenaResult> {
        let lineups = self.whole.schedule.lineups();
        let jobs: Vec<ArenaJob> = lineups.iter().map(|lineup| self.job(lineup)).collect();
        // The folder is the run's checkpoint, though it is written here and not by the runner.
        let interval = runner.checkpoint_interval.min(SAVE_INTERVAL);
        let runner = runner.clone().checkpoint(folder).checkpoint_interval(interval);
        runner.check(&jobs)?;
        if folder.as_os_str().is_empty() || (folder.exists() && !folder.is_dir()) {
            return Err(error!(Setting, "a league needs a folder").in_file(folder));
        }
        text::make_folder(folder)?;
        let path = folder.join("league.json");
        let _lock = lock_beside(&path)?;
        let advice = "if you delete it, the same command writes it again and keeps the games";
        let (roster, is_changed) = self.roster(&path).map_err(advise(&path, advice))?;
        let open = |(lineup, job): (&Vec<usize>, _)| self.open_lineup(folder, &roster, lineup, job);
        let (mut files, stored): (Vec<_>, Vec<_>) =
            lineups.iter().zip(&jobs).map(open).collect::<Result<_>>()?;
        // New agents are admitted only once nothing is left to refuse.
        if is_changed {
            Sealed::write(&path, "league", &roster)?;
        }

        let (mut queue, asked) = (Queue::new(&jobs, None), self.games_per_lineup());
        queue.resume(stored)?;
        let mut save = |counted: &[Counted<RunningTallies>], _: &str| {
            files.iter_mut().zip(counted).try_for_each(|(file, counted)| file.save(counted, asked))
        };
        let counted = runner.play(queue, Some(&mut save))?.snapshot();
        let partial = counted.iter().any(|counted| counted.games.end < asked);
        let tallies = counted.into_iter().map(|counted| counted.tally);
        let (tallies, clocks) = add_up(self.members.len(), lineups, tallies)?;
        Ok(self.whole.config.result(tallies, &clocks, Extent::now(None, partial)))
    }

    /// The job that plays game `game` of the league, and the game's number there. As in any arena,
    /// the lineups take turns block by block.
    pub fn find_game(&self, game: u64) -> (ArenaJob, u64) {
        let (lineups, block) = (self.whole.schedule.lineups(), self.whole.schedule.block());
        let job = self.job(&lineups[(game / block % lineups.len() as u64) as usize]);
        (job, game / self.whole.schedule.cycle() * block + game % block)
    }

    fn games_per_lineup(&self) -> u64 {
        self.whole.size().games / self.whole.schedule.lineups().len() as u64
    }

    /// A lineup's names as JSON, from which its seed and its file's name are hashed.
    fn key(&self, lineup: &[usize]) -> Value {
        lineup.iter().map(|&agent| self.members[agent].name.clone()).collect()
    }

    fn seed(&self, lineup: &[usize]) -> u64 {
        // 53 bits survive any reader of JSON.
        fingerprint(json!([self.whole.config.seed, self.key(lineup)]).to_string().bytes()) >> 11
    }

    fn job(&self, lineup: &[usize]) -> ArenaJob {
        self.whole.of_lineup(lineup, &agents_of(lineup), self.seed(lineup), self.games_per_lineup())
    }

    /// The contents of `league.json` with this run's agents in it, and whether the file differs.
    fn roster(&self, path: &Path) -> Result<(Roster, bool)> {
        let ArenaConfig { layout, seed, order, rules, first_deal, .. } = &*self.whole.config;
        let settings = json!({
            "layout": layout, "seed": seed, "order": order, "rules": rules, "first_deal": first_deal,
        });
        let mut roster = match path.exists() {
            true => Sealed::load(path, "league")?,
            false => Roster { settings: settings.clone(), id: None, agents: Vec::new() },
        };
        if let Some(difference) = difference(&roster.settings, &settings) {
            bail!(Setting, "this league has other settings: {difference}; use another folder");
        }
        let known = roster.agents.clone();
        for member in &self.members {
            match roster.agents.iter_mut().find(|stored| stored.name == member.name) {
                Some(stored) => {
                    member.check_unchanged(stored).map(|()| *stored = member.clone())?
                }
                None => roster.agents.push(member.clone()),
            }
        }
        let is_changed = roster.agents != known;
        Ok((roster, is_changed))
    }

    /// A lineup's file, and the most games in it that `job` can go on from.
    fn open_lineup(
        &self,
        folder: &Path,
        roster: &Roster,
        lineup: &[usize],
        job: &ArenaJob,
    ) -> Result<(LineupFile, Counted<RunningTallies>)> {
        let hash = hex_fingerprint(self.key(lineup).to_string().bytes());
        let path = folder.join(format!("lineup-{hash}.json"));
        let member = |&agent: &usize| self.members[agent].clone();
        let mut state = Lineup {
            settings: Some(roster.settings.clone()),
            league: None,
            lineup: lineup.iter().map(|agent| member(agent).name).collect(),
            agents: agents_of(lineup).iter().map(member).collect(),
            seed: self.seed(lineup),
            stages: Vec::new(),
        };
        if path.exists() {
            let advice = "if you delete it, only this lineup is played again";
            state.stages = state.read_stages(&path, roster, job).map_err(advise(&path, advice))?;
        }
        let mut counted = Counted { games: 0..0, tally: RunningTallies::default() };
        if let Some(at) = state.stages.iter().rposition(|stage| stage.games <= job.size().games) {
            counted = Counted { games: 0..state.stages[at].games, tally: state.stages[at].timed() };
            if !state.stages[at].asked {
                state.stages.remove(at);
            }
        }
        // This leaves room for the stage that is being played.
        state.stages.drain(..state.stages.len().saturating_sub(limits::LEAGUE_STAGES - 1));
        Ok((LineupFile { path, state, saved: counted.games.end }, counted))
    }

    /// The result of all the games in a folder. It takes no lock, since every file is always whole.
    pub fn read(folder: &Path) -> Result<ArenaResult> {
        let path = folder.join("league.json");
        if !path.exists() {
            bail!(Read, "this folder is no league: it has no league.json");
        }
        let roster: Roster = Sealed::load(&path, "league").map_err(|error| error.in_file(&path))?;
        let mut files = Vec::new();
        for path in lineup_files(folder) {
            files.push(Lineup::load(&path, &roster).map_err(|error| error.in_file(&path))?);
        }
        files.sort_by(|a, b| a.lineup.cmp(&b.lineup));
        let members = files.iter().flat_map(|file| &file.agents);
        let members: BTreeMap<&str, &Member> = members.map(|it| (it.name.as_str(), it)).collect();
        let place = |name: &String| members.keys().take_while(|&&other| other < &**name).count();
        let lineups: Vec<Vec<usize>> =
            files.iter().map(|file| file.lineup.iter().map(place).collect()).collect();
        let stages: Vec<&Stage> = files.iter().filter_map(|file| file.stages.last()).collect();
        let Some(most) = stages.iter().map(|stage| stage.games).max() else {
            bail!(Setting, "this league has no games yet");
        };

        let mut settings = roster.settings.clone();
        let agents = Vec::from_iter(members.values().map(|member| member.contestant()));
        let more =
            [("agents", json!(agents)), ("tolerance", 0.into()), ("until_decided", false.into())];
        let more = more.map(|(key, value)| (key.to_owned(), value));
        settings.as_object_mut().into_iter().for_each(|all| all.extend(more.clone()));
        let (tallies, clocks) = add_up(agents.len(), &lineups, stages.iter().map(|it| it.timed()))?;
        let config = typed::<ArenaConfig>(&settings)?.of_stored_league(&lineups, &tallies, most);
        let partial = stages.iter().any(|stage| !stage.asked);
        Ok(config.result(tallies, &clocks, Extent::now(None, partial)))
    }
}

/// The files of a league's lineups.
fn lineup_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_lineup = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("lineup-") && name.ends_with(".json")
    };
    paths.filter(is_lineup).collect()
}

/// The tallies and clocks of `count` agents, from those of each lineup.
fn add_up(
    count: usize,
    lineups: &[Vec<usize>],
    each: impl Iterator<Item = RunningTallies>,
) -> Result<(ArenaTallies, Vec<Clock>)> {
    let (mut tallies, mut clocks) = (ArenaTallies::new(count)?, vec![Clock::default(); count]);
    for (lineup, tally) in lineups.iter().zip(each) {
        let agents = agents_of(lineup);
        agents.iter().zip(&tally.clocks).for_each(|(&agent, clock)| clocks[agent].add(clock));
        if let Some(finished) = &tally.finished {
            tallies.merge(&finished.renumbered(&agents, count))?;
        }
    }
    Ok((tallies, clocks))
}

/// The different agents of a league's lineup, which is in ascending order.
fn agents_of(lineup: &[usize]) -> Vec<usize> {
    let mut agents = lineup.to_vec();
    agents.dedup();
    agents
}

fn refuse_options(Arena { options, games_file, .. }: &Arena) -> Result<()> {
    let reason = if options.runner.checkpoint.is_some() {
        "takes no checkpoint: its folder is one"
    } else if options.runner.shard.is_some() {
        "has no shards: one run at a time uses its folder"
    } else if games_file.is_some() {
        "cannot save its games: it keeps their tallies, and plays only new ones"
    } else if options.until_decided {
        "cannot play until decided; run it again with more games, for which its bounds allow"
    } else {
        return Ok(());
    };
    bail!(Setting, "a league {reason}")
}

/// Names the file at fault, and if it is damaged says what to do.
fn advise(path: &Path, advice: &str) -> impl FnOnce(Error) -> Error {
    move |error| match error.kind() {
        ErrorKind::Syntax => error!(Syntax, source = error, "{error}; {advice}").in_file(path),
        _ => error.in_file(path),
    }
}

/// What `league.json` holds.
#[derive(Serialize, Deserialize)]
struct Roster {
    /// What all the games depend on, apart from the agents.
    settings: Value,
    /// In leagues of earlier versions, a hash that their lineups have in place of the settings.
    id: Option<String>,
    /// Every agent that has ever taken part.
    agents: Vec<Member>,
}

/// The [id](Roster::id) that an earlier version gave these settings, for a league whose
/// `league.json` has been deleted. It left out six rules if they had their defaults.
fn earlier_id(settings: &Value) -> Option<String> {
    let mut rules = serde_json::to_string(&typed::<Rules>(&settings["rules"]).ok()?).ok()?;
    for key in ["neighbours", "equal_attacks", "base", "winner", "sequence", "capitals"] {
        rules = rules.replace(&format!(r#","{key}":{}"#, json!(Rules::default())[key]), "");
    }
    let [layout, seed, order, deal] =
        ["layout", "seed", "order", "first_deal"].map(|key| &settings[key]);
    let text = format!(
        r#"{{"layout":{layout},"seed":{seed},"order":{order},"rules":{rules},"first_deal":{deal}}}"#
    );
    Some(hex_fingerprint(text.bytes()))
}

/// An agent of a league.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Member {
    /// The name that it was given, or else its spec.
    name: String,
    spec: String,
    #[serde(default)]
    files: FileHashes,
}

impl Member {
    fn new(Contestant { name, spec, files, unnamed }: &Contestant) -> Self {
        let name = if *unnamed { spec } else { name };
        Self { name: name.clone(), spec: spec.clone(), files: files.clone() }
    }

    fn contestant(&self) -> Contestant {
        let Self { name, spec, files } = self.clone();
        Contestant { unnamed: name == spec, name, spec, files }
    }

    /// Refuses an agent that is not the one whose games are `stored` under its name.
    fn check_unchanged(&self, stored: &Self) -> Result<()> {
        let Some(difference) = difference(&json!(stored), &json!(self)) else { return Ok(()) };
        bail!(
            Setting,
            "the agent {} has changed since it joined this league: {difference}; give it a new \
             name, as in NAME=SPEC",
            quoted(&self.name)
        )
    }
}

/// What a lineup's file holds.
#[derive(Serialize, Deserialize)]
struct Lineup {
    /// The league's settings, or in files of earlier versions its [id](Roster::id).
    settings: Option<Value>,
    league: Option<String>,
    /// The agents' names, with one that has several sides repeated.
    lineup: Vec<String>,
    agents: Vec<Member>,
    seed: u64,
    /// In ascending order of games.
    stages: Vec<Stage>,
}

/// The tallies of a lineup's first so many games. Those of fewer cannot be recovered from them.
#[derive(Serialize, Deserialize)]
struct Stage {
    games: u64,
    /// Whether a run asked for just so many, rather than being stopped here.
    asked: bool,
    tally: RunningTallies,
    clocks: Vec<Clock>,
}

impl Stage {
    /// The tally, with its clocks.
    fn timed(&self) -> RunningTallies {
        RunningTallies { clocks: self.clocks.clone(), ..self.tally.clone() }
    }
}

impl Lineup {
    /// Reads a lineup of this league, and checks that it is consistent.
    fn load(path: &Path, roster: &Roster) -> Result<Self> {
        let stored: Self = Sealed::load(path, "lineup")?;
        let belongs = match &stored.settings {
            Some(settings) => difference(settings, &roster.settings).is_none(),
            None => stored.league == roster.id.clone().or_else(|| earlier_id(&roster.settings)),
        };
        if !belongs {
            bail!(Setting, "this file is from a league with other settings");
        }
        let mut names: Vec<&String> = stored.lineup.iter().collect();
        names.dedup();
        let fits = |stage: &Stage| {
            stage.clocks.len() == names.len()
                && stage.tally.finished.as_ref().is_none_or(|tally| tally.has_agents(names.len()))
        };
        let is_sound = names.iter().copied().eq(stored.agents.iter().map(|agent| &agent.name))
            && names.is_sorted()
            && stored.stages.is_sorted_by(|a, b| a.games < b.games)
            && stored.stages.iter().all(fits);
        if !is_sound || stored.stages.is_empty() {
            bail!(Syntax, "this lineup is damaged: its tallies are not those of its agents");
        }
        Ok(stored)
    }

    /// The stages in a file, which must be about this very lineup.
    fn read_stages(&self, path: &Path, roster: &Roster, job: &ArenaJob) -> Result<Vec<Stage>> {
        let stored = Self::load(path, roster)?;
        if (&stored.lineup, stored.seed) != (&self.lineup, self.seed) {
            bail!(Setting, "this file is from another lineup");
        }
        let mut pairs = self.agents.iter().zip(&stored.agents);
        pairs.try_for_each(|(member, stored)| member.check_unchanged(stored))?;
        if !stored.stages.iter().all(|stage| job.is_tally_of(&stage.tally, 0..stage.games)) {
            bail!(Syntax, "this lineup is damaged: its tallies are not those of its games");
        }
        Ok(stored.stages)
    }
}

/// A lineup's file, with the stages that it keeps besides the one that is being played.
struct LineupFile {
    path: PathBuf,
    state: Lineup,
    /// The games of the stage that is being played, when it was last saved.
    saved: u64,
}

impl LineupFile {
    /// Writes the file, if games have been added. `asked` is the number that the run asks for.
    fn save(&mut self, counted: &Counted<RunningTallies>, asked: u64) -> Result<()> {
        let (games, tally) = (counted.games.end, &counted.tally);
        if games == self.saved {
            return Ok(());
        }
        let (tally, clocks) = (tally.clone(), tally.clocks.clone());
        let stages = &mut self.state.stages;
        let at = stages.partition_point(|stage| stage.games < games);
        stages.insert(at, Stage { games, asked: games == asked, tally, clocks });
        let written = Sealed::write(&self.path, "lineup", &self.state);
        self.state.stages.remove(at);
        written.map(|()| self.saved = games)
    }
}
