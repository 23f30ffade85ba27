//! Reviewing a game, a step a request, so that the screen can show its progress; and judging the
//! moves that a person tries.

use std::cell::RefCell;

use digit_kings::agents::Spec;
use digit_kings::report::Narrator;
use digit_kings::report::html::{replay_data, review_data};
use digit_kings::review::{Reviewer, Reviewing};
use digit_kings::{Match, Move, Record};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// Reads a record, and goes on from what was `saved` of its review. The answer has its replay,
    /// which calls agents by the names of `levels`, and the number of moves to judge.
    Open { record: String, saved: Option<String>, levels: Vec<Level> },
    /// Takes one step in the review that this worker opened last. The answer is `false` if
    /// nothing was left to do.
    Step {},
    /// The `review` so far, and the text to be `saved`.
    Report {},
    /// The record up to a position, with a person in every seat.
    Branch { record: String, played: usize },
    /// The verdict on a record's last move, which is not compared with a `refuted` one.
    Judge { record: String, refuted: Option<Move> },
}

#[derive(Deserialize)]
pub struct Level {
    name: String,
    spec: String,
}

thread_local! {
    static OPENED: RefCell<Option<(Record, Reviewing)>> = const { RefCell::new(None) };
}

pub fn answer(request: Request) -> Result<Value> {
    OPENED.with_borrow_mut(|opened| match (request, &mut *opened) {
        (Request::Open { record, saved, levels }, _) => {
            let mut record = Record::parse(&record)?;
            let mut reviewing = Reviewer::new(&record).start()?;
            // What another version of the app has saved may be refused. The review then starts anew.
            let _ = saved.map(|saved| reviewing.restore(&saved));
            record.notes_mut().agents.iter_mut().for_each(|agent| name(agent, &levels));
            let (game, total) = (replay_data(&record, &narrator(&record))?, reviewing.total());
            *opened = Some((record, reviewing));
            Ok(json!({ "game": game, "total": total }))
        }
        (Request::Step {}, Some((_, reviewing))) => Ok(json!(reviewing.step()?)),
        (Request::Report {}, Some((record, reviewing))) => {
            let review = review_data(&reviewing.review(), &narrator(record));
            Ok(json!({ "review": review, "saved": reviewing.save() }))
        }
        (Request::Step {} | Request::Report {}, None) => Err("no record is open".into()),
        (Request::Branch { record, played }, _) => {
            let mut game = Match::from(Record::parse(&record)?);
            if !game.position().is_over() && !game.view().unseen().is_empty() {
                return Err(
                    "trying moves would show face-down cards, so finish the game first".into()
                );
            }
            game.truncate(played);
            game.notes_mut().agents = vec!["human".to_owned()];
            Ok(json!(game.to_record().to_json_line()))
        }
        (Request::Judge { record, refuted }, _) => {
            let record = Record::parse(&record)?;
            judge(&record, refuted.into_iter().fold(Reviewer::new(&record), Reviewer::except))
        }
    })
}

/// The verdict on a record's last move.
pub fn judge(record: &Record, reviewer: Reviewer<'_>) -> Result<Value> {
    let review = reviewer.first_move(record.moves().len()).run()?;
    Ok(review_data(&review, &narrator(record))["moves"][0].take())
}

/// It speaks as Play does.
fn narrator(record: &Record) -> Narrator<'_> {
    let narrator = Narrator::new(record.deal()).in_percent();
    match record.people()[..] {
        [you] => narrator.name(you, "you"),
        _ => narrator,
    }
}

/// Replaces an agent's spec by the name of its level, if it has one.
fn name(agent: &mut String, levels: &[Level]) {
    let full = |spec: &str| spec.parse::<Spec>().ok().map(|spec| spec.spec());
    let own = full(agent);
    if let Some(level) = levels.iter().find(|level| own.is_some() && full(&level.spec) == own) {
        agent.clone_from(&level.name);
    }
}
