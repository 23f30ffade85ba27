//! The report on a game of one's own, which has sides but no board.

use super::fairness::shares;
use super::page::{Contents, Figure, Section};
use crate::error::Result;
use crate::experiment::OwnGameResult;
use crate::report::Findings;
use crate::report::svg::palette;
use crate::report::svg::plot::{self, Row};
use crate::stats::Verdict;

pub(super) fn contents(result: &OwnGameResult) -> Result<Contents> {
    let side =
        |(side, &share)| Row::new(&format!("Side {}", side + 1), share, palette::series(side));
    let rows: Vec<Row> = result.sides.iter().enumerate().map(side).collect();
    let gap = [Row::gap("Sides", result.gap, result.verdict)];
    let section = Section {
        heading: result.name.clone(),
        verdict: Some(result.verdict),
        figures: vec![
            Figure::new("gap", "With its 95% bounds.", plot::gaps("Gap", &gap, result.tolerance)?),
            shares::plot("sides", "Chances by side", rows.clone(), result.tolerance)?,
        ],
        tables: vec![shares::table("Chances by side", "Side", &rows)],
        ..Section::default()
    };
    Ok(Contents {
        title: format!("Fairness of {}", result.name),
        headline: match result.verdict {
            Verdict::Inconclusive => format!("Whether {} is fair is still open", result.name),
            verdict => format!("{} is {verdict}", result.name),
        },
        summary: result.findings().into_iter().map(|finding| finding.text).collect(),
        sections: vec![section],
        ..Contents::of(result, result.partial || result.shard.is_some())
    })
}
