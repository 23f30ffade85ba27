//! The standard benchmark, which gives figures for an agent that anyone can compare with theirs.

mod defence;
mod job;
mod puzzle;
mod result;
mod suite;

pub(crate) use job::Part;
pub use puzzle::Puzzle;
pub use result::BenchmarkResult;

use super::entrant::SharedFactory;
use super::options::{RunOptions, check_games, setters};
use crate::agents::AgentFactory;
use crate::error::{Result, bail};
use crate::text::pick;
use job::PartJob;

/// Rates an agent on `8x8`: its accuracy in solved positions of the duel, its conversion of won
/// duels, and its share among four against a fixed pool. `docs/benchmarks.md` has the method.
///
/// ```
/// use digit_kings::{Benchmark, Greedy};
///
/// let result = Benchmark::new(Greedy).only("accuracy").run()?;
/// assert!(result.accuracy.is_some_and(|accuracy| accuracy.high < 0.6));
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Benchmark {
    agent: SharedFactory,
    only: Vec<String>,
    options: RunOptions,
}

impl Benchmark {
    /// The whole benchmark for an agent.
    pub fn new(agent: impl AgentFactory + 'static) -> Self {
        Self { agent: SharedFactory::new(agent), only: Vec::new(), options: RunOptions::default() }
    }

    /// Plays only the parts that are named: `accuracy`, `conversion` or `pool`. The first two have
    /// two seats, and the last has four.
    pub fn only(mut self, part: impl Into<String>) -> Self {
        self.only.push(part.into());
        self
    }

    /// Caps the games of each part, to try an agent out. The result is then partial.
    pub fn max_games(mut self, games: u64) -> Self {
        self.options.games = Some(games);
        self
    }

    setters!(runner);

    /// Plays the games. One that the agent forfeits counts as lost.
    ///
    /// # Errors
    /// If a part is unknown, the checkpoint is invalid, the runner has a shard, or the agent fails
    /// in a way that is no forfeit. The error names the first such game.
    pub fn run(&self) -> Result<BenchmarkResult> {
        let (runner, most) = (&self.options.runner, self.options.games.unwrap_or(u64::MAX));
        self.options.games.map_or(Ok(()), check_games)?;
        if runner.shard.is_some() {
            bail!(Setting, "the benchmark has no shards");
        }
        let known = Part::ALL.map(|part| (part.name(), part));
        let only = self.only.iter().map(|name| pick("part", name, &known));
        let (only, agent) = (only.collect::<Result<Vec<_>>>()?, self.agent.entrant()?);
        let job = |&part: &Part| {
            let is_played = only.is_empty() || only.contains(&part);
            PartJob::new(part, &agent, if is_played { most.min(part.games()) } else { 0 })
        };
        let jobs = Part::ALL.iter().map(job).collect::<Result<Vec<_>>>()?;
        Ok(BenchmarkResult::new(&agent.spec, agent.reproducible, &runner.run(&jobs)?))
    }
}
