//! The lanes against the plain engine, game for game.

use std::ops::Range;

use super::{LaneOutcome, Lanes};
use crate::cpu::{self, InstructionSet};
use crate::game::{Policy, Seat};
use crate::grid::Board;
use crate::rng::Rng;
use crate::rules::Rules;
use crate::setup::{Dealer, Layout, Order};

fn one_at_a_time(dealer: &Dealer, policy: Policy, number: u64) -> LaneOutcome {
    let deal = dealer.deal(number).unwrap();
    let mut game = deal.game();
    game.playout_with_key(policy, deal.play_key());
    let winners = game.winners();
    let mut by_turn = Vec::new();
    for side in game.order().iter().map(|&seat| game.side(seat)) {
        by_turn.extend((!by_turn.contains(&side)).then_some(side));
    }
    let turns = (0..game.sides()).filter(|&turn| winners.contains(&by_turn[turn]));
    LaneOutcome {
        game: number,
        sides: winners.iter().map(|side| 1 << side).sum(),
        turns: turns.map(|turn| 1 << turn).sum(),
        moves: game.moves_played() as u32,
    }
}

fn assert_same_games(dealer: &Dealer, games: Range<u64>) {
    for policy in [Policy::Random, Policy::Greedy] {
        let plain: Vec<_> = games.clone().map(|game| one_at_a_time(dealer, policy, game)).collect();
        for path in InstructionSet::available() {
            cpu::force(path).unwrap();
            let mut ended = Vec::new();
            Lanes::new(dealer, policy).unwrap().play(games.clone(), &mut |end| ended.push(end));
            ended.sort_by_key(|end| end.game);
            let differs = ended.iter().zip(&plain).find(|(lanes, plain)| lanes != plain);
            assert_eq!((ended.len(), differs), (plain.len(), None), "{path} {policy:?} {dealer:?}");
        }
    }
}

fn with(settings: &[(&str, &str)]) -> Rules {
    let mut rules = Rules::default();
    settings.iter().for_each(|(key, value)| rules.set(key, value).unwrap());
    rules
}

// One test, since the path in use belongs to the whole process.
#[test]
fn the_lanes_play_the_games_of_the_engine_on_every_path() {
    for layout in Layout::symmetric() {
        for order in [Order::Fixed, Order::Lot] {
            let dealer = Dealer::new(&layout, &Rules::default(), &order, 1).unwrap();
            assert_same_games(&dealer, 1000..1700);
        }
    }
    let mut rng = Rng::new(1);
    for seed in 0..600 {
        assert_same_games(&irregular_dealer(&mut rng, seed), 0..rng.below(200) as u64);
    }
}

/// Any shape, often in pieces, with few values: that makes ties, treaties and passes common.
fn irregular_dealer(rng: &mut Rng, seed: u64) -> Dealer {
    let (width, height, seats) = (3 + rng.below(6), 3 + rng.below(6), 2 + rng.below(3));
    let holes = rng.word() & rng.word() & !0b1111;
    let is_cell = |row: usize, column: usize| holes >> (row * width + column) & 1 == 0;
    let board = Board::new(width, height, |cell| is_cell(cell.row(), cell.column())).unwrap();
    let mut cells = board.cells().to_vec();
    rng.shuffle(&mut cells);
    let mut rules = with(&[
        ("strength", rng.pick(&["actual", "absolute", "leading"]).unwrap()),
        ("contest", rng.pick(&["strength", "weakness"]).unwrap()),
        ("treaties", rng.pick(&["true", "true", "false"]).unwrap()),
        ("neighbours", rng.pick(&["4", "4", "8"]).unwrap()),
        ("base", rng.pick(&["10", "10", "7", "12"]).unwrap()),
        ("sides", if seats == 4 { rng.pick(&["solo", "pairs"]).unwrap() } else { "solo" }),
        ("pass", rng.pick(&["forced", "forced", "free"]).unwrap()),
        ("equal_attacks", rng.pick(&["false", "false", "true"]).unwrap()),
        ("winner", rng.pick(&["cells", "points", "strength"]).unwrap()),
        ("sequence", rng.pick(&["cycle", "snake", "rotate"]).unwrap()),
    ]);
    let values = 1 + rng.below(14);
    rules.deck = Some(cells[seats..].iter().map(|_| rng.below(values) as u16).collect());
    rules.capitals =
        (rng.below(4) == 0).then(|| (0..seats).map(|_| [9, 19][rng.below(2)]).collect());
    let mut turns: Vec<Seat> = (0..seats).map(Seat::at).collect();
    rng.shuffle(&mut turns);
    let order = if rng.below(2) == 0 { Order::Lot } else { Order::List(turns) };
    Dealer::new(&Layout::new(&board, &cells[..seats]).unwrap(), &rules, &order, seed).unwrap()
}

#[test]
fn other_rules_are_left_to_the_engine() {
    let layout = Layout::builtin("8x8").unwrap();
    let takes = |setting, policy| {
        let dealer = Dealer::new(&layout, &with(&[setting]), &Order::Fixed, 1).unwrap();
        Lanes::new(&dealer, policy).is_some()
    };
    for setting in [
        ("conquest", "border"),
        ("round_limit", "5"),
        ("values", "uniform"),
        ("placement", "random"),
        ("values", "drawn"),
    ] {
        assert!(!takes(setting, Policy::Random), "{setting:?}");
    }
    let hidden = ("cards", "hidden");
    assert!(takes(hidden, Policy::Random) && !takes(hidden, Policy::Greedy));
}
