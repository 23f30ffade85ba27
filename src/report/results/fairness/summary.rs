//! The sentences that open and close the report on a fairness run.

use super::{
    LayoutResults, agents, games_phrase, is_by_lot, order_phrase, skill, subject, verdict,
};
use crate::experiment::{FairnessResult, FairnessRun, Forfeits};
use crate::report::document::{Finding, Summary};
use crate::report::percent::percentage_points;
use crate::report::results::command::Flags;
use crate::report::results::run_status::{RunStatus, forfeited};
use crate::report::results::{glossary, withheld};
use crate::report::words::{self, counted, distinct, joined};
use crate::rules::{Cards, Placement};
use crate::stats::Verdict;

/// The largest board on which a duel is worth solving.
const MAX_SOLVED_SQUARES: usize = 81;

pub(super) fn summary(run: &FairnessRun) -> Summary {
    let status = RunStatus {
        partial: run.partial,
        shard: run.shard,
        until_decided: run.results.iter().any(|result| result.until_decided),
        // The results' own notes say if they are not reproducible.
        reproducible: true,
    };
    let layouts = LayoutResults::of(run);
    let findings: Vec<Finding> =
        layouts.iter().map(|layout| verdict::finding(run, layout)).collect();
    let has_skills = agents(run).len() > 1;
    let how = match &distinct(layouts.iter().filter_map(LayoutResults::judged).map(plain_order))[..]
    {
        [order] => order.clone(),
        _ => "as played".to_owned(),
    };
    let subject = match distinct(run.results.iter().map(|result| &result.layout))[..] {
        [only] => only.clone(),
        ref all => counted(all.len() as u64, "layout"),
    };
    let title = format!("Fairness of {subject}");
    // The warning comes first and says that there is no verdict, so the headline does not.
    let has_no_verdict = findings.iter().all(|finding| finding.verdict.is_none());
    let players = for_players(&run.results);
    let unjudged = format!("{title} {players}");
    let (headline, mut answers) = match &layouts[..] {
        _ if run.results.iter().all(|result| result.games == 0) => {
            ("No game has been played".to_owned(), Vec::new())
        }
        [layout] if has_no_verdict => (unjudged, Vec::from_iter(verdict::answer(run, layout))),
        _ if has_no_verdict => (unjudged, Vec::new()),
        _ if has_skills => (skill::headline(run, &layouts, &how), skill::answers(run, &layouts)),
        [layout] => (headline(layout), Vec::from_iter(verdict::answer(run, layout))),
        _ => {
            let verdicts = words::census(layouts.iter().map(LayoutResults::verdict_word));
            let count = counted(layouts.len() as u64, "layout");
            (format!("Of {count} {how}, {verdicts} {players}"), Vec::new())
        }
    };
    let has = |verdict| findings.iter().any(|finding| finding.verdict == Some(verdict));
    answers.extend(has(Verdict::Inconclusive).then(|| glossary::MORE_GAMES.into()));
    let strongest = run.results.last().filter(|last| has(Verdict::Fair) && last.unsolved.is_none());
    answers.extend(strongest.map(stronger_check));
    Summary {
        title,
        incomplete: status.incomplete(),
        withheld: warnings(run, &layouts),
        headline,
        answers,
        findings,
        description: description(run, &layouts),
        definitions: definitions(run),
        notes: notes(run, &layouts, status),
        scope: Some(format!(
            "All of this holds for {} only, {}.",
            if has_skills { "these agents" } else { "this agent" },
            glossary::SCOPE
        )),
        commands: commands(run, &layouts, status),
    }
}

fn notes(run: &FairnessRun, layouts: &[LayoutResults], status: RunStatus) -> Vec<String> {
    let mut forfeits = Forfeits::default();
    run.results.iter().for_each(|result| forfeits.add(&result.forfeits));
    let is_anytime = !status.until_decided && run.results.iter().any(|result| result.anytime);
    let by_skill = "The agents are taken to rise in skill in the order given.";
    let anytime = "The intervals are wider, so that they hold wherever the run stops.";
    let notes = [
        Some(glossary::CONFIDENCE.to_owned()),
        (agents(run).len() > 1).then(|| by_skill.into()),
        verdict::symmetry_note(run, layouts),
        forfeited(&forfeits).map(|all| format!("Forfeits ended {all}, which affects the shares.")),
        is_anytime.then(|| anytime.into()),
    ];
    let remarks = run.notes.iter().chain(run.results.iter().flat_map(|result| &result.notes));
    let remarks = distinct(remarks).into_iter().map(|note| format!("Note: {note}."));
    notes.into_iter().flatten().chain(status.notes()).chain(remarks).collect()
}

/// How to check a fair verdict with a stronger player than that of `result`.
fn stronger_check(result: &FairnessResult) -> String {
    let is_open_duel = result.capitals.len() == 2 && result.rules.cards == Cards::Open;
    match is_open_duel && result.grid.concat().len() <= MAX_SOLVED_SQUARES {
        true => glossary::check_with("perfect"),
        false => glossary::stronger_check(&result.agent),
    }
}

/// `for greedy and expert`, or `under perfect play`.
fn for_players<'a>(results: impl IntoIterator<Item = &'a FairnessResult>) -> String {
    let results = Vec::from_iter(results);
    if results.iter().all(|result| result.unsolved.is_some()) {
        return "under perfect play".to_owned();
    }
    let players = distinct(results.iter().map(|result| glossary::player(&result.agent)));
    format!("for {}", words::listed(players))
}

/// The turn order for a headline, which comes before the definition of "by lot".
fn plain_order(result: &FairnessResult) -> String {
    if is_by_lot(result) { "in a random turn order".into() } else { order_phrase(result) }
}

fn headline(layout: &LayoutResults) -> String {
    let name = &layout.first().layout;
    let Some(result) = layout.judged() else { return format!("{name} was not played") };
    let when = format!("{} {}", plain_order(result), for_players([result]));
    let is_random = result.placements.is_some() && result.rules.placement == Placement::Random;
    let placed = if is_random { " with random placement" } else { "" };
    match result.verdict {
        Verdict::Inconclusive => format!("Whether {name}{placed} is fair {when} is inconclusive"),
        verdict => format!("{name}{placed} is {verdict} {when}"),
    }
}

/// A layout is named once if all its orders lack a verdict for the same reason.
fn warnings(run: &FairnessRun, layouts: &[LayoutResults]) -> Vec<String> {
    let named = |layout: &LayoutResults| {
        let is_alike =
            layout.orders.iter().all(|result| result.withheld == layout.first().withheld);
        let name = |result: &&FairnessResult| match subject(run, result) {
            subject if is_alike => (subject, result.withheld),
            subject => (format!("{subject} {}", order_phrase(result)), result.withheld),
        };
        layout.orders.iter().map(name).collect::<Vec<_>>()
    };
    withheld::warnings(layouts.iter().flat_map(named))
}

fn description(run: &FairnessRun, layouts: &[LayoutResults]) -> String {
    let (players, has_skills) = (joined(agents(run), " or "), agents(run).len() > 1);
    let own_rules =
        |result: &FairnessResult| format!("{} on {}", words::rules(&result.rules), result.layout);
    let rules = match &distinct(run.results.iter().map(|result| words::rules(&result.rules)))[..] {
        [rules] => rules.clone(),
        _ => joined(distinct(layouts.iter().map(|layout| own_rules(layout.first()))), "; "),
    };
    let (games, seed) = (games_phrase(&run.results), run.seed);
    let each = match run.results.len() {
        _ if has_skills => " for each layout, order and agent",
        2.. => " for each layout and order",
        _ => "",
    };
    format!("Fairness when {players} plays every seat, under {rules}: {games}{each}, seed {seed}.")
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
    let has_games = run.results.iter().any(|result| result.games > 0);
    let was_stopped = run.partial && run.shard.is_none() && has_games;
    let status = RunStatus { until_decided: status.until_decided && !was_stopped, ..status };
    let stop = |result: &FairnessResult| (result.games, result.anytime);
    let alone: Vec<LayoutResults>;
    let groups = if was_stopped && distinct(run.results.iter().map(stop)).len() > 1 {
        // Each result ended at a count of its own, so each needs a command.
        alone = run.results.iter().map(|result| LayoutResults { orders: vec![result] }).collect();
        alone.chunks(1)
    } else {
        skill::by_layout(run, layouts)
    };
    let runs: Vec<(&String, Flags)> = groups
        .filter(|by_agent| !was_stopped || by_agent[0].first().games > 0)
        .map(|by_agent| (&by_agent[0].first().layout, flags(by_agent, status, was_stopped)))
        .collect();
    let command = |alike: &[(&String, Flags)]| {
        alike[0].1.command("fairness", &Vec::from_iter(alike.iter().map(|run| run.0.as_str())))
    };
    runs.chunk_by(|a, b| a.1 == b.1).map(command).collect::<Option<_>>().unwrap_or_default()
}

/// The flags of one layout's results for every agent. For a run that `was_stopped`, they play just
/// the games that it has, and give the same bounds.
fn flags(by_agent: &[LayoutResults], status: RunStatus, was_stopped: bool) -> Flags {
    let (first, orders) = (by_agent[0].first(), &by_agent[0].orders);
    let mut flags = Flags::default();
    flags.agents(by_agent.iter().map(|one| &one.first().agent));
    flags.rules(first.from_record, &first.rules);
    // Agents differ in their orders, placements or games only where these were left to the default.
    let all_alike = |setting: fn(&LayoutResults) -> u64| {
        by_agent.iter().all(|one| setting(one) == setting(&by_agent[0]))
    };
    let is_usual = matches!(orders[..], [own, lot] if own.own_order && is_by_lot(lot));
    let same_orders = all_alike(|one| one.orders.len() as u64);
    if same_orders && !is_usual {
        flags.add_each("order", orders.iter().map(|result| &result.order));
    }
    if all_alike(|one| one.first().by_placement.len() as u64) {
        flags.add_each("placements", first.placements.map(|placements| placements.count));
    }
    flags.switch("explain", first.explanation.is_some());
    let is_anytime = match was_stopped {
        true => first.anytime || first.until_decided,
        false => first.anytime && !first.partial,
    };
    flags.switch("anytime", is_anytime);
    if was_stopped {
        flags.add("games", first.games);
    } else if same_orders && all_alike(|one| one.first().games_asked) {
        flags.add("games", first.games_asked);
    }
    flags.seed_and_stopping(first.seed, first.tolerance, status);
    flags
}
