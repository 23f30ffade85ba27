//! Why the program stops early, and the exit status that says so.

use std::io;
use std::panic::{self, UnwindSafe};
use std::process::ExitCode;
use std::sync::OnceLock;

use digit_kings::{Error, ErrorKind};

use crate::messages::say;

/// The status by which shells report Ctrl-C.
pub const INTERRUPTED: u8 = 130;
const BAD_INPUT: u8 = 2;
const FAILED: u8 = 1;

pub type CommandResult<T = ()> = Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Usage(#[from] clap::Error),
    #[error(transparent)]
    Library(#[from] Error),
    #[error("standard output cannot be written: {0}")]
    Output(io::Error),
    /// Whatever could be saved and printed has been.
    #[error("stopped by Ctrl-C")]
    Interrupted,
}

/// The error for arguments that do not fit together.
pub fn bad_argument(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Setting, cause)
}

/// Runs the program, and reports its failure. Even a bug ends in one plain message.
pub fn exit_status(program: impl FnOnce() -> CommandResult + UnwindSafe) -> ExitCode {
    static BUG: OnceLock<String> = OnceLock::new();
    panic::set_hook(Box::new(|panic| {
        BUG.get_or_init(|| panic.to_string().replace("panicked at", "at").replace('\n', " "));
    }));
    ExitCode::from(match panic::catch_unwind(program) {
        Ok(Ok(())) => 0,
        Ok(Err(failure)) => failure.report(),
        Err(_) => {
            let bug = BUG.get().map_or("", String::as_str);
            say(format_args!("error: this is a bug in kings; please report it: {bug}"));
            FAILED
        }
    })
}

impl Failure {
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe)
    }

    fn report(self) -> u8 {
        match &self {
            // The reader, such as `head`, has all that it wanted.
            _ if self.is_closed_pipe() => 0,
            Self::Usage(usage) => {
                usage.to_string().lines().for_each(say);
                BAD_INPUT
            }
            Self::Interrupted => INTERRUPTED,
            Self::Library(error) if error.kind() == ErrorKind::Interrupted => INTERRUPTED,
            _ => {
                say(format_args!("error: {self}"));
                match self {
                    Self::Library(error) if error.is_bad_input() => BAD_INPUT,
                    _ => FAILED,
                }
            }
        }
    }
}
