//! The report on a search for a fairer layout.

use super::command::Flags;
use super::run_status::forfeited;
use super::shares::{self, ResultBoard};
use super::{glossary, withheld};
use crate::experiment::{BalanceResult, FairnessResult};
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Figure, Finding, Section, Summary, Table};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::percent::{Percent, percentage_points};
use crate::report::svg::plot::Row;
use crate::report::traits::{Findings, Report, Summarise};
use crate::report::words::{self, capitalised, counted, with_commas};

/// The results of the original layout and of the best one found.
fn stages(result: &BalanceResult) -> [(&'static str, &FairnessResult); 2] {
    [("before", &result.before), ("after", &result.after)]
}

fn percent(result: &BalanceResult) -> Percent {
    Percent::for_intervals([result.after.gap]).for_sides(result.after.sides.len())
}

fn finding(result: &BalanceResult) -> Finding {
    let subject = result.layout.name().to_owned();
    if let Some(reason) = result.after.withheld {
        return Finding { subject, verdict: None, text: withheld::sentence(reason, "") };
    }
    let (before, after, percent) = (result.before.gap, result.after.gap, percent(result));
    let comparison = match (result.changed, after.high < before.low, percent.with_bounds(before)) {
        (false, ..) => "No better layout was found.".to_owned(),
        _ if result.before.withheld.is_some() => "The original has no verdict.".to_owned(),
        (true, true, before) => format!("That is surely less than the original's {before}."),
        (true, false, before) => format!("That is not surely less than the original's {before}."),
    };
    let (verdict, gap) = (result.after.verdict, percent.with_bounds(after));
    let judged = capitalised(&verdict.to_string());
    let text = format!("{judged} in fixed order: the gap is {gap} percentage points. {comparison}");
    Finding { subject, verdict: Some(verdict), text }
}

fn command(result: &BalanceResult) -> Option<String> {
    let FairnessResult { layout, agent, rules, games, tolerance, .. } = &result.before;
    let mut flags = Flags::default();
    flags.agents([agent]).rules(false, rules).add("apart", result.apart);
    flags.add("games", result.games_asked).add("confirm", games);
    flags.add("seed", result.seed).add("tolerance", tolerance);
    flags.switch("keep-seats", !result.moves_seats).switch("holes", result.moves_holes);
    flags.command("balance", &[layout])
}

impl Summarise for BalanceResult {
    fn summary(&self) -> Summary {
        let FairnessResult { layout, agent, rules, tolerance, .. } = &self.before;
        let (tried, games) =
            (counted(self.candidates as u64, "layout"), counted(self.games, "game"));
        let (finding, terms) =
            (finding(self), [glossary::gap(&percentage_points(*tolerance)), glossary::PAR.into()]);
        let seats = "Seats are numbered in turn order. All figures are from games that the search \
                     never saw.";
        let forfeits = forfeited(&self.after.forfeits)
            .map(|games| format!("Forfeits ended {games}, which affects the shares."));
        Summary {
            title: format!("Balance of {layout}"),
            withheld: withheld::warnings(
                stages(self)
                    .map(|(stage, one)| (format!("the layout {stage} balancing"), one.withheld)),
            ),
            headline: format!(
                "The verdict on the best layout found from {layout}: {}",
                withheld::or_verdict(self.after.withheld, self.after.verdict)
            ),
            answers: vec![finding.text.clone()],
            findings: vec![finding],
            description: format!(
                "Balance of {layout} for {agent} under {}, seed {}: {tried} tried in {games}, and \
                 the best confirmed on {} more.",
                words::rules(rules),
                self.seed,
                with_commas(self.after.games)
            ),
            definitions: terms.into_iter().chain(glossary::agents([agent])).collect(),
            notes: [glossary::CONFIDENCE.into(), seats.into()]
                .into_iter()
                .chain(forfeits)
                .collect(),
            scope: Some(format!(
                "The result holds for this agent, {}: for another agent the layout may be less fair \
                 than the original.",
                glossary::SCOPE
            )),
            commands: Vec::from_iter(command(self)),
            ..Summary::default()
        }
    }

    fn sections(&self, screen: Screen) -> Vec<Section> {
        let (games, percent) = (counted(self.after.games, "fresh game"), percent(self));
        let boards = stages(self).map(|(stage, result)| {
            let (board, title) = (ResultBoard(result, None), capitalised(stage));
            let (drawing, caption) =
                (board.drawing(title.clone(), screen), format!("From {games} in fixed order."));
            Figure { drawing, ..board.figure(format!("board {stage}"), title, caption) }
        });
        let gaps = stages(self).map(|(stage, one)| {
            Row::gap(&withheld::label(&capitalised(stage), one.withheld), one.gap, one.verdict)
        });
        let (tolerance, seats) = (self.after.tolerance, shares::seat_rows(&self.after));
        let plots = [
            shares::gap_plot(
                "gaps".into(),
                "Gap".into(),
                gaps.into(),
                tolerance,
                &format!("{games} each"),
            ),
            shares::plot(
                "seats".into(),
                "Chances by seat, after".into(),
                &seats,
                tolerance,
                &games,
            ),
        ];
        let mut series =
            stages(self).map(|(stage, result)| (stage.to_owned(), shares::seat_rows(result)));
        // The capitals differ between the stages, so the labels leave them out.
        for (row, side) in series[0].1.iter_mut().zip(&self.before.sides) {
            row.label = shares::side_label(side);
        }
        let gaps =
            Table::of("The gap in percentage points, and the games' length and ties", stages(self))
                .text("layout", |(stage, _)| stage)
                .number("games", |(_, result)| with_commas(result.games))
                .number("gap", |(_, result)| percent.value(result.gap.value))
                .number("bounds", |(_, result)| percent.bounds(result.gap))
                .number("moves a game", |(_, result)| format!("{:.1}", result.mean_moves))
                .number("ties, %", |(_, result)| percent.value(result.tie_rate));
        let tables = [shares::table("Share of the wins", "seat", &series), gaps.build()];
        vec![Section::new("Before and after").with(boards).with(plots).with(tables)]
    }
}

impl Findings for BalanceResult {}

/// CSV has a row for each side, before and after.
impl Report for BalanceResult {
    fn json(&self) -> String {
        escape::json_text(&self.to_json())
    }

    fn csv(&self) -> String {
        let mut csv = CsvWriter::new(
            "layout,stage,agent,seed,games,side,capital,share,low,high,gap,gap_low,gap_high,\
             tolerance,verdict,mean_moves,tie_rate,withheld",
        );
        for (stage, result) in stages(self) {
            for (number, side) in (1u64..).zip(&result.sides) {
                let capital = side.seats.first().and_then(|seat| result.capitals.get(seat.index()));
                csv.fields(&[&result.layout, &stage, &result.agent, &result.seed, &result.games])
                    .fields(&[&number, &capital.copied(), &side.share, &side.low, &side.high])
                    .interval(result.gap)
                    .fields(&[&result.tolerance, &result.verdict.to_string()])
                    .row(&[&result.mean_moves, &result.tie_rate, &result.withheld]);
            }
        }
        csv.finish()
    }
}
