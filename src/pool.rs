//! The threads that play games.

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Result, bail, error};
use crate::limits;

/// Checks a number of threads against the limit. `None` means one for each core.
pub(crate) fn check(threads: Option<usize>) -> Result<()> {
    if let Some(threads) = threads.filter(|n| !(1..=limits::THREADS).contains(n)) {
        bail!(Limit, "threads must be from 1 to {}, not {threads}", limits::THREADS);
    }
    Ok(())
}

/// Starts that many threads, if [`check`] allows it.
pub(crate) fn start(threads: Option<usize>) -> Result<ThreadPool> {
    check(threads)?;
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.map_err(|cause| error!(Limit, "the threads cannot be started: {cause}"))
}
