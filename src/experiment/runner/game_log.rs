//! The file of saved games, which grows in step with the checkpoint.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, bail, error};
use crate::rng::hex_fingerprint;
use crate::text;

/// How many of a file's last bytes are hashed, to recognise it without reading all of it.
const TAIL: usize = 4096;

/// The file's length at a checkpoint, and a hash of the bytes just before that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LogEnd {
    bytes: u64,
    tail: String,
}

impl LogEnd {
    fn new(bytes: u64, tail: &[u8]) -> Self {
        Self { bytes, tail: hex_fingerprint(tail.iter().copied()) }
    }
}

pub(super) struct GameLog {
    path: PathBuf,
    file: BufWriter<File>,
    bytes: u64,
    tail: Vec<u8>,
}

impl GameLog {
    /// Opens the file and truncates it to `end`, since the games past it will be played again.
    pub(super) fn open(path: &Path, end: Option<LogEnd>) -> Result<Self> {
        let end = end.unwrap_or(LogEnd::new(0, &[]));
        let fail = |cause| text::write_failure(path, cause);
        let mut tail = vec![0; end.bytes.min(TAIL as u64) as usize];
        let read = |tail: &mut [u8]| {
            let mut file = File::open(path)?;
            file.seek(SeekFrom::Start(end.bytes - tail.len() as u64))?;
            file.read_exact(tail)
        };
        if end.bytes > 0 && (read(&mut tail).is_err() || LogEnd::new(end.bytes, &tail) != end) {
            let cause = "the games that the checkpoint counts as saved are not in this file";
            return Err(error!(Read, "{cause}; it was moved, cut short or changed").in_file(path));
        }
        let file = if text::is_stream(path) {
            text::open_stream(path).map_err(fail)?
        } else {
            let file = OpenOptions::new().write(true).create(true).truncate(false).open(path);
            let mut file = file.map_err(fail)?;
            lock(&file).map_err(|error| error.in_file(path))?;
            file.set_len(end.bytes).and_then(|()| file.seek(SeekFrom::End(0))).map_err(fail)?;
            file
        };
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file), bytes: end.bytes, tail })
    }

    pub(super) fn append(&mut self, lines: &str) -> Result<()> {
        self.file.write_all(lines.as_bytes()).map_err(|cause| self.failure(cause))?;
        self.bytes += lines.len() as u64;
        self.tail.extend_from_slice(&lines.as_bytes()[lines.len().saturating_sub(TAIL)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL));
        Ok(())
    }

    /// Hands the lines so far to the system. The caller [syncs](UnsyncedLog::sync) them.
    pub(super) fn flush(&mut self) -> Result<UnsyncedLog> {
        let file = self.file.flush().and_then(|()| self.file.get_ref().try_clone());
        let file = file.map_err(|cause| self.failure(cause))?;
        Ok(UnsyncedLog { path: self.path.clone(), file, end: LogEnd::new(self.bytes, &self.tail) })
    }

    fn failure(&self, cause: io::Error) -> Error {
        text::write_failure(&self.path, cause)
    }
}

/// A second handle on the file, so that one can wait for the disk without holding up the workers.
pub(super) struct UnsyncedLog {
    path: PathBuf,
    file: File,
    end: LogEnd,
}

impl UnsyncedLog {
    pub(super) fn sync(self) -> Result<LogEnd> {
        text::sync(&self.file).map_err(|cause| text::write_failure(&self.path, cause))?;
        Ok(self.end)
    }
}

/// Keeps other runs away until the file is closed, which the system does if the process dies.
pub(super) fn lock(file: &File) -> Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!(Read, "it is in use by another run"),
        // Some cluster file systems have no locks, and long runs matter most there.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}
