//! Sets of cells, borders, previews, printing, and the reasons for illegal moves.

use digit_kings::game::{CellSet, IllegalMove};
use digit_kings::{Cell, Game, Move, Record};
use serde_json::json;

use crate::agreement::for_starts;
use crate::dealer;
use crate::plain::{Plain, seat};
use crate::starts::engine;

fn assert_holds(set: &CellSet<'_>, plain: &Plain, is_member: impl Fn(usize) -> bool) {
    let squares = 0..plain.values.len();
    let cells: Vec<Cell> =
        squares.clone().filter(|&at| is_member(at)).map(|at| plain.cell(at)).collect();
    assert_eq!(set.iter().collect::<Vec<_>>(), cells);
    assert_eq!((set.len(), set.is_empty()), (cells.len(), cells.is_empty()));
    assert!(squares.clone().all(|at| set.contains(plain.cell(at)) == is_member(at)));
    let board: Vec<usize> = squares.filter(|&at| plain.values[at].is_some()).collect();
    let bits = || board.iter().rev().fold(0, |bits, &at| bits << 1 | u64::from(is_member(at)));
    assert_eq!(set.bits(), (board.len() <= 64).then(bits));
}

#[test]
fn empires_frontiers_and_borders_are_those_of_the_plain_rules() {
    for_starts(2..=12, 60, |mut plain, rng| {
        let mut game = engine(&plain);
        while let Some(&chosen) = rng.pick(&game.legal_moves()).filter(|_| game.round() < 40) {
            game.play_unchecked(chosen);
            plain.play(chosen);
            // Either may be a seat that the game lacks.
            let [one, other] = [(); 2].map(|()| rng.below(game.seats() + 1));
            let view = game.view(&[]);
            let is_neutral = |at: usize| plain.values[at].is_some() && plain.owners[at].is_none();
            let reaches = |at, seat| is_neutral(at) && plain.touches(at, seat);
            let (own, theirs) = (view.frontier(seat(one)), view.frontier(seat(other)));
            assert_holds(&view.empire(seat(one)), &plain, |at| plain.owners[at] == Some(one));
            assert_holds(&(&own | &theirs), &plain, |at| reaches(at, one) || reaches(at, other));
            assert_holds(&(&own & &theirs), &plain, |at| reaches(at, one) && reaches(at, other));
            assert_holds(&(own - theirs), &plain, |at| reaches(at, one) && !reaches(at, other));
            let borders = one != other && plain.empire(one).any(|at| plain.touches(at, other));
            assert_eq!(view.borders(seat(one), seat(other)), borders);
        }
    });
}

#[test]
fn a_preview_is_what_the_plain_rules_make_of_the_move() {
    for_starts(2..=12, 60, |mut plain, rng| {
        let mut game = engine(&plain);
        while let Some(&chosen) = rng.pick(&game.legal_moves()).filter(|_| game.round() < 40) {
            let (mover, before) = (plain.to_move().unwrap(), plain.owners.clone());
            let preview = game.view(&[]).preview(chosen).unwrap();
            game.play_unchecked(chosen);
            plain.play(chosen);
            let changed = (0..before.len()).filter(|&at| before[at] != plain.owners[at]);
            assert_eq!(preview.cells, changed.map(|at| plain.cell(at)).collect::<Vec<_>>());
            let can_attack = |&other: &usize| {
                let borders = plain.empire(mover).any(|at| plain.touches(at, other));
                !plain.is_over() && borders && plain.may_attack(other, mover)
            };
            let attackers: Vec<_> = (0..game.seats()).filter(can_attack).map(seat).collect();
            assert_eq!(game.attackers(seat(mover)), attackers);
            match preview.points {
                Some(points) => {
                    assert_eq!((points, &preview.attackers), (plain.points(mover), &attackers));
                    assert_eq!(preview.risk, f64::from(!attackers.is_empty()));
                    assert_eq!(preview.share, game.share(seat(mover)));
                }
                None => assert!(attackers.iter().all(|rival| preview.attackers.contains(rival))),
            }
        }
    });
}

#[test]
fn a_face_down_card_is_previewed_by_all_that_it_could_be() {
    let preview = |row: &str| {
        let record = json!({"rules": {"cards": "hidden"}, "grid": [row]});
        let game = Record::parse(&record.to_string()).unwrap().game();
        (game.view(&[]).preview(Move::Annex(Cell::new(0, 1))).unwrap(), game.to_string())
    };
    // Of 20, 28, 29 and 39 points, only 20 are weaker than 19.
    let (seen, text) = preview("19@1 1 19@2 9 10 20");
    assert_eq!((seen.points, seen.risk, &seen.attackers[..]), (None, 0.25, &[seat(1)][..]));
    assert_eq!((seen, text), preview("19@1 20 19@2 1 10 9"));
}

#[test]
fn a_game_starts_in_one_call_and_prints_its_winners_as_seats() {
    assert_eq!(Game::deal("8x8", 1).unwrap(), dealer("8x8", "").deal(0).unwrap().game());
    let record = json!({"grid": ["20@1 # 20@2 19@3"], "moves": ["pass", "pass", "attack 2"]});
    let mut game = Record::parse(&record.to_string()).unwrap().game();
    while game.play(Move::Pass).is_ok() {}
    assert_eq!((game.winners(), game.winning_seats()), (vec![2], vec![seat(2)]));
    assert!(game.to_string().ends_with("won by: seat 3"), "{game}");
}

#[test]
fn in_pairs_a_seat_that_the_game_lacks_has_no_share() {
    let (rules, moves) = (json!({"sides": "pairs"}), ["pass"; 4]);
    let record = json!({"rules": rules, "grid": ["19@1 19@2 19@3 19@4"], "moves": moves});
    let game = Record::parse(&record.to_string()).unwrap().game();
    assert_eq!([3, 4].map(|index| game.share(seat(index))), [Some(0.5), None]);
}

#[test]
#[should_panic = "different boards"]
fn sets_of_different_boards_do_not_combine() {
    let [one, other] = ["8x8", "9x6"].map(|layout| dealer(layout, "").deal(0).unwrap().game());
    let _ = one.empire(seat(0)) | other.empire(seat(0));
}

#[test]
fn each_illegal_move_has_its_reason() {
    use IllegalMove::*;
    let round = ["annex a2", "annex c2", "annex e2", "annex f2"];
    let two_out = ["annex a2", "annex c2", "attack 4", "annex b1", "attack 1"];
    let cases: [(_, &[&str], _, _); 17] = [
        (json!({"round_limit": 1}), &round, "pass", GameOver),
        (json!({}), &[], "attack b1", NotInRules),
        (json!({"treaties": false}), &[], "give a1 2", NotInRules),
        (json!({}), &[], "annex z9", NoSuchCell),
        (json!({}), &[], "attack 5", NoSuchSeat),
        (json!({}), &two_out[..3], "attack 4", SeatIsOut),
        (json!({"sides": "pairs"}), &[], "attack 3", OwnSide),
        (json!({}), &[], "annex d1", NotAdjacent),
        (json!({}), &[], "annex c1", CellIsOwned),
        (json!({"conquest": "border"}), &[], "attack b1", CellIsNeutral),
        (json!({}), &two_out[..4], "attack 3", NotAdjacent),
        (json!({}), &["annex b1", "annex c2", "annex e2", "annex f2"], "attack 2", TooWeak),
        (json!({}), &two_out, "give c2 2", TooFewSeats),
        (json!({"sides": "pairs"}), &[], "give a1 2", NotPartner),
        (json!({}), &[], "give b1 2", NotOwnCell),
        (json!({}), &[], "give a1 2", CellIsCapital),
        (json!({}), &["annex b1", "annex c2", "annex e2", "annex f2"], "give b1 2", NoMutualGain),
    ];
    for (rules, moves, chosen, reason) in
        cases.into_iter().chain([(json!({}), &[][..], "pass", MustMove)])
    {
        let grid = ["19@1 1 19@2 1 19@3 1@4", "0 0 0 0 0 0"];
        let record = json!({"rules": rules, "grid": grid, "moves": moves});
        let game = Record::parse(&record.to_string()).unwrap().game();
        assert_eq!(game.view(&[]).why_illegal(chosen.parse().unwrap()), Some(reason), "{chosen}");
    }
}
