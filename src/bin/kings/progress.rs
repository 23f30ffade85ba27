//! The progress bar of a long run, and the notes that go with it.

use std::ops::Range;
use std::sync::Once;
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use crate::interrupt;
use crate::messages::note;

const BAR: &str = "{wide_bar} {percent:>3}% {human_pos} of {human_len} games{msg} ";
/// A run that will take this long says so at its start.
const LONG: Duration = Duration::from_secs(30);

/// The bar is drawn only if standard error is a terminal. Each note is printed once, in any case.
pub struct GameProgress {
    bar: ProgressBar,
    started: Once,
    estimated: Once,
    stopping: Once,
}

impl GameProgress {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template(BAR).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::no_length().with_style(style);
        Self { bar, started: Once::new(), estimated: Once::new(), stopping: Once::new() }
    }

    /// `played` runs from the games that a checkpoint supplied to those that are done now.
    pub fn show(&self, played: Range<u64>, total: u64, remaining: Option<Duration>) {
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(played.end);
        });
        self.started.call_once(|| {
            // Until now there was nothing to save, so a signal did not wait for maps to be drawn.
            interrupt::defer();
            if played.start > 0 {
                self.suspend(|| note(format_args!("going on after {} games", played.start)));
            }
        });
        if let Some(time) = remaining.filter(|_| played.end < total) {
            let about = HumanDuration(time.max(Duration::from_secs(1)));
            self.bar.set_message(format!(", {about:#} left"));
            self.estimated.call_once(|| {
                if time >= LONG {
                    let games = HumanCount(total);
                    self.suspend(|| {
                        note(format_args!("playing all {games} games will take about {about}"))
                    });
                }
            });
        }
        if interrupt::is_requested() && !self.bar.is_hidden() {
            self.stopping
                .call_once(|| self.suspend(|| note("stopping; Ctrl-C again quits at once")));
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
