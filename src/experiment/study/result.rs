//! What a study finds, as plain data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::figures::StudyFigure;
use super::grid::{Case, Grid, StudyMeasure};
use super::row::RowDetail;
use crate::error::{Result, bail};
use crate::experiment::envelope::{self, Envelope, Extent};
use crate::experiment::fairness::share_self_checks;
use crate::experiment::files::checkpoint::typed;
use crate::experiment::files::identity::difference;
use crate::experiment::files::stored_games::StoredJob;
use crate::experiment::{ArenaResult, FairnessResult, Shard, Withheld};
use crate::rules::Rules;

/// The result of a [`Study`](super::Study). It holds for its agents, under rules that are a reconstruction.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StudyResult {
    #[serde(flatten)]
    envelope: Envelope,
    /// The version of this crate that played the games.
    pub(crate) version: String,
    /// The built-in's name, or the file's path.
    pub(crate) study: String,
    /// The file's title.
    pub(crate) title: Option<String>,
    /// The seed.
    pub seed: u64,
    /// The grids that were [asked for](super::Study::only) by name; empty if all were run.
    pub(crate) only: Vec<String>,
    /// The [cap](super::Study::max_games) on each row's games.
    pub(crate) max_games: Option<u64>,
    /// Whether the same file gives the same result.
    pub(crate) reproducible: bool,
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
}

/// What a study's result says apart from its games. A checkpoint keeps it, so that it can be shown.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Outline {
    pub study: String,
    pub title: Option<String>,
    pub seed: u64,
    pub only: Vec<String>,
    pub max_games: Option<u64>,
    pub reproducible: bool,
    /// The grids without their rows, each with the headings of those.
    pub grids: Vec<(GridResult, Vec<RowHeading>)>,
}

/// The first fields of a [`StudyRow`].
#[derive(Serialize, Deserialize)]
pub(super) struct RowHeading {
    layout: String,
    settings: Vec<(String, String)>,
    agent: String,
    rival: Option<String>,
    order: String,
}

impl RowHeading {
    pub fn new(case: &Case<'_>) -> Self {
        Self {
            layout: case.layout.name().into(),
            settings: case.variant.settings.clone(),
            agent: case.agent.to_string(),
            rival: case.other.as_ref().map(ToString::to_string),
            order: case.order.to_string(),
        }
    }
}

impl Outline {
    /// For a checkpoint of an earlier version, which has none. Neighbouring rows of one measure make
    /// a grid.
    fn of_jobs(jobs: &[StoredJob]) -> Result<Self> {
        let seed = typed(&jobs[0].config["seed"])?;
        let mut outline =
            Self { study: "study".into(), seed, reproducible: true, ..Self::default() };
        for rows in jobs.chunk_by(|a, b| a.kind() == b.kind()) {
            let heading = |StoredJob { config, .. }: &StoredJob| {
                let changes = typed::<Rules>(&config["rules"])?.changes().into_iter();
                let agent = config.get("agent").unwrap_or(&config["agents"][0]["agent"]);
                Ok(RowHeading {
                    layout: typed(&config["layout"])?,
                    settings: changes.map(|(key, value)| (key.to_string(), value)).collect(),
                    agent: typed(agent)?,
                    rival: typed(&config["agents"][1]["agent"])?,
                    order: typed(&config["order"])?,
                })
            };
            let measure: StudyMeasure = typed(&rows[0].config["kind"])?;
            let name = format!("{measure}-{}", outline.grids.len() + 1);
            let notes = vec![
                "the checkpoint does not name its grids, or say how many games they were to play"
                    .into(),
            ];
            let grid = GridResult { name, title: None, measure, notes, rows: Vec::new() };
            outline.grids.push((grid, rows.iter().map(heading).collect::<Result<_>>()?));
        }
        Ok(outline)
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
        envelope::to_json(self)
    }

    /// The result of the jobs in a checkpoint, which has this `outline`.
    pub(in crate::experiment) fn of_checkpoint(
        outline: &Value,
        jobs: &[StoredJob],
    ) -> Result<Self> {
        let outline = if outline.is_null() { Outline::of_jobs(jobs)? } else { typed(outline)? };
        let details = jobs.iter().map(RowDetail::of_checkpoint).collect::<Result<_>>()?;
        Ok(Self::new(outline, details, jobs[0].extent(0, 1, true)))
    }

    /// `details` has each row's result, and whether it is partial.
    pub(super) fn new(outline: Outline, details: Vec<(RowDetail, bool)>, extent: Extent) -> Self {
        let Outline { study, title, seed, only, max_games, reproducible, grids } = outline;
        let partial = details.iter().any(|(_, partial)| *partial);
        let mut details = details.into_iter();
        let row = |(heading, (detail, partial)): (RowHeading, (RowDetail, bool))| {
            let RowHeading { layout, settings, agent, rival, order } = heading;
            let (games, withheld, figures) = Default::default();
            StudyRow {
                layout,
                settings,
                agent,
                rival,
                order,
                games,
                partial,
                withheld,
                figures,
                detail,
            }
        };
        let with_rows = |(grid, headings): (GridResult, Vec<RowHeading>)| {
            let rows = headings.into_iter().zip(&mut details).map(row).collect();
            GridResult { rows, ..grid }
        };
        let mut result = Self {
            envelope: Envelope::new("study"),
            version: extent.version,
            study,
            title,
            seed,
            only,
            max_games,
            reproducible,
            partial,
            shard: extent.shard,
            grids: grids.into_iter().map(with_rows).collect(),
        };
        result.compute_figures();
        result
    }

    /// Whether every game of `other` is among this result's games.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        let label = |row: &StudyRow| {
            format!("{:?}", (&row.layout, &row.settings, &row.agent, &row.rival, &row.order))
        };
        let covers_grid = |theirs: &GridResult| {
            let ours = self.grid(&theirs.name).into_iter().flat_map(|grid| &grid.rows);
            let ours: BTreeMap<_, _> = ours.map(|row| (label(row), row)).collect();
            theirs.rows.iter().all(|row| {
                ours.get(&label(row)).is_some_and(|own| {
                    own.games >= row.games
                        && difference(&row.detail.config(), &own.detail.config()).is_none()
                })
            })
        };
        (self.shard.is_none() || self.shard == other.shard) && other.grids.iter().all(covers_grid)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &StudyRow> {
        self.grids.iter().flat_map(|grid| &grid.rows)
    }

    pub(in crate::experiment) fn compute_figures(&mut self) {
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

    /// The configuration of each row, with the name of its grid.
    pub(in crate::experiment) fn configs(&self) -> Vec<Value> {
        let rows = self.grids.iter().flat_map(|grid| grid.rows.iter().map(move |row| (grid, row)));
        let config = |(grid, row): (&GridResult, &StudyRow)| {
            let mut config = row.detail.config();
            config["grid"] = grid.name.as_str().into();
            config
        };
        rows.map(config).collect()
    }

    /// Checks that a result from a file is consistent, and holds the games that it claims.
    pub(in crate::experiment) fn check(&self) -> Result<()> {
        if self.rows().next().is_none() {
            bail!(Syntax, "this result is damaged: it has no rows");
        }
        self.rows().try_for_each(|row| row.detail.check(self.shard, row.partial && self.partial))
    }

    /// Adds the tallies of the other shards, and computes the figures of the whole run.
    pub(in crate::experiment) fn merge(&mut self, others: &[&Self]) -> Result<()> {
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
