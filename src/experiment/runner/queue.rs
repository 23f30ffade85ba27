//! Hands out batches of games, and counts them in that order however they come back.

use std::collections::VecDeque;
use std::ops::Range;

use super::estimate::TimeEstimate;
use super::game_log::GameLog;
use super::job::{Job, JobResult};
use super::options::Progress;
use crate::error::{Error, Result, bail};
use crate::experiment::shard::Shard;

/// The most uncounted batches per thread. It bounds the memory that piles up behind a slow batch.
const BACKLOG: usize = 32;

/// Consecutive games of one job, for one thread to play.
pub(super) struct Batch {
    pub job: usize,
    pub games: Range<u64>,
    /// The number of batches that were handed out before this one.
    sequence: u64,
}

impl Batch {
    pub fn len(&self) -> u64 {
        self.games.end - self.games.start
    }
}

/// A played batch's tally and, if games are being saved, its lines.
pub(super) type BatchOutput<T> = Result<(T, Option<String>)>;

/// The games of a job that have been counted, and their tally. A checkpoint stores one for each job.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(in crate::experiment) struct Counted<T> {
    pub games: Range<u64>,
    pub tally: T,
}

/// How far a job has come. Games from `counted.games.end` up to `next` are out in batches.
struct JobState<T> {
    counted: Counted<T>,
    next: u64,
    /// The end of the job or of its shard. If a *look*, which is a check for early stopping at a
    /// fixed number of games, decides the job, this moves back to that number.
    end: u64,
}

pub(super) struct Queue<'a, J: Job> {
    jobs: &'a [J],
    states: Vec<JobState<J::Tally>>,
    /// The first job that may have games to hand out.
    current: usize,
    /// A slot for each batch that is not counted yet, in order; `None` while it is being played.
    pending: VecDeque<Option<(Batch, BatchOutput<J::Tally>)>>,
    /// The sequence number of the first slot.
    first_pending: u64,
    /// The games that came from a checkpoint.
    resumed: u64,
    pub log: Option<GameLog>,
    /// Kept only if someone watches the progress.
    pub estimate: Option<TimeEstimate>,
    /// The error of the earliest game that failed. Nothing after it is counted.
    pub failure: Option<Error>,
}

impl<'a, J: Job> Queue<'a, J> {
    pub fn new(jobs: &'a [J], shard: Option<Shard>) -> Self {
        let state = |job: &J| {
            let Range { start, end } = Shard::games(shard, job.size().games, job.size().grain);
            let counted = Counted { games: start..start, tally: Default::default() };
            JobState { counted, next: start, end }
        };
        Self {
            jobs,
            states: jobs.iter().map(state).collect(),
            current: 0,
            pending: VecDeque::new(),
            first_pending: 0,
            resumed: 0,
            log: None,
            estimate: None,
            failure: None,
        }
    }

    /// Continues from an earlier [snapshot](Self::snapshot) of the same jobs.
    pub fn resume(&mut self, snapshot: Vec<Counted<J::Tally>>) -> Result<()> {
        if snapshot.len() != self.jobs.len() {
            bail!(Syntax, "this checkpoint is damaged: it has the wrong number of tallies");
        }
        for ((state, job), counted) in self.states.iter_mut().zip(self.jobs).zip(snapshot) {
            let (Range { start, end }, asked) = (counted.games.clone(), state.end);
            if start != state.next || end < start {
                bail!(Syntax, "this checkpoint is damaged: it counts the wrong games");
            }
            if end > asked {
                bail!(
                    Setting,
                    "this checkpoint holds {end} games, more than the {asked} asked for"
                );
            }
            if !job.is_tally_of(&counted.tally, start..end) {
                bail!(Syntax, "this checkpoint is damaged: its tallies are not those of its games");
            }
            self.resumed = self.resumed.saturating_add(end - start);
            (state.next, state.counted) = (end, counted);
            state.stop_if_decided(job)?;
        }
        Ok(())
    }

    pub fn snapshot(&self) -> Vec<Counted<J::Tally>> {
        self.states.iter().map(|state| state.counted.clone()).collect()
    }

    pub fn results(&self) -> Result<Vec<J::Output>> {
        let jobs = self.jobs.iter().zip(&self.states);
        jobs.map(|(job, state)| job.result(&state.counted.tally, !state.is_done())).collect()
    }

    pub fn is_over(&self) -> bool {
        // The last job ends last, so looking from there usually answers at once.
        self.failure.is_some() || self.states.iter().rev().all(JobState::is_done)
    }

    pub fn progress(&self, threads: usize) -> Progress {
        let games_up_to = |end: fn(&JobState<J::Tally>) -> u64| {
            let games = self.states.iter().map(|state| end(state) - state.counted.games.start);
            games.fold(0, u64::saturating_add)
        };
        let played_but_not_counted: u64 = (self.pending.iter().flatten())
            .filter(|(batch, _)| !self.states[batch.job].is_done())
            .map(|(batch, _)| batch.len())
            .sum();
        let games_left = |job: usize| self.states[job].end - self.states[job].counted.games.end;
        Progress {
            remaining: self.estimate.as_ref().and_then(|time| time.remaining(games_left, threads)),
            at_least: None,
            done: games_up_to(|state| state.counted.games.end) + played_but_not_counted,
            total: games_up_to(|state| state.end),
            resumed: self.resumed,
        }
    }

    /// The next batch, of at most `size(job)` games. It never runs past a look.
    ///
    /// `None` means that the thread must wait: all games are out, or the backlog is full.
    pub fn take(&mut self, size: impl Fn(usize) -> u64, threads: usize) -> Option<Batch> {
        let has_games = |&job: &usize| self.states[job].next < self.states[job].end;
        while self.current < self.states.len() && !has_games(&self.current) {
            self.current += 1;
        }
        let sampled = self.estimate.iter().flat_map(TimeEstimate::jobs_to_sample).find(has_games);
        let job = sampled.unwrap_or(self.current);
        let state = self.states.get_mut(job)?;
        if self.pending.len() >= BACKLOG * threads {
            return None;
        }
        let look = self.jobs[job].size().looks().find(|&look| look > state.next);
        let games =
            state.next..(state.next + size(job)).min(state.end).min(look.unwrap_or(u64::MAX));
        state.next = games.end;
        let sequence = self.first_pending + self.pending.len() as u64;
        self.pending.push_back(None);
        Some(Batch { job, games, sequence })
    }

    /// Takes a played batch back, and counts every batch that no earlier one holds up.
    pub fn submit(&mut self, batch: Batch, output: BatchOutput<J::Tally>) {
        let slot = (batch.sequence - self.first_pending) as usize;
        self.pending[slot] = Some((batch, output));
        while self.failure.is_none()
            && let Some((batch, output)) = self.pending.front_mut().and_then(Option::take)
        {
            self.pending.pop_front();
            self.first_pending += 1;
            self.failure = self.count(batch, output).err();
        }
    }

    fn count(&mut self, batch: Batch, output: BatchOutput<J::Tally>) -> Result<()> {
        let (job, state) = (&self.jobs[batch.job], &mut self.states[batch.job]);
        // A single thread would not have played past an early stop, so drop the batch, error and all.
        if state.is_done() {
            return Ok(());
        }
        let (tally, lines) = output?;
        if let Some((log, lines)) = self.log.as_mut().zip(lines) {
            log.append(&lines)?;
        }
        job.add(&mut state.counted.tally, tally)?;
        state.counted.games.end = batch.games.end;
        state.stop_if_decided(job)
    }
}

impl<T> JobState<T> {
    fn is_done(&self) -> bool {
        self.counted.games.end == self.end
    }

    /// Ends the job here, if the counted games are at a look and answer its question.
    fn stop_if_decided(&mut self, job: &impl Job<Tally = T>) -> Result<()> {
        let games = self.counted.games.end;
        let is_look = job.size().looks().find(|&look| look >= games) == Some(games);
        if is_look && job.result(&self.counted.tally, false)?.is_decided() {
            self.end = games;
        }
        Ok(())
    }
}
