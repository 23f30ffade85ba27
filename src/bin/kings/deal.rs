//! `kings deal`.

use digit_kings::report::{self, Format};
use digit_kings::{Layout, Record};

use crate::args::{DealArgs, RuleArgs};
use crate::console::{Console, print};
use crate::failure::CommandResult;

const EXAMPLES: &str = "\
Examples:
  kings deal 8x8 --seed 7 > game.json
  kings deal settlement --format table
  kings deal empires --set players=12 --format csv";

/// Print a record with no moves
///
/// The record is JSON, which every command takes in place of a layout. The table draws the deal
/// with all cards face up, and CSV has a row for each cell.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    dealing: DealArgs,

    #[command(flatten)]
    settings: RuleArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let mut game = self.dealing.game(&Layout::load(&self.dealing.layout)?, &self.settings)?;
        let mut record = Record::new(game.deal().clone());
        record.notes_mut().clone_from(game.notes_mut());
        print(&report::deal(&record, console.format.unwrap_or(Format::Json), console.screen))
    }
}
