//! What long runs share: threads, progress, checkpoints, shards, stopping and the page.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use digit_kings::Result;
use digit_kings::experiment::{Results, Runner, Shard};
use digit_kings::report::{Format, html::Page};
use digit_kings::text::Outputs;

use crate::args::{count, seconds};
use crate::console::Console;
use crate::failure::CommandResult;
use crate::files::{check_page, warn_if_named_csv, write_keeping};
use crate::interrupt;
use crate::messages::{note, say, warn};
use crate::progress::Bar;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Long runs")]
pub struct RunArgs {
    /// The threads that play; the result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = count::<usize>)]
    pub threads: Option<usize>,

    /// Save progress here every few seconds; the same command again goes on from it
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,

    /// The time between checkpoints, which tests shorten
    #[arg(long, hide = true, value_name = "SECONDS", value_parser = seconds)]
    pub checkpoint_interval: Option<Duration>,

    /// Also write a page for people, with boards and plots
    #[arg(long, value_name = "FILE.html", help_heading = "Output")]
    pub report: Option<PathBuf>,

    /// The folder that keeps the progress in place of a checkpoint.
    #[arg(skip)]
    pub league: Option<PathBuf>,
}

impl RunArgs {
    /// Checks the checkpoint, the page and the command's own `outputs`. Call it after all input has
    /// been read, and before the long work.
    pub fn check(&self, outputs: Outputs) -> Result<()> {
        self.checkpoint.iter().for_each(|path| warn_if_named_csv("--checkpoint", path));
        let outputs = outputs.files("--checkpoint", &self.checkpoint);
        check_page("--report", self.report.as_deref(), outputs)
    }

    /// Does the work with a runner that shows its progress and stops on Ctrl-C.
    pub fn run<T>(
        &self,
        shard: Option<Shard>,
        work: impl FnOnce(Runner) -> Result<T>,
    ) -> Result<T> {
        let bar = Arc::new(Bar::new("games"));
        let (shown, paused) = (bar.clone(), bar.clone());
        let mut runner = Runner::new()
            .stop_on(interrupt::STOP.clone())
            .on_progress(move |at| shown.show_run(&at))
            .on_forfeit(move |error| paused.suspend(|| warn(error)));
        runner = self.threads.into_iter().fold(runner, Runner::threads);
        runner = self.checkpoint.iter().fold(runner, Runner::checkpoint);
        runner = self.checkpoint_interval.into_iter().fold(runner, Runner::checkpoint_interval);
        let result = work(shard.into_iter().fold(runner, Runner::shard));
        bar.clear();
        result
    }

    /// Prints the result and writes its page. If the run was stopped, says how to resume it.
    pub fn finish(&self, console: &Console, was_stopped: bool, results: Results) -> CommandResult {
        let printed = console.show(&results);
        if was_stopped {
            note_stopped(self.league.as_deref().or(self.checkpoint.as_deref()));
        }
        self.report.iter().try_for_each(|to| write_keeping(to, Page::new(&results)?.html()))?;
        interrupt::outcome(was_stopped, printed)
    }
}

#[derive(clap::Args)]
pub struct ShardArgs {
    /// Play only part K, from 1, of N; `kings merge` joins the parts' JSON
    #[arg(long, value_name = "K/N", help_heading = "Long runs")]
    pub shard: Option<Shard>,
}

impl ShardArgs {
    /// The shard of a command whose JSON is only printed. Any other format draws a note.
    pub fn printed_on(&self, console: &Console) -> Option<Shard> {
        if self.shard.is_some() && console.format != Some(Format::Json) {
            note("`kings merge` reads only shards that were printed with --format json");
        }
        self.shard
    }
}

/// Says how a run that was stopped can go on.
pub fn note_stopped(checkpoint: Option<&Path>) {
    match checkpoint.map(Path::display) {
        Some(path) => note(format_args!("stopped; the same command goes on from {path}")),
        None => note("stopped; with --checkpoint FILE a run can go on where it left off"),
    }
}

/// Says how long an agent takes for a move, if it has made one.
pub fn say_time(agent: &str, wall: Option<Duration>, cpu: Option<Duration>) {
    let cpu = cpu.map(|cpu| format!(" (CPU {cpu:.1?})")).unwrap_or_default();
    wall.iter().for_each(|wall| say(format_args!("time per move: {agent} {wall:.1?}{cpu}")));
}
