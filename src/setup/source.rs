//! Where the placements of a run come from.

use std::sync::Arc;

use super::empires::Worlds;
use super::plan::{Fill, Plan};
use super::{Kind, Layout, Spread, Terrain, settlement};
use crate::error::{Result, bail};
use crate::game::check_seats;
use crate::grid::{Board, Cell};
use crate::rng::Rng;
use crate::rules::{Contest, Placement, Rules};

#[derive(Debug)]
pub(super) enum Source {
    /// Every game has this placement.
    One(Arc<Plan>),
    /// The capitals stand on land drawn uniformly.
    Scattered {
        board: Arc<Board>,
        terrain: Option<Arc<[Terrain]>>,
        land: Vec<Cell>,
        seats: usize,
    },
    Settlement {
        cards: usize,
    },
    Empires(Box<Worlds>),
}

impl Source {
    pub(super) fn new(layout: &Layout, rules: &Rules) -> Result<Self> {
        let (board, spread) = match layout.kind() {
            &Kind::Settlement { cards } => {
                return settlement::check(cards, rules).map(|()| Self::Settlement { cards });
            }
            Kind::Empires => return Ok(Self::Empires(Box::new(Worlds::new(rules)?))),
            Kind::Position(position) => return Self::fixed(position.spread.clone(), rules),
            Kind::Grid { board, .. } => (board.clone(), None),
            Kind::Map(spread) => (spread.board.clone(), Some(spread)),
        };
        let capitals = layout.seats_in_force(rules);
        let seats = capitals.len();
        if seats < 2 && spread.is_some_and(|spread| spread.capitals.is_empty()) {
            let player = if rules.contest == Contest::Weakness { "0 on land" } else { "19" };
            bail!(
                Setup,
                "every {player} is a player, and the map has {seats}; a game needs two, or \
                 capitals marked as in 7@1"
            );
        }
        check_seats(seats)?;
        if rules.seats.is_some_and(|wanted| wanted != seats) {
            bail!(Setup, "seats = 2 takes seats 1 and 3 of four, and there are {seats}");
        }
        if let Some(spread) = spread.filter(|_| !layout.is_dealt(rules)) {
            return Self::fixed(Spread { capitals, ..spread.clone() }, rules);
        }
        let terrain = spread.and_then(|spread| spread.terrain.clone());
        if rules.placement == Placement::Marked {
            return Ok(Self::One(Arc::new(Plan::dealt(board, terrain, capitals, rules)?)));
        }
        let is_land = |index| !spread.is_some_and(|spread| spread.is_water(index));
        let cells = board.cells().iter().enumerate();
        let land: Vec<Cell> = cells.filter(|&(at, _)| is_land(at)).map(|(_, &c)| c).collect();
        if land.len() < seats {
            bail!(Setup, "{seats} seats need as many cells of land, and there are {}", land.len());
        }
        Ok(Self::Scattered { board, terrain, land, seats })
    }

    /// The same cards in every game.
    fn fixed(spread: Spread, rules: &Rules) -> Result<Self> {
        spread.check_jokers(rules)?;
        Ok(Self::One(Arc::new(Plan::new(spread, Fill::Piles(Vec::new()), rules))))
    }

    /// The placement for a key.
    pub(super) fn plan(&self, rules: &Rules, key: u64) -> Result<Arc<Plan>> {
        let rng = &mut Rng::new(key);
        let plan = match self {
            Self::One(plan) => return Ok(plan.clone()),
            Self::Scattered { board, terrain, land, seats } => {
                Plan::dealt(board.clone(), terrain.clone(), draw_cells(land, *seats, rng), rules)
            }
            Self::Settlement { cards } => settlement::draw(*cards, rules, rng),
            Self::Empires(worlds) => worlds.draw(rng),
        };
        plan.map(Arc::new)
    }

    pub(super) fn seats_vary(&self) -> bool {
        matches!(self, Self::Empires(worlds) if worlds.seats_vary())
    }
}

/// `count` different cells, every choice and every order of them being as likely.
pub(super) fn draw_cells(cells: &[Cell], count: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    (0..count).map(|_| cells.swap_remove(rng.below(cells.len()))).collect()
}
