//! `kings replay`.

use std::path::PathBuf;

use digit_kings::report::{Position, Transcript};

use crate::args::{RECORD, RuleArgs};
use crate::console::Console;
use crate::failure::CommandResult;

const EXAMPLES: &str = "\
Examples:
  kings play 8x8 --save game.json
  kings replay game.json
  kings replay game.json --format json
  kings replay game.json --moves --format csv";

/// Check a record and show its last position
///
/// An illegal move is an error that gives its number and the reason.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = RECORD)]
    record: PathBuf,

    /// Show the game move by move, as `kings play` does
    #[arg(long)]
    moves: bool,

    /// Draw face-down cards face up
    #[arg(long, conflicts_with = "moves")]
    reveal: bool,

    #[command(flatten)]
    settings: RuleArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let record = self.settings.record(&self.record)?;
        match self.moves {
            true => console.show(&Transcript::new(&record)),
            false => console.show(&Position::new(&record).reveal(self.reveal)),
        }
    }
}
