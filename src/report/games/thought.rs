//! An agent's move, and the moves that it considered.

use serde_json::json;

use crate::agents::{Analysis, Candidate, Spec};
use crate::game::{Move, Seat};
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Block, Document, Table};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::traits::{Report, ToDocument};
use crate::report::words::with_commas;

/// An agent's analysis. The table's last line is the move, and CSV has a row for each candidate.
#[derive(Clone, Copy, Debug)]
pub struct Thought<'a> {
    agent: &'a Spec,
    seat: Seat,
    analysis: &'a Analysis,
    played: Option<Move>,
}

impl<'a> Thought<'a> {
    /// What `agent` found for `seat`.
    pub fn new(agent: &'a Spec, seat: Seat, analysis: &'a Analysis) -> Self {
        Self { agent, seat, analysis, played: None }
    }

    /// Marks the move that the game went on with, if it did.
    #[must_use]
    pub fn played(self, played: Option<Move>) -> Self {
        Self { played, ..self }
    }
}

impl ToDocument for Thought<'_> {
    fn to_document(&self, _: Screen) -> Document {
        let mut title = format!("{} for seat {}", self.agent, self.seat);
        if !self.agent.is_reproducible() {
            title += " (the same seed may give another move)";
        }
        let decimal = |value: Option<f64>| value.map_or("-".into(), |value| format!("{value:.3}"));
        let mut caption =
            format!("{title}. A value is the share that its side expects, from 0 to 1.");
        caption.extend(self.analysis.note().map(|note| format!(" Note: {note}.")));
        let candidates: Block = match self.analysis.candidates() {
            [] => format!("{title}, which lists no candidates:").into(),
            candidates => Table::of(caption, candidates)
                .text("candidate", |row| row.action)
                .number("visits", |row| with_commas(row.visits))
                .number("value", |row| decimal(row.value))
                .number("prior", |row| decimal(row.prior))
                .text("", |row| if row.proven { "proven" } else { "" })
                .text(
                    "",
                    |row| if Some(row.action) == self.played { "the game's move" } else { "" },
                )
                .build()
                .into(),
        };
        Document::of([candidates, self.analysis.chosen().to_string().into()])
    }
}

impl Report for Thought<'_> {
    fn json(&self) -> String {
        let mut document = json!({
            "format": 1,
            "agent": self.agent.spec(),
            "reproducible": self.agent.is_reproducible(),
            "seat": self.seat,
            "simulations": self.analysis.simulations(),
            "candidates": self.analysis.candidates(),
            "move": self.analysis.chosen(),
        });
        if let Some(played) = self.played {
            document["played"] = json!(played);
        }
        if let Some(note) = self.analysis.note() {
            document["note"] = note.into();
        }
        escape::json(&document)
    }

    fn csv(&self) -> String {
        let (mut csv, chosen) =
            (CsvWriter::new("move,chosen,visits,value,prior,proven"), self.analysis.chosen());
        for Candidate { action, visits, value, prior, proven } in self.analysis.candidates() {
            csv.row(&[action, &(*action == chosen), visits, value, prior, proven]);
        }
        if self.analysis.candidates().is_empty() {
            csv.row(&[&chosen, &true, &"", &"", &"", &""]);
        }
        csv.finish()
    }
}
