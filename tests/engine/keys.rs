//! Equality and keys, against a plain statement of what a position is.

use std::collections::{HashMap, HashSet};

use digit_kings::game::Policy;
use digit_kings::rules::{Cards, Conquest, Sequence};
use digit_kings::{Game, Record, Rng};
use serde_json::json;

use crate::agreement::for_starts;
use crate::dealer;
use crate::plain::Plain;
use crate::starts::engine;

/// All that can differ between two positions of one deal and still matter.
fn identity(plain: &Plain, game: &Game) -> impl Eq + std::hash::Hash + use<> {
    let has_limit = plain.rules.round_limit.is_some() || plain.rules.conquest == Conquest::Border;
    let round = match plain.rules.sequence {
        _ if has_limit => plain.rounds,
        Sequence::Snake => plain.rounds % 2,
        Sequence::Rotate => plain.rounds % plain.order.len() as u64,
        _ => 0,
    };
    (plain.owners.clone(), plain.passed.clone(), game.view(&[]).seat(), round)
}

fn assert_same_future(mut one: Game, mut other: Game, rng: &mut Rng) {
    for _ in 0..12 {
        assert_eq!((one.legal_moves(), one.shares()), (other.legal_moves(), other.shares()));
        let Some(&chosen) = rng.pick(&one.legal_moves()) else { return };
        one.play(chosen).unwrap();
        other.play_unchecked(chosen);
        assert_eq!((&one, one.key()), (&other, other.key()));
    }
}

/// Walks the game trees breadth first, from a random point of each game.
fn transpositions(sides: std::ops::RangeInclusive<usize>, cases: u32) {
    let met = std::cell::Cell::new(0);
    for_starts(sides, cases, |mut plain, rng| {
        let mut game = engine(&plain);
        for _ in 0..rng.below(plain.values.len() * 3 / 2) {
            let Some(&chosen) = rng.pick(&game.legal_moves()) else { break };
            game.play(chosen).unwrap();
            plain.play(chosen);
        }
        let (mut known, mut keys) = (HashMap::new(), HashSet::new());
        let mut queue = vec![(game, plain)];
        for next in 0..150 {
            let Some((game, plain)) = queue.get(next).cloned() else { break };
            if let Some(&first) = known.get(&identity(&plain, &game)) {
                let (first, _): &(Game, Plain) = &queue[first];
                assert_eq!((first, first.key()), (&game, game.key()));
                assert_eq!(first.view(&[]).key(), game.view(&[]).key());
                assert_same_future(first.clone(), game, rng);
                met.set(met.get() + 1);
                continue;
            }
            assert!(keys.insert(game.key()));
            assert!(known.values().all(|&other: &usize| queue[other].0 != game));
            known.insert(identity(&plain, &game), next);
            for chosen in game.legal_moves().into_iter().rev().take(3) {
                let mut child = (game.clone(), plain.clone());
                child.0.play_unchecked(chosen);
                child.1.play(chosen);
                queue.push(child);
            }
        }
    });
    assert!(met.get() > cases, "only {} transpositions", met.get());
}

#[test]
fn small_boards_have_equal_keys_exactly_at_transpositions() {
    transpositions(2..=5, 200);
}

#[test]
fn large_boards_have_equal_keys_exactly_at_transpositions() {
    transpositions(9..=10, 30);
}

#[test]
fn each_part_of_a_deal_counts() {
    // A value of 70 takes the game off the bitboard path.
    for last in [7, 70] {
        let game = |row: &str, order: [u8; 2], moves: &[&str]| {
            let record = json!({"grid": [format!("{row} {last}")], "order": order, "moves": moves});
            Record::parse(&record.to_string()).unwrap().game()
        };
        let games = [
            game("5@1 5 2 3 5@2", [1, 2], &["annex b1"]),
            game("5 5@1 2 3 5@2", [1, 2], &["annex a1"]),
            game("5@1 5 3 2 5@2", [1, 2], &["annex b1"]),
            game("5@1 5 2 3 5@2", [1, 2], &["annex b1", "annex d1", "annex c1"]),
            game("5@1 5 2 3 5@2", [1, 2], &["annex b1", "annex d1"]),
            game("5@1 5 2 3 5@2", [2, 1], &["annex d1", "annex b1"]),
            game("5@1 5 2 3 5@2", [2, 1], &[]),
        ];
        for (place, one) in games.iter().enumerate() {
            assert!(games[..place].iter().all(|other| one != other && one.key() != other.key()));
        }
    }
    let [base, weakness] = ["", "contest=weakness"].map(|set| dealer("8x8", set).deal(0).unwrap());
    assert_ne!(base.game(), weakness.game());
}

#[test]
fn a_view_is_the_same_for_every_sample() {
    for_starts(2..=10, 150, |start, rng| {
        let (mut game, mut keys) = (engine(&start), HashMap::new());
        for _ in 0..12 {
            let (view, sample) = (game.view(&[]), game.view(&[]).sample(rng));
            assert_eq!((view, view.key()), (sample.view(&[]), sample.view(&[]).key()));
            let is_same = game.board().cells().iter().all(|&at| game.value(at) == sample.value(at));
            assert_eq!([sample == game, sample.key() == game.key()], [is_same; 2]);
            assert!(start.rules.cards == Cards::Hidden || view.key() == game.key());
            assert_eq!(keys.entry(view.key()).or_insert(game.clone()).view(&[]), view);
            let Some(&chosen) = rng.pick(&game.legal_moves()) else { break };
            game.play(chosen).unwrap();
        }
    });
}

#[test]
fn a_view_tells_which_cards_lie_face_down_but_not_where() {
    for last in [7, 70] {
        let games = ["4 1 2", "4 2 1", "4 1 3", "1 4 2"].map(|cards| {
            let grid = [format!("19@1 {cards} {last} 19@2")];
            let record = json!({"rules": {"cards": "hidden"}, "grid": grid, "moves": ["annex b1"]});
            Record::parse(&record.to_string()).unwrap().game()
        });
        let views = games.each_ref().map(|game| game.view(&[]));
        assert_eq!(views.map(|view| view == views[0]), [true, true, false, false]);
        assert_eq!(views.map(|view| view.key() == views[0].key()), [true, true, false, false]);
    }
}

#[test]
fn a_dealt_position_equals_that_of_its_saved_record() {
    let deck = format!("values=drawn deck={}70", "1,".repeat(51));
    let map = "width=14 height=12";
    for (layout, settings) in
        [("8x8", ""), ("8x8", "values=drawn"), ("8x8", &deck), ("settlement", ""), ("empires", map)]
    {
        let dealer = dealer(layout, &format!("cards=hidden {settings}"));
        for number in 0..8 {
            let mut dealt = dealer.deal(number).unwrap().game();
            let saved = Record::new(dealer.deal(number).unwrap()).to_json();
            let mut read = Record::parse(&saved).unwrap().game();
            assert_eq!(dealt.view(&[]).key(), read.view(&[]).key());
            for game in [&mut dealt, &mut read] {
                game.playout(Policy::Random, &mut Rng::new(number));
            }
            assert_eq!((&dealt, dealt.key()), (&read, read.key()), "{layout} {settings}");
        }
    }
}

#[test]
fn both_ends_of_a_key_are_fit_to_index_a_table() {
    for (layout, settings) in [("8x8", ""), ("empires", "width=14 height=12")] {
        let (start, mut rng) = (dealer(layout, settings).deal(0).unwrap().game(), Rng::new(1));
        let mut positions = HashSet::new();
        while positions.len() < 20_000 {
            let mut game = start.clone();
            while let Some(&chosen) = rng.pick(&game.legal_moves()) {
                game.play_unchecked(chosen);
                positions.insert(game.clone());
            }
        }
        let keys: HashSet<u64> = positions.iter().map(Game::key).collect();
        assert_eq!(keys.len(), positions.len());
        for shift in [0, 56] {
            let mut counts = [0; 256];
            keys.iter().for_each(|key| counts[usize::from((key >> shift) as u8)] += 1);
            crate::assert_uniform(counts.into_iter(), 256);
        }
    }
}
