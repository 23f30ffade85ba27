//! A fairness run, for people and for programs.

mod csv;
mod leaning;
mod placements;
mod shares;
mod verdict;

pub(super) use leaning::{Leaning, of_side, of_turn, ordinal};
pub(super) use placements::marked;
pub(super) use verdict::{judged, to_settle};

use super::command::{Flags, layout_word};
use super::figures::{self, counted, listed};
use super::findings::{Extent, forfeited, page_of};
use super::percent::points;
use super::{Finding, Findings, Report, Screen, safe};
use crate::experiment::{FairnessResult, FairnessRun, Forfeits};

/// The results of one layout, in each of its orders.
#[derive(Clone, Copy)]
pub(super) struct Orders<'a> {
    pub first: &'a FairnessResult,
    pub all: &'a [FairnessResult],
}

impl<'a> Orders<'a> {
    pub(super) fn of(run: &'a FairnessRun) -> impl Iterator<Item = Self> {
        let mut rest = &run.results[..];
        std::iter::from_fn(move || {
            let (first, others) = rest.split_first()?;
            // A layout that is given twice begins again with the same order.
            let belongs = |other: &&FairnessResult| {
                other.layout == first.layout && other.order != first.order
            };
            let (all, later) = rest.split_at(1 + others.iter().take_while(belongs).count());
            rest = later;
            Some(Self { first, all })
        })
    }

    /// The result by lot, if it has any games.
    fn by_lot(self) -> Option<&'a FairnessResult> {
        self.all.iter().find(|result| is_by_lot(result) && result.games > 0)
    }
}

pub(super) fn is_by_lot(result: &FairnessResult) -> bool {
    result.order == "lot"
}

/// `in fixed order`, `by lot`.
pub(super) fn order_words(result: &FairnessResult) -> String {
    match result.order.as_str() {
        "lot" => "by lot".to_owned(),
        "fixed" => "in fixed order".to_owned(),
        "farthest" => "with the farthest first".to_owned(),
        list if list.len() > 24 => "in the listed order".to_owned(),
        list => format!("in the order {list}"),
    }
}

/// The different values that the results have, in their order.
pub(super) fn distinct<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    values.into_iter().fold(Vec::new(), |mut found, value| {
        found.extend((!found.contains(&value)).then_some(value));
        found
    })
}

pub(super) fn gap_caveat(tolerance: &str) -> String {
    format!(
        "The gap is the largest share less the smallest. It is fair if surely at most \
             {tolerance}, and unfair if surely more. Each interval and verdict is at 95% by itself."
    )
}

fn extent(run: &FairnessRun) -> Extent {
    Extent {
        partial: run.partial,
        shard: run.shard,
        until_decided: run.results.iter().any(|result| result.until_decided),
        reproducible: run.results.iter().all(|result| result.reproducible),
    }
}

impl Findings for FairnessRun {
    fn heading(&self) -> String {
        let agents = listed(distinct(self.results.iter().map(|result| &result.agent)));
        let rules = match &distinct(self.results.iter().map(|result| figures::rules(&result.rules)))
            [..]
        {
            [rules] => rules.clone(),
            _ => {
                let own =
                    |o: Orders| format!("{} on {}", figures::rules(&o.first.rules), o.first.layout);
                Orders::of(self).map(own).collect::<Vec<_>>().join("; ")
            }
        };
        let size = |result: &FairnessResult| {
            let games = extent(self).games(result.games_asked);
            match result.placements {
                Some(all) => {
                    format!("{games} on each of {}", counted(all.count as u64, "placement"))
                }
                None => games,
            }
        };
        let sizes = distinct(self.results.iter().map(size)).join(" or ");
        let each = if self.results.len() > 1 { " for each layout and order" } else { "" };
        let heading = format!("Fairness when {agents} plays every seat, under {rules}");
        extent(self).mark(&format!("{heading}: {sizes}{each}, seed {}.", self.seed))
    }

    fn findings(&self) -> Vec<Finding> {
        Orders::of(self).map(|orders| verdict::finding(orders, &self.marked)).collect()
    }

    fn caveats(&self) -> Vec<String> {
        let tolerance = match distinct(self.results.iter().map(|result| result.tolerance))[..] {
            [tolerance] => points(tolerance),
            _ => "the tolerance".to_owned(),
        };
        let mut caveats = vec![gap_caveat(&tolerance)];
        caveats.extend(verdict::proof(self));
        let mut forfeits = Forfeits::default();
        self.results.iter().for_each(|result| forfeits.add(&result.forfeits));
        caveats.extend(
            forfeited(&forfeits)
                .map(|games| format!("The agent forfeited {games}, which colours the shares.")),
        );
        caveats.extend(extent(self).caveats());
        caveats.push("All of this holds for this agent only, under rules that are reconstructed from Alex Hart's article.".to_owned());
        caveats
    }

    fn commands(&self) -> Vec<String> {
        let flags = |Orders { first, all }: Orders| {
            let mut flags = Flags::default();
            flags.add("agent", &first.agent).rules(first.from_record, &first.rules);
            if !matches!(all, [own, lot] if own.own_order && is_by_lot(lot)) {
                all.iter().for_each(|result| _ = flags.add("order", &result.order));
            }
            if let Some(placements) = first.placements {
                flags.add("placements", placements.count);
            }
            flags.run(first.games_asked, self.seed, first.tolerance, extent(self));
            (layout_word(&first.layout), flags)
        };
        let command = |alike: &[(String, Flags)]| {
            let layouts: Vec<&str> = alike.iter().map(|(layout, _)| layout.as_str()).collect();
            format!("kings fairness {} {}", layouts.join(" "), alike[0].1)
        };
        let layouts: Vec<_> = Orders::of(self).map(flags).collect();
        layouts.chunk_by(|a, b| a.1 == b.1).map(command).collect()
    }
}

/// CSV has a row for each share: by seat and by turn, for each layout, order and placement.
impl Report for FairnessRun {
    fn table(&self, _: Screen) -> String {
        let mut tables = [shares::tables(self), placements::tables(self)];
        // With random placement the spread is the answer. Settlement asks about its turn order.
        if self.results.iter().all(|result| result.placements.is_some() && !result.seats_are_suits)
        {
            tables.reverse();
        }
        page_of(self, tables.concat())
    }

    fn json(&self) -> String {
        safe::escaped(&self.to_json())
    }

    fn csv(&self) -> String {
        csv::rows(self)
    }
}

/// As a [`FairnessRun`] of this result alone.
impl Report for FairnessResult {
    fn table(&self, screen: Screen) -> String {
        FairnessRun::from(self.clone()).table(screen)
    }

    fn json(&self) -> String {
        safe::escaped(&self.to_json())
    }

    fn csv(&self) -> String {
        FairnessRun::from(self.clone()).csv()
    }
}

/// As a [`FairnessRun`] of this result alone.
impl Findings for FairnessResult {
    fn heading(&self) -> String {
        FairnessRun::from(self.clone()).heading()
    }

    fn findings(&self) -> Vec<Finding> {
        FairnessRun::from(self.clone()).findings()
    }

    fn caveats(&self) -> Vec<String> {
        FairnessRun::from(self.clone()).caveats()
    }

    fn commands(&self) -> Vec<String> {
        FairnessRun::from(self.clone()).commands()
    }
}
