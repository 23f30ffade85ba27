//! The requests of the Design screen.
//!
//! To measure a design, several workers `start` it. All but one `play` shards of its games. The
//! last `add`s them up in order, and can `report` at any moment. The remedies take a chain of such
//! runs, each begun by `step`, and there every worker adds every shard.

mod files;
mod grid;
mod remedies;
mod report;
mod stored;

use std::cell::RefCell;

use digit_kings::Greedy;
use digit_kings::experiment::{FairnessRun, LiveRun};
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
    /// A report on as many games of `greedy` as take a moment.
    Glance { design: Design },
    /// Begins a design's run in this worker. The answer is its number of games.
    Start { design: Design },
    /// Begins the next run that the remedies need, after the one that this worker has counted.
    Step { design: Design },
    /// Plays some games. Their tallies are text, since JavaScript would round large integers.
    Play { from: u64, to: u64 },
    /// Counts the next tallies from `Play`.
    Add { tallies: String },
    /// The figures of the games counted so far. The design may have a new name by now.
    Report { design: Design },
    /// The same as the JSON of `kings fairness`.
    Results { design: Design },
}

/// The cells of all the games of a glance together.
const GLANCE_CELLS: usize = 1_000_000;

thread_local! {
    static RUN: RefCell<Option<LiveRun>> = const { RefCell::new(None) };
}

pub fn answer(request: Request) -> Result<Value> {
    Ok(match request {
        Request::ReadDesign { text } => json!(Design::parse(&text)?),
        Request::ReadLayout { text } => files::read_layout(&text)?,
        Request::ReadRules { text } => files::read_rules(&text)?,
        Request::Files { design } => files::write(&design)?,
        Request::Glance { design } => report::report(&design, glance(&design)?),
        Request::Start { design } => {
            let run = design.live_run()?;
            json!(RUN.with_borrow_mut(|own| own.insert(run).games()))
        }
        Request::Step { design } => RUN.with_borrow_mut(|run| remedies::step(&design, run))?,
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

fn glance(design: &Design) -> Result<FairnessRun> {
    let mut run = LiveRun::new(design.fairness()?.agent(Greedy))?;
    let empty = run.result()?.results.remove(0);
    let cells = empty.board(None)?.cells().len() * empty.by_placement.len().max(1);
    let games = ((GLANCE_CELLS / cells) as u64).clamp(1, run.games());
    run.add(run.play(0..games)?)?;
    Ok(run.result()?)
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
