//! `kings bench`.

use digit_kings::cpu::InstructionSet;
use digit_kings::report;

use crate::console::{Console, print};
use crate::failure::CommandResult;
use crate::messages::say;

const EXAMPLES: &str = "\
Examples:
  kings bench
  kings bench --cpu portable";

/// Time a fixed workload, and print its signature
///
/// The signature is the same on every machine, and changes only when a deal or a move does. The
/// rates, of one thread, go to standard error.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let (signatures, rates) = report::bench(console.format())?;
        say(format_args!("instructions: {}", InstructionSet::in_use()));
        rates.lines().chain([""]).for_each(say);
        print(&signatures)
    }
}
