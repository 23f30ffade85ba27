//! The report on a search for a fairer layout: the two boards, and their gaps.

use super::fairness::shares;
use super::page::{Contents, Figure, Section};
use crate::error::Result;
use crate::experiment::BalanceResult;
use crate::report::Findings;
use crate::report::balance::both;
use crate::report::figures::{capitalised, counted};
use crate::report::svg::plan;
use crate::report::svg::plot::{self, Row};

pub(super) fn contents(result: &BalanceResult) -> Result<Contents> {
    let (name, verdict) = (&result.before.layout, result.after.verdict);
    let mut section = Section { heading: "Before and after".into(), ..Section::default() };
    for (stage, played) in both(result) {
        let chances = shares::chances(&played.sides, &played.capitals);
        let board = plan::chances(&capitalised(stage), &played.board(None)?, None, &chances);
        let caption = format!("From {} in fixed order.", counted(played.games, "fresh game"));
        section.figures.push(Figure::new(&format!("board {stage}"), caption, board));
    }
    let gaps = both(result).map(|(stage, one)| Row::gap(&capitalised(stage), one.gap, one.verdict));
    let gaps = plot::gaps("Gap", &gaps, result.after.tolerance)?;
    section.figures.push(Figure::new("gaps", "With their 95% bounds.", gaps));
    shares::add_seats(&mut section, &result.after)?;
    Ok(Contents {
        title: format!("Balance of {name}"),
        headline: format!("The verdict on the best layout found from {name}: {verdict}"),
        summary: result.findings().into_iter().map(|finding| finding.text).collect(),
        sections: vec![section],
        ..Contents::of(result, false)
    })
}
