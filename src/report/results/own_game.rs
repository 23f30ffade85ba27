//! The fairness of a game of one's own, which has sides but no board.

use super::advantage::{advantage, games_to_settle};
use super::run_status::RunStatus;
use super::{glossary, shares, withheld};
use crate::experiment::OwnGameResult;
use crate::report::percent::gap_clause;
use crate::report::svg::{palette, plot::Row};
use crate::report::words::{capitalised, counted, numbered};
use crate::report::{CsvWriter, Finding, Findings, Report, Section, Summarise, Summary, escape};
use crate::stats::{Confidence, Verdict};

fn finding(result: &OwnGameResult) -> Finding {
    if let Some(reason) = result.withheld {
        let text = withheld::sentence(reason, "");
        return Finding { subject: result.name.clone(), verdict: None, text };
    }
    let OwnGameResult { verdict, gap, games, .. } = *result;
    let judged = capitalised(&verdict.to_string());
    let mut text = format!("{judged}: {}.", gap_clause(gap, result.sides.len()));
    if verdict == Verdict::Inconclusive {
        let advice = games_to_settle(result.games_to_settle, games, result.sides.len());
        text += &format!(" {}.", capitalised(&advice));
    }
    let names =
        |sides: &[usize]| numbered("side", &Vec::from_iter(sides.iter().map(|side| side + 1)));
    let confidence = Confidence::default().anytime(result.until_decided || result.partial);
    let shares = result.tally.shares(confidence.among(result.sides.len()));
    let favoured = advantage(&shares, names).filter(|_| verdict != Verdict::Fair && gap.low > 0.0);
    text.extend(favoured.map(|words| format!(" It {words}.")));
    Finding { subject: result.name.clone(), verdict: Some(verdict), text }
}

impl Summarise for OwnGameResult {
    fn summary(&self) -> Summary {
        let Self { partial, shard, until_decided, ref name, .. } = *self;
        let status = RunStatus { partial, shard, until_decided };
        let (finding, games) = (finding(self), counted(self.games, "game"));
        let advice =
            (finding.verdict == Some(Verdict::Inconclusive)).then(|| glossary::MORE_GAMES.into());
        Summary {
            title: format!("Fairness of {name}"),
            warnings: status.warnings(vec![(name.clone(), self.withheld)]),
            headline: match self.verdict {
                _ if self.withheld.is_some() => format!("Fairness of {name}"),
                Verdict::Inconclusive => format!("The games do not show whether {name} is fair"),
                verdict => format!("{name} is {verdict}"),
            },
            answers: Vec::from_iter(self.withheld.is_none().then(|| finding.text.clone())),
            findings: vec![finding],
            description: format!("Fairness of {name}: {games}, seed {}.", self.seed),
            definitions: vec![glossary::gap(&[self.tolerance]), glossary::PAR.into()],
            notes: status.notes(&[Some(glossary::CONFIDENCE.into()), advice], &[]),
            ..Summary::default()
        }
    }

    fn sections(&self) -> Vec<Section> {
        let row =
            |(side, &share)| Row::new(&format!("Side {}", side + 1), share, palette::series(side));
        let rows: Vec<Row> = self.sides.iter().enumerate().map(row).collect();
        let gap = Row::gap(&withheld::label("Sides", self.withheld), self.gap, self.verdict);
        let games = counted(self.games, "game");
        let figures = [
            shares::gaps("gap", "Gap", &[gap], self.tolerance, &games),
            shares::plot("sides", "Chances by side", &rows, self.tolerance, &games),
        ];
        let table = shares::table("Share of the wins", "side", &[("share".into(), rows)]);
        Vec::from_iter((self.games > 0).then(|| Section::new("Shares").with(figures).with([table])))
    }
}

impl Findings for OwnGameResult {}

/// CSV has a row for each side.
impl Report for OwnGameResult {
    fn json(&self) -> String {
        escape::json_text(&self.to_json())
    }

    fn csv(&self) -> String {
        let mut csv = CsvWriter::new(
            "name,seed,games,side,share,low,high,gap,gap_low,gap_high,tolerance,verdict,tie_rate,\
             partial,shard,withheld",
        );
        for (side, &share) in (1u64..).zip(&self.sides) {
            csv.fields(&[&self.name, &self.seed, &self.games, &side])
                .interval(share)
                .interval(self.gap)
                .fields(&[&self.tolerance, &self.verdict, &self.tie_rate])
                .row(&[&self.partial, &self.shard, &self.withheld]);
        }
        csv.finish()
    }
}
