//! What `kings train` reports: the new network, and how it did against other networks.

use std::path::Path;

use serde_json::json;

use crate::agents::{Agent, Expert};
use crate::experiment::ArenaResult;
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Document, Table};
use crate::report::format::Screen;
use crate::report::percent::Percent;
use crate::report::traits::{Report, ToDocument};
use crate::report::{escape, words};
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
    let trained = &result.agents[0];
    Interval { value: trained.share, low: trained.low, high: trained.high }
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
        let (games, file) = (words::counted(self.games, "game"), escape::printable(&self.file));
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
            .text("layout", |result| result.layout.clone())
            .text("against", |result| result.agents[1].name.clone())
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
        let mut csv = CsvWriter::new("spec,layout,games,share,low,high,par,verdict,against");
        for result in &self.matches {
            let (Interval { value, low, high }, par) = (share(result), result.agents[0].par);
            let (layout, verdict) = (result.layout.as_str(), verdict(result));
            csv.row(&[
                &self.spec.as_str(),
                &layout,
                &result.games,
                &value,
                &low,
                &high,
                &par,
                &verdict.as_str(),
                &result.agents[1].name.as_str(),
            ]);
        }
        csv.finish()
    }
}
