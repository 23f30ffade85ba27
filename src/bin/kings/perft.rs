//! `kings perft`.

use std::path::PathBuf;

use digit_kings::report;

use crate::args::{RECORD, RuleArgs, count};
use crate::console::{Console, print};
use crate::failure::CommandResult;

const EXAMPLES: &str = "\
Examples:
  kings deal 8x8 > game.json
  kings perft game.json --depth 8
  kings perft game.json --depth 8 --set pass=free --format json";

/// Count the move sequences from a record's end
///
/// The count is divided by first move, and the last line is the total. A game that ends sooner
/// counts 0. Use it to check another program's rules against these.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = RECORD)]
    record: PathBuf,

    /// The exact number of moves in a sequence. The time grows several times with each
    #[arg(long, value_name = "D", value_parser = count::<u32>)]
    depth: u32,

    #[command(flatten)]
    settings: RuleArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let record = self.settings.record(&self.record)?;
        print(&report::perft(record.position(), self.depth, console.format()))
    }
}
