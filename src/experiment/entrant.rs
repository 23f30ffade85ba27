//! The agents that take part in a run, and how it knows who they are.
//!
//! An agent's identity is its spec and the contents of its files. It is part of the configuration
//! of every job, so checkpoints, shards and leagues all compare it in the same way.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::agents::{Agent, AgentFactory, Solver};
use crate::error::{Result, bail, error, guarded};
use crate::game::Policy;
use crate::limits;
use crate::rng::hex_fingerprint;
use crate::text::quoted;

/// By path, a hash of the contents of each of an agent's [files](Agent::files).
pub(super) type FileHashes = BTreeMap<String, String>;

/// An agent factory as a builder holds it. Clones are equal to each other and to nothing else.
#[derive(Clone)]
pub(super) struct SharedFactory(Arc<dyn AgentFactory>);

/// A factory, with what its agents say about themselves.
#[derive(Clone)]
pub(super) struct Entrant {
    pub factory: SharedFactory,
    pub spec: String,
    pub files: FileHashes,
    /// Each file, with its time of modification when it was hashed.
    pub modified: Vec<(PathBuf, Option<SystemTime>)>,
    /// Whether its spec, or a name that the user gave it, says which player it is.
    pub is_named: bool,
    pub reproducible: bool,
    pub prefers_no_direction: bool,
    /// Set if the engine can play this agent's games without calling it.
    pub policy: Option<Policy>,
    /// Set if this agent plays perfectly, so that its games against itself can be solved instead.
    pub solver: Option<Solver>,
    /// At least 1.
    pub batch_size: usize,
    /// Whether each of its sides has an agent that may hold much: a process, a tree or a network.
    pub is_heavy: bool,
}

impl Entrant {
    /// Whether one agent moves for all its sides of many games.
    pub fn is_batched(&self) -> bool {
        self.batch_size > 1
    }

    /// Refuses to store games that a different player could later add to unnoticed.
    pub fn check_named(&self) -> Result<()> {
        if !self.is_named {
            bail!(
                Setting,
                "the agent {} has no name of its own, so a checkpoint, shard or league could mix its \
                 games with another player's; give it a name that changes when its play does: a \
                 `spec` (a method in Rust, an attribute in Python), or for a `Search` a `name`",
                quoted(&self.spec)
            );
        }
        Ok(())
    }

    /// Refuses to start another of its agents from files that have changed since the run began.
    pub fn check_unchanged(&self) -> Result<()> {
        for (path, _) in self.modified.iter().filter(|(path, then)| modified(path) != *then) {
            if self.files.get(&path.display().to_string()) != Some(&hash_file(path)?) {
                let file = quoted(&path.to_string_lossy());
                bail!(
                    Agent,
                    "the agent's file {file} has changed during the run; restore it to go on"
                );
            }
        }
        Ok(())
    }
}

/// The games to play side by side, so that every entrant's batches can be full.
pub(super) fn games_at_once(entrants: &[Entrant]) -> usize {
    let batched = entrants.iter().filter(|entrant| entrant.is_batched());
    batched.map(|entrant| entrant.batch_size).sum::<usize>().clamp(1, limits::BATCH)
}

impl SharedFactory {
    pub fn new(factory: impl AgentFactory + 'static) -> Self {
        Self(Arc::new(factory))
    }

    pub fn spawn(&self) -> Result<Box<dyn Agent>> {
        guarded("the agent", || self.0.spawn())?
    }

    /// Spawns one agent to ask it, which also finds a bot that cannot start before any game.
    pub fn entrant(&self) -> Result<Entrant> {
        let agent = self.spawn()?;
        guarded("the agent", move || {
            let (policy, batch_size) = (agent.policy(), agent.batch_size().clamp(1, limits::BATCH));
            let hashed = |path: &PathBuf| Ok((path.display().to_string(), hash_file(path)?));
            Ok(Entrant {
                factory: self.clone(),
                spec: agent.spec(),
                modified: agent.files().into_iter().map(|it| (it.clone(), modified(&it))).collect(),
                files: agent.files().iter().map(hashed).collect::<Result<_>>()?,
                is_named: agent.is_named(),
                reproducible: agent.is_reproducible(),
                prefers_no_direction: agent.prefers_no_direction(),
                policy,
                solver: agent.solver().cloned(),
                batch_size,
                is_heavy: batch_size == 1 && !agent.is_lightweight(),
            })
        })?
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|found| found.modified()).ok()
}

/// The hash of a file of any size.
fn hash_file(path: &Path) -> Result<String> {
    let read = || -> io::Result<String> {
        let mut failure = None;
        let bytes = BufReader::new(File::open(path)?).bytes();
        let hash =
            hex_fingerprint(bytes.map_while(|byte| byte.map_err(|e| failure = Some(e)).ok()));
        failure.map_or(Ok(hash), Err)
    };
    read().map_err(|cause| error!(Read, source = cause, "cannot be read: {cause}").in_file(path))
}

impl PartialEq for SharedFactory {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for SharedFactory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("AgentFactory")
    }
}
