//! The report on a search for a fairer layout.

use super::command::Flags;
use super::run_status::forfeit_note;
use super::{glossary, shares, withheld};
use crate::experiment::{BalanceResult, FairnessResult};
use crate::report::percent::gap_clause;
use crate::report::svg::plot::Row;
use crate::report::words::{
    self, capitalised, counted, distinct, fixed, listed, or_blank, with_commas,
};
use crate::report::{
    CsvWriter, Figure, Finding, Findings, FoundFile, Percent, Report, Section, Summarise, Summary,
    Table, escape,
};
use crate::stats::Verdict;

const STAGES: [&str; 2] = ["before", "after"];

/// Every agent's results on the original and on the answer, each with its stage.
fn stages(result: &BalanceResult) -> Vec<(&'static str, &FairnessResult)> {
    result.confirmations().into_iter().flat_map(|both| STAGES.into_iter().zip(both)).collect()
}

/// Adds the agent to a label, if there are several.
fn for_agent(result: &BalanceResult, label: &str, one: &FairnessResult) -> String {
    match result.by_agent.is_empty() {
        true => label.into(),
        false => format!("{label} for {}", glossary::player(&one.agent)),
    }
}

fn percent(result: &BalanceResult) -> Percent {
    Percent::for_intervals([result.after.gap]).for_sides(result.after.sides.len())
}

fn finding(result: &BalanceResult, [original, found]: [&FairnessResult; 2]) -> Finding {
    let subject = result.layout.name().to_owned();
    if let Some(reason) = found.withheld {
        let agent = if result.by_agent.is_empty() { "" } else { &format!("For {}: ", found.agent) };
        let text = format!("{agent}{}", withheld::sentence(reason, ""));
        return Finding { subject, verdict: None, text };
    }
    let (before, verdict) = (percent(result).with_bounds(original.gap), found.verdict);
    let comparison = match found.gap.high < original.gap.low {
        _ if !result.changed => "No better layout was found.".to_owned(),
        _ if original.withheld.is_some() => "The original has no verdict.".to_owned(),
        true => format!("That is surely less than the original's {before}."),
        false => format!("That is not surely less than the original's {before}."),
    };
    let judged = for_agent(result, &capitalised(&verdict.to_string()), found);
    let gap = gap_clause(found.gap, found.sides.len());
    let text = format!("{judged} in fixed order: {gap}. {comparison}");
    Finding { subject, verdict: Some(verdict), text }
}

/// What the search did to the rules, if it was free to change them.
fn rules_answer(result: &BalanceResult) -> Option<String> {
    result.constraints.varies_rules.then(|| match result.after.rules == result.before.rules {
        true => "The rules are unchanged.".into(),
        false => format!(
            "The layout needs these rules: {}. An agent that was not trained for them may miss \
             what they offer, so check them with one that was (kings train).",
            words::changed_settings(&result.after.rules)
        ),
    })
}

/// The layout, and its rules unless they are the defaults.
fn files(BalanceResult { layout, after, .. }: &BalanceResult) -> Vec<FoundFile> {
    let about = "the layout, as --out writes it".into();
    let layout = FoundFile { name: "balanced.txt", about, text: layout.to_string() };
    let (name, about) = ("balanced.toml", "its rules, for --rules".into());
    let rules = after.rules.file_contents(name).ok().filter(|_| !after.rules.changes().is_empty());
    [layout].into_iter().chain(rules.map(|text| FoundFile { name, about, text })).collect()
}

fn command(result: &BalanceResult) -> Option<String> {
    let FairnessResult { layout, rules, tolerance, .. } = &result.before;
    let (mut flags, all, asked) = (Flags::default(), result.confirmations(), &result.constraints);
    flags.agents(all.iter().map(|[one, _]| &one.agent)).rules(false, rules);
    flags.add_each("apart", asked.apart).add("games", result.games_asked);
    flags.add_each("skilled-games", result.skilled_games_asked);
    // Only the default gives the agents different numbers of games.
    if let [games] = distinct(all.iter().map(|[one, _]| one.games))[..] {
        flags.add("confirm", games);
    }
    flags.add_each("lock", (!asked.locked.is_empty()).then(|| words::joined(&asked.locked, ",")));
    flags.add_each("symmetry", asked.symmetry);
    flags.add_each("out-rules", asked.varies_rules.then_some("balanced.toml"));
    flags.add("seed", result.seed).tolerance(*tolerance);
    flags.switch("keep-seats", !asked.moves_seats).switch("holes", asked.moves_holes);
    flags.command("balance", &[layout])
}

impl Summarise for BalanceResult {
    fn summary(&self) -> Summary {
        let FairnessResult { layout, rules, tolerance, .. } = &self.before;
        let all = self.confirmations();
        let agents = || all.iter().map(|[one, _]| &one.agent);
        let players = listed(agents().map(|agent| glossary::player(agent)));
        let findings: Vec<Finding> = all.iter().map(|&both| finding(self, both)).collect();
        let answers = findings.iter().filter(|finding| finding.verdict.is_some());
        let answers = answers.map(|finding| finding.text.clone()).chain(rules_answer(self));
        let is_solved = all.iter().any(|[_, one]| one.unsolved.is_some());
        let check =
            agents().next_back().filter(|_| self.after.verdict == Verdict::Fair && !is_solved);
        let advice = self.warning().map(|warning| format!("Warning: {warning}"));
        let advice = advice.or_else(|| check.map(|agent| glossary::stronger_check(agent)));
        let (tried, games) =
            (counted(self.candidates as u64, "layout"), counted(self.games, "game"));
        let terms = vec![glossary::gap(&[*tolerance]), glossary::PAR.into()];
        let seats = "Seats are numbered in turn order. All figures are from games that the search \
                     never saw.";
        let mut notes = vec![glossary::CONFIDENCE.into(), seats.into()];
        notes.extend(forfeit_note(&self.after.forfeits));
        let parts = stages(self).into_iter().map(|(stage, one)| {
            (for_agent(self, &format!("the layout {stage} balancing"), one), one.withheld)
        });
        let verdict = self.after.verdict;
        Summary {
            title: format!("Balance of {layout}"),
            warnings: withheld::warnings(&Vec::from_iter(parts)),
            headline: match self.after.withheld {
                Some(_) => format!("Balance of {layout} for {players}"),
                None => format!("The best layout found from {layout} is {verdict} for {players}"),
            },
            answers: answers.chain(advice).collect(),
            findings,
            description: format!(
                "Balance of {layout} for {players} under {}, seed {}: {tried} tried in {games}, and \
                 the best confirmed on {} more.",
                words::rules(rules),
                self.seed,
                with_commas(all.iter().map(|[_, one]| one.games).sum())
            ),
            definitions: [terms, glossary::agents(agents())].concat(),
            notes,
            scope: Some(format!(
                "The result holds for {}, {}: for another agent the layout may be less fair \
                 than the original.",
                if all.len() == 1 { "this agent" } else { "these agents" },
                glossary::SCOPE
            )),
            files: files(self),
            commands: Vec::from_iter(command(self)),
        }
    }

    fn sections(&self) -> Vec<Section> {
        let (percent, tolerance) = (percent(self), self.after.tolerance);
        let fresh = |result: &FairnessResult| counted(result.games, "fresh game");
        let boards = STAGES.into_iter().zip([&self.before, &self.after]).map(|(stage, result)| {
            let drawing = shares::drawing((result, None), capitalised(stage));
            let (name, title) =
                (format!("board {stage}"), for_agent(self, &capitalised(stage), result));
            let caption = format!("From {} in fixed order.", fresh(result));
            Figure { drawing, ..shares::board((result, None), name, title, caption) }
        });
        let gaps = Vec::from_iter(stages(self).into_iter().map(|(stage, one)| {
            let label = for_agent(self, &capitalised(stage), one);
            Row::gap(&withheld::label(&label, one.withheld), one.gap, one.verdict)
        }));
        let games = distinct(stages(self).into_iter().map(|(_, one)| fresh(one))).join(" or ");
        let plot = shares::gaps("gaps", "Gap", &gaps, tolerance, &(games + " each"));
        let tables = self.confirmations().into_iter().map(|[before, after]| {
            // The capitals differ between the stages, so the labels leave them out.
            let series = [("before", before), ("after", after)]
                .map(|(stage, result)| (stage.to_owned(), shares::rows(&result.sides, &[])));
            shares::table(&for_agent(self, "Share of the wins", after), "seat", &series)
        });
        let gaps =
            Table::of("The gap in percentage points, and the games' length and ties", stages(self))
                .text("layout", |(stage, result)| for_agent(self, stage, result))
                .number("games", |(_, result)| with_commas(result.games))
                .number("gap", |(_, result)| percent.value(result.gap.value))
                .number("bounds", |(_, result)| percent.bounds(result.gap))
                .number("unsolved", |(_, result)| or_blank(result.unsolved))
                .number("moves a game", |(_, result)| {
                    or_blank(result.unsolved.is_none().then(|| fixed(result.mean_moves, 1)))
                })
                .number("ties, %", |(_, result)| percent.value(result.tie_rate));
        let figures = boards.chain([plot]);
        vec![Section::new("Before and after").with(figures).with(tables.chain([gaps.build()]))]
    }
}

impl Findings for BalanceResult {}

/// CSV has a row for each agent and side, before and after.
impl Report for BalanceResult {
    fn json(&self) -> String {
        escape::json_text(&self.to_json())
    }

    fn csv(&self) -> String {
        let mut csv = CsvWriter::new(
            "layout,stage,agent,seed,games,side,capital,share,low,high,gap,gap_low,gap_high,\
             tolerance,verdict,mean_moves,tie_rate,withheld,unsolved",
        );
        for (stage, result) in stages(self) {
            for (number, side) in (1u64..).zip(&result.sides) {
                let capital = side.seats.first().and_then(|seat| result.capitals.get(seat.index()));
                csv.fields(&[&result.layout, &stage, &result.agent, &result.seed, &result.games])
                    .fields(&[&number, &capital.copied(), &side.share, &side.low, &side.high])
                    .interval(result.gap)
                    .fields(&[&result.tolerance, &result.verdict, &result.mean_moves])
                    .row(&[&result.tie_rate, &result.withheld, &result.unsolved]);
            }
        }
        csv.finish()
    }
}
