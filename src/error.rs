//! What went wrong, where, and why.

use std::fmt;
use std::path::{Path, PathBuf};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of an [`Error`], for code that treats kinds differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or a piece of text is not in the expected form.
    Syntax,
    /// A setting or an option is unknown, or its value is not allowed.
    Setting,
    /// The board, the cards and the rules do not make a game together.
    Setup,
    /// The rules do not allow a move.
    IllegalMove,
    /// Input is larger than a documented limit.
    Limit,
    /// A file comes from a newer version of its format.
    Version,
    /// An input file or command cannot be opened.
    Read,
    /// Output cannot be written.
    Write,
    /// An agent or a user's own game failed, panicked or broke the rules.
    Agent,
    /// An agent gave up its game.
    Forfeit(Forfeit),
    /// The caller asked for the work to stop.
    Interrupted,
}

/// Why an external bot loses a game without finishing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Forfeit {
    /// It missed its deadline.
    Timeout,
    /// Its process ended.
    Crash,
    /// Its answer was not a legal move.
    Illegal,
}

/// An error with its kind, its place and its cause.
///
/// It prints as one line, such as `ring.txt, line 3, column 5: seat 2 is marked twice`.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Details>);

#[derive(Debug, thiserror::Error)]
#[error("{place}{cause}")]
struct Details {
    kind: ErrorKind,
    place: Place,
    cause: String,
}

#[derive(Debug, Default)]
struct Place {
    file: Option<PathBuf>,
    line: Option<usize>,
    column: Option<usize>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.file.as_ref().map(|file| file.display().to_string()),
            self.line.map(|line| format!("line {line}")),
            self.column.map(|column| format!("column {column}")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        if parts.is_empty() { Ok(()) } else { write!(f, "{}: ", parts.join(", ")) }
    }
}

impl Error {
    /// An error with no place. An agent of your own reports a failure with [`ErrorKind::Agent`].
    pub fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, place: Place::default(), cause: cause.to_string() }))
    }

    /// The kind of error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault, if one is.
    pub fn file(&self) -> Option<&Path> {
        self.0.place.file.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.line
    }

    /// The column at fault, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.column
    }

    /// Whether the caller's arguments or files are at fault, rather than the run itself.
    pub fn is_bad_input(&self) -> bool {
        use ErrorKind::*;
        matches!(self.kind(), Syntax | Setting | Setup | IllegalMove | Limit | Version | Read)
    }

    /// Names the file at fault, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.place.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    /// Says what was being done, in front of the cause.
    #[must_use]
    pub fn context(mut self, context: impl fmt::Display) -> Self {
        self.0.cause = format!("{context}: {}", self.0.cause);
        self
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.0.place.line.get_or_insert(line);
        self
    }

    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.place.column.get_or_insert(column);
        self.at_line(line)
    }
}

/// Runs a user's code, and turns its panic into an error. `who` is, say, "the agent".
pub(crate) fn guarded<T>(who: &str, work: impl FnOnce() -> T) -> Result<T> {
    // The run that it belongs to fails, so nothing that it left half done is used again.
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Error::new(ErrorKind::Agent, format_args!("{who} panicked: {text}"))
    })
}

/// Builds an [`Error`] from a kind and a format string.
macro_rules! error {
    ($kind:ident, $($cause:tt)+) => {
        $crate::error::Error::new($crate::error::ErrorKind::$kind, format_args!($($cause)+))
    };
}

/// Returns an [`Error`] built from a kind and a format string.
macro_rules! bail {
    ($kind:ident, $($cause:tt)+) => {
        return Err($crate::error::error!($kind, $($cause)+))
    };
}

pub(crate) use {bail, error};
