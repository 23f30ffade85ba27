//! Plays a list of jobs on a pool of threads, so that nothing but speed depends on their number.
//!
//! A game depends only on its job and its number. Threads take small batches of games, and the
//! batches' tallies are added up in the order of the games. What has been counted is therefore
//! always the first so many games of each job, which is all that a checkpoint has to say.

mod checkpoint;
mod job;
mod journal;
mod options;
mod queue;
mod shard;

pub use options::{Progress, Runner};
pub use shard::Shard;

pub(crate) use job::{Counted, Job, Worker};

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::error::{Result, error, guarded};
use checkpoint::Checkpoint;
use journal::Journal;
use queue::{Played, Queue};

/// How long a batch should take: long beside taking a lock, short beside a person's patience.
const BATCH: Duration = Duration::from_millis(10);
/// How long it may take if it has many starts to pay for.
const LONGEST_BATCH: Duration = Duration::from_millis(200);
/// How often the calling thread looks at the progress.
const TICK: Duration = Duration::from_millis(50);

impl Runner {
    /// Plays the jobs and returns their tallies. `saved` is a file for the lines that they write.
    pub(crate) fn run<J: Job>(
        &self,
        jobs: &[J],
        saved: Option<&Path>,
    ) -> Result<Vec<Counted<J::Tally>>> {
        self.check(jobs)?;
        let open = |path| Checkpoint::open(path, jobs, self.shard, saved);
        let checkpoint = self.checkpoint.as_deref().map(open).transpose()?;
        let mut queue = Queue::new(jobs, self.shard);
        let mark = match &checkpoint {
            Some(checkpoint) => checkpoint.restore(&mut queue)?,
            None => None,
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0))
            .build()
            .map_err(|cause| error!(Limit, "the threads cannot be started: {cause}"))?;
        queue.journal = saved.map(|path| Journal::open(path, mark)).transpose()?;
        let run = Run {
            runner: self,
            jobs,
            threads: pool.current_num_threads(),
            queue: Mutex::new(queue),
            room: Condvar::new(),
            ended: Condvar::new(),
            halted: AtomicBool::new(false),
        };
        run.save(checkpoint.as_ref())?;
        pool.in_place_scope(|scope| {
            let _halt = Halt(&run);
            (0..run.threads).for_each(|_| scope.spawn(|_| run.work()));
            run.watch(checkpoint.as_ref())
        })?;
        let failure = run.lock().failure.take();
        // The games before a failure are kept too.
        let saved = run.save(checkpoint.as_ref());
        failure.map_or(saved, Err)?;
        run.report();
        Ok(run.queue.into_inner().unwrap_or_else(PoisonError::into_inner).finish())
    }
}

/// What the threads of a run share.
struct Run<'a, J: Job> {
    runner: &'a Runner,
    jobs: &'a [J],
    threads: usize,
    queue: Mutex<Queue<'a, J>>,
    /// Wakes threads that are too far ahead of the slowest batch.
    room: Condvar,
    /// Wakes the calling thread.
    ended: Condvar,
    halted: AtomicBool,
}

impl<'a, J: Job> Run<'a, J> {
    fn lock(&self) -> MutexGuard<'_, Queue<'a, J>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_halted(&self) -> bool {
        self.halted.load(Ordering::Relaxed) || self.runner.is_stopped()
    }

    fn work(&self) {
        let halted = || self.is_halted();
        let mut worker = Worker::new(&halted);
        let mut pace = (0, 1);
        let mut queue = self.lock();
        let saves = queue.journal.is_some();
        while !self.is_halted() && !queue.is_over() {
            let Some(batch) = queue.take(pace, self.threads) else {
                queue = self.room.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            drop(queue);
            let (start, mut tally) = (Instant::now(), J::Tally::default());
            worker.lines = saves.then(String::new);
            let play = || self.jobs[batch.job].play(batch.games.clone(), &mut tally, &mut worker);
            let played = guarded("a game", play)
                .flatten()
                .map(|()| Played { tally, lines: worker.lines.take() });
            let aim = BATCH.mul_f64(self.jobs[batch.job].starts() as f64).min(LONGEST_BATCH);
            let speedup = aim.as_secs_f64() / start.elapsed().as_secs_f64().max(1e-9);
            pace = (batch.job, ((batch.len() as f64 * speedup.min(4.0)) as u64).max(1));
            queue = self.lock();
            // Ctrl-C also reaches external bots, and their deaths must not count as forfeits.
            if !self.is_halted() {
                queue.hand_in(batch, played);
                self.room.notify_all();
            }
        }
        self.ended.notify_all();
    }

    /// Reports and saves from the calling thread, until the run is over or stopped.
    fn watch(&self, checkpoint: Option<&Checkpoint>) -> Result<()> {
        let mut saved = Instant::now();
        loop {
            self.report();
            let busy = |queue: &mut Queue<'a, J>| !queue.is_over() && !self.is_halted();
            let waited = self.ended.wait_timeout_while(self.lock(), TICK, busy);
            if !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out() {
                return Ok(());
            }
            if saved.elapsed() >= self.runner.checkpoint_interval {
                self.save(checkpoint)?;
                saved = Instant::now();
            }
        }
    }

    fn report(&self) {
        if let Some(callback) = &self.runner.progress {
            let progress = self.lock().progress();
            callback(progress);
        }
    }

    /// Saved games reach the disk before the checkpoint that counts them.
    fn save(&self, checkpoint: Option<&Checkpoint>) -> Result<()> {
        let mut queue = self.lock();
        let flushed = queue.journal.as_mut().map(Journal::flush).transpose()?;
        let Some(checkpoint) = checkpoint else { return Ok(()) };
        let counted = queue.snapshot();
        drop(queue);
        checkpoint.save(&counted, flushed.map(|flushed| flushed.sync()).transpose()?)
    }
}

/// Sends the threads home when the calling thread leaves, even by a panic in a callback.
struct Halt<'r, 'a, J: Job>(&'r Run<'a, J>);

impl<J: Job> Drop for Halt<'_, '_, J> {
    fn drop(&mut self) {
        let _queue = self.0.lock();
        self.0.halted.store(true, Ordering::Relaxed);
        self.0.room.notify_all();
    }
}
