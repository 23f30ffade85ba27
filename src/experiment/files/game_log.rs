//! An arena's file of saved games, which grows in step with the checkpoint.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::checkpoint::{Checkpoint, LogEnd, check_plain_file, open_locked, settings};
use crate::error::{Result, bail, error};
use crate::experiment::arena::ArenaJob;
use crate::experiment::{Arena, ArenaResult, Runner};
use crate::rng::hex_fingerprint;
use crate::text;

/// How many of a file's last bytes are hashed, to recognise it without reading all of it.
const TAIL: u64 = 4096;

impl Arena {
    /// Writes every game's record to a file, a line each and in order.
    ///
    /// Whatever else the file held is [kept under another name](ArenaResult::earlier_games).
    pub fn save_games(mut self, path: impl Into<PathBuf>) -> Self {
        self.games_file = Some(path.into());
        self
    }
}

/// Plays an arena, and saves its games in the file `path`.
pub(in crate::experiment) fn run_saving_games(
    runner: &Runner,
    job: ArenaJob,
    path: &Path,
) -> Result<ArenaResult> {
    let jobs = [job];
    runner.check(&jobs)?;
    if let Some(progress) = &runner.checkpoint {
        check_plain_file(path)?;
        if text::is_same_file(path, progress) {
            bail!(Setting, "the checkpoint and the saved games cannot share a file");
        }
    }
    let mut checkpoint = Checkpoint::open(runner, settings(&jobs, runner, true))?;
    let mut queue = checkpoint.queue(&jobs, runner.shard)?;
    let mut log = GameLog::open(path, checkpoint.state.saved_games.clone().unwrap_or_default())?;
    queue.saved_games = Some(String::new());
    let fail = |cause| text::write_failure(path, cause);
    let mut save = |counted: &[_], lines: &str| {
        log.file.write_all(lines.as_bytes()).map_err(fail)?;
        if runner.checkpoint.is_some() {
            // The games reach the disk before the checkpoint that counts them.
            let end = text::sync(&log.file).and_then(|()| log.file.stream_position());
            checkpoint.state.saved_games =
                Some(end.and_then(|end| LogEnd::at(path, end)).map_err(fail)?);
        }
        checkpoint.save(counted)
    };
    let played = runner.play(queue, Some(&mut save)).and_then(|queue| queue.results());
    match (played, log.close(path)) {
        (Ok(mut results), earlier_games) => {
            results[0].earlier_games = earlier_games;
            Ok(results.remove(0))
        }
        (Err(error), None) => Err(error),
        (Err(error), Some(kept)) => {
            Err(error.context(format_args!("the earlier games are kept as {}", kept.display())))
        }
    }
}

impl LogEnd {
    fn at(path: &Path, bytes: u64) -> io::Result<Self> {
        let (mut file, mut tail) = (File::open(path)?, vec![0; bytes.min(TAIL) as usize]);
        file.seek(SeekFrom::Start(bytes.saturating_sub(TAIL)))?;
        file.read_exact(&mut tail)?;
        Ok(Self { bytes, tail: hex_fingerprint(tail) })
    }
}

struct GameLog {
    file: File,
    /// The new name of the file that was there, if it held more than the games that are resumed.
    earlier: Option<PathBuf>,
}

impl GameLog {
    /// Opens the file, with just the games up to `end` in it.
    fn open(path: &Path, end: LogEnd) -> Result<Self> {
        let fail = |cause| text::write_failure(path, cause);
        if text::is_stream(path) {
            return Ok(Self { file: text::open_stream(path).map_err(fail)?, earlier: None });
        }
        if end.bytes > 0 && LogEnd::at(path, end.bytes).ok().as_ref() != Some(&end) {
            let cause = "the games that the checkpoint counts as saved are not in this file";
            return Err(error!(Read, "{cause}; it was moved, cut short or changed").in_file(path));
        }
        let mut file = open_locked(path, path)?;
        if file.seek(SeekFrom::End(0)).map_err(fail)? == end.bytes {
            return Ok(Self { file, earlier: None });
        }
        // The counted games never leave the file, so a run that is killed here can still resume.
        drop(file);
        let earlier = text::set_aside(path, |from, to| match end.bytes {
            0 => fs::rename(from, to),
            _ => {
                fs::copy(from, to).and_then(|_| text::sync(&File::options().append(true).open(to)?))
            }
        })?;
        let mut file = open_locked(path, path)?;
        file.set_len(end.bytes).and_then(|()| file.seek(SeekFrom::End(0))).map_err(fail)?;
        earlier.iter().for_each(|earlier| text::inherit_permissions(path, earlier));
        Ok(Self { file, earlier })
    }

    /// The name of the earlier file. If the new one has all of its games, it is deleted instead.
    fn close(self, path: &Path) -> Option<PathBuf> {
        let is_repeated = |earlier: &Path| {
            text::sync(&self.file).and_then(|()| starts_with(path, earlier)).unwrap_or(false)
        };
        self.earlier.clone().filter(|file| !(is_repeated(file) && fs::remove_file(file).is_ok()))
    }
}

/// Whether a file begins with the contents of another.
fn starts_with(whole: &Path, start: &Path) -> io::Result<bool> {
    let (mut whole, mut start) = (File::open(whole)?, BufReader::new(File::open(start)?));
    loop {
        let expected = start.fill_buf()?;
        let mut found = vec![0; expected.len()];
        whole.read_exact(&mut found)?;
        if found.is_empty() || found != expected {
            return Ok(found.is_empty());
        }
        start.consume(found.len());
    }
}
