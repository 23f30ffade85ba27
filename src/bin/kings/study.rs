//! `kings study`.

use std::fs::remove_dir;
use std::path::{Path, PathBuf};

use digit_kings::experiment::StudyResult;
use digit_kings::report::study_files;
use digit_kings::text::{self, Outputs};
use digit_kings::{Result, Study};

use crate::args::{BotArgs, count};
use crate::console::Console;
use crate::failure::CommandResult;
use crate::messages::note;
use crate::run::{RunArgs, ShardArgs};

const EXAMPLES: &str = "\
Examples:
  kings study article-quick --only symmetric --max-games 1000
  kings study article-quick --only pairs --shard 1/2 --out parts
  kings study article-quick --only pairs --shard 2/2 --out parts
  kings merge parts/shard-1-of-2.json parts/shard-2-of-2.json --out whole

A study file:
  [[grid]]
  layouts = [\"9x6\", \"8x8\"]
  agents = [\"random\", \"greedy\"]
  conquest = [\"whole\", \"border\"]
  games = \"50k\"

A grid's measure is fairness (the default), arena, course, causes or character. Its default agent
is expert.";

/// Run grids of layouts, settings, agents and orders from a file
///
/// It writes tidy CSV, JSON, a page and its pictures to a folder. Earlier results there are kept,
/// unless this run has all their games.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A TOML file, or a study of the article: article-quick (a minute), article or skilled
    #[arg(value_name = "FILE|NAME")]
    study: PathBuf,

    /// The folder for the results [default: NAME-results]
    #[arg(long, short, value_name = "FOLDER")]
    out: Option<PathBuf>,

    /// Run only this grid; repeatable
    #[arg(long, value_name = "GRID")]
    only: Vec<String>,

    /// Give each row at most N games, and at most N placements, to try a file out
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    max_games: Option<u64>,

    /// The seed that all chance comes from [default: the file's, or 1]
    #[arg(long, value_name = "S", value_parser = count::<u64>)]
    seed: Option<u64>,

    /// Let the file's exec: agents run their commands
    #[arg(long)]
    allow_bots: bool,

    #[command(flatten)]
    bots: BotArgs,

    #[command(flatten)]
    running: RunArgs,

    #[command(flatten)]
    sharding: ShardArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let mut study = Study::load(&self.study)?;
        let folder = self.folder(&study)?;
        study = self.only.iter().fold(study, Study::only);
        study = self.max_games.into_iter().fold(study, Study::max_games);
        study = self.seed.into_iter().fold(study, Study::seed);
        study = study.allow_bots(self.allow_bots).move_timeout(self.bots.move_timeout);
        study = study.start_timeout(self.bots.start_timeout);
        let result = self.running.run(self.sharding.shard, |runner| study.runner(runner).run());
        // A run that fails leaves no empty folder behind.
        let result = result.inspect_err(|_| drop(remove_dir(&folder)))?;
        for grid in &result.grids {
            grid.notes.iter().for_each(|text| note(format_args!("grid {}: {text}", grid.name)));
        }
        // If the folder has become unwritable, the result is still printed.
        let saved = save(&result, &folder);
        let finished = self.running.finish(console, result.partial, result.into());
        saved?;
        finished
    }

    /// Makes the folder, and checks before the long work that the results can go there.
    fn folder(&self, study: &Study) -> Result<PathBuf> {
        let mut own = Path::new(study.name()).file_stem().unwrap_or_default().to_owned();
        own.push("-results");
        let folder = self.out.clone().unwrap_or(own.into());
        let mut files = study_files(&folder, study.grids(), self.sharding.shard);
        // `--report` may name the folder's own page, since both are the same.
        let is_report =
            |file: &Path| self.running.report.iter().any(|it| text::is_same_file(it, file));
        files.retain(|file| !(file.ends_with("report.html") && is_report(file)));
        let (outputs, is_new) = (Outputs::default().files("--out", files), !folder.exists());
        text::make_folder(&folder)?;
        self.running.check(outputs).inspect_err(|_| drop(is_new.then(|| remove_dir(&folder))))?;
        for name in ["study.json", "study.csv", "report.html"] {
            text::check_writable(folder.join(name))?;
        }
        Ok(folder)
    }
}

/// Writes a study's folder, and says what to open.
pub fn save(result: &StudyResult, folder: &Path) -> Result<()> {
    let (json, earlier) = result.save(folder)?;
    if let Some(earlier) = earlier {
        note(format_args!("moved the earlier results to {}", earlier.display()));
    } else if json.parent() != Some(folder) {
        note(format_args!("this is a trial: the fuller results in {} stay", folder.display()));
    }
    let page = json.with_file_name("report.html");
    match result.partial || result.shard.is_some() {
        true => note(format_args!("wrote {}", json.display())),
        false => note(format_args!("wrote CSV, JSON and {}", page.display())),
    }
    Ok(())
}
