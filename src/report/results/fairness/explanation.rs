//! What `--explain` adds to the report on a result: the reason in plain words, tables and figures.

use std::collections::BTreeMap;

use super::order_phrase;
use crate::experiment::{
    BoardResult, Explanation, FairnessResult, Frequency, GapPart, Role, SideShare,
};
use crate::game::Seat;
use crate::grid::Cell;
use crate::report::percent::percent;
use crate::report::results::character;
use crate::report::svg::diagram::usual_takers;
use crate::report::svg::plot::{self, Entry};
use crate::report::words::{capitalised, fixed, listed, numbered, or_blank};
use crate::report::{Block, Figure, Section, Table};
use crate::rules::Sequence;

/// The most seats whose tables are shown as text, and the most in a matrix.
const MAX_SHOWN: usize = 8;
const MAX_IN_MATRIX: usize = 64;
/// The most pairs of seats that a reason names.
const MAX_PAIRS: usize = 4;

struct Explained<'a> {
    result: &'a FairnessResult,
    explanation: &'a Explanation,
    /// The placement that is explained, or else the whole result.
    board: &'a BoardResult,
    /// The order, and the placement if there are several.
    when: String,
}

impl FairnessResult {
    /// Why the best side is ahead, in plain words, if it surely is and the run
    /// [explains](crate::Fairness::explain).
    pub fn reason(&self) -> Option<String> {
        Explained::of(self)?.reason()
    }
}

pub(super) fn blocks(result: &FairnessResult) -> Vec<Block> {
    let Some(it @ Explained { explanation, .. }) = &Explained::of(result) else {
        return Vec::new();
    };
    let is_detail = explanation.seats.len() > MAX_SHOWN;
    let caption = format!("{}: the character of the game, {}", result.layout, it.when);
    let has_character = it.board.withheld.is_none() && !explanation.character.is_empty();
    let no_gap = || {
        Block::from(match (capitalised(&it.when), it.board.withheld) {
            (when, Some(reason)) => {
                format!("{when}, the gap is not accounted for, since {reason}.")
            }
            (when, None) => format!("{when}, no side is surely ahead."),
        })
    };
    Section::default()
        .with([it.extremes().map_or_else(no_gap, |sides| it.gap_table(sides).into())])
        .with([it.endings_sentence()])
        .with(has_character.then(|| character::table(caption, &explanation.character)))
        .with([it.takers_figure()])
        .with((explanation.seats.len() <= MAX_IN_MATRIX).then(|| it.conquests_figure()))
        .with([it.seat_table().detail(is_detail), it.conquest_table().detail(is_detail)])
        .blocks
}

impl<'a> Explained<'a> {
    fn of(result: &'a FairnessResult) -> Option<Self> {
        let explanation = result.explanation.as_ref()?;
        let placement = result.by_placement.iter().find(|it| it.placement == explanation.placement);
        let on = explanation.placement.map(|at| format!(", on placement {at} (the largest gap)"));
        let (board, when) = (placement.unwrap_or(result), order_phrase(result) + &or_blank(on));
        Some(Self { result, explanation, board, when })
    }

    /// The best side and the worst, if the gap between them is sure.
    fn extremes(&self) -> Option<[&'a SideShare; 2]> {
        let BoardResult { sides, gap, withheld, .. } = self.board;
        let [best, worst] = self.explanation.best_and_worst.map(|side| sides.get(side));
        (gap.low > 0.0 && withheld.is_none()).then_some([best?, worst?])
    }

    /// The parts of the gap that are large enough to mention.
    fn main_parts(&self) -> impl Iterator<Item = &GapPart> + Clone {
        let parts = self.explanation.gap_parts.iter().take(3);
        parts.take_while(|part| part.gap > self.board.gap.value / 20.0)
    }

    fn reason(&self) -> Option<String> {
        let (sides, when) = (self.extremes()?, capitalised(&self.when));
        let [best, worst] = sides.map(|side| numbered("seat", &side.seats));
        let name = if sides[0].seats.len() > 1 { format!("the side of {best}") } else { best };
        let mut parts = Vec::from_iter(self.main_parts().filter(|part| part.is_sure));
        // Of two sides, one makes the first conquest just when the other suffers it.
        let is_duel = self.board.sides.len() == 2;
        parts.retain(|part| !is_duel || part.is_share || !matches!(part.role, Role::Conquered));
        let why = match parts.is_empty() {
            true => ", but these games do not show why".to_owned(),
            false => format!(": it {}", listed(parts.into_iter().map(advantage))),
        };
        Some(format!(
            "{when}, {name} wins more often than {worst}{why}.{}",
            self.upper_hands(sides)
        ))
    }

    /// A sentence, after a space, for each seat that conquers another surely more often than the
    /// reverse, if either is of these sides.
    fn upper_hands(&self, sides: [&SideShare; 2]) -> String {
        let Explanation { seats, upper_hands, .. } = self.explanation;
        let is_told = |seat: &Seat| sides.iter().any(|side| side.seats.contains(seat));
        let pairs = upper_hands.iter().filter(|pair| pair.iter().any(is_told)).take(MAX_PAIRS);
        let rate = |seat: Seat, loser| {
            let often = seats.get(seat.index()).and_then(|own| own.conquers.get(&loser));
            percent(often.map_or(0.0, |it| it.rate))
        };
        let sentence = |&[seat, loser]: &[Seat; 2]| {
            let (ours, theirs) = (rate(seat, loser), rate(loser, seat));
            format!(
                " Seat {seat} conquers seat {loser} in {ours} of games (the reverse in {theirs})."
            )
        };
        let is_next = |[seat, loser]: &[Seat; 2]| (seat.index() + 1) % seats.len() == loser.index();
        let FairnessResult { order, rules, .. } = self.result;
        let goes_round = order == "fixed" && rules.sequence == Sequence::Cycle;
        let is_by_turn = goes_round && pairs.clone().count() > 1 && pairs.clone().all(is_next);
        let by_turn = is_by_turn.then_some(" Each of these moves just before its victim.");
        pairs.map(sentence).collect::<String>() + by_turn.unwrap_or("")
    }

    /// The differences between the best and the worst side, whose parts add up to the gap.
    fn gap_table(&self, sides: [&SideShare; 2]) -> Table {
        let (gap, parts) = (self.board.gap.value, self.main_parts());
        let rest = gap - parts.clone().map(|part| part.gap).sum::<f64>();
        let (layout, when, size) = (&self.result.layout, &self.when, fixed(gap * 100.0, 1));
        let caption =
            format!("{layout}: what makes up the gap of {size} percentage points, {when}");
        let mut table = Table::of(caption, parts.map(Some).chain([None]))
            .text("difference", |part| part.map_or("all others".into(), difference));
        for (at, side) in sides.into_iter().enumerate() {
            let heading = numbered("seat", &side.seats);
            table = table.number(&heading, |part| or_blank(part.map(|it| percent(it.values[at]))));
        }
        table
            .number("part of the gap", |part| fixed(part.map_or(rest, |it| it.gap) * 100.0, 1))
            .text(
                "note",
                |part| if part.is_none_or(|it| it.is_sure) { "" } else { "may be chance" },
            )
            .build()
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
            let round = fixed(mean_round?, 1);
            Some(format!("{} end {how} (on average in round {round})", percent(rate)))
        };
        format!("Of all games {}, {}.", self.when, listed(kinds.into_iter().filter_map(phrase)))
    }

    fn seat_table(&self) -> Table {
        let (takers, layout) = (self.takers(), &self.result.layout);
        let usual = |seat| takers.values().filter(|(taker, _)| *taker == seat).count();
        let caption = format!("{layout}: what happens to each seat, {}", self.when);
        Table::of(caption, &self.explanation.seats)
            .text("seat", |seat| seat.seat)
            .number("meets a rival", |seat| percent(seat.meets_rival.rate))
            .number("in round", |seat| round(seat.meets_rival))
            .number("annexes", |it| fixed(it.annexes.values().sum(), 1))
            .number("cells it usually takes", |seat| usual(seat.seat))
            .number("conquests", |it| fixed(it.conquers.values().map(|f| f.rate).sum(), 2))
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
        Figure::lazy(name, format!("{}.", capitalised(&self.when)), draw).tall(true)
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
        let about = "The row conquers the column, in percent of games";
        let plot = plot::matrix("Who conquers whom", about, &names, &entries);
        Figure::plot(self.figure_name("conquests"), caption, plot)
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

/// What the best side does better than the worst, as it follows "it".
fn advantage(part: &GapPart) -> String {
    let often = if part.values[0] > part.values[1] { "more often" } else { "less often" };
    match (part.is_share, part.role) {
        (false, Role::Conqueror) => format!("{often} makes the first conquest"),
        (false, Role::Conquered) => format!("is {often} the first to be conquered"),
        (false, Role::Bystander | Role::NoConquest) => {
            format!("{often} stays out of the first fight")
        }
        (true, Role::Conqueror) => "more often turns a first conquest into a win".into(),
        (true, Role::Conquered) => "more often recovers from losing a partner first".into(),
        (true, Role::Bystander) => "does better when two others fight first".into(),
        (true, Role::NoConquest) => "does better when nobody is conquered".into(),
    }
}

/// What a part of the gap compares.
fn difference(part: &GapPart) -> String {
    let event = match part.role {
        Role::Conqueror => "it makes the first conquest",
        Role::Conquered => "it suffers the first conquest",
        Role::Bystander => "two others fight first",
        Role::NoConquest => "nobody is conquered",
    };
    format!("{} {event}", if part.is_share { "its share when" } else { "how often" })
}

fn round(frequency: Frequency) -> String {
    or_blank(frequency.mean_round.map(|round| fixed(round, 1)))
}
