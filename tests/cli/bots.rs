//! External bots, as far as the program's flags and exit status go.

use serde_json::Value;

use crate::support::{Folder, unwrapped};

#[test]
fn a_command_that_does_not_exist_is_bad_input_before_any_game() {
    let folder = Folder::new();
    for command in [
        "fairness --games 1e12",
        "arena 8x8 --agent greedy --save games",
        "play 8x8 --save games",
        "think small.json",
    ] {
        folder.fails(
            &format!("{command} --agent exec:./no-such-bot"),
            2,
            &["cannot start", "no-such-bot"],
        );
        assert!(!folder.path("games").exists());
    }
}

#[test]
fn a_forfeit_is_a_result_and_no_failure() {
    let folder = Folder::new();
    folder.write("silent.sh", "while read line; do :; done");
    folder.write("wrong.sh", "while read line; do echo nonsense; done");
    for (bot, timeout, cause) in [
        ("true", 60.0, "crash"),
        ("sh silent.sh", 0.05, "timeout"),
        ("sh wrong.sh", 60.0, "illegal"),
    ] {
        let flags = format!("--agent 'exec:{bot}' --agent greedy --move-timeout {timeout}");
        let arena = folder.json(&format!("arena small.json {flags} --games 2"));
        assert_eq!(arena["agents"][0]["forfeits"][cause], 2, "{bot}");
        assert_eq!(arena["reproducible"], false);
        let table = unwrapped(&folder.ok(&format!("arena small.json {flags} --games 2")));
        assert!(table.contains("It forfeited 2 games") && table.contains("may give other figures"));

        let game = folder.ok(&format!("play small.json {flags} --save game.json"));
        assert!(game.contains("Seat 1 forfeited"), "{game}");
        let saved: Value = folder.json("replay game.json");
        assert_eq!(saved["ending"]["cause"], cause);
    }
}

#[test]
fn think_fails_when_its_bot_gives_no_move() {
    Folder::new().fails("think small.json --agent exec:true", 1, &["error"]);
}

#[test]
fn csv_says_when_the_seed_does_not_fix_the_result() {
    let folder = Folder::new();
    for command in ["fairness small.json", "arena small.json --agent greedy"] {
        let csv = folder.ok(&format!("{command} --agent exec:true --games 2 --format csv"));
        let (header, rows) = csv.split_once('\n').unwrap();
        assert!(header.ends_with(",reproducible") && !rows.is_empty(), "{csv}");
        assert!(rows.lines().all(|row| row.ends_with(",false")), "{csv}");
    }
}
