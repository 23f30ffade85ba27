//! Handling Ctrl-C, which ends the program at once, unless a command has work to save.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::failure::{CommandResult, Failure, INTERRUPTED};

/// Tools such as `timeout` send one interrupt twice, which must not count as a second Ctrl-C.
const DUPLICATE_WINDOW: Duration = Duration::from_secs(1);

static STOP: OnceLock<Arc<AtomicBool>> = OnceLock::new();

pub fn install() {
    let mut first: Option<Instant> = None;
    // Without a handler Ctrl-C still ends the program, and a checkpoint is never half written.
    let _ = ctrlc::set_handler(move || match STOP.get() {
        Some(stop) if first.get_or_insert_with(Instant::now).elapsed() < DUPLICATE_WINDOW => {
            stop.store(true, Relaxed)
        }
        _ => std::process::exit(INTERRUPTED.into()),
    });
}

/// From now on the first Ctrl-C only sets this flag, and a second one ends the program.
pub fn defer() -> Arc<AtomicBool> {
    STOP.get_or_init(Arc::default).clone()
}

pub fn is_requested() -> bool {
    STOP.get().is_some_and(|stop| stop.load(Relaxed))
}

/// The outcome of a command that has printed its result, whole or cut short.
pub fn outcome(is_cut_short: bool, printed: CommandResult) -> CommandResult {
    match printed {
        // Ctrl-C has also ended whatever read the pipe.
        Err(failure) if !(is_cut_short && failure.is_closed_pipe()) => Err(failure),
        _ if is_cut_short => Err(Failure::Interrupted),
        _ => Ok(()),
    }
}
