//! The result of the games in a checkpoint. None are played, so their agents need not exist.
//!
//! A job's configuration and tally are all that its result needs. Checkpoints of earlier versions
//! lack the configuration's `derived` part, which is rebuilt here from the tallies and the layout.

use std::ops::Range;
use std::path::Path;

use serde_json::{Value, json};

use super::checkpoint::{State, typed};
use crate::agents::{Random, Spec};
use crate::error::{Result, bail};
use crate::experiment::arena::{ArenaConfig, RunningTallies};
use crate::experiment::entrant::{Entrant, SharedFactory};
use crate::experiment::envelope::Extent;
use crate::experiment::fairness::{FairnessConfig, FairnessDetails, FairnessJob, Seating};
use crate::experiment::options::RunOptions;
use crate::experiment::own_game::OwnGameConfig;
use crate::experiment::runner::Job;
use crate::experiment::{ArenaResult, FairnessResult, OwnGameResult, Shard, Tallies};
use crate::game::Seat;
use crate::limits;
use crate::rules::Sides;
use crate::setup::Layout;

const UNKNOWN_END: &str = "the checkpoint does not say whether its run was to play more games";
const UNKNOWN_BOARD: &str = "the board is not shown, since its file is gone or has changed";

/// The jobs of a checkpoint that `version` wrote. There is at least one.
pub(super) fn jobs<'a>(state: &'a State, version: &'a str) -> Result<Vec<StoredJob<'a>>> {
    let (settings, shard) = (&state.settings, typed(&state.settings["shard"])?);
    let configs = settings["runs"].as_array().map_or(&[][..], Vec::as_slice);
    if configs.is_empty() || configs.len() != state.jobs.len() {
        bail!(Syntax, "this checkpoint is damaged: it has the wrong number of tallies");
    }
    let jobs = configs.iter().zip(&state.jobs).enumerate().map(|(index, (config, counted))| {
        let (games, whole) = (counted.games.clone(), settings["games"][index].as_u64());
        StoredJob { config, tally: &counted.tally, games, whole, shard, version }
    });
    Ok(jobs.collect())
}

/// One job of a checkpoint.
pub(in crate::experiment) struct StoredJob<'a> {
    pub config: &'a Value,
    pub tally: &'a Value,
    /// The games that are counted, over all placements.
    games: Range<u64>,
    /// In a shard, the games of the whole run.
    whole: Option<u64>,
    shard: Option<Shard>,
    version: &'a str,
}

impl StoredJob<'_> {
    pub fn kind(&self) -> &str {
        self.config["kind"].as_str().unwrap_or_default()
    }

    fn has_details(&self) -> bool {
        self.config["derived"].is_object()
    }

    /// The games that the run was to play on each of so many placements. If the file does not say,
    /// it is those that were played, rounded up to a multiple of `grain`.
    pub fn games_asked(&self, placements: u64, grain: u64) -> u64 {
        let played = self.games.end.div_ceil(grain.max(1)).max(1).saturating_mul(grain);
        let in_all = self.whole.unwrap_or(played) / placements.max(1);
        self.config["derived"]["games_asked"].as_u64().unwrap_or(in_all)
    }

    /// The extent of the stored games, among so many in all that are cut at multiples of `grain`.
    pub fn extent(&self, games: u64, grain: u64, is_decided: bool) -> Extent {
        let partial = !is_decided && self.games != Shard::games(self.shard, games, grain);
        Extent { version: self.version.into(), shard: self.shard, partial }
    }

    /// What a reader should know about games that an earlier version stored.
    fn notes(&self) -> Option<String> {
        self.whole.is_none().then(|| UNKNOWN_END.into())
    }

    pub fn fairness(&self, tally: &Value) -> Result<FairnessResult> {
        let mut config: FairnessConfig = typed(self.config)?;
        let mut tally: <FairnessJob as Job>::Tally = typed(tally)?;
        let count = config.placements.unwrap_or(1).clamp(1, limits::PLACEMENTS);
        if !self.has_details() {
            config.derived = details_from_layout(&config).unwrap_or_else(|| {
                details_from_tallies(&config, (0..count).map(|at| tally.get(&at)).collect())
            });
            config.derived.games_asked = self.games_asked(count as u64, count as u64);
            config.derived.notes.extend(self.notes());
        }
        // The events of a run that explains can be shown only once every placement has some.
        config.explain &= tally.len() == count;
        let of_placement = |(at, seating): (usize, &Seating)| {
            let mut tallies = tally.remove(&at).unwrap_or(Tallies::new(seating.sides.len(), None));
            tallies.events.take_if(|_| !config.explain);
            tallies
        };
        let tallies = Vec::from_iter(config.derived.seatings.iter().enumerate().map(of_placement));
        config.check(&tallies)?;
        let games = config.derived.games_asked.saturating_mul(count as u64);
        let extent = self.extent(games, count as u64, config.is_decided(&tallies));
        Ok(config.result(tallies, extent))
    }

    pub fn arena(&self, tally: &Value) -> Result<ArenaResult> {
        let mut config: ArenaConfig = typed(self.config)?;
        let tallies = typed::<RunningTallies>(tally)?.whole_blocks(config.agents.len())?;
        if !tallies.has_agents(config.agents.len()) {
            bail!(Syntax, "this checkpoint is damaged: its tallies are not those of its agents");
        }
        if !self.has_details() {
            config = config.with_details_from(&tallies)?;
            config.derived.games_asked = self.games_asked(1, config.derived.cycle);
            config.derived.notes.extend(self.notes());
        }
        let (games, cycle) = (config.derived.games_asked, config.derived.cycle);
        let extent = self.extent(games, cycle, config.is_decided(&tallies));
        Ok(config.result(tallies, &[], extent))
    }

    pub(super) fn own_game(&self) -> Result<OwnGameResult> {
        let (mut config, games) = (self.config.clone(), self.games_asked(1, 1));
        config["derived"] = json!({"games_asked": games});
        let config: OwnGameConfig = typed(&config)?;
        let tally = config.or_empty(typed(self.tally)?);
        let extent = self.extent(games, 1, config.is_decided(&tally));
        Ok(config.result(tally, extent))
    }
}

/// An entrant that has the spec of stored games, and never plays. No bot is started for it.
pub(in crate::experiment) fn stand_in(spec: &str) -> Result<Entrant> {
    let built_in = spec.parse::<Spec>().ok().filter(|it| !it.is_bot() && it.spec() == spec);
    if let Some(agent) = built_in {
        return SharedFactory::new(agent).entrant();
    }
    let reproducible = !spec.starts_with("exec:") && !spec.contains(":ms=");
    let (spec, random) = (spec.into(), SharedFactory::new(Random).entrant()?);
    Ok(Entrant { spec, reproducible, policy: None, prefers_no_direction: false, ..random })
}

/// The details of a fairness job, if its layout is built in or its file is still as it was.
fn details_from_layout(config: &FairnessConfig) -> Option<FairnessDetails> {
    let FairnessConfig { layout, rules, placements, seed, .. } = config;
    let from_file = || Path::new(layout).is_file().then(|| Layout::load(layout).ok())?;
    let layout = Layout::builtin(layout).ok().or_else(from_file)?;
    let (order, agent) = (config.order.parse().ok()?, stand_in(&config.agent).ok()?);
    let options = RunOptions { seed: *seed, ..RunOptions::default() };
    let job = FairnessJob::new(&layout, rules, &order, &agent, *placements, &options).ok()?;
    (job.config.first_deal == config.first_deal).then_some(job.config.derived)
}

/// The details without a board. Each placement has its tallies, unless it has no games.
fn details_from_tallies(config: &FairnessConfig, all: Vec<Option<&Tallies>>) -> FairnessDetails {
    let seating = |tallies: &Option<&Tallies>| {
        let sides = tallies.or(all[0]).map_or(2, |tallies| tallies.turns.sides());
        let seats_each = if config.rules.sides == Sides::Pairs { 2 } else { 1 };
        let seats = |side| (side..).step_by(sides).take(seats_each).map(Seat::at).collect();
        Seating { sides: (0..sides).map(seats).collect(), ..Seating::default() }
    };
    FairnessDetails {
        reproducible: stand_in(&config.agent).is_ok_and(|agent| agent.reproducible),
        notes: vec![UNKNOWN_BOARD.into()],
        bias_by_lot: Some(0.0),
        own_order: config.order != "lot",
        seatings: all.iter().map(seating).collect(),
        ..FairnessDetails::default()
    }
}
