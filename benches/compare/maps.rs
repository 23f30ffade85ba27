//! The cost of a move in Empires.

use digit_kings::agents::Expert;
use digit_kings::experiment::Fairness;
use digit_kings::game::Policy;
use digit_kings::setup::{Dealer, Layout, Order};
use digit_kings::{Agent, Game, Random, Rng, Rules};

use crate::race::{Work, header, race};
use crate::{baseline, games};

pub fn run() {
    let empires = Layout::builtin("empires").unwrap();
    let whole = Fairness::new(empires).agent(Random).placements(4).games(25).threads(1);
    // Every 19 is a player, so all these maps have the same density of players.
    let sizes = [(55, 35), (174, 111), (256, 256)];
    let mut works: Vec<Work> = vec![
        Box::new(|| baseline::random(40_000, 1).moves as f64),
        Box::new(|| games::moves(&whole)),
    ];
    works.push(playouts(55, 35, 1_000_000));
    works.extend(sizes.map(|(width, height)| playouts(width, height, 30)));
    let times = race(works);

    header(&["random play", "ns a move", "times a baseline move", "times the first map's"]);
    for (name, time) in ["whole games", "whole games without dealing"].into_iter().zip(&times[1..])
    {
        println!("| 55 by 35, {name} | {:.0} | {} | |", time.median(), time.over(&times[0]));
    }
    for ((width, height), time) in sizes.into_iter().zip(&times[3..]) {
        let (to_baseline, to_first) = (time.over(&times[0]), time.over(&times[3]));
        let time = time.median();
        println!("| {width} by {height}, 30 rounds | {time:.0} | {to_baseline} | {to_first} |");
    }

    let times = race(sizes.map(|(width, height)| expert_moves(width, height)).into());
    println!();
    header(&["`expert`, 3 rounds", "µs a move", "times the first map's"]);
    for ((width, height), time) in sizes.into_iter().zip(&times) {
        println!("| {width} by {height} | {:.0} | {} |", time.median() / 1e3, time.over(&times[0]));
    }
}

/// The first positions of four maps.
fn starts(width: usize, height: usize, rounds: usize) -> Vec<Game> {
    let mut rules = Rules::default();
    for (key, value) in [("width", width), ("height", height), ("round_limit", rounds)] {
        rules.set(key, &value.to_string()).unwrap();
    }
    let dealer = Dealer::new(&Layout::builtin("empires").unwrap(), &rules, &Order::Fixed, 1);
    let dealer = dealer.unwrap();
    (0..4).map(|game| dealer.deal(game).unwrap().game()).collect()
}

/// Plays the first rounds of one map, for about as many moves whatever its size.
fn expert_moves(width: usize, height: usize) -> Work<'static> {
    let (start, mut expert, mut rng) =
        (starts(width, height, 3).remove(0), Expert::new(), Rng::new(1));
    Box::new(move || {
        let mut moves = 0;
        for _ in 0..256 * 256 / (width * height) {
            let mut game = start.clone();
            while !game.is_over() {
                game.play_unchecked(expert.choose(&game.view(&[]), &mut rng).unwrap());
            }
            moves += game.moves_played();
        }
        moves as f64
    })
}

/// Plays four maps, each from a copy of its start, for about as many moves whatever their size.
fn playouts(width: usize, height: usize, rounds: usize) -> Work<'static> {
    let starts = starts(width, height, rounds);
    let (mut game, mut rng) = (starts[0].clone(), Rng::new(1));
    Box::new(move || {
        let mut moves = 0;
        for start in starts.iter().cycle().take(4 * 256 * 256 / (width * height)) {
            game.clone_from(start);
            game.playout(Policy::Random, &mut rng);
            moves += game.moves_played();
        }
        moves as f64
    })
}
