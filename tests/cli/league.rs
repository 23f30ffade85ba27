//! Leagues, sweeps and an arena's other tables, from the command line.

use std::fs;

use serde_json::Value;

use crate::resume::Started;
use crate::support::{Folder, assert_fits, assert_says};

const FIVE: &str = "arena 8x8 --agent a=greedy --agent b=random --agent c=greedy --agent d=random \
                    --agent e=greedy --format json --games 400";

/// The games that the lineups' files hold. Each must be whole whenever it is read.
fn stored_games(folder: &Folder) -> u64 {
    let files = fs::read_dir(folder.path("league")).into_iter().flatten().map(Result::unwrap);
    let lineups = files.filter(|file| file.file_name().to_string_lossy().starts_with("lineup-"));
    let games = |file: fs::DirEntry| {
        let file: Value = serde_json::from_slice(&fs::read(file.path()).unwrap()).unwrap();
        file["state"]["stages"].as_array().unwrap().last().unwrap()["games"].as_u64().unwrap()
    };
    lineups.map(games).sum()
}

#[test]
fn a_killed_league_keeps_what_it_had_finished() {
    let folder = Folder::new();
    // The games asked for are out of reach, so that every kill comes in the middle of the run.
    let endless = format!("{FIVE}M --league league --checkpoint-interval 0.001");
    for signal in ["KILL", "KILL", "INT", "KILL", "TERM", "KILL"] {
        let (before, mut process) = (stored_games(&folder), Started::new(&folder, &endless));
        process.wait_until(|| stored_games(&folder) > before);
        let seen = stored_games(&folder);
        assert_eq!(process.stop(signal), (signal != "KILL").then_some(130));
        assert!(seen > before && stored_games(&folder) >= seen);
        let err = folder.read("err");
        assert_eq!(err.contains(&format!("going on after {before} games")), before > 0, "{err}");
        assert_eq!(err.contains("the same command goes on from league"), signal != "KILL");
    }
    // Every lineup goes on from where it was killed, up to a little past the furthest.
    let stored = stored_games(&folder);
    let line = FIVE.replace("400", &(stored + 4).to_string());
    let resumed = folder.run(&format!("{line} --league league"));
    assert!(resumed.err.contains(&format!("going on after {stored} games")), "{}", resumed.err);
    assert_eq!(resumed.out, folder.ok(&format!("{line} --league whole")));
}

#[test]
fn a_changed_network_or_script_is_refused_under_its_old_name() {
    let folder = Folder::new();
    let root = env!("CARGO_MANIFEST_DIR");
    fs::copy(format!("{root}/tests/data/formats/network-1.json"), folder.path("net.json")).unwrap();
    let net = "arena small.json --agent random --games 2 --league league --agent";
    folder.ok(&format!("{net} mine=expert:sims=1,net=net.json"));
    folder.write("duel.txt", "1..\n..2\n");
    folder.ok("train duel.txt --set values=uniform --games 150 --test-games 2 --out net.json");
    folder.fails(&format!("{net} mine=expert:sims=1,net=net.json"), 2, &["\"mine\" has changed"]);
    folder.ok(&format!("{net} new=expert:sims=1,net=net.json"));

    let script = fs::read_to_string(format!("{root}/examples/bot.py")).unwrap();
    folder.write("bot.py", &script);
    let bot = format!("{net} 'exec:python3 bot.py bot.log' --times times.csv");
    for log in ["one", "two"] {
        folder.write("bot.log", log);
        folder.ok(&bot);
    }
    let times = folder.read("times.csv");
    let row: Vec<&str> = times.lines().nth(1).unwrap().split(',').collect();
    assert!(
        row[0] == "exec" && row[2].parse::<f64>().unwrap() > 0.0 && row[3].is_empty(),
        "{times}"
    );
    folder.write("bot.py", script + "# better\n");
    folder.fails(&bot, 2, &["\"bot.py\" has other contents", "new name"]);
}

#[test]
fn a_leagues_report_has_the_command_that_gives_it_again() {
    let folder = Folder::new();
    let line = "arena 8x8 --agent random=random --agent flat:sims=[1,2] --games 4 --league first";
    let markdown = folder.ok(&format!("{line} --format markdown"));
    let command = markdown.lines().find_map(|line| line.strip_prefix("kings ")).unwrap();
    assert_eq!(folder.json(command), folder.json(line));
    assert!(markdown.contains("every two agents meet in turn"), "{markdown}");
    assert_fits(&folder.ok(&format!("{line} --report page.html")));
    for file in fs::read_dir(folder.path("first")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".json") {
            let line = format!("{line} --times first/{name}");
            folder.fails(&line, 2, &["would replace", "--league"]);
        }
    }
}

#[test]
fn a_lineup_is_the_arena_of_its_own_seed() {
    for (game, lineup) in
        [("8x8", "--lineup a,a,b,b"), ("empires --set width=16 --set height=12", "")]
    {
        let folder = Folder::new();
        let line = format!("arena {game} --agent a=greedy --agent b=random --games 8");
        let league = folder.json(&format!("{line} --league league"));
        let mut files = fs::read_dir(folder.path("league")).unwrap().map(|it| it.unwrap().path());
        let file = files.find(|path| path.to_string_lossy().contains("lineup-")).unwrap();
        let stored: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        let alone = folder.json(&format!("{line} {lineup} --seed {}", stored["state"]["seed"]));
        assert_eq!(league["tallies"], alone["tallies"], "{game}");
    }
}

#[test]
fn pairs_and_times_go_to_files_and_change_no_output() {
    let folder = Folder::new();
    let line = "arena 8x8 --agent random --agent greedy --games 200 --format json";
    let json = folder.ok(&format!("{line} --head-to-head pairs.csv --times times.csv"));
    assert_eq!(json, folder.ok(line));
    let lead = &serde_json::from_str::<Value>(&json).unwrap()["head_to_head"][0]["lead"];
    let [value, low, high] = ["value", "low", "high"].map(|key| lead[key].as_f64().unwrap());
    let expected = [
        "layout,order,rules,seed,agent,rival,games,lead,low,high,standing,withheld,partial,shard",
        &format!(
            "8x8,fixed,default,1,greedy,random,200,{},{},{},ahead,,false,",
            -value, -high, -low
        ),
        &format!("8x8,fixed,default,1,random,greedy,200,{value},{low},{high},behind,,false,"),
    ];
    assert_eq!(folder.read("pairs.csv").lines().collect::<Vec<_>>(), expected);

    let times = folder.read("times.csv");
    let rows: Vec<Vec<&str>> = times.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0], ["name", "spec", "seconds_per_move", "cpu_seconds_per_move"]);
    let [wall, cpu] = [2, 3].map(|column| rows[2][column].parse::<f64>().unwrap());
    assert!(rows[2][0] == "greedy" && 0.0 < cpu && cpu <= wall, "{times}");
    folder.fails(&format!("{line} --times no/times.csv"), 1, &["its folder does not exist"]);
}

#[test]
fn a_sweep_is_its_agents_in_every_command() {
    let folder = Folder::new();
    for command in [
        "arena 9x6-duel --games 2",
        "fairness 9x6-duel --games 2",
        "balance small.txt --set values=uniform --games 1000 --skilled-games 100 --confirm 8",
    ] {
        folder.write("small.txt", "1..\n..2\n");
        let listed = format!("{command} --agent f-1=flat:sims=1 --agent f-2=flat:sims=2");
        let swept = format!("{command} --agent f=flat:sims=[1,2]");
        assert_eq!(folder.json(&swept), folder.json(&listed));
    }
    let study = |agents: &str| {
        folder.write("study.toml", format!("layouts = '9x6-duel'\ngames = 2\n{agents}\n"));
        folder.ok("study study.toml --format csv")
    };
    let listed = study("agents = ['flat:sims=1', 'flat:sims=2']");
    assert_eq!(study("agents = ['flat:sims=[1,2]']"), listed);
    assert_eq!(study("agents = flat:sims=[1, 2]"), listed);
    folder.fails("think small.json --agent flat:sims=[1,2]", 2, &["only one is taken here"]);
}

#[cfg(unix)]
#[test]
fn the_program_and_every_file_in_its_command_identify_a_bot() {
    use std::os::unix::fs::PermissionsExt;
    let bot = "--agent 'm=exec:./engine w.pt --config=settings.txt'";
    let engine =
        format!("#!/bin/sh\nexec python3 {}/examples/bot.py\n", env!("CARGO_MANIFEST_DIR"));
    let files = [("engine", &*engine), ("w.pt", "1"), ("settings.txt", "2")];
    let folder = Folder::new();
    files.iter().for_each(|(name, contents)| folder.write(name, contents));
    fs::set_permissions(folder.path("engine"), fs::Permissions::from_mode(0o755)).unwrap();
    for run in [
        format!("arena small.json {bot} --agent random --games 2 --league league"),
        format!("fairness small.json {bot} --order fixed --games 2 --checkpoint run.json"),
    ] {
        folder.ok(&run);
        for (name, contents) in files {
            folder.write(name, format!("{contents}# edited\n"));
            folder.fails(&run, 2, &[&format!("{name}\" has other contents")]);
            folder.write(name, contents);
        }
        folder.ok(&run);
    }
}

#[test]
fn an_undecided_league_advises_more_games_and_its_folder_is_a_result() {
    let folder = Folder::new();
    let line = "arena 8x8 --agent a=greedy --agent b=greedy --league league --games";
    assert_says(&folder.ok(&format!("{line} 8")), &["more --games"], &["--until-decided"]);
    assert_eq!(folder.ok(&format!("{line} 16")), folder.ok("report league --format table"));
    let anchored = folder.json("report league --anchor b");
    assert!(anchored["agents"][1]["rating"] == 0.0 && anchored["agents"][1]["rating_high"] == 0.0);
    assert_eq!(anchored, folder.json(&format!("{line} 16 --anchor b")));
    assert!(folder.ok("report league").starts_with("<!"));
}

#[test]
fn every_stored_file_of_the_released_mcts_makes_a_page() {
    let samples = format!("{}/tests/data/formats/mcts-1", env!("CARGO_MANIFEST_DIR"));
    let checkpoints = ["fairness", "ring", "arena", "study", "balance"]
        .map(|kind| format!("{kind}-checkpoint.json"));
    for name in checkpoints.iter().map(String::as_str).chain(["league"]) {
        assert!(Folder::new().ok(&format!("report '{samples}/{name}'")).contains("mcts"), "{name}");
    }
}

#[test]
fn a_shorter_run_keeps_the_outputs_of_a_longer_one() {
    let folder = Folder::new();
    let line = "arena 8x8 --agent greedy --agent random --save g.jsonl --report r.html \
                --head-to-head h.csv --games";
    folder.ok(&format!("{line} 40"));
    let longer = ["g.jsonl", "r.html", "h.csv"].map(|name| folder.read(name));
    let err = folder.run(&format!("{line} 4")).err;
    let kept = ["g.1.jsonl", "r.1.html", "h.1.csv"];
    assert_eq!(kept.map(|name| folder.read(name)), longer);
    assert!(kept.iter().all(|name| err.contains(&format!("is kept as {name}"))), "{err}");
}
