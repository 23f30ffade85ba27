//! The progress bar of long work, and the notes that say how long it will take.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

use digit_kings::experiment::Progress;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use crate::interrupt;
use crate::messages::note;

/// Work that will take this long says so in a note.
const LONG: Duration = Duration::from_secs(30);
/// The note is repeated when the time has grown by this factor.
const GROWTH: u32 = 4;
/// How long [`watch`] waits before it says anything about the time.
const FIRST_ESTIMATE: Duration = Duration::from_secs(1);

/// The time that is left.
#[derive(Clone, Copy, Debug, PartialEq)]
enum TimeLeft {
    About(Duration),
    /// Too little has finished for an estimate.
    AtLeast(Duration),
}

impl TimeLeft {
    fn parts(self) -> (&'static str, Duration) {
        match self {
            Self::About(time) => ("about", time),
            Self::AtLeast(time) => ("at least", time),
        }
    }

    /// Whether it is worth a note, after the one that was given before.
    fn is_news(self, before: Option<Self>) -> bool {
        match (before, self) {
            (Some(Self::AtLeast(_)), Self::About(_)) => true,
            (Some(before), _) => self.parts().1 >= before.parts().1.saturating_mul(GROWTH),
            (None, _) => self.parts().1 >= LONG,
        }
    }
}

/// The bar is drawn only if standard error is a terminal. The notes are printed in any case.
pub struct Bar {
    bar: ProgressBar,
    /// What is counted, such as "games".
    unit: &'static str,
    started: Once,
    announced: Mutex<Option<TimeLeft>>,
    stopping: Once,
}

impl Bar {
    pub fn new(unit: &'static str) -> Self {
        let template =
            format!("{{wide_bar}} {{percent:>3}}% {{human_pos}} of {{human_len}} {unit}{{msg}} ");
        let style = ProgressStyle::with_template(&template)
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::no_length().with_style(style);
        Self { bar, unit, started: Once::new(), announced: Mutex::new(None), stopping: Once::new() }
    }

    /// Shows how far a run has come.
    pub fn show_run(&self, at: &Progress) {
        // Until now there was nothing to save, so a signal did not wait for maps to be drawn.
        interrupt::defer();
        let left = at.remaining.map(TimeLeft::About);
        self.show(at.resumed, at.done, at.total, left.or(at.at_least.map(TimeLeft::AtLeast)));
    }

    fn show(&self, resumed: u64, done: u64, total: u64, left: Option<TimeLeft>) {
        let unit = self.unit;
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        self.started.call_once(|| {
            if resumed > 0 {
                self.suspend(|| note(format_args!("going on after {resumed} {unit}")));
            }
        });
        if interrupt::is_requested() {
            if !self.bar.is_hidden() {
                let advise = || note("stopping; Ctrl-C again quits at once");
                self.stopping.call_once(|| self.suspend(advise));
            }
        } else if let Some(left) = left.filter(|_| done < total) {
            let (words, time) = left.parts();
            let (time, total) =
                (HumanDuration(time.max(Duration::from_secs(1))), HumanCount(total));
            self.bar.set_message(format!(", {words} {time:#} left"));
            let mut announced = self.announced.lock().unwrap_or_else(PoisonError::into_inner);
            if left.is_news(*announced) {
                *announced = Some(left);
                self.suspend(|| note(format_args!("all {total} {unit} will take {words} {time}")));
            }
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

/// Long work other than a run's, in units that each take about as long.
#[derive(Clone, Copy)]
pub struct Work {
    /// What is counted, such as "moves".
    pub unit: &'static str,
    /// The units that were done before, as in a checkpoint.
    pub done: u64,
    pub total: u64,
    /// The units that are in progress together, such as one on each thread.
    pub at_once: u64,
}

impl Work {
    /// The time that is left, when so many more units have finished in the time `elapsed`.
    fn time_left(self, finished: u64, elapsed: Duration) -> Option<TimeLeft> {
        let (at_once, units) = (self.at_once.max(1), self.total.saturating_sub(self.done));
        // The quickest units finish first, so only a whole round of them gives an estimate.
        let whole = elapsed.as_secs_f64() * units as f64 / finished.max(at_once) as f64;
        let left = Duration::try_from_secs_f64(whole).ok()?.saturating_sub(elapsed);
        let left = if finished < at_once { TimeLeft::AtLeast(left) } else { TimeLeft::About(left) };
        (elapsed >= FIRST_ESTIMATE).then_some(left)
    }
}

/// Does `task` under a progress bar. It calls its argument, on any thread, with each number of
/// units that it has finished.
pub fn watch<T>(work: Work, task: impl FnOnce(&(dyn Fn(u64) + Sync)) -> T) -> T {
    let (bar, finished, start) = (Bar::new(work.unit), AtomicU64::new(0), Instant::now());
    let show = || {
        let finished = finished.load(Relaxed);
        let left = work.time_left(finished, start.elapsed());
        bar.show(work.done, work.done + finished, work.total, left);
    };
    show();
    let outcome = std::thread::scope(|scope| {
        // Dropping the sender ends the thread's loop.
        let (_running, ended) = channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                show();
            }
        });
        task(&|units| {
            finished.fetch_add(units, Relaxed);
        })
    });
    bar.clear();
    outcome
}

#[cfg(test)]
mod tests {
    use super::TimeLeft::{About, AtLeast};
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn the_time_is_a_lower_bound_until_a_round_of_units_has_finished() {
        let work = Work { unit: "games", done: 100, total: 1_100, at_once: 2 };
        assert_eq!(work.time_left(0, SECOND / 2), None);
        assert_eq!(work.time_left(0, 10 * SECOND), Some(AtLeast(4_990 * SECOND)));
        assert_eq!(work.time_left(1, 10 * SECOND), Some(AtLeast(4_990 * SECOND)));
        assert_eq!(work.time_left(100, 10 * SECOND), Some(About(90 * SECOND)));
    }

    #[test]
    fn a_note_is_corrected_when_the_time_becomes_known_or_grows() {
        assert!(!About(29 * SECOND).is_news(None) && AtLeast(30 * SECOND).is_news(None));
        assert!(About(40 * SECOND).is_news(Some(AtLeast(30 * SECOND))));
        assert!(!About(100 * SECOND).is_news(Some(About(30 * SECOND))));
        assert!(About(120 * SECOND).is_news(Some(About(30 * SECOND))));
    }
}
