//! The file of saved games, which grows in step with the checkpoint.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, bail, error};
use crate::rng::fingerprint;
use crate::text;

/// The last bytes by which a file is known again, without reading all of it.
const TAIL: usize = 4096;

/// Where the saved games ended at a checkpoint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mark {
    bytes: u64,
    tail: String,
}

impl Mark {
    fn new(bytes: u64, tail: &[u8]) -> Self {
        Self { bytes, tail: format!("{:016x}", fingerprint(tail.iter().copied())) }
    }
}

pub(super) struct Journal {
    path: PathBuf,
    file: BufWriter<File>,
    bytes: u64,
    tail: Vec<u8>,
}

impl Journal {
    /// Opens the file and cuts it back to `mark`, since the games past it will be played again.
    pub(super) fn open(path: &Path, mark: Option<Mark>) -> Result<Self> {
        let mark = mark.unwrap_or(Mark::new(0, &[]));
        let fail = |cause| text::write_failure(path, cause);
        let mut tail = vec![0; mark.bytes.min(TAIL as u64) as usize];
        let read = |tail: &mut [u8]| {
            let mut file = File::open(path)?;
            file.seek(SeekFrom::Start(mark.bytes - tail.len() as u64))?;
            file.read_exact(tail)
        };
        if mark.bytes > 0 && (read(&mut tail).is_err() || Mark::new(mark.bytes, &tail) != mark) {
            let cause = "the games that the checkpoint counts as saved are not in this file";
            return Err(error!(Read, "{cause}; it was moved, cut short or changed").in_file(path));
        }
        let mut options = OpenOptions::new();
        let mut file = options.write(true).create(true).truncate(false).open(path).map_err(fail)?;
        // A pipe or a device has no earlier contents.
        if file.metadata().map_err(fail)?.is_file() {
            lock(&file).map_err(|error| error.in_file(path))?;
            file.set_len(mark.bytes).and_then(|()| file.seek(SeekFrom::End(0))).map_err(fail)?;
        }
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file), bytes: mark.bytes, tail })
    }

    pub(super) fn append(&mut self, lines: &str) -> Result<()> {
        self.file.write_all(lines.as_bytes()).map_err(|cause| self.failure(cause))?;
        self.bytes += lines.len() as u64;
        self.tail.extend_from_slice(&lines.as_bytes()[lines.len().saturating_sub(TAIL)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL));
        Ok(())
    }

    /// Hands the lines so far to the system. Waiting for the disk is left to the caller.
    pub(super) fn flush(&mut self) -> Result<Flushed> {
        let file = self.file.flush().and_then(|()| self.file.get_ref().try_clone());
        let file = file.map_err(|cause| self.failure(cause))?;
        Ok(Flushed { path: self.path.clone(), file, mark: Mark::new(self.bytes, &self.tail) })
    }

    fn failure(&self, cause: io::Error) -> Error {
        text::write_failure(&self.path, cause)
    }
}

/// Lines on their way to the disk.
pub(super) struct Flushed {
    path: PathBuf,
    file: File,
    mark: Mark,
}

impl Flushed {
    pub(super) fn sync(self) -> Result<Mark> {
        self.file.sync_data().map_err(|cause| text::write_failure(&self.path, cause))?;
        Ok(self.mark)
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
