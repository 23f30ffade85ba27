//! What the result of an experiment says, in plain words.

use std::fmt;

use super::figures::{counted, listed};
use super::table::{hanging, page, paragraph};
use super::{Report, Screen};
use crate::experiment::{Forfeits, Results, Shard};
use crate::stats::Verdict;

/// The sentences of a result, for a table or a page of your own. They claim only what the
/// intervals support. They are plain text with users' names in it, so a page must escape them.
pub trait Findings: Report {
    /// What was run. It also says if the result is partial, or only a shard.
    fn heading(&self) -> String;

    /// The verdicts: one for each layout, or for each agent of an arena.
    fn findings(&self) -> Vec<Finding>;

    /// How to read the figures, and how far they hold.
    fn caveats(&self) -> Vec<String>;

    /// The shell command that gives this result again: several if its layouts need different
    /// flags, and none for a game of one's own. A strength table is named `strength.csv`.
    fn commands(&self) -> Vec<String>;
}

/// The verdict on one layout, agent or game. It prints as `subject: text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The name of what is judged.
    pub subject: String,
    /// Whether it is fair as played. An agent has no such verdict.
    pub verdict: Option<Verdict>,
    /// Whole sentences.
    pub text: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.subject, self.text)
    }
}

/// A result's page. The verdicts follow the tables, since a terminal shows the end of its output.
pub(super) fn page_of(result: &impl Findings, tables: Vec<String>) -> String {
    let findings: Vec<String> = result.findings().iter().map(|f| hanging(&f.to_string())).collect();
    let end = [findings.join("\n"), paragraph(&result.caveats().join(" "))];
    page([paragraph(&result.heading())].into_iter().chain(tables).chain(end))
}

/// How far a run has come, and how it was stopped.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub partial: bool,
    pub shard: Option<Shard>,
    pub until_decided: bool,
    pub reproducible: bool,
}

impl Extent {
    /// The heading, with a mark in front if the result is not whole.
    pub(super) fn mark(self, heading: &str) -> String {
        let partial = if self.partial { "PARTIAL RESULT: the run was stopped early. " } else { "" };
        let shard = self.shard.map(|shard| format!("SHARD {shard}: one part of a run. "));
        format!("{partial}{}{heading}", shard.unwrap_or_default())
    }

    /// `2,000 games`, or as a cap `up to 2,000 games`.
    pub(super) fn games(self, asked: u64) -> String {
        let is_cap = self.partial || self.shard.is_some() || self.until_decided;
        format!("{}{}", if is_cap { "up to " } else { "" }, counted(asked, "game"))
    }

    pub(super) fn caveats(self) -> impl Iterator<Item = String> {
        let caveats = [
            (
                self.until_decided,
                "The run was free to stop once the answer was known, and its intervals are wider to allow for that.",
            ),
            (
                !self.reproducible,
                "An agent depends on the clock or on another program, so the same seed may give other figures.",
            ),
            (self.partial, "The result is partial."),
        ];
        caveats.into_iter().filter(|caveat| caveat.0).map(|caveat| caveat.1.to_owned())
    }
}

/// `3 games (2 by timeout and 1 by crash)`, unless there are none.
pub(super) fn forfeited(forfeits: &Forfeits) -> Option<String> {
    let Forfeits { timeout, crash, illegal } = *forfeits;
    let causes = [(timeout, "timeout"), (crash, "crash"), (illegal, "an illegal answer")];
    let causes =
        causes.iter().filter(|cause| cause.0 > 0).map(|(n, cause)| format!("{n} by {cause}"));
    let all = forfeits.total();
    (all > 0).then(|| format!("{} ({})", counted(all, "game"), listed(causes)))
}

/// Passes methods on to the result that is inside.
macro_rules! of_any_kind {
    ($($name:ident($($argument:ident: $type:ty)?) -> $answer:ty;)*) => {$(
        fn $name(&self $(, $argument: $type)?) -> $answer {
            match self {
                Self::Fairness(result) => result.$name($($argument)?),
                Self::Arena(result) => result.$name($($argument)?),
                Self::OwnGame(result) => result.$name($($argument)?),
                Self::Study(result) => result.$name($($argument)?),
                Self::Balance(result) => result.$name($($argument)?),
            }
        }
    )*};
}

impl Report for Results {
    of_any_kind! {
        table(screen: Screen) -> String;
        json() -> String;
        csv() -> String;
    }
}

impl Findings for Results {
    of_any_kind! {
        heading() -> String;
        findings() -> Vec<Finding>;
        caveats() -> Vec<String>;
        commands() -> Vec<String>;
    }
}
