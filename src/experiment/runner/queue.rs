//! Hands out batches of games, and counts them in that order however they come back.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::estimate::TimeEstimate;
use super::job::{Counted, Job};
use crate::error::{Error, Result, bail};
use crate::experiment::envelope::Extent;
use crate::experiment::{Progress, Shard};

/// The most uncounted batches per thread. It bounds the memory that piles up behind a slow batch.
const BACKLOG: usize = 32;
/// Saved games are written out early once they have so many bytes. At four times that, play waits.
const SAVED_BYTES: usize = 8 << 20;

/// Consecutive games of one job, for one thread to play.
#[derive(Clone)]
pub(super) struct Batch {
    pub job: usize,
    pub games: Range<u64>,
    pub taken: Instant,
    /// The number of batches that were handed out before this one.
    sequence: u64,
}

impl Batch {
    pub fn len(&self) -> u64 {
        self.games.end - self.games.start
    }
}

/// A played batch's tally and, if games are being saved, its lines.
type BatchOutput<T> = Result<(T, Option<String>)>;

/// How far a job has come. Games from `counted.games.end` up to `next` are out in batches.
struct JobState<T> {
    counted: Counted<T>,
    next: u64,
    /// The end of the job or of its shard. If a *look*, which is a check for early stopping at a
    /// fixed number of games, decides the job, this moves back to that number.
    end: u64,
}

pub(in crate::experiment) struct Queue<'a, J: Job> {
    pub(super) jobs: &'a [J],
    shard: Option<Shard>,
    states: Vec<JobState<J::Tally>>,
    /// The first job that may have games to hand out.
    current: usize,
    /// The batches that are not counted yet, in order, each with its output once it is played.
    pending: VecDeque<(Batch, Option<BatchOutput<J::Tally>>)>,
    /// The sequence number of the first of them.
    first_pending: u64,
    /// The games that came from a checkpoint.
    resumed: u64,
    /// If games are being saved, those that are counted but not yet written.
    pub saved_games: Option<String>,
    /// Empty unless someone watches the progress.
    estimate: TimeEstimate,
    /// The error of the earliest game that failed. Nothing after it is counted.
    pub(super) failure: Option<Error>,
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
            shard,
            states: jobs.iter().map(state).collect(),
            current: 0,
            pending: VecDeque::new(),
            first_pending: 0,
            resumed: 0,
            saved_games: None,
            estimate: TimeEstimate::default(),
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
            state.stop_if_decided(job);
        }
        Ok(())
    }

    pub fn snapshot(&self) -> Vec<Counted<J::Tally>> {
        self.states.iter().map(|state| state.counted.clone()).collect()
    }

    pub fn results(&self) -> Result<Vec<J::Output>> {
        let result = |(job, state): (&J, &JobState<J::Tally>)| {
            job.result(&state.counted.tally, Extent::now(self.shard, !state.is_done()))
        };
        self.jobs.iter().zip(&self.states).map(result).collect()
    }

    pub(super) fn is_over(&self) -> bool {
        // The last job ends last, so looking from there usually answers at once.
        self.failure.is_some() || self.states.iter().rev().all(JobState::is_done)
    }

    pub(super) fn needs_saving(&self) -> bool {
        self.saved_games.as_ref().is_some_and(|lines| lines.len() > SAVED_BYTES)
    }

    /// Starts to time the jobs. Those of one kind and with the same agents count as one class.
    pub(super) fn estimate_time(&mut self) {
        let class = |job: &J| {
            let specs = job.entrants().iter().map(|entrant| entrant.spec.clone());
            (specs.chain([job.size().kind.into()]).collect(), job.size().cells)
        };
        self.estimate = TimeEstimate::new(self.jobs.iter().map(class).collect());
    }

    pub(super) fn progress(&self, threads: usize) -> Progress {
        let games_up_to = |end: fn(&JobState<J::Tally>) -> u64| {
            let games = self.states.iter().map(|state| end(state) - state.counted.games.start);
            games.fold(0, u64::saturating_add)
        };
        let mut left: Vec<u64> =
            self.states.iter().map(|state| state.end - state.counted.games.end).collect();
        let (mut done, mut in_play) = (games_up_to(|state| state.counted.games.end), Vec::new());
        for (batch, output) in &self.pending {
            if output.is_none() {
                in_play.push((batch.job, batch.taken.elapsed().div_f64(batch.len() as f64)));
            } else if !self.states[batch.job].is_done() {
                done += batch.len();
                left[batch.job] -= batch.len();
            }
        }
        let remaining = self.estimate.remaining(&left, threads);
        let at_least = || self.estimate.at_least(&left, &in_play, threads);
        Progress {
            done,
            total: games_up_to(|state| state.end),
            resumed: self.resumed,
            remaining,
            at_least: remaining.map_or_else(at_least, |_| None),
        }
    }

    /// The next batch, of at most `size(job)` games. It never runs past a look.
    ///
    /// `None` means that the thread must wait: all games are out, or too many wait to be counted
    /// or written.
    pub(super) fn take(&mut self, size: impl Fn(usize) -> u64, threads: usize) -> Option<Batch> {
        let has_games = |&job: &usize| self.states[job].next < self.states[job].end;
        while self.current < self.states.len() && !has_games(&self.current) {
            self.current += 1;
        }
        let job = self.estimate.jobs_to_sample().find(has_games).unwrap_or(self.current);
        let state = self.states.get_mut(job)?;
        let unwritten = self.saved_games.as_ref().map_or(0, String::len);
        if self.pending.len() >= BACKLOG * threads || unwritten > 4 * SAVED_BYTES {
            return None;
        }
        let look = self.jobs[job].size().looks().find(|&look| look > state.next);
        let games =
            state.next..(state.next + size(job)).min(state.end).min(look.unwrap_or(u64::MAX));
        state.next = games.end;
        let sequence = self.first_pending + self.pending.len() as u64;
        let batch = Batch { job, games, taken: Instant::now(), sequence };
        self.pending.push_back((batch.clone(), None));
        Some(batch)
    }

    /// Takes a played batch back, and counts every batch that no earlier one holds up.
    pub(super) fn submit(&mut self, batch: &Batch, time: Duration, output: BatchOutput<J::Tally>) {
        self.estimate.record(batch.job, batch.len(), time);
        self.pending[(batch.sequence - self.first_pending) as usize].1 = Some(output);
        while self.failure.is_none()
            && let Some(output) = self.pending.front_mut().and_then(|(_, output)| output.take())
            && let Some((batch, _)) = self.pending.pop_front()
        {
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
        job.add(&mut state.counted.tally, tally)?;
        self.saved_games.iter_mut().for_each(|all| all.extend(lines.as_deref()));
        state.counted.games.end = batch.games.end;
        state.stop_if_decided(job);
        Ok(())
    }
}

impl<T> JobState<T> {
    fn is_done(&self) -> bool {
        self.counted.games.end == self.end
    }

    /// Ends the job here, if the counted games are at a look and answer its question.
    fn stop_if_decided(&mut self, job: &impl Job<Tally = T>) {
        let games = self.counted.games.end;
        let is_look = job.size().looks().find(|&look| look >= games) == Some(games);
        if is_look && job.is_decided(&self.counted.tally) {
            self.end = games;
        }
    }
}
