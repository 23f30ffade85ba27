//! The sentences that open and close the report on a fairness run.

use super::{
    LayoutResults, agents, games_phrase, is_by_lot, order_phrase, skill, subject, verdict,
};
use crate::experiment::{FairnessResult, FairnessRun};
use crate::limits;
use crate::report::Summary;
use crate::report::results::command::Flags;
use crate::report::results::glossary;
use crate::report::results::run_status::{RunStatus, forfeit_note};
use crate::report::words::{self, counted, distinct, joined};
use crate::rules::{Cards, Placement};
use crate::stats::Verdict;

/// The largest board on which a duel is worth solving.
const MAX_SOLVED_SQUARES: usize = 81;

pub(super) fn summary(run: &FairnessRun) -> Summary {
    let until_decided = run.results.iter().any(|result| result.until_decided);
    let status = RunStatus { partial: run.partial, shard: run.shard, until_decided };
    let (layouts, agents) = (LayoutResults::all(run), agents(run));
    let by_layout = Vec::from_iter(layouts.chunks(agents.len().max(1)));
    let findings = Vec::from_iter(layouts.iter().map(|it| verdict::finding(run, it, true)));
    let title = match distinct(run.results.iter().map(|result| &result.layout))[..] {
        [only] => format!("Fairness of {only}"),
        ref all => format!("Fairness of {}", counted(all.len() as u64, "layout")),
    };
    // A headline comes before the definition of "by lot".
    let plain = |it| if is_by_lot(it) { "in a random turn order".into() } else { order_phrase(it) };
    let orders = distinct(layouts.iter().filter_map(|layout| layout.judged).map(plain));
    let how = if let [order] = &orders[..] { order } else { "as played" };
    let players = match run.results.iter().all(|result| result.unsolved.is_some()) {
        true => "under perfect play".to_owned(),
        false => format!("for {}", words::listed(agents.iter().map(|it| glossary::player(it)))),
    };
    // The warning comes first and says what has no verdict, so the headline and answers do not.
    let has_verdict = findings.iter().any(|finding| finding.verdict.is_some());
    let headline = match &layouts[..] {
        _ if run.results.iter().all(|it| it.games == 0) => "No game has been played".to_owned(),
        _ if !has_verdict => format!("{title} {players}"),
        _ if agents.len() > 1 => skill::headline(&by_layout, how),
        [LayoutResults { judged: Some(only), .. }] => headline(only, &format!("{how} {players}")),
        _ => {
            let verdicts = words::census(layouts.iter().map(|layout| layout.word.clone()));
            format!("Of {} {how}, {verdicts} {players}", counted(layouts.len() as u64, "layout"))
        }
    };
    let mut answers = match &layouts[..] {
        [only] => {
            let reasons = only.played.iter().filter_map(|result| result.reason());
            [verdict::finding(run, only, false).text].into_iter().chain(reasons).collect()
        }
        _ if agents.len() > 1 && has_verdict => skill::answers(&by_layout),
        _ => Vec::new(),
    };
    answers.retain(|text| !text.is_empty());
    let has = |verdict| findings.iter().any(|finding| finding.verdict == Some(verdict));
    answers.extend(has(Verdict::Inconclusive).then(|| glossary::MORE_GAMES.into()));
    let strongest = run.results.last().filter(|last| has(Verdict::Fair) && last.unsolved.is_none());
    answers.extend(strongest.map(stronger_check));
    let has_remedies = |it: &&FairnessResult| {
        let has_seats = it.placements.is_none() && !it.details.from_record;
        it.verdict == Verdict::Unfair && has_seats && it.capitals.len() <= limits::BALANCE_SEATS
    };
    answers.extend(layouts.iter().filter_map(|it| it.judged).find(has_remedies).and_then(remedy));
    let parts = layouts.iter().flat_map(|layout| {
        // A layout is named once if all its orders lack a verdict for the same reason.
        let is_alike = layout.orders.iter().all(|it| it.withheld == layout.first.withheld);
        let when = move |it| if is_alike { "".into() } else { format!(" {}", order_phrase(it)) };
        layout.orders.iter().map(move |&it| (subject(run, it) + &when(it), it.withheld))
    });
    let whom = if agents.len() > 1 { "these agents" } else { "this agent" };
    Summary {
        title,
        warnings: status.warnings(parts.collect()),
        headline,
        answers,
        findings,
        description: description(run),
        definitions: definitions(run),
        notes: notes(run, &layouts, status),
        scope: Some(format!("All of this holds for {whom} only, {}.", glossary::SCOPE)),
        commands: commands(run, &by_layout, status),
        ..Summary::default()
    }
}

fn headline(result: &FairnessResult, when: &str) -> String {
    let is_random = result.placements.is_some() && result.rules.placement == Placement::Random;
    let name =
        format!("{}{}", result.layout, if is_random { " with random placement" } else { "" });
    match result.verdict {
        Verdict::Inconclusive => format!("The games do not show whether {name} is fair {when}"),
        verdict => format!("{name} is {verdict} {when}"),
    }
}

/// Where to look for a remedy for an unfair layout.
fn remedy(result: &FairnessResult) -> Option<String> {
    let mut flags = Flags::default();
    flags.switch("simple", true).rules(false, &result.rules);
    let command = flags.command("balance", &[&result.layout])?;
    Some(format!("To find a rule that makes {} fair: {command}", result.layout))
}

/// How to check a fair verdict with a stronger player than that of `result`.
fn stronger_check(result: &FairnessResult) -> String {
    let is_open_duel = result.capitals.len() == 2 && result.rules.cards == Cards::Open;
    let squares: usize = result.grid.iter().flatten().map(String::len).sum();
    match is_open_duel && squares <= MAX_SOLVED_SQUARES {
        true => glossary::check_with("perfect"),
        false => glossary::stronger_check(&result.agent),
    }
}

fn description(run: &FairnessRun) -> String {
    let own_rules = |it: &FairnessResult| format!("{} on {}", words::rules(&it.rules), it.layout);
    let rules = match &distinct(run.results.iter().map(|result| words::rules(&result.rules)))[..] {
        [rules] => rules.clone(),
        _ => joined(distinct(run.results.iter().map(own_rules)), "; "),
    };
    let each = match (agents(run).len(), run.results.len()) {
        (2.., _) => " for each layout, order and agent",
        (_, 2..) => " for each layout and order",
        _ => "",
    };
    let (players, games, seed) =
        (joined(agents(run), " or "), games_phrase(&run.results), run.seed);
    format!("Fairness when {players} plays every seat, under {rules}: {games}{each}, seed {seed}.")
}

fn definitions(run: &FairnessRun) -> Vec<String> {
    let tolerances = distinct(run.results.iter().map(|result| result.tolerance));
    let mut terms = vec![glossary::gap(&tolerances), glossary::PAR.into(), glossary::BY_LOT.into()];
    let has_placements = run.results.iter().any(|result| result.placements.is_some());
    terms.extend(has_placements.then(|| glossary::PLACEMENT.into()));
    terms.extend(glossary::agents(run.results.iter().map(|result| &result.agent)));
    terms
}

fn notes(run: &FairnessRun, layouts: &[LayoutResults], status: RunStatus) -> Vec<String> {
    let is_anytime = !status.until_decided && run.results.iter().any(|it| it.details.anytime);
    let by_skill = "The agents are taken to rise in skill in the order given.";
    let anytime = "The intervals are wider, so that they hold wherever the run stops.";
    let own = [
        Some(glossary::CONFIDENCE.to_owned()),
        (agents(run).len() > 1).then(|| by_skill.into()),
        verdict::symmetry_note(layouts),
        forfeit_note(&run.results.iter().map(|result| result.forfeits).sum()),
        is_anytime.then(|| anytime.into()),
    ];
    let notes = run.notes.iter().chain(run.results.iter().flat_map(|it| &it.details.notes));
    status.notes(&own, &distinct(notes.cloned()))
}

/// One command for each stretch of layouts that need the same flags. For a run that was stopped,
/// they play just the games that it has, and give the same bounds.
fn commands(run: &FairnessRun, layouts: &[&[LayoutResults]], status: RunStatus) -> Vec<String> {
    let played = || run.results.iter().filter(|result| result.games > 0);
    let was_stopped = run.partial && run.shard.is_none() && played().next().is_some();
    let stops = distinct(run.results.iter().map(|result| (result.games, result.details.anytime)));
    // Results that ended at different counts need a command each.
    let alone = Vec::from_iter(played().map(|result| LayoutResults::new(vec![result])));
    let alone = Vec::from_iter(alone.chunks(1));
    let groups = if was_stopped && stops.len() > 1 { &alone } else { layouts };
    let runs = groups.iter().map(|it| (&*it[0].first.layout, flags(it, status, was_stopped)));
    let command = |alike: &[(&str, Flags)]| {
        alike[0].1.command("fairness", &Vec::from_iter(alike.iter().map(|run| run.0)))
    };
    let runs = Vec::from_iter(runs);
    runs.chunk_by(|a, b| a.1 == b.1).map(command).collect::<Option<_>>().unwrap_or_default()
}

/// The flags of one layout's results for every agent.
fn flags(by_agent: &[LayoutResults], mut status: RunStatus, was_stopped: bool) -> Flags {
    let LayoutResults { first, orders, .. } = &by_agent[0];
    let (details, mut flags) = (&first.details, Flags::default());
    flags.agents(by_agent.iter().map(|one| &one.first.agent));
    flags.rules(details.from_record, &first.rules);
    // Agents differ in their orders, placements or games only where these were left to the default.
    let agree = |on: fn(&LayoutResults) -> u64| distinct(by_agent.iter().map(on)).len() == 1;
    let same_orders = agree(|one| one.orders.len() as u64);
    if same_orders && !matches!(orders[..], [_, lot] if details.own_order && is_by_lot(lot)) {
        flags.add_each("order", orders.iter().map(|result| &result.order));
    }
    if agree(|one| one.first.by_placement.len() as u64) {
        flags.add_each("placements", first.placements.map(|placements| placements.count));
    }
    flags.switch("explain", first.explanation.is_some());
    if was_stopped {
        status.until_decided = false;
        flags.switch("anytime", details.anytime || first.until_decided).add("games", first.games);
    } else {
        let same_games = same_orders && agree(|one| one.first.details.games_asked);
        flags.switch("anytime", details.anytime && !first.partial);
        flags.add_each("games", same_games.then_some(details.games_asked));
    }
    flags.run(first.seed, first.tolerance, status);
    flags
}
