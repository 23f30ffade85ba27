//! Face-down cards: what a view shows, and the positions that it samples.

use std::collections::BTreeMap;

use digit_kings::{Cell, Game, Greedy, Record, Rng};

use crate::{assert_uniform, dealer};

fn hidden(grid: [&str; 2]) -> Game {
    let record = serde_json::json!({
        "rules": {"cards": "hidden"}, "grid": grid, "moves": ["annex b1", "annex c2"]
    });
    Record::parse(&record.to_string()).unwrap().game()
}

fn values(game: &Game) -> Vec<u16> {
    game.board().cells().iter().map(|&cell| game.value(cell).unwrap()).collect()
}

#[test]
fn swapping_two_face_down_cards_changes_nothing_that_is_seen() {
    // A value of 70 takes the game off the bitboard path.
    for last in ["5 6 8 19@2", "5 6 70 19@2"] {
        let games = [hidden(["19@1 4 1 2", last]), hidden(["19@1 4 2 1", last])];
        let seen = games.each_ref().map(|game| {
            let view = game.view(&[]);
            let cards: Vec<_> = game.board().cells().iter().map(|&cell| view.value(cell)).collect();
            let sample = values(&view.sample(&mut Rng::new(5)));
            (cards, view.unseen(), sample, Greedy::best_moves(&view), format!("{view:?}"))
        });
        assert_eq!(seen[0], seen[1]);
        assert_eq!(seen[0].0[..4], [Some(19), Some(4), None, None]);
        assert_eq!(seen[0].1, [1, 2, 5, 6]);
    }
}

#[test]
fn samples_are_uniform_over_the_orders_of_the_unseen_cards() {
    for last in ["5 6 8 19@2", "5 6 70 19@2"] {
        let (game, mut rng) = (hidden(["19@1 4 1 2", last]), Rng::new(1));
        let mut counts = BTreeMap::new();
        for _ in 0..12_000 {
            *counts.entry(values(&game.view(&[]).sample(&mut rng))).or_insert(0) += 1;
        }
        assert_uniform(counts.into_values(), 24);
    }
}

#[test]
fn samples_keep_what_is_seen_and_hold_exactly_the_unseen_cards() {
    for layout in ["8x8", "settlement", "empires"] {
        let mut game = dealer(layout, "cards=hidden width=20 height=12").deal(0).unwrap().game();
        let mut rng = Rng::new(2);
        for _ in 0..12 {
            game.play(*rng.pick(&game.legal_moves()).unwrap()).unwrap();
        }
        let view = game.view(&[]);
        let (neutral, owned): (Vec<Cell>, Vec<Cell>) =
            game.board().cells().iter().partition(|&&cell| game.owner(cell).is_none());
        let samples: Vec<Game> = (0..20).map(|_| view.sample(&mut rng)).collect();
        for sample in &samples {
            let seen = |game: &Game, cell| (game.owner(cell), game.value(cell));
            assert!(owned.iter().all(|&cell| seen(sample, cell) == seen(&game, cell)));
            assert_eq!(sample.legal_moves(), game.legal_moves());
            let mut unseen: Vec<u16> = neutral.iter().filter_map(|&c| sample.value(c)).collect();
            unseen.sort_unstable();
            assert_eq!(unseen, view.unseen());
        }
        assert!(samples.windows(2).all(|pair| values(&pair[0]) != values(&pair[1])));
    }
}

#[test]
fn with_open_cards_a_sample_is_the_position() {
    let game = dealer("8x8", "").deal(0).unwrap().game();
    assert_eq!(values(&game.view(&[]).sample(&mut Rng::new(1))), values(&game));
}
