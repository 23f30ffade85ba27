//! `kings strength`.

use std::ops::RangeInclusive;

use digit_kings::{Result, Rules, report, text};

use crate::args::RuleArgs;
use crate::console::{Console, print};
use crate::failure::{CommandResult, bad_argument};

const MOST: usize = 100_000;

const EXAMPLES: &str = "\
Examples:
  kings strength 19 20 99 100
  kings strength 0..30 --set strength=leading --format csv";

/// Print how full the digits of each number are
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A total of points, or a range such as 10..20 that includes both ends
    #[arg(value_name = "N", required = true, value_parser = range)]
    points: Vec<RangeInclusive<u64>>,

    #[command(flatten)]
    settings: RuleArgs,
}

fn range(text: &str) -> Result<RangeInclusive<u64>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = text::count(first)?..=text::count(last)?;
    if range.is_empty() { Err(bad_argument("a range goes upwards")) } else { Ok(range) }
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let points: Vec<u64> = self.points.into_iter().flatten().take(MOST + 1).collect();
        if points.len() > MOST {
            let cause = format!("at most {MOST} numbers are shown at once");
            return Err(bad_argument(cause).into());
        }
        let rules = self.settings.apply_to(Rules::default())?;
        print(&report::strengths(&rules, &points, console.format())?)
    }
}
