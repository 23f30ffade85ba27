//! What a grid says, in a few sentences.

use super::factors::Factors;
use super::metric::Metric;
use crate::experiment::{GridResult, StudyRow};
use crate::report::document::Finding;
use crate::report::words::{capitalised, counted, listed};
use crate::stats::Verdict;

const VERDICTS: [Verdict; 3] = [Verdict::Fair, Verdict::Unfair, Verdict::Inconclusive];
const STANDINGS: [&str; 4] = ["ahead", "behind", "level", "undecided"];

pub(super) fn finding(grid: &GridResult) -> Finding {
    let (factors, columns) = (Factors::of(grid), Metric::of(grid));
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
fn range(grid: &GridResult, factors: &Factors, column: &Metric) -> Option<String> {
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
