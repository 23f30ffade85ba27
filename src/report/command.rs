//! The command line that gives a result again.

use std::fmt::{self, Display};

use super::findings::Extent;
use super::safe::shell_word;
use crate::rules::Rules;

/// The settings that a record keeps, as opposed to those that only shape a deal.
const OF_PLAY: usize = 13;

/// Flags, quoted for a shell.
#[derive(Default, PartialEq)]
pub(super) struct Flags(Vec<String>);

impl Flags {
    pub(super) fn add(&mut self, flag: &str, value: impl Display) -> &mut Self {
        let value = value.to_string();
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        self.0.push(format!("--{flag}{joint}{}", shell_word(&value)));
        self
    }

    /// The flags that turn a layout's own rules into `rules`.
    pub(super) fn rules(&mut self, from_record: bool, rules: &Rules) -> &mut Self {
        let changes = rules.changes();
        // A record's own rules are not in the result, so even a default may have been a change.
        let spelled = if from_record { OF_PLAY } else { 0 };
        for (place, setting) in rules.settings().into_iter().enumerate() {
            match (setting.0, setting.1.as_str()) {
                ("strength", "table" | "function") if spelled > 0 => {}
                ("strength", "table" | "function") => {
                    _ = self.add("set", "strength=table:strength.csv")
                }
                (key, value) if place < spelled || changes.contains(&setting) => {
                    self.add("set", format_args!("{key}={value}"));
                }
                _ => {}
            }
        }
        self
    }

    /// The flags that every run has.
    pub(super) fn run(&mut self, games: u64, seed: u64, tolerance: f64, extent: Extent) {
        self.add("games", games).add("seed", seed).add("tolerance", tolerance);
        self.0.extend(extent.until_decided.then(|| "--until-decided".to_owned()));
        if let Some(shard) = extent.shard {
            self.add("shard", shard);
        }
    }
}

impl Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(" "))
    }
}

/// A layout's name as an argument that cannot be taken for a flag.
pub(super) fn layout_word(name: &str) -> String {
    shell_word(&format!("{}{name}", if name.starts_with('-') { "./" } else { "" }))
}

/// The settings that are not the defaults, for a field of CSV.
pub(super) fn changes(rules: &Rules) -> String {
    let changes: Vec<_> =
        rules.changes().iter().map(|(key, value)| format!("{key}={value}")).collect();
    if changes.is_empty() { "default".to_owned() } else { changes.join(" ") }
}
