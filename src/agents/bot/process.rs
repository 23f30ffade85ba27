//! A bot's process: starting it, exchanging lines with a deadline, and leaving nothing behind.

use std::cell::RefCell;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use super::protocol::forfeit;
use crate::error::{Forfeit, Result};
use crate::text::quoted;
use crate::{limits, stop};

/// A line for the bot.
struct Message {
    line: Vec<u8>,
    needs_answer: bool,
}

pub(super) struct Process {
    /// `None` once it has been killed.
    group: Option<ProcessGroup>,
    /// Dropping this closes the bot's input.
    messages: Option<Sender<Message>>,
    answers: Receiver<Vec<u8>>,
    /// The time that it gets to start, and again to finish once it is dropped.
    pub(super) allowance: Duration,
    has_been_asked: bool,
}

impl Process {
    pub fn start(program: &OsStr, args: &[OsString], allowance: Duration) -> io::Result<Self> {
        wait_for_pending();
        let mut command = Command::new(program);
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped());
        // In a group of its own, it can be killed with its children, and Ctrl-C does not crash it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut group = ProcessGroup(command.spawn()?);
        let pipes = group.0.stdin.take().zip(group.0.stdout.take());
        let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let ((messages, inbox), (outbox, answers)) = (channel(), channel());
        // Writing can block as well as reading, so a thread does both and the caller keeps time.
        std::thread::Builder::new().spawn(move || relay(input, output, &inbox, &outbox))?;
        let (group, messages) = (Some(group), Some(messages));
        Ok(Self { group, messages, answers, allowance, has_been_asked: false })
    }

    /// Sends a line that has no answer.
    pub(super) fn tell(&self, line: Vec<u8>) {
        self.send(Message { line, needs_answer: false });
    }

    /// Sends a line and waits for one. After an error the process must not be asked again.
    pub(super) fn ask(&mut self, line: Vec<u8>, timeout: Duration) -> Result<Vec<u8>> {
        let is_starting = !std::mem::replace(&mut self.has_been_asked, true);
        let deadline = if is_starting { timeout + self.allowance } else { timeout };
        self.send(Message { line, needs_answer: true });
        let mut timer = Timer::default();
        let answer = loop {
            match timer.tick(|time| self.answers.recv_timeout(time)) {
                Ok(line) if line.len() <= limits::BOT_LINE => return Ok(line),
                Err(RecvTimeoutError::Timeout) if timer.elapsed < deadline => stop::check()?,
                failure => break failure,
            }
        };
        // A process that we had to kill has no exit code of its own, except on Windows.
        let status = self.group.take().and_then(|mut group| group.kill());
        Err(match (answer, status.and_then(|status| status.code())) {
            (Ok(line), _) => {
                let (most, start) = (limits::BOT_LINE, quoted(&String::from_utf8_lossy(&line)));
                forfeit(Forfeit::Illegal, format!("wrote over {most} bytes on a line: {start}"))
            }
            (_, Some(code)) if cfg!(unix) => {
                forfeit(Forfeit::Crash, format!("ended with exit status {code}"))
            }
            (Err(RecvTimeoutError::Timeout), _) => {
                let start = is_starting.then(|| format!(", after {:?} to start", self.allowance));
                let start = start.unwrap_or_default();
                forfeit(Forfeit::Timeout, format!("gave no answer within {timeout:?}{start}"))
            }
            _ => forfeit(Forfeit::Crash, "ended or closed its output".into()),
        })
    }

    fn send(&self, message: Message) {
        // If the relay has ended, the next wait for an answer reports it.
        let _ = self.messages.as_ref().map(|messages| messages.send(message));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // One that never played is killed before its input ends, since it has nothing to save.
        let group = self.group.take().filter(|_| self.has_been_asked);
        self.messages = None;
        if let Some(group) = group {
            let_finish(group, self.allowance);
        }
    }
}

/// Passes lines both ways, and returns when the bot's output ends.
fn relay(
    mut input: ChildStdin,
    output: ChildStdout,
    inbox: &Receiver<Message>,
    outbox: &Sender<Vec<u8>>,
) {
    let mut output = BufReader::new(output);
    for Message { line, needs_answer } in inbox {
        // A bot that has stopped reading is judged by what it wrote.
        let _ = input.write_all(&line);
        if needs_answer {
            let (mut line, most) = (Vec::new(), limits::BOT_LINE as u64 + 1);
            if !matches!(output.by_ref().take(most).read_until(b'\n', &mut line), Ok(1..)) {
                return;
            }
            let _ = outbox.send(line);
        }
    }
    drop(input);
    // Whatever it prints while it finishes must not block it.
    let _ = io::copy(&mut output, &mut io::sink());
}

/// The time to finish after a forfeit or a request to stop.
pub(super) const SHORT_GRACE: Duration = Duration::from_millis(400);

/// A child process that leads a process group. Dropping it kills the group.
struct ProcessGroup(Child);

impl ProcessGroup {
    /// Kills what is left of the group, and gives the leader's status.
    fn kill(&mut self) -> Option<ExitStatus> {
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
fn let_finish(process: ProcessGroup, grace: Duration) {
    let mut exiting = vec![(process, grace)];
    // A bot may be dropped while its thread's locals are being destroyed.
    let _ = PENDING
        .try_with(|pending| pending.borrow_mut().as_mut().map(|list| list.append(&mut exiting)));
    wait_for(exiting);
}

/// Waits for the pending processes, so that a new one does not load a file that they still write.
fn wait_for_pending() {
    wait_for(
        PENDING.with_borrow_mut(|pending| pending.as_mut().map(std::mem::take)).unwrap_or_default(),
    );
}

fn wait_for(mut exiting: Vec<Exiting>) {
    let (mut timer, mut limit) = (Timer::default(), Duration::MAX);
    loop {
        if stop::is_requested() {
            limit = limit.min(timer.elapsed + SHORT_GRACE);
        }
        exiting.retain_mut(|(process, grace)| {
            timer.elapsed < limit.min(*grace) && process.is_running()
        });
        if exiting.is_empty() {
            return;
        }
        timer.tick(std::thread::sleep);
    }
}

/// A bot's time, which stands still while this program is paused, as by Ctrl-Z.
///
/// It adds up short waits. A wait that returns far too late was a pause, and counts as planned.
#[derive(Default)]
struct Timer {
    elapsed: Duration,
}

impl Timer {
    /// Short enough that a deadline is exact and a request to stop is noticed at once.
    const TICK: Duration = Duration::from_millis(5);
    const PAUSE: Duration = Duration::from_millis(50);

    /// Calls `wait` with the longest time that it may take.
    fn tick<T>(&mut self, wait: impl FnOnce(Duration) -> T) -> T {
        let start = Instant::now();
        let result = wait(Self::TICK);
        self.elapsed += Some(start.elapsed()).filter(|&it| it < Self::PAUSE).unwrap_or(Self::TICK);
        result
    }
}
