//! The report on a fairness run: its results grouped by layout, and its JSON and CSV.

mod breakdown;
mod explanation;
mod placements;
mod sections;
mod skill;
mod summary;
mod verdict;

use self::breakdown::{Breakdown, is_by_lot};
use super::glossary::player;
use super::shares::side_label;
use crate::experiment::{BoardResult, FairnessResult, FairnessRun, Tallies};
use crate::report::words::{self, counted, distinct, grouped_by, joined, or_blank, with_commas};
use crate::report::{CsvWriter, Findings, Report, Section, Summarise, Summary, escape};

impl Summarise for FairnessRun {
    fn summary(&self) -> Summary {
        summary::summary(self)
    }

    fn sections(&self) -> Vec<Section> {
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
        let mut csv = CsvWriter::new(CSV_HEADER);
        for result in &self.results {
            write_csv(&mut csv, result, "", result, &result.tallies);
            for (one, tallies) in result.by_placement.iter().zip(result.tallies.chunks(1)) {
                write_csv(&mut csv, result, &or_blank(one.placement), one, tallies);
            }
        }
        self.marked.iter().for_each(|it| write_csv(&mut csv, it, "marked", it, &it.tallies));
        csv.finish()
    }
}

impl Summarise for FairnessResult {
    fn summary(&self) -> Summary {
        FairnessRun::from(self.clone()).summary()
    }

    fn sections(&self) -> Vec<Section> {
        FairnessRun::from(self.clone()).sections()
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
    first: &'a FairnessResult,
    orders: Vec<&'a FairnessResult>,
    /// The orders that have games.
    played: Vec<&'a FairnessResult>,
    /// The result that the layout's verdict is of: the first with games, by lot only if no other has.
    judged: Option<&'a FairnessResult>,
    /// That verdict, in a word or two.
    word: String,
}

impl<'a> LayoutResults<'a> {
    fn new(orders: Vec<&'a FairnessResult>) -> Self {
        let played = Vec::from_iter(orders.iter().copied().filter(|result| result.games > 0));
        let judged = played.iter().copied().min_by_key(|result| is_by_lot(result));
        let word = Breakdown::by_seat(judged.unwrap_or(orders[0])).verdict_word();
        Self { first: orders[0], orders, played, judged, word }
    }

    /// By layout, and then by agent.
    fn all(run: &'a FairnessRun) -> Vec<Self> {
        let mut groups: Vec<Vec<&FairnessResult>> = Vec::new();
        for result in &run.results {
            let key = (&result.layout, &result.agent);
            match groups.iter_mut().rfind(|group| (&group[0].layout, &group[0].agent) == key) {
                // A layout that is given twice begins again with the same order.
                Some(group) if group[0].order != result.order => group.push(result),
                _ => groups.push(vec![result]),
            }
        }
        groups.into_iter().map(Self::new).collect()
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

/// For a result with random placement: the same games with the capitals on their marked cells.
fn marked<'a>(run: &'a FairnessRun, result: &FairnessResult) -> Option<&'a FairnessResult> {
    let key = (&result.layout, &result.order, &result.agent);
    run.marked.iter().find(|it| (&it.layout, &it.order, &it.agent) == key && it.games > 0)
}

fn order_phrase(result: &FairnessResult) -> String {
    words::order_phrase(&result.order)
}

/// The games that were played: `2,000 games`, `100 to 400 games on each of 16 placements`.
fn games_phrase<'a>(results: impl IntoIterator<Item = &'a FairnessResult>) -> String {
    let played = Vec::from_iter(results.into_iter().filter(|result| result.games > 0));
    let phrase = |alike: Vec<&FairnessResult>| {
        let games = || alike.iter().map(|result| result.games);
        let (least, most) = (games().min().unwrap_or(0), games().max().unwrap_or(0));
        let from = (least < most).then(|| format!("{} to ", with_commas(least)));
        let each = alike[0].placements.map(|all| counted(all.count as u64, "placement"));
        let each = each.map(|placements| format!(" on each of {placements}"));
        format!("{}{}{}", or_blank(from), counted(most, "game"), or_blank(each))
    };
    let phrases = grouped_by(&played, |result| result.by_placement.len()).into_iter().map(phrase);
    if played.is_empty() { "no games".to_owned() } else { joined(phrases, " or ") }
}

const CSV_HEADER: &str = "layout,order,agent,rules,seed,placement,games,by,side,share,low,high,\
    gap,gap_low,gap_high,tolerance,verdict,mean_moves,tie_rate,forfeits,partial,shard,\
    reproducible,withheld,distinct_games,unsolved";

/// The rows of `part`, which is the whole result or one placement, and has these `tallies`.
fn write_csv(
    csv: &mut CsvWriter,
    result: &FairnessResult,
    label: &str,
    part: &BoardResult,
    tallies: &[Tallies],
) {
    let (rules, reproducible) =
        (words::changed_settings(&result.rules), result.details.reproducible);
    let sum = |count: fn(&Tallies) -> u64| tallies.iter().map(count).fold(0, u64::saturating_add);
    let forfeits = sum(|tallies| tallies.forfeits.total());
    let unsolved = result.unsolved.map(|_| sum(|tallies| tallies.unsolved));
    for Breakdown { by, shares, gap, verdict, .. } in Breakdown::both(result, part) {
        for side in shares {
            csv.fields(&[&result.layout, &result.order, &result.agent, &rules, &result.seed])
                .fields(&[&label, &part.games, &by, &side_label(side)])
                .interval(side.interval())
                .interval(gap)
                .fields(&[&result.tolerance, &verdict, &part.mean_moves, &part.tie_rate, &forfeits])
                .fields(&[&result.partial, &result.shard, &reproducible, &part.withheld])
                .row(&[&result.distinct_games, &unsolved]);
        }
    }
}
