//! The character of small games whose answers are known.

use digit_kings::experiment::{Results, Runner};
use digit_kings::{Fairness, Layout, Move, Random, Study};
use serde_json::{Value, json};

use crate::fairness;

fn character(run: Fairness) -> Value {
    json!(run.explain(true).run().unwrap())["explanation"]["character"].take()
}

fn of_record(record: Value, games: u64) -> Value {
    character(Fairness::new(Layout::parse(&record.to_string()).unwrap()).agent(Random).games(games))
}

#[test]
fn forced_games_have_their_known_course() {
    let names =
        "last_round settled_round first_out_round comeback_rate drama lead_changes passes treaties";
    for (row, expected) in [
        // Seat 1 grows for three rounds while seat 2 passes. The ace weakens it, and it falls.
        ("1 0 0 9@1 9@2", json!([3.0, 3.0, 3.0, 1.0, 0.666666667, 1.0, 2.0, 0.0])),
        // Without the ace it leads from the first round, and nobody is conquered.
        ("0 0 9@1 9@2", json!([3.0, 1.0, null, 0.0, 0.0, 0.0, 3.0, 0.0])),
        // A tie has no winner to follow.
        ("9@1 9@2", json!([1.0, null, null, null, null, 0.0, 2.0, 0.0])),
    ] {
        let found = of_record(json!({"grid": [row]}), 4);
        let values = Vec::from_iter(names.split(' ').map(|name| &found[name]["value"]));
        assert_eq!(json!(values), expected, "{row}");
    }
}

#[test]
fn a_kingmaker_has_a_choice_and_cannot_win() {
    let rate = |grid: &[&str]| {
        let record = json!({"grid": grid, "rules": {"round_limit": 1}});
        of_record(record, 20)["kingmaker_rate"]["value"].as_f64()
    };
    // Whichever neighbour seat 1 moves towards conquers it, and wins.
    assert_eq!(rate(&["19@2 0 1@1 0 19@3"]), Some(1.0));
    assert_eq!(rate(&["19@2 0 1@1 # 19@3"]), Some(0.0));
    // By moving down it would share the win.
    assert_eq!(rate(&["19@2 0 1@1 0 19@3", "# # 0 # #"]), Some(0.0));
    assert_eq!(rate(&["19@2 0 1@1"]), None);
}

#[test]
fn the_better_player_wins_as_often_as_its_chances_say() {
    // Seat 1 wins by attacking, and loses by taking the ace. So `greedy` wins all its games there,
    // and in seat 2 the half that `random` throws away.
    let found = of_record(json!({"grid": ["1 19@1 3@2"]}), 600);
    let [low, high] = ["low", "high"].map(|end| found["skill_rate"][end].as_f64().unwrap());
    assert!((low..high).contains(&0.75) && high - low < 0.08, "{found}");
}

#[test]
fn a_study_has_the_same_figures_and_treaties_are_those_of_the_records() {
    let run = fairness("8x8", "").games(60);
    let explained = character(run.clone());
    let study = Study::parse("measure: character\nlayouts: 8x8\nagents: greedy\ngames: 60");
    let figures = &study.unwrap().run().unwrap().grids[0].rows[0].figures;
    assert_eq!(figures.len(), 10);
    for figure in figures {
        assert_eq!(explained[&figure.name]["high"], figure.bounds.unwrap().high, "{}", figure.name);
    }
    let moves = (0..60).flat_map(|game| run.replay(None, game).unwrap().moves().to_vec());
    let treaties = moves.filter(|it| matches!(it, Move::Give(..))).count() as f64;
    assert!(treaties > 0.0);
    assert_eq!((explained["treaties"]["value"].as_f64().unwrap() * 60.0).round(), treaties);
}

#[test]
fn a_checkpoint_from_before_the_character_opens_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    std::fs::copy("tests/data/formats/explained-checkpoint-1.json", &path).unwrap();
    let stored: Value = serde_json::from_str(&Results::load(&path).unwrap().to_json()).unwrap();
    assert_eq!(stored["results"][0]["explanation"]["character"], json!({}));

    let run = fairness("9x6-duel", "").explain(true).games(30);
    let resumed = json!(run.clone().runner(Runner::new().checkpoint(&path)).run().unwrap());
    let (resumed, whole) = (&resumed["explanation"], json!(run.run().unwrap()));
    assert_eq!(resumed["seats"], whole["explanation"]["seats"]);
    assert_eq!(resumed["character"]["passes"]["games"], 10);
}
