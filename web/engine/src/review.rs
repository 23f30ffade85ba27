//! Reviewing a game, a step a request, so that the screen can show its progress.

use std::cell::RefCell;

use digit_kings::Record;
use digit_kings::report::html::{replay_data, review_data};
use digit_kings::review::{Reviewer, Reviewing};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// Reads a record. The answer has its replay, and the number of moves to judge.
    Open { record: String },
    /// Takes one step in the review that this worker opened last. The answer is `false` if
    /// nothing was left to do.
    Step {},
    /// The moves that are judged so far.
    Moves {},
}

thread_local! {
    static OPENED: RefCell<Option<Reviewing>> = const { RefCell::new(None) };
}

pub fn answer(request: Request) -> Result<Value> {
    OPENED.with_borrow_mut(|opened| match (request, &mut *opened) {
        (Request::Open { record }, _) => {
            let record = Record::parse(&record)?;
            let total = opened.insert(Reviewer::new(&record).start()?).total();
            let game = replay_data(&record)?;
            Ok(json!({ "game": game, "total": total }))
        }
        (Request::Step {}, Some(opened)) => Ok(json!(opened.step()?)),
        (Request::Moves {}, Some(opened)) => Ok(review_data(&opened.review())),
        (_, None) => Err("no record is open".into()),
    })
}
