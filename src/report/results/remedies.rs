//! The report on the simple remedies: a ranked table, and the sentence to print.

use super::command::Flags;
use super::{glossary, shares, withheld};
use crate::experiment::{FairnessResult, Remedies, Remedy, RemedyKind};
use crate::report::percent::gap_clause;
use crate::report::svg::plot::Row;
use crate::report::words::{self, capitalised, counted, distinct, listed, or_blank};
use crate::report::{
    CsvWriter, Finding, Findings, FoundFile, Percent, Report, Section, Summarise, Summary, Table,
    escape,
};
use crate::rules::Rules;
use crate::stats::{Verdict, default_tolerance};

/// Every check with its remedy.
fn checks(result: &Remedies) -> impl Iterator<Item = (&Remedy, &FairnessResult)> {
    result.remedies.iter().flat_map(|it| it.checks.iter().map(move |check| (it, check)))
}

/// One check for each agent, from the weakest agent.
fn judges(result: &Remedies) -> Vec<&FairnessResult> {
    let mut all = Vec::from_iter(checks(result).map(|(_, check)| check));
    all.sort_by_key(|check| (check.agent != result.original().agent, check.unsolved.is_some()));
    all.dedup_by_key(|check| &check.agent);
    all
}

fn verdict(remedy: &Remedy) -> String {
    if remedy.checks.is_empty() { "fair by proof".into() } else { remedy.verdict.to_string() }
}

/// A remedy's rule, and its verdict with the gap for each player who judged it.
fn finding(remedy: &Remedy) -> Finding {
    let gap = |check: &FairnessResult| {
        let gap = Percent::for_intervals([check.gap]).with_bounds(check.gap);
        format!("{gap} percentage points for {}", glossary::player(&check.agent))
    };
    let gaps = (!remedy.checks.is_empty()).then(|| listed(remedy.checks.iter().map(gap)));
    let gaps = or_blank(gaps.map(|gaps| format!(": the gap is {gaps}")));
    let text = format!("{} {}{gaps}.", remedy.sentence, capitalised(&verdict(remedy)));
    Finding { subject: remedy.name.to_string(), verdict: Some(remedy.verdict), text }
}

impl Remedies {
    /// Why the best remedy is fair, and what it leaves as it was.
    pub fn reason(&self) -> String {
        let (best, original) = (&self.remedies[0], self.original());
        let players = listed(best.checks.iter().map(|check| glossary::player(&check.agent)));
        let shared = format!(
            "It shares the advantage out and does not remove it: in fixed order {} for {}.",
            gap_clause(original.gap, original.sides.len()),
            glossary::player(&original.agent)
        );
        match best.name {
            RemedyKind::SeatsByLot | RemedyKind::Match => format!(
                "No rule was shown to make the seats equal. This one is fair by proof, since every \
                 player has every seat equally often. {shared}"
            ),
            _ if best.checks.is_empty() => format!(
                "The board is symmetric, so this is fair by proof, for players of any skill who \
                 prefer no direction. {shared}"
            ),
            _ => format!("It is the simplest rule that was fair on fresh games, for {players}."),
        }
    }
}

/// The flags for the first agent and the tolerance, unless they are the defaults, and for `rules`.
fn flags(original: &FairnessResult, rules: &Rules) -> Flags {
    let (FairnessResult { agent, tolerance, .. }, mut flags) = (original, Flags::default());
    let is_usual = *tolerance == default_tolerance(original.sides.len());
    flags.agents(Some(agent).filter(|agent| glossary::player(agent) != "expert"));
    flags.rules(false, rules);
    if !is_usual {
        flags.tolerance(*tolerance);
    }
    flags
}

fn rules_file(Remedy { rules, order, .. }: &Remedy) -> Option<FoundFile> {
    let about = format!("the rules file, which --out-rules writes; play it with --order {order}");
    Some(FoundFile { name: "fair.toml", about, text: rules.file_contents("fair.toml").ok()? })
}

/// A command that checks the best remedy on a new seed, if it is one that a game can be played under.
fn check_section(result: &Remedies) -> Option<Section> {
    let (best, original) = (&result.remedies[0], result.original());
    let mut flags = flags(original, &best.rules);
    flags.add("order", &best.order).add("games", original.games);
    flags.add("seed", original.seed.wrapping_add(1));
    let command = flags.command("fairness", &[&original.layout])?;
    let lines = ["To check the best remedy on other games:".into(), command];
    (best.name < RemedyKind::SeatsByLot).then(|| Section::new("A second check").with(lines))
}

impl Summarise for Remedies {
    fn summary(&self) -> Summary {
        let original @ FairnessResult { layout, rules, tolerance, seed, .. } = self.original();
        let (best, judges) = (&self.remedies[0], judges(self));
        let headline = match best.name {
            RemedyKind::NoChange => format!("{layout} needs no remedy"),
            name => format!("The simplest fair rule for {layout}: {name}"),
        };
        let games = judges.iter().map(|check| {
            format!("{} for {}", counted(check.games, "game"), glossary::player(&check.agent))
        });
        let method = "The best order and the head start were chosen on other games than these. A \
                      remedy that is fair for the first agent is played again by a stronger one, \
                      and counts as fair only if all agree.";
        let mut flags = flags(original, rules);
        flags.switch("simple", true).add("games", self.games_asked);
        flags.add("confirm", original.games).add("seed", seed);
        let terms = vec![glossary::gap(&[*tolerance]), glossary::BY_LOT.into()];
        let notes = vec![glossary::CONFIDENCE.into(), method.into()];
        Summary {
            title: format!("Simple remedies for {layout}"),
            warnings: withheld::warnings(&[("the game as it is".to_owned(), original.withheld)]),
            headline,
            answers: vec![format!("Print in the rule book: \"{}\"", self.advice), self.reason()],
            findings: self.remedies.iter().map(finding).collect(),
            files: Vec::from_iter(rules_file(best)),
            description: format!(
                "Simple remedies for {layout} under {}, seed {seed}: judged on {}.",
                words::rules(rules),
                listed(games)
            ),
            definitions: [terms, glossary::agents(judges.iter().map(|it| &it.agent))].concat(),
            notes: [notes, distinct(original.details.notes.iter().cloned())].concat(),
            scope: Some(format!("What was measured holds for these agents, {}.", glossary::SCOPE)),
            commands: Vec::from_iter(flags.command("balance", &[layout])),
        }
    }

    fn sections(&self) -> Vec<Section> {
        let original = self.original();
        let percent = Percent::for_intervals([original.gap]).for_sides(original.sides.len());
        let caption = "The remedies, best first, with the gap in percentage points for each agent";
        let mut gaps = Table::of(caption, &self.remedies).text("remedy", |it| it.name);
        for FairnessResult { agent, .. } in judges(self) {
            gaps = gaps.number(&short_name(agent, original), |remedy| {
                let check = remedy.checks.iter().find(|check| check.agent == *agent);
                or_blank(check.map(|check| percent.with_bounds(check.gap)))
            });
        }
        let sentences = Table::of("What each remedy says", &self.remedies)
            .text("remedy", |it| it.name)
            .text("rule", |it| &it.sentence);
        let rows = checks(self).map(|(remedy, check)| {
            let label = format!("{}, {}", remedy.name, short_name(&check.agent, original));
            Row::gap(&capitalised(&label), check.gap, check.verdict)
        });
        let (title, rows) = ("Gap under each remedy", Vec::from_iter(rows));
        let plot = shares::gaps("gaps", title, &rows, original.tolerance, "fresh games");
        let tables = [gaps.text("verdict", verdict).build(), sentences.build()];
        let remedies = Section::new("Remedies").with(tables).with([plot]);
        [remedies].into_iter().chain(check_section(self)).collect()
    }
}

/// A judge's name in a table: its kind, and its budget if that differs from the first judge's.
fn short_name(agent: &str, original: &FairnessResult) -> String {
    let (kind, options) = agent.split_once(':').unwrap_or((agent, ""));
    let is_budget = |option: &&str| option.starts_with("sims=") || option.starts_with("ms=");
    let budget = options.split(',').find(is_budget).filter(|_| agent != original.agent);
    format!("{kind}{}", or_blank(budget.map(|budget| format!(":{budget}"))))
}

impl Findings for Remedies {}

/// CSV has a row for each remedy and agent, and one without an agent for each proof.
impl Report for Remedies {
    fn json(&self) -> String {
        escape::json_text(&self.to_json())
    }

    fn csv(&self) -> String {
        let mut csv = CsvWriter::new(
            "layout,remedy,order,rules,agent,games,gap,gap_low,gap_high,verdict,sentence",
        );
        for remedy in &self.remedies {
            let proof = remedy.checks.is_empty().then_some(("", 0, remedy.gap, Verdict::Fair));
            let checks = remedy.checks.iter().map(|it| (&*it.agent, it.games, it.gap, it.verdict));
            for (agent, games, gap, verdict) in checks.chain(proof) {
                let (name, order) = (remedy.name.to_string(), remedy.order.to_string());
                let rules = words::changed_settings(&remedy.rules);
                csv.fields(&[&self.original().layout, &name, &order, &rules, &agent, &games]);
                csv.interval(gap).row(&[&verdict, &remedy.sentence]);
            }
        }
        csv.finish()
    }
}
