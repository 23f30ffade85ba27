//! How the program's time and peak memory grow with games, map area and search budget.

use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::race::header;

const KINGS: &str = env!("CARGO_BIN_EXE_kings");

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let deal = Command::new(KINGS).args(["deal", "8x8"]).output().unwrap();
    std::fs::write(folder.path().join("deal.json"), deal.stdout).unwrap();

    let games =
        ["10k", "1M", "10M"].map(|games| format!("fairness 8x8 --agent greedy --games {games}"));
    let maps = [(55, 35), (174, 111), (256, 256)].map(|(width, height)| {
        format!(
            "fairness empires --agent greedy --placements 1 --games 20 \
             --set width={width} --set height={height}"
        )
    });
    let budgets = ["10k", "100k", "1M"].map(|n| format!("think deal.json --agent mcts:sims={n}"));

    header(&["`kings ...`", "seconds", "peak MB"]);
    for words in [&["fairness --agent greedy".to_owned()][..], &games, &maps, &budgets].concat() {
        let mut command = Command::new(KINGS);
        command.args(words.split(' ')).current_dir(&folder);
        let start = Instant::now();
        let used = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap().wait4();
        let (used, seconds) = (used.unwrap(), start.elapsed().as_secs_f64());
        assert!(used.status.success(), "kings {words} failed");
        println!("| `{words}` | {seconds:.2} | {:.1} |", used.rusage.maxrss as f64 / 1e6);
    }
}
