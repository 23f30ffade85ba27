//! Plays a list of jobs on a pool of threads, so that nothing but speed depends on their number.
//!
//! A game depends only on its [`Job`] and its number. Worker threads take small batches of games
//! from the [`Queue`], which adds up their tallies in the order of the games. What has been counted
//! is therefore always the first so many games of each job, and that is all a [`Checkpoint`] stores.
//! The calling thread plays nothing: it reports progress and saves the checkpoint.

mod checkpoint;
mod estimate;
mod game_log;
mod job;
mod options;
mod queue;
pub(super) mod sealed;
mod steps;

pub use options::{Progress, Runner};

pub(super) use job::{Job, JobResult, JobSize, Worker};
pub(super) use queue::Counted;
pub(super) use steps::Steps;

use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::referee::Referee;
use crate::agents::stoppable;
use crate::error::{Result, guarded};
use crate::{pool, stop};
use checkpoint::Checkpoint;
use estimate::TimeEstimate;
use game_log::{GameLog, LogEnd};
use queue::Queue;

/// How long a batch should take: long beside taking a lock, short beside a person's patience.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// How long it may take if it has many [start-ups](Job::startups) to pay for.
const MAX_BATCH_TIME: Duration = Duration::from_millis(200);
/// How long it should take if it plays many [games at once](Job::games_at_once). Its last games leave
/// an agent's batches half empty, so it must be several games long.
const WINDOW_BATCH_TIME: Duration = Duration::from_secs(1);
/// How often the calling thread reports progress.
const TICK: Duration = Duration::from_millis(50);
/// The longest time between saves that write only what has changed.
const SMALL_SAVE_INTERVAL: Duration = Duration::from_millis(250);
/// Past so many jobs of different agents, estimating the time would itself take long.
const MAX_ESTIMATED_JOBS: usize = 1_000;

/// Stores what has been counted, and where the saved games end.
type Save<'a, T> = dyn Fn(&[Counted<T>], Option<LogEnd>) -> Result<()> + Sync + 'a;

impl Runner {
    /// Plays the jobs and returns a result for each. `log` is a file for the games that they save.
    pub(super) fn run<J: Job>(&self, jobs: &[J], log: Option<&Path>) -> Result<Vec<J::Output>> {
        self.check(jobs)?;
        let open = |path| Checkpoint::open(path, jobs, self.shard, log);
        let checkpoint = self.checkpoint.as_deref().map(open).transpose()?;
        self.run_with(jobs, log, checkpoint.as_ref(), true)
    }

    /// Plays some of a job's games without a pool or a clock, neither of which WebAssembly has.
    pub(super) fn play_on_this_thread<J: Job>(job: &J, games: Range<u64>) -> Result<J::Tally> {
        let mut worker = Worker { referee: Referee::new(&|_, _| {}), saved_games: None };
        let mut tally = J::Tally::default();
        guarded("a game", || job.play(games, &mut tally, &mut worker))?.map(|()| tally)
    }

    /// As [`Self::run`], with a checkpoint that is already open. It is read if `resume` is set.
    fn run_with<J: Job>(
        &self,
        jobs: &[J],
        log: Option<&Path>,
        checkpoint: Option<&Checkpoint>,
        resume: bool,
    ) -> Result<Vec<J::Output>> {
        let mut queue = Queue::new(jobs, self.shard);
        queue.estimate = self.progress.is_some().then(|| TimeEstimate::new(jobs));
        let log_end =
            checkpoint.filter(|_| resume).map_or(Ok(None), |file| file.restore(&mut queue))?;
        queue.log = log.map(|path| GameLog::open(path, log_end)).transpose()?;
        let save = checkpoint
            .map(|file| |counted: &[Counted<J::Tally>], log_end| file.save(counted, log_end));
        self.play(jobs, queue, save.as_ref().map(|save| save as &Save<'_, J::Tally>))?.results()
    }

    /// Goes on from the games that have been `counted`, for a caller that stores them itself. `save`
    /// is called several times a second and at the end, and should write only what has changed.
    pub(super) fn run_from<J: Job>(
        &self,
        jobs: &[J],
        counted: Vec<Counted<J::Tally>>,
        save: &(impl Fn(&[Counted<J::Tally>]) -> Result<()> + Sync),
    ) -> Result<Vec<Counted<J::Tally>>> {
        let mut queue = Queue::new(jobs, None);
        let is_estimated = self.progress.is_some() && jobs.len() <= MAX_ESTIMATED_JOBS;
        queue.estimate = is_estimated.then(|| TimeEstimate::new(jobs));
        queue.resume(counted)?;
        let interval = self.checkpoint_interval.min(SMALL_SAVE_INTERVAL);
        let runner = self.clone().checkpoint_interval(interval);
        Ok(runner.play(jobs, queue, Some(&|counted, _| save(counted)))?.snapshot())
    }

    /// Plays until the queue is empty or the run is stopped, and hands the queue back.
    fn play<'a, J: Job>(
        &'a self,
        jobs: &'a [J],
        queue: Queue<'a, J>,
        save: Option<&'a Save<'a, J::Tally>>,
    ) -> Result<Queue<'a, J>> {
        let pool = pool::start(self.threads)?;
        let run = Run {
            runner: self,
            jobs,
            save,
            threads: pool.current_num_threads(),
            queue: Mutex::new(queue),
            queue_changed: Condvar::new(),
            worker_left: Condvar::new(),
            dismissed: Arc::default(),
        };
        run.report();
        // A checkpoint that cannot be written fails the run now, before any game.
        run.save()?;
        pool.in_place_scope(|scope| {
            let _guard = DismissWorkers(&run);
            // Both flags end a game, but only the caller's cuts short a bot's time to finish.
            let work = || stoppable(&self.stop, || stop::watching(&run.dismissed, || run.work()));
            (0..run.threads).for_each(|_| scope.spawn(move |_| work()));
            run.supervise()
        })?;
        // The games before a failure are saved too, and the failure is the error to report.
        let (saved, failure) = (run.save(), run.lock().failure.take());
        failure.map_or(saved, Err)?;
        run.report();
        Ok(run.queue.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

/// What the threads of a run share.
struct Run<'a, J: Job> {
    runner: &'a Runner,
    jobs: &'a [J],
    save: Option<&'a Save<'a, J::Tally>>,
    threads: usize,
    queue: Mutex<Queue<'a, J>>,
    /// Wakes the workers that found no batch to take.
    queue_changed: Condvar,
    /// Wakes the calling thread, so that it sees the run's end before the next tick.
    worker_left: Condvar,
    /// Set when the calling thread stops supervising.
    dismissed: Arc<AtomicBool>,
}

impl<'a, J: Job> Run<'a, J> {
    fn lock(&self) -> MutexGuard<'_, Queue<'a, J>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_stopping(&self) -> bool {
        self.dismissed.load(Ordering::Relaxed) || self.runner.is_stopped()
    }

    /// A worker thread's loop. It holds the lock except while it plays or waits.
    fn work(&self) {
        let mut worker = Worker { referee: Referee::new(&*self.runner.forfeit), saved_games: None };
        // A job's first batch on this thread is as short as can be. Each later one is sized by the last.
        let (mut last_job, mut next_size) = (0, 1);
        let mut queue = self.lock();
        while !self.is_stopping() && !queue.is_over() {
            let size = |index: usize| {
                let job = &self.jobs[index];
                let least = job.games_at_once().min(job.size().games.div_ceil(self.threads as u64));
                least.max(if index == last_job { next_size } else { 1 })
            };
            let Some(batch) = queue.take(size, self.threads) else {
                queue = self.queue_changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            worker.saved_games = queue.log.is_some().then(String::new);
            drop(queue);
            let (job, start, mut tally) =
                (&self.jobs[batch.job], Instant::now(), Default::default());
            let played =
                guarded("a game", || job.play(batch.games.clone(), &mut tally, &mut worker));
            let time = start.elapsed();
            let target = match job.games_at_once() {
                1 => BATCH_TIME.mul_f64(job.startups() as f64).min(MAX_BATCH_TIME),
                _ => WINDOW_BATCH_TIME,
            };
            let growth = target.div_duration_f64(time).min(4.0);
            (last_job, next_size) = (batch.job, ((batch.len() as f64 * growth) as u64).max(1));
            queue = self.lock();
            queue
                .estimate
                .iter_mut()
                .for_each(|estimate| estimate.record(batch.job, batch.len(), time));
            // The signal that stops a run may also have killed its bots, which is no forfeit.
            if !self.is_stopping() {
                queue.submit(batch, played.flatten().map(|()| (tally, worker.saved_games.take())));
                self.queue_changed.notify_all();
            }
        }
        self.worker_left.notify_all();
    }

    /// The calling thread's loop: it reports and saves until the run is over or stopped.
    fn supervise(&self) -> Result<()> {
        let mut last_save = Instant::now();
        loop {
            self.report();
            let is_running = |queue: &mut Queue<'a, J>| !queue.is_over() && !self.is_stopping();
            let waited = self.worker_left.wait_timeout_while(self.lock(), TICK, is_running);
            if !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out() {
                return Ok(());
            }
            if last_save.elapsed() >= self.runner.checkpoint_interval {
                self.save()?;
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

    /// Flushes the saved games, and then writes the checkpoint that counts them. The workers go on
    /// while it waits for the disk.
    fn save(&self) -> Result<()> {
        let mut queue = self.lock();
        let unsynced = queue.log.as_mut().map(GameLog::flush).transpose()?;
        let Some(save) = self.save else { return Ok(()) };
        let counted = queue.snapshot();
        drop(queue);
        save(&counted, unsynced.map(|log| log.sync()).transpose()?)
    }
}

/// Ends the workers' loops when the calling thread leaves, even by a panic in a callback.
struct DismissWorkers<'r, 'a, J: Job>(&'r Run<'a, J>);

impl<J: Job> Drop for DismissWorkers<'_, '_, J> {
    fn drop(&mut self) {
        // Under the lock, so that no worker can miss the wake-up.
        let _queue = self.0.lock();
        self.0.dismissed.store(true, Ordering::Relaxed);
        self.0.queue_changed.notify_all();
    }
}
