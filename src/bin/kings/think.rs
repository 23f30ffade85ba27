//! `kings think`.

use std::path::PathBuf;
use std::time::Instant;

use digit_kings::agents::Spec;
use digit_kings::review::adviser;
use digit_kings::{Rng, report};

use crate::args::{BotArgs, RECORD, RuleArgs, SeedArgs, agent_help, count};
use crate::console::{Console, print};
use crate::failure::{CommandResult, bad_argument};
use crate::interrupt;
use crate::messages::say;

const EXAMPLES: &str = "\
Examples:
  kings deal 8x8 > game.json
  kings think game.json --agent mcts:sims=10k
  kings think game.json --move 1
  kings think game.json --agent greedy --format json";

/// Show an agent's candidates in a record's position, and its move as the last line
///
/// The agent sees what a player sees, so no face-down card.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = RECORD)]
    record: PathBuf,

    /// Who thinks, such as greedy, mcts:sims=10k or "exec:python3 bot.py" [default: mcts, or
    /// solver between two sides]
    #[arg(long, long_help = agent_help("Who thinks [default: mcts, or solver between two sides]"))]
    agent: Option<Spec>,

    /// Think about this move of the record, from 1 [default: the one after its last]
    #[arg(long = "move", value_name = "N", value_parser = count::<usize>)]
    number: Option<usize>,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    bots: BotArgs,

    #[command(flatten)]
    settings: RuleArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let mut record = self.settings.record(&self.record)?;
        let mut played = None;
        if let Some(number) = self.number {
            let last = record.moves().len() + usize::from(!record.position().is_over());
            if !(1..=last).contains(&number) {
                let cause = format!("--move {number}: the moves go from 1 to {last}");
                return Err(bad_argument(cause).in_file(&self.record).into());
            }
            played = record.moves().get(number - 1).copied();
            record.truncate(number - 1);
        }
        let view = record.position().view(record.moves());
        let over = || {
            bad_argument("the game is over; name an earlier move with --move").in_file(&self.record)
        };
        let seat = view.to_move().ok_or_else(over)?;
        let agent = self.bots.with_timeout(&self.agent.unwrap_or_else(|| adviser(&view)));
        let start = Instant::now();
        interrupt::stoppable(|| {
            let analysis = agent.analyse(&view, &mut Rng::new(self.seed.seed))?;
            say(format_args!("time: {:.1?}", start.elapsed()));
            print(&report::thought(&agent, seat, &analysis, played, console.format()))
        })
    }
}
