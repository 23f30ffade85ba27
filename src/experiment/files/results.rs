//! Result files of any kind: reading them, and merging shards.

use std::collections::BTreeSet;
use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::checkpoint::{Sealed, State, typed};
use super::identity::difference;
use super::{League, stored_games};
use crate::error::{Error, Result, bail, error};
use crate::experiment::envelope::{self, Extent, FORMAT};
use crate::experiment::{
    ArenaResult, BalanceResult, BenchmarkResult, FairnessResult, FairnessRun, OwnGameResult,
    Remedies, Shard, StudyResult, balance,
};
use crate::{limits, text};

/// The result of any experiment, as a file holds it.
///
/// Read files with [`Results::load`] or [`Results::parse`]. They check the format and the tallies,
/// and compute the figures from those, which the `Deserialize` of the types inside does not.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Results {
    /// A result of the kind `fairness`.
    Fairness(FairnessRun),
    /// A result of the kind `arena`.
    Arena(Box<ArenaResult>),
    /// A result of the kind `own_game`.
    OwnGame(Box<OwnGameResult>),
    /// A result of the kind `study`.
    Study(StudyResult),
    /// A result of the kind `balance`.
    Balance(Box<BalanceResult>),
    /// A result of the kind `remedies`.
    Remedies(Remedies),
    /// A result of the kind `rate`.
    Benchmark(Box<BenchmarkResult>),
}

impl Results {
    /// Reads a result file. For a checkpoint or a league's folder it gives the result of the games
    /// that are stored there. Those need no agent, since none are played.
    ///
    /// # Errors
    /// As [`Self::parse`], or if the file cannot be read. Errors name the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let read = match path.is_dir() {
            true => League::read(path).map(Self::from),
            false => text::read_up_to(path, limits::RESULT_BYTES).and_then(|it| Self::parse(&it)),
        };
        read.map_err(|error| error.in_file(path))
    }

    /// Reads the JSON of a result or a checkpoint.
    ///
    /// # Errors
    /// If the text is neither, is damaged, or has a newer format.
    pub fn parse(json: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            kind: Option<String>,
            /// Only a single [`FairnessResult`] has this key, and it has no `kind`.
            turn_gap: Option<IgnoredAny>,
        }
        fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
            text::from_json("result", FORMAT, json)
        }
        let Header { kind, turn_gap } = read(json)?;
        let mut results = match kind.as_deref() {
            Some("fairness") => Self::Fairness(read(json)?),
            Some("arena") => Self::Arena(read(json)?),
            Some("own_game") => Self::OwnGame(read(json)?),
            Some("study") => Self::Study(read(json)?),
            Some("balance") => Self::Balance(read(json)?),
            Some("remedies") => Self::Remedies(read(json)?),
            Some("rate") => Self::Benchmark(read(json)?),
            Some("checkpoint") => read_checkpoint(json)?,
            Some("league" | "lineup") => {
                bail!(Syntax, "this is a file of a league; name its folder")
            }
            Some("training") => bail!(
                Syntax,
                "this is from `kings train`, which keeps a network and no games; run its command \
                 again to go on"
            ),
            Some(kind) => bail!(Syntax, "no result is of the kind {}", text::quoted(kind)),
            None if turn_gap.is_some() => {
                let result: FairnessResult = read(json)?;
                result.check().map(|()| result.into())?
            }
            None => bail!(Syntax, "this is not the result of a run: it has no \"kind\""),
        };
        results.check()?;
        results.recompute(results.extent().shard)?;
        Ok(results)
    }

    /// The JSON that the program prints.
    pub fn to_json(&self) -> String {
        envelope::to_json(self)
    }

    /// Merges all the shards of a run, in any order, into the result of the whole run.
    ///
    /// # Errors
    /// If a shard is missing, given twice, unfinished or from another run.
    pub fn merge(parts: impl IntoIterator<Item = Self>) -> Result<Self> {
        let named = |(index, part)| (format!("result {}", index + 1), part);
        merge_shards(parts.into_iter().enumerate().map(named).collect())
    }

    /// Loads shards and merges them.
    ///
    /// # Errors
    /// As [`Self::load`] and [`Self::merge`]. Errors name the files.
    pub fn merge_files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let load = |path: &Path| Ok((path.display().to_string(), Self::load(path)?));
        merge_shards(paths.into_iter().map(|path| load(path.as_ref())).collect::<Result<_>>()?)
    }

    /// The result, if it is of the kind `fairness`.
    pub fn into_fairness(self) -> Option<FairnessRun> {
        if let Self::Fairness(result) = self { Some(result) } else { None }
    }

    /// The result, if it is of the kind `arena`.
    pub fn into_arena(self) -> Option<ArenaResult> {
        if let Self::Arena(result) = self { Some(*result) } else { None }
    }

    /// The result, if it is of the kind `study`.
    pub fn into_study(self) -> Option<StudyResult> {
        if let Self::Study(result) = self { Some(result) } else { None }
    }

    /// The result, if it is of the kind `balance`.
    pub fn into_balance(self) -> Option<BalanceResult> {
        if let Self::Balance(result) = self { Some(*result) } else { None }
    }

    /// Checks that what was read is consistent, and holds the games that it claims. A kind that has
    /// no shards is checked as it is [recomputed](Self::recompute).
    fn check(&self) -> Result<()> {
        match self {
            Self::Fairness(result) => result.check(),
            Self::Arena(result) => result.check(),
            Self::OwnGame(result) => result.check(),
            Self::Study(result) => result.check(),
            Self::Balance(_) | Self::Remedies(_) | Self::Benchmark(_) => Ok(()),
        }
    }

    fn extent(&self) -> Extent {
        let (version, shard, partial) = match self {
            Self::Fairness(result) => (&result.version, result.shard, result.partial),
            Self::Arena(result) => (&result.version, result.shard, result.partial),
            Self::OwnGame(result) => (&result.version, result.shard, result.partial),
            Self::Study(result) => (&result.version, result.shard, result.partial),
            Self::Balance(result) => (&result.version, None, false),
            Self::Remedies(result) => (&result.version, None, false),
            Self::Benchmark(result) => (&result.version, None, result.partial),
        };
        Extent { version: version.clone(), shard, partial }
    }

    /// The first setting in which `other` is not the same shard of the same run, however many of
    /// its games either holds. "There" in the text is this result, and "here" is `other`.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let shard = |it: &Self| json!({"shard": it.extent().shard});
        self.other_run(other).or_else(|| difference(&shard(self), &shard(other)))
    }

    /// The first setting in which `other` is from another run.
    fn other_run(&self, other: &Self) -> Option<String> {
        match std::mem::discriminant(self) == std::mem::discriminant(other) {
            true => difference(&self.identity(), &other.identity()),
            false => Some("it is a different kind of experiment".into()),
        }
    }

    /// What the shards of one run have in common. The version that wrote them may differ, since an
    /// agent that plays differently has another spec.
    fn identity(&self) -> Value {
        let configs = match self {
            Self::Fairness(result) => result.configs(),
            Self::Arena(result) => vec![json!(result.config())],
            Self::OwnGame(result) => vec![json!(result.config())],
            Self::Study(result) => result.configs(),
            Self::Balance(_) | Self::Remedies(_) => Vec::new(),
            Self::Benchmark(result) => vec![json!({"agent": result.agent})],
        };
        let games = Vec::from_iter(configs.iter().map(|config| &config["derived"]["games_asked"]));
        json!({"results": configs, "total games": games})
    }

    /// Adds the tallies of another shard of the same run.
    fn add(&mut self, other: &Self) -> Result<()> {
        match (self, other) {
            (Self::Fairness(result), Self::Fairness(more)) => result.add(more),
            (Self::Arena(result), Self::Arena(more)) => result.tallies.merge(&more.tallies),
            (Self::OwnGame(result), Self::OwnGame(more)) => result.tally.merge(&more.tally),
            (Self::Study(result), Self::Study(more)) => result.add(more),
            _ => bail!(Setting, "this kind of experiment has no shards"),
        }
    }

    /// Computes the figures from the tallies, as those of this shard or else of a whole run.
    fn recompute(&mut self, shard: Option<Shard>) -> Result<()> {
        match self {
            Self::Fairness(result) => result.recompute(shard),
            Self::Arena(result) => result.recompute(shard),
            Self::OwnGame(result) => result.recompute(shard),
            Self::Study(result) => result.recompute(shard),
            Self::Balance(result) => result.recompute()?,
            Self::Remedies(result) => result.recompute()?,
            Self::Benchmark(result) => result.recompute()?,
        }
        Ok(())
    }
}

macro_rules! results_from {
    ($($variant:ident($result:ty)),+) => {$(
        impl From<$result> for Results {
            fn from(result: $result) -> Self {
                Self::$variant(result.into())
            }
        }
    )+};
}

results_from!(Fairness(FairnessResult), Fairness(FairnessRun), Arena(ArenaResult));
results_from!(OwnGame(OwnGameResult), Study(StudyResult), Balance(BalanceResult));
results_from!(Remedies(Remedies), Benchmark(BenchmarkResult));

/// The result of the games in the text of a checkpoint.
fn read_checkpoint(json: &str) -> Result<Results> {
    let (state, version): (State, _) = Sealed::parse(json, "checkpoint")?;
    let config = &state.settings["runs"][0];
    if config["kind"] == "balance" || config["kind"] == "remedies" {
        return balance::read_checkpoint(state);
    }
    let jobs = stored_games::jobs(&state, &version)?;
    match jobs[0].kind() {
        // Only the rows of a study have a tally for every measure.
        _ if jobs[0].tally.get("survey").is_some() => {
            StudyResult::of_checkpoint(&state.settings["derived"], &jobs).map(Results::from)
        }
        "fairness" => {
            let results = jobs.iter().map(|job| job.fairness(job.tally)).collect::<Result<_>>()?;
            Ok(FairnessRun::new(results, Vec::new()).into())
        }
        "arena" => jobs[0].arena(jobs[0].tally).map(Results::from),
        "own_game" => jobs[0].own_game().map(Results::from),
        "rate" => {
            let tallies = typed(&jobs.iter().map(|job| job.tally.clone()).collect())?;
            BenchmarkResult::of_checkpoint(config, &tallies, &version).map(Results::from)
        }
        kind => bail!(Syntax, "no checkpoint is of the kind {}", text::quoted(kind)),
    }
}

/// Checks and merges shards, each of which has a name for errors.
fn merge_shards(parts: Vec<(String, Results)>) -> Result<Results> {
    let Some((first_name, first)) = parts.first() else {
        bail!(Setting, "there are no shards to merge");
    };
    let mut seen = BTreeSet::new();
    let count = first.extent().shard.map_or(1, |shard| shard.parts());
    for (name, part) in &parts {
        let refuse = |cause: String| Err(error!(Setting, "{name}: {cause}"));
        part.check().map_err(|error| error.context(name))?;
        let Extent { shard: Some(shard), partial, .. } = part.extent() else {
            return refuse("it is a whole run, not a shard".into());
        };
        // What an older file leaves out is known only when that file is the one compared with.
        if let Some(difference) = first.other_run(part).filter(|_| part.other_run(first).is_some())
        {
            return refuse(format!("it is from another run than {first_name}: {difference}"));
        }
        if shard.parts() != count {
            return refuse(format!("it is shard {shard}, but {first_name} is one of {count}"));
        }
        if partial {
            return refuse(format!("shard {shard} was stopped early; run it to its end"));
        }
        if !seen.insert(shard.part()) {
            return refuse(format!("shard {shard} is given twice"));
        }
    }
    if (seen.len() as u64) < count {
        return Err(missing(&seen, count));
    }
    let mut whole = first.clone();
    parts[1..].iter().try_for_each(|(_, part)| whole.add(part))?;
    whole.recompute(None).map(|()| whole)
}

fn missing(seen: &BTreeSet<u64>, count: u64) -> Error {
    let absent = (1..=count).filter(|part| !seen.contains(part));
    let listed: Vec<String> = absent.take(10).map(|part| format!("{part}/{count}")).collect();
    let (list, absent) = (listed.join(", "), count - seen.len() as u64);
    match absent {
        1 => error!(Setting, "shard {list} is missing"),
        ..=10 => error!(Setting, "shards {list} are missing"),
        _ => error!(Setting, "shards {list} and {} more are missing", absent - 10),
    }
}
