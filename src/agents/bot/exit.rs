//! Ending a bot's process: time to finish once its input is closed, and nothing left behind.

use std::cell::RefCell;
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::timer::Timer;
use crate::stop;

/// The time to finish after a forfeit or a request to stop.
pub(super) const SHORT_GRACE: Duration = Duration::from_millis(400);

/// A child process that leads a process group. Dropping it kills the group.
pub(super) struct ProcessGroup(pub(super) Child);

impl ProcessGroup {
    /// Kills what is left of the group, and gives the leader's status.
    pub(super) fn kill(&mut self) -> Option<ExitStatus> {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill();
        self.0.wait().ok()
    }

    fn is_running(&mut self) -> bool {
        matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A process whose input has been closed, and the time that it has to finish.
type Exiting = (ProcessGroup, Duration);

thread_local! {
    /// Inside [`stoppable`], the processes that have yet to be waited for.
    static PENDING: RefCell<Option<Vec<Exiting>>> = const { RefCell::new(None) };
}

/// Does `work` with agents on this thread. Once `flag` is set, their searches, playouts and waits
/// for bots end with [`Interrupted`](crate::ErrorKind::Interrupted).
///
/// The bots that `work` drops are waited for at its end. They thus finish side by side, where a
/// map's many bots would otherwise each take their time in turn.
pub fn stoppable<T>(flag: &Arc<AtomicBool>, work: impl FnOnce() -> T) -> T {
    struct Wait(Option<Vec<Exiting>>);
    impl Drop for Wait {
        fn drop(&mut self) {
            wait_for(PENDING.replace(self.0.take()).unwrap_or_default());
        }
    }
    stop::watching(flag, || {
        let _wait = Wait(PENDING.replace(Some(Vec::new())));
        work()
    })
}

/// Gives a process `grace` to end by itself, now or at the end of [`stoppable`].
pub(super) fn allow(process: ProcessGroup, grace: Duration) {
    let mut exiting = vec![(process, grace)];
    // A bot may be dropped while its thread's locals are being destroyed.
    let _ = PENDING
        .try_with(|pending| pending.borrow_mut().as_mut().map(|list| list.append(&mut exiting)));
    wait_for(exiting);
}

/// Waits for the pending processes, so that a new one does not load a file that they still write.
pub(super) fn wait_for_pending() {
    wait_for(
        PENDING.with_borrow_mut(|pending| pending.as_mut().map(std::mem::take)).unwrap_or_default(),
    );
}

fn wait_for(mut exiting: Vec<Exiting>) {
    let (mut timer, mut limit) = (Timer::default(), Duration::MAX);
    loop {
        if stop::is_requested() {
            limit = limit.min(timer.elapsed() + SHORT_GRACE);
        }
        exiting.retain_mut(|(process, grace)| {
            timer.elapsed() < limit.min(*grace) && process.is_running()
        });
        if exiting.is_empty() {
            return;
        }
        timer.tick(std::thread::sleep);
    }
}
