//! An agent's figures in the standard benchmark.

use super::command::Flags;
use super::glossary;
use super::run_status::forfeited;
use crate::experiment::{BenchmarkResult, Part};
use crate::report::words::{listed, or_blank, with_commas};
use crate::report::{
    CsvWriter, Finding, Findings, Percent, Report, Section, Summarise, Summary, Table, escape,
};
use crate::stats::Interval;

const DEFINITIONS: &str = "Accuracy is how often it keeps the win in a solved position of the \
    duel, and conversion how often it wins from there against a perfect, stubborn defence. Pool is \
    its share among four against fixed rivals, where par is 25%. An easy position is won in up to \
    4 moves, and a hard one in 8 or more.";

/// Each part with its figure and the games that were played of it.
fn parts(result: &BenchmarkResult) -> [(Part, Option<Interval>, u64); 3] {
    let figures = [result.accuracy, result.conversion, result.pool];
    Part::ALL.map(|part| (part, figures[part as usize], result.scores[part as usize].len() as u64))
}

fn shown(figure: Option<Interval>) -> String {
    figure.map_or("–".into(), |figure| Percent::for_intervals([figure]).margin(figure))
}

impl Summarise for BenchmarkResult {
    fn summary(&self) -> Summary {
        let Self { agent, benchmark, .. } = self;
        let title = format!("{agent} in benchmark {benchmark}");
        let figures = parts(self).map(|(part, figure, _)| {
            let percent = |it: Interval| Percent::for_intervals([it]).value(it.value) + "%";
            format!("{} {}", part.name(), figure.map_or("unknown".into(), percent))
        });
        let short = parts(self).into_iter().filter(|&(part, _, played)| played < part.games());
        let short = listed(short.map(|(part, _, played)| {
            let (played, all) = (with_commas(played), with_commas(part.games()));
            format!("{} has {played} of its {all} games", part.name())
        }));
        let forfeits = forfeited(&self.forfeits)
            .map(|games| format!("It forfeited {games}, which count as lost."));
        let varying =
            "The agent depends on the clock or on another program, so its figures may vary.";
        let command = Flags::default().agents([&self.agent]).command("rate", &[]);
        let text = format!("{}.", figures.join(", "));
        Summary {
            warnings: Vec::from_iter(self.partial.then(|| format!("PARTIAL RESULT: {short}."))),
            headline: format!("{title}: {}", figures.join(", ")),
            answers: Vec::from_iter(forfeits),
            findings: vec![Finding { subject: self.agent.clone(), verdict: None, text }],
            description: format!("Benchmark {benchmark} is played on 8x8, {}.", glossary::SCOPE),
            definitions: vec![
                DEFINITIONS.into(),
                "Each interval has 95% confidence on its own.".into(),
            ],
            notes: Vec::from_iter((!self.reproducible).then(|| varying.into())),
            commands: Vec::from_iter(command.filter(|_| !self.partial)),
            title,
            ..Summary::default()
        }
    }

    fn sections(&self) -> Vec<Section> {
        let mut figures = Table::of("The agent's figures", [self]).text("agent", |it| &it.agent);
        for (part, figure, _) in parts(self) {
            figures = figures.number(&format!("{}, %", part.name()), |_| shown(figure));
        }
        let time = or_blank(self.time_per_move.map(|time| format!("{time:.1?}")));
        let figures = figures.number("time a move", |_| &time);
        let asked = self.groups.iter().filter(|group| group.positions > 0);
        let groups = Table::of("Accuracy by difficulty and by stage", asked)
            .text("positions", |group| &group.name)
            .number("asked", |group| group.positions)
            .number("accuracy, %", |group| shown(group.accuracy));
        vec![Section::new("Figures").with([figures.build(), groups.build()])]
    }
}

impl BenchmarkResult {
    /// The agent's wall time and CPU time for a move, as an arena's `times_csv` has them.
    pub fn times_csv(&self) -> String {
        let mut csv = CsvWriter::new("spec,seconds_per_move,cpu_seconds_per_move");
        let [wall, cpu] =
            [self.time_per_move, self.cpu_time_per_move].map(|time| Some(time?.as_secs_f64()));
        csv.row(&[&self.agent, &wall, &cpu]);
        csv.finish()
    }
}

impl Findings for BenchmarkResult {}

/// CSV has a row for each figure, and then for the accuracy in each group of positions.
impl Report for BenchmarkResult {
    fn json(&self) -> String {
        escape::json_text(&self.to_json())
    }

    fn csv(&self) -> String {
        let mut csv = CsvWriter::new("agent,benchmark,figure,games,value,low,high,partial");
        let figures = parts(self).map(|(part, figure, games)| (part.name(), figure, games));
        let groups = self.groups.iter().map(|it| (it.name.as_str(), it.accuracy, it.positions));
        for (name, figure, games) in figures.into_iter().chain(groups) {
            let Some(figure) = figure else { continue };
            csv.fields(&[&self.agent, &self.benchmark, &name, &games]).interval(figure);
            csv.row(&[&self.partial]);
        }
        csv.finish()
    }
}
