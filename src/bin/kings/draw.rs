//! `kings draw`.

use std::path::PathBuf;

use digit_kings::report::{html, svg};
use digit_kings::text::{self, Outputs};
use digit_kings::{Layout, Record, Result};

use crate::args::{RuleArgs, count};
use crate::console::{Console, print};
use crate::failure::{CommandResult, bad_argument};
use crate::files::is_page;
use crate::messages::note;

const EXAMPLES: &str = "\
Examples:
  kings play 8x8 --save game.json
  kings draw game.json --out end.svg
  kings draw game.json --round 3 --out round-3.svg
  kings draw game.json --out replay.html
  kings draw 9x9-shifted --out layout.svg";

/// Draw a position as SVG, or a whole game as a page that replays it
///
/// Cards that lie face down stay face down. The page is one file, and works offline.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file from `kings deal` or `kings play --save`, or a layout
    record: PathBuf,

    /// FILE.svg for a picture, FILE.html for a replay [default: the picture, on standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Stop after this many rounds; 0 is the start [default: the record's end]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    round: Option<u64>,

    #[command(flatten)]
    settings: RuleArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        if console.format.is_some() {
            return Err(bad_argument("draw takes no --format; see --out").into());
        }
        let Some(out) = &self.out else { return print(&self.drawing(false)?) };
        if !is_page(out) && !text::has_extension(out, "svg") {
            let cause = "--out must end in .svg for a picture, or in .html for a replay";
            return Err(bad_argument(cause).in_file(out).into());
        }
        let drawing = self.drawing(is_page(out))?;
        Outputs::default().files("--out", [out]).check()?;
        Ok(text::write(out, drawing)?)
    }

    fn drawing(&self, as_page: bool) -> Result<String> {
        if !as_page && self.round.is_none() {
            let layout = Layout::load(&self.record)?;
            if !layout.is_record() {
                return svg::layout(&layout, &self.settings.for_layout(&layout)?);
            }
        }
        let record = self.record()?;
        if as_page { html::replay(&record) } else { Ok(svg::position(&record)) }
    }

    fn record(&self) -> Result<Record> {
        let mut record = self.settings.record(&self.record)?;
        if let Some(round) = self.round {
            let game = record.after_rounds(round);
            if game.round() < round {
                note(format_args!("the record ends before round {round} does, so this is its end"));
            }
            record.truncate(usize::try_from(game.moves_played()).unwrap_or(usize::MAX));
        }
        Ok(record)
    }
}
