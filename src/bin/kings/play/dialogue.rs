//! Talking to a person at the terminal.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use digit_kings::internal::printable;
use digit_kings::report::Screen;

use crate::console::{Console, print};
use crate::failure::CommandResult;
use crate::interrupt;

/// The bytes of one answer. A longer line is read as several.
const LINE: u64 = 4096;
const POLL: Duration = Duration::from_millis(50);

pub struct Dialogue {
    lines: Receiver<String>,
    /// False with JSON or CSV, which need standard output for themselves.
    on_stdout: bool,
    pub screen: Screen,
}

impl Dialogue {
    pub fn new(console: &Console) -> Self {
        let (sender, lines) = mpsc::sync_channel(0);
        // Ctrl-C does not end a read, so the reading has a thread of its own.
        std::thread::spawn(move || {
            let (mut input, mut line) = (io::stdin().lock(), Vec::new());
            while input.by_ref().take(LINE).read_until(b'\n', &mut line).is_ok_and(|read| read > 0)
            {
                let text =
                    String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().to_owned();
                if sender.send(text).is_err() {
                    break;
                }
                line.clear();
            }
        });
        Self { lines, on_stdout: console.is_table(), screen: console.screen }
    }

    /// Shows text whose control characters are already escaped.
    pub fn show(&self, text: &str) -> CommandResult {
        if self.on_stdout {
            return print(text);
        }
        let _ = anstream::stderr().write_all(text.as_bytes());
        Ok(())
    }

    /// Says one line, which may repeat what was typed.
    pub fn tell(&self, line: impl ToString) -> CommandResult {
        self.show(&(printable(&line.to_string()) + "\n"))
    }

    /// The answer, or `None` at the end of input and after Ctrl-C.
    pub fn ask(&self, prompt: &str) -> CommandResult<Option<String>> {
        self.show(prompt)?;
        let answer = loop {
            match self.lines.recv_timeout(POLL) {
                _ if interrupt::is_requested() => break None,
                Ok(line) => break Some(line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break None,
            }
        };
        // A terminal has echoed the answer and its line break, but a file has not.
        if answer.is_none() || !io::stdin().is_terminal() {
            self.tell(answer.as_deref().unwrap_or(""))?;
        }
        Ok(answer)
    }
}
