//! `kings completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::console::{Console, print};
use crate::failure::CommandResult;

const EXAMPLES: &str = "\
Examples:
  kings completions bash > kings.bash
  kings completions zsh > _kings
  kings completions fish > kings.fish";

/// Print a shell's script that completes commands and flags
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

impl Args {
    pub fn run(self, _: &Console) -> CommandResult {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "kings", &mut script);
        print(&String::from_utf8_lossy(&script))
    }
}
