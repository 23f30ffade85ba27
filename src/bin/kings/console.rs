//! Results, which go to standard output.

use std::io::{self, Write};

use anstream::AutoStream;
use clap::ColorChoice;
use clap::builder::StyledStr;
use digit_kings::report::{Format, Report, Screen};

use crate::failure::{CommandResult, Failure};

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
        self.format() == Format::Table
    }

    pub fn format(&self) -> Format {
        self.format.unwrap_or_default()
    }

    /// Prints a result in the chosen format.
    pub fn show(&self, report: &impl Report) -> CommandResult {
        print(&report.render(self.format(), self.screen))
    }
}

fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Writes to standard output, and flushes it.
pub fn print(text: &str) -> CommandResult {
    // Whether to colour is decided already; this only lets an old Windows console show it.
    let mut out = AutoStream::always(io::stdout().lock());
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::Output)
}

pub fn print_help(help: &StyledStr) -> CommandResult {
    print(&if has_colour() { help.ansi().to_string() } else { help.to_string() })
}
