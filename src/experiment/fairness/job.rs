//! One layout in one order, checked and with every default filled in, and its result.

use std::sync::atomic::AtomicU64;

use super::result::grid_rows;
use super::{FairnessResult, PlacementResult, Placements, SideShare, Tallies};
use crate::error::{Result, bail};
use crate::experiment::distinct::deals_repeat;
use crate::experiment::entrant::Entrant;
use crate::experiment::identity::deal_fingerprint;
use crate::experiment::scenario::Scenario;
use crate::experiment::settings::{self, JobSettings, RunSettings};
use crate::experiment::verdict::{Withheld, nobody_can_move};
use crate::experiment::{Forfeits, stored};
use crate::game::{Game, Seat};
use crate::grid::Cell;
use crate::limits;
use crate::rules::Rules;
use crate::setup::{Dealer, Layout, Order};
use crate::stats::{Interval, Verdict, default_tolerance};

/// The cells from which a board counts as a large map, and gets fewer placements by default.
const LARGE: usize = 300;

pub(in crate::experiment) struct FairnessJob {
    pub scenario: Scenario,
    /// Its games are those of each placement.
    pub settings: JobSettings,
    pub agent: Entrant,
    /// A fixed layout has one.
    pub placements: Vec<PlacementDealer>,
    /// Whether the events of each game are counted too.
    pub(super) explain: bool,
    /// Whether the bounds are anytime-valid even if all the games are played.
    pub(super) anytime: bool,
    pub(super) symmetric: bool,
    pub(super) own_order: bool,
    pub(super) seats_are_suits: bool,
    pub(super) no_moves: bool,
    pub(super) first_deal: String,
}

/// Where the games of one placement come from.
pub(in crate::experiment) struct PlacementDealer {
    pub dealer: Dealer,
    /// Its first game, which workers copy and redeal.
    pub game: Game,
    capitals: Vec<Cell>,
    /// The games before this one are compared, to find repeats: none if every deal is new. It falls
    /// once later games cannot change the count, which lets them take the fast path.
    pub compared_until: AtomicU64,
}

impl FairnessJob {
    pub fn new(
        layout: &Layout,
        rules: &Rules,
        order: &Order,
        agent: &Entrant,
        placements_asked: Option<usize>,
        settings: &RunSettings,
    ) -> Result<Self> {
        let mut scenario = Scenario::new(layout, rules, order, settings.seed)?;
        let varies = scenario.dealer.has_placements();
        let first = scenario.dealer.placement(0)?.deal(0)?;
        let cells = first.board().cells().len();
        let is_large = layout.is_empires() || cells >= LARGE;
        let Budget { placements: count, games } =
            Budget::usual(agent, &first.game(), is_large, varies, settings.until_decided);
        let count = placements_asked.filter(|_| varies).unwrap_or(count);
        check_placements(placements_asked.unwrap_or(count), if varies { cells } else { 0 })?;
        let compared_until = if deals_repeat(&scenario.dealer) { u64::MAX } else { 0 };
        let draw = |placement| {
            let dealer = scenario.dealer.placement(placement)?;
            let deal = dealer.deal(0)?;
            let (game, capitals) = (deal.game(), deal.capitals().to_vec());
            Ok(PlacementDealer { dealer, game, capitals, compared_until: compared_until.into() })
        };
        let placements = (0..count as u64).map(draw).collect::<Result<Vec<_>>>()?;
        let sides: usize = placements.iter().map(|placement| placement.game.sides()).sum();
        let settings = settings.resolve(games, default_tolerance((sides + count / 2) / count))?;
        settings::check(settings.games.saturating_mul(count as u64), settings.tolerance)?;

        scenario.note_unless_reproducible(agent.reproducible);
        if placements_asked.is_some() && !varies {
            scenario.notes.push("placements has no effect here: the capitals are fixed".into());
        }
        Ok(Self {
            scenario,
            settings,
            agent: agent.clone(),
            no_moves: placements.iter().all(|placement| nobody_can_move(&placement.game)),
            placements,
            explain: false,
            anytime: false,
            symmetric: layout.is_transitive(rules),
            own_order: *order == layout.own_order(),
            seats_are_suits: layout.is_settlement(),
            first_deal: deal_fingerprint(&first),
        })
    }

    pub(super) fn explained(self, explain: bool) -> Result<Self> {
        let cells = self.placements.len() * self.scenario.dealer.cells();
        if explain && cells > limits::EXPLAINED_CELLS {
            let limit = limits::EXPLAINED_CELLS;
            bail!(Limit, "explain is limited to {limit} cells over all placements, not {cells}");
        }
        Ok(Self { explain, ..self })
    }

    fn is_fair_by_lot(&self) -> bool {
        self.symmetric && self.agent.prefers_no_direction
    }

    /// Whether the job draws lots on a layout that is then fair by proof, only for comparison.
    pub(super) fn is_settled_by_proof(&self) -> bool {
        self.is_fair_by_lot() && self.scenario.order == "lot" && !self.own_order
    }

    /// The result of one entry of tallies for each placement.
    pub(super) fn result_of(&self, tallies: Vec<Tallies>, partial: bool) -> FairnessResult {
        let Self { scenario, settings, placements, .. } = self;
        let (varies, count) = (scenario.dealer.has_placements(), placements.len());
        let grid = grid_rows(placements[0].game.board());
        let largest = placements.iter().map(|one| &one.game).max_by_key(|game| game.sides());
        let listed = (0..).zip(placements).filter(|_| varies);
        let mut result = FairnessResult {
            layout: scenario.layout.clone(),
            from_record: scenario.from_record,
            order: scenario.order.clone(),
            agent: self.agent.spec.clone(),
            rules: scenario.dealer.rules().clone(),
            sides: largest.map(seats_by_side).unwrap_or_default(),
            tolerance: settings.tolerance,
            placements: varies.then_some(Placements { count, ..Placements::default() }),
            by_placement: listed.map(|(number, one)| one.describe(number, &grid)).collect(),
            grid,
            capitals: if varies { Vec::new() } else { placements[0].capitals.clone() },
            symmetric: self.symmetric,
            fair_by_lot: self.is_fair_by_lot(),
            own_order: self.own_order,
            seats_are_suits: self.seats_are_suits,
            seed: settings.seed,
            games_asked: settings.games,
            until_decided: settings.until_decided,
            anytime: self.anytime || partial,
            reproducible: self.agent.reproducible,
            partial,
            shard: settings.shard,
            notes: scenario.notes.clone(),
            version: stored::VERSION.into(),
            first_deal: self.first_deal.clone(),
            tallies,
            withheld: self.no_moves.then_some(Withheld::NoMoves),
            bias_by_lot: 0.0,
            // The rest is computed from the tallies.
            is_final: false,
            games: 0,
            distinct_games: None,
            explanation: None,
            turns: Vec::new(),
            gap: Interval::UNKNOWN,
            verdict: Verdict::Inconclusive,
            games_to_settle: None,
            turn_gap: Interval::UNKNOWN,
            turn_verdict: Verdict::Inconclusive,
            turn_games_to_settle: None,
            mean_moves: 0.0,
            tie_rate: 0.0,
            forfeits: Forfeits::default(),
        };
        result.compute_figures();
        result
    }
}

impl PlacementDealer {
    /// The placement's entry in a result, before its figures are computed.
    fn describe(&self, placement: u64, first_grid: &[String]) -> PlacementResult {
        PlacementResult {
            placement,
            capitals: self.capitals.clone(),
            grid: Some(grid_rows(self.game.board())).filter(|grid| grid != first_grid),
            games: 0,
            sides: seats_by_side(&self.game),
            turns: Vec::new(),
            gap: Interval::UNKNOWN,
            verdict: Verdict::Inconclusive,
            withheld: None,
            turn_gap: Interval::UNKNOWN,
            turn_verdict: Verdict::Inconclusive,
            mean_moves: 0.0,
            tie_rate: 0.0,
        }
    }
}

/// The placements of a job, and the games on each.
struct Budget {
    placements: usize,
    games: u64,
}

impl Budget {
    /// The default, which takes two cores from some seconds to a minute. It counts work, not time,
    /// so it is the same on every machine.
    fn usual(agent: &Entrant, first: &Game, is_large: bool, varies: bool, may_stop: bool) -> Self {
        let searches = agent.policy.is_none();
        let (placements, most_games) = match (varies, searches) {
            (false, true) if !may_stop => (1, 30_000),
            (false, _) => (1, 100_000),
            (true, true) => (if is_large { 8 } else { 100 }, 400),
            (true, false) => (if is_large { 16 } else { 100 }, 20_000),
        };
        // A game takes about one move for each cell, and a search is slower among many seats.
        let moves = match searches {
            true if may_stop => (40_000_000 / first.seats().max(4)).max(500_000),
            true => (16_000_000 / first.seats().max(4)).max(500_000),
            false if is_large => 10_000_000,
            false => return Self { placements, games: most_games },
        };
        let affordable = (moves / first.board().cells().len() / placements).max(2) as u64;
        let one_digit = affordable - affordable % 10u64.pow(affordable.ilog10());
        Self { placements, games: one_digit.min(most_games) }
    }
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
fn seats_by_side(game: &Game) -> Vec<SideShare> {
    let mut sides = vec![SideShare::default(); game.sides()];
    (0..game.seats()).map(Seat::at).for_each(|seat| sides[game.side(seat)].seats.push(seat));
    sides
}
