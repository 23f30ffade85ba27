//! What a study finds, as plain data.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Study;
use super::figures::Figures;
use super::grid::{Case, Grid, StudyMeasure};
use super::outcome::Outcome;
use crate::error::{Result, bail};
use crate::experiment::results::Document;
use crate::experiment::{ArenaResult, FairnessResult, Shard, stored};
use crate::stats::Interval;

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
    /// The agent that it played against in the arena.
    pub rival: Option<String>,
    /// The turn order, as `--order` takes it.
    pub order: String,
    /// The games played; with placements, on each of them.
    pub games: u64,
    /// Whether the run was stopped before this row's end.
    pub partial: bool,
    /// What was measured. `docs/study.md` lists the figures of each measure.
    pub figures: Vec<StudyFigure>,
    #[serde(rename = "detail")]
    pub(super) outcome: Outcome,
}

/// One thing that was measured in a [`StudyRow`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StudyFigure {
    /// Such as `gap`, `turn_1` or `lead_changes`.
    pub name: String,
    /// The estimate.
    pub value: f64,
    /// Its 95% bounds, if it has any.
    pub bounds: Option<Interval>,
    /// Wider bounds, which with 95% confidence hold for this figure in all rows of the grid at once.
    pub joint: Option<Interval>,
    /// What the joint bounds say, as the word of a gap's [`Verdict`](crate::stats::Verdict) or of
    /// an edge's [`Standing`](crate::stats::Standing).
    pub verdict: Option<String>,
}

impl StudyRow {
    /// The figure of this name.
    pub fn figure(&self, name: &str) -> Option<&StudyFigure> {
        self.figures.iter().find(|figure| figure.name == name)
    }

    /// The whole result, if the row measures fairness.
    pub fn fairness(&self) -> Option<&FairnessResult> {
        if let Outcome::Fairness(result) = &self.outcome { Some(result) } else { None }
    }

    /// The whole result, if the row is an arena.
    pub fn arena(&self) -> Option<&ArenaResult> {
        if let Outcome::Arena(result) = &self.outcome { Some(result) } else { None }
    }

    pub(super) fn blank(case: &Case<'_>, outcome: Outcome) -> Self {
        Self {
            layout: case.layout.name().into(),
            settings: case.settings.clone(),
            agent: case.agent.to_string(),
            rival: case.rival.map(ToString::to_string),
            order: case.order.to_string(),
            games: 0,
            partial: false,
            figures: Vec::new(),
            outcome,
        }
    }
}

impl GridResult {
    pub(super) fn blank(grid: &Grid) -> Self {
        let (name, title) = (grid.name.clone(), grid.title.clone());
        Self { name, title, measure: grid.measure, notes: Vec::new(), rows: Vec::new() }
    }

    /// Many rows may have one thing to say.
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

    pub(super) fn blank(study: &Study) -> Self {
        Self {
            format: stored::FORMAT,
            kind: "study".into(),
            version: stored::VERSION.into(),
            study: study.name.clone(),
            title: study.title.clone(),
            seed: study.seed,
            only: study.only.clone(),
            max_games: study.max_games,
            reproducible: true,
            partial: false,
            shard: study.runner.shard,
            grids: Vec::new(),
        }
    }

    fn rows(&self) -> impl Iterator<Item = &StudyRow> {
        self.grids.iter().flat_map(|grid| &grid.rows)
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut StudyRow> {
        self.grids.iter_mut().flat_map(|grid| &mut grid.rows)
    }

    /// Works out every figure anew.
    pub(super) fn work_out(&mut self) {
        self.partial = self.is_partial();
        for grid in &mut self.grids {
            let rows = grid.rows.len();
            for row in &mut grid.rows {
                (row.games, row.figures) = (row.outcome.games(), Figures::of(&row.outcome, rows));
            }
        }
    }
}

impl Document for StudyResult {
    fn identity(&self) -> Value {
        let grid = |grid: &GridResult| {
            let rows: Vec<Value> = grid.rows.iter().map(|row| row.outcome.identity()).collect();
            json!({"grid": grid.name, "rows": rows})
        };
        json!({"grids": self.grids.iter().map(grid).collect::<Vec<_>>(), "version": self.version})
    }

    fn shard(&self) -> Option<Shard> {
        self.shard
    }

    fn is_partial(&self) -> bool {
        self.partial || self.rows().any(|row| row.partial)
    }

    fn check(&self) -> Result<()> {
        if self.rows().next().is_none() {
            bail!(Syntax, "this result is damaged: it has no rows");
        }
        self.rows().try_for_each(|row| row.outcome.check(self.shard, row.partial))
    }

    fn join(&mut self, others: &[Self]) -> Result<()> {
        self.shard = None;
        for other in others {
            let mut pairs = self.rows_mut().zip(other.rows());
            pairs.try_for_each(|(row, more)| row.outcome.join(&more.outcome))?;
        }
        self.rows_mut().try_for_each(|row| row.outcome.make_whole())?;
        self.work_out();
        Ok(())
    }
}
