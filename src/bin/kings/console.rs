//! Results to standard output, and all else to standard error.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;

use anstream::AutoStream;
use clap::ColorChoice;
use clap::builder::StyledStr;
use digit_kings::internal::printable;
use digit_kings::report::{Format, Report, Screen};

use crate::failure::{Failure, Outcome, bad_argument};

/// How results are shown.
pub struct Console {
    /// The format, if one was asked for.
    pub format: Option<Format>,
    pub screen: Screen,
}

impl Console {
    pub fn new(format: Option<Format>, colour: ColorChoice) -> Self {
        let colour = match colour {
            ColorChoice::Auto => has_colour(),
            choice => choice == ColorChoice::Always,
        };
        let screen = Screen::default().colour(colour);
        // Only a terminal has a width, so a file or a pipe gets the same bytes everywhere.
        let size = terminal_size::terminal_size_of(io::stdout());
        Self { format, screen: size.map_or(screen, |(width, _)| screen.width(width.0.into())) }
    }

    /// Whether the output is for a person.
    pub fn is_table(&self) -> bool {
        self.format.unwrap_or_default() == Format::Table
    }

    /// Refuses `--format` for a command that prints no table.
    pub fn refuse_format(&self, command: &str) -> Outcome {
        match self.format {
            Some(_) => {
                Err(bad_argument(format_args!("{command} takes no --format; see --out")).into())
            }
            None => Ok(()),
        }
    }

    /// Prints a result in the chosen format.
    pub fn show(&self, report: &impl Report) -> Outcome {
        print(&report.render(self.format.unwrap_or_default(), self.screen))
    }
}

fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Writes to standard output, and makes sure that it has arrived.
pub fn print(text: &str) -> Outcome {
    // Whether to colour is decided already; this only lets an old Windows console show it.
    let mut out = AutoStream::always(io::stdout().lock());
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::Output)
}

pub fn print_help(help: &StyledStr) -> Outcome {
    print(&if has_colour() { help.ansi().to_string() } else { help.to_string() })
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

pub fn warn(warning: impl Display) {
    say_once("warning", warning.to_string());
}

pub fn note(note: impl Display) {
    say_once("note", note.to_string());
}

/// A result repeats the warnings that came before its run, and does so for each order.
fn say_once(kind: &str, text: String) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID.lock().is_ok_and(|mut said| said.insert(text.clone())) {
        say(format_args!("{kind}: {text}"));
    }
}
