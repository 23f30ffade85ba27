//! Many experiments from one file: grids of layouts, settings, agents and orders.

mod causes;
mod figures;
mod file;
mod grid;
mod result;
mod row;
mod self_play;

pub use figures::StudyFigure;
pub(crate) use grid::StudyMeasure;
pub use result::{GridResult, StudyResult, StudyRow};

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Runner;
use super::arena::{Arena, ArenaJob};
use super::entrant::SharedFactory;
use super::envelope::Extent;
use super::fairness::FairnessJob;
use super::options::{RunOptions, setters};
use super::runner::Job;
use crate::agents::{AgentFactory, Spec};
use crate::error::{Error, ErrorKind, Result, bail, error};
use crate::{limits, text};
use grid::{Case, Grid, Player, distinct};
use row::RowJob;
use self_play::SelfPlayJob;

/// Grids of experiments, played as one run with one checkpoint. `docs/formats.md` describes the file.
///
/// It serialises with the contents of every file that it names, so that another machine with the
/// same version of this crate can run it. Of the options only the seed goes with it.
///
/// ```
/// use digit_kings::Study;
///
/// let file = r#"
///     layouts = ["9x6", "8x8"]
///     agents = "greedy"
///     treaties = [true, false]
///     orders = "fixed"
///     games = 1000
/// "#;
/// let result = Study::parse(file)?.run()?;
/// assert_eq!(result.grids[0].rows.len(), 4);
/// for row in &result.grids[0].rows {
///     println!("{} {:?}: {:?}", row.layout, row.settings, row.figure("gap"));
/// }
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Study {
    name: String,
    title: Option<String>,
    seed: u64,
    grids: Vec<Grid>,
    #[serde(skip)]
    options: Options,
}

/// What the caller chooses.
#[derive(Clone, Debug, Default)]
struct Options {
    own_agents: BTreeMap<String, SharedFactory>,
    only: Vec<String>,
    max_games: Option<u64>,
    allows_bots: bool,
    move_timeout: Option<Duration>,
    start_timeout: Option<Duration>,
    runner: Runner,
}

impl Study {
    /// What results call it: a built-in's name, or a file's path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of its grids, in the file's order.
    pub fn grids(&self) -> impl Iterator<Item = &str> {
        self.grids.iter().map(|grid| grid.name.as_str())
    }

    /// The seed of every row, in place of the file's.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Supplies the agent that the study lists as `{ own = "NAME" }`.
    pub fn own_agent(mut self, name: &str, agent: impl AgentFactory + 'static) -> Self {
        self.options.own_agents.insert(name.into(), SharedFactory::new(agent));
        self
    }

    /// Runs this grid, and any others that are named so. A grid's figures do not depend on the rest.
    pub fn only(mut self, grid: impl Into<String>) -> Self {
        self.options.only.push(grid.into());
        self
    }

    /// Gives a row no more games than this, and no more placements, to try a file out.
    pub fn max_games(mut self, games: u64) -> Self {
        self.options.max_games = Some(games);
        self
    }

    /// Whether the file's `exec:` agents may start their programs. By default they are refused, so
    /// that running someone else's study runs none of their commands.
    pub fn allow_bots(mut self, allows_bots: bool) -> Self {
        self.options.allows_bots = allows_bots;
        self
    }

    /// An external bot's deadline for each move.
    pub fn move_timeout(mut self, timeout: Duration) -> Self {
        self.options.move_timeout = Some(timeout);
        self
    }

    /// An external bot's [time to start and to finish](crate::agents::Bot::start_timeout).
    pub fn start_timeout(mut self, timeout: Duration) -> Self {
        self.options.start_timeout = Some(timeout);
        self
    }

    setters!(runner);

    /// Plays every row of every grid. Combinations that make no game are skipped with a note.
    ///
    /// # Errors
    /// If a grid is unknown or has too many placements, no combination makes a game, a bot is not
    /// allowed, the checkpoint is invalid, or an agent fails in a way that is no forfeit.
    pub fn run(&self) -> Result<StudyResult> {
        let mut plan = StudyResult::new(&self.name, self.seed);
        (plan.only, plan.max_games) = (self.options.only.clone(), self.options.max_games);
        plan.title = self.title.clone();
        let names = Vec::from_iter(self.grids().zip(self.grids()));
        let only = plan.only.iter().map(|name| text::pick("grid", name, &names));
        let only = only.collect::<Result<Vec<_>>>()?;
        let (mut jobs, mut placements, mut cells, mut first_skipped) = (Vec::new(), 0, 0, None);
        for grid in self.grids.iter().filter(|it| only.is_empty() || only.contains(&&*it.name)) {
            let (cases, mut rows, mut notes) = (grid.cases(), Vec::new(), Vec::new());
            // Drawing placements takes time, so too many are refused before any is drawn.
            let varying = cases.iter().filter(|case| grid.has_placements(case)).count();
            check_placements(placements + varying * self.capped(grid.placements.unwrap_or(0)), 0)?;
            for case in cases {
                let in_grid = |error: Error| error.context(format_args!("grid {}", grid.name));
                match self.job(grid, &case) {
                    Ok(job) => {
                        let (count, each) = job.boards();
                        (placements, cells) = (placements + count, cells + count * each);
                        check_placements(placements, cells)?;
                        notes.extend_from_slice(job.notes());
                        rows.push(StudyRow::planned(&case));
                        jobs.push(job);
                    }
                    Err(error) if error.kind() == ErrorKind::Setup => {
                        notes.push(format!("skipped {error}"));
                        first_skipped.get_or_insert(in_grid(error));
                    }
                    Err(error) => return Err(in_grid(error)),
                }
            }
            let (name, title, notes) =
                (grid.name.clone(), grid.title.clone(), distinct(notes, String::clone));
            plan.grids.push(GridResult { name, title, measure: grid.measure, notes, rows });
        }
        if let Some(reason) = first_skipped.filter(|_| jobs.is_empty()) {
            return Err(reason.context("no combination makes a game"));
        }
        plan.reproducible = jobs.iter().flat_map(Job::entrants).all(|agent| agent.reproducible);
        let runner = Runner { outline: Some(json!(plan).into()), ..self.options.runner.clone() };
        Ok(plan.with_games(runner.run(&jobs)?, Extent::now(runner.shard, false)))
    }

    /// The job of one row, within [`Study::max_games`].
    fn job(&self, grid: &Grid, case: &Case<'_>) -> Result<RowJob> {
        let &Case { layout, rules, ref order, .. } = case;
        let agent = self.factory(case.agent)?;
        let other = case.other.as_ref().map(|other| self.factory(other)).transpose()?;
        let build = |games: Option<u64>, placements: Option<usize>| -> Result<RowJob> {
            let (seed, runner) = (self.seed, self.options.runner.clone());
            let options =
                RunOptions { games, seed, tolerance: grid.tolerance, until_decided: false, runner };
            Ok(match (grid.measure, other.clone()) {
                (StudyMeasure::Arena, Some(rival)) => {
                    let arena = Arena::new(layout.clone()).rules(rules.clone());
                    let arena = arena.labelled("agent", agent.clone()).labelled("rival", rival);
                    let mut arena = arena.order(order.clone());
                    (arena.options, arena.first_alone) = (options, true);
                    RowJob::Arena(ArenaJob::new(&arena)?.into())
                }
                (StudyMeasure::Fairness, _) => {
                    let agent = agent.entrant()?;
                    let job = FairnessJob::new(layout, rules, order, &agent, placements, &options);
                    RowJob::Fairness(job?.into())
                }
                _ => {
                    let players = [&agent].into_iter().chain(&other).map(SharedFactory::entrant);
                    let players = players.collect::<Result<_>>()?;
                    RowJob::SelfPlay(SelfPlayJob::new(grid, case, players, &options)?.into())
                }
            })
        };
        let varies = grid.has_placements(case);
        let games = grid.placement_games.filter(|_| varies).or(grid.games);
        let job = build(games, grid.placements.filter(|_| varies).map(|count| self.capped(count)))?;
        // Only the job knows its measure's defaults, so one that is too large is built again.
        let (games, placements) = (job.games(), job.boards().0);
        match self.options.max_games.filter(|&most| games.max(placements as u64) > most) {
            Some(most) => build(Some(games.min(most)), varies.then(|| self.capped(placements))),
            None => Ok(job),
        }
    }

    /// A number of placements, within [`Self::max_games`].
    fn capped(&self, placements: usize) -> usize {
        self.options.max_games.map_or(placements, |most| most.min(placements as u64) as usize)
    }

    /// The player with this study's deadlines. A bot is refused unless bots are allowed.
    fn factory(&self, player: &Player) -> Result<SharedFactory> {
        let Options { own_agents, allows_bots, move_timeout, start_timeout, .. } = &self.options;
        let quoted = || text::quoted(&player.to_string());
        match player {
            Player::Own(name) => {
                let missing = || error!(Setting, "the agent {} is missing", quoted());
                own_agents.get(name).cloned().ok_or_else(missing)
            }
            Player::Spec(spec) if spec.is_bot() && !allows_bots => {
                let bot = quoted();
                bail!(Setting, "the agent {bot} runs a program; if you trust it, use --allow-bots")
            }
            Player::Spec(spec) => {
                let spec = move_timeout.iter().copied().fold(spec.clone(), Spec::move_timeout);
                let spec = start_timeout.iter().copied().fold(spec, Spec::start_timeout);
                Ok(SharedFactory::new(spec))
            }
        }
    }
}

fn check_placements(placements: usize, cells: usize) -> Result<()> {
    let most = (limits::STUDY_PLACEMENTS, limits::PLACED_CELLS);
    if placements > most.0 || cells > most.1 {
        bail!(Limit, "a study is limited to {} placements, of {} cells in all", most.0, most.1);
    }
    Ok(())
}
