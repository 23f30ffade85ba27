//! `kings report`, and the `--report` of long runs.

use std::path::{Path, PathBuf};

use digit_kings::Result;
use digit_kings::experiment::Results;
use digit_kings::internal::text;
use digit_kings::report::html::Page;

use crate::args::check_apart;
use crate::console::{Console, print};
use crate::failure::{CommandResult, bad_argument};
use crate::messages::note;

const EXAMPLES: &str = "\
Examples:
  kings fairness 8x8 --format json > result.json
  kings report result.json --out report.html
  kings report result.json --pictures plots";

/// Turn a result's JSON into a page for people, or into pictures
///
/// The page is one file that works offline: the verdict, boards and plots, and the command that
/// gives the result again.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What `kings fairness`, `arena`, `study` or `balance` printed with --format json
    result: PathBuf,

    /// Write the page here [default: standard output, unless --pictures is given]
    #[arg(long, short, value_name = "FILE.html")]
    out: Option<PathBuf>,

    /// Write each of the page's plots and boards into this folder, as SVG
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        console.refuse_format("report")?;
        self.out.iter().try_for_each(|out| check("--out", out, [(&*self.result, "the result")]))?;
        let page = Page::new(&Results::load(&self.result)?).map_err(|e| e.in_file(&self.result))?;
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
    /// Checks, before the long work, that the page can be written and is none of the run's `files`.
    pub fn check<'a>(&self, files: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        let files = files.into_iter().map(|file| (file.as_path(), "another file of this run"));
        self.report.as_ref().map_or(Ok(()), |report| check("--report", report, files))
    }

    /// Writes the page, if one was asked for.
    pub fn write(&self, results: &Results) -> Result<()> {
        self.report.iter().try_for_each(|report| text::write(report, Page::new(results)?.html()))
    }
}

fn check<'a>(
    flag: &str,
    page: &Path,
    others: impl IntoIterator<Item = (&'a Path, &'a str)>,
) -> Result<()> {
    others.into_iter().try_for_each(|(other, what)| check_apart(flag, page, other, what))?;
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
    file.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"))
}
