//! Reviews of records.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use digit_kings::agents::{Solver, stoppable};
use digit_kings::review::{MoveReview, Reviewer};
use digit_kings::{Dealer, ErrorKind, Greedy, Layout, Record, Rng, Rules, Seat};
use serde_json::json;

use crate::{dealer, random_grid, spec};

const JUDGES: [&str; 5] =
    ["expert:sims=30", "mcts:sims=30", "solver:nodes=50,sims=30", "uct:sims=30", "flat:sims=10"];

/// The record with up to this many random moves added.
fn played_on(mut record: Record, moves: usize, rng: &mut Rng) -> Record {
    for _ in 0..moves {
        let Some(&chosen) = rng.pick(&record.position().legal_moves()) else { break };
        record.push(chosen).unwrap();
    }
    record
}

fn game_of(variation: &str, moves: usize) -> Record {
    played_on(Record::new(dealer(variation).deal(0).unwrap()), moves, &mut Rng::new(1))
}

fn record(json: serde_json::Value) -> Record {
    Record::parse(&json.to_string()).unwrap()
}

fn reviewed(record: &Record, agent: &str) -> Vec<MoveReview> {
    Reviewer::new(record).agent(spec(agent)).nodes(0).run().unwrap().moves
}

/// Random duels, with each move's exact value and that of the best move.
fn solved_duels(games: usize, width: usize, height: usize) -> Vec<(Record, Vec<(f64, f64)>)> {
    let mut rng = Rng::new(5);
    let duel = |_| {
        let start = record(json!({"grid": random_grid(width, height, 2, 18, &mut rng)}));
        let game = played_on(start, 100, &mut rng);
        let exact = |(before, played)| {
            let position = game.after_moves(before);
            let solved = Solver::new().nodes(10_000_000).solve(&position.view(&[])).unwrap();
            let own = solved.candidates().iter().find(|each| each.action == played).unwrap();
            (own.value.unwrap(), solved.candidates()[0].value.unwrap())
        };
        let values = game.moves().iter().copied().enumerate().map(exact).collect();
        (game, values)
    };
    (0..games).map(duel).collect()
}

#[test]
fn by_the_solver_every_value_of_a_duel_is_exact() {
    for (game, exact) in solved_duels(10, 4, 3) {
        let moves = reviewed(&game, "solver:nodes=10M,sims=10");
        assert_eq!(
            moves.iter().map(|each| (each.value, each.best_value)).collect::<Vec<_>>(),
            exact
        );
        assert!(moves.iter().all(|each| each.proven));
        assert_eq!(Some(&moves.last().unwrap().chances_after), game.position().shares().as_ref());
    }
}

#[test]
fn by_default_a_duel_is_proven_and_only_moves_that_lose_value_are_mistakes() {
    let (mut already_lost, mut mistakes) = (0, 0);
    for (game, exact) in solved_duels(12, 5, 4) {
        let moves = Reviewer::new(&game).run().unwrap().moves;
        assert_eq!(moves.len(), exact.len());
        for (each, (value, best)) in moves.iter().zip(exact) {
            let found = (each.value, each.best_value, each.mistake, each.proven);
            assert_eq!(found, (value, best, value < best, true), "{}", game.to_json_line());
            already_lost += usize::from(best == 0.0);
            mistakes += usize::from(each.mistake);
        }
    }
    assert!(already_lost > 10 && mistakes > 10, "{already_lost}, {mistakes}");

    let game = Record::load("tests/data/faults/already-lost.json").unwrap();
    let only = &Reviewer::new(&game).run().unwrap().moves[0];
    assert_eq!((only.best_value, only.mistake, only.proven), (0.0, false, true));
}

#[test]
fn however_small_the_budget_every_mistake_in_a_duel_is_a_true_one() {
    let (mut beyond_the_ending, mut false_doubts) = (0, 0);
    for (game, exact) in solved_duels(12, 5, 4) {
        for nodes in [0, 4, 20] {
            let reviewer = Reviewer::new(&game).agent(spec("expert:sims=10"));
            let moves = reviewer.nodes(nodes).run().unwrap().moves;
            let ending = moves.iter().rposition(|each| !each.proven).unwrap_or(0);
            for (each, &(value, best)) in moves.iter().zip(&exact) {
                let case = format!("{nodes} nodes: {each:?} in {}", game.to_json_line());
                assert!(!each.proven || (each.value, each.best_value) == (value, best), "{case}");
                assert_eq!(each.mistake, each.proven && value < best, "{case}");
                beyond_the_ending += usize::from(each.proven && each.number <= ending);
                false_doubts += usize::from(each.doubtful && best == 0.0);
            }
        }
    }
    assert!(beyond_the_ending > 0 && false_doubts > 0, "{beyond_the_ending}, {false_doubts}");
}

#[test]
fn a_proven_line_keeps_its_value_to_the_end_and_accuracy_counts_the_wins_that_were_kept() {
    for (game, exact) in solved_duels(12, 5, 4) {
        let (review, mut scores) = (Reviewer::new(&game).run().unwrap(), [vec![], vec![]]);
        for (each, (value, best)) in review.moves.iter().zip(exact) {
            let start = game.after_moves(each.number - 1);
            for (line, share) in [(&each.line, value), (&each.best_line, best)] {
                let mut end = start.clone();
                line.iter().for_each(|&chosen| end.play(chosen).unwrap());
                assert_eq!(end.share(each.seat), Some(share), "{each:?}");
            }
            let counts = best > 0.0 && start.legal_moves().len() > 1;
            scores[each.seat.index()].extend(counts.then_some(f64::from(value == best)));
        }
        for (found, all) in review.accuracy.iter().zip(scores) {
            let mean = all.iter().sum::<f64>() / all.len() as f64;
            assert!(
                found.map_or(all.is_empty(), |it| (it - mean).abs() < 1e-4),
                "{found:?}, {all:?}"
            );
        }
    }
}

#[test]
fn without_proofs_the_search_finds_the_blunders_that_the_solver_finds() {
    let (mut moves, mut error, mut blunders, mut found, mut false_alarms) = (0.0, 0.0, 0, 0, 0);
    for (game, exact) in solved_duels(40, 4, 3) {
        let review = Reviewer::new(&game).nodes(0).run().unwrap();
        for (each, (value, best)) in review.moves.iter().zip(exact) {
            (moves, error) = (moves + 1.0, error + (each.value - value).abs());
            blunders += usize::from(value < best);
            found += usize::from(value < best && each.doubtful);
            false_alarms += usize::from(value == best && each.doubtful);
        }
    }
    let figures =
        format!("{error} over {moves} moves; {found} of {blunders}; {false_alarms} false");
    assert!(error / moves < 0.05 && blunders >= 20, "{figures}");
    assert!(found * 10 >= blunders * 9 && false_alarms * 10 <= blunders, "{figures}");
}

#[test]
fn every_judge_gives_consistent_figures_in_every_variation() {
    for variation in ["8x8", "8x8 pairs", "8x8 border", "8x8 hidden", "9x6-duel weakness"] {
        let game = game_of(variation, 6);
        for agent in JUDGES {
            let moves = reviewed(&game, agent);
            assert!(moves.iter().map(|each| each.played).eq(game.moves().iter().copied()));
            for pair in moves.windows(2).filter(|_| !variation.contains("hidden")) {
                assert_eq!(pair[0].chances_after, pair[1].chances_before, "{variation}, {agent}");
            }
            for each in moves {
                let (before, side) =
                    (game.after_moves(each.number - 1), game.position().side(each.seat));
                let case = format!("{variation}, {agent}: {each:?}");
                assert_eq!(before.to_move(), Some(each.seat), "{case}");
                for (line, first) in [(&each.line, each.played), (&each.best_line, each.best)] {
                    let mut end = before.clone();
                    assert!(
                        line[0] == first && line.iter().all(|&it| end.play(it).is_ok()),
                        "{case}"
                    );
                }
                assert_eq!(each.chances_after[side], each.value, "{case}");
                assert_eq!(each.chances_before[side], each.best_value, "{case}");
                assert!((each.chances_after.iter().sum::<f64>() - 1.0).abs() < 1e-3, "{case}");
                assert!(
                    each.loss >= 0.0 && (each.loss == 0.0 || each.best != each.played),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn a_seat_has_the_same_figures_alone_as_among_all() {
    for variation in ["8x8", "8x8 hidden"] {
        let game = game_of(variation, 8);
        let reviewer = Reviewer::new(&game).agent(spec("expert:sims=30")).seed(7);
        let all = reviewer.run().unwrap().moves;
        let second = reviewer.clone().seats(Seat::new(2)).run().unwrap().moves;
        assert_eq!(second, [all[1].clone(), all[5].clone()]);
        let poor = all.iter().find(|each| each.best != each.played).unwrap();
        let retry = reviewer.clone().first_move(poor.number).except(poor.best);
        assert_ne!(retry.run().unwrap().moves[0].best, poor.best);
        assert_eq!(reviewer.clone().first_move(7).run().unwrap().moves, all[6..]);
        // With open cards the seed only breaks ties.
        if variation.contains("hidden") {
            assert_ne!(reviewer.seed(8).run().unwrap().moves, all);
        }
    }
}

#[test]
fn what_the_next_search_finds_is_carried_back() {
    let (layout, order) = (Layout::builtin("8x8").unwrap(), "3,1,4,2".parse().unwrap());
    let mut game =
        Dealer::new(&layout, &Rules::default(), &order, 3).unwrap().start(None, 0).unwrap();
    while game.step(&mut Greedy).unwrap().is_some() {}
    let moves = Reviewer::new(game.record()).run().unwrap().moves;
    // The search of move 36 misses the reply with which seat 2 has 86%.
    assert!(moves[35].chances_after[1] > 0.8 && moves[35].mistake, "{:?}", moves[35]);
    assert!((0.25..0.45).contains(&moves[35].loss), "{:?}", moves[35]);
}

#[test]
fn a_persons_moves_come_first_and_are_judged_against_the_chance_that_they_had() {
    let whole = Record::load("tests/data/faults/empires-seat-28.json").unwrap();
    let first_moves = |record: &Record| {
        let mut reviewing = Reviewer::new(record).start().unwrap();
        (0..12).for_each(|_| assert!(reviewing.step().unwrap()));
        reviewing.review()
    };
    let review = first_moves(&whole);
    assert!(review.moves.iter().all(|each| each.person && each.seat.number() == 28));
    assert_eq!(serde_json::json!(review)["person_agent"], "expert:version=2,sims=1000");
    // Move 434 walks into the attack that puts seat 28 out at move 455.
    let mistakes: Vec<_> = review.mistakes().iter().map(|each| (each.number, each.value)).collect();
    assert_eq!(mistakes, [(434, 0.0)]);
    assert_eq!(review.mistakes()[0].line, [whole.moves()[433], whole.moves()[454]]);

    let mut shorter = whole.clone();
    shorter.truncate(455);
    let same = first_moves(&shorter);
    assert_eq!((same.moves, same.agent), (review.moves, review.agent));
}

#[test]
fn no_face_down_card_counts_not_even_the_one_that_the_move_turns_up() {
    let figures = |grid: [&str; 2], cards: &str, agent| {
        let moves = ["annex b1", "annex c2"];
        reviewed(&record(json!({"rules": {"cards": cards}, "grid": grid, "moves": moves})), agent)
    };
    let (one, other) = (["19@1 4 9 7", "8 0 1 19@2"], ["19@1 4 1 0", "7 8 9 19@2"]);
    for agent in JUDGES {
        assert_eq!(figures(one, "hidden", agent), figures(other, "hidden", agent), "{agent}");
    }
    assert_ne!(figures(one, "open", JUDGES[0]), figures(other, "open", JUDGES[0]));
}

#[test]
fn on_a_crowded_map_values_are_local_and_the_work_is_bounded() {
    let game = game_of("empires", 3);
    for each in reviewed(&game, "expert:sims=10") {
        assert!(each.local && each.chances_after.is_empty() && (0.0..=1.0).contains(&each.value));
        assert_eq!((each.line_seats[0], each.line_seats.len()), (each.seat, each.line.len()));
    }
    // Ten times the usual cells leave a tenth of the 10,000 moves.
    let long = game_of("empires width=160 height=128", 3000);
    assert_eq!(Reviewer::new(&long).start().unwrap().total(), 1000);
}

#[test]
fn on_a_large_board_a_mistake_has_the_figures_of_whole_searches() {
    let mut game = game_of("empires width=24 height=16 players=16", 60);
    let quick = Reviewer::new(&game).agent(spec("expert:sims=20")).run().unwrap();
    game.notes_mut().agents = vec!["human".to_owned()];
    let thorough = reviewed(&game, "expert:sims=20");
    assert!(quick.mistakes().len() >= 3);
    for each in quick.mistakes() {
        let whole = &thorough[each.number - 1];
        assert!(whole.value == each.value && whole.best_value >= each.best_value, "{each:?}");
    }
}

#[test]
fn a_saved_review_goes_on_where_it_was() {
    let game = game_of("9x6-duel", 100);
    let reviewer = Reviewer::new(&game).agent(spec("expert:sims=10")).nodes(100);
    let (mut whole, mut saves) = (reviewer.start().unwrap(), Vec::new());
    while whole.step().unwrap() {
        saves.push(whole.save());
    }
    for saved in saves.iter().step_by(7) {
        let mut restored = reviewer.start().unwrap();
        restored.restore(saved).unwrap();
        while restored.step().unwrap() {}
        assert_eq!(restored.review(), whole.review());
    }
    let (last, mut restored) = (whole.save(), reviewer.start().unwrap());
    restored.restore(&last).unwrap();
    assert_eq!(restored.review(), whole.review());
    let other = game.after_moves(0).legal_moves().into_iter().find(|&it| it != game.moves()[0]);
    assert!(reviewer.clone().except(other.unwrap()).start().unwrap().restore(&last).is_err());
    assert!(reviewer.seed(2).start().unwrap().restore(&last).is_err());
    assert!(restored.restore(&last.replace(r#""shares":["#, r#""shares":[0,"#)).is_err());
    assert!(restored.restore(&last.replace(r#""value":"#, r#""value":9"#)).is_err());
    assert!(restored.restore(&last[1..]).is_err());
    // A local value has no shares, so the move before it keeps its own value.
    let mut edited: serde_json::Value = serde_json::from_str(&last).unwrap();
    for appraisal in
        edited[1]["1"].as_object_mut().unwrap().values_mut().filter(|it| it.is_object())
    {
        (appraisal["is_local"], appraisal["shares"]) = (true.into(), serde_json::json!([]));
    }
    restored.restore(&edited.to_string()).unwrap();
    assert_eq!(restored.review().moves[0].chances_after.len(), 2);
}

#[test]
fn a_step_that_was_stopped_is_taken_again() {
    let game = game_of("9x6-duel", 100);
    let reviewer = Reviewer::new(&game).agent(spec("expert:sims=10")).nodes(100);
    let (mut reviewing, stop) = (reviewer.start().unwrap(), Arc::new(AtomicBool::new(true)));
    let mut stopped = 0;
    loop {
        stopped += usize::from(stoppable(&stop, || reviewing.step()).is_err());
        if !reviewing.step().unwrap() {
            break;
        }
    }
    assert!(stopped > 0);
    assert_eq!(reviewing.review(), reviewer.run().unwrap());
}

#[test]
fn the_first_searches_are_spread_over_the_whole_game() {
    let game = game_of("8x8", 15);
    let mut reviewing = Reviewer::new(&game).agent(spec("expert:sims=2")).nodes(0).start().unwrap();
    assert_eq!(reviewing.searches_ahead(), 15);
    (0..3).for_each(|_| assert!(reviewing.step().unwrap()));
    assert!(reviewing.review().moves.iter().map(|each| each.number).eq([4, 8, 12]));
}

#[test]
fn what_cannot_be_reviewed_is_refused() {
    let game = game_of("8x8", 2);
    let refusals = [
        (Reviewer::new(&game).agent(spec("greedy")).run().err(), "greedy cannot value"),
        (Reviewer::new(&game).seats(Seat::new(5)).run().err(), "no seat 5"),
    ];
    for (error, words) in refusals {
        let error = error.expect(words);
        assert!(error.kind() == ErrorKind::Setting && error.to_string().contains(words), "{error}");
    }
}
