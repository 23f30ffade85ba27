//! Random placement, settlement and Empires: what a placement fixes, and what it leaves to the deal.

use std::collections::{BTreeMap, BTreeSet};

use digit_kings::cards::{Card, Colour};
use digit_kings::setup::Terrain;
use digit_kings::{Cell, Deal, Seat};

use crate::{assert_uniform, cards, dealer};

fn terrain(deal: &Deal) -> Vec<Option<Terrain>> {
    deal.board().cells().iter().map(|&cell| deal.terrain(cell)).collect()
}

#[test]
fn a_placement_keeps_board_and_capitals_and_deals_the_rest() {
    for (layout, settings) in [("8x8", "placement=random"), ("settlement", ""), ("empires", "")] {
        let dealer = dealer(layout, settings);
        let placed = dealer.placement(4).unwrap();
        assert!(dealer.has_placements() && !placed.has_placements() && !placed.seats_vary());
        let [first, second, fifth] =
            [placed.deal(0), placed.deal(1), dealer.deal(4)].map(Result::unwrap);
        for other in [second, fifth] {
            assert_eq!((first.board(), first.capitals()), (other.board(), other.capitals()));
            assert_eq!((first.order(), terrain(&first)), (other.order(), terrain(&other)));
            assert_ne!(cards(&first), cards(&other));
        }
        assert_eq!(placed.seats(), first.capitals().len());
        assert_ne!(dealer.placement(5).unwrap().deal(0).unwrap().capitals(), first.capitals());
    }
    assert!(!dealer("8x8", "").has_placements());
}

#[test]
fn settlement_reshuffles_within_suits() {
    for layout in ["settlement", "settlement-54"] {
        let placed = dealer(layout, "").placement(1).unwrap();
        let deals: Vec<Vec<Card>> =
            (0..50).map(|game| cards(&placed.deal(game).unwrap())).collect();
        for index in 0..deals[0].len() {
            let (mut suits, mut colours) = (BTreeSet::new(), BTreeSet::<Colour>::new());
            for deal in &deals {
                match deal[index] {
                    Card::Suited(_, suit) => suits.extend([suit]),
                    Card::Joker(colour) => colours.extend([colour]),
                    other => panic!("{other} is no playing card"),
                }
            }
            colours.extend(suits.iter().map(|suit| suit.colour()));
            assert_eq!((suits.len(), colours.len()), (1, 1));
        }
    }
}

#[test]
fn in_settlement_the_farthest_king_moves_first() {
    let dealer = dealer("settlement", "");
    for game in 0..200 {
        let deal = dealer.deal(game).unwrap();
        let cells = deal.board().cells();
        let mean = |of: fn(Cell) -> usize| cells.iter().map(|&c| of(c) as f64).sum::<f64>() / 56.0;
        let distance = |seat: Seat| {
            let capital = deal.capitals()[seat.index()];
            (capital.row() as f64 - mean(Cell::row))
                .hypot(capital.column() as f64 - mean(Cell::column))
        };
        for pair in deal.order().windows(2) {
            let lead = distance(pair[0]) - distance(pair[1]);
            assert!(lead > 1e-9 || (lead.abs() <= 1e-9 && pair[0] < pair[1]), "game {game}");
        }
    }
}

#[test]
fn with_54_cards_the_jokers_choose_their_piles_by_lot() {
    // In the weakness game the jokers are capitals, so their suits never show; their piles do, in
    // the ordinary game, as the suits of the other cards that fall on a joker's cell.
    let (dealer, mut counts) = (dealer("settlement-54", ""), BTreeMap::new());
    for placement in 0..400 {
        let placed = dealer.placement(placement).unwrap();
        let deals: Vec<Vec<Card>> = (0..8).map(|game| cards(&placed.deal(game).unwrap())).collect();
        let suit = |index: usize| {
            deals.iter().find_map(|deal| match deal[index] {
                Card::Suited(_, suit) => Some(suit),
                _ => None,
            })
        };
        let jokers = (0..54).filter(|&index| matches!(deals[0][index], Card::Joker(_)));
        *counts.entry(jokers.map(suit).collect::<BTreeSet<_>>()).or_insert(0) += 1;
    }
    assert_uniform(counts.into_values(), 4);
}

#[test]
fn on_an_empires_map_every_19_is_a_player_in_reading_order() {
    for (contest, royal) in [("strength", 19), ("weakness", 0)] {
        let dealer = dealer("empires", &format!("contest={contest}"));
        let mut counts = BTreeMap::new();
        assert!(dealer.seats_vary());
        for game in 0..20 {
            let deal = dealer.deal(game).unwrap();
            let (water, land): (Vec<Cell>, Vec<Cell>) = deal
                .board()
                .cells()
                .iter()
                .partition(|&&c| deal.terrain(c) == Some(Terrain::Water));
            assert_eq!((deal.board().width(), deal.board().height(), land.len()), (55, 35, 1155));
            assert!(water.iter().all(|&cell| deal.card(cell) == Some(Card::Number(0))));
            let players = land.iter().filter(|&&cell| deal.card(cell) == Some(Card::Number(royal)));
            assert!(players.eq(deal.capitals()) && deal.order().is_sorted());
            land.iter().for_each(|&cell| *counts.entry(deal.card(cell)).or_insert(0) += 1);
        }
        assert_uniform(counts.into_values(), 20);
    }
}

#[test]
fn empires_has_the_size_and_the_players_asked_for() {
    for (settings, seats) in [
        ("players=7", 7),
        ("seats=2", 2),
        ("players=4 sides=pairs", 4),
        ("width=2 height=1 land=1", 2),
        ("width=1 height=300 players=180", 180),
        ("width=256 height=256 players=3000", 3000),
    ] {
        let deal = dealer("empires", settings).deal(1).unwrap();
        let players = cards(&deal).into_iter().filter(|&card| card == Card::Number(19)).count();
        assert_eq!((deal.capitals().len(), players), (seats, seats), "{settings}");
    }
}

/// The sizes of the masses of land, the largest first.
fn continents(deal: &Deal) -> Vec<usize> {
    let cells = deal.board().cells().iter().copied();
    let mut land: BTreeSet<Cell> =
        cells.filter(|&c| deal.terrain(c) != Some(Terrain::Water)).collect();
    let mut sizes = Vec::new();
    while let Some(first) = land.pop_first() {
        let (mut open, before) = (vec![first], land.len() + 1);
        while let Some(cell) = open.pop() {
            open.extend(deal.board().neighbours(cell).filter(|near| land.remove(near)));
        }
        sizes.push(before - land.len());
    }
    sizes.sort_by(|a, b| b.cmp(a));
    sizes
}

#[test]
fn maps_have_continents_cold_poles_and_a_dry_equator() {
    let (dealer, mut divided) = (dealer("empires", ""), 0);
    for game in 0..20 {
        let deal = dealer.deal(game).unwrap();
        let sizes = continents(&deal);
        assert!(sizes.iter().take(6).sum::<usize>() > 1100, "scattered land: {sizes:?}");
        divided += usize::from(sizes.iter().filter(|&&size| size >= 60).count() >= 2);
        let latitudes = |terrain| {
            let cells = deal.board().cells().iter().filter(|&&c| deal.terrain(c) == Some(terrain));
            cells.map(|cell| cell.row().abs_diff(17)).collect::<BTreeSet<_>>()
        };
        assert!(latitudes(Terrain::Snow).first().unwrap() >= &9);
        assert!(latitudes(Terrain::Desert).last().unwrap() <= &10);
        assert!(latitudes(Terrain::Forest).len() > 8);
    }
    assert!(divided >= 17, "only {divided} maps have two continents");
}
