//! What a study finds, as plain data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Study;
use super::figures::StudyFigure;
use super::grid::{Case, Grid, StudyMeasure};
use super::row::RowDetail;
use crate::error::{Result, bail};
use crate::experiment::fairness::share_self_checks;
use crate::experiment::identity::{Identity, difference};
use crate::experiment::stored::{self, ResultFile};
use crate::experiment::{ArenaResult, FairnessResult, Shard, Withheld};

/// The result of a [`Study`]. It holds for its agents, under rules that are a reconstruction.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StudyResult {
    format: u64,
    kind: String,
    /// The version of this crate that played the games.
    pub version: String,
    /// The built-in's name, or the file's path.
    pub study: String,
    /// The file's title.
    pub title: Option<String>,
    /// The seed.
    pub seed: u64,
    /// The grids that were [asked for](Study::only) by name; empty if all were run.
    pub only: Vec<String>,
    /// The [cap](Study::max_games) on each row's games.
    pub max_games: Option<u64>,
    /// Whether the same file gives the same result.
    pub reproducible: bool,
    /// Whether the run was stopped before its end. Some rows may then have no games.
    pub partial: bool,
    /// The part of a run that this is.
    pub shard: Option<Shard>,
    /// In the file's order.
    pub grids: Vec<GridResult>,
}

/// One grid of a [`StudyResult`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GridResult {
    /// Its name, which no other grid has.
    pub name: String,
    /// Its title.
    pub title: Option<String>,
    /// What it measures.
    pub measure: StudyMeasure,
    /// The combinations that were skipped and why, and warnings about settings.
    pub notes: Vec<String>,
    /// By layout, then by settings, agent, rival and order.
    pub rows: Vec<StudyRow>,
}

/// One combination of a grid, and what was found there.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StudyRow {
    /// The layout's name.
    pub layout: String,
    /// The settings that are not the defaults, with their values.
    pub settings: Vec<(String, String)>,
    /// The agent, as `--agent` takes it.
    pub agent: String,
    /// The agent that it met in an arena, or in `causes` the peer that replayed its deals.
    pub rival: Option<String>,
    /// The turn order, as `--order` takes it.
    pub order: String,
    /// The games played; with placements, on each of them.
    pub games: u64,
    /// Whether the run was stopped before this row's end.
    pub partial: bool,
    /// Why the games can carry no verdict, if that is so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
    /// What was measured. `docs/study.md` lists the figures of each measure.
    pub figures: Vec<StudyFigure>,
    detail: RowDetail,
}

impl StudyRow {
    /// The figure of this name.
    pub fn figure(&self, name: &str) -> Option<&StudyFigure> {
        self.figures.iter().find(|figure| figure.name == name)
    }

    /// The whole result, if the row measures fairness.
    pub fn fairness(&self) -> Option<&FairnessResult> {
        if let RowDetail::Fairness(result) = &self.detail { Some(result) } else { None }
    }

    /// The whole result, if the row is an arena.
    pub fn arena(&self) -> Option<&ArenaResult> {
        if let RowDetail::Arena(result) = &self.detail { Some(result) } else { None }
    }

    pub(super) fn new(case: &Case<'_>, (detail, partial): (RowDetail, bool)) -> Self {
        Self {
            layout: case.layout.name().into(),
            settings: case.variant.settings.clone(),
            agent: case.agent.to_string(),
            rival: case.other.as_ref().map(ToString::to_string),
            order: case.order.to_string(),
            games: detail.games(),
            partial,
            withheld: None,
            figures: Vec::new(),
            detail,
        }
    }
}

impl GridResult {
    /// The grid's result, without rows or notes yet.
    pub(super) fn heading(grid: &Grid) -> Self {
        let (name, title) = (grid.name.clone(), grid.title.clone());
        Self { name, title, measure: grid.measure, notes: Vec::new(), rows: Vec::new() }
    }

    /// Adds a note once, however many rows have it.
    pub(super) fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

impl StudyResult {
    /// The grid of this name.
    pub fn grid(&self, name: &str) -> Option<&GridResult> {
        self.grids.iter().find(|grid| grid.name == name)
    }

    /// The JSON that `kings study --format json` prints.
    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    pub(super) fn new(study: &Study, grids: Vec<GridResult>, reproducible: bool) -> Self {
        let mut result = Self {
            format: stored::FORMAT,
            kind: "study".into(),
            version: stored::VERSION.into(),
            study: study.description.name.clone(),
            title: study.description.title.clone(),
            seed: study.description.seed,
            only: study.options.only.clone(),
            max_games: study.options.max_games,
            reproducible,
            partial: grids.iter().flat_map(|grid| &grid.rows).any(|row| row.partial),
            shard: study.options.runner.shard,
            grids,
        };
        result.compute_figures();
        result
    }

    /// Whether every game of `other` is among this result's games.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        let label = |row: &StudyRow| {
            format!("{:?}", (&row.layout, &row.settings, &row.agent, &row.rival, &row.order))
        };
        let settings = |row: &StudyRow| Value::Object(row.detail.identity().settings);
        let covers_grid = |theirs: &GridResult| {
            let ours = self.grid(&theirs.name).into_iter().flat_map(|grid| &grid.rows);
            let ours: BTreeMap<_, _> = ours.map(|row| (label(row), row)).collect();
            theirs.rows.iter().all(|row| {
                ours.get(&label(row)).is_some_and(|own| {
                    own.games >= row.games
                        && difference("", &settings(own), &settings(row)).is_none()
                })
            })
        };
        (self.shard.is_none() || self.shard == other.shard) && other.grids.iter().all(covers_grid)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &StudyRow> {
        self.grids.iter().flat_map(|grid| &grid.rows)
    }

    fn compute_figures(&mut self) {
        for grid in &mut self.grids {
            let fairness = grid.rows.iter_mut().filter_map(|row| match &mut row.detail {
                RowDetail::Fairness(result) => Some(&mut **result),
                _ => None,
            });
            share_self_checks(fairness.collect());
            let rows = grid.rows.len();
            for row in &mut grid.rows {
                row.withheld = row.detail.withheld();
                (row.games, row.figures) = (row.detail.games(), row.detail.figures(rows));
            }
        }
    }
}

impl ResultFile for StudyResult {
    fn identities(&self) -> Vec<Identity> {
        let identity = |(grid, row): (&GridResult, &StudyRow)| {
            let mut identity = row.detail.identity();
            identity.settings.insert("grid".into(), grid.name.as_str().into());
            identity
        };
        self.grids
            .iter()
            .flat_map(|grid| grid.rows.iter().map(move |row| (grid, row)))
            .map(identity)
            .collect()
    }

    fn status(&self) -> (&str, Option<Shard>, bool) {
        (&self.version, self.shard, self.partial || self.rows().any(|row| row.partial))
    }

    fn withheld_count(&self) -> usize {
        self.rows().filter_map(|row| row.withheld).count()
    }

    fn check(&self) -> Result<()> {
        if self.rows().next().is_none() {
            bail!(Syntax, "this result is damaged: it has no rows");
        }
        self.rows().try_for_each(|row| row.detail.check(self.shard, row.partial))
    }

    fn merge(&mut self, others: &[&Self]) -> Result<()> {
        self.shard = None;
        let mut others: Vec<_> = others.iter().map(|other| other.rows()).collect();
        for row in self.grids.iter_mut().flat_map(|grid| &mut grid.rows) {
            let same_rows = others.iter_mut().filter_map(Iterator::next);
            row.detail.merge(&same_rows.map(|row| &row.detail).collect::<Vec<_>>())?;
        }
        self.compute_figures();
        Ok(())
    }
}
