//! Reviewing a game, a move a request, so that the screen can show its progress.

use std::cell::RefCell;

use digit_kings::Record;
use digit_kings::internal::{ReplayData, ReviewedMove};
use digit_kings::review::Reviewer;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// Reads a record. The answer has its replay, and the numbers of the moves to judge.
    Open { record: String },
    /// Judges a move of the record that this worker opened last.
    Judge { number: usize },
}

thread_local! {
    static OPENED: RefCell<Option<Record>> = const { RefCell::new(None) };
}

pub fn answer(request: Request) -> Result<Value> {
    match request {
        Request::Open { record } => {
            let record = Record::parse(&record)?;
            let (game, numbers) = (ReplayData::of(&record)?, Reviewer::new(&record).move_numbers());
            let answer = json!({ "game": game, "numbers": numbers, "warnings": [] });
            OPENED.set(Some(record));
            Ok(answer)
        }
        Request::Judge { number } => OPENED.with_borrow(|record| {
            let record = record.as_ref().ok_or("no record is open")?;
            let review = Reviewer::new(record).review_move(number)?;
            Ok(json!(ReviewedMove::of(record.deal(), &review)))
        }),
    }
}
