//! The command line that reproduces a result.

use std::fmt::Display;

use super::run_status::RunStatus;
use crate::agents::Spec;
use crate::report::escape::shell_word;
use crate::report::words::joined;
use crate::rules::{Rules, SETTINGS, Scope};
use crate::stats::rounded;

/// The names of a layout and of a study that were made in a program, and are in no file.
const UNNAMED: [&str; 2] = ["layout", "study"];

/// The flags of a command.
#[derive(Default, PartialEq)]
pub(super) struct Flags {
    /// They are quoted for a shell.
    words: Vec<String>,
    /// Whether the run had an input that no flag can name.
    is_incomplete: bool,
}

impl Flags {
    pub(super) fn add(&mut self, flag: &str, value: impl Display) -> &mut Self {
        let value = value.to_string();
        let separator = if value.starts_with('-') { '=' } else { ' ' };
        self.words.push(format!("--{flag}{separator}{}", shell_word(&value)));
        self
    }

    /// Repeats a flag for each value.
    pub(super) fn add_each(
        &mut self,
        flag: &str,
        all: impl IntoIterator<Item: Display>,
    ) -> &mut Self {
        all.into_iter().fold(self, |flags, value| flags.add(flag, value))
    }

    /// A flag without a value.
    pub(super) fn switch(&mut self, flag: &str, is_on: bool) -> &mut Self {
        self.words.extend(is_on.then(|| format!("--{flag}")));
        self
    }

    /// The program cannot run an agent that was written in Rust or Python.
    pub(super) fn agents(&mut self, agents: impl IntoIterator<Item: AsRef<str>>) -> &mut Self {
        for agent in agents {
            // Specs are read in any case, but a class called `Greedy` is not the built-in `greedy`.
            let agent = agent.as_ref();
            self.is_incomplete |=
                !agent.parse::<Spec>().is_ok_and(|it| agent.ends_with(&it.spec()));
            self.add("agent", agent);
        }
        self
    }

    /// The flags that turn a layout's own rules into `rules`.
    pub(super) fn rules(&mut self, from_record: bool, rules: &Rules) -> &mut Self {
        let changes = rules.changes();
        for (setting, row) in rules.settings().into_iter().zip(SETTINGS) {
            // A record's own rules are not in the result, so even a default may have been a change.
            if changes.contains(&setting) || from_record && row.scope == Scope::Play {
                let (key, value) = setting;
                // A result does not say which file or function gave its strengths.
                self.is_incomplete |= key == "strength" && ["table", "function"].contains(&&*value);
                self.add("set", format_args!("{key}={value}"));
            }
        }
        self
    }

    /// The program refuses a bare number from 0.5 up as ambiguous, so that is given in percent.
    pub(super) fn tolerance(&mut self, tolerance: f64) -> &mut Self {
        match tolerance < 0.5 {
            true => self.add("tolerance", tolerance),
            false => self.add("tolerance", format_args!("{}%", rounded(tolerance * 100.0))),
        }
    }

    /// The flags that `fairness` and `arena` share.
    pub(super) fn run(&mut self, seed: u64, tolerance: f64, status: RunStatus) {
        self.add("seed", seed).tolerance(tolerance);
        self.switch("until-decided", status.until_decided).add_each("shard", status.shard);
    }

    /// `kings SUBCOMMAND INPUTS FLAGS`, unless that could not reproduce the result.
    pub(super) fn command(&self, subcommand: &str, inputs: &[&str]) -> Option<String> {
        let can_run = !self.is_incomplete && !inputs.iter().any(|name| UNNAMED.contains(name));
        // A name must not be taken for a flag.
        let argument = |name: &&str| {
            shell_word(&format!("{}{name}", if name.starts_with('-') { "./" } else { "" }))
        };
        let words = joined(inputs.iter().map(argument).chain(self.words.iter().cloned()), " ");
        can_run.then(|| format!("kings {subcommand} {words}"))
    }
}
