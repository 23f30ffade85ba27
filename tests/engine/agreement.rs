//! The engine against the plain rules, move by move.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error;
use std::ops::RangeInclusive;

use digit_kings::game::Policy;
use digit_kings::rules::Cards;
use digit_kings::{Cell, ErrorKind, Game, Greedy, Move, Rng};
use proptest::prelude::{ProptestConfig, any};
use proptest::test_runner::{RngSeed, TestRunner};

use crate::plain::{Fraction, Plain, seat};
use crate::starts::{engine, starts};

/// No game on these boards comes near it.
const TOO_LONG: u64 = 5_000;

pub fn for_starts(sides: RangeInclusive<usize>, cases: u32, test: impl Fn(Plain, &mut Rng)) {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let outcome = TestRunner::new(config).run(&(starts(sides), any::<u64>()), |(start, seed)| {
        test(start, &mut Rng::new(seed));
        Ok(())
    });
    outcome.unwrap();
}

fn assert_same(game: &Game, plain: &Plain) {
    assert_eq!(game.to_move(), plain.to_move().map(seat));
    assert_eq!((game.is_over(), game.round()), (plain.is_over(), plain.rounds));
    assert_eq!((game.winners(), game.passes()), (plain.winners(), plain.passed.len()));
    for (at, owner) in plain.owners.iter().enumerate() {
        assert_eq!(game.owner(plain.cell(at)), owner.map(seat));
        assert_eq!(game.value(plain.cell(at)), plain.values[at]);
    }
    for (index, &capital) in plain.capitals.iter().enumerate() {
        let (seat, is_in, points) = (seat(index), plain.is_in(index), plain.points(index));
        assert_eq!((game.points(seat), game.cells(seat)), (points, plain.empire(index).count()));
        assert_eq!((game.is_in(seat), game.side(seat)), (is_in, plain.side(index)));
        if is_in {
            let strength = game.strength(seat);
            let strength = Fraction::new(strength.numerator(), strength.denominator());
            assert!(strength.compare(&plain.strength(points)).is_eq());
            assert_eq!(game.capital(seat), Some(plain.cell(capital)));
        }
    }
    let (legal, mut visited) = (game.legal_moves(), Vec::new());
    game.each_legal_move(|chosen| visited.push(chosen));
    assert_eq!(visited, legal);
    assert_eq!(game.is_legal(Move::Pass), legal.contains(&Move::Pass));
    for chosen in legal {
        assert!(game.is_legal(chosen) && game.why_illegal(chosen).is_none());
        if let (Move::Attack(rival), Some(mover)) = (chosen, game.to_move()) {
            assert!(game.beats(mover, rival) || plain.rules.equal_attacks);
            assert!(!game.beats(rival, mover));
        }
    }
}

/// Every cell and every point is neutral or belongs to exactly one seat.
fn assert_conserved(game: &Game, start: &Plain) {
    let seats = || (0..game.seats()).map(seat);
    let neutral = || game.board().cells().iter().filter(|&&cell| game.owner(cell).is_none());
    let cells = seats().map(|seat| game.cells(seat)).sum::<usize>() + neutral().count();
    let neutral = neutral().map(|&cell| u64::from(game.value(cell).unwrap()));
    let points = seats().map(|seat| game.points(seat)).chain(neutral).sum::<u64>();
    let values = start.values.iter().flatten();
    assert_eq!((cells, points), (values.clone().count(), values.map(|&v| u64::from(v)).sum()));
}

/// Any move at all, on or just off the board.
fn any_move(game: &Game, rng: &mut Rng) -> Move {
    let board = game.board();
    let cell = Cell::new(rng.below(board.height() + 1), rng.below(board.width() + 1));
    let seat = seat(rng.below(game.seats() + 1));
    let moves =
        [Move::Annex(cell), Move::Attack(seat), Move::AttackCell(cell), Move::Give(seat, cell)];
    moves.get(rng.below(5)).copied().unwrap_or(Move::Pass)
}

/// Plays whole games in both, and checks that the rarer rules came up.
fn agree(sides: RangeInclusive<usize>, cases: u32) {
    let met = RefCell::new(BTreeMap::new());
    let meet = |what: &'static str| *met.borrow_mut().entry(what).or_insert(0) += 1;
    for_starts(sides, cases, |start, rng| {
        let (mut game, mut plain) = (engine(&start), start.clone());
        // The plain greedy tries every unseen card on every cell, which is slow on a large board.
        let is_slow = start.rules.cards == Cards::Hidden && start.values.len() > 40;
        loop {
            let legal = plain.legal();
            assert_eq!(game.legal_moves(), legal);
            for _ in 0..8 {
                let wrong = any_move(&game, rng);
                if !legal.contains(&wrong) {
                    let error = game.play(wrong).unwrap_err();
                    assert_eq!(error.kind(), ErrorKind::IllegalMove);
                    let reason = error.source().and_then(|source| source.downcast_ref());
                    assert_eq!(reason, Some(&game.why_illegal(wrong).unwrap()));
                    assert!(!error.to_string().contains("the rules forbid it"), "{error}");
                }
            }
            assert_same(&game, &plain);
            assert_conserved(&game, &start);
            let Some(&(mut chosen)) = rng.pick(&legal) else { break };
            if !is_slow || rng.below(12) == 0 {
                let best = plain.greedy();
                assert_eq!(Greedy::best_moves(&game.view(&[])), best);
                if rng.below(3) == 0 {
                    chosen = *rng.pick(&best).unwrap();
                }
            }
            meet(match chosen {
                Move::Annex(_) => "annex",
                Move::Attack(_) => "attack",
                Move::AttackCell(_) => "attack on a cell",
                Move::Give(..) => "treaty",
                _ => "pass",
            });
            game.play(chosen).unwrap();
            plain.play(chosen);
            assert!(game.moves_played() < TOO_LONG);
        }
        let shares = game.shares().unwrap();
        assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-12);
        meet(if game.winners().len() > 1 { "tie" } else { "win" });
    });
    let met = met.into_inner();
    assert!(met.len() == 7 && met.values().all(|&count| count >= 10), "{met:?}");
}

#[test]
fn tiny_boards_agree() {
    agree(1..=5, 1500);
}

#[test]
fn boards_of_up_to_64_cells_agree() {
    agree(5..=8, 300);
}

#[test]
fn boards_around_and_over_64_cells_agree() {
    agree(8..=12, 120);
}

#[test]
fn every_playout_ends_with_nothing_lost() {
    for_starts(1..=14, 500, |start, rng| {
        for policy in [Policy::Random, Policy::Greedy] {
            let mut game = engine(&start);
            game.playout(policy, rng);
            assert!(game.is_over() && game.legal_moves().is_empty());
            assert!(game.moves_played() < TOO_LONG);
            assert_conserved(&game, &start);
        }
    });
}

#[test]
fn perft_counts_what_the_plain_rules_allow() {
    fn perft(plain: &Plain, depth: u32) -> u64 {
        let after = |chosen| {
            let mut next = plain.clone();
            next.play(chosen);
            perft(&next, depth - 1)
        };
        if depth == 0 { 1 } else { plain.legal().into_iter().map(after).sum() }
    }
    for_starts(2..=4, 200, |start, _| {
        let game = engine(&start);
        for depth in 0..=4 {
            assert_eq!(game.perft(depth as _), perft(&start, depth));
        }
    });
}
