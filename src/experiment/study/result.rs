//! What a study finds, as plain data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::figures::{FigureList, StudyFigure};
use super::grid::{Case, StudyMeasure};
use super::row::RowDetail;
use crate::error::{Result, bail};
use crate::experiment::envelope::{self, Envelope, Extent};
use crate::experiment::fairness::share_self_checks;
use crate::experiment::files::{StoredJob, difference, typed};
use crate::experiment::{ArenaResult, FairnessResult, Shard, Withheld};
use crate::rules::Rules;

/// The result of a [`Study`](super::Study). It holds for its agents, under rules that are a reconstruction.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StudyResult {
    #[serde(flatten)]
    envelope: Envelope,
    pub(crate) version: String,
    /// The built-in's name, or the file's path.
    pub(crate) study: String,
    pub(crate) title: Option<String>,
    pub(crate) seed: u64,
    /// The grids that were asked for by name; empty if all were run.
    pub(crate) only: Vec<String>,
    pub(crate) max_games: Option<u64>,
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
pub struct GridResult {
    /// Its name, which no other grid has.
    pub name: String,
    pub(crate) title: Option<String>,
    pub(crate) measure: StudyMeasure,
    /// The combinations that were skipped and why, and warnings about settings.
    pub notes: Vec<String>,
    /// By layout, then by settings, agent, rival and order.
    pub rows: Vec<StudyRow>,
}

/// One combination of a grid, and what was found there.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    pub(crate) partial: bool,
    /// Why the games can carry no verdict, if that is so.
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

    /// A row that has no games yet.
    pub(super) fn planned(case: &Case<'_>) -> Self {
        Self {
            layout: case.layout.name().into(),
            settings: case.settings.into(),
            agent: case.agent.to_string(),
            rival: case.other.as_ref().map(ToString::to_string),
            order: case.order.to_string(),
            ..Self::default()
        }
    }

    /// Fills in what follows from the row's result, as one of so many rows of a grid.
    fn compute_figures(&mut self, rows: usize) {
        let (forfeits, distinct);
        (self.games, self.withheld, forfeits, distinct) = match &self.detail {
            RowDetail::Planned => return,
            RowDetail::Fairness(it) => {
                (it.games, it.withheld, it.forfeits.total(), it.distinct_games)
            }
            RowDetail::Arena(it) => {
                let forfeits = it.agents.iter().map(|agent| agent.forfeits.total()).sum();
                (it.games, it.withheld, forfeits, it.distinct_games)
            }
            RowDetail::SelfPlay(it) => {
                let distinct = it.counts.distinct.if_repeated(it.games());
                (it.games(), it.withheld(), it.counts.forfeits.total(), distinct)
            }
        };
        let mut figures = FigureList::new(rows);
        match &self.detail {
            RowDetail::Fairness(result) if self.games > 0 => figures.add_fairness(result),
            RowDetail::Arena(result) if self.games > 0 => figures.add_arena(result),
            RowDetail::SelfPlay(result) if self.games > 0 => result.add_figures(&mut figures),
            _ => return self.figures.clear(),
        }
        let counts =
            [("forfeits", Some(forfeits).filter(|&it| it > 0)), ("distinct_games", distinct)];
        for (name, count) in counts {
            count.into_iter().for_each(|count| figures.plain(name, count as f64));
        }
        self.figures = figures.list;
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

    /// A result without grids. Once it has its rows it is a plan, which a checkpoint keeps.
    pub(super) fn new(study: &str, seed: u64) -> Self {
        Self {
            envelope: Envelope::new("study"),
            version: String::new(),
            study: study.into(),
            title: None,
            seed,
            only: Vec::new(),
            max_games: None,
            reproducible: true,
            partial: false,
            shard: None,
            grids: Vec::new(),
        }
    }

    /// Completes a plan with each row's result.
    pub(super) fn with_games(mut self, played: Vec<RowDetail>, extent: Extent) -> Self {
        for (row, played) in self.grids.iter_mut().flat_map(|grid| &mut grid.rows).zip(played) {
            (row.partial, row.detail) = (played.is_partial(extent.shard), played);
            self.partial |= row.partial;
        }
        self.compute_figures();
        Self { version: extent.version, shard: extent.shard, ..self }
    }

    /// The result of the jobs in a checkpoint, which has this `plan`.
    pub(in crate::experiment) fn of_checkpoint(plan: &Value, jobs: &[StoredJob]) -> Result<Self> {
        let plan = if plan.is_null() { Self::plan_of(jobs)? } else { typed(plan)? };
        let played = jobs.iter().map(RowDetail::of_checkpoint).collect::<Result<_>>()?;
        Ok(plan.with_games(played, jobs[0].extent(0, 1, true)))
    }

    /// A checkpoint of 0.1.0 has no plan. Its neighbouring rows of one measure make a grid.
    fn plan_of(jobs: &[StoredJob]) -> Result<Self> {
        let row = |StoredJob { config, .. }: &StoredJob| {
            let changes = typed::<Rules>(&config["rules"])?.changes().into_iter();
            Ok(StudyRow {
                layout: typed(&config["layout"])?,
                settings: changes.map(|(key, value)| (key.to_string(), value)).collect(),
                agent: typed(config.get("agent").unwrap_or(&config["agents"][0]["agent"]))?,
                rival: typed(&config["agents"][1]["agent"])?,
                order: typed(&config["order"])?,
                ..StudyRow::default()
            })
        };
        let note =
            "the checkpoint does not name its grids, or say how many games they were to play";
        let mut plan = Self::new("study", typed(&jobs[0].config["seed"])?);
        for (number, jobs) in (1..).zip(jobs.chunk_by(|a, b| a.kind() == b.kind())) {
            let measure: StudyMeasure = typed(&jobs[0].config["kind"])?;
            let (name, notes) = (format!("{measure}-{number}"), vec![note.into()]);
            let rows = jobs.iter().map(row).collect::<Result<_>>()?;
            plan.grids.push(GridResult { name, title: None, measure, notes, rows });
        }
        Ok(plan)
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

    fn compute_figures(&mut self) {
        for grid in &mut self.grids {
            let fairness = grid.rows.iter_mut().filter_map(|row| match &mut row.detail {
                RowDetail::Fairness(result) => Some(&mut **result),
                _ => None,
            });
            share_self_checks(fairness.collect());
            let rows = grid.rows.len();
            grid.rows.iter_mut().for_each(|row| row.compute_figures(rows));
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

    /// Adds the tallies of another shard.
    pub(in crate::experiment) fn add(&mut self, other: &Self) -> Result<()> {
        let own = self.grids.iter_mut().flat_map(|grid| &mut grid.rows);
        own.zip(other.rows()).try_for_each(|(row, more)| row.detail.add(&more.detail))
    }

    /// Computes the figures from checked tallies, as those of this shard or else of a whole run.
    pub(in crate::experiment) fn recompute(&mut self, shard: Option<Shard>) {
        self.shard = shard;
        for row in self.grids.iter_mut().flat_map(|grid| &mut grid.rows) {
            match &mut row.detail {
                RowDetail::Fairness(result) => result.recompute(shard),
                RowDetail::Arena(result) => result.recompute(shard),
                RowDetail::SelfPlay(_) | RowDetail::Planned => {}
            }
        }
        self.compute_figures();
    }
}
