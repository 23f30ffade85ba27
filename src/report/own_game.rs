//! The fairness of a game of one's own.

use super::fairness::{Leaning, judged, to_settle};
use super::figures::{counted, numbered};
use super::findings::{Extent, page_of};
use super::percent::{Percent, points};
use super::sheet::Sheet;
use super::table::{Table, titled};
use super::{Finding, Findings, Report, Screen, safe};
use crate::experiment::OwnGameResult;
use crate::stats::Verdict;

fn extent(result: &OwnGameResult) -> Extent {
    let OwnGameResult { partial, shard, until_decided, .. } = *result;
    Extent { partial, shard, until_decided, reproducible: true }
}

fn percent(result: &OwnGameResult) -> Percent {
    Percent::suiting([result.gap]).among(result.sides.len())
}

impl Findings for OwnGameResult {
    fn heading(&self) -> String {
        let games = counted(self.games, "game");
        extent(self).mark(&format!("Fairness of {}: {games}, seed {}.", self.name, self.seed))
    }

    fn findings(&self) -> Vec<Finding> {
        let (gap, bounds) = (percent(self).value(self.gap.value), percent(self).bounds(self.gap));
        let mut text = format!("{}: the gap is {gap} points ({bounds})", judged(self.verdict));
        if self.verdict == Verdict::Inconclusive && self.games > 0 {
            text += &format!("; {}", to_settle(self.games_to_settle, self.games, self.sides.len()));
        }
        let names = |sides: &[usize]| {
            numbered("side", &sides.iter().map(|side| side + 1).collect::<Vec<_>>())
        };
        let leaning = Leaning::of(&self.tally, self.until_decided).words(names);
        text += &match leaning.filter(|_| self.verdict != Verdict::Fair && self.gap.low > 0.0) {
            Some(words) => format!(". It {words}."),
            None => ".".to_owned(),
        };
        vec![Finding { subject: self.name.clone(), verdict: Some(self.verdict), text }]
    }

    fn caveats(&self) -> Vec<String> {
        [super::fairness::gap_caveat(&points(self.tolerance))]
            .into_iter()
            .chain(extent(self).caveats())
            .collect()
    }

    fn commands(&self) -> Vec<String> {
        Vec::new()
    }
}

/// CSV has a row for each side.
impl Report for OwnGameResult {
    fn table(&self, _: Screen) -> String {
        let (mut table, percent) =
            (Table::new([">side", ">share", ">bounds", ">x par"]), percent(self));
        for (side, &share) in (1u32..).zip(&self.sides) {
            let of_par = format!("{:.2}", share.value * self.sides.len() as f64);
            table.row([
                side.to_string(),
                percent.value(share.value),
                percent.bounds(share),
                of_par,
            ]);
        }
        page_of(self, vec![titled("Share of the wins in percent, and as a multiple of par", table)])
    }

    fn json(&self) -> String {
        safe::escaped(&self.to_json())
    }

    fn csv(&self) -> String {
        let mut sheet = Sheet::new(
            "name,seed,games,side,share,low,high,gap,gap_low,gap_high,tolerance,verdict,tie_rate,partial,shard",
        );
        for (side, &share) in (1u64..).zip(&self.sides) {
            sheet
                .fields(&[&self.name, &self.seed, &self.games, &side])
                .interval(share)
                .interval(self.gap)
                .fields(&[&self.tolerance, &self.verdict.to_string(), &self.tie_rate])
                .row(&[&self.partial, &self.shard.map(|shard| shard.part())]);
        }
        sheet.finish()
    }
}
