//! `kings rate`.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use digit_kings::Benchmark;
use digit_kings::agents::Spec;

use crate::args::{BotArgs, agent_help, count};
use crate::console::Console;
use crate::failure::CommandResult;
use crate::interrupt;
use crate::messages::say;
use crate::report::ReportArgs;
use crate::run::RunArgs;

const EXAMPLES: &str = "\
Examples:
  kings rate --agent expert
  kings rate --agent mcts:sims=300 --checkpoint rate.checkpoint --format markdown
  kings rate --agent \"exec:python3 examples/bot.py\" --only accuracy,pool --max-games 100";

/// Rate an agent on the standard benchmark, whose figures anyone can compare
///
/// It gives the agent's accuracy in solved positions of the duel, its conversion of them against a
/// perfect defence, and its share among four against a fixed pool. All games are on 8x8, with
/// fixed seeds. A forfeit counts as a loss.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The agent, such as expert, mcts:sims=10k or "exec:python3 bot.py"
    #[arg(long, value_name = "AGENT", long_help = agent_help("The agent"))]
    agent: Spec,

    /// Play only these parts: accuracy and conversion have two seats, and pool has four
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    only: Vec<String>,

    /// Cap the games of each part, to try an agent out
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    max_games: Option<u64>,

    #[command(flatten)]
    bots: BotArgs,

    /// The threads that play; the figures are the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = count::<usize>, help_heading = "Long runs")]
    threads: Option<usize>,

    /// Save progress here every few seconds; the same command again goes on from it
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    checkpoint: Option<PathBuf>,

    #[command(flatten)]
    reporting: ReportArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let mut benchmark = Benchmark::new(self.bots.with_timeout(&self.agent));
        benchmark = self.only.into_iter().fold(benchmark, Benchmark::only);
        benchmark = self.max_games.into_iter().fold(benchmark, Benchmark::max_games);
        let running = RunArgs::on(self.threads, self.checkpoint);
        self.reporting.check(running.outputs())?;
        let result = running.run(console, |runner| benchmark.runner(runner).run())?;
        if let Some(time) = result.time_per_move {
            let cpu = result.cpu_time_per_move.map(|cpu| format!(" (CPU {cpu:.1?})"));
            say(format_args!("time per move: {time:.1?}{}", cpu.unwrap_or_default()));
        }
        let was_stopped = result.partial && interrupt::STOP.load(Ordering::Relaxed);
        let finished = running.finish(console, &result, was_stopped);
        self.reporting.write(&result.into())?;
        finished
    }
}
