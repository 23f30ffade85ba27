//! What `kings train` reports: the new network, and how it did against other networks.

use std::path::Path;

use serde_json::json;

use crate::agents::{Agent, Expert};
use crate::experiment::ArenaResult;
use crate::report::document::Document;
use crate::report::traits::ToDocument;
use crate::report::{CsvWriter, Percent, Report, Screen, Table, escape, words};
use crate::stats::{Interval, Standing};

/// A trained network, and its matches against other networks.
#[derive(Clone, Debug)]
pub struct Training {
    spec: String,
    file: String,
    games: u64,
    matches: Vec<ArenaResult>,
}

impl Training {
    /// In each of `matches` the trained agent is the first, and its rival the second.
    pub fn new(agent: &Expert, file: &Path, games: u64, matches: Vec<ArenaResult>) -> Self {
        Self { spec: agent.spec(), file: file.display().to_string(), games, matches }
    }
}

fn share(result: &ArenaResult) -> Interval {
    super::arena::share(&result.agents[0])
}

fn verdict(result: &ArenaResult) -> String {
    let pair = result.head_to_head.first();
    match (result.withheld, pair.map(|pair| pair.standing)) {
        (Some(withheld), _) => format!("none: {withheld}"),
        (_, Some(Standing::Ahead)) => "stronger".to_owned(),
        (_, Some(Standing::Behind)) => "weaker".to_owned(),
        (_, Some(Standing::Level)) => "level".to_owned(),
        _ => "inconclusive".to_owned(),
    }
}

impl ToDocument for Training {
    fn to_document(&self, _: Screen) -> Document {
        let (games, file) = (words::counted(self.games, "game"), &self.file);
        let written = format!(
            "Trained on {games} of self-play under reconstructed rules, and written to {file}. Play \
             it as expert:net={file}; results call it {}.",
            self.spec
        );
        if self.matches.is_empty() {
            return Document::of([written.into()]);
        }
        let percent = Percent::for_intervals(self.matches.iter().map(share));
        let table = Table::of("", &self.matches)
            .text("layout", |result| &result.layout)
            .text("against", |result| &result.agents[1].name)
            .number("games", |result| words::with_commas(result.games))
            .number("its share, %", |result| percent.with_bounds(share(result)))
            .number("par, %", |result| percent.value(result.agents[0].par))
            .text("verdict", verdict);
        let method = "It then played fresh deals against another network. \
                      Par is the share of an equal player. The bounds are 95%.";
        Document::of([written.into(), method.to_owned().into(), table.build().into()])
    }
}

impl Report for Training {
    fn json(&self) -> String {
        let Self { spec, file, games, matches } = self;
        escape::json(
            &json!({"format": 1, "spec": spec, "file": file, "games": games, "matches": matches}),
        )
    }

    fn csv(&self) -> String {
        let header = "spec,layout,games,share,low,high,par,verdict,against";
        CsvWriter::of(header, &self.matches, |csv, result| {
            csv.fields(&[&self.spec, &result.layout, &result.games]).interval(share(result));
            csv.row(&[&result.agents[0].par, &verdict(result), &result.agents[1].name]);
        })
    }
}
