//! A study, for people and for programs.

mod columns;
mod csv;
mod factors;
mod folder;
mod verdict;

pub(super) use columns::{Column, Scale};
pub(super) use factors::{Factor, Factors};

use super::command::{Flags, layout_word};
use super::figures::counted;
use super::findings::{Extent, page_of};
use super::table::{Table, paragraph, titled};
use super::{Finding, Findings, Report, Screen, safe};
use crate::experiment::{GridResult, StudyResult};

/// The most rows of a grid that a terminal gets.
const SHOWN: usize = 48;

fn extent(study: &StudyResult) -> Extent {
    let StudyResult { partial, shard, reproducible, .. } = *study;
    Extent { partial, shard, until_decided: false, reproducible }
}

impl Findings for StudyResult {
    fn heading(&self) -> String {
        let rows = self.grids.iter().map(|grid| grid.rows.len() as u64).sum();
        let (rows, grids) = (counted(rows, "row"), counted(self.grids.len() as u64, "grid"));
        let name = self.title.as_ref().unwrap_or(&self.study);
        extent(self).mark(&format!("{name}: a study of {rows} in {grids}, seed {}.", self.seed))
    }

    /// One for each grid.
    fn findings(&self) -> Vec<Finding> {
        self.grids.iter().map(verdict::finding).collect()
    }

    fn caveats(&self) -> Vec<String> {
        let bounds = "Bounds and verdicts are joint: with 95% confidence a figure's bounds hold in \
                      all the rows of its grid at once.";
        let scope = "The results hold for these agents, under rules that are a reconstruction.";
        let measures = verdict::MEANINGS.iter();
        let used = measures.filter(|(of, _)| self.grids.iter().any(|grid| grid.measure == *of));
        let meanings = used.map(|(_, meaning)| *meaning).chain([bounds]).map(String::from);
        meanings.chain(extent(self).caveats()).chain([scope.to_owned()]).collect()
    }

    fn commands(&self) -> Vec<String> {
        let mut flags = Flags::default();
        flags.add("seed", self.seed);
        self.only.iter().fold(&mut flags, |flags, grid| flags.add("only", grid));
        self.max_games.iter().fold(&mut flags, |flags, games| flags.add("max-games", games));
        self.shard.iter().fold(&mut flags, |flags, shard| flags.add("shard", shard));
        let rows = self.grids.iter().flat_map(|grid| &grid.rows);
        let mut agents = rows.flat_map(|row| row.rival.iter().chain([&row.agent]));
        let bots = if agents.any(|agent| agent.contains("exec:")) { " --allow-bots" } else { "" };
        vec![format!("kings study {} {flags}{bots}", layout_word(&self.study))]
    }
}

/// CSV has a line for each figure of each row.
impl Report for StudyResult {
    fn table(&self, _: Screen) -> String {
        page_of(self, self.grids.iter().map(table).collect())
    }

    fn json(&self) -> String {
        safe::escaped(&self.to_json())
    }

    fn csv(&self) -> String {
        csv::long(self)
    }
}

fn table(grid: &GridResult) -> String {
    let (factors, columns) = (Factors::of(grid), Column::of(grid));
    let about = grid.title.as_ref().map(|title| format!(" {title}")).unwrap_or_default();
    let title = format!("{}:{about} ({})", grid.name, factors.common());
    match grid.rows.len() {
        0 => return String::new(),
        1..=SHOWN => {}
        rows => return paragraph(&format!("{title} Its {rows} rows are in the CSV and the page.")),
    }
    // With many figures there is room only for a margin, and with very many not for all of them.
    let columns = &columns[..columns.len().min(4)];
    let mut headings = vec![factors.heading()];
    headings.extend(columns.iter().map(|column| format!(">{}", column.heading())));
    let is_judged = columns.iter().any(|column| column.is_judged);
    let mut table = Table::new(headings.into_iter().chain(is_judged.then(|| "verdict".into())));
    for row in &grid.rows {
        let figures = columns.iter().map(|column| match columns.len() {
            ..=2 => column.with_bounds(row),
            _ => column.with_margin(row),
        });
        let verdict = is_judged.then(|| columns[0].verdict(row).unwrap_or_default().to_owned());
        table.row([factors.label(row)].into_iter().chain(figures).chain(verdict));
    }
    titled(&title, table)
}
