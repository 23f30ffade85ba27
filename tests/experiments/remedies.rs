//! The simple remedies: what is proved, what is measured, and what is advised.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use digit_kings::agents::Perfect;
use digit_kings::experiment::{Remedies, Results, Runner};
use digit_kings::{Balance, Fairness, Greedy, Layout, Random};
use serde_json::{Value, json};

use crate::{assert_refused, layout, rules};

/// Small boards keep the games of the stronger player, and the solver's deals, quick.
fn trials(grid: &str) -> Balance {
    let layout = Layout::parse(grid).unwrap();
    Balance::new(layout).rules(rules("values=uniform")).agent(Greedy).games(8_000).confirm(2_000)
}

const SYMMETRIC_DUEL: &str = "1...\n....\n...2";
/// Seat 1 has nearly all the room.
const LOPSIDED: &str = "2.3...\n###...\n.....1";

fn named(result: &Remedies, name: &str) -> Value {
    let remedies = json!(result.remedies);
    remedies.as_array().unwrap().iter().find(|it| it["name"] == name).cloned().unwrap_or_default()
}

fn judges(remedy: &Value) -> Vec<&str> {
    let checks = remedy["checks"].as_array().unwrap().iter();
    checks.map(|check| check["agent"].as_str().unwrap().split(':').next().unwrap()).collect()
}

#[test]
fn on_a_symmetric_board_the_lot_is_proved_and_a_duel_is_also_solved() {
    let result = trials(SYMMETRIC_DUEL).run_simple().unwrap();
    assert_eq!(result.advice, "Before each game, draw the turn order by lot.");
    let lot = named(&result, "order by lot");
    assert_eq!((&lot["verdict"], &lot["gap"]["high"]), (&json!("fair"), &json!(0.0)));
    assert!(judges(&lot).is_empty());
    assert_eq!(judges(&named(&result, "no change")), ["greedy", "perfect"]);
    assert!(named(&result, "match")["sentence"].as_str().unwrap().starts_with("Play 2 games"));
    // The other order is a mirror image, and for two seats rotating is the snake.
    assert!(named(&result, "best fixed order").is_null() && named(&result, "rotate").is_null());
}

#[test]
fn where_nothing_is_shown_to_mend_the_seats_they_are_drawn_by_lot() {
    let result = trials(LOPSIDED).run_simple().unwrap();
    let verdicts = Vec::from_iter(result.remedies.iter().map(|it| it.verdict.to_string()));
    assert_eq!(verdicts, [&["fair", "fair", "inconclusive"][..], &["unfair"; 5]].concat());
    assert_eq!(named(&result, "seats by lot")["sentence"], result.advice);
    assert!(result.remedies[2..].is_sorted_by_key(|it| it.gap.value));

    // Each figure is that of a plain run under the remedy's order and rules.
    for remedy in &result.remedies[2..] {
        let run = Fairness::new(Layout::parse(LOPSIDED).unwrap()).rules(remedy.rules.clone());
        let plain = run.order(remedy.order.clone()).agent(Greedy).games(2_000).run().unwrap();
        assert_eq!(plain.gap, remedy.gap, "{}", remedy.sentence);
    }
}

#[test]
fn a_remedy_is_fair_only_if_the_stronger_player_agrees() {
    let trials = trials("1...2\n.....\n4...3").agent(Random).confirm(400).tolerance(0.3);
    let mut overruled = 0;
    for remedy in json!(trials.run_simple().unwrap().remedies).as_array().unwrap() {
        let verdicts =
            Vec::from_iter(remedy["checks"].as_array().unwrap().iter().map(|it| &it["verdict"]));
        if verdicts.first().is_some_and(|first| *first == "fair") {
            assert_eq!(judges(remedy), ["random", "expert"]);
            assert_eq!(&remedy["verdict"], verdicts[1]);
            overruled += usize::from(verdicts[1] != "fair");
        }
    }
    assert!(overruled > 0);
}

#[test]
fn stopped_trials_resume_and_their_result_and_checkpoint_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let (file, stop) = (folder.path().join("trials.json"), Arc::new(AtomicBool::new(false)));
    let whole = trials(LOPSIDED).threads(1).run_simple().unwrap().to_json();
    let runner = Runner::new().checkpoint(&file);
    let stopping = runner.clone().stop_on(stop.clone());
    let stopping = stopping.on_progress(move |at| stop.store(at.done > 3_000, Ordering::Relaxed));
    assert_refused(trials(LOPSIDED).runner(stopping).run_simple(), "stopped");
    assert!(Results::load(&file).unwrap().into_fairness().unwrap().partial);

    assert_eq!(trials(LOPSIDED).runner(runner.clone()).run_simple().unwrap().to_json(), whole);
    assert_eq!(Results::load(&file).unwrap().to_json(), whole);
    assert_eq!(Results::parse(&whole).unwrap().to_json(), whole);
    assert_refused(trials(LOPSIDED).seed(2).runner(runner).run_simple(), "seed");
    assert_refused(Results::parse(&whole.replace("no change", "snake")), "damaged");
}

#[test]
fn a_caller_that_plays_each_step_itself_gets_the_same_result() {
    let (trials, mut played) = (trials(SYMMETRIC_DUEL).games(200).confirm(50), Vec::new());
    let result = loop {
        let mut run = match trials.simple_step(&played).unwrap() {
            Break(result) => break result,
            Continue(run) => run,
        };
        run.add(run.play(0..run.games()).unwrap()).unwrap();
        played.push(run);
    };
    assert_eq!(result.to_json(), trials.run_simple().unwrap().to_json());
    assert_refused(trials.simple_step(&played[1..]), "not the one");
    let unplayed = trials.simple_step(&[]).unwrap().continue_value().unwrap();
    assert_refused(trials.simple_step(&[unplayed]), "unfinished");
}

#[test]
fn it_needs_fixed_seats_and_one_agent_that_plays() {
    assert_refused(Balance::new(layout("settlement")).run_simple(), "fixed seats");
    assert_refused(trials(LOPSIDED).add_agent(Random).run_simple(), "one agent");
    assert_refused(trials(SYMMETRIC_DUEL).agent(Perfect::new()).run_simple(), "leave it out");
}
