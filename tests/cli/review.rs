//! `kings review`, `kings think --move`, and the words for a move.

use digit_kings::Record;
use digit_kings::report::Narrator;
use serde_json::json;

use crate::support::{Folder, assert_fits, assert_says};

/// With the ace seat 1 has 20 points, which are weaker than 19.
const BLUNDER: &str = r#"{"grid": ["KS@1 AH KH@2", "9C # BJ"], "moves": ["annex b1", "attack 1"]}"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("game.json", BLUNDER);
    folder
}

#[test]
fn a_review_names_the_blunder_and_the_better_move_in_every_format() {
    let (folder, command) = (folder(), "review game.json --agent solver");
    let outputs = ["table", "markdown", "csv", "json"]
        .map(|format| folder.ok(&format!("{command} --format {format}")));
    assert_fits(&outputs[0]);
    insta::assert_snapshot!(outputs.join("\n"));
    let review = folder.json("review game.json");
    assert_eq!(review["agent"], "expert:version=2,sims=1000");
    assert_eq!(
        (&review["mistakes"], &review["moves"][0]["best"]),
        (&json!([1]), &json!("annex a2"))
    );
}

#[test]
fn an_unproven_mistake_is_only_doubtful_and_a_line_turns_up_no_card() {
    let folder = folder();
    let text = folder.ok("review game.json --nodes 0");
    assert_says(&text, &["No mistake was found", "Doubtful", "Better"], &["A mistake:"]);
    let hidden = r#"{"rules": {"cards": "hidden"}, "grid": ["KS@1 AH KH@2", "AC # AD"],
        "moves": ["annex b1"], "notes": {"agents": ["human"]}}"#;
    folder.write("hidden.json", hidden);
    folder.ok("review hidden.json --out hidden.html");
    assert_says(&folder.read("hidden.html"), &["Seat 1 turns up b1."], &[r#""AC""#, "A♣"]);
}

#[test]
fn a_review_of_one_seat_or_of_no_move_says_so() {
    let folder = folder();
    assert_says(
        &folder.ok("review game.json --seat 2"),
        &["1 of 2 moves", "No mistake was found"],
        &["Better"],
    );
    folder.write("deal.json", folder.ok("deal 8x8"));
    assert_says(&folder.ok("review deal.json"), &["no move to review"], &["lost"]);
    folder.fails("review game.json --seat 3", 2, &["no seat 3"]);
    folder.fails("review deal.json --agent random", 2, &["random cannot value", "expert"]);
}

#[test]
fn think_takes_any_move_of_a_record() {
    let folder = folder();
    let thought = folder.json("think game.json --move 1 --agent solver");
    assert_eq!((&thought["move"], &thought["played"]), (&json!("annex a2"), &json!("annex b1")));
    let text = folder.ok("think game.json --move 2 --agent solver");
    assert!(text.contains("the game's move") && text.ends_with("attack 1\n"), "{text}");
    assert_eq!(folder.json("think small.json --move 3"), folder.json("think small.json"));
    folder.fails("think game.json --move 3", 2, &["game.json", "from 1 to 2"]);
    folder.fails("think small.json --move 0", 2, &["small.json", "from 1 to 3"]);
}

#[test]
fn every_kind_of_move_is_told_with_its_cause() {
    let told = |rules: serde_json::Value, grid: &str, moves: &str| {
        let record = Record::parse(&json!({"rules": rules, "grid": [grid]}).to_string()).unwrap();
        let (narrator, mut game) = (Narrator::new(record.deal()), record.game());
        let tell = |chosen: &str| narrator.play(&mut game, chosen.parse().unwrap()).unwrap() + "\n";
        moves.split(", ").map(tell).collect::<String>()
    };
    let games = [
        told(json!({}), "BJ KS@1 8H KH@2", "annex a1, annex c1, attack 2"),
        told(json!({"conquest": "border"}), "19@1 1 19@2", "annex b1, attack b1"),
        told(json!({"conquest": "border"}), "19@1 3@2", "attack b1"),
        told(json!({"contest": "weakness"}), "0@1 3@2", "attack 2"),
        told(json!({"equal_attacks": true, "pass": "free"}), "19@1 19@2", "pass, attack 1"),
        told(json!({}), "19@1 1 1@2 # 19@3", "annex b1, pass, pass, give b1 2"),
    ];
    insta::assert_snapshot!(games.join("\n"));
}
