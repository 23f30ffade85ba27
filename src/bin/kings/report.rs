//! `kings report`, and the `--report` of long runs.

use std::path::{Path, PathBuf};

use digit_kings::Result;
use digit_kings::experiment::Results;
use digit_kings::report::html::Page;
use digit_kings::text::{self, Outputs};

use crate::console::{Console, print};
use crate::failure::{CommandResult, bad_argument};
use crate::messages::note;
use crate::run::write_keeping;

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
    /// What `kings fairness`, `arena`, `study` or `balance` printed with --format json, the file of
    /// their --checkpoint, or the folder of a --league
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
        check("--out", self.out.as_deref(), Outputs::default().files("--pictures", pictures))?;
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

/// The flag by which a run also writes its page.
#[derive(clap::Args)]
pub struct ReportArgs {
    /// Also write a page for people, with boards and plots
    #[arg(long, value_name = "FILE.html", help_heading = "Output")]
    report: Option<PathBuf>,
}

impl ReportArgs {
    /// Checks the page and the run's other `outputs`. Call it after all input has been read, and
    /// before the long work.
    pub fn check(&self, outputs: Outputs) -> Result<()> {
        check("--report", self.report.as_deref(), outputs)
    }

    /// Whether the page goes to this file.
    pub fn goes_to(&self, file: &Path) -> bool {
        self.report.as_ref().is_some_and(|report| text::is_same_file(report, file))
    }

    /// Writes the page, if one was asked for.
    pub fn write(&self, results: &Results) -> Result<()> {
        self.report.iter().try_for_each(|to| write_keeping(to, Page::new(results)?.html()))
    }
}

fn check(flag: &'static str, page: Option<&Path>, outputs: Outputs) -> Result<()> {
    outputs.files(flag, page).check()?;
    let Some(page) = page else { return Ok(()) };
    if !is_page(page) {
        return Err(bad_argument(format_args!(
            "{flag} writes a page, whose name must end in .html"
        ))
        .in_file(page));
    }
    text::check_writable(page)
}

/// Whether a browser would open the file as a page.
pub fn is_page(file: &Path) -> bool {
    text::has_extension(file, "html") || text::has_extension(file, "htm")
}
