//! A run's results grouped by layout, and the phrases that describe a result's games.

use crate::experiment::{FairnessResult, FairnessRun};
use crate::report::results::glossary::player;
use crate::report::results::withheld;
use crate::report::words::{counted, distinct, joined, with_commas};

/// The most sides whose shares stand side by side in one row of a table.
pub(super) const MAX_SIDES_IN_ROW: usize = 4;

/// The results of one layout and agent, in each turn order.
pub(super) struct LayoutResults<'a> {
    /// It is never empty.
    pub orders: Vec<&'a FairnessResult>,
}

impl<'a> LayoutResults<'a> {
    pub(super) fn of(run: &'a FairnessRun) -> Vec<Self> {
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

    pub(super) fn first(&self) -> &'a FairnessResult {
        self.orders[0]
    }

    /// The verdict as played, in a word or two.
    pub(super) fn verdict_word(&self) -> String {
        let result = self.judged().unwrap_or(self.first());
        withheld::or_verdict(result.withheld, result.verdict)
    }

    /// The results that have games.
    pub(super) fn played(&self) -> Vec<&'a FairnessResult> {
        self.orders.iter().copied().filter(|result| result.games > 0).collect()
    }

    /// The result by lot, if it has games.
    pub(super) fn by_lot(&self) -> Option<&'a FairnessResult> {
        self.played().into_iter().find(|result| is_by_lot(result))
    }

    /// The result that the layout's verdict is of: the first with games, by lot only if no other has.
    pub(super) fn judged(&self) -> Option<&'a FairnessResult> {
        self.played().into_iter().min_by_key(|result| is_by_lot(result))
    }
}

/// The agents of a run, in the order given.
pub(super) fn agents(run: &FairnessRun) -> Vec<&String> {
    distinct(run.results.iter().map(|result| &result.agent))
}

/// `8x8`, or in a run of several agents `8x8 for greedy`.
pub(super) fn subject(run: &FairnessRun, result: &FairnessResult) -> String {
    match run.results.iter().all(|other| other.agent == result.agent) {
        true => result.layout.clone(),
        false => format!("{} for {}", result.layout, player(&result.agent)),
    }
}

pub(super) fn is_by_lot(result: &FairnessResult) -> bool {
    result.order == "lot"
}

/// For a result with random placement: the same games with the capitals on their marked cells.
pub(super) fn marked<'a>(
    run: &'a FairnessRun,
    result: &FairnessResult,
) -> Option<&'a FairnessResult> {
    let key = (&result.layout, &result.order, &result.agent);
    run.marked
        .iter()
        .find(|other| (&other.layout, &other.order, &other.agent) == key && other.games > 0)
}

/// `in fixed order`, `by lot`.
pub(super) fn order_phrase(result: &FairnessResult) -> String {
    match result.order.as_str() {
        "lot" => "by lot".to_owned(),
        "fixed" => "in fixed order".to_owned(),
        "farthest" => "with the farthest first".to_owned(),
        list if list.len() > 24 => "in the listed order".to_owned(),
        list => format!("in the order {list}"),
    }
}

/// The games that were played: `2,000 games`, `100 to 400 games on each of 16 placements`.
pub(super) fn games_phrase<'a>(results: impl IntoIterator<Item = &'a FairnessResult>) -> String {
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
