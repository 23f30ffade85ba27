//! What went wrong, where, and why.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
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
    /// The bot missed its deadline.
    Timeout,
    /// The bot's process ended.
    Crash,
    /// The bot's answer was not a legal move.
    Illegal,
}

/// An error with its kind, its place and its cause.
///
/// It prints as one complete line, such as `ring.txt, line 3, column 5: seat 2 is marked twice`.
/// If the operating system or another library failed first, that error is its
/// [`source`](std::error::Error::source).
///
/// ```
/// use std::{error::Error, io};
///
/// let error = digit_kings::Record::load("missing.json").unwrap_err();
/// let source = error.source().and_then(|source| source.downcast_ref::<io::Error>());
/// assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::NotFound));
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    file: Option<PathBuf>,
    line: Option<usize>,
    column: Option<usize>,
    setting: Option<&'static str>,
    message: String,
    /// The wrapper keeps `Error` unwind safe, which holds because a source is never changed.
    source: Option<AssertUnwindSafe<Box<dyn std::error::Error + Send + Sync>>>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, line, column, message, .. } = &*self.0;
        let place = [
            file.as_ref().map(|file| file.display().to_string()),
            line.map(|line| format!("line {line}")),
            column.map(|column| format!("column {column}")),
        ];
        let place = place.into_iter().flatten().collect::<Vec<_>>().join(", ");
        write!(f, "{place}{}{message}", if place.is_empty() { "" } else { ": " })
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&*self.0.source.as_ref()?.0)
    }
}

impl Error {
    /// An error with no place. An agent of your own reports a failure with [`ErrorKind::Agent`].
    pub fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        let (file, line, column, setting, source) = Default::default();
        let message = cause.to_string();
        Self(Box::new(Details { kind, file, line, column, setting, message, source }))
    }

    /// Keeps the error that led to this one as its [`source`](std::error::Error::source). The
    /// message does not change.
    #[must_use]
    pub fn with_source(mut self, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        self.0.source = Some(AssertUnwindSafe(Box::new(source)));
        self
    }

    /// The kind of error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault, if one is.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column at fault, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// The key of the setting at fault, if it does not suit the layout, for a form to show the
    /// error at its field.
    pub fn setting(&self) -> Option<&'static str> {
        self.0.setting
    }

    /// Whether the caller's arguments or files are at fault, rather than the run itself.
    pub fn is_bad_input(&self) -> bool {
        use ErrorKind::*;
        matches!(self.kind(), Syntax | Setting | Setup | IllegalMove | Limit | Version | Read)
    }

    /// Names the file at fault, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    /// Says what was being done, in front of the cause.
    #[must_use]
    pub fn context(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// Names the setting at fault.
    pub(crate) fn for_setting(mut self, key: &'static str) -> Self {
        self.0.setting = Some(key);
        self
    }

    /// Sets the line, unless one is set already.
    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Sets the line and the column, unless they are set already.
    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.column.get_or_insert(column);
        self.at_line(line)
    }

    /// Places the error at byte `offset` of `text`, unless it names a file of its own.
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        if self.file().is_some() { self } else { self.at(line, column) }
    }
}

/// Runs a user's code, and turns its panic into an error. `who` is, say, "the agent".
pub(crate) fn guarded<T>(who: &str, work: impl FnOnce() -> T) -> Result<T> {
    // The whole run fails, so any state that the panic left broken is never used again.
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Error::new(ErrorKind::Agent, format_args!("{who} panicked: {text}"))
    })
}

/// Builds an [`Error`] from a kind and a format string. With a source, write
/// `error!(Read, source = cause, "cannot be read: {cause}")`, and with a [setting](Error::setting) at
/// fault, `error!(Setup, setting = "deck", "...")`.
macro_rules! error {
    ($kind:ident, setting = $key:expr, $($cause:tt)+) => {
        $crate::error::error!($kind, $($cause)+).for_setting($key)
    };
    ($kind:ident, source = $source:expr, $($cause:tt)+) => {{
        let error = $crate::error::error!($kind, $($cause)+);
        error.with_source($source)
    }};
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

// Programs rely on these traits, and a new field could silently remove one.
const _: () = {
    const fn check<T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    check::<Error>();
};
