//! The sentences that open and close the report on a fairness run.

use super::groups::{LayoutResults, games_phrase, is_by_lot, order_phrase};
use super::verdict;
use crate::experiment::{FairnessResult, FairnessRun, Forfeits};
use crate::report::document::{Finding, Summary};
use crate::report::percent::percentage_points;
use crate::report::results::command::Flags;
use crate::report::results::glossary;
use crate::report::results::run_status::{RunStatus, forfeited};
use crate::report::words::{self, counted, distinct, joined, listed};
use crate::rules::Placement;
use crate::stats::Verdict;

pub(super) fn summary(run: &FairnessRun) -> Summary {
    let status = RunStatus {
        partial: run.partial,
        shard: run.shard,
        until_decided: run.results.iter().any(|result| result.until_decided),
        reproducible: run.results.iter().all(|result| result.reproducible),
    };
    let layouts = LayoutResults::of(run);
    let findings: Vec<Finding> =
        layouts.iter().map(|layout| verdict::finding(run, layout)).collect();
    let (subject, headline, answers) = match (&layouts[..], &findings[..]) {
        ([layout], [finding]) => {
            (finding.subject.clone(), headline(layout), vec![finding.text.clone()])
        }
        _ => (counted(layouts.len() as u64, "layout"), census(run, &findings), Vec::new()),
    };
    let mut forfeits = Forfeits::default();
    run.results.iter().for_each(|result| forfeits.add(&result.forfeits));
    let mut notes = vec![glossary::CONFIDENCE.to_owned()];
    notes.extend(verdict::symmetry_note(&layouts));
    notes.extend(
        forfeited(&forfeits)
            .map(|games| format!("The agent forfeited {games}, which affects the shares.")),
    );
    notes.extend(status.notes());
    let remarks = run.notes.iter().chain(run.results.iter().flat_map(|result| &result.notes));
    notes.extend(distinct(remarks).into_iter().map(|note| format!("Note: {note}.")));
    Summary {
        title: format!("Fairness of {subject}"),
        incomplete: status.incomplete(),
        headline,
        answers,
        findings,
        description: description(run, &layouts),
        definitions: definitions(run),
        notes,
        scope: Some(format!("All of this holds for this agent only, {}.", glossary::SCOPE)),
        commands: commands(run, &layouts, status),
    }
}

fn headline(layout: &LayoutResults) -> String {
    let name = &layout.first().layout;
    let Some(result) = layout.judged() else { return format!("{name} was not played") };
    // The headline comes before the definition of "by lot".
    let when =
        if is_by_lot(result) { "in a random turn order".into() } else { order_phrase(result) };
    let is_random = result.placements.is_some() && result.rules.placement == Placement::Random;
    let placed = if is_random { " with random placement" } else { "" };
    match result.verdict {
        Verdict::Inconclusive => format!("Whether {name}{placed} is fair {when} is inconclusive"),
        verdict => format!("{name}{placed} is {verdict} {when}"),
    }
}

/// `Of 10 layouts as played, 3 are fair and 7 are unfair`.
fn census(run: &FairnessRun, findings: &[Finding]) -> String {
    let word = |finding: &Finding| finding.verdict.map_or("not played".into(), |v| v.to_string());
    let how =
        if run.results.iter().all(is_by_lot) { "in a random turn order" } else { "as played" };
    let layouts = counted(findings.len() as u64, "layout");
    format!("Of {layouts} {how}, {}", words::census(findings.iter().map(word)))
}

fn description(run: &FairnessRun, layouts: &[LayoutResults]) -> String {
    let agents = listed(distinct(run.results.iter().map(|result| &result.agent)));
    let own_rules =
        |result: &FairnessResult| format!("{} on {}", words::rules(&result.rules), result.layout);
    let rules = match &distinct(run.results.iter().map(|result| words::rules(&result.rules)))[..] {
        [rules] => rules.clone(),
        _ => joined(distinct(layouts.iter().map(|layout| own_rules(layout.first()))), "; "),
    };
    let (games, seed) = (games_phrase(&run.results), run.seed);
    let each = if run.results.len() > 1 { " for each layout and order" } else { "" };
    format!("Fairness when {agents} plays every seat, under {rules}: {games}{each}, seed {seed}.")
}

fn definitions(run: &FairnessRun) -> Vec<String> {
    let tolerance = match distinct(run.results.iter().map(|result| result.tolerance))[..] {
        [tolerance] => percentage_points(tolerance),
        _ => "the tolerance".to_owned(),
    };
    let mut terms = vec![glossary::gap(&tolerance), glossary::PAR.into(), glossary::BY_LOT.into()];
    let has_placements = run.results.iter().any(|result| result.placements.is_some());
    terms.extend(has_placements.then(|| glossary::PLACEMENT.into()));
    terms.extend(glossary::agents(run.results.iter().map(|result| &result.agent)));
    terms
}

/// One command for each stretch of layouts that need the same flags.
fn commands(run: &FairnessRun, layouts: &[LayoutResults], status: RunStatus) -> Vec<String> {
    let arguments = |layout: &LayoutResults| {
        let (first, mut flags) = (layout.first(), Flags::default());
        flags.agents([&first.agent]).rules(first.from_record, &first.rules);
        if !matches!(layout.orders[..], [own, lot] if own.own_order && is_by_lot(lot)) {
            flags.add_each("order", layout.orders.iter().map(|result| &result.order));
        }
        flags.add_each("placements", first.placements.map(|placements| placements.count));
        flags.run(first.games_asked, run.seed, first.tolerance, status);
        (first.layout.clone(), flags)
    };
    let command = |alike: &[(String, Flags)]| {
        alike[0].1.command("fairness", &Vec::from_iter(alike.iter().map(|(layout, _)| &**layout)))
    };
    let layouts: Vec<_> = layouts.iter().map(arguments).collect();
    layouts.chunk_by(|a, b| a.1 == b.1).map(command).collect::<Option<_>>().unwrap_or_default()
}
