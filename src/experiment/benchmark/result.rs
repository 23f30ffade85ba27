//! The benchmark's figures, which are a function of the agent's score in each game.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::job::{Part, Scores, WIN, are_scores};
use super::suite::{BENCHMARK_VERSION, SUITE, SolvedPosition};
use crate::error::{Result, bail};
use crate::experiment::Forfeits;
use crate::experiment::clock::Clock;
use crate::experiment::envelope::{self, Envelope, VERSION};
use crate::stats::{Confidence, Interval, Moments};

/// An agent's figures in the [`Benchmark`](super::Benchmark). One is `None` if its part was played
/// on fewer than two deals. Each interval is at 95% by itself, and takes deals as its units.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BenchmarkResult {
    #[serde(flatten)]
    envelope: Envelope,
    /// The version of this crate that played the games.
    pub(crate) version: String,
    /// The version of the benchmark. Figures compare only within one.
    pub benchmark: u64,
    /// The agent's spec.
    pub agent: String,
    /// The fraction of the solved positions in which it chose a winning move.
    pub accuracy: Option<Interval>,
    /// The fraction of them that it went on to win against a perfect, stubborn defence.
    pub conversion: Option<Interval>,
    /// Its share among four, against the pool. Par is 0.25.
    pub pool: Option<Interval>,
    /// Its accuracy by difficulty, and then by stage.
    pub(crate) groups: Vec<PositionGroup>,
    /// The games that it forfeited. They count as lost.
    pub forfeits: Forfeits,
    /// Whether any of the benchmark's games are missing.
    pub partial: bool,
    /// Whether another run would give the same figures.
    pub(crate) reproducible: bool,
    /// For each of the three parts, a hexadecimal digit for each game: its score in twelfths.
    pub(crate) scores: [String; 3],
    /// Its mean time for a move. It is not stored, so that equal runs give equal files.
    #[serde(skip)]
    pub time_per_move: Option<Duration>,
    /// Likewise, the CPU time of the thread that asked it. A bot's own is not in it.
    #[serde(skip)]
    pub cpu_time_per_move: Option<Duration>,
}

/// The solved positions of one difficulty, or of one stage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PositionGroup {
    /// `easy`, `medium` or `hard`; or `opening`, `middle` or `ending`.
    pub name: String,
    /// The positions that the agent was asked about.
    pub positions: u64,
    /// The fraction of them in which it chose a winning move.
    pub accuracy: Option<Interval>,
}

impl BenchmarkResult {
    /// The result as JSON, which `Results` reads back.
    pub fn to_json(&self) -> String {
        envelope::to_json(self)
    }

    /// `parts` has the scores of each of the three.
    pub(super) fn new(agent: &str, reproducible: bool, parts: &[Scores]) -> Self {
        let (mut forfeits, mut clock) = (Forfeits::default(), Clock::default());
        for part in parts {
            forfeits.add(&part.forfeits);
            clock.add(&part.clock);
        }
        let scores = Part::ALL.map(|part| parts[part as usize].scores.clone());
        let [accuracy, conversion, pool] =
            Part::ALL.map(|part| mean_score(part, &scores[part as usize], |_| true));
        let group = |name: &str| {
            let is_in_group = |game: usize| SUITE[game].groups().contains(&name);
            let positions = (0..scores[0].len()).filter(|&game| is_in_group(game)).count() as u64;
            let accuracy = mean_score(Part::Accuracy, &scores[0], is_in_group);
            PositionGroup { name: name.into(), positions, accuracy }
        };
        Self {
            envelope: Envelope::new("rate"),
            version: VERSION.into(),
            benchmark: BENCHMARK_VERSION,
            agent: agent.into(),
            accuracy,
            conversion,
            pool,
            groups: SolvedPosition::GROUPS.map(group).into(),
            forfeits,
            partial: Part::ALL.iter().any(|&part| is_short(part, &scores[part as usize])),
            reproducible,
            scores,
            time_per_move: clock.wall_per_move(),
            cpu_time_per_move: clock.cpu_per_move(),
        }
    }

    /// The result of a checkpoint that `version` wrote, from its first configuration and its tallies.
    pub(in crate::experiment) fn of_checkpoint(
        config: &Value,
        parts: &[Scores; 3],
        version: &str,
    ) -> Result<Self> {
        check(config["benchmark"].as_u64().unwrap_or(0), parts.each_ref().map(|it| &it.scores))?;
        let agent = config["agent"].as_str().unwrap_or_default();
        let result = Self::new(agent, config["derived"]["reproducible"] == true, parts);
        Ok(Self { version: version.into(), ..result })
    }

    /// Checks the scores of a result from a file, and computes the figures from them.
    pub(in crate::experiment) fn recompute(&mut self) -> Result<()> {
        check(self.benchmark, self.scores.each_ref())?;
        let parts = self.scores.clone().map(|scores| Scores { scores, ..Scores::default() });
        let (version, forfeits) = (self.version.clone(), self.forfeits);
        *self = Self { version, forfeits, ..Self::new(&self.agent, self.reproducible, &parts) };
        Ok(())
    }
}

fn check(benchmark: u64, scores: [&String; 3]) -> Result<()> {
    if benchmark != BENCHMARK_VERSION {
        bail!(Syntax, "this is from benchmark {benchmark}, and only {BENCHMARK_VERSION} is known");
    }
    for (part, scores) in Part::ALL.into_iter().zip(scores) {
        if scores.len() as u64 > part.games() || !are_scores(scores) {
            bail!(Syntax, "this is damaged: the scores of {} are not its games'", part.name());
        }
    }
    Ok(())
}

fn is_short(part: Part, scores: &str) -> bool {
    (scores.len() as u64) < part.games()
}

/// The mean score of some games of a part. The games of one deal are alike, so the interval takes
/// each deal as one observation.
fn mean_score(part: Part, scores: &str, is_counted: impl Fn(usize) -> bool) -> Option<Interval> {
    let games = scores.chars().enumerate().filter(|&(game, _)| is_counted(game));
    let games = games.map(|(game, digit)| (part.deal(game as u64), digit.to_digit(16)));
    let mut deals = Moments::default();
    for deal in Vec::from_iter(games).chunk_by(|one, other| one.0 == other.0) {
        let scored: u32 = deal.iter().filter_map(|&(_, score)| score).sum();
        deals.add(&[scored.into(), u64::from(WIN) * deal.len() as u64]);
    }
    deals.fraction(&[(0, 1.0)], &[(1, 1.0)], Confidence::default().anytime(is_short(part, scores)))
}
