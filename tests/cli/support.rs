//! Running the program in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// Far longer than any command of the tests takes, so that only a hang reaches it.
pub const PATIENCE: Duration = Duration::from_secs(600);

/// A record with two moves made, small enough to read in a snapshot.
pub const SMALL: &str =
    r#"{"grid": ["KS@1 4H 9C", "7D RJ 10S", "8H AC KH@2"], "moves": ["annex b1", "annex b3"]}"#;

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// The words of a command line, as a shell splits them.
pub fn words(line: &str) -> Vec<String> {
    shlex::split(line).unwrap_or_else(|| panic!("a quote is left open in: {line}"))
}

impl Folder {
    /// It holds [`SMALL`] as `small.json`.
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("small.json", SMALL);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn command(&self, words: &[String]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kings"));
        command.args(words).current_dir(self.0.path());
        for name in ["KINGS_CPU", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.typing(line, "")
    }

    /// Runs a command with `input` on standard input.
    pub fn typing(&self, line: &str, input: &str) -> Run {
        Run::of(self.command(&words(line)), input)
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, Some(0), "kings {line}\n{}", run.err);
        run.out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --format json"))).unwrap()
    }

    /// Checks that a command prints no result, and fails with this status and these words.
    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, expected: &[&str]) {
        let Run { status: found, out, err } = self.run(line);
        assert_eq!((found, out.as_str()), (Some(status), ""), "kings {line}\n{err}");
        for words in expected {
            assert!(err.contains(words), "kings {line}\nno {words:?} in: {err}");
        }
    }
}

impl Run {
    pub fn of(command: Command, input: &str) -> Self {
        let mut command = assert_cmd::Command::from_std(command);
        let output = command.write_stdin(input).timeout(PATIENCE).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

/// Wrapped text on one line, to look for a sentence in it.
pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_fits(text: &str) {
    let wide = text.lines().find(|line| line.chars().count() > 100);
    assert_eq!(wide, None, "a line is wider than 100 columns");
}

/// Checks which phrases a text has and lacks, wherever its lines are broken.
#[track_caller]
pub fn assert_says(page: &str, said: &[&str], unsaid: &[&str]) {
    let text = unwrapped(page);
    said.iter().for_each(|words| assert!(text.contains(words), "no {words:?} in:\n{page}"));
    unsaid.iter().for_each(|words| assert!(!text.contains(words), "{words:?} in:\n{page}"));
}
