//! One layout in one order, checked and with every default filled in.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;

use super::{FairnessConfig, FairnessDetails, Seating};
use crate::agents::solver::two_sides;
use crate::error::{Result, bail};
use crate::experiment::character::Mismatch;
use crate::experiment::distinct::deals_repeat;
use crate::experiment::entrant::Entrant;
use crate::experiment::options::{RunOptions, check_games};
use crate::experiment::scenario::{Scenario, deal_fingerprint};
use crate::experiment::verdict::nobody_can_move;
use crate::game::{Game, Seat};
use crate::grid::{Board, Cell};
use crate::limits;
use crate::rules::Rules;
use crate::setup::{Dealer, Layout, Order};
use crate::stats::default_tolerance;

/// The cells from which a board counts as a large map, and gets fewer placements by default.
const LARGE: usize = 300;

pub(in crate::experiment) struct FairnessJob {
    pub config: FairnessConfig,
    pub scenario: Scenario,
    pub agent: Entrant,
    /// A fixed layout has one.
    pub placements: Vec<PlacementDealer>,
    /// If a fixed deal is to be solved, the number of one game for each possible turn order.
    pub(super) starts: Option<Vec<u64>>,
    /// Only in a run that explains.
    pub(super) mismatch: Option<Mismatch>,
}

/// Where the games of one placement come from.
pub(in crate::experiment) struct PlacementDealer {
    pub dealer: Dealer,
    /// Its first game, which workers copy and redeal.
    pub game: Game,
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
        options: &RunOptions,
    ) -> Result<Self> {
        let mut scenario = Scenario::new(layout, rules, order, options.seed)?;
        let varies = scenario.dealer.has_placements();
        let first = scenario.dealer.placement(0)?.deal(0)?;
        let cells = first.board().cells().len();
        let is_large = layout.is_empires() || cells >= LARGE;
        let (count, games) =
            usual_size(agent, &first.game(), is_large, varies, options.until_decided);
        let count = placements_asked.filter(|_| varies).unwrap_or(count);
        check_placements(placements_asked.unwrap_or(count), if varies { cells } else { 0 })?;
        let solves = agent.solver.is_some();
        // A solver has no habits, so its repeats are evidence.
        let compared = if !solves && deals_repeat(&scenario.dealer) { u64::MAX } else { 0 };
        let (grid, mut placements, mut seatings) = (grid_rows(first.board()), vec![], vec![]);
        for placement in 0..count as u64 {
            let dealer = scenario.dealer.placement(placement)?;
            let deal = dealer.deal(0)?;
            let game = deal.game();
            if solves {
                two_sides(&game).map_err(|error| error.context(layout.name()))?;
            }
            let mut sides = vec![Vec::new(); game.sides()];
            (0..game.seats()).map(Seat::at).for_each(|seat| sides[game.side(seat)].push(seat));
            let grid = Some(grid_rows(game.board())).filter(|own| placement == 0 || *own != grid);
            seatings.push(Seating { grid, capitals: deal.capitals().to_vec(), sides });
            placements.push(PlacementDealer { dealer, game, compared_until: compared.into() });
        }
        let sides: usize = seatings.iter().map(|seating| seating.sides.len()).sum();
        let (games, tolerance) =
            options.resolve(games, default_tolerance((sides + count / 2) / count))?;
        check_games(games.saturating_mul(count as u64))?;
        let is_one_deal = solves && !varies && !layout.is_dealt(rules);
        let starts = if is_one_deal { one_game_per_order(&scenario.dealer, order)? } else { None };
        let games = starts.as_ref().map_or(games, |starts| starts.len() as u64);

        scenario.note_unless_reproducible(agent.reproducible);
        if placements_asked.is_some() && !varies {
            scenario.notes.push("placements has no effect here: the capitals are fixed".into());
        }
        let symmetric = layout.is_transitive(rules);
        let config = FairnessConfig {
            layout: scenario.layout.clone(),
            seed: options.seed,
            order: scenario.order.clone(),
            agent: agent.spec.clone(),
            files: agent.files.clone(),
            rules: scenario.dealer.rules().clone(),
            placements: varies.then_some(count),
            tolerance,
            until_decided: options.until_decided,
            explain: false,
            first_deal: deal_fingerprint(&first),
            derived: FairnessDetails {
                from_record: scenario.from_record,
                no_moves: placements.iter().all(|placement| nobody_can_move(&placement.game)),
                solves,
                exhaustive: starts.is_some(),
                reproducible: agent.reproducible,
                notes: scenario.notes.clone(),
                symmetric,
                fair_by_lot: symmetric && agent.prefers_no_direction,
                own_order: *order == layout.own_order(),
                seats_are_suits: layout.is_settlement(),
                anytime: false,
                bias_by_lot: Some(0.0),
                games_asked: games,
                seatings,
            },
        };
        Ok(Self { config, scenario, agent: agent.clone(), placements, starts, mismatch: None })
    }

    /// The games asked for, on each placement.
    pub fn games(&self) -> u64 {
        self.config.derived.games_asked
    }

    pub(super) fn explain(&mut self) -> Result<()> {
        if self.agent.solver.is_some() {
            let cause = "explain needs games, and perfect solves each deal without playing it";
            bail!(Setting, "{cause}; explain with the agent expert or solver");
        }
        let cells = self.placements.len() * self.scenario.dealer.cells();
        if cells > limits::EXPLAINED_CELLS {
            let limit = limits::EXPLAINED_CELLS;
            bail!(Limit, "explain is limited to {limit} cells over all placements, not {cells}");
        }
        (self.config.explain, self.mismatch) = (true, Some(Mismatch::new(&self.agent)?));
        Ok(())
    }
}

/// The default placements and games on each, which take two cores from some seconds to a minute.
/// It counts work, not time, so it is the same on every machine.
fn usual_size(
    agent: &Entrant,
    first: &Game,
    is_large: bool,
    varies: bool,
    may_stop: bool,
) -> (usize, u64) {
    if agent.solver.is_some() {
        // A deal of the usual size takes about a fifth of a second, and a large one the budget.
        let deals = if first.board().cells().len() <= 100 { 500 } else { 20 };
        let placements = if varies { 10 } else { 1 };
        return (placements, deals / placements as u64);
    }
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
        false => return (placements, most_games),
    };
    let affordable = (moves / first.board().cells().len() / placements).max(2) as u64;
    let one_digit = affordable - affordable % 10u64.pow(affordable.ilog10());
    (placements, one_digit.min(most_games))
}

/// The number of the first game in each turn order that a dealer can draw, unless they are many.
fn one_game_per_order(dealer: &Dealer, order: &Order) -> Result<Option<Vec<u64>>> {
    let orders = match (order, dealer.seats()) {
        (Order::Lot, seats @ ..=4) => (1..=seats).product(),
        (Order::Lot, _) => return Ok(None),
        _ => 1,
    };
    let (mut firsts, mut number) = (BTreeMap::new(), 0);
    while firsts.len() < orders {
        firsts.entry(dealer.deal(number)?.game().order().to_vec()).or_insert(number);
        number += 1;
    }
    Ok(Some(firsts.into_values().collect()))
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

fn grid_rows(board: &Board) -> Vec<String> {
    let square = |cell| if board.index(cell).is_some() { '.' } else { '#' };
    let row = |row| (0..board.width()).map(|column| square(Cell::new(row, column))).collect();
    (0..board.height()).map(row).collect()
}
