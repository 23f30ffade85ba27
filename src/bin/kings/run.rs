//! What long runs share: threads, progress, checkpoints, shards and stopping.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use digit_kings::Result;
use digit_kings::experiment::{Runner, Shard};
use digit_kings::report::{Format, Report};
use digit_kings::text::{self, Outputs};

use crate::args::{count, seconds, warn_if_named_csv};
use crate::console::Console;
use crate::failure::CommandResult;
use crate::interrupt;
use crate::messages::{note, warn};
use crate::progress::Bar;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Long runs")]
pub struct RunArgs {
    /// The threads that play; the result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = count::<usize>)]
    threads: Option<usize>,

    /// Save progress here every few seconds; the same command again goes on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// The time between checkpoints, which tests shorten
    #[arg(long, hide = true, value_name = "SECONDS", value_parser = seconds)]
    checkpoint_interval: Option<Duration>,

    /// Play only part K, from 1, of N; `kings merge` joins the parts' JSON
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,

    /// The folder that keeps the progress in place of a checkpoint.
    #[arg(skip)]
    pub league: Option<PathBuf>,
}

impl RunArgs {
    /// For work that has no shards.
    pub fn on(threads: Option<usize>, checkpoint: Option<PathBuf>) -> Self {
        Self { threads, checkpoint, ..Self::default() }
    }

    /// The checkpoint, as the first of the run's outputs.
    pub fn outputs(&self) -> Outputs {
        self.checkpoint.iter().for_each(|path| warn_if_named_csv("--checkpoint", path));
        Outputs::default().files("--checkpoint", &self.checkpoint)
    }

    /// Does the work with a runner that shows its progress and stops on Ctrl-C.
    pub fn run<T>(&self, console: &Console, work: impl FnOnce(Runner) -> Result<T>) -> Result<T> {
        if self.shard.is_some() && console.format != Some(Format::Json) {
            note("`kings merge` reads only shards that were printed with --format json");
        }
        self.run_with_progress(work)
    }

    /// As [`Self::run`], for work that saves its own JSON.
    pub fn run_with_progress<T>(&self, work: impl FnOnce(Runner) -> Result<T>) -> Result<T> {
        let bar = Arc::new(Bar::new("games"));
        let (shown, paused) = (bar.clone(), bar.clone());
        let mut runner = Runner::new()
            .stop_on(interrupt::STOP.clone())
            .on_progress(move |at| shown.show_run(&at))
            .on_forfeit(move |error| paused.suspend(|| warn(error)));
        runner = self.threads.into_iter().fold(runner, Runner::threads);
        runner = self.checkpoint.iter().fold(runner, Runner::checkpoint);
        runner = self.checkpoint_interval.into_iter().fold(runner, Runner::checkpoint_interval);
        runner = self.shard.into_iter().fold(runner, Runner::shard);
        let result = work(runner);
        bar.clear();
        result
    }

    /// Prints the result, and if it is partial says how to resume.
    pub fn finish(
        &self,
        console: &Console,
        result: &impl Report,
        is_partial: bool,
    ) -> CommandResult {
        let printed = console.show(result);
        if is_partial {
            note_stopped(self.league.as_deref().or(self.checkpoint.as_deref()));
        }
        interrupt::outcome(is_partial, printed)
    }
}

/// Says how a run that was stopped can go on.
pub fn note_stopped(checkpoint: Option<&Path>) {
    match checkpoint {
        Some(path) => {
            note(format_args!("stopped; the same command goes on from {}", path.display()))
        }
        None => note("stopped; with --checkpoint FILE a run can go on where it left off"),
    }
}

/// Writes an output that cost work, and says where the file that was there has gone.
pub fn write_keeping(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    text::write_keeping(path, contents).map(|kept| kept.iter().for_each(|to| note_kept(path, to)))
}

pub fn note_kept(path: &Path, kept: &Path) {
    note(format_args!("the earlier {} is kept as {}", path.display(), kept.display()));
}
