//! What every kind of result says about its run: whether it is complete, and what went wrong.

use crate::experiment::{Forfeits, Shard};
use crate::report::words::{counted, listed};

#[derive(Clone, Copy)]
pub(super) struct RunStatus {
    pub partial: bool,
    pub shard: Option<Shard>,
    pub until_decided: bool,
    pub reproducible: bool,
}

impl RunStatus {
    /// The warnings that a result is not the whole run.
    pub(super) fn incomplete(self) -> Vec<String> {
        let partial = self.partial.then(|| "PARTIAL RESULT: the run was stopped early.".to_owned());
        let shard = self.shard.map(|shard| format!("SHARD {shard}: one part of a run."));
        partial.into_iter().chain(shard).collect()
    }

    pub(super) fn notes(self) -> impl Iterator<Item = String> {
        let stopping = "The run was free to stop once the answer was known, and its intervals are \
                        wider to allow for that.";
        let varying = "An agent depends on the clock or on another program, so the same seed may \
                       give other figures.";
        let notes = [
            (self.until_decided, stopping),
            (!self.reproducible, varying),
            (self.partial, "The result is partial."),
        ];
        notes.into_iter().filter(|note| note.0).map(|note| note.1.to_owned())
    }
}

/// `3 games (2 by timeout and 1 by crash)`, unless there are none.
pub(super) fn forfeited(forfeits: &Forfeits) -> Option<String> {
    let Forfeits { timeout, crash, illegal, .. } = *forfeits;
    let causes = [(timeout, "timeout"), (crash, "crash"), (illegal, "an illegal answer")];
    let causes =
        causes.iter().filter(|cause| cause.0 > 0).map(|(n, cause)| format!("{n} by {cause}"));
    let all = forfeits.total();
    (all > 0).then(|| format!("{} ({})", counted(all, "game"), listed(causes)))
}
