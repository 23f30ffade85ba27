//! The report on a study, which has a section for each grid.

mod answer;
mod csv;
mod figures;
pub(crate) mod folder;
mod labels;

use super::command::Flags;
use super::run_status::RunStatus;
use super::{character, glossary, withheld};
use crate::experiment::{Aspect, GridResult, StudyMeasure, StudyResult, StudyRow, Withheld};
use crate::report::words::{
    MAX_LISTED, capitalised, counted, distinct, joined, listed, or_blank, run_in, with_commas,
};
use crate::report::{Findings, Percent, Report, Section, Summarise, Summary, Table, escape};
use crate::stats::Verdict;
use labels::{Factors, Metric};

/// The first grids of a study are taken to ask its main questions.
const MAIN_GRIDS: usize = 3;
/// The sentences of each such answer that open the report.
const OPENING: usize = 2;
/// The most rows of a grid that text lists.
const MAX_TEXT_ROWS: usize = 48;
const MEAN_GAP: &str = "With placements it is the mean of their gaps.";
const EDGE: &str = "The edge is an agent's share of a side less its rival's.";
const LEAD: &str = "The lead changes when another side alone has the most cells after a round.";
const CAUSES: &str = "A cause's part is how much it helps to predict the winner, beyond the causes \
    before it. Where two agents are named, it counts only what carries over from one to the other.";

impl Summarise for StudyResult {
    fn summary(&self) -> Summary {
        let Self { partial, shard, reproducible, seed, ref study, .. } = *self;
        let status = RunStatus { partial, shard, until_decided: false };
        let varying = "An agent depends on the clock or on another program, so the same seed may \
                       give other figures.";
        let findings: Vec<_> = self.grids.iter().map(answer::finding).collect();
        let opening = |grid: &GridResult| {
            let answer = joined(answer::sentences(grid).iter().take(OPENING), " ");
            // The name of the only grid tells a reader nothing.
            let is_named = self.grids.len() > 1 || grid.title.is_some();
            let answer = Some(answer).filter(|answer| !answer.is_empty())?;
            Some(if is_named { run_in(question(grid), &answer) } else { answer })
        };
        let results = self.rows().filter_map(StudyRow::fairness);
        let last_fair =
            results.filter(|it| it.verdict == Verdict::Fair && it.unsolved.is_none()).last();
        let check = last_fair.map(|result| glossary::stronger_check(&result.agent));
        let (row_count, grids) =
            (counted(self.rows().count() as u64, "row"), counted(self.grids.len() as u64, "grid"));
        let bounds = "Bounds and verdicts are joint: with 95% confidence a figure's bounds hold in \
                      all the rows of its grid at once.";
        let notes = [Some(bounds.into()), check, (!reproducible).then(|| varying.into())];
        let title = self.title.clone().unwrap_or_else(|| format!("What {study} finds"));
        let mut names = distinct(agents(self).map(|agent| labels::agent_name(agent)));
        if names.len() > MAX_LISTED {
            names.splice(MAX_LISTED - 1.., ["others"]);
        }
        Summary {
            title: format!("Study {study}"),
            warnings: status.warnings(self.grids.iter().flat_map(withheld_rows).collect()),
            headline: format!("{title} (played by {})", listed(names)),
            answers: self.grids.iter().take(MAIN_GRIDS).filter_map(opening).collect(),
            findings,
            description: format!("{study}: a study of {row_count} in {grids}, seed {seed}."),
            definitions: definitions(self),
            notes: status.notes(&notes, &[]),
            scope: Some(format!("The results hold for these agents, {}.", glossary::SCOPE)),
            commands: Vec::from_iter(command(self)),
            ..Summary::default()
        }
    }

    fn sections(&self) -> Vec<Section> {
        let section = |(index, grid): (usize, &GridResult)| {
            let factors = Factors::of(&grid.rows);
            let scope = format!("The grid {}: {}.", grid.name, scope(grid, &factors));
            let notes = grid.notes.iter().map(|note| format!("Note: {note}."));
            let heading = if self.grids.len() == 1 { "In detail" } else { question(grid) };
            let section = Section::new(heading).with([scope]).with(notes);
            let section =
                section.with(figures::of_grid(grid, &factors)).with([table(grid, &factors)]);
            // The only section follows the opening at once, and does not repeat it.
            let told = if self.grids.len() == 1 { OPENING } else { 0 };
            Section {
                answer: Some(answer::text(grid, told)).filter(|text| !text.is_empty()),
                is_folded: index >= MAIN_GRIDS,
                ..section
            }
        };
        self.grids.iter().enumerate().map(section).collect()
    }

    fn data_files(&self) -> Vec<(String, String)> {
        self.grids.iter().map(|grid| (grid.name.clone(), csv::wide(grid))).collect()
    }
}

impl Findings for StudyResult {}

/// CSV has a line for each figure of each row.
impl Report for StudyResult {
    fn json(&self) -> String {
        escape::json_text(&self.to_json())
    }

    fn csv(&self) -> String {
        csv::long(self)
    }
}

fn question(grid: &GridResult) -> &String {
    grid.title.as_ref().unwrap_or(&grid.name)
}

/// `3 rows of the grid joker`, for each reason that rows have for carrying no verdict.
fn withheld_rows(grid: &GridResult) -> Vec<(String, Option<Withheld>)> {
    let part = |reason| {
        let count = grid.rows.iter().filter(|row| row.withheld == reason).count();
        (format!("{} of the grid {}", counted(count as u64, "row"), grid.name), reason)
    };
    distinct(grid.rows.iter().map(|row| row.withheld)).into_iter().map(part).collect()
}

fn agents(study: &StudyResult) -> impl Iterator<Item = &String> {
    study.rows().flat_map(|row| [&row.agent].into_iter().chain(&row.rival))
}

fn definitions(study: &StudyResult) -> Vec<String> {
    let tolerances = distinct(study.rows().filter_map(|row| Some(row.fairness()?.tolerance)));
    let meanings = |measure| match measure {
        StudyMeasure::Fairness => vec![format!("{} {MEAN_GAP}", glossary::gap(&tolerances))],
        StudyMeasure::Arena => vec![EDGE.into()],
        StudyMeasure::Course => vec![LEAD.into()],
        StudyMeasure::Causes => vec![CAUSES.into()],
        StudyMeasure::Character => {
            let figures = study.rows().flat_map(|row| &row.figures);
            let names = distinct(figures.map(|figure| &figure.name));
            let aspects = names.into_iter().filter_map(|name| Aspect::named("", name).ok());
            let line =
                |it| format!("{}: {}.", capitalised(character::words(it).1), it.definition());
            aspects.map(line).collect()
        }
    };
    let measures = distinct(study.grids.iter().map(|grid| grid.measure));
    let terms = [glossary::PAR, glossary::BY_LOT, glossary::PLACEMENT].map(String::from);
    let own = measures.into_iter().flat_map(meanings);
    own.chain(terms).chain(glossary::agents(agents(study))).collect()
}

fn command(study: &StudyResult) -> Option<String> {
    let mut flags = Flags::default();
    flags.add("seed", study.seed).add_each("only", &study.only);
    flags.add_each("max-games", study.max_games).add_each("shard", study.shard);
    flags.switch("allow-bots", agents(study).any(|agent| agent.contains("exec:")));
    flags.command("study", &[&study.study])
}

/// `8x8, greedy, 2,000 games a row`.
fn scope(grid: &GridResult, factors: &Factors) -> String {
    let size = |row: &StudyRow| {
        let placements =
            labels::placements(row).map(|count| counted(count as u64, "placement") + " of ");
        or_blank(placements) + &counted(row.games, "game")
    };
    let sizes = distinct(grid.rows.iter().map(size));
    let sizes = (1..=2).contains(&sizes.len()).then(|| sizes.join(" or ") + " a row");
    joined(factors.common.iter().chain(&sizes), ", ")
}

fn table(grid: &GridResult, factors: &Factors) -> Table {
    let (metrics, caption) =
        (Metric::of(grid), format!("The rows of {}, with joint bounds", grid.name));
    let mut table = Table::of(caption, grid.rows.iter().zip(0..))
        .text(&factors.heading(), |it| factors.label(it.1));
    // With many figures there is room only for a margin.
    let write = if metrics.len() <= 2 { Percent::with_bounds } else { Percent::margin };
    for metric in &metrics {
        let written = |row| metric.estimate(row).map_or("-".into(), |at| write(metric.style, at));
        table = table.number(&metric.heading(), |it| written(it.0));
    }
    table = table.number("games", |(row, _)| {
        or_blank(labels::placements(row).map(|count| format!("{count} x ")))
            + &with_commas(row.games)
    });
    for name in ["distinct_games", "unsolved", "forfeits"] {
        table = table
            .number(&name.replace('_', " "), |it| or_blank(it.0.figure(name).map(|it| it.value)));
    }
    let verdict =
        |row: &StudyRow| withheld::or_verdict(row.withheld, or_blank(labels::verdict(row)));
    table.text("verdict", |it| verdict(it.0)).build().detail(grid.rows.len() > MAX_TEXT_ROWS)
}
