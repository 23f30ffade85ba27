//! Where the placements of a run come from.

use std::sync::Arc;

use super::empires::MapGenerator;
use super::layout::check_seats;
use super::tableau::check_head_start;
use super::template::{DealTemplate, Fill, draw_cells, land};
use super::{Layout, LayoutKind, Tableau, Terrain, settlement};
use crate::error::{Result, bail};
use crate::grid::{Board, Cell};
use crate::rng::Rng;
use crate::rules::{Contest, Placement, Rules};

/// Draws a game's placement: its board and its capitals.
#[derive(Debug)]
pub(super) enum PlacementSource {
    /// Every game has this placement.
    One(Arc<DealTemplate>),
    /// The capitals are placed uniformly at random on land.
    Random {
        board: Arc<Board>,
        terrain: Option<Arc<[Terrain]>>,
        land: Vec<Cell>,
        seats: usize,
        /// The rules, with the values of a map's capitals.
        rules: Box<Rules>,
    },
    Settlement {
        cards: usize,
    },
    Empires(Box<MapGenerator>),
}

impl PlacementSource {
    pub(super) fn new(layout: &Layout, rules: &Rules) -> Result<Self> {
        layout.check_fixed_deal(rules)?;
        let (board, tableau) = match layout.kind() {
            &LayoutKind::Settlement { cards } => {
                return settlement::check(cards, rules).map(|()| Self::Settlement { cards });
            }
            LayoutKind::Empires => return Ok(Self::Empires(Box::new(MapGenerator::new(rules)?))),
            LayoutKind::Position(deal) => return Self::fixed(deal.tableau().clone(), rules),
            LayoutKind::Grid { board, .. } => (board.clone(), None),
            LayoutKind::Map(tableau) => (tableau.board.clone(), Some(tableau)),
        };
        let capitals = layout.seats_in_force(rules);
        let seats = capitals.len();
        if seats < 2 && tableau.is_some_and(|tableau| tableau.capitals.is_empty()) {
            let player = if rules.contest == Contest::Weakness { "0 on land" } else { "19" };
            bail!(
                Setup,
                "every {player} is a player, and the map has {seats}; a game needs two, or \
                 capitals marked as in 7@1"
            );
        }
        check_seats(seats)?;
        check_seat_settings(seats, rules)?;
        if let Some(tableau) = tableau.filter(|_| !layout.is_dealt(rules)) {
            let tableau = Tableau { capitals, ..tableau.clone() }.with_head_start(rules)?;
            return Self::fixed(tableau, rules);
        }
        let terrain = tableau.and_then(|tableau| tableau.terrain.clone());
        let rules = &Rules { capitals: layout.capital_values(rules), ..rules.clone() };
        if rules.placement == Placement::Marked {
            return Ok(Self::One(Arc::new(DealTemplate::dealt(board, terrain, capitals, rules)?)));
        }
        let land = land(&board, terrain.as_deref());
        if land.len() < seats {
            bail!(Setup, "{seats} seats need as many cells of land, and there are {}", land.len());
        }
        Ok(Self::Random { board, terrain, land, seats, rules: Box::new(rules.clone()) })
    }

    /// A source that gives every game the cards of `tableau`.
    fn fixed(tableau: Tableau, rules: &Rules) -> Result<Self> {
        tableau.check_jokers(rules)?;
        Ok(Self::One(Arc::new(DealTemplate::new(tableau, Fill::Piles(Vec::new()), rules))))
    }

    /// The placement for a key.
    pub(super) fn template(&self, rules: &Rules, key: u64) -> Result<Arc<DealTemplate>> {
        let rng = &mut Rng::new(key);
        let template = match self {
            Self::One(template) => return Ok(template.clone()),
            Self::Random { board, terrain, land, seats, rules } => {
                let capitals = draw_cells(land, *seats, rng);
                DealTemplate::dealt(board.clone(), terrain.clone(), capitals, rules)
            }
            Self::Settlement { cards } => settlement::draw(*cards, rules, rng),
            Self::Empires(generator) => generator.draw(rng),
        };
        template.map(Arc::new)
    }

    pub(super) fn seats_vary(&self) -> bool {
        matches!(self, Self::Empires(generator) if generator.seats_vary())
    }
}

/// Refuses settings that are for another number of seats. They come before the size of the deck,
/// since no other deck would mend them.
fn check_seat_settings(seats: usize, rules: &Rules) -> Result<()> {
    if rules.seats.is_some_and(|wanted| wanted != seats) {
        let cause = format!("seats = 2 takes seats 1 and 3 of four, and there are {seats}");
        bail!(Setup, setting = "seats", "{cause}");
    }
    rules.check_sides(seats)?;
    check_head_start(seats, rules)
}
