//! A bot's process: asking it with a deadline, and leaving nothing of it behind.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::protocol::forfeit;
use crate::error::{Forfeit, Result};
use crate::limits;

/// The time that a bot gets to end by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(250);

pub(super) struct Process {
    /// `None` once it has been ended.
    child: Option<Child>,
    requests: Option<Sender<Vec<u8>>>,
    answers: Receiver<Vec<u8>>,
}

impl Process {
    pub(super) fn start(program: &OsStr, args: &[OsString]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped());
        // In a group of its own, it can be ended with its children, and Ctrl-C does not crash it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((requests, requests_in), (answers_out, answers)) = (channel(), channel());
        let process = Self { child: Some(child), requests: Some(requests), answers };
        let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        // Writing can block as well as reading, so a thread does both and the caller keeps time.
        std::thread::Builder::new()
            .spawn(move || relay(input, output, &requests_in, &answers_out))?;
        Ok(process)
    }

    /// Sends a line and waits for one. After an error the process is gone.
    pub(super) fn ask(&mut self, line: Vec<u8>, timeout: Duration) -> Result<Vec<u8>> {
        if let Some(requests) = &self.requests {
            // If the thread has gone, the wait below says so.
            let _ = requests.send(line);
        }
        let answer = match self.answers.recv_timeout(timeout) {
            Ok(line) if line.len() <= limits::BOT_LINE => return Ok(line),
            other => other,
        };
        // A process that we had to kill has no exit code of its own, except on Windows.
        let code = self.end().and_then(|status| status.code()).filter(|_| cfg!(unix));
        Err(match (answer, code) {
            (Ok(_), _) => forfeit(
                Forfeit::Illegal,
                format!("wrote a line of over {} bytes", limits::BOT_LINE),
            ),
            (_, Some(code)) => forfeit(Forfeit::Crash, format!("ended with exit status {code}")),
            (Err(RecvTimeoutError::Timeout), _) => {
                forfeit(Forfeit::Timeout, format!("gave no answer within {timeout:?}"))
            }
            _ => forfeit(Forfeit::Crash, "ended or closed its output".to_owned()),
        })
    }

    fn end(&mut self) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        // Until it is waited for, its number cannot pass to another process or group.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        }
        let _ = child.kill();
        child.wait().ok()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.requests = None;
        if self.child.is_some() {
            let _ = self.answers.recv_timeout(GRACE);
            self.end();
        }
    }
}

/// Passes lines both ways, and returns when the bot's output ends.
fn relay(
    mut input: ChildStdin,
    output: ChildStdout,
    requests_in: &Receiver<Vec<u8>>,
    answers_out: &Sender<Vec<u8>>,
) {
    let (mut output, most) = (BufReader::new(output), limits::BOT_LINE as u64 + 1);
    for request in requests_in {
        // A bot that has stopped reading is judged by what it wrote.
        let _ = input.write_all(&request);
        let mut line = Vec::new();
        let read = output.by_ref().take(most).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || answers_out.send(line).is_err() {
            return;
        }
    }
    drop(input);
    let _ = io::copy(&mut output.take(most), &mut io::sink());
}
