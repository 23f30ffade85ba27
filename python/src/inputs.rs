//! The files that a `Layout` or a `Rules` was read from, so that a later run does not replace one.

use digit_kings::text::{Input, note_input, track_inputs};

use crate::errors::Outcome;

/// They are no part of the object's value, so all compare equal.
#[derive(Clone, Default)]
pub struct SourceFiles(Vec<Input>);

impl SourceFiles {
    /// Calls `load`, and keeps the files that it read by their absolute paths.
    pub fn of<T>(load: impl FnOnce() -> Outcome<T>) -> Outcome<(T, Self)> {
        let (loaded, inputs) = track_inputs(load);
        let absolute = |(what, path): Input| (what, std::path::absolute(&path).unwrap_or(path));
        Ok((loaded?, Self(inputs.into_iter().map(absolute).collect())))
    }

    /// Counts them among the inputs of whatever is being loaded now.
    pub fn note(&self) {
        self.0.iter().for_each(|(what, path)| note_input(what, path));
    }
}

impl PartialEq for SourceFiles {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
