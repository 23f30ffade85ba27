//! What a grid says, in a few sentences.

use super::{Column, Factors};
use crate::experiment::{GridResult, StudyMeasure, StudyRow};
use crate::report::Finding;
use crate::report::figures::{capitalised, counted, listed};
use crate::stats::Verdict;

pub(super) const MEANINGS: [(StudyMeasure, &str); 4] = [
    (
        StudyMeasure::Fairness,
        "The gap is the largest share less the smallest, and with placements the mean of their \
         gaps. It is fair if surely within the tolerance, and unfair if surely beyond it.",
    ),
    (StudyMeasure::Arena, "The edge is an agent's share of a side less its rival's."),
    (
        StudyMeasure::Course,
        "The lead changes when another side has the most cells alone after a round.",
    ),
    (
        StudyMeasure::Causes,
        "A cause's part is what it adds, after those before it, to foretelling who wins.",
    ),
];

const VERDICTS: [Verdict; 3] = [Verdict::Fair, Verdict::Unfair, Verdict::Inconclusive];
const STANDINGS: [&str; 4] = ["ahead", "behind", "level", "undecided"];

pub(super) fn finding(grid: &GridResult) -> Finding {
    let (factors, columns) = (Factors::of(grid), Column::of(grid));
    let count = |word: &str| {
        let has_it =
            |row: &&StudyRow| columns.first().and_then(|chief| chief.verdict(row)) == Some(word);
        grid.rows.iter().filter(has_it).count()
    };
    let words = VERDICTS.iter().map(Verdict::to_string).chain(STANDINGS.map(String::from));
    let census = listed(words.filter_map(|word| match count(&word) {
        0 => None,
        1 => Some(format!("1 is {word}")),
        rows => Some(format!("{rows} are {word}")),
    }));
    let rows = counted(grid.rows.len() as u64, "row");
    let mut sentences =
        Vec::from_iter((!census.is_empty()).then(|| format!("Of {rows}, {census}.")));
    let shown = if census.is_empty() { 4 } else { 1 };
    sentences.extend(columns.iter().take(shown).filter_map(|column| range(grid, &factors, column)));
    if sentences.is_empty() {
        sentences.push("There are too few games to say anything.".to_owned());
    }
    let is_unanimous = |verdict: &Verdict| count(&verdict.to_string()) == grid.rows.len().max(1);
    let verdict = VERDICTS.into_iter().find(is_unanimous);
    Finding { subject: grid.name.clone(), verdict, text: sentences.join(" ") }
}

/// A figure's ends. Their rows are named only if they surely differ.
fn range(grid: &GridResult, factors: &Factors, column: &Column) -> Option<String> {
    let rows = || grid.rows.iter().filter_map(|row| Some((row, column.estimate(row)?)));
    let (least, low) = rows().min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    let (most, high) = rows().max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    let (from, to) = (column.with_bounds(least), column.with_bounds(most));
    let figures = if std::ptr::eq(least, most) {
        from
    } else if low.high < high.low {
        format!("from {from} for {} up to {to} for {}", factors.label(least), factors.label(most))
    } else {
        format!("from {from} up to {to}, with no sure difference")
    };
    Some(format!("{}: {figures}.", capitalised(&column.heading())))
}
