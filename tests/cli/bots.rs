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
        let flags = format!(
            "--agent 'exec:{bot}' --agent greedy --move-timeout {timeout} --start-timeout {timeout}"
        );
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
        let from_end = header.rsplit(',').position(|name| name == "reproducible").unwrap();
        assert!(!rows.is_empty(), "{csv}");
        assert!(rows.lines().all(|row| row.rsplit(',').nth(from_end) == Some("false")), "{csv}");
    }
}

fn with_bot(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, std::fs::read(format!("tests/data/faults/{name}")).unwrap());
    folder
}

#[test]
fn the_offending_line_is_shown_once_and_saved_with_each_game() {
    let folder = with_bot("banner.py");
    folder.write("study.toml", "layouts = '8x8'\nagents = 'exec:python3 banner.py'\ngames = 2");
    let bot = "--agent 'exec:python3 banner.py'";
    for line in [
        format!("arena small.json {bot} --agent greedy --games 4 --save games.jsonl"),
        format!("fairness small.json {bot} --games 2"),
        format!("play small.json {bot} --save game.json"),
        "study study.toml --allow-bots".to_owned(),
    ] {
        let run = folder.run(&line);
        assert_eq!((run.status, run.err.matches("loaded 2.5.2").count()), (Some(0), 1), "{run:?}");
    }
    let games = folder.read("games.jsonl");
    for game in games.lines().chain([folder.read("game.json").as_str()]) {
        let notes = &serde_json::from_str::<Value>(game).unwrap()["notes"];
        assert!(notes["forfeit"].as_str().unwrap().contains("loaded 2.5.2"), "{notes}");
    }
    folder.ok("play game.json --save finished.json");
    assert!(!folder.read("finished.json").contains("forfeit"));
}

#[test]
fn starting_has_its_own_allowance() {
    let folder = with_bot("slow-start.py");
    let line = "arena small.json --agent 'exec:python3 slow-start.py' --agent greedy --games 2 \
                --move-timeout 0.5 --threads 1";
    let timeouts = |line: &str| folder.json(line)["agents"][0]["forfeits"]["timeout"].clone();
    assert_eq!(timeouts(line), 0);
    assert_eq!(timeouts(&format!("{line} --start-timeout 0.1")), 2);
}

#[test]
fn a_bot_hears_its_results_if_it_asks_and_has_time_to_save_them() {
    let script = "import json, sys, time
results = []
for request in map(json.loads, sys.stdin):
    if 'result' in request:
        results.append(request['result'])
    else:
        print(json.dumps({'move': request['legal'][0], 'send_results': sys.argv[1] == 'yes'}), flush=True)
time.sleep(0.6)
json.dump(results, open('heard.json', 'w'))";
    let folder = Folder::new();
    folder.write("bot.py", script);
    let heard = |line: &str, asks: &str| {
        folder.write("heard.json", "");
        folder.ok(&line.replace("BOT", &format!("--agent 'exec:python3 bot.py {asks}'")));
        serde_json::from_str::<Vec<Value>>(&folder.read("heard.json")).unwrap()
    };
    let arena = "arena 9x6-duel BOT --agent random --games 4 --threads 1 --save games.jsonl";
    assert_eq!(heard(arena, "no").len(), 0);
    let (results, games) = (heard(arena, "yes"), folder.read("games.jsonl"));
    assert_eq!(results.len(), 4);
    for (result, game) in results.iter().zip(games.lines()) {
        let game: Value = serde_json::from_str(game).unwrap();
        assert_eq!((&result["shares"], &result["history"]), (&game["shares"], &game["moves"]));
        assert_eq!(game["notes"]["agents"][result["side"].as_u64().unwrap() as usize - 1], "exec");
    }
    let [result] = &heard("play 9x6-duel BOT --agent exec:true", "yes")[..] else { panic!() };
    assert_eq!(result["forfeit"], serde_json::json!({"seat": 2, "cause": "crash"}));
    assert!(result["shares"].is_null());
}

#[test]
fn a_bot_gives_think_its_candidates_or_a_note_on_their_fault() {
    let folder = Folder::new();
    folder.write("start.json", r#"{"grid": ["4 19@1 7 19@2"]}"#);
    folder.write("bot.py", "input()\nprint(open('answer.json').read(), flush=True)");
    let think = |candidates: &str| {
        folder
            .write("answer.json", format!(r#"{{"move": "annex a1", "candidates": {candidates}}}"#));
        folder.json("think start.json --agent 'exec:python3 bot.py'")
    };
    let good = think(
        r#"[{"move": "annex a1", "visits": 3, "value": 0.75}, {"move": "annex c1", "pv": []}]"#,
    );
    assert_eq!(good["candidates"][0]["value"], 0.75);
    assert_eq!(good["candidates"][1]["move"], "annex c1");
    assert_eq!(good["simulations"], 3);
    for (candidates, cause) in [
        (r#"[{"move": "pass"}]"#, "pass is not a legal move"),
        (r#"[{"move": "annex a1", "value": 75}]"#, "not from 0 to 1"),
        ("7", "expected a sequence"),
    ] {
        let faulty = think(candidates);
        assert!(faulty["note"].as_str().unwrap().contains(cause), "{faulty}");
        assert_eq!(faulty["move"], "annex a1");
    }
}
