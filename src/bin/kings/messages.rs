//! Notes, warnings and errors, which go to standard error.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;

use digit_kings::report::printable;

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

pub fn warn(warning: impl Display) {
    say_once("warning", warning.to_string());
}

pub fn note(note: impl Display) {
    say_once("note", note.to_string());
}

/// Skips duplicates: a result repeats, for each order, the warnings shown before its run.
fn say_once(kind: &str, text: String) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID.lock().is_ok_and(|mut said| said.insert(text.clone())) {
        say(format_args!("{kind}: {text}"));
    }
}
