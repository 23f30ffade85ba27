//! A run that is killed or interrupted goes on from its checkpoint, and loses nothing.

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use digit_kings::Rng;
use serde_json::Value;

use crate::support::{Folder, PATIENCE, words};

const SAVING: &str = "--checkpoint run.checkpoint --checkpoint-interval 0.001";
const FIVE: &str =
    "--agent a=greedy --agent b=random --agent c=greedy --agent d=random --agent e=flat:sims=2";

/// A process that is ended, whatever becomes of its test.
pub struct Started(Child);

impl Drop for Started {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Started {
    /// Its output goes to the files `out` and `err`.
    pub fn new(folder: &Folder, line: &str) -> Self {
        let [out, err] = ["out", "err"].map(|name| File::create(folder.path(name)).unwrap());
        Self(
            folder
                .command(&words(line))
                .stdin(Stdio::piped())
                .stdout(out)
                .stderr(err)
                .spawn()
                .unwrap(),
        )
    }

    /// Waits until something has happened, or the process has ended.
    pub fn wait_until(&mut self, has_happened: impl Fn() -> bool) {
        let start = Instant::now();
        while !has_happened() && self.0.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE);
            sleep(Duration::from_millis(1));
        }
    }

    fn wait_for_a_save(&mut self, folder: &Folder) {
        let contents = || fs::read(folder.path("run.checkpoint")).ok();
        let before = contents();
        self.wait_until(|| contents() != before);
    }

    /// Sends a signal, and gives the exit status.
    pub fn stop(mut self, signal: &str) -> Option<i32> {
        let sent =
            Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", self.0.id())).status();
        assert!(sent.unwrap().success());
        self.wait_until(|| false);
        self.0.wait().unwrap().code()
    }
}

/// Kills a run 100 times. Whenever it gets to its end, that is compared and it starts anew.
fn survives_killing(run: &str, saved: Option<&str>) {
    let (whole, broken, mut rng) = (Folder::new(), Folder::new(), Rng::new(1));
    let (expected, line) = (whole.ok(run), format!("{run} {SAVING}"));
    let compare = |output: String| {
        assert!(output == expected, "{output}");
        saved.iter().for_each(|file| assert!(broken.read(file) == whole.read(file)));
        fs::remove_file(broken.path("run.checkpoint")).unwrap();
    };
    let (mut kills, mut resumed) = (0, 0);
    while kills < 100 {
        let mut process = Started::new(&broken, &line);
        // Moments are counted from the start or from a save, so that a slow machine gets on too.
        (0..rng.below(3)).for_each(|_| process.wait_for_a_save(&broken));
        sleep(Duration::from_micros(rng.below(60_000) as u64));
        process.0.kill().unwrap();
        let status = process.0.wait().unwrap();
        resumed += usize::from(broken.read("err").contains("going on after"));
        if status.signal().is_some() {
            kills += 1;
        } else {
            assert!(status.success(), "{}", broken.read("err"));
            compare(broken.read("out"));
        }
    }
    compare(broken.ok(&line));
    assert!(resumed >= 20, "only {resumed} runs had anything to go on from");
}

#[test]
fn fairness_survives_being_killed() {
    survives_killing(
        "fairness --agent greedy 8x8 settlement --games 20k --placements 8 --threads 2 --format json",
        None,
    );
}

#[test]
fn an_arena_of_five_and_its_saved_games_survive_being_killed() {
    let run = format!("arena 8x8 {FIVE} --games 3000 --threads 2 --save games.jsonl --format json");
    survives_killing(&run, Some("games.jsonl"));
}

#[test]
fn ctrl_c_saves_and_prints_a_partial_result() {
    for run in ["fairness 8x8 --order lot", "arena 8x8 --agent greedy --agent random"] {
        let folder = Folder::new();
        let interrupted = |format: &str| {
            let mut process =
                Started::new(&folder, &format!("{run} --games 1e12 {SAVING} --format {format}"));
            (0..2).for_each(|_| process.wait_for_a_save(&folder));
            folder.fails(&format!("{run} --games 1e12 {SAVING}"), 2, &["run.checkpoint", "in use"]);
            assert_eq!(process.stop("INT"), Some(130));
            assert!(folder.read("err").contains("goes on from run.checkpoint"));
            folder.read("out")
        };
        assert!(interrupted("table").starts_with("PARTIAL RESULT"));
        let partial: Value = serde_json::from_str(&interrupted("json")).unwrap();
        assert_eq!(partial["partial"], true);

        let done = partial["games"].as_u64().or(partial["results"][0]["games"].as_u64()).unwrap();
        let longer = format!("{run} --games {}", done + 4000);
        let resumed = folder.run(&format!("{longer} {SAVING}"));
        // An arena's checkpoint also holds the games of a block that is not complete.
        let goes_on = |kept| resumed.err.contains(&format!("going on after {kept} games"));
        assert!((done..done + 4).any(goes_on), "{resumed:?}");
        assert_eq!(resumed.out, folder.ok(&longer));
    }
}

#[test]
fn ctrl_c_at_the_prompt_saves_the_game() {
    let folder = Folder::new();
    let mut process = Started::new(&folder, "play 8x8 --human 2");
    process.wait_until(|| folder.read("out").ends_with("seat 2> "));
    assert_eq!(process.stop("INT"), Some(130));
    assert_eq!(folder.json("replay kings-game-1.json")["to_move"], 2);
}

#[test]
fn more_games_extend_a_run_and_other_settings_are_refused() {
    let folder = Folder::new();
    folder.ok("fairness --agent greedy 8x8 --games 500 --checkpoint run.checkpoint");
    let extended = folder.ok("fairness --agent greedy 8x8 --games 900 --checkpoint run.checkpoint");
    assert_eq!(extended, folder.ok("fairness --agent greedy 8x8 --games 900"));
    let before = folder.read("run.checkpoint");
    folder.fails(
        "fairness --agent greedy 8x8 --games 900 --seed 2 --checkpoint run.checkpoint",
        2,
        &["run.checkpoint", "seed"],
    );
    assert_eq!(folder.read("run.checkpoint"), before);
}
