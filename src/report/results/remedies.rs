//! The report on the simple remedies: a ranked table, and the sentence to print.

use super::command::{Flags, changed_settings};
use super::{glossary, shares, withheld};
use crate::experiment::{FairnessResult, Remedies, Remedy, RemedyKind};
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Block, Drawing, Finding, FoundFile, Section, Summary, Table};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::percent::{Percent, percentage_points};
use crate::report::svg::plot::Row;
use crate::report::traits::{Findings, Report, Summarise};
use crate::report::words::{self, capitalised, counted, distinct, listed, or_blank};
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
        let gap = Percent::for_intervals([original.gap]).with_bounds(original.gap);
        let shared = format!(
            "It shares the advantage out and does not remove it: in fixed order the gap is {gap} \
         percentage points for {}.",
            glossary::player(&original.agent)
        );
        match best.name {
            RemedyKind::SeatsByLot | RemedyKind::Match => format!(
                "Nothing that mends the seats was shown to be fair. This is fair by proof, since \
             every player has every seat equally often. {shared}"
            ),
            _ if best.checks.is_empty() => format!(
                "The board is symmetric, so this is fair by proof, for players of any skill who prefer no \
             direction. {shared}"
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
    flags.rules(false, rules).add_each("tolerance", (!is_usual).then_some(tolerance));
    flags
}

fn rules_file(Remedy { rules, order, .. }: &Remedy) -> Option<FoundFile> {
    let about = format!("the rules file, which --out-rules writes; play it with --order {order}");
    Some(FoundFile { name: "fair.toml", about, text: rules.file_contents("fair.toml").ok()? })
}

/// The sentence to print, its rules file, and a command that checks it on a new seed.
fn advice(result: &Remedies) -> Section {
    let (best, original) = (&result.remedies[0], result.original());
    let file = rules_file(best).map(|FoundFile { about, text, .. }| {
        Block::Drawing(Drawing { title: capitalised(&about), lines: text })
    });
    let mut flags = flags(original, &best.rules);
    flags.add("order", &best.order).add("games", original.games);
    flags.add("seed", original.seed.wrapping_add(1));
    let check = flags.command("fairness", &[&original.layout]);
    let check = check.filter(|_| best.name < RemedyKind::SeatsByLot);
    let check = check.into_iter().flat_map(|line| ["To check it on other games:".into(), line]);
    let sentence = format!("Print in the rule book: \"{}\"", result.advice);
    Section::new("Advice").with(file).with(check).with([sentence])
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
        let method = "Orders and head starts were chosen on other games. A stronger player checks \
                      what the first finds fair, and a remedy is fair only if all who judged it agree.";
        let mut flags = flags(original, rules);
        flags.switch("simple", true).add("games", self.games_asked);
        flags.add("confirm", original.games).add("seed", seed);
        let terms = [glossary::gap(&percentage_points(*tolerance)), glossary::BY_LOT.into()];
        Summary {
            title: format!("Simple remedies for {layout}"),
            withheld: withheld::warnings([("the game as it is".to_owned(), original.withheld)]),
            headline,
            answers: vec![best.sentence.clone(), self.reason()],
            findings: self.remedies.iter().map(finding).collect(),
            files: Vec::from_iter(rules_file(best)),
            description: format!(
                "Simple remedies for {layout} under {}, seed {seed}: judged on {}.",
                words::rules(rules),
                listed(games)
            ),
            definitions: Vec::from_iter(
                terms.into_iter().chain(glossary::agents(judges.iter().map(|it| &it.agent))),
            ),
            notes: [glossary::CONFIDENCE.into(), method.into()]
                .into_iter()
                .chain(distinct(original.details.notes.iter().cloned()))
                .collect(),
            scope: Some(format!("What was measured holds for these agents, {}.", glossary::SCOPE)),
            commands: Vec::from_iter(flags.command("balance", &[layout])),
            ..Summary::default()
        }
    }

    fn sections(&self, _: Screen) -> Vec<Section> {
        let original = self.original();
        let percent = Percent::for_intervals([original.gap]).for_sides(original.sides.len());
        let caption = "The gap in percentage points for each player, from the best remedy";
        let mut gaps = Table::of(caption, &self.remedies).text("remedy", |it| it.name);
        for FairnessResult { agent, .. } in judges(self) {
            gaps = gaps.number(&short_name(agent, original), |remedy| {
                let check = remedy.checks.iter().find(|check| check.agent == *agent);
                or_blank(check.map(|check| percent.with_bounds(check.gap)))
            });
        }
        let sentences = Table::of("What each remedy says", &self.remedies)
            .text("remedy", |it| it.name)
            .text("rule", |it| it.sentence.clone());
        let rows = checks(self).map(|(remedy, check)| {
            let label = format!("{}, {}", remedy.name, short_name(&check.agent, original));
            Row::gap(&capitalised(&label), check.gap, check.verdict)
        });
        let (name, title) = ("gaps".into(), "Gap under each remedy".into());
        let plot = shares::gap_plot(name, title, rows.collect(), original.tolerance, "fresh games");
        let tables = [gaps.text("verdict", verdict).build(), sentences.build()];
        vec![Section::new("Remedies").with(tables).with([plot]), advice(self)]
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
                csv.fields(&[
                    &self.original().layout,
                    &name,
                    &order,
                    &changed_settings(&remedy.rules),
                ])
                .fields(&[&agent, &games])
                .interval(gap)
                .row(&[&verdict.to_string(), &remedy.sentence]);
            }
        }
        csv.finish()
    }
}
