//! The files that a run will write, checked against its inputs and each other before it starts.

use std::path::{Path, PathBuf};

use super::inputs::inputs_so_far;
use super::paths::{is_same_file, is_stream};
use crate::error::{Result, error};

/// The files that a run will write or delete, each with the option that names it.
#[derive(Debug, Default)]
#[must_use]
pub struct Outputs {
    files: Vec<Output>,
}

#[derive(Debug)]
struct Output {
    option: &'static str,
    path: PathBuf,
    /// The input that this output is meant to bring up to date.
    updates: Option<PathBuf>,
}

impl Outputs {
    /// Adds the files of an option. An `Option` will do for `paths`.
    pub fn files(self, option: &'static str, paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        self.updating(option, paths, None)
    }

    /// As [`Self::files`], but they may replace `input`, as a game is saved over its own record.
    pub fn updating(
        mut self,
        option: &'static str,
        paths: impl IntoIterator<Item: AsRef<Path>>,
        input: Option<&Path>,
    ) -> Self {
        for path in paths {
            let (path, updates) = (path.as_ref().to_owned(), input.map(Path::to_owned));
            self.files.push(Output { option, path, updates });
        }
        self
    }

    /// Checks the outputs against the inputs that were [noted](super::note_input) so far, and
    /// against each other. Links are seen through. Call it once all input has been read.
    ///
    /// # Errors
    /// `Setting` if an output would replace an input or the output of another option.
    pub fn check(&self) -> Result<()> {
        let inputs = inputs_so_far();
        for (index, Output { option, path, updates }) in self.files.iter().enumerate() {
            let refusal = |what: &str, other: &Path| {
                let alias =
                    if other == path { String::new() } else { format!(" {}", other.display()) };
                Err(error!(Setting, "{option} would replace {what}{alias}; choose another name")
                    .in_file(path))
            };
            for (what, input) in inputs.iter().filter(|(_, input)| Some(input) != updates.as_ref())
            {
                if is_same_file(path, input) {
                    return refusal(what, input);
                }
            }
            for other in self.files[..index].iter().filter(|other| other.option != *option) {
                // Streams are appended to, so outputs can share one.
                if is_same_file(path, &other.path) && !(is_stream(path) && is_stream(&other.path)) {
                    return refusal(&format!("the file of {}", other.option), &other.path);
                }
            }
        }
        Ok(())
    }
}
