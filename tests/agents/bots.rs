//! External bots: the protocol, forfeits, and what is left of them afterwards.

use std::path::Path;
use std::time::Duration;

use digit_kings::agents::Bot;
use digit_kings::{AgentFactory, Arena, ErrorKind, Forfeit, Game, Greedy, Layout, Random, Rng};
use serde_json::{Value, json};

use crate::{dealer, example_bot, position, spec};

fn python(code: &str) -> Bot {
    let bot = Bot::new("python3")
        .arg("-c")
        .arg(format!("import json, os, subprocess, sys, time\n{code}"));
    bot.timeout(Duration::from_secs(60))
}

/// A bot that plays the first legal move, and adds each request and its own process id to `log`.
fn logger(log: &Path) -> Bot {
    let code = "for line in sys.stdin:
    view = json.loads(line)
    with open(sys.argv[1], 'a') as log: print(json.dumps([os.getpid(), view]), file=log)
    print(json.dumps({'move': view['legal'][0].upper(), 'note': 1}), end='\\r\\n', flush=True)";
    python(code).arg(log)
}

fn logged(log: &Path) -> Vec<(u32, Value)> {
    let text = std::fs::read_to_string(log).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn arena(bot: impl AgentFactory + 'static) -> Arena {
    Arena::new(Layout::builtin("8x8").unwrap()).agent(bot).threads(1)
}

#[test]
fn the_example_bot_beats_random_agents() {
    let bot = spec(&example_bot()).move_timeout(Duration::from_secs(60));
    let result = arena(bot).agent(Random).games(200).run().unwrap();
    assert!(result.agents[0].low > 0.25 && !result.details.reproducible, "{:?}", result.agents[0]);
}

#[test]
fn a_request_holds_the_view_and_no_face_down_card() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log $HOME; with spaces");
    let mut bot = logger(&log).spawn().unwrap();
    let history = ["annex b1".parse().unwrap()];
    for row in ["7 0 19@2", "0 7 19@2"] {
        let game = position(
            json!({"rules": {"cards": "hidden"}, "grid": ["19@1 4 #", row], "moves": history}),
        );
        let chosen = bot.choose(&game.view(&history), &mut Rng::new(1)).unwrap();
        assert!(chosen.to_string() == "annex b2" && bot.reset());
    }
    let [first, second] = &logged(&log)[..] else { panic!("there were two requests") };
    assert_eq!(first, second);
    let mut request = first.1.clone();
    assert_eq!(request.as_object_mut().unwrap().remove("rules").unwrap()["cards"], "hidden");
    let expected = json!({
        "protocol": 1, "new_game": true, "seed": Rng::new(1).word() >> 32, "timeout_ms": 60_000,
        "seat": 2, "order": [1, 2], "round": 0,
        "empires": [
            {"seat": 1, "side": 1, "capital": "a1", "cells": 2, "points": 23, "strength": [5, 18]},
            {"seat": 2, "side": 2, "capital": "c2", "cells": 1, "points": 19, "strength": [10, 18]}
        ],
        "values": [[19, 4, null], [null, null, 19]], "owners": [[1, 1, null], [0, 0, 2]],
        "unseen": [0, 7], "history": ["annex b1"], "legal": ["annex b2"]
    });
    assert_eq!(request, expected);
}

#[test]
fn one_process_plays_game_after_game_with_one_seed_each() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    arena(logger(&log)).named("b", Greedy).lineup(["exec", "b", "b", "b"]).games(8).run().unwrap();
    let requests = logged(&log);
    assert!(requests.iter().all(|(id, _)| *id == requests[0].0));
    assert_eq!(requests.iter().filter(|(_, request)| request["new_game"] == true).count(), 8);
    for pair in requests.windows(2).filter(|pair| pair[1].1["new_game"] == false) {
        assert_eq!(pair[0].1["seed"], pair[1].1["seed"]);
    }
}

fn forfeit_of(bot: &Bot, game: &Game) -> ErrorKind {
    bot.spawn().unwrap().choose(&game.view(&[]), &mut Rng::new(1)).unwrap_err().kind()
}

#[test]
fn a_bot_that_misbehaves_forfeits_by_cause() {
    let game = dealer("8x8").deal(0).unwrap().game();
    for (code, cause) in [
        ("sys.exit(3)", Forfeit::Crash),
        ("input(); os.close(1); time.sleep(600)", Forfeit::Crash),
        ("while True: sys.stdout.write('x' * 4096)", Forfeit::Illegal),
        ("while True: os.write(1, b'\\xff\\n')", Forfeit::Illegal),
        ("input(); print('[' * 60000)", Forfeit::Illegal),
        ("input(); print(json.dumps({'move': 'attack 2'}))", Forfeit::Illegal),
        ("input(); print(json.dumps({'move': 7}))", Forfeit::Illegal),
    ] {
        assert_eq!(forfeit_of(&python(code), &game), ErrorKind::Forfeit(cause), "{code}");
    }
}

#[test]
fn a_silent_bot_times_out_even_if_the_request_overfills_its_pipe() {
    let silent = python("time.sleep(600)").timeout(Duration::from_millis(100));
    let silent = silent.start_timeout(Duration::ZERO);
    for variation in ["8x8", "empires width=256 height=256"] {
        let game = dealer(variation).deal(0).unwrap().game();
        assert_eq!(forfeit_of(&silent, &game), ErrorKind::Forfeit(Forfeit::Timeout));
    }
}

#[test]
fn forfeits_are_counted_and_the_run_goes_on() {
    let result = arena(python("input(); print('resign')")).agent(Greedy).games(4).run().unwrap();
    let bot = serde_json::to_value(&result.agents[0]).unwrap();
    assert_eq!(bot["forfeits"], json!({"timeout": 0, "crash": 0, "illegal": 4}));
    assert_eq!(result.agents[0].share, 0.0);
}

#[test]
fn a_missing_command_is_bad_input_before_any_game() {
    let error = arena(spec("exec:no-such-bot --fast")).agent(Greedy).run().unwrap_err();
    assert!(error.is_bad_input() && error.to_string().contains("no-such-bot"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn neither_a_bot_nor_its_child_is_left_behind() {
    let is_running = |id: &str| {
        let status = std::fs::read_to_string(format!("/proc/{id}/stat"));
        status.is_ok_and(|status| !status.contains(") Z "))
    };
    let (folder, game) = (tempfile::tempdir().unwrap(), dealer("8x8").deal(0).unwrap().game());
    for (answer, is_legal) in [("view['legal'][0]", true), ("'resign'", false)] {
        let ids = folder.path().join("ids");
        let code = format!(
            "view, child = json.loads(input()), subprocess.Popen(['sleep', '600'])
with open(sys.argv[1], 'w') as ids: print(os.getpid(), child.pid, file=ids)
print(json.dumps({{'move': {answer}}}), flush=True)
time.sleep(600)"
        );
        let mut bot =
            python(&code).start_timeout(Duration::from_millis(100)).arg(&ids).spawn().unwrap();
        assert_eq!(bot.choose(&game.view(&[]), &mut Rng::new(1)).is_ok(), is_legal);
        let ids = std::fs::read_to_string(ids).unwrap();
        if is_legal {
            assert!(ids.split_whitespace().all(is_running));
            drop(bot);
        }
        // A signal takes a moment to arrive.
        let mut looks = (0..2000).inspect(|_| std::thread::sleep(Duration::from_millis(5)));
        assert!(looks.any(|_| !ids.split_whitespace().any(is_running)));
    }
}
