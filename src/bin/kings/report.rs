//! `kings report`.

use std::path::PathBuf;

use digit_kings::experiment::Results;
use digit_kings::report::html::Page;
use digit_kings::text::{self, Outputs};

use crate::console::{Console, print};
use crate::failure::{CommandResult, bad_argument};
use crate::files::check_page;
use crate::messages::note;

const EXAMPLES: &str = "\
Examples:
  kings fairness 8x8 --format json > result.json
  kings report result.json --out report.html
  kings report result.json --pictures plots
  kings fairness 8x8 --agent greedy --checkpoint run.checkpoint
  kings report run.checkpoint --format table";

/// Show a result, a checkpoint or a league as a page, as pictures or in a --format
///
/// The page is one file that works offline: the verdict, boards and plots, and the command that
/// gives the result again. No games are played.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What a run printed with --format json, the file of its --checkpoint, or a --league's folder
    result: PathBuf,

    /// Write the page here [default: standard output, unless --pictures or --format is given]
    #[arg(long, short, value_name = "FILE.html")]
    out: Option<PathBuf>,

    /// Write each of the page's plots and boards into this folder, as SVG
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,

    /// For an arena or a league: fix this agent's rating at 0
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let results = match (Results::load(&self.result)?, &self.anchor) {
            (results, None) => results,
            (Results::Arena(arena), Some(name)) => arena.anchored(name)?.into(),
            _ => return Err(bad_argument("--anchor is for an arena or a league").into()),
        };
        if self.out.is_some() || self.pictures.is_some() || console.format.is_none() {
            self.write_page(&results)?;
        }
        console.format.map_or(Ok(()), |_| console.show(&results))
    }

    fn write_page(&self, results: &Results) -> CommandResult {
        let page = Page::new(results).map_err(|error| error.in_file(&self.result))?;
        let pictures = self.pictures.iter().flat_map(|folder| {
            page.pictures().map(move |(name, _)| folder.join(format!("{name}.svg")))
        });
        check_page("--out", self.out.as_deref(), Outputs::default().files("--pictures", pictures))?;
        if let Some(out) = &self.out {
            text::write(out, page.html())?;
        }
        match &self.pictures {
            Some(folder) => {
                let files = page.save_pictures(folder)?;
                note(format_args!("pictures written to {}: {}", folder.display(), files.len()));
            }
            None if self.out.is_none() => print(page.html())?,
            None => {}
        }
        Ok(())
    }
}
