//! Standard output and standard error, when they are not what the program hopes for.

use std::process::Stdio;

use crate::support::{Folder, words};

const LINES: [&str; 6] = [
    "fairness --agent greedy 8x8 --games 10",
    "play 8x8",
    "play 8x8 --human 1",
    "deal 8x8",
    "--help",
    "completions bash",
];

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = Folder::new();
    for line in LINES {
        let output = folder.command(&words(line)).stdout(closed_pipe()).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_an_error() {
    let folder = Folder::new();
    for line in LINES {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = folder.command(&words(line)).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("standard output"), "{line}");
    }
}

#[test]
fn a_closed_standard_error_changes_neither_result_nor_status() {
    let folder = Folder::new();
    let run = |line| folder.command(&words(line)).stderr(closed_pipe()).output().unwrap();
    let arena = "arena 8x8 --agent greedy --agent random --games 5";
    assert_eq!(run(arena).stdout, folder.ok(arena).as_bytes());
    assert_eq!(run("deal 8x9").status.code(), Some(2));
}

#[test]
fn times_and_notes_go_to_standard_error_and_no_bar_goes_to_a_file() {
    let folder = Folder::new();
    assert_eq!(folder.run("fairness --agent greedy 8x8 --games 50k").err, "");
    let run = folder.run("arena 8x8 --agent greedy --agent random --games 5");
    assert!(
        run.err.contains("rounded up from 5 to 8") && run.err.contains("time per move: random")
    );
    assert!(!run.out.contains("time per move"));
}
