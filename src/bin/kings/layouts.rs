//! `kings layouts`.

use std::path::PathBuf;

use digit_kings::{Layout, Result, report};

use crate::args::RuleArgs;
use crate::console::{Console, print};
use crate::failure::CommandResult;

const EXAMPLES: &str = "\
Examples:
  kings layouts
  kings layouts 8x8 9x9-shifted --rules pairs
  kings layouts --format csv";

/// Draw layouts with their number of cells and their symmetries
///
/// A layout file is a grid of `.` for a cell, `#` for a hole and `1` to `9` for the seats. The
/// article gives the sizes of the built-in layouts; their holes and exact seats are assumed.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Built-in names, or files with a layout, a map or a record [default: all built-ins]
    #[arg(value_name = "LAYOUT")]
    layouts: Vec<PathBuf>,

    #[command(flatten)]
    settings: RuleArgs,
}

impl Args {
    pub fn run(mut self, console: &Console) -> CommandResult {
        if self.layouts.is_empty() {
            self.layouts.extend(Layout::builtin_names().map(PathBuf::from));
        }
        let load = |name| {
            let layout = Layout::load(name)?;
            self.settings.for_layout(&layout).map(|rules| (layout, rules))
        };
        let layouts: Vec<_> = self.layouts.iter().map(load).collect::<Result<_>>()?;
        print(&report::layouts(&layouts, console.format(), console.screen))
    }
}
