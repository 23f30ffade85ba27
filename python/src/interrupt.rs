//! Long work that releases the interpreter's lock, and that Ctrl-C can stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use digit_kings::agents::stoppable;
use pyo3::prelude::*;

use crate::errors::Error;

/// How often the calling thread checks for signals.
const TICK: Duration = Duration::from_millis(50);
/// How long stopped work has to save its checkpoint.
const GRACE: Duration = Duration::from_secs(3);
/// The stack size of a main thread, since a Python agent may recurse.
const STACK: usize = 8 << 20;

/// Does `work` on a thread of its own, while this one handles signals and calls `tick`.
///
/// An exception from either sets `stop`, which ends searches, playouts and waits for bots. A
/// Python agent's move cannot be ended, so work that outlasts the grace is left to end by itself.
pub fn run_interruptibly<T: Send + 'static>(
    py: Python<'_>,
    stop: &AtomicBool,
    mut tick: impl FnMut() -> PyResult<()>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, mut receiver) = mpsc::channel();
    thread::Builder::new().stack_size(STACK).spawn(move || drop(sender.send(work())))?;
    loop {
        match receive(py, &mut receiver, TICK) {
            Ok(done) => return tick().map(|()| done),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(Error::new_err("the work panicked")),
        }
        if let Err(exception) = py.check_signals().and_then(|()| tick()) {
            stop.store(true, Ordering::Relaxed);
            drop(receive(py, &mut receiver, GRACE));
            return Err(exception);
        }
    }
}

/// As [`run_interruptibly`], for work that asks agents for moves on its own thread.
pub fn run_agents<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    let watched = Arc::clone(&stop);
    run_interruptibly(py, &stop, || Ok(()), move || stoppable(&watched, work))
}

fn receive<T: Send>(
    py: Python<'_>,
    receiver: &mut Receiver<T>,
    timeout: Duration,
) -> Result<T, RecvTimeoutError> {
    py.detach(move || receiver.recv_timeout(timeout))
}
