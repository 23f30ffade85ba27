//! A fairness run for a caller that has no threads and no clock, such as a browser.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Fairness, FairnessJob, FairnessRun};
use crate::error::{Result, bail};
use crate::experiment::Runner;
use crate::experiment::envelope::Extent;
use crate::experiment::runner::Job;

type Tally = <FairnessJob as Job>::Tally;

/// The run of [`Fairness::run_all`] for one layout, with the runner's part left to the caller.
///
/// Each worker makes its own and [plays](Self::play) shards of the games. One more
/// [adds](Self::add) them up in order, and has a [result](Self::result) at any moment. Its figures
/// are those of an [anytime](Fairness::anytime) run of as many games as it has counted.
pub struct LiveRun {
    jobs: Vec<FairnessJob>,
    /// The jobs from this one on are those on the marked seats.
    first_marked: usize,
    counted: ShardTallies,
}

/// The tallies of consecutive games, for each order and placement.
#[derive(Debug, Serialize, Deserialize)]
pub struct ShardTallies {
    games: Range<u64>,
    tallies: Vec<Tally>,
}

impl LiveRun {
    /// A run with no games counted yet.
    ///
    /// # Errors
    /// As [`Fairness::run_all`], or if there are several layouts.
    pub fn new(fairness: Fairness) -> Result<Self> {
        if fairness.layouts.len() > 1 {
            bail!(Setting, "a live run takes one layout");
        }
        let fairness = fairness.until_decided(false).anytime(true);
        let (mut jobs, _) = fairness.jobs()?;
        let first_marked = jobs.len();
        jobs.extend(fairness.marked_jobs(&jobs)?);
        let counted = ShardTallies { games: 0..0, tallies: vec![Tally::default(); jobs.len()] };
        Ok(Self { jobs, first_marked, counted })
    }

    /// Plays these games in each order and on each placement, on the calling thread.
    ///
    /// # Errors
    /// If they are not among the run's games, or one of them fails.
    pub fn play(&self, games: Range<u64>) -> Result<ShardTallies> {
        let asked = self.jobs[0].games();
        if games.is_empty() || games.end > asked {
            bail!(Setting, "{games:?} are not among the {asked} games of the run");
        }
        let play = |job| Runner::play_on_this_thread(job, on_all_placements(job, &games));
        Ok(ShardTallies { tallies: self.jobs.iter().map(play).collect::<Result<_>>()?, games })
    }

    /// Counts the shard that comes next.
    ///
    /// # Errors
    /// If it is not the next one, or its tallies do not fit this run.
    pub fn add(&mut self, ShardTallies { games, tallies }: ShardTallies) -> Result<()> {
        let fits = |(job, tally)| Job::is_tally_of(job, tally, on_all_placements(job, &games));
        let is_next = games.start == self.counted.games.end && !games.is_empty();
        if !(is_next
            && tallies.len() == self.jobs.len()
            && self.jobs.iter().zip(&tallies).all(fits))
        {
            bail!(Setting, "these tallies are not those of the run's next games");
        }
        for ((job, sum), more) in self.jobs.iter().zip(&mut self.counted.tallies).zip(tallies) {
            job.add(sum, more)?;
        }
        self.counted.games.end = games.end;
        Ok(())
    }

    /// The result of the games counted so far. It is `partial` while some are left.
    pub fn result(&self) -> Result<FairnessRun> {
        let result = |(job, tally): (&FairnessJob, _)| {
            job.result(tally, Extent::now(None, self.counted.games.end < job.games()))
        };
        let mut results: Vec<_> =
            self.jobs.iter().zip(&self.counted.tallies).map(result).collect::<Result<_>>()?;
        let marked = results.split_off(self.first_marked);
        Ok(FairnessRun::new(results, marked, Vec::new()))
    }
}

/// A job numbers the games of all its placements together.
fn on_all_placements(job: &FairnessJob, games: &Range<u64>) -> Range<u64> {
    let placements = job.size().grain;
    games.start.saturating_mul(placements)..games.end.saturating_mul(placements)
}

impl fmt::Debug for LiveRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LiveRun").field("counted", &self.counted.games).finish_non_exhaustive()
    }
}
