//! `kings merge`.

use std::path::PathBuf;

use digit_kings::experiment::Results;

use crate::console::Console;
use crate::failure::Outcome;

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
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        console.show(&Results::merge_files(&self.files)?)
    }
}
