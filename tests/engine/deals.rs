//! Decks, seeds and turn orders.

use std::collections::{BTreeMap, BTreeSet};

use digit_kings::cards::Card;
use digit_kings::strength::{Measure, Strength};
use digit_kings::{Deal, Dealer, Layout, Order, Record, Rules, Seat};

use crate::{assert_uniform, cards, dealer, rules, try_dealer};

fn royals(deal: &Deal) -> String {
    let names = deal.capitals().iter().map(|&cell| deal.card(cell).unwrap().to_string());
    names.collect::<Vec<_>>().join(" ")
}

fn total(deal: &Deal) -> u16 {
    cards(deal).into_iter().map(|card| deal.rules().value(card)).sum()
}

#[test]
fn every_layout_gets_one_whole_deck() {
    for name in Layout::builtin_names().filter(|&name| name != "empires") {
        let deal = dealer(name, "").deal(3).unwrap();
        let (jokers, suited): (Vec<Card>, Vec<Card>) =
            cards(&deal).into_iter().partition(|card| matches!(card, Card::Joker(_)));
        assert_eq!((suited.len(), BTreeSet::from_iter(suited).len()), (52, 52), "{name}");
        assert!([2, 4].contains(&jokers.len()) && total(&deal) == 400, "{name}");
        assert!("KS KH KC KD".starts_with(&royals(&deal)), "{name}");
    }
}

#[test]
fn the_settings_choose_the_capitals_and_the_values() {
    for (layout, settings, capitals, points) in [
        ("8x8", "joker=25", "KS KH KC KD", 500),
        ("9x6", "joker=50", "KS KH KC KD", 500),
        ("8x8", "ace=14 king=13 queen=12", "KS KH KC KD", 416),
        ("8x8", "contest=weakness", "BJ RJ BJ RJ", 400),
        ("9x6-duel", "contest=weakness", "BJ RJ", 400),
        ("9x6", "contest=weakness seats=2", "BJ RJ", 400),
        ("8x8", "contest=weakness seats=2", "BJ RJ", 400),
        ("8x8", "seats=2", "KS KH", 400),
        ("settlement", "seats=2", "KS KH", 400),
        ("settlement", "contest=weakness", "BJ RJ BJ RJ", 400),
        ("settlement-54", "contest=weakness joker=50", "BJ RJ", 500),
        ("1..\n.#2", "deck=5,6,100", "19 19", 149),
        ("1..\n.#2", "deck=5,6,100 contest=weakness", "0 0", 111),
        ("1..\n.#2", "deck=5,6,100 king=30", "30 30", 171),
    ] {
        let deal = dealer(layout, settings).deal(0).unwrap();
        assert_eq!((&*royals(&deal), total(&deal)), (capitals, points), "{layout} {settings}");
    }
    let duel = dealer("8x8", "seats=2").deal(0).unwrap();
    assert_eq!(format!("{} {}", duel.capitals()[0], duel.capitals()[1]), "a1 h8");
}

#[test]
fn the_game_has_the_values_of_the_cards() {
    for (layout, settings) in [
        ("8x8", "joker=25"),
        ("8x8", "values=uniform"),
        ("9x7", "placement=random"),
        ("settlement-54", ""),
        ("empires", "contest=weakness"),
    ] {
        for game in 0..5 {
            let deal = dealer(layout, settings).deal(game).unwrap();
            let game = deal.game();
            for &cell in deal.board().cells() {
                assert_eq!(game.value(cell), deal.card(cell).map(|card| deal.rules().value(card)));
            }
            assert!(deal.capitals().iter().zip(1..).all(|(&at, n)| game.owner(at) == Seat::new(n)));
        }
    }
}

#[test]
fn what_makes_no_sense_is_refused_with_the_reason() {
    for (layout, settings, reason) in [
        ("9x6", "joker=25", "54 cards have two"),
        ("settlement-54", "joker=25", "54 cards have two"),
        ("9x6", "contest=weakness", "4 seats need 4 jokers, and a deck of 54 cards has 2"),
        ("9x6-duel", "sides=pairs", "four seats"),
        ("8x8", "sides=pairs seats=2", "four seats"),
        ("settlement-54", "sides=pairs contest=weakness", "four seats"),
        ("8x8", "deck=1,2,3", "deck has 3 values, but 52 cells"),
        ("1.2\n.3.", "", "has 6 cells, but a deck has 54 or 56"),
        ("1.2\n.3.", "values=uniform seats=2", "there are 3"),
        ("settlement", "values=uniform", "by suit"),
        ("empires", "deck=1,2", "no deck"),
        ("empires", "sides=pairs", "players = 4"),
        ("empires", "players=5 seats=2", "contradict"),
        ("empires", "width=4 height=4 players=11", "this map has 10"),
        ("empires", "width=1000 height=1000", "above the limit"),
        ("19 3\n4 5", "", "every 19 is a player, and the map has 1"),
    ] {
        let error = try_dealer(layout, settings, None).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(reason), "{error}");
    }
    let five = format!("12345{}", ".".repeat(51));
    assert!(try_dealer(&five, "", None).unwrap_err().to_string().contains("5 seats need 5 kings"));
}

#[test]
fn a_thousand_games_have_a_thousand_deals_and_seeds_share_none() {
    for name in ["8x8", "settlement"] {
        let layout = Layout::builtin(name).unwrap();
        let mut seen = BTreeSet::new();
        for seed in [1, 2] {
            let dealer = Dealer::new(&layout, &Rules::default(), &Order::Fixed, seed).unwrap();
            seen.extend((0..1000).map(|game| cards(&dealer.deal(game).unwrap())));
            assert_eq!(seen.len() as u64, 1000 * seed);
        }
    }
}

#[test]
fn a_deal_depends_on_the_squares_and_not_on_name_order_or_rules_of_play() {
    let deal = |layout, settings, order| {
        cards(&try_dealer(layout, settings, Some(order)).unwrap().deal(7).unwrap())
    };
    let framed = format!("########\n{}", Layout::builtin("8x8").unwrap());
    let first = deal("8x8", "", "fixed");
    assert_eq!(deal(&framed, "", "fixed"), first);
    assert_eq!(deal("8x8", "conquest=border cards=hidden sides=pairs joker=50", "fixed"), first);
    assert_ne!(deal("9x9-corners", "", "fixed")[1..7], first[1..7]);
    for (layout, settings) in [("8x8", ""), ("8x8", "placement=random"), ("settlement", "")] {
        for order in ["lot", "farthest", "3,1,2,4"] {
            assert_eq!(deal(layout, settings, order), deal(layout, settings, "fixed"));
        }
    }
}

/// These pin the generator, the shuffle and each way of dealing: a seed keeps its games for ever.
#[test]
fn golden_deals() {
    let mut text = String::new();
    for (layout, settings) in [
        ("8x8", ""),
        ("9x6", "placement=random"),
        ("1..\n.#.\n..2", "values=uniform"),
        ("settlement", ""),
        ("settlement-54", "suit_order=cdhs"),
        ("empires", "width=20 height=12"),
    ] {
        let dealer = try_dealer(layout, settings, Some("lot")).unwrap();
        for deal in [dealer.deal(0), dealer.placement(2).unwrap().deal(1_000_000_000_000)] {
            let deal = deal.unwrap();
            let order = Order::List(deal.order().to_vec());
            let squares = Layout::from(&Record::new(deal));
            text += &format!("{layout:?} [{settings}] order {order}\n{squares}\n");
        }
    }
    insta::assert_snapshot!(text);
}

#[test]
fn shuffles_lots_and_uniform_values_are_uniform() {
    fn tally<T: Ord>(dealer: &Dealer, of: impl Fn(&Deal) -> T) -> BTreeMap<T, u64> {
        let mut counts = BTreeMap::new();
        (0..6000).for_each(|game| *counts.entry(of(&dealer.deal(game).unwrap())).or_insert(0) += 1);
        counts
    }
    let small = "1..\n..2";
    assert_uniform(tally(&dealer(small, "deck=1,2,3,4"), cards).into_values(), 24);
    let scattered = dealer(small, "values=uniform placement=random");
    assert_uniform(tally(&scattered, |deal| deal.capitals().to_vec()).into_values(), 30);
    let by_lot = try_dealer("8x8", "", Some("lot")).unwrap();
    assert_uniform(tally(&by_lot, |deal| deal.order().to_vec()).into_values(), 24);
    for (contest, lowest, capital) in [("strength", 0, 19), ("weakness", 1, 0)] {
        let dealer = dealer(small, &format!("values=uniform contest={contest}"));
        let counts = tally(&dealer, |deal| cards(deal)[1]);
        assert!(counts.keys().copied().eq((lowest..lowest + 19).map(Card::Number)));
        assert_uniform(counts.into_values(), 19);
        assert_eq!(cards(&dealer.deal(0).unwrap())[0], Card::Number(capital));
    }
}

#[test]
fn orders_are_read_checked_and_followed() {
    let order = |layout, order| {
        let dealer = try_dealer(layout, "values=uniform", Some(order))?;
        Ok::<_, digit_kings::Error>(Order::List(dealer.deal(0)?.order().to_vec()).to_string())
    };
    assert_eq!(order("8x8", " Fixed ").unwrap(), "1,2,3,4");
    assert_eq!(order("8x8", "[3, 1, 2, 4]").unwrap(), "3,1,2,4");
    assert_eq!(order("8x8", "farthest").unwrap(), "1,2,3,4");
    assert_eq!(order("4.1..\n..2.3", "farthest").unwrap(), "3,4,1,2");
    for (wrong, reason) in [
        ("1,2,3", "leaves out seat 4"),
        ("1,2,3,3", "seat 3 twice"),
        ("1,2,3,5", "names seat 5"),
        ("0,1,2,3", "not a seat"),
        ("3124", "commas"),
        ("fartest", "did you mean \"farthest\""),
    ] {
        assert!(order("8x8", wrong).unwrap_err().to_string().contains(reason), "{wrong}");
    }
    assert!(order("empires", "2,1").unwrap_err().to_string().contains("set players"));
}

#[test]
fn a_table_must_cover_every_deal_before_play() {
    let layout = Layout::parse("1..\n..2").unwrap();
    let with_totals = |last: u64| {
        let mut rules = rules("values=uniform");
        rules.strength = Measure::Table((0..=last).map(|n| (n, Strength::from(n % 7))).collect());
        Dealer::new(&layout, &rules, &Order::Fixed, 1)
    };
    assert!(with_totals(2 * 19 + 4 * 18).is_ok());
    assert!(with_totals(109).unwrap_err().to_string().contains("lacks 110 points"));
}

#[test]
fn a_strength_function_serves_every_map_and_is_stored_as_a_table() {
    let mut rules = rules("width=12 height=10 contest=weakness");
    rules.strength = Measure::function(|points| Strength::from(points % 10));
    let dealer = Dealer::new(&Layout::builtin("empires").unwrap(), &rules, &Order::Lot, 1).unwrap();
    for game in 0..30 {
        let record = Record::new(dealer.deal(game).unwrap());
        let again = Record::parse(&record.to_json()).unwrap();
        assert_eq!(again.deal().rules().strength.of(47), Some(Strength::from(7)));
    }
}
