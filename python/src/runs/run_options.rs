//! Threads, checkpoint, shard and progress: the options that change no game.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Instant;

use digit_kings::experiment::{self, Progress, Runner};
use pyo3::prelude::*;

use super::Results;
use crate::caller::Caller;
use crate::convert::{Count, warn};
use crate::errors::Outcome;

/// The Python class of the same name.
#[derive(FromPyObject)]
pub struct RunOptions<'py> {
    threads: Bound<'py, PyAny>,
    pub checkpoint: Option<PathBuf>,
    shard: Option<String>,
    progress: Option<Bound<'py, PyAny>>,
    dry: bool,
    time_limit: Option<f64>,
}

impl<'py> RunOptions<'py> {
    /// Python agents run on the calling thread, unless several threads were asked for.
    pub fn caller(&self) -> Outcome<Caller<'py>> {
        let (py, threads) = (self.threads.py(), self.threads()?);
        Ok(if threads > Some(1) { Caller::parallel(py)? } else { Caller::new(py) })
    }

    fn threads(&self) -> Outcome<Option<usize>> {
        Ok(self.threads.extract::<Option<Count>>()?.map(Count::size))
    }

    /// Does the work with a runner that reports progress to Python and stops on Ctrl-C.
    pub fn run(
        &self,
        caller: Caller<'py>,
        work: impl FnOnce(Runner) -> digit_kings::Result<experiment::Results> + Send + 'static,
    ) -> Outcome<Results> {
        let (py, stop) = (self.threads.py(), caller.stop_flag());
        stop.store(self.dry, Ordering::Relaxed);
        let latest = Arc::new(Mutex::new(None::<Progress>));
        let posted = Arc::clone(&latest);
        let post = move |now| *posted.lock().unwrap_or_else(PoisonError::into_inner) = Some(now);
        let mut runner = Runner::new().stop_on(Arc::clone(&stop)).on_progress(post);
        let (forfeited, forfeits) = mpsc::channel();
        runner = runner.on_forfeit(move |error| drop(forfeited.send(error.to_string())));
        runner = self.checkpoint.iter().fold(runner, Runner::checkpoint);
        runner = self.threads()?.into_iter().fold(runner, Runner::threads);
        if let Some(shard) = &self.shard {
            runner = runner.shard(shard.parse()?);
        }
        let start = Instant::now();
        let tick = || {
            warn(py, forfeits.try_iter().collect())?;
            let now = latest.lock().unwrap_or_else(PoisonError::into_inner).take();
            let is_late =
                self.time_limit.is_some_and(|limit| start.elapsed().as_secs_f64() > limit);
            if is_late && now.as_ref().is_some_and(|now| now.done > now.resumed) {
                stop.store(true, Ordering::Relaxed);
            }
            let call = self.progress.as_ref().zip(now);
            call.map_or(Ok(()), |(callback, now)| callback.call1((now.done, now.total)).map(drop))
        };
        caller.run_ticking(tick, move || work(runner)).map(Results)
    }
}
