//! Ctrl-C, SIGTERM and SIGHUP stop work that would otherwise never end, and leave no bot behind.

use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::resume::Started;
use crate::support::Folder;

/// A bot that notes its process id when it is asked for a move, and then does nothing more.
const BUSY: &str = "read request; echo $$ >> ids; exec sleep 6000";
const BUSY_FLAGS: &str = "--agent 'exec:sh busy.sh' --move-timeout 6000";

fn is_alive(id: &str) -> bool {
    Command::new("sh").arg("-c").arg(format!("kill -0 {id}")).output().unwrap().status.success()
}

#[test]
fn a_run_stops_inside_a_search_or_a_game_and_counts_neither() {
    let endless = "--set conquest=border --set round_limit=4294967295";
    let runs = [
        "fairness 8x8 --agent mcts:sims=1e9".to_owned(),
        "fairness 8x8 --agent uct:ms=6000000,memory=8".to_owned(),
        "arena 8x8 --agent solver:nodes=1e9,sims=1 --agent random".to_owned(),
        format!("fairness --agent greedy 8x8 --order fixed {endless}"),
        format!("fairness 8x8 --agent flat:sims=100 {endless}"),
        format!("fairness 8x8 --agent mcts:playout=greedy,horizon=1e6 {endless}"),
    ];
    for (run, signal) in runs.iter().zip(["INT", "TERM", "HUP"].into_iter().cycle()) {
        let folder = Folder::new();
        let line = format!("{run} --threads 1 --checkpoint run.json --format json");
        let mut process = Started::new(&folder, &line);
        process.wait_until(|| folder.path("run.json").exists());
        sleep(Duration::from_millis(200));
        assert_eq!(process.stop(signal), Some(130), "{run}: {}", folder.read("err"));
        let result: Value = serde_json::from_str(&folder.read("out")).unwrap();
        let games = result.get("games").unwrap_or(&result["results"][0]["games"]);
        assert_eq!((&result["partial"], games), (&true.into(), &0.into()), "{run}");
    }
}

#[test]
fn every_command_stops_while_a_bot_thinks_and_ends_the_bot() {
    for (command, signal) in [
        ("arena 8x8 --agent greedy --threads 2 --format json", "TERM"),
        ("fairness --agent greedy 8x8 --threads 1 --format json", "HUP"),
        ("balance 8x8 --threads 1", "INT"),
        ("play 8x8 --save game.json", "TERM"),
        ("think small.json", "HUP"),
    ] {
        let folder = Folder::new();
        folder.write("busy.sh", BUSY);
        folder.write("ids", "");
        let mut process = Started::new(&folder, &format!("{command} {BUSY_FLAGS}"));
        process.wait_until(|| folder.read("ids").ends_with('\n'));
        assert_eq!(process.stop(signal), Some(130), "{command}: {}", folder.read("err"));
        assert!(!folder.read("ids").lines().any(is_alive), "{command}");
        assert!(!folder.read("err").contains("forfeit"), "{command}");
        if command.starts_with("play") {
            assert_eq!(folder.json("replay game.json")["ending"]["reason"], "unfinished");
        }
    }
}

#[test]
fn nohup_still_ignores_a_hangup() {
    let folder = Folder::new();
    // The bot hangs up on the program, and gives it time to react before it answers.
    folder.write(
        "bot.sh",
        r#"read request; kill -HUP $PPID; sleep 0.3; echo '{"move": "annex c1"}'"#,
    );
    let mut command = Command::new("nohup");
    command.args([env!("CARGO_BIN_EXE_kings"), "think", "small.json", "--agent", "exec:sh bot.sh"]);
    assert!(command.current_dir(folder.path("")).output().unwrap().status.success());
}

#[test]
fn a_pause_is_not_the_bots_time() {
    let folder = Folder::new();
    // The bot suspends the program for longer than its whole deadline, and answers soon after.
    let script = r#"read request; kill -STOP $PPID; sleep 3; kill -CONT $PPID; sleep 0.1
echo '{"move": "annex c1"}'"#;
    folder.write("bot.sh", script);
    let line = "think small.json --agent 'exec:sh bot.sh' --move-timeout 1 --start-timeout 1.5";
    assert_eq!(folder.json(line)["move"], "annex c1");
}

#[test]
fn the_slurm_script_of_the_manual_saves_and_requeues_at_the_time_limit() {
    let page = include_str!("../../docs/runs.md");
    let script = page.split("```").find(|block| block.contains("#SBATCH")).unwrap();
    let stand_ins = r#"scontrol() { echo "$@" > requeued; }
        (until [ -e checkpoint-7.json ]; do sleep 0.1; done; kill -USR1 $$) &"#;
    let (folder, program) = (Folder::new(), std::path::Path::new(env!("CARGO_BIN_EXE_kings")));
    let path =
        format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut bash = Command::new("bash");
    bash.arg("-c").arg(format!("{stand_ins}{}", script.trim_start_matches("bash")));
    bash.envs([("SLURM_ARRAY_JOB_ID", "42"), ("SLURM_ARRAY_TASK_ID", "7"), ("PATH", &path)]);
    bash.env("SLURM_CPUS_PER_TASK", "1").current_dir(folder.path("")).output().unwrap();
    assert_eq!(folder.read("requeued"), "requeue 42_7\n");
    assert_eq!(
        serde_json::from_str::<Value>(&folder.read("part-7.json")).unwrap()["partial"],
        true
    );
}
