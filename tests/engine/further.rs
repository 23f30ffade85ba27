//! The further settings outside the rules of play: deals, records, symmetry and the searches.

use digit_kings::agents::{Solver, Spec};
use digit_kings::cards::Card;
use digit_kings::{AgentFactory, Fairness, Game, Layout, Move, Record, Rng, Study};
use serde_json::json;

use crate::{cards, dealer, rules, try_dealer};

const FURTHER: [&str; 9] = [
    "neighbours=8",
    "equal_attacks=true",
    "base=12",
    "winner=points round_limit=3",
    "winner=strength round_limit=3",
    "sequence=snake pass=free",
    "sequence=rotate",
    "capitals=19,19,29,70",
    "values=drawn",
];

fn position(rules: serde_json::Value, grid: &[&str]) -> Game {
    Record::parse(&json!({"rules": rules, "grid": grid}).to_string()).unwrap().game()
}

#[test]
fn every_agent_plays_them_and_records_keep_them() {
    for (settings, layout) in FURTHER.iter().flat_map(|s| [(s, "9x6"), (s, "empires")]) {
        let rules = rules(&format!("width=11 height=7 players=4 round_limit=8 {settings}"));
        for agent in ["greedy", "flat:sims=8", "uct:sims=8", "mcts:sims=8"] {
            let run = Fairness::new(Layout::builtin(layout).unwrap()).rules(rules.clone());
            let record = run.agent(agent.parse::<Spec>().unwrap()).replay(None, 0).unwrap();
            let read = Record::parse(&record.to_json()).unwrap().game();
            assert_eq!((read.rules(), read.winners()), (&rules, record.game().winners()));
            assert!(read.is_over(), "{settings} {layout} {agent}");
        }
    }
}

#[test]
fn the_searches_play_for_what_decides_the_game() {
    // The last move of the game: 19 gives the most points, and 8 the greater strength.
    for (winner, best) in [("points", "annex e1"), ("strength", "annex c1")] {
        let mut game = position(json!({"winner": winner, "round_limit": 1}), &["14@1 0 8 1@2 19"]);
        game.play("annex b1".parse().unwrap()).unwrap();
        for agent in ["greedy", "flat:sims=20", "uct:sims=20", "mcts:sims=20", "solver:sims=1"] {
            let mut player = agent.parse::<Spec>().unwrap().spawn().unwrap();
            let chosen = player.choose(&game.view(&[]), &mut Rng::new(1)).unwrap();
            assert_eq!(chosen.to_string(), best, "{winner} {agent}");
        }
    }
}

/// The share that `side` can force, by plain minimax.
fn forced_share(game: &Game, side: usize, chosen: Move) -> f64 {
    let mut game = game.clone();
    game.play(chosen).unwrap();
    let Some(mover) = game.to_move() else { return game.shares().unwrap()[side] };
    let shares = game.legal_moves().into_iter().map(|next| forced_share(&game, side, next));
    if game.side(mover) == side { shares.fold(0.0, f64::max) } else { shares.fold(1.0, f64::min) }
}

#[test]
fn the_solver_agrees_with_minimax() {
    let mut rng = Rng::new(1);
    for settings in FURTHER[..7].iter().cycle().take(84) {
        let values: Vec<String> = (0..6).map(|_| rng.below(12).to_string()).collect();
        let [a, b, c, d, e, f] = &values[..] else { unreachable!() };
        let grid = [format!("{a}@1 {b} {c}@2"), format!("{d} {e}@3 {f}")];
        let game = position(json!(rules(settings)), &grid.each_ref().map(String::as_str));
        for solved in Solver::new().solve(&game.view(&[])).unwrap().candidates() {
            assert_eq!(
                solved.value,
                Some(forced_share(&game, 0, solved.action)),
                "{settings} {grid:?}"
            );
        }
    }
}

#[test]
fn a_head_start_changes_the_capitals_and_nothing_else() {
    for layout in ["8x8", "settlement", "empires"] {
        let usual = dealer(layout, "players=4").deal(3).unwrap();
        let deal = dealer(layout, "players=4 capitals=19,0,29,100").deal(3).unwrap();
        let values = deal.capitals().iter().map(|&cell| deal.game().value(cell).unwrap());
        assert_eq!(values.collect::<Vec<_>>(), [19, 0, 29, 100]);
        assert_eq!(cards(&usual).iter().zip(cards(&deal)).filter(|(a, b)| *a != b).count(), 3);
    }
    let refusal = |layout, settings| try_dealer(layout, settings, None).unwrap_err().to_string();
    assert!(refusal("8x8", "capitals=19,19").contains("each of 4 seats"));
    assert!(refusal("empires", "capitals=19,19").contains("set players"));
    let study = Study::parse("layouts = ['8x8']\ngames = 2\ncapitals = [19, 19, 29, 29]").unwrap();
    let rows = &study.run().unwrap().grids[0].rows;
    assert_eq!(rows[0].settings, [("capitals".to_owned(), "19,19,29,29".to_owned())]);
}

#[test]
fn only_an_unequal_head_start_spoils_the_symmetry_proof() {
    let is_transitive = |settings| Layout::builtin("8x8").unwrap().is_transitive(&rules(settings));
    assert!(is_transitive("capitals=29,29,29,29 neighbours=8 sequence=snake values=drawn"));
    assert!(!is_transitive("capitals=19,19,29,29"));
}

#[test]
fn drawn_cards_come_from_as_few_decks_as_will_do() {
    let most_copies = |layout: &str, settings: &str| {
        let dealer = dealer(layout, &format!("values=drawn {settings}"));
        let copies = |number| {
            let cards = cards(&dealer.deal(number).unwrap());
            assert!(cards.iter().all(|card| !matches!(card, Card::Number(_))));
            cards.iter().map(|card| cards.iter().filter(|&other| other == card).count()).max()
        };
        (0..50).filter_map(copies).max().unwrap()
    };
    assert_eq!(most_copies("1....\n.....\n....2", ""), 1);
    assert_eq!(most_copies("8x8", ""), 2);
    assert_eq!(most_copies("1.2.3\n.....\n4...5", ""), 2);
    assert_eq!(most_copies("1.2.3\n.....\n4...5", "contest=weakness"), 3);
    let deal = |settings| dealer("9x6", settings).deal(7).unwrap();
    assert_eq!(cards(&deal("values=drawn")), cards(&deal("")));
    let five = dealer("1.2.3\n.....\n4...5", "values=drawn").deal(0).unwrap();
    let is_king = |&cell: &_| five.card(cell).unwrap().to_string().starts_with('K');
    assert!(five.capitals().iter().all(is_king));
}
