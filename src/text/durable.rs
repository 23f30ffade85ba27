//! Syncing and renaming on systems where these fail for reasons that should not end a run.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::time::Duration;

/// Waits until a file's contents are on the disk, as far as its file system can promise that.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    // On macOS `sync_all` is `F_FULLFSYNC`, which SMB shares refuse although they do `fsync`.
    #[cfg(target_vendor = "apple")]
    let weaker = || Ok(rustix::fs::fsync(file)?);
    #[cfg(not(target_vendor = "apple"))]
    let weaker = || Ok(());
    sync_or(file.sync_all(), weaker)
}

/// Tries a `weaker` sync if the `full` one is unsupported. A real failure is never retried, since
/// a second sync can succeed after the data has been lost.
fn sync_or(full: io::Result<()>, weaker: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    match full {
        Err(error) if is_unsupported(&error) => {
            weaker().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
        }
        outcome => outcome,
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [rustix::io::Errno::NOTSUP, rustix::io::Errno::NOTTY].map(|e| e.raw_os_error());
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Repeats `attempt` for up to five seconds while, on Windows, another program has its file open.
/// Virus scanners and indexers open every new file for a moment.
pub(super) fn retry_while_busy<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
    let busy: &[i32] = if cfg!(windows) { &[5, 32, 33] } else { &[] };
    retry(attempt, busy, std::thread::sleep)
}

fn retry<T>(
    mut attempt: impl FnMut() -> io::Result<T>,
    busy: &[i32],
    mut sleep: impl FnMut(Duration),
) -> io::Result<T> {
    for doublings in 0..9 {
        match attempt() {
            Err(error) if error.raw_os_error().is_some_and(|code| busy.contains(&code)) => {
                sleep(Duration::from_millis(10 << doublings));
            }
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn an_unsupported_sync_falls_back_but_a_failed_one_is_an_error() {
        use rustix::io::Errno;
        let failed = |errno: Errno| Err(io::Error::from(errno));
        for errno in [Errno::NOTSUP, Errno::NOTTY, Errno::INVAL] {
            assert!(sync_or(failed(errno), || Ok(())).is_ok());
            assert!(sync_or(failed(errno), || failed(errno)).is_ok());
            assert!(sync_or(failed(errno), || failed(Errno::IO)).is_err());
        }
        assert!(sync_or(failed(Errno::NOSPC), || Ok(())).is_err());
    }

    #[test]
    fn a_busy_file_is_waited_for_but_not_for_ever() {
        let outcome = |code, mut failures: u32| {
            let attempt = || match failures.checked_sub(1) {
                Some(left) => {
                    failures = left;
                    Err(io::Error::from_raw_os_error(code))
                }
                None => Ok(()),
            };
            let mut waited = Duration::ZERO;
            (retry(attempt, &[5, 32], |pause| waited += pause).is_ok(), waited.as_millis())
        };
        assert_eq!(outcome(32, 3), (true, 70));
        assert_eq!(outcome(5, 100), (false, 5110));
        assert_eq!(outcome(2, 1), (false, 0));
    }
}
