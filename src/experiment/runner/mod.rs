//! Plays a list of jobs on several threads, so that nothing but speed depends on their number.
//!
//! A game depends only on its [`Job`] and its number. Worker threads take small batches of games
//! from the [`Queue`], which adds up their tallies in the order of the games. What has been counted
//! is therefore always the first so many games of each job, and that is all a checkpoint stores.
//! The calling thread plays nothing: it reports progress and saves.

mod estimate;
mod job;
mod queue;

pub(super) use job::{Counted, Job, JobSize, Worker};
pub(super) use queue::Queue;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::Runner;
use super::entrant::{Entrant, games_at_once};
use super::referee::Referee;
use crate::agents::stoppable;
use crate::error::{Result, bail, error, guarded};
use crate::{limits, stop};

/// How long a batch should take: long beside taking a lock, short beside a person's patience.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// How long it may take if it has many [start-ups](Job::startups) to pay for.
const MAX_BATCH_TIME: Duration = Duration::from_millis(200);
/// How long it should take if it plays many games side by side. Its last games leave an agent's
/// batches half empty, so it must be several games long.
const WINDOW_BATCH_TIME: Duration = Duration::from_secs(1);
/// How often the calling thread reports progress.
const TICK: Duration = Duration::from_millis(50);

/// Stores what has been counted. It also gets the games that were saved since its last call.
pub(super) type Save<'a, T> = dyn FnMut(&[Counted<T>], &str) -> Result<()> + 'a;

impl Runner {
    /// Plays the jobs, from the checkpoint if there is one, and returns a result for each.
    pub(super) fn run<J: Job>(&self, jobs: &[J]) -> Result<Vec<J::Output>> {
        self.check(jobs)?;
        #[cfg(feature = "files")]
        if self.checkpoint.is_some() {
            return self.run_stored(jobs);
        }
        self.play(Queue::new(jobs, self.shard), None)?.results()
    }

    /// Plays some of a job's games without threads or a clock, neither of which WebAssembly has.
    pub(super) fn play_on_this_thread<J: Job>(job: &J, games: Range<u64>) -> Result<J::Tally> {
        let mut worker = Worker { referee: Referee::new(&|_, _| {}, false), saved_games: None };
        let mut tally = J::Tally::default();
        guarded("a game", || job.play(games, &mut tally, &mut worker))?.map(|()| tally)
    }

    /// Whether another run may later add to the games of this one.
    fn stores_games(&self) -> bool {
        self.shard.is_some() || self.checkpoint.is_some()
    }

    /// Refuses a run that these options do not suit, before any file is touched.
    pub(super) fn check(&self, jobs: &[impl Job]) -> Result<()> {
        limits::check_threads(self.threads)?;
        if self.shard.is_some() && jobs.iter().any(|job| job.size().first_look.is_some()) {
            bail!(Setting, "a shard cannot stop when the answer is known: it sees only its part");
        }
        if self.stores_games() {
            jobs.iter().flat_map(Job::entrants).try_for_each(Entrant::check_named)?;
        }
        Ok(())
    }

    /// Plays until the queue is empty or the run is stopped, and hands the queue back. `save` is
    /// called at the start, at the end, and once in every checkpoint interval.
    pub(super) fn play<'a, J: Job>(
        &self,
        mut queue: Queue<'a, J>,
        mut save: Option<&mut Save<'_, J::Tally>>,
    ) -> Result<Queue<'a, J>> {
        if self.progress.is_some() {
            queue.estimate_time();
        }
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let run = Run {
            runner: self,
            threads: self.threads.unwrap_or_else(cores),
            queue: Mutex::new(queue),
            queue_changed: Condvar::new(),
            worker_left: Condvar::new(),
            dismissed: Arc::default(),
        };
        let mut save = || save.as_mut().map_or(Ok(()), |save| run.save(save));
        run.report();
        // A checkpoint that cannot be written fails the run now, before any game.
        save()?;
        thread::scope(|scope| {
            let _guard = DismissWorkers(&run);
            // Both flags end a game, but only the caller's cuts short a bot's time to finish.
            let work = || stoppable(&self.stop, || stop::watching(&run.dismissed, || run.work()));
            for _ in 0..run.threads {
                let started = thread::Builder::new().spawn_scoped(scope, work);
                started.map_err(|cause| error!(Limit, "the threads cannot be started: {cause}"))?;
            }
            run.supervise(&mut save)
        })?;
        // The games before a failure are saved too, and the failure is the error to report.
        let (saved, failure) = (save(), run.lock().failure.take());
        failure.map_or(saved, Err)?;
        run.report();
        Ok(run.queue.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

/// What the threads of a run share.
struct Run<'r, 'a, J: Job> {
    runner: &'r Runner,
    threads: usize,
    queue: Mutex<Queue<'a, J>>,
    /// Wakes the workers that found no batch to take.
    queue_changed: Condvar,
    /// Wakes the calling thread, so that it sees the run's end before the next tick.
    worker_left: Condvar,
    /// Set when the calling thread stops supervising.
    dismissed: Arc<AtomicBool>,
}

impl<'a, J: Job> Run<'_, 'a, J> {
    fn lock(&self) -> MutexGuard<'_, Queue<'a, J>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_stopping(&self) -> bool {
        self.dismissed.load(Ordering::Relaxed) || self.runner.stop.load(Ordering::Relaxed)
    }

    /// A worker thread's loop. It holds the lock except while it plays or waits.
    fn work(&self) {
        let referee = Referee::new(&*self.runner.forfeit, self.runner.stores_games());
        let mut worker = Worker { referee, saved_games: None };
        // A job's first batch on this thread is as short as can be. Each later one is sized by the last.
        let (mut last_job, mut next_size) = (0, 1);
        let mut queue = self.lock();
        let jobs = queue.jobs;
        while !self.is_stopping() && !queue.is_over() {
            let size = |index: usize| {
                let fair_share = jobs[index].size().games.div_ceil(self.threads as u64);
                let least = (games_at_once(jobs[index].entrants()) as u64).min(fair_share);
                least.max(if index == last_job { next_size } else { 1 })
            };
            let Some(batch) = queue.take(size, self.threads) else {
                queue = self.queue_changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            worker.saved_games = queue.saved_games.is_some().then(String::new);
            drop(queue);
            let (job, mut tally) = (&jobs[batch.job], Default::default());
            let played =
                guarded("a game", || job.play(batch.games.clone(), &mut tally, &mut worker));
            let time = batch.taken.elapsed();
            let target = match games_at_once(job.entrants()) {
                1 => BATCH_TIME.mul_f64(job.startups() as f64).min(MAX_BATCH_TIME),
                _ => WINDOW_BATCH_TIME,
            };
            let growth = target.div_duration_f64(time).min(4.0);
            (last_job, next_size) = (batch.job, ((batch.len() as f64 * growth) as u64).max(1));
            queue = self.lock();
            // The signal that stops a run may also have killed its bots, which is no forfeit.
            if !self.is_stopping() {
                let output = played.flatten().map(|()| (tally, worker.saved_games.take()));
                queue.submit(&batch, time, output);
                self.queue_changed.notify_all();
            }
        }
        self.worker_left.notify_all();
    }

    /// The calling thread's loop: it reports and saves until the run is over or stopped.
    fn supervise(&self, save: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        let mut last_save = Instant::now();
        loop {
            self.report();
            let is_running = |queue: &mut Queue<'a, J>| !queue.is_over() && !self.is_stopping();
            let waited = self.worker_left.wait_timeout_while(self.lock(), TICK, is_running);
            if !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out() {
                return Ok(());
            }
            if last_save.elapsed() >= self.runner.checkpoint_interval || self.lock().needs_saving()
            {
                save()?;
                last_save = Instant::now();
            }
        }
    }

    fn report(&self) {
        if let Some(callback) = &self.runner.progress {
            let progress = self.lock().progress(self.threads);
            callback(progress);
        }
    }

    /// Hands a copy of the tallies to `save`. The workers go on while it waits for the disk.
    fn save(&self, save: &mut Save<'_, J::Tally>) -> Result<()> {
        let mut queue = self.lock();
        let (counted, games) = (queue.snapshot(), queue.saved_games.as_mut().map(std::mem::take));
        drop(queue);
        self.queue_changed.notify_all();
        save(&counted, &games.unwrap_or_default())
    }
}

/// Ends the workers' loops when the calling thread leaves, even by a panic in a callback.
struct DismissWorkers<'s, 'r, 'a, J: Job>(&'s Run<'r, 'a, J>);

impl<J: Job> Drop for DismissWorkers<'_, '_, '_, J> {
    fn drop(&mut self) {
        // Under the lock, so that no worker can miss the wake-up.
        let _queue = self.0.lock();
        self.0.dismissed.store(true, Ordering::Relaxed);
        self.0.queue_changed.notify_all();
    }
}
