//! Keeping track of the files that a run reads, so that [no output](super::Outputs) replaces one.
//!
//! Files name other files: a study names rules, which name a strength table. So rather than have
//! each command list its inputs, every read is noted as it happens.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

/// A file that was read, and what it was read as, such as "the layout".
pub type Input = (&'static str, PathBuf);

thread_local! {
    static INPUTS: RefCell<Option<Vec<Input>>> = const { RefCell::new(None) };
}

/// Calls `work`, and returns the files that it read on this thread with its result.
pub fn track_inputs<T>(work: impl FnOnce() -> T) -> (T, Vec<Input>) {
    let outer = INPUTS.replace(Some(Vec::new()));
    let result = work();
    (result, INPUTS.replace(outer).unwrap_or_default())
}

/// Notes an input, if inputs are being tracked. The first description of a path is kept.
///
/// Reading a text file calls this. Call it yourself for a file that is read in any other way.
pub fn note_input(what: &'static str, path: &Path) {
    INPUTS.with_borrow_mut(|inputs| {
        if let Some(inputs) = inputs
            && inputs.iter().all(|(_, known)| known != path)
        {
            inputs.push((what, path.to_owned()));
        }
    });
}

/// The inputs that have been noted so far.
pub(super) fn inputs_so_far() -> Vec<Input> {
    INPUTS.with_borrow(Clone::clone).unwrap_or_default()
}
