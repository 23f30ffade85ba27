//! An agent's move, and the moves that it weighed.

use serde_json::json;

use super::figures::grouped;
use super::sheet::Sheet;
use super::table::{Table, page, paragraph, titled};
use super::{Report, Screen, safe};
use crate::agents::{Analysis, Candidate, Spec};
use crate::game::Seat;

/// An agent's analysis. The table's last line is the move, and CSV has a row for each candidate.
#[derive(Clone, Copy, Debug)]
pub struct Thought<'a> {
    agent: &'a Spec,
    seat: Seat,
    analysis: &'a Analysis,
}

impl<'a> Thought<'a> {
    /// What `agent` found for `seat`.
    pub fn new(agent: &'a Spec, seat: Seat, analysis: &'a Analysis) -> Self {
        Self { agent, seat, analysis }
    }
}

impl Report for Thought<'_> {
    fn table(&self, _: Screen) -> String {
        let mut title = format!("{} for seat {}", self.agent, self.seat);
        if !self.agent.is_reproducible() {
            title += " (the same seed may give another move)";
        }
        let mut table = Table::new(["candidate", ">visits", ">value", ">prior", ""]);
        for candidate in self.analysis.candidates() {
            let Candidate { action, visits, value, prior, proven } = *candidate;
            let part = |part: Option<f64>| part.map_or("-".to_owned(), |part| format!("{part:.3}"));
            let remark = if proven { "proven" } else { "" };
            table.row([
                action.to_string(),
                grouped(visits),
                part(value),
                part(prior),
                remark.into(),
            ]);
        }
        let reasons = match self.analysis.candidates() {
            [] => paragraph(&format!("{title}, which lists no candidates:")),
            _ => titled(&format!("{title}. A value is what its side expects, from 0 to 1."), table),
        };
        page([reasons, self.analysis.chosen().to_string()])
    }

    fn json(&self) -> String {
        safe::json(&json!({
            "format": 1,
            "agent": self.agent.spec(),
            "reproducible": self.agent.is_reproducible(),
            "seat": self.seat,
            "simulations": self.analysis.simulations(),
            "candidates": self.analysis.candidates(),
            "move": self.analysis.chosen(),
        }))
    }

    fn csv(&self) -> String {
        let (mut sheet, chosen) =
            (Sheet::new("move,chosen,visits,value,prior,proven"), self.analysis.chosen());
        for Candidate { action, visits, value, prior, proven } in self.analysis.candidates() {
            sheet.row(&[action, &(*action == chosen), visits, value, prior, proven]);
        }
        if self.analysis.candidates().is_empty() {
            sheet.row(&[&chosen, &true, &"", &"", &"", &""]);
        }
        sheet.finish()
    }
}
