//! The report on a fairness run: the verdicts, all gaps together, then each layout.

mod gaps;
mod placements;
pub(super) mod shares;
mod worth;

use super::page::{Contents, Figure, Section};
use crate::error::Result;
use crate::experiment::{FairnessResult, FairnessRun};
use crate::report::fairness::{Orders, is_by_lot, order_words};
use crate::report::figures::{counted, listed};
use crate::report::svg::plan;
use crate::report::{Finding, Findings};
use crate::rules::Placement;
use crate::stats::Verdict;

pub(super) fn contents(run: &FairnessRun) -> Result<Contents> {
    let (findings, mut contents) =
        (run.findings(), Contents::of(run, run.partial || run.shard.is_some()));
    contents.warnings.extend(run.notes.iter().cloned());
    for (orders, finding) in Orders::of(run).zip(&findings) {
        let mut section = layout(run, orders)?;
        section.verdict = finding.verdict;
        if findings.len() > 1 {
            section.paragraphs.insert(0, finding.text.clone());
        }
        contents.sections.push(section);
    }
    if let [finding] = &findings[..] {
        contents.title = format!("Fairness of {}", finding.subject);
        contents.headline = headline(finding, &run.results);
        contents.summary = vec![finding.text.clone()];
    } else {
        contents.title = format!("Fairness of {}", counted(findings.len() as u64, "layout"));
        contents.headline = census(&findings, run);
        contents.sections.insert(0, gaps::overview(run)?);
    }
    Ok(contents)
}

/// The result that a layout's verdict is of: the first with games, by lot only if no other has.
fn judged(results: &[FairnessResult]) -> Option<&FairnessResult> {
    results.iter().filter(|result| result.games > 0).min_by_key(|result| is_by_lot(result))
}

fn headline(finding: &Finding, results: &[FairnessResult]) -> String {
    let layout = &finding.subject;
    let Some(result) = judged(results) else {
        return format!("No game has been played on {layout}");
    };
    let is_random = result.placements.is_some() && result.rules.placement == Placement::Random;
    let subject = if is_random { format!("random placement on {layout}") } else { layout.clone() };
    match result.verdict {
        Verdict::Inconclusive => {
            format!("Whether {subject} is fair {} is still open", order_words(result))
        }
        verdict if is_random => {
            format!("Random placement on {layout} is {verdict} {}", order_words(result))
        }
        verdict => format!("{layout} is {verdict} {}", order_words(result)),
    }
}

/// `Of 10 layouts as played, 3 are fair and 7 are unfair`.
fn census(findings: &[Finding], run: &FairnessRun) -> String {
    let part = |verdict: Verdict| match findings
        .iter()
        .filter(|finding| finding.verdict == Some(verdict))
        .count()
    {
        0 => None,
        1 => Some(format!("1 is {verdict}")),
        all if all == findings.len() => Some(format!("all are {verdict}")),
        count => Some(format!("{count} are {verdict}")),
    };
    let parts =
        [Verdict::Fair, Verdict::Unfair, Verdict::Inconclusive].into_iter().filter_map(part);
    let how = if run.results.iter().all(is_by_lot) { "by lot" } else { "as played" };
    format!("Of {} {how}, {}", counted(findings.len() as u64, "layout"), listed(parts))
}

fn layout(run: &FairnessRun, orders: Orders) -> Result<Section> {
    let mut section = Section { heading: orders.first.layout.clone(), ..Section::default() };
    for note in orders.all.iter().flat_map(|result| &result.notes) {
        section.paragraphs.extend((!section.paragraphs.contains(note)).then(|| note.clone()));
    }
    let played: Vec<&FairnessResult> =
        orders.all.iter().filter(|result| result.games > 0).collect();
    let Some(&first) = played.first() else { return Ok(section) };
    if first.placements.is_some() {
        over_placements(&mut section, run, &played)?;
    } else {
        on_one_board(&mut section, &played)?;
    }
    section.tables.insert(0, gaps::table(&played));
    Ok(section)
}

fn on_one_board(section: &mut Section, results: &[&FairnessResult]) -> Result<()> {
    for (place, &result) in results.iter().enumerate() {
        // By lot the seats of a symmetric board are equal, so one drawing of it is enough.
        if place == 0 || !(result.symmetric && is_by_lot(result)) {
            let (when, chances) =
                (order_words(result), shares::chances(&result.sides, &result.capitals));
            let svg =
                plan::chances(&format!("The board, {when}"), &result.board(None)?, None, &chances);
            let caption = format!("From {}.", counted(result.games, "game"));
            let name = format!("{} board {}", result.layout, result.order);
            section.figures.push(Figure::new(&name, caption, svg).tall());
        }
        shares::add_seats(section, result)?;
        if place == 0 {
            section.figures.push(gaps::of_layout(results, &[])?);
        }
        // In any other order the turns are the seats again.
        if is_by_lot(result) {
            shares::add_turns(section, result)?;
        }
    }
    Ok(())
}

fn over_placements(
    section: &mut Section,
    run: &FairnessRun,
    results: &[&FairnessResult],
) -> Result<()> {
    // Over placements a seat is only a label, and it is the turns that can differ.
    let has_turns = |result: &&&FairnessResult| {
        result.by_placement.iter().all(|placement| placement.turns.len() == result.turns.len())
    };
    let first = results[0];
    let add_turns = |section: &mut Section| {
        results.iter().filter(has_turns).try_for_each(|result| shares::add_turns(section, result))
    };
    if first.seats_are_suits {
        add_turns(section)?;
    }
    section.figures.push(gaps::of_layout(results, &run.marked)?);
    for result in results {
        section.figures.push(placements::spread(run, result)?);
    }
    section.figures.extend(placements::ends(first)?);
    // By lot, a cell's worth is not mixed with that of a turn.
    let unmixed = results.iter().find(|result| is_by_lot(result)).unwrap_or(&first);
    if let Some((figure, table)) = worth::heat(unmixed)? {
        section.figures.push(figure);
        section.tables.push(table);
    }
    if !first.seats_are_suits {
        add_turns(section)?;
    }
    section.tables.extend(results.iter().map(|result| placements::table(result)));
    Ok(())
}
