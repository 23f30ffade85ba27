//! The report on a fairness run: its results grouped by layout, and its JSON and CSV.

mod comparison;
mod explanation;
mod placements;
mod sections;
mod skill;
mod summary;
mod verdict;

use super::command::changed_settings;
use super::glossary::player;
use super::shares::side_label;
use super::withheld;
use crate::experiment::{FairnessResult, FairnessRun, PlacementResult, Tallies};
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Section, Summary};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::traits::{Findings, Report, Summarise};
use crate::report::words::{counted, distinct, joined, with_commas};
use crate::stats::{Interval, Verdict};

pub(super) use placements::by_gap;
pub(super) use verdict::games_to_settle;

impl Summarise for FairnessRun {
    fn summary(&self) -> Summary {
        summary::summary(self)
    }

    fn sections(&self, _: Screen) -> Vec<Section> {
        sections::sections(self)
    }
}

impl Findings for FairnessRun {}

/// CSV has a row for each share: by seat and by turn, for each layout, order and placement.
impl Report for FairnessRun {
    fn json(&self) -> String {
        escape::json_text(&self.to_json())
    }

    fn csv(&self) -> String {
        csv_rows(self)
    }
}

impl Summarise for FairnessResult {
    fn summary(&self) -> Summary {
        FairnessRun::from(self.clone()).summary()
    }

    fn sections(&self, screen: Screen) -> Vec<Section> {
        FairnessRun::from(self.clone()).sections(screen)
    }
}

/// As a [`FairnessRun`] of this result alone.
impl Findings for FairnessResult {}

/// As a [`FairnessRun`] of this result alone.
impl Report for FairnessResult {
    fn json(&self) -> String {
        escape::json_text(&self.to_json())
    }

    fn csv(&self) -> String {
        FairnessRun::from(self.clone()).csv()
    }
}

/// The most sides whose shares stand side by side in one row of a table.
const MAX_SIDES_IN_ROW: usize = 4;

/// The results of one layout and agent, in each turn order.
struct LayoutResults<'a> {
    /// It is never empty.
    orders: Vec<&'a FairnessResult>,
}

impl<'a> LayoutResults<'a> {
    fn of(run: &'a FairnessRun) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        for result in &run.results {
            let is_alike = |group: &&mut Self| {
                (&group.first().layout, &group.first().agent) == (&result.layout, &result.agent)
            };
            // A layout that is given twice begins again with the same order.
            match groups
                .iter_mut()
                .rfind(is_alike)
                .filter(|group| group.first().order != result.order)
            {
                Some(group) => group.orders.push(result),
                None => groups.push(Self { orders: vec![result] }),
            }
        }
        groups
    }

    fn first(&self) -> &'a FairnessResult {
        self.orders[0]
    }

    /// The verdict as played, in a word or two.
    fn verdict_word(&self) -> String {
        let result = self.judged().unwrap_or(self.first());
        withheld::or_verdict(result.withheld, result.verdict)
    }

    /// The results that have games.
    fn played(&self) -> Vec<&'a FairnessResult> {
        self.orders.iter().copied().filter(|result| result.games > 0).collect()
    }

    /// The result by lot, if it has games.
    fn by_lot(&self) -> Option<&'a FairnessResult> {
        self.played().into_iter().find(|result| is_by_lot(result))
    }

    /// The result that the layout's verdict is of: the first with games, by lot only if no other has.
    fn judged(&self) -> Option<&'a FairnessResult> {
        self.played().into_iter().min_by_key(|result| is_by_lot(result))
    }
}

/// The agents of a run, in the order given.
fn agents(run: &FairnessRun) -> Vec<&String> {
    distinct(run.results.iter().map(|result| &result.agent))
}

/// `8x8`, or in a run of several agents `8x8 for greedy`.
fn subject(run: &FairnessRun, result: &FairnessResult) -> String {
    match run.results.iter().all(|other| other.agent == result.agent) {
        true => result.layout.clone(),
        false => format!("{} for {}", result.layout, player(&result.agent)),
    }
}

fn is_by_lot(result: &FairnessResult) -> bool {
    result.order == "lot"
}

/// For a result with random placement: the same games with the capitals on their marked cells.
fn marked<'a>(run: &'a FairnessRun, result: &FairnessResult) -> Option<&'a FairnessResult> {
    let key = (&result.layout, &result.order, &result.agent);
    run.marked
        .iter()
        .find(|other| (&other.layout, &other.order, &other.agent) == key && other.games > 0)
}

/// `in fixed order`, `by lot`.
fn order_phrase(result: &FairnessResult) -> String {
    match result.order.as_str() {
        "lot" => "by lot".to_owned(),
        "fixed" => "in fixed order".to_owned(),
        "farthest" => "with the farthest first".to_owned(),
        list if list.len() > 24 => "in the listed order".to_owned(),
        list => format!("in the order {list}"),
    }
}

/// The games that were played: `2,000 games`, `100 to 400 games on each of 16 placements`.
fn games_phrase<'a>(results: impl IntoIterator<Item = &'a FairnessResult>) -> String {
    let results: Vec<_> = results.into_iter().filter(|result| result.games > 0).collect();
    let placements = |result: &FairnessResult| result.placements.map(|all| all.count as u64);
    let phrase = |count: Option<u64>| {
        let games =
            results.iter().filter(|result| placements(result) == count).map(|result| result.games);
        let (least, most) = (games.clone().min().unwrap_or(0), games.max().unwrap_or(0));
        let from = if least < most { format!("{} to ", with_commas(least)) } else { String::new() };
        let each = count.map(|count| format!(" on each of {}", counted(count, "placement")));
        format!("{from}{}{}", counted(most, "game"), each.unwrap_or_default())
    };
    match distinct(results.iter().map(|result| placements(result))) {
        kinds if kinds.is_empty() => "no games".to_owned(),
        kinds => joined(kinds.into_iter().map(phrase), " or "),
    }
}

const CSV_HEADER: &str = "layout,order,agent,rules,seed,placement,games,by,side,share,low,high,\
    gap,gap_low,gap_high,tolerance,verdict,mean_moves,tie_rate,forfeits,partial,shard,\
    reproducible,withheld,distinct_games,unsolved";

fn csv_rows(run: &FairnessRun) -> String {
    let mut csv = CsvWriter::new(CSV_HEADER);
    for result in &run.results {
        write_csv(&mut csv, result, "", &result.as_placement(), &result.tallies);
        for (one, tallies) in result.by_placement.iter().zip(result.tallies.chunks(1)) {
            write_csv(&mut csv, result, &one.placement.to_string(), one, tallies);
        }
    }
    for result in &run.marked {
        write_csv(&mut csv, result, "marked", &result.as_placement(), &result.tallies);
    }
    csv.finish()
}

/// The rows of `part`, which is the whole result or one placement, and has these `tallies`.
fn write_csv(
    csv: &mut CsvWriter,
    result: &FairnessResult,
    label: &str,
    part: &PlacementResult,
    tallies: &[Tallies],
) {
    let (rules, shard) = (changed_settings(&result.rules), result.shard.map(|shard| shard.part()));
    let sum = |count: fn(&Tallies) -> u64| tallies.iter().map(count).fold(0, u64::saturating_add);
    let forfeits = sum(|tallies| tallies.forfeits.total());
    let unsolved = result.unsolved.map(|_| sum(|tallies| tallies.unsolved));
    let mut row = |by: &str, side: String, share: Interval, gap: Interval, verdict: Verdict| {
        csv.fields(&[&result.layout, &result.order, &result.agent, &rules, &result.seed])
            .fields(&[&label, &part.games, &by, &side])
            .interval(share)
            .interval(gap)
            .fields(&[&result.tolerance, &verdict.to_string(), &part.mean_moves, &part.tie_rate])
            .fields(&[&forfeits, &result.partial, &shard, &result.reproducible, &part.withheld])
            .row(&[&result.distinct_games, &unsolved]);
    };
    for side in &part.sides {
        row("seat", side_label(side), side.interval(), part.gap, part.verdict);
    }
    for turn in &part.turns {
        row("turn", turn.turn.to_string(), turn.interval(), part.turn_gap, part.turn_verdict);
    }
}
