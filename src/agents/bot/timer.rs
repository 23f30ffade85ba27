//! A bot's time, which stands still while this program is paused, as by Ctrl-Z.

use std::time::{Duration, Instant};

/// Adds up short waits. One that returns far too late was a pause, and counts as planned.
#[derive(Default)]
pub(super) struct Timer(Duration);

impl Timer {
    /// Short enough that a deadline is exact and a request to stop is noticed at once.
    const TICK: Duration = Duration::from_millis(5);
    const PAUSE: Duration = Duration::from_millis(50);

    pub(super) fn elapsed(&self) -> Duration {
        self.0
    }

    /// Calls `wait` with the longest time that it may take.
    pub(super) fn tick<T>(&mut self, wait: impl FnOnce(Duration) -> T) -> T {
        let start = Instant::now();
        let result = wait(Self::TICK);
        self.0 += Some(start.elapsed()).filter(|&taken| taken < Self::PAUSE).unwrap_or(Self::TICK);
        result
    }
}
