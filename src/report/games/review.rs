//! A review: the worst moves, and the chances through the game.

use serde::Serialize;

use super::commentary::{ACCURACY, lines, percent};
use super::narrator::Narrator;
use super::record::{heading, status};
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Document, Section, Table};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::traits::{Report, ToDocument};
use crate::report::words::{counted, joined, listed, or_blank, seats, with_commas};
use crate::review::{MoveReview, Review};

/// The most mistakes that are told.
const MAX_MISTAKES: usize = 5;
/// The most moves that a table lists. Of more it lists the last, and people's.
const MAX_MOVES: usize = 100;
/// The most sides that have a column.
const MAX_SIDES: usize = 8;

impl ToDocument for Review {
    fn to_document(&self, _: Screen) -> Document {
        let opening = [heading(&self.record) + ".", status(&self.record), method(self)];
        let mut sections = vec![Section::new("").with(opening)];
        if !self.moves.is_empty() {
            sections.push(Section::new("Accuracy").with(accuracy(self)));
            sections.push(Section::new("The worst moves").with(mistakes(self)));
            sections.push(Section::new("Move by move").with([moves(self)]));
        }
        Document { summary: None, sections }
    }
}

/// Who judged which moves, and what the figures mean.
fn method(review: &Review) -> String {
    let (reviewed, all) = (review.moves.len() as u64, review.record.moves().len() as u64);
    if reviewed == 0 {
        return "There is no move to review.".to_owned();
    }
    let part =
        if reviewed < all { format!("{} of ", with_commas(reviewed)) } else { String::new() };
    let varies = if review.reproducible { "" } else { ", which may give other figures next time" };
    let (agent, people) = (&review.agent, review.moves.iter().filter(|each| each.person).count());
    let judge = match people {
        _ if people == review.moves.len() => &review.person_agent,
        1.. if review.person_agent != *agent => {
            &format!("{agent} (people's by {})", review.person_agent)
        }
        _ => agent,
    };
    let mut text = format!(
        "Review of {part}{} by {judge} with seed {}{varies}. A chance is the share of the win that a \
         side expects, judged by what the mover saw. It is that agent's estimate unless it is \
         marked as proven.",
        counted(all, "move"),
        review.seed
    );
    if review.moves.iter().any(|each| each.local) {
        text += " While too many seats are in to search them all, it is the mover's chance among \
                 its nearest rivals.";
    }
    text
}

/// The seats' accuracies, people's first, if any seat has one.
fn accuracy(review: &Review) -> Option<String> {
    let (people, seats) = (review.record.people(), seats(review.record.position()));
    let mut all: Vec<_> =
        seats.zip(&review.accuracy).filter_map(|(seat, it)| Some((seat, (*it)?))).collect();
    all.sort_by_key(|(seat, _)| !people.contains(seat));
    let rest = if all.len() > MAX_SIDES { "; JSON has the rest" } else { "" };
    let each =
        all.iter().take(MAX_SIDES).map(|&(seat, it)| format!("{} for seat {seat}", percent(it)));
    (!all.is_empty()).then(|| format!("The accuracy is {}{rest}. {ACCURACY}", listed(each)))
}

/// The number of mistakes, and the worst of them in words, people's first.
fn mistakes(review: &Review) -> Vec<String> {
    let (narrator, mut all) = (Narrator::new(review.record.deal()), review.mistakes());
    let mut doubtful: Vec<_> = review.moves.iter().filter(|each| each.doubtful).collect();
    let found = match all.len() {
        0 => "No mistake was found".to_owned(),
        1 => "1 move was a mistake".to_owned(),
        mistakes => format!("{} moves were mistakes", with_commas(mistakes as u64)),
    };
    let doubts = (!doubtful.is_empty()).then(|| {
        let count = counted(doubtful.len() as u64, "move");
        format!(
            " Between two sides it must also be proven, which leaves {count} only doubtful; a \
             larger budget of nodes may settle more."
        )
    });
    doubtful.sort_by(|a, b| b.severity.total_cmp(&a.severity));
    all.extend(doubtful);
    all.sort_by_key(|each| !each.person);
    let order = if all.iter().any(|each| each.person) { "; people's come first" } else { "" };
    let total = format!(
        "{found}{order}. A move is a mistake if it leaves the mover's chance well below that with \
         the best move: by 10 percentage points, or by a fifth (as from 20% to 16%) and at least 2 \
         points.{}",
        or_blank(doubts)
    );
    let tell = |each: &&MoveReview| {
        let start = review.record.after_moves(each.number - 1);
        let [played, best] = lines(&start, each).map(|line| narrator.line(&line));
        let verdict = narrator.verdict(each);
        [
            format!("Move {}. {verdict}", each.number),
            format!("What follows: {played}"),
            format!("Better: {best}"),
        ]
    };
    [total].into_iter().chain(all.iter().take(MAX_MISTAKES).flat_map(tell)).collect()
}

fn moves(review: &Review) -> Table {
    let first_shown = review.moves.len().saturating_sub(MAX_MOVES);
    let (earlier, last) = review.moves.split_at(first_shown);
    let mut shown: Vec<&MoveReview> = earlier.iter().filter(|each| each.person).collect();
    let people = if shown.is_empty() { "" } else { ", and people's" };
    shown.extend(last);
    let mut caption =
        "\"chance\" is the mover's chance after its move. If a \"better\" move gives at \
                       least 1 percentage point more, \"lost\" is the difference. The last columns \
                       have every side's chance after the move."
            .to_owned();
    if shown.len() < review.moves.len() {
        caption = format!("The last {MAX_MOVES}{people}; CSV and JSON have them all. {caption}");
    }
    let if_lost = |each: &MoveReview, text: String| or_blank((each.loss >= 0.01).then_some(text));
    let mut table = Table::of(caption, shown.iter().copied())
        .number("no.", |each| each.number)
        .number("seat", |each| each.seat)
        .text("move", |each| each.played)
        .number("chance", |each| percent(each.value))
        .text("better", |each| if_lost(each, each.best.to_string()))
        .number("lost", |each| if_lost(each, percent(each.loss)));
    let game = review.record.position();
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
        let words =
            [(each.mistake, "mistake"), (each.doubtful, "doubtful"), (each.proven, "proven")];
        joined(words.into_iter().filter_map(|(applies, word)| applies.then_some(word)), ", ")
    };
    table.text("", remark).build()
}

impl Report for Review {
    fn json(&self) -> String {
        #[derive(Serialize)]
        struct Json<'a> {
            format: u32,
            mistakes: Vec<usize>,
            #[serde(flatten)]
            review: &'a Review,
        }
        let mistakes = self.mistakes().iter().map(|each| each.number).collect();
        escape::json(&Json { format: 1, mistakes, review: self })
    }

    fn csv(&self) -> String {
        let with_chances = self.moves.iter().map(|each| each.chances_after.len());
        let sides = 0..with_chances.max().unwrap_or(0);
        let chances = joined(sides.clone().map(|side| format!(",chance_{}", side + 1)), "");
        let start = "number,round,seat,move,value,best,best_value,loss,mistake,proven,local";
        let header = format!("{start}{chances},severity,person,doubtful,line,best_line");
        CsvWriter::of(&header, &self.moves, |csv, each| {
            csv.fields(&[&each.number, &each.round, &each.seat, &each.played, &each.value])
                .fields(&[&each.best, &each.best_value, &each.loss, &each.mistake])
                .fields(&[&each.proven, &each.local]);
            for side in sides.clone() {
                csv.fields(&[&each.chances_after.get(side).copied()]);
            }
            csv.fields(&[&each.severity, &each.person, &each.doubtful])
                .row(&[&joined(&each.line, "; "), &joined(&each.best_line, "; ")]);
        })
    }
}
