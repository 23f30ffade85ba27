//! `kings rate`.

use digit_kings::Benchmark;
use digit_kings::agents::Spec;
use digit_kings::text::Outputs;

use crate::args::{BotArgs, agent_help, count};
use crate::console::Console;
use crate::failure::CommandResult;
use crate::interrupt;
use crate::run::{RunArgs, say_time};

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

    #[command(flatten)]
    running: RunArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let mut benchmark = Benchmark::new(self.bots.with_timeout(&self.agent));
        benchmark = self.only.into_iter().fold(benchmark, Benchmark::only);
        benchmark = self.max_games.into_iter().fold(benchmark, Benchmark::max_games);
        self.running.check(Outputs::default())?;
        let result = self.running.run(None, |runner| benchmark.runner(runner).run())?;
        say_time(&self.agent.to_string(), result.time_per_move, result.cpu_time_per_move);
        // With --only or --max-games a result is partial although the run has finished.
        self.running.finish(console, result.partial && interrupt::is_requested(), result.into())
    }
}
