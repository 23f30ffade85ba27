//! Long work on a thread of its own, while the thread that called from Python serves it.
//!
//! The calling thread handles Ctrl-C, and runs the code of Python agents. An agent thus sees the
//! caller's thread-local state, such as `torch.no_grad()`, and its context variables.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use digit_kings::agents::stoppable;
use digit_kings::{Error, ErrorKind, Result};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::errors::{self, Failure, Outcome};

/// How often the calling thread checks for signals.
const TICK: Duration = Duration::from_millis(50);
/// How long stopped work has to save its checkpoint.
const GRACE: Duration = Duration::from_secs(3);
/// The stack size of a main thread, since searches and Python agents may recurse.
const STACK: usize = 8 << 20;

/// Python code that the work waits for.
type Call = Box<dyn FnOnce(Python<'_>) + Send>;

/// The calling thread's end of one piece of work.
pub struct Caller<'py> {
    py: Python<'py>,
    calls: Receiver<Call>,
    link: Arc<PythonLink>,
}

/// The work's end, through which any thread can run Python code.
pub struct PythonLink {
    caller: ThreadId,
    calls: Sender<Call>,
    /// The caller's context variables, if agents run side by side and so not on its thread.
    context: Option<Py<PyAny>>,
    stop: Arc<AtomicBool>,
    /// The agents' exceptions, each with the text that the crate's error carries.
    exceptions: Mutex<Vec<(String, PyErr)>>,
    /// A `KeyboardInterrupt` or `SystemExit` in an agent's code, which is no fault of the agent.
    exit: OnceLock<PyErr>,
}

impl<'py> Caller<'py> {
    /// For work whose Python agents all run on this thread.
    pub fn new(py: Python<'py>) -> Self {
        Self::with_context(py, None)
    }

    /// For work that runs Python agents side by side. Each of its threads gets a Python thread,
    /// which starts with this one's context variables.
    pub fn parallel(py: Python<'py>) -> PyResult<Self> {
        let context = py.import("contextvars")?.call_method0("copy_context")?;
        Ok(Self::with_context(py, Some(context.unbind())))
    }

    fn with_context(py: Python<'py>, context: Option<Py<PyAny>>) -> Self {
        let (sender, calls) = mpsc::channel();
        let link = PythonLink {
            caller: thread::current().id(),
            calls: sender,
            context,
            stop: Arc::default(),
            exceptions: Mutex::default(),
            exit: OnceLock::new(),
        };
        Self { py, calls, link: Arc::new(link) }
    }

    pub fn link(&self) -> Arc<PythonLink> {
        Arc::clone(&self.link)
    }

    /// The flag that Ctrl-C sets.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.link.stop)
    }

    /// Does `work`, which asks agents for moves on its own thread. Ctrl-C ends their searches,
    /// playouts and waits for bots.
    pub fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Outcome<T> {
        let stop = self.stop_flag();
        self.run_ticking(|| Ok(()), move || stoppable(&stop, work))
    }

    /// Does `work`, which must watch [`Self::stop_flag`], and meanwhile calls `tick` on this thread.
    /// An exception from `tick` stops the work as Ctrl-C does.
    pub fn run_ticking<T: Send + 'static>(
        self,
        mut tick: impl FnMut() -> PyResult<()>,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Outcome<T> {
        let Self { py, mut calls, link } = self;
        let ((sender, mut results), wake) = (mpsc::channel(), link.calls.clone());
        let work = move || {
            let _ = sender.send(work());
            let _ = wake.send(Box::new(|_| {}));
        };
        thread::Builder::new().stack_size(STACK).spawn(work).map_err(PyErr::from)?;
        let mut last_tick = Instant::now();
        let exception = loop {
            if let Ok(call) = receive(py, &mut calls, TICK) {
                call(py);
            }
            let result = results.try_recv();
            if let Some(exit) = link.exit.get() {
                if result.is_ok() {
                    return Err(exit.clone_ref(py).into());
                }
                break exit.clone_ref(py);
            }
            match result {
                Ok(result) => {
                    tick()?;
                    return result.map_err(|error| link.with_cause(py, error));
                }
                Err(TryRecvError::Disconnected) => {
                    break errors::Error::new_err("the work panicked");
                }
                Err(TryRecvError::Empty) if last_tick.elapsed() < TICK => {}
                Err(TryRecvError::Empty) => match py.check_signals().and_then(|()| tick()) {
                    Ok(()) => last_tick = Instant::now(),
                    Err(exception) => break exception,
                },
            }
        };
        link.stop.store(true, Ordering::Relaxed);
        // This fails the calls that wait. A move on another Python thread cannot be ended, so work
        // that outlasts the grace is left to end by itself.
        drop(calls);
        drop(receive(py, &mut results, GRACE));
        Err(exception.into())
    }
}

impl PythonLink {
    /// Runs an agent's Python code, and waits for it.
    pub fn call<T: Send + 'static>(
        self: &Arc<Self>,
        code: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Result<T> {
        let ((sender, answer), link) = (mpsc::sync_channel(1), Arc::clone(self));
        let call: Call = Box::new(move |py| {
            let _ = sender.send(code(py).map_err(|exception| link.keep(py, exception)));
        });
        if self.exit.get().is_some() {
            return Err(stopped());
        } else if thread::current().id() == self.caller {
            Python::attach(call);
        } else if self.context.is_some() {
            self.send_to_own_python_thread(call);
        } else {
            let _ = self.calls.send(call);
        }
        // A call that nobody serves is dropped, which ends this wait.
        answer.recv().unwrap_or_else(|_| Err(stopped()))
    }

    /// The Python thread lives as long as this one, so its `threading.local` outlasts a move.
    fn send_to_own_python_thread(self: &Arc<Self>, call: Call) {
        thread_local!(static CALLS: OnceCell<Sender<Call>> = const { OnceCell::new() });
        let start = || {
            let ((sender, calls), link) = (mpsc::channel(), Arc::clone(self));
            let serve = move || Python::try_attach(|py| link.serve(py, calls));
            let _ = thread::Builder::new().stack_size(STACK).spawn(serve);
            sender
        };
        let _ = CALLS.with(|calls| calls.get_or_init(start).send(call));
    }

    /// Takes on the caller's context variables, and then runs calls until their sender has gone.
    fn serve(&self, py: Python<'_>, mut calls: Receiver<Call>) -> PyResult<()> {
        if let Some(context) = &self.context {
            for variable in context.bind(py).try_iter()? {
                let variable = variable?;
                variable.call_method1("set", (context.bind(py).get_item(&variable)?,))?;
            }
        }
        while let Ok(call) = receive(py, &mut calls, Duration::MAX) {
            call(py);
        }
        Ok(())
    }

    /// Keeps an agent's exception, and returns the error that stands for it inside the crate.
    fn keep(&self, py: Python<'_>, exception: PyErr) -> Error {
        if !exception.is_instance_of::<PyException>(py) {
            let _ = self.exit.set(exception);
            self.stop.store(true, Ordering::Relaxed);
            return stopped();
        }
        let text = format!("the agent raised {exception}");
        let error = Error::new(ErrorKind::Agent, &text);
        self.exceptions.lock().unwrap_or_else(PoisonError::into_inner).push((text, exception));
        error
    }

    /// The exception for the work's error, with the agent's own exception as its cause.
    fn with_cause(&self, py: Python<'_>, error: Error) -> Failure {
        let mut exceptions = self.exceptions.lock().unwrap_or_else(PoisonError::into_inner);
        // Several threads may have failed, and the run reports only its earliest game.
        let message = error.to_string();
        let cause = exceptions.drain(..).find(|(text, _)| message.ends_with(text));
        let outer = PyErr::from(Failure::from(error));
        outer.set_cause(py, cause.map(|(_, exception)| exception));
        outer.into()
    }
}

fn stopped() -> Error {
    Error::new(ErrorKind::Interrupted, "Python has stopped running the agent")
}

/// Waits without the interpreter's lock.
fn receive<T: Send>(
    py: Python<'_>,
    receiver: &mut Receiver<T>,
    timeout: Duration,
) -> Result<T, RecvTimeoutError> {
    py.detach(move || receiver.recv_timeout(timeout))
}
