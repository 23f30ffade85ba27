//! One layout in one order, checked and with every default settled.

use super::result::grid;
use super::{Fairness, FairnessResult, PlacementResult, Placements, SideShare, Tallies};
use crate::error::{Result, bail};
use crate::experiment::roster::{Description, Source};
use crate::experiment::settings::{self, NOT_REPRODUCIBLE, deal_fingerprint};
use crate::experiment::{Forfeits, Runner, stored};
use crate::game::{Game, Policy, Seat};
use crate::limits;
use crate::setup::{Deal, Dealer, Layout, Order};
use crate::stats::{Interval, Verdict, default_tolerance};

/// The cells from which a board counts as a large map, and gets fewer games by default.
const LARGE: usize = 300;
/// The cells of all the default games on a large map, in one order. A game takes about a move a cell.
const LARGE_BUDGET: usize = 10_000_000;
/// The default placements on a large map.
const LARGE_PLACEMENTS: usize = 16;

/// A job for the runner.
pub(crate) struct Plan {
    /// One, or one for each placement.
    pub(super) tables: Vec<Table>,
    pub(super) agent: Source,
    /// The agent's way of playing, if the engine has it built in.
    pub(super) policy: Option<Policy>,
    /// The result of no games.
    pub(crate) blank: FairnessResult,
}

/// Where the games of a placement come from.
pub(super) struct Table {
    pub dealer: Dealer,
    /// A game to deal over.
    pub game: Game,
}

impl Plan {
    pub(super) fn new(
        run: &Fairness,
        layout: &Layout,
        order: &Order,
        agent: &Description,
    ) -> Result<Self> {
        let (rules, dealer) = (run.rules_on(layout), run.dealer(layout, order)?);
        let varies = dealer.has_placements();
        let first = dealer.placement(0)?.deal(0)?;
        let cells = first.board().cells().len();
        let (count, games) = defaults(cells, layout.is_empires() || cells >= LARGE, varies);
        let count = run.placements.filter(|_| varies).unwrap_or(count);
        let games = run.games.unwrap_or(games);
        check_placements(run.placements.unwrap_or(count), if varies { cells } else { 0 })?;

        let (shape, mut tables, mut by_placement) = (grid(first.board()), Vec::new(), Vec::new());
        for placement in 0..count as u64 {
            let dealer = dealer.placement(placement)?;
            let deal = dealer.deal(0)?;
            by_placement.extend(varies.then(|| unplayed(placement, &deal, &shape)));
            tables.push(Table { dealer, game: deal.game() });
        }
        let sides = tables.iter().map(|table| table.game.sides());
        let mean_sides = (sides.clone().sum::<usize>() + count / 2) / count;
        let tolerance = run.tolerance.unwrap_or(default_tolerance(mean_sides));
        settings::check(games.saturating_mul(count as u64), tolerance)?;

        let mut notes = layout.warnings(&rules);
        notes.extend((!agent.reproducible).then(|| NOT_REPRODUCIBLE.into()));
        if run.placements.is_some() && !varies {
            notes.push("placements has no effect here: the capitals are fixed".into());
        }
        let largest = tables.iter().map(|table| &table.game).max_by_key(|game| game.sides());
        let blank = FairnessResult {
            layout: layout.name().into(),
            from_record: layout.is_record(),
            order: order.to_string(),
            agent: agent.spec.clone(),
            games: 0,
            rules: dealer.rules().clone(),
            sides: largest.map(seated).unwrap_or_default(),
            turns: Vec::new(),
            gap: Interval::UNKNOWN,
            tolerance,
            verdict: Verdict::Inconclusive,
            games_to_settle: None,
            turn_gap: Interval::UNKNOWN,
            turn_verdict: Verdict::Inconclusive,
            turn_games_to_settle: None,
            mean_moves: 0.0,
            tie_rate: 0.0,
            forfeits: Forfeits::default(),
            placements: varies.then_some(Placements { count, ..Placements::default() }),
            by_placement,
            grid: shape,
            capitals: if varies { Vec::new() } else { first.capitals().to_vec() },
            symmetric: layout.is_transitive(&rules),
            own_order: *order == layout.own_order(),
            seats_are_suits: layout.is_settlement(),
            seed: run.seed,
            games_asked: games,
            until_decided: run.until_decided,
            reproducible: agent.reproducible,
            partial: false,
            shard: run.runner.shard,
            notes,
            version: stored::VERSION.into(),
            first_deal: deal_fingerprint(&first),
            tallies: sides.map(Tallies::new).collect(),
        };
        Ok(Self { tables, agent: run.agent.clone(), policy: agent.policy, blank })
    }

    /// Plays plans as one run, with one checkpoint, and gives a result for each.
    pub(crate) fn run(plans: &[Self], runner: &Runner) -> Result<Vec<FairnessResult>> {
        let mut results = Vec::new();
        for (plan, counted) in plans.iter().zip(runner.run(plans, None)?) {
            let (partial, shard) = (counted.partial, runner.shard);
            let mut result = FairnessResult { partial, shard, ..plan.blank.clone() };
            result.add(counted.tally.iter().map(|(&placement, tallies)| (placement, tallies)))?;
            results.push(result);
        }
        Ok(results)
    }
}

/// The placements, and the games on each.
fn defaults(cells: usize, is_large: bool, varies: bool) -> (usize, u64) {
    let (count, games) = if varies { (100, 20_000) } else { (1, 100_000) };
    if !is_large {
        return (count, games);
    }
    let count = count.min(LARGE_PLACEMENTS);
    let affordable = (LARGE_BUDGET / cells / count).max(2) as u64;
    let round = affordable - affordable % 10u64.pow(affordable.ilog10());
    (count, round.min(games))
}

fn check_placements(count: usize, cells: usize) -> Result<()> {
    if count == 0 {
        bail!(Setting, "placements must be at least 1");
    }
    let limit = limits::PLACEMENTS.min(limits::PLACED_CELLS / cells.max(1));
    if count > limit {
        bail!(Limit, "{count} placements are above the limit of {limit} for this board");
    }
    Ok(())
}

/// The sides of a game, with no shares yet.
fn seated(game: &Game) -> Vec<SideShare> {
    let mut sides = vec![SideShare::default(); game.sides()];
    (0..game.seats()).map(Seat::at).for_each(|seat| sides[game.side(seat)].seats.push(seat));
    sides
}

fn unplayed(placement: u64, deal: &Deal, usual_grid: &[String]) -> PlacementResult {
    PlacementResult {
        placement,
        capitals: deal.capitals().to_vec(),
        grid: Some(grid(deal.board())).filter(|grid| grid != usual_grid),
        games: 0,
        sides: seated(&deal.game()),
        turns: Vec::new(),
        gap: Interval::UNKNOWN,
        verdict: Verdict::Inconclusive,
        turn_gap: Interval::UNKNOWN,
        turn_verdict: Verdict::Inconclusive,
        mean_moves: 0.0,
        tie_rate: 0.0,
    }
}
