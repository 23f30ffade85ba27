//! The arguments of one call of an experiment: its keywords, its agents, and how it is carried out.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use digit_kings::Arena;
use digit_kings::agents::Spec;
use digit_kings::experiment::{self, Progress, Runner};
use digit_kings::stats::parse_tolerance;
use pyo3::prelude::*;

use super::Results;
use crate::caller::Caller;
use crate::convert::{Count, as_text, warn};
use crate::errors::{Outcome, bad_input};
use crate::play::{AnyAgent, PythonFactory};

/// The Python class of the same name.
#[derive(FromPyObject)]
pub struct RunOptions<'py> {
    threads: Bound<'py, PyAny>,
    pub checkpoint: Option<PathBuf>,
    shard: Option<String>,
    progress: Option<Bound<'py, PyAny>>,
    dry: bool,
    time_limit: Option<f64>,
    is_temporary: bool,
}

pub struct Request<'py> {
    keywords: Bound<'py, PyAny>,
    pub running: RunOptions<'py>,
    threads: Option<usize>,
    caller: Caller<'py>,
}

impl<'py> Request<'py> {
    pub fn new(keywords: Bound<'py, PyAny>, running: RunOptions<'py>) -> Outcome<Self> {
        let (py, threads) = (keywords.py(), running.threads.extract::<Option<Count>>()?);
        let threads = threads.map(Count::size);
        let caller = if threads > Some(1) { Caller::parallel(py)? } else { Caller::new(py) };
        let request = Self { keywords, running, threads, caller };
        // A bad timeout is refused even if no bot plays.
        request.seconds("move_timeout")?;
        request.seconds("start_timeout")?;
        Ok(request)
    }

    /// A keyword's value, unless it is `None`. An error names the keyword.
    pub fn get<T: FromPyObjectOwned<'py>>(&self, key: &str) -> Outcome<Option<T>> {
        let (py, value) = (self.keywords.py(), self.keywords.get_item(key)?);
        let named = |error: PyErr| {
            PyErr::from_type(error.get_type(py), format!("{key}: {}", error.value(py)))
        };
        let read = || value.extract::<T>().map_err(|error| named(error.into()));
        Ok((!value.is_none()).then(read).transpose()?)
    }

    pub fn count(&self, key: &str) -> Outcome<Option<u64>> {
        Ok(self.get::<Count>(key)?.map(|count| count.0))
    }

    pub fn flag(&self, key: &str) -> Outcome<bool> {
        Ok(self.keywords.get_item(key)?.is_truthy()?)
    }

    pub fn tolerance(&self) -> Outcome<Option<f64>> {
        let Some(value) = self.get::<Bound<'py, PyAny>>("tolerance")? else { return Ok(None) };
        let text =
            value.extract().map_or_else(|_| as_text(&value), |it: f64| Ok(it.to_string()))?;
        Ok(Some(parse_tolerance(&text).map_err(|error| error.context("tolerance"))?))
    }

    pub fn seconds(&self, key: &str) -> Outcome<Option<Duration>> {
        let Some(seconds) = self.get(key)? else { return Ok(None) };
        match Duration::try_from_secs_f64(seconds) {
            Ok(time) if !time.is_zero() => Ok(Some(time)),
            _ => Err(bad_input(format_args!("{seconds} is not a number of seconds above 0"))),
        }
    }

    /// The agents that some arguments stand for.
    pub fn agents(&self, arguments: &[Bound<'py, PyAny>]) -> Outcome<Vec<AnyAgent>> {
        let mut agents = Vec::new();
        for argument in arguments {
            match argument.extract::<String>() {
                Ok(text) => agents.extend(self.specs(&text)?.into_iter().map(AnyAgent::Builtin)),
                Err(_) => agents.push(AnyAgent::Python(Arc::new(self.python_factory(argument)?))),
            }
        }
        Ok(agents)
    }

    /// Adds what an argument stands for to an arena. `name` replaces any name in a spec.
    pub fn enter(
        &self,
        arena: Arena,
        (name, argument): (Option<String>, Bound<'py, PyAny>),
    ) -> Outcome<Arena> {
        Ok(match (name, argument.extract::<String>()) {
            (name, Err(_)) => {
                let factory = self.python_factory(&argument)?;
                let is_stored = self.running.checkpoint.is_some()
                    || self.running.shard.is_some()
                    || self.get::<PathBuf>("league")?.is_some();
                // A dict's key, such as "mine", stays when the weights change, so it must not pass
                // for a spec. Without the key the arena refuses to store an unnamed agent's games.
                match name.filter(|_| factory.is_named || !is_stored) {
                    Some(name) => arena.named(name, AnyAgent::Python(Arc::new(factory))),
                    None => arena.agent(AnyAgent::Python(Arc::new(factory))),
                }
            }
            (None, Ok(text)) => arena.specs(self.specs(&text)?),
            (Some(name), Ok(text)) => {
                // A sweep names its agents `STEM-VALUES`, and `name` replaces the stem.
                let stem = text.split([':', '=']).next().unwrap_or_default().trim();
                let is_sweep = text.parse::<Spec>().is_err();
                self.specs(&text)?.into_iter().fold(arena, |arena, spec| {
                    let values = spec.name().get(stem.len()..).filter(|_| is_sweep);
                    arena.named(format!("{name}{}", values.unwrap_or_default()), spec)
                })
            }
        })
    }

    /// One spec, or those of a sweep, with the timeouts for bots.
    fn specs(&self, text: &str) -> Outcome<Vec<Spec>> {
        let (per_move, to_start) = (self.seconds("move_timeout")?, self.seconds("start_timeout")?);
        let with_timeouts = |spec| {
            let spec = per_move.into_iter().fold(spec, Spec::move_timeout);
            to_start.into_iter().fold(spec, Spec::start_timeout)
        };
        Ok(Spec::sweep(text)?.into_iter().map(with_timeouts).collect())
    }

    fn python_factory(&self, argument: &Bound<'py, PyAny>) -> Outcome<PythonFactory> {
        let mut factory = PythonFactory::new(argument, &self.caller)?;
        factory.is_named |= self.running.is_temporary;
        Ok(factory)
    }

    /// Does the work with a runner that reports progress to Python and stops on Ctrl-C.
    pub fn run(
        self,
        work: impl FnOnce(Runner) -> digit_kings::Result<experiment::Results> + Send + 'static,
    ) -> Outcome<Results> {
        let (py, running, stop) = (self.keywords.py(), self.running, self.caller.stop_flag());
        stop.store(running.dry, Ordering::Relaxed);
        let latest = Arc::new(Mutex::new(None::<Progress>));
        let posted = Arc::clone(&latest);
        let post = move |now| *posted.lock().unwrap_or_else(PoisonError::into_inner) = Some(now);
        let mut runner = Runner::new().stop_on(Arc::clone(&stop)).on_progress(post);
        let (forfeited, forfeits) = mpsc::channel();
        runner = runner.on_forfeit(move |error| drop(forfeited.send(error.to_string())));
        runner = running.checkpoint.iter().fold(runner, Runner::checkpoint);
        runner = self.threads.into_iter().fold(runner, Runner::threads);
        if let Some(shard) = &running.shard {
            runner = runner.shard(shard.parse()?);
        }
        let start = Instant::now();
        let tick = || {
            warn(py, forfeits.try_iter().collect())?;
            let now = latest.lock().unwrap_or_else(PoisonError::into_inner).take();
            let is_late =
                running.time_limit.is_some_and(|limit| start.elapsed().as_secs_f64() > limit);
            if is_late && now.as_ref().is_some_and(|now| now.done > now.resumed) {
                stop.store(true, Ordering::Relaxed);
            }
            let call = running.progress.as_ref().zip(now);
            call.map_or(Ok(()), |(callback, now)| callback.call1((now.done, now.total)).map(drop))
        };
        self.caller.run_ticking(tick, move || work(runner)).map(Results)
    }
}
