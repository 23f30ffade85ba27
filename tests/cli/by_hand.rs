//! Human seats.

use serde_json::{Value, json};

use crate::support::{Folder, SMALL};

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

    folder.typing(DUEL, "save small.json\nno\nsave no/folder.json\nquit\n");
    assert_eq!(folder.read("small.json"), SMALL);
    assert!(!folder.path("kings-game-3.json").exists());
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
    let out = Folder::new().typing("play empires --human 30", "").out;
    assert!(
        out.contains("19@30") && out.contains("part of the board") && out.lines().count() < 75,
        "{out}"
    );
}
