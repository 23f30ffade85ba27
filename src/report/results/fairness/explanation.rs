//! What `--explain` adds to the report on a result: sentences, tables and two figures.

use std::collections::BTreeMap;

use super::order_phrase;
use crate::experiment::{BoardResult, Explanation, FairnessResult, Frequency, GapPart, Role};
use crate::game::Seat;
use crate::grid::Cell;
use crate::report::document::{Block, Figure, Section, Table};
use crate::report::svg::diagram::usual_takers;
use crate::report::svg::plot::{self, Entry, percent};
use crate::report::words::{capitalised, listed, numbered, or_blank};

/// The most seats whose tables are shown as text, and the most in a matrix.
const MAX_SHOWN: usize = 8;
const MAX_IN_MATRIX: usize = 64;

struct Explained<'a> {
    result: &'a FairnessResult,
    explanation: &'a Explanation,
    /// The placement that is explained, or else the whole result.
    board: &'a BoardResult,
    /// The order, and the placement if there are several.
    when: String,
}

pub(super) fn blocks(result: &FairnessResult) -> Vec<Block> {
    let Some(explanation) = &result.explanation else { return Vec::new() };
    let placement = result.by_placement.iter().find(|it| it.placement == explanation.placement);
    let on = explanation.placement.map(|at| format!(", on placement {at} (the largest gap)"));
    let (board, when) = (placement.unwrap_or(result), order_phrase(result) + &or_blank(on));
    let it = Explained { result, explanation, board, when };
    let is_detail = explanation.seats.len() > MAX_SHOWN;
    Section::default()
        .with([format!("{} {}", it.gap_sentences(), it.endings_sentence())])
        .with([it.takers_figure()])
        .with((explanation.seats.len() <= MAX_IN_MATRIX).then(|| it.conquests_figure()))
        .with([it.seat_table().detail(is_detail), it.conquest_table().detail(is_detail)])
        .blocks
}

impl Explained<'_> {
    fn gap_sentences(&self) -> String {
        let (BoardResult { sides, gap, withheld, .. }, when) =
            (self.board, capitalised(&self.when));
        if let Some(reason) = withheld {
            return format!("{when}, the gap is not accounted for, since {reason}.");
        }
        let sides = self.explanation.best_and_worst.map(|side| sides.get(side));
        let ([Some(best), Some(worst)], true) = (sides, gap.low > 0.0) else {
            return format!("{when}, no side is surely ahead, so there is no gap to account for.");
        };
        let names = [best, worst].map(|side| numbered("seat", &side.seats));
        let [best, worst] = [(0, best), (1, worst)]
            .map(|(at, side)| format!("{} ({})", names[at], percent(side.share)));
        let size = format!("{:.1} percentage points", gap.value * 100.0);
        let mut text = format!("{when}, the gap of {size} lies between {best} and {worst}.");
        let parts = &self.explanation.gap_parts;
        let main = parts.iter().take(3).take_while(|part| part.gap > gap.value / 20.0);
        for part in main.clone() {
            let (fact, size) = (fact(part, &names), part.gap * 100.0);
            text += &format!(" {fact}; that accounts for {size:.1} of the gap.");
        }
        let rest = gap.value - main.map(|part| part.gap).sum::<f64>();
        format!("{text} All other differences come to {:.1}.", (rest * 1000.0).round() / 10.0 + 0.0)
    }

    fn endings_sentence(&self) -> String {
        let endings = &self.explanation.endings;
        let kinds = [
            ("with one side left", endings.conquest),
            ("with every seat passing", endings.passes),
            ("at the round limit", endings.round_limit),
            ("by a forfeit", endings.forfeit),
        ];
        let phrase = |(how, Frequency { rate, mean_round })| {
            Some(format!("{} end {how} (on average in round {:.1})", percent(rate), mean_round?))
        };
        format!("Of all games, {}.", listed(kinds.into_iter().filter_map(phrase)))
    }

    fn seat_table(&self) -> Table {
        let (takers, layout) = (self.takers(), &self.result.layout);
        let usual = |seat| takers.values().filter(|(taker, _)| *taker == seat).count();
        let caption = format!("{layout}: what happens to each seat, {}", self.when);
        Table::of(caption, &self.explanation.seats)
            .text("seat", |seat| seat.seat)
            .number("meets a rival", |seat| percent(seat.meets_rival.rate))
            .number("in round", |seat| round(seat.meets_rival))
            .number("annexes", |it| format!("{:.1}", it.annexes.values().fold(0.0, |n, r| n + r)))
            .number("usual cells", |seat| usual(seat.seat))
            .number("conquests", |it| {
                format!("{:.2}", it.conquers.values().fold(0.0, |n, f| n + f.rate))
            })
            .number("conquered", |seat| percent(seat.conquered.rate))
            .number("in round", |seat| round(seat.conquered))
            .build()
    }

    fn conquest_table(&self) -> Table {
        let caption = format!("{}: who conquers whom, {}", self.result.layout, self.when);
        Table::of(caption, self.conquests())
            .text("seat", |(seat, ..)| seat)
            .text("conquers", |(_, loser, _)| loser)
            .number("games", |(.., frequency)| percent(frequency.rate))
            .number("in round", |(.., frequency)| round(frequency))
            .build()
    }

    fn takers_figure(&self) -> Figure {
        let (board, capitals) = (self.result.board(Some(self.board)), self.board.capitals.clone());
        let (name, takers) = (self.figure_name("takers"), self.takers());
        let draw =
            move || Ok(usual_takers("Who usually takes each cell", &board?, &capitals, &takers));
        Figure::new(name, format!("{}.", capitalised(&self.when)), draw).tall(true)
    }

    fn conquests_figure(&self) -> Figure {
        let entry = |(seat, loser, often): (Seat, Seat, Frequency)| Entry {
            row: seat.index(),
            column: loser.index(),
            lead: often.rate,
            is_sure: true,
        };
        let entries: Vec<Entry> = self.conquests().map(entry).collect();
        let names: Vec<String> = self.board.capitals.iter().map(Cell::to_string).collect();
        let caption = format!("{}. Each seat is named with its capital.", capitalised(&self.when));
        Figure::new(self.figure_name("conquests"), caption, move || {
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            let about = "The row conquers the column, in percent of games";
            Ok(plot::matrix("Who conquers whom", about, &names, &entries))
        })
    }

    fn conquests(&self) -> impl Iterator<Item = (Seat, Seat, Frequency)> {
        let seats = self.explanation.seats.iter();
        seats
            .flat_map(|seat| seat.conquers.iter().map(|(&loser, &often)| (seat.seat, loser, often)))
    }

    /// For each cell, the seat that annexes it most often, and how often.
    fn takers(&self) -> BTreeMap<Cell, (Seat, f64)> {
        let mut takers = BTreeMap::new();
        for seat in &self.explanation.seats {
            for (&cell, &rate) in &seat.annexes {
                let usual = takers.entry(cell).or_insert((seat.seat, rate));
                *usual = if rate > usual.1 { (seat.seat, rate) } else { *usual };
            }
        }
        takers
    }

    fn figure_name(&self, what: &str) -> String {
        format!("{} {what} {}", self.result.layout, self.result.order)
    }
}

/// A difference between the best side and the worst, as a sentence without its full stop.
fn fact(part: &GapPart, [best, worst]: &[String; 2]) -> String {
    let [high, low] = part.values.map(percent);
    let how_often =
        |what| format!("{} {what} in {high} of games, and {worst} in {low}", capitalised(best));
    let share = |when| format!("{when}, the share is {high} for {best} and {low} for {worst}");
    match (part.is_share, part.role) {
        (false, Role::Conqueror) => how_often("made the first conquest"),
        (false, Role::Conquered) => how_often("suffered the first conquest"),
        (false, Role::Bystander) => how_often("had no part in the first conquest"),
        (false, Role::NoConquest) => how_often("saw no conquest"),
        (true, Role::Conqueror) => share("After making the first conquest"),
        (true, Role::Conquered) => share("After suffering the first conquest"),
        (true, Role::Bystander) => share("When the first conquest is between two others"),
        (true, Role::NoConquest) => share("In games without a conquest"),
    }
}

fn round(frequency: Frequency) -> String {
    or_blank(frequency.mean_round.map(|round| format!("{round:.1}")))
}
