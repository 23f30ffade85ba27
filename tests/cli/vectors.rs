//! The test vectors, through the program.

use serde_json::Value;

use crate::support::Folder;

#[test]
fn replay_perft_and_think_agree_with_the_vectors() {
    let folder = Folder::new();
    let cases = include_str!("../data/games.jsonl").lines();
    for (number, line) in cases.enumerate() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (name, expected) = (&case["name"], &case["state"]);
        folder.write("case.json", case["record"].to_string());
        let state = folder.json("replay case.json");
        for key in ["format", "over", "to_move", "points", "cells"] {
            assert_eq!(state[key], expected[key], "{key} of {name}");
        }
        assert_eq!(sorted(&state["legal"]), sorted(&expected["legal"]), "{name}");
        let (shares, expected) = (numbers(&state["shares"]), numbers(&expected["shares"]));
        assert_eq!(shares.len(), expected.len(), "{name}");
        assert!(shares.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{name}");

        if number % 3 == 0 {
            let counts = case["perft"].as_array().unwrap();
            let output = folder.ok(&format!("perft case.json --depth {}", counts.len()));
            let expected = counts.last().map_or("1".to_owned(), Value::to_string);
            assert_eq!(output.lines().last().unwrap(), expected, "{name}");
        }
        if number % 3 == 1 && state["over"] == false {
            let output = folder.ok("think case.json --agent greedy");
            assert!(sorted(&case["greedy"]).contains(&output.lines().last().unwrap()), "{name}");
        }
    }
}

fn sorted(list: &Value) -> Vec<&str> {
    let mut items: Vec<_> =
        list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect();
    items.sort_unstable();
    items
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().into_iter().flatten().map(|item| item.as_f64().unwrap()).collect()
}
