//! The simple remedies of `kings balance --simple`, on as few games as a browser can play.

use std::cell::RefCell;
use std::ops::ControlFlow;

use digit_kings::experiment::{LiveRun, Remedies, Remedy};
use digit_kings::report::{Finding, Findings};
use digit_kings::{Order, Rules};
use serde_json::{Value, json};

use super::stored::{Design, SEARCH_RATIO};
use crate::Result;

/// About so many remedies are judged on games.
const JUDGED: u64 = 6;

thread_local! {
    static PLAYED: RefCell<Vec<LiveRun>> = const { RefCell::new(Vec::new()) };
}

/// Keeps the finished `run` and puts the next in its place. Answers with its size, or with the result.
pub fn step(design: &Design, run: &mut Option<LiveRun>) -> Result<Value> {
    let (trials, confirm) = design.trials()?;
    let next = PLAYED.with_borrow_mut(|played| {
        played.extend(run.take());
        trials.simple_step(played)
    });
    Ok(match next? {
        ControlFlow::Continue(next) => {
            let (games, variants) = (next.games(), run.insert(next).result()?.results.len());
            json!({"games": games, "variants": variants, "expected": confirm * (SEARCH_RATIO + JUDGED)})
        }
        ControlFlow::Break(result) => report(&result, &design.rules()?.0),
    })
}

fn report(result: &Remedies, original: &Rules) -> Value {
    let describe = |(remedy, finding): (&Remedy, Finding)| {
        let mut changes = remedy.rules.changes();
        changes.retain(|change| !original.changes().contains(change));
        // Drawing the seats and playing a match happen outside the game, so no design has them.
        let edit = (remedy.order != Order::Fixed || !changes.is_empty())
            .then(|| json!({"order": remedy.order, "settings": Value::from_iter(changes)}));
        json!({"name": finding.subject, "verdict": remedy.verdict, "text": finding.text, "edit": edit})
    };
    json!({
        "advice": result.advice,
        "reason": result.reason(),
        "heading": result.heading(),
        "remedies": result.remedies.iter().zip(result.findings()).map(describe).collect::<Value>(),
        "command": result.commands().join("\n"),
    })
}
