//! Ctrl-C, SIGTERM and SIGHUP. They end the program at once, unless a command has work to save.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crate::failure::{CommandResult, Failure, INTERRUPTED};

/// Tools such as `timeout` send one signal twice, which must not count as a second request.
const DUPLICATE_WINDOW: Duration = Duration::from_secs(1);

/// Set by the first signal after [`defer`].
pub static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);

pub fn install() {
    #[cfg(unix)]
    let is_under_nohup = ignore_hangups();
    let mut first: Option<Instant> = None;
    // Without a handler a signal still ends the program, and a checkpoint is never half written.
    let _ = ctrlc::set_handler(move || {
        let is_first = first.get_or_insert_with(Instant::now).elapsed() < DUPLICATE_WINDOW;
        if !(is_first && IS_DEFERRED.load(Relaxed)) {
            std::process::exit(INTERRUPTED.into());
        }
        STOP.store(true, Relaxed);
    });
    #[cfg(unix)]
    if is_under_nohup {
        ignore_hangups();
    }
}

/// Ignores SIGHUP, and returns whether it was ignored already.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal installs no code that could run.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

/// From now on the first signal only sets [`STOP`], and a second one ends the program.
pub fn defer() {
    IS_DEFERRED.store(true, Relaxed);
}

/// Does work in which a signal ends searches and waits for bots, so that it can save and return.
pub fn stoppable<T>(work: impl FnOnce() -> T) -> T {
    defer();
    digit_kings::agents::stoppable(&STOP, work)
}

pub fn is_requested() -> bool {
    STOP.load(Relaxed)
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
