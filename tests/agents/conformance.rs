//! What every agent must do, in every variation.

use digit_kings::cpu::{self, InstructionSet};
use digit_kings::{Agent, Deal, ErrorKind, Match, Move, Rng};
use serde_json::json;

use crate::{agent, dealer, example_bot, position, random_grid, spec};

const AGENTS: &[&str] = &[
    "random",
    "greedy",
    "expert:sims=4",
    "mcts:sims=20",
    "mcts:sims=20,playout=greedy,horizon=5,priors=false",
    "uct:sims=12",
    "flat:sims=4",
    "solver:nodes=300,sims=10",
    "exploit:sims=20,greedy",
];

const VARIATIONS: [&str; 16] = [
    "8x8",
    "9x6 strength=leading treaties=false",
    "8x8 cards=hidden",
    "8x8 sides=pairs",
    "8x8 sides=pairs cards=hidden pass=free",
    "8x8 contest=weakness",
    "9x6-duel contest=weakness joker=50",
    "8x8 conquest=border round_limit=16",
    "8x8 conquest=border round_limit=12 cards=hidden",
    "8x8 seats=2 pass=free",
    "8x8 placement=random values=uniform",
    "8x8 round_limit=1",
    "settlement",
    "settlement-54 cards=hidden",
    "empires width=16 height=10 players=11",
    "empires width=12 height=8 players=9 cards=hidden conquest=border round_limit=8",
];

/// Plays a game to its end. An illegal move would fail it.
fn play(agents: &mut [Box<dyn Agent>], deal: Deal) -> Vec<Move> {
    let record = Match::new(deal).finish(agents).unwrap();
    assert!(record.position().is_over());
    record.moves().to_vec()
}

/// `text` plays the first side, and greedy the rest.
fn lineup(text: &str, sides: usize) -> Vec<Box<dyn Agent>> {
    (0..sides).map(|side| agent(if side == 0 { text } else { "greedy" })).collect()
}

#[test]
fn every_agent_plays_every_variation_alike_when_new_and_when_reset() {
    for variation in VARIATIONS {
        let dealer = dealer(variation);
        for text in AGENTS {
            let mut agents = lineup(text, dealer.sides());
            let first = play(&mut agents, dealer.deal(0).unwrap());
            assert!(agents.iter_mut().all(|agent| agent.reset()));
            assert_eq!(play(&mut agents, dealer.deal(0).unwrap()), first, "{text} on {variation}");
        }
    }
}

#[test]
fn the_example_bot_plays_every_variation_alike_twice() {
    let mut bot = agent(&example_bot());
    for variation in VARIATIONS {
        let dealer = dealer(variation);
        let mut agents = lineup("greedy", dealer.sides());
        agents[0] = bot;
        let games = [(); 2].map(|()| {
            assert!(agents[0].reset());
            play(&mut agents, dealer.deal(0).unwrap())
        });
        assert_eq!(games[0], games[1], "{variation}");
        bot = agents.swap_remove(0);
    }
}

#[test]
fn a_search_gives_the_same_numbers_on_every_instruction_set() {
    let games =
        ["8x8", "8x8 cards=hidden"].map(|variation| dealer(variation).deal(3).unwrap().game());
    let analyse = |path| {
        cpu::force(path).unwrap();
        ["mcts:sims=300", "uct:sims=300", "flat:sims=50"].map(|text| {
            games
                .each_ref()
                .map(|game| spec(text).analyse(&game.view(&[]), &mut Rng::new(1)).unwrap())
        })
    };
    let portable = analyse(InstructionSet::Portable);
    InstructionSet::available().for_each(|path| assert_eq!(analyse(path), portable));
}

#[test]
fn no_agent_notices_where_the_face_down_cards_lie() {
    let mut rng = Rng::new(1);
    // The larger values take the game off the bitboard path.
    for highest in [18, 18, 18, 90, 90] {
        let grid = random_grid(5, 4, 3, highest, &mut rng);
        let mut game = position(json!({"rules": {"cards": "hidden"}, "grid": grid}));
        while !game.is_over() {
            let other = game.view(&[]).sample(&mut rng);
            for text in AGENTS {
                let analyse = |game: &digit_kings::Game| {
                    spec(text).analyse(&game.view(&[]), &mut Rng::new(7))
                };
                assert_eq!(analyse(&game).unwrap(), analyse(&other).unwrap(), "{text} on {grid:?}");
            }
            game.play(*rng.pick(&game.legal_moves()).unwrap()).unwrap();
        }
    }
}

#[test]
fn an_analysis_lists_every_legal_move_and_leads_with_the_one_that_is_played() {
    for variation in VARIATIONS {
        let game = dealer(variation).deal(1).unwrap().game();
        for text in ["mcts:sims=50,evaluator=cells", "uct:sims=50", "flat:sims=50"] {
            let analysis = spec(text).analyse(&game.view(&[]), &mut Rng::new(1)).unwrap();
            let chosen = agent(text).choose(&game.view(&[]), &mut Rng::new(1)).unwrap();
            let candidates = analysis.candidates();
            assert_eq!([analysis.chosen(), candidates[0].action], [chosen; 2]);
            let mut moves: Vec<_> = candidates.iter().map(|one| one.action).collect();
            moves.sort();
            assert_eq!(moves, game.legal_moves());
            assert_eq!(
                candidates.iter().map(|one| one.visits).sum::<u64>(),
                analysis.simulations()
            );
            assert_eq!(analysis.simulations(), 50);
            assert!(
                candidates
                    .iter()
                    .filter_map(|one| one.value)
                    .all(|value| (0.0..=1.0).contains(&value))
            );
        }
    }
}

#[test]
fn every_built_in_agent_analyses_through_the_trait() {
    let game = dealer("8x8").deal(1).unwrap().game();
    let view = game.view(&[]);
    for text in AGENTS {
        let analysis = agent(text).analyse(&view, &mut Rng::new(1)).unwrap();
        let chosen = agent(text).choose(&view, &mut Rng::new(1)).unwrap();
        let mut moves: Vec<_> = analysis.candidates().iter().map(|one| one.action).collect();
        assert_eq!([analysis.chosen(), moves[0]], [chosen; 2], "{text}");
        moves.sort();
        assert_eq!(moves, game.legal_moves(), "{text}");
    }
}

#[test]
fn the_priors_of_the_baselines_are_their_chances() {
    let game = position(json!({"grid": ["9 19@1 9 # 19@2", "# 1 # # #"]}));
    for (text, chances) in [("random", [1.0 / 3.0; 3]), ("greedy", [0.5, 0.5, 0.0])] {
        let analysis = spec(text).analyse(&game.view(&[]), &mut Rng::new(1)).unwrap();
        let priors: Vec<_> = analysis.candidates().iter().map(|one| one.prior).collect();
        assert_eq!(priors, chances.map(Some));
    }
}

#[test]
fn a_time_budget_gives_a_legal_move_however_short() {
    let game = dealer("8x8 cards=hidden").deal(0).unwrap().game();
    for text in ["mcts:ms=0.001", "uct:ms=0.001", "flat:ms=0.001", "mcts:ms=2", "uct:ms=2"] {
        let analysis = spec(text).analyse(&game.view(&[]), &mut Rng::new(1)).unwrap();
        assert!(game.legal_moves().contains(&analysis.chosen()) && analysis.simulations() > 0);
    }
}

#[test]
fn every_agent_refuses_a_game_that_is_over() {
    let game = position(json!({"grid": ["19@1 1@2"], "moves": ["attack 2"]}));
    for text in AGENTS.iter().copied().chain([example_bot().as_str(), "solver:fallback=none"]) {
        let error = agent(text).choose(&game.view(&[]), &mut Rng::new(1)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::IllegalMove, "{text}");
    }
}

#[test]
fn a_timed_search_makes_a_forced_move_at_once() {
    let game = position(json!({"grid": ["19@1 4 7 2 5 19@2"]}));
    for text in ["mcts:ms=6e6", "uct:ms=6e6", "flat:ms=6e6"] {
        let analysis = spec(text).analyse(&game.view(&[]), &mut Rng::new(1)).unwrap();
        assert_eq!((analysis.simulations(), vec![analysis.chosen()]), (1, game.legal_moves()));
    }
}
