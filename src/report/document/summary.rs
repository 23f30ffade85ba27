//! The sentences that open and close the report on an experiment.

use std::fmt;

use crate::stats::Verdict;

/// The verdict on one layout, agent or game. It prints as `subject: text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The name of what is judged.
    pub subject: String,
    /// Whether it is fair as played. An agent has no verdict, nor has a result whose verdict
    /// is [withheld](crate::experiment::Withheld).
    pub verdict: Option<Verdict>,
    /// Whole sentences.
    pub text: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.subject, self.text)
    }
}

/// What a result says outside its sections.
#[derive(Debug, Default)]
pub struct Summary {
    /// The name of the report, such as `Fairness of 8x8`.
    pub(crate) title: String,
    /// That the run was stopped early, or is only a shard.
    pub(crate) incomplete: Vec<String>,
    /// What carries no verdict, and why.
    pub(crate) withheld: Vec<String>,
    /// The answer in one line, without a full stop.
    pub(crate) headline: String,
    /// The answer in a few paragraphs.
    pub(crate) answers: Vec<String>,
    /// Every verdict, for programs. People read them in `answers` or in the sections.
    pub(crate) findings: Vec<Finding>,
    /// What was run.
    pub(crate) description: String,
    /// A sentence or two for each term that the report uses.
    pub(crate) definitions: Vec<String>,
    /// What else a reader should know about the figures.
    pub(crate) notes: Vec<String>,
    /// What the verdicts hold for.
    pub(crate) scope: Option<String>,
    /// Shell commands that reproduce the result, quoted already.
    pub(crate) commands: Vec<String>,
}

impl Summary {
    /// What every format prints before anything else.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = &String> {
        self.incomplete.iter().chain(&self.withheld)
    }

    pub(crate) fn caveats(&self) -> impl Iterator<Item = &String> {
        self.definitions.iter().chain(&self.notes).chain(&self.scope)
    }
}
