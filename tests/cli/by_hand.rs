//! Human seats.

use serde_json::{Value, json};

use crate::support::{Folder, SMALL, assert_says, unwrapped};

const DUEL: &str = "play small.json --agent human --agent greedy --hint greedy";

fn moves(folder: &Folder, file: &str) -> Value {
    serde_json::from_str::<Value>(&folder.read(file)).unwrap()["moves"].clone()
}

#[test]
fn a_game_with_slips_a_hint_and_an_undo() {
    let input = "anex a2\n9\nannex c2\n\nhelp\nundo\nhint\nA2\nundo\nannex c1\n1\n1\n1\n1\n1\n";
    let run = Folder::new().typing(DUEL, input);
    assert_eq!((run.status, run.err.as_str()), (Some(0), ""));
    insta::assert_snapshot!(run.out);
}

#[test]
fn leaving_loses_nothing_and_replaces_no_file() {
    let folder = Folder::new();
    for (input, file) in [("a2\n", "kings-game-1.json"), ("c1\nquit\n1\n", "kings-game-2.json")] {
        let run = folder.typing(DUEL, input);
        assert!(run.status == Some(0) && run.err.contains(file), "{run:?}");
    }
    assert_eq!(moves(&folder, "kings-game-1.json")[2], "annex a2");
    assert_eq!(moves(&folder, "kings-game-2.json")[2], "annex c1");
    assert_eq!(folder.json("replay kings-game-1.json")["ending"], json!({"reason": "unfinished"}));

    folder.typing(DUEL, "save no/folder.json\nquit\n");
    assert_eq!(folder.read("small.json"), SMALL);
    assert!(!folder.path("kings-game-3.json").exists());
}

#[test]
fn saving_keeps_any_other_game_in_the_file() {
    let folder = Folder::new();
    let (new, resumed) = ("play 8x8 --agent greedy --save g.json", "play g.json --save g.json");
    folder.typing(&format!("{new} --human 1"), "1\n1\n");
    folder.typing(&format!("{resumed} --agent greedy --human 1"), "1\n");
    assert!(!folder.path("g.1.json").exists());

    let (first, run) = (folder.read("g.json"), folder.typing(&format!("{new} --human 1"), "2\n"));
    assert!(run.err.contains("kept as g.1.json"), "{run:?}");
    assert_eq!(folder.read("g.1.json"), first);

    // Without --human, agents finish the person's game.
    let second = folder.read("g.json");
    folder.ok(&format!("{resumed} --agent greedy"));
    assert_eq!(folder.read("g.2.json"), second);

    let third = folder.read("g.json");
    folder.typing(DUEL, "save g.json\nquit\n");
    assert_eq!(folder.read("g.3.json"), third);
}

#[test]
fn the_printed_command_goes_on_with_a_saved_game() {
    let folder = Folder::new();
    let first = folder.typing("play 8x8 --human 3 --agent random", "1\nsave my game.json\n1\n");
    let before = moves(&folder, "my game.json").as_array().unwrap().clone();
    assert_eq!(before.len(), 10);
    let command = first.err.split_once("to go on: kings ").unwrap().1;
    let second = folder.typing(command, &"1\n".repeat(200));
    assert!(second.out.contains("seat 3> "), "{second:?}");
    assert!(moves(&folder, "my game.json").as_array().unwrap().starts_with(&before));
    assert_eq!(folder.json("replay 'my game.json'")["over"], true);
}

#[test]
fn json_stays_clean_while_a_human_plays() {
    let run = Folder::new().typing(&format!("{DUEL} --format json"), &"1\n".repeat(20));
    assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap()["over"], true);
    assert!(run.err.contains("seat 1> "));
}

#[test]
fn swapping_face_down_cards_changes_nothing_that_a_human_sees() {
    let seen = |grid: [&str; 3], cards: &str| {
        let folder = Folder::new();
        folder.write("game.json", json!({"rules": {"cards": cards}, "grid": grid}).to_string());
        let input = "hint\nannex c2\nboard\nb1\nb3\nhint\nundo\ny\nsave\nquit\n";
        folder.typing("play game.json --agent human --hint mcts:sims=50", input).out
            + &folder.ok("replay game.json")
    };
    let one = ["KS@1 4H 9C", "7D RJ 10S", "8H AC KH@2"];
    let other = ["KS@1 4H RJ", "10S 9C 8H", "7D AC KH@2"];
    let hidden = seen(one, "hidden");
    assert_eq!(hidden, seen(other, "hidden"));
    assert_ne!(seen(one, "open"), seen(other, "open"));
    assert!(hidden.contains("you would know them") && hidden.contains("lists the face-down cards"));
}

#[test]
fn on_a_wide_map_a_human_sees_their_own_surroundings() {
    let out = Folder::new().typing("play empires --human 30 --agent greedy", "").out;
    assert!(
        out.contains("19@30") && out.contains("part of the board") && out.lines().count() < 75,
        "{out}"
    );
    let listed = out.lines().filter(|line| line.ends_with("greedy"));
    let seats: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(seats.contains(&"34") && !seats.contains(&"4"), "{out}");
}

#[test]
fn on_a_map_a_human_is_told_only_what_happened_nearby() {
    let folder = Folder::new();
    let grid = "19@1 0 0 0 19@2 0 # 0 0 19@3 0 0 # 19@4 5@5 # 0 19@6";
    folder.write("map.json", json!({"grid": [grid]}).to_string());
    let out = folder.typing("play map.json --human 1 --agent greedy", "b1\n").out;
    let said =
        ["1. You annexed b1", "2. Seat 2 annexed", "Farther away: 3 moves, and 1 empire fell."];
    assert_says(&out, &said, &["Seat 3", "Seat 4", "Seat 6"]);
}

#[test]
fn a_hint_gives_its_values() {
    let folder = Folder::new();
    folder.write("trap.json", r#"{"grid": ["0 19@1 1 19@2"]}"#);
    let out = folder.typing("play trap.json --human 1", "hint\n").out;
    let values = "annex a1: a chance of 100%, proven annex c1: a chance of 0%, proven";
    assert_says(&out, &["solver suggests: annex a1", values], &[]);
}

#[test]
fn the_opening_text_is_true_of_the_rules_in_force() {
    let folder = Folder::new();
    folder.write(
        "rising.csv",
        (0..500).map(|points| format!("{points},{points}\n")).collect::<String>(),
    );
    let usual = "19 is stronger than 20";
    for (flags, said, unsaid) in [
        ("", "attack a neighbouring rival that is weaker than you and take its whole", "table"),
        ("", usual, "Seats 1 and 3"),
        ("--set strength=table:rising.csv", "the rules' table", usual),
        ("--rules weakness", "rival that is stronger than you", "weaker than you"),
        ("--rules border", "take one of its cells", "take its whole"),
        ("--set base=12", "in base 12", usual),
        ("--set winner=points", "the most points", "the most cells"),
        ("--set equal_attacks=true", "no stronger than you", "weaker than you"),
    ] {
        let out = folder.run(&format!("play 8x8 --human 1 {flags}")).out;
        let text = unwrapped(out.split("\n\n").next().unwrap());
        assert!(text.contains(said) && !text.contains(unsaid), "{flags}: {text}");
    }
}

#[test]
fn a_conquered_human_is_told_and_can_undo() {
    let folder = Folder::new();
    // The ace makes seat 1 weak, and puts it next to seat 2.
    folder.write("trap.json", r#"{"grid": ["0 19@1 1 19@2"]}"#);
    let run = folder.typing("play trap.json --human 1 --save out.json", "c1\nundo\na1\nquit\n");
    assert!(run.out.contains("Seat 2 has conquered your seat 1."), "{run:?}");
    assert_eq!(moves(&folder, "out.json")[0], "annex a1");
    folder.typing("play trap.json --human 1 --save out.json", "c1\n");
    assert_eq!(moves(&folder, "out.json"), json!(["annex c1", "attack 1"]));
}

#[test]
fn with_two_kings_each_a_human_has_both_but_in_pairs_a_partner() {
    let folder = Folder::new();
    for (rules, has_both) in [("two-kings-each", true), ("pairs", false)] {
        let run = folder.typing(&format!("play 8x8 --rules {rules} --human 1"), "1\n1\n");
        assert_eq!([run.out.contains("seat 3> "), run.err.contains("--human 3")], [has_both; 2]);
    }
}
