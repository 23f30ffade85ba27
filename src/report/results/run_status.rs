//! What every kind of result says about its run: whether it is complete, and what went wrong.

use super::withheld;
use crate::experiment::{Forfeits, Shard, Withheld};
use crate::report::words::{counted, listed};

#[derive(Clone, Copy)]
pub(super) struct RunStatus {
    pub partial: bool,
    pub shard: Option<Shard>,
    pub until_decided: bool,
}

impl RunStatus {
    /// The warnings that a result is not the whole run, and on its `parts` that have no verdict.
    pub(super) fn warnings(self, parts: Vec<(String, Option<Withheld>)>) -> Vec<String> {
        let partial = self.partial.then(|| "PARTIAL RESULT: the run was stopped early.".to_owned());
        let shard = self.shard.map(|shard| format!("SHARD {shard}: one part of a run."));
        partial.into_iter().chain(shard).chain(withheld::warnings(&parts)).collect()
    }

    /// The sentences among `own`, one on stopping early, and the notes of the run itself.
    pub(super) fn notes(self, own: &[Option<String>], run: &[String]) -> Vec<String> {
        let stopping = "The run was free to stop once the answer was known, and its intervals are \
                        wider to allow for that.";
        let own = own.iter().flatten().cloned().chain(self.until_decided.then(|| stopping.into()));
        own.chain(run.iter().map(|note| format!("Note: {note}."))).collect()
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

/// The note on the forfeits among the games of one agent in every seat.
pub(super) fn forfeit_note(forfeits: &Forfeits) -> Option<String> {
    forfeited(forfeits).map(|games| format!("Forfeits ended {games}, which affects the shares."))
}
