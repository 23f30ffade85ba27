//! A review: the worst moves, and the chances through the game.

use serde::Serialize;

use super::narrator::Narrator;
use super::record::{Position, heading};
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Block, Document, Section, Table};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::traits::{Report, ToDocument};
use crate::report::words::{counted, joined, or_blank, with_commas};
use crate::review::{MoveReview, Review};

/// The most mistakes that are told.
const MAX_MISTAKES: usize = 5;
/// The most moves that a table lists. Of more it lists the last, and people's.
const MAX_MOVES: usize = 100;
/// The most sides that have a column.
const MAX_SIDES: usize = 8;

impl ToDocument for Review {
    fn to_document(&self, _: Screen) -> Document {
        let opening = [heading(self.record()), Position::new(self.record()).status().into()];
        let mut sections = vec![Section::new("").with(opening).with([method(self)])];
        if !self.moves.is_empty() {
            sections.push(Section::new("The worst moves").with(mistakes(self)));
            sections.push(Section::new("Move by move").with([moves(self)]));
        }
        Document { summary: None, sections }
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}", 100.0 * share)
}

/// Who judged which moves, and what the figures mean.
fn method(review: &Review) -> String {
    let (reviewed, all) = (review.moves.len() as u64, review.record().moves().len() as u64);
    if reviewed == 0 {
        return "There is no move to review.".to_owned();
    }
    let part =
        if reviewed < all { format!("{} of ", with_commas(reviewed)) } else { String::new() };
    let varies = if review.reproducible { "" } else { ", which may give other figures next time" };
    let has_own_budget =
        review.person_agent != review.agent && review.moves.iter().any(|each| each.person);
    let judge = match review.moves.iter().all(|each| each.person) {
        true => review.person_agent.clone(),
        false if has_own_budget => {
            format!("{} (people's by {})", review.agent, review.person_agent)
        }
        false => review.agent.clone(),
    };
    let mut text = format!(
        "Review of {part}{} by {judge} with seed {}{varies}. A chance is the share of the win that a \
         side expects, in percent, judged by what the mover saw. It is that agent's estimate \
         unless it is marked as proven.",
        counted(all, "move"),
        review.seed
    );
    if review.moves.iter().any(|each| each.local) {
        text += " While too many seats are in to search them all, it is the mover's chance among \
                 its nearest rivals.";
    }
    text
}

/// The number of mistakes, and the worst of them in words, people's first.
fn mistakes(review: &Review) -> Vec<Block> {
    let (record, mut all) = (review.record(), review.mistakes());
    all.sort_by_key(|each| !each.person);
    let tell = |each: &&MoveReview| {
        let (narrator, game) = (Narrator::new(record.deal()), record.after_moves(each.number - 1));
        let among = if each.local { " among its nearest rivals" } else { "" };
        format!(
            "Move {}: {} That left a chance of {}%{among}. Better was {}, with {}% (effect: {}).",
            each.number,
            or_blank(narrator.play(&mut game.clone(), each.played).ok()),
            percent(each.value),
            each.best,
            percent(each.best_value),
            narrator.preview(&game.view(&[]), each.best),
        )
    };
    let count = match all.len() {
        0 => "No move".to_owned(),
        mistakes => counted(mistakes as u64, "move"),
    };
    let order = if all.iter().any(|each| each.person) { " People's come first." } else { "" };
    let total = format!(
        "{count} lost a fifth of the mover's chance, or 10 percentage points. A loss of under 2 \
         points never counts.{order}"
    );
    [total].into_iter().chain(all.iter().take(MAX_MISTAKES).map(tell)).map(Block::from).collect()
}

fn moves(review: &Review) -> Table {
    let first_shown = review.moves.len().saturating_sub(MAX_MOVES);
    let (earlier, last) = review.moves.split_at(first_shown);
    let mut shown: Vec<&MoveReview> = earlier.iter().filter(|each| each.person).collect();
    let people = if shown.is_empty() { "" } else { ", and people's" };
    shown.extend(last);
    let mut caption = "A better move is named if it gains at least 1 percentage point.".to_owned();
    if shown.len() < review.moves.len() {
        caption = format!("The last {MAX_MOVES}{people}; CSV and JSON have them all. {caption}");
    }
    let if_lost = |each: &MoveReview, text: String| or_blank((each.loss >= 0.01).then_some(text));
    let mut table =
        Table::of(caption + " Each side's chance is that after the move.", shown.iter().copied())
            .number("no.", |each| each.number)
            .number("seat", |each| each.seat)
            .text("move", |each| each.played)
            .number("chance", |each| percent(each.value))
            .text("better", |each| if_lost(each, each.best.to_string()))
            .number("lost", |each| if_lost(each, percent(each.loss)));
    let game = review.record().position();
    let has_chance = |&side: &usize| {
        shown.iter().any(|each| each.chances_after.get(side).is_some_and(|&chance| chance > 0.0))
    };
    let sides = (0..game.sides()).filter(|side| game.sides() <= MAX_SIDES || has_chance(side));
    for side in sides.take(MAX_SIDES) {
        let name = match game.sides() < game.seats() {
            true => ["black", "red"][side % 2].to_owned(),
            false => format!("seat {}", side + 1),
        };
        let chance =
            |each: &MoveReview| or_blank(each.chances_after.get(side).copied().map(percent));
        table = table.number(&name, chance);
    }
    let remark = |each: &MoveReview| {
        let words = [each.mistake.then_some("mistake"), each.proven.then_some("proven")];
        joined(words.into_iter().flatten(), ", ")
    };
    table.text("", remark).build()
}

impl Report for Review {
    fn json(&self) -> String {
        #[derive(Serialize)]
        struct Json<'a> {
            format: u32,
            agent: &'a str,
            person_agent: &'a str,
            reproducible: bool,
            seed: u64,
            mistakes: Vec<usize>,
            moves: &'a [MoveReview],
        }
        escape::json(&Json {
            format: 1,
            agent: &self.agent,
            person_agent: &self.person_agent,
            reproducible: self.reproducible,
            seed: self.seed,
            mistakes: self.mistakes().iter().map(|each| each.number).collect(),
            moves: &self.moves,
        })
    }

    fn csv(&self) -> String {
        let with_chances = self.moves.iter().map(|each| each.chances_after.len());
        let sides = 0..with_chances.max().unwrap_or(0);
        let chances = joined(sides.clone().map(|side| format!(",chance_{}", side + 1)), "");
        let mut csv = CsvWriter::new(&format!(
            "number,round,seat,move,value,best,best_value,loss,mistake,proven,local{chances},severity,person"
        ));
        for each in &self.moves {
            csv.fields(&[&each.number, &each.round, &each.seat, &each.played, &each.value])
                .fields(&[&each.best, &each.best_value, &each.loss, &each.mistake])
                .fields(&[&each.proven, &each.local]);
            for side in sides.clone() {
                csv.fields(&[&each.chances_after.get(side).copied()]);
            }
            csv.row(&[&each.severity, &each.person]);
        }
        csv.finish()
    }
}
