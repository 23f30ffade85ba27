//! The requests of the Design screen.
//!
//! To measure a design, several workers `start` it. All but one `play` shards of its games. The
//! last `add`s them up in order, and can `report` at any moment.

mod files;
mod grid;
mod report;
mod stored;

use std::cell::RefCell;

use digit_kings::experiment::FairnessRun;
use digit_kings::experiment::LiveRun;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;
use stored::Design;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// The design in the JSON of a link.
    ReadDesign { text: String },
    /// What a design takes from a layout, a map, a record or a built-in's name.
    ReadLayout { text: String },
    /// The settings that a rules file changes.
    ReadRules { text: String },
    /// What a design exports, and what it hands to Play.
    Files { design: Design },
    /// Begins a design's run in this worker.
    Start { design: Design },
    /// Plays some games. Their tallies are text, since JavaScript would round large integers.
    Play { from: u64, to: u64 },
    /// Counts the next tallies from `Play`.
    Add { tallies: String },
    /// The figures of the games counted so far. The design may have a new name by now.
    Report { design: Design },
    /// The same as the JSON of `kings fairness`.
    Results { design: Design },
}

thread_local! {
    static RUN: RefCell<Option<LiveRun>> = const { RefCell::new(None) };
}

pub fn answer(request: Request) -> Result<Value> {
    Ok(match request {
        Request::ReadDesign { text } => json!(Design::parse(&text)?),
        Request::ReadLayout { text } => files::read_layout(&text)?,
        Request::ReadRules { text } => files::read_rules(&text)?,
        Request::Files { design } => files::write(&design)?,
        Request::Start { design } => json!(RUN.set(Some(LiveRun::new(design.fairness()?)?))),
        Request::Play { from, to } => {
            serde_json::to_string(&with_run(|run| run.play(from..to))?)?.into()
        }
        Request::Add { tallies } => {
            let tallies = serde_json::from_str(&tallies)?;
            json!(with_run(|run| run.add(tallies))?)
        }
        Request::Report { design } => report::report(&design, result_so_far(&design)?),
        Request::Results { design } => result_so_far(&design)?.to_json().into(),
    })
}

fn result_so_far(design: &Design) -> Result<FairnessRun> {
    let (mut run, layout) = (with_run(|run| run.result())?, design.layout()?);
    for result in run.results.iter_mut().chain(&mut run.marked) {
        let old_name = std::mem::replace(&mut result.layout, layout.name().to_owned());
        result
            .details
            .notes
            .iter_mut()
            .for_each(|note| *note = note.replace(&old_name, layout.name()));
    }
    Ok(run)
}

fn with_run<T>(work: impl FnOnce(&mut LiveRun) -> digit_kings::Result<T>) -> Result<T> {
    RUN.with_borrow_mut(|run| Ok(work(run.as_mut().ok_or("no run has been started")?)?))
}
