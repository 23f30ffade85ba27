//! `kings rate`.

use crate::support::{Folder, assert_fits, assert_says};

#[test]
fn every_format_states_the_version_and_a_result_opens_again() {
    let folder = Folder::new();
    folder.write("greedy.json", include_str!("../data/formats/rate-1.json"));
    let table = folder.ok("report greedy.json --format table");
    assert_fits(&table);
    insta::assert_snapshot!(table);
    let csv = folder.ok("report greedy.json --format csv");
    assert!(
        csv.starts_with("agent,benchmark,figure,games,value,low,high,partial\ngreedy,1,accuracy,")
    );
    assert_says(
        &folder.ok("report greedy.json"),
        &["benchmark 1", "kings rate --agent greedy"],
        &[],
    );
}

#[test]
fn a_bot_that_crashes_loses_every_game() {
    let folder = Folder::new();
    let run = "rate --agent exec:true --max-games 8 --checkpoint run";
    let said = ["PARTIAL RESULT", "pool has 8 of its", "forfeited 24 games", "time a move"];
    assert_says(&folder.ok(run), &said, &[]);
    let result = folder.json(run);
    for part in ["accuracy", "conversion", "pool"] {
        assert_eq!(result[part]["value"], 0.0, "{part}");
    }
    folder.fails("rate --agent greedy --checkpoint run", 2, &["run", "other settings"]);
    folder.fails("rate --agent greedy --only duel", 2, &["duel", "accuracy"]);
}
