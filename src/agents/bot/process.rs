//! A bot's process: starting it, and exchanging lines with a deadline.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::exit::{self, ProcessGroup};
use super::protocol::forfeit;
use super::timer::Timer;
use crate::error::{Forfeit, Result};
use crate::text::quoted;
use crate::{limits, stop};

/// A line for the bot.
enum Message {
    /// It must answer.
    Request(Vec<u8>),
    /// It must not.
    Notice(Vec<u8>),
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
    pub(super) fn start(
        program: &OsStr,
        args: &[OsString],
        allowance: Duration,
    ) -> io::Result<Self> {
        exit::wait_for_pending();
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
        self.send(Message::Notice(line));
    }

    /// Sends a line and waits for one. After an error the process must not be asked again.
    pub(super) fn ask(&mut self, line: Vec<u8>, timeout: Duration) -> Result<Vec<u8>> {
        let is_starting = !std::mem::replace(&mut self.has_been_asked, true);
        let deadline = if is_starting { timeout + self.allowance } else { timeout };
        self.send(Message::Request(line));
        let mut timer = Timer::default();
        let answer = loop {
            match timer.tick(|time| self.answers.recv_timeout(time)) {
                Ok(line) if line.len() <= limits::BOT_LINE => return Ok(line),
                Err(RecvTimeoutError::Timeout) if timer.elapsed() < deadline => stop::check()?,
                failure => break failure,
            }
        };
        // A process that we had to kill has no exit code of its own, except on Windows.
        let status = self.group.take().and_then(|mut group| group.kill());
        let (cause, what_it_did) = match (answer, status.and_then(|status| status.code())) {
            (Ok(line), _) => {
                let start = quoted(&String::from_utf8_lossy(&line));
                (
                    Forfeit::Illegal,
                    format!("wrote over {} bytes on a line: {start}", limits::BOT_LINE),
                )
            }
            (_, Some(code)) if cfg!(unix) => {
                (Forfeit::Crash, format!("ended with exit status {code}"))
            }
            (Err(RecvTimeoutError::Timeout), _) => {
                let start = is_starting.then(|| format!(", after {:?} to start", self.allowance));
                (
                    Forfeit::Timeout,
                    format!("gave no answer within {timeout:?}{}", start.unwrap_or_default()),
                )
            }
            _ => (Forfeit::Crash, "ended or closed its output".to_owned()),
        };
        Err(forfeit(cause, what_it_did))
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
            exit::allow(group, self.allowance);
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
    for message in inbox {
        let (Message::Request(line) | Message::Notice(line)) = &message;
        // A bot that has stopped reading is judged by what it wrote.
        let _ = input.write_all(line);
        if let Message::Request(_) = message {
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
