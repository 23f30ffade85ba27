//! The solver on one thread: whole duels, and how far from their end games of pairs can be solved.

use std::time::Instant;

use digit_kings::agents::{Expert, Solver};
use digit_kings::{Agent, Dealer, Layout, Order, Record, Rng, Rules};
use serde_json::{Value, json};

use crate::race::{cycles, header, race};

/// Each file has deals with the winner and the nodes of a plain proof-number search.
const DUELS: [(&str, &str); 2] = [
    ("strength", include_str!("../../tests/data/duels/strength.jsonl")),
    ("weakness", include_str!("../../tests/data/duels/weakness.jsonl")),
];
const DUEL_NODES: u64 = 10_000_000;

pub fn duels() {
    let cycle = race(vec![cycles()])[0].median();
    header(&[
        "game",
        "solved",
        "deals a second",
        "slowest, s",
        "nodes over plain",
        "cycles a node",
    ]);
    for (name, lines) in DUELS {
        let (mut seconds, mut solved, mut nodes, mut plain_nodes) = (Vec::new(), 0, 0, 0);
        for line in lines.lines() {
            let deal: Value = serde_json::from_str(line).unwrap();
            let record = json!({"rules": deal["rules"], "grid": deal["grid"]});
            let game = Record::parse(&record.to_string()).unwrap().game();
            let start = Instant::now();
            let best = Solver::new().nodes(DUEL_NODES).best(&game.view(&[])).ok();
            seconds.push(start.elapsed().as_secs_f64());
            if let (Some(best), Some(winner)) = (&best, deal["winner"].as_u64()) {
                assert_eq!(best.value, Some([0.5, 1.0, 0.0][winner as usize]), "{line}");
            }
            solved += usize::from(best.is_some());
            nodes += best.map_or(DUEL_NODES, |best| best.visits);
            plain_nodes += deal["nodes"].as_u64().unwrap();
        }
        let (deals, total) = (seconds.len(), seconds.iter().sum::<f64>());
        println!(
            "| {name} | {solved} of {deals} | {:.2} | {:.1} | {:.3} | {:.0} |",
            deals as f64 / total,
            seconds.into_iter().fold(0.0, f64::max),
            nodes as f64 / plain_nodes as f64,
            total * 1e9 / nodes as f64 / cycle
        );
    }
}

const PAIRS_GAMES: u64 = 20;
const PAIRS_NODES: u64 = 3_000_000;

/// `expert` plays pairs on `8x8`. Each game is solved from its end backwards, until that fails.
pub fn pairs() {
    let mut rules = Rules::default();
    rules.apply("pairs").unwrap();
    let dealer = Dealer::new(&Layout::builtin("8x8").unwrap(), &rules, &Order::Fixed, 1).unwrap();
    let (solver, mut rng) = (Solver::new().nodes(PAIRS_NODES), Rng::new(1));
    let (mut lengths, mut reaches) = (Vec::new(), Vec::new());
    for number in 0..PAIRS_GAMES {
        let (mut game, mut line) = (dealer.deal(number).unwrap().game(), Vec::new());
        while !game.is_over() {
            line.push(game.clone());
            game.play(Expert::new().choose(&game.view(&[]), &mut rng).unwrap()).unwrap();
        }
        let solved = line.iter().rev().take_while(|game| solver.winners(game).unwrap().is_some());
        reaches.push(solved.count());
        lengths.push(line.len());
    }
    header(&["moves", "least", "lower quartile", "median", "upper quartile", "most"]);
    for (name, mut moves) in [("in the game", lengths), ("solved from its end", reaches)] {
        moves.sort_unstable();
        let quartiles = [0, 1, 2, 3, 4].map(|part| moves[(moves.len() - 1) * part / 4].to_string());
        println!("| {name} | {} |", quartiles.join(" | "));
    }
}
