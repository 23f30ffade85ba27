//! `kings merge`.

use std::path::PathBuf;

use digit_kings::experiment::Results;
use digit_kings::report::study_files;
use digit_kings::text::Outputs;

use crate::console::Console;
use crate::failure::{CommandResult, bad_argument};

const EXAMPLES: &str = "\
Examples:
  kings fairness 8x8 --shard 1/2 --format json > part-1.json
  kings fairness 8x8 --shard 2/2 --format json > part-2.json
  kings merge part-1.json part-2.json
  kings merge part-1.json part-2.json --format json > whole.json";

/// Join the shards of a run into the bytes of the whole run
///
/// Parts that are missing, doubled, unfinished or from another run are refused.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The JSON of each shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// For a study: write its CSV, JSON, page and pictures to this folder
    #[arg(long, short, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let whole = Results::merge_files(&self.files)?;
        if let Some(folder) = &self.out {
            let Results::Study(study) = &whole else {
                let cause = "--out is for a study; save this result with --format json > FILE";
                return Err(bad_argument(cause).into());
            };
            let files = study_files(folder, study.grids.iter().map(|grid| &*grid.name), None);
            // One whole result may be saved over itself, to make the rest of its folder again.
            let is_whole = matches!(&self.files[..], [file] if file.ends_with("study.json"));
            Outputs::default()
                .updating("--out", files, is_whole.then(|| &*self.files[0]))
                .check()?;
            crate::study::save(study, folder)?;
        }
        console.show(&whole)
    }
}
