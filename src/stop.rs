//! Stopping long work from another thread, as on Ctrl-C.
//!
//! Whoever owns a flag runs the work inside [`watching`]. Any long loop on that thread then polls
//! [`is_requested`] and leaves early, so no flag is passed through searches and playouts. What such
//! a loop leaves behind is incomplete: the caller must [`check`] before it uses the result.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result, error};

thread_local! {
    static FLAGS: RefCell<Vec<Arc<AtomicBool>>> = const { RefCell::new(Vec::new()) };
}

/// Does `work` on this thread, and has it stop once `flag` is set. Calls may be nested.
pub(crate) fn watching<T>(flag: &Arc<AtomicBool>, work: impl FnOnce() -> T) -> T {
    struct Unwatch;
    impl Drop for Unwatch {
        fn drop(&mut self) {
            FLAGS.with_borrow_mut(Vec::pop);
        }
    }
    FLAGS.with_borrow_mut(|flags| flags.push(Arc::clone(flag)));
    let _unwatch = Unwatch;
    work()
}

#[cfg(target_family = "wasm")]
static ON_POLL: std::sync::OnceLock<fn()> = std::sync::OnceLock::new();

/// Has every long search or run call `hook` many times a second. Only the first hook counts.
///
/// WebKit cannot terminate a web worker while it stays inside WebAssembly, so a program that
/// cancels its workers needs a hook that calls out to JavaScript.
#[cfg(target_family = "wasm")]
pub fn on_poll(hook: fn()) {
    ON_POLL.get_or_init(|| hook);
}

/// Whether a flag that this thread watches is set. It takes a few nanoseconds.
#[inline(never)]
pub(crate) fn is_requested() -> bool {
    #[cfg(target_family = "wasm")]
    if let Some(hook) = ON_POLL.get() {
        hook();
    }
    let any_is_set = |flags: &RefCell<Vec<Arc<AtomicBool>>>| {
        flags.borrow().iter().any(|flag| flag.load(Ordering::Relaxed))
    };
    FLAGS.try_with(any_is_set).unwrap_or(false)
}

/// Fails with [`Interrupted`](crate::ErrorKind::Interrupted) if a stop is requested.
#[inline]
pub(crate) fn check() -> Result<()> {
    if is_requested() { Err(interrupted()) } else { Ok(()) }
}

#[cold]
pub(crate) fn interrupted() -> Error {
    error!(Interrupted, "the work was stopped")
}
